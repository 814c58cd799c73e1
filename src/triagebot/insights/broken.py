"""What fails on the default branch now, and since which commit."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..forge import ApiError
from ..model.ci import Attempt, Run
from ..model.findings import RUNNER_LOST, Finding
from ..model.insights import Break, FailedAttempt
from ..redact import redact
from ..verdict.base import JobResult
from ..verdict.names import family, is_listed
from .survey import Survey, identity, telling


@dataclass
class _Streak:
    """The runs in a row, back from the newest, in which one job failed in one way."""

    finding: Finding
    attempts: list[Attempt] = field(default_factory=list)  # newest first
    last_good: Run | None = None

    @property
    def key(self) -> object:
        """Jobs whose logs went unread for one reason are listed together."""
        is_unread = self.finding.signature == _UNREAD.signature
        return self.finding.text if is_unread else identity(self.finding, self.attempts[0])


class Breaks:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._archive, self._branch = survey, survey.archive, survey.archive.default
        workflows = [runs for runs in self._branch.runs.values() if self._is_alive(runs)]
        found = survey.map(self._of_workflow, workflows)
        self.known = survey.archive.is_listed and bool(workflows) and None not in found
        alike: dict[object, list[_Streak]] = {}
        for streak in (streak for streaks in found for streak in streaks or ()):
            alike.setdefault(streak.key, []).append(streak)
        self.found = sorted(map(self._as_break, alike.values()), key=lambda it: (-len(it.jobs), it.since.time))

    def _is_alive(self, runs: list[Run]) -> bool:
        """A workflow that has run neither lately nor for the newest commit may have been deleted."""
        recent = (run for run in runs if run.created >= self._survey.since or self._branch.ages[run.sha] == 0)
        return any(run.result in ("passed", "failed", "cancelled") for run in recent)

    def _of_workflow(self, runs: list[Run]) -> list[_Streak] | None:
        """None where it could not be read. A job that the newest whole run lacks was renamed or removed."""
        whole = next((at for at, run in enumerate(runs) if run.result in ("passed", "failed")), 0)
        try:
            newest = [run for run in runs[: whole + 1] if run.result != "pending"]
            jobs = {family(job.name): job.last for run in newest for job in self._archive.jobs(run)}
            counting = [job for job in jobs.values() if not is_listed(job.name, self._archive.ignore)]
            return [streak for job in counting for streak in self._of_job(self._survey.results(job, runs))]
        except ApiError:
            return None

    def _of_job(self, results: Iterator[JobResult]) -> list[_Streak]:
        newest = next(results, None)
        if newest is None or newest.run.result == "passed":  # a job that may fail has not broken its run
            return []
        streaks = {finding.signature: _Streak(finding, [attempt]) for attempt, finding in self._findings(newest)}
        going, passing = dict(streaks), None
        with suppress(ApiError):  # then it began at the oldest commit that is known, or earlier
            while going and (result := next(results, None)):
                seen = {finding.signature: attempt for attempt, finding in self._findings(result)}
                passing = next((job.last for job in result.jobs if job.last.result == "passed"), None)
                for signature in going.keys() - seen.keys():
                    going.pop(signature).last_good = None if _UNREAD.signature in seen else result.run
                for signature, streak in going.items():
                    streak.attempts.append(seen[signature])
        real = {finding.signature for _, finding in self._findings(newest, passing)}
        return [streak for signature, streak in streaks.items() if signature in real] or list(streaks.values())

    def _findings(self, result: JobResult, passing: Attempt | None = None) -> Iterator[tuple[Attempt, Finding]]:
        for attempt in result.failures:
            try:
                diagnosis = self._survey.diagnosis(attempt, passing)
            except ApiError as error:
                yield attempt, _unread(str(error))
                continue
            if not self._survey.is_gate(attempt, diagnosis):
                told = telling(diagnosis.findings)
                yield from ((attempt, finding) for finding in told if finding.category != RUNNER_LOST)

    def _as_break(self, streaks: list[_Streak]) -> Break:
        ages = self._branch.ages
        oldest = max(streaks, key=lambda streak: ages[streak.attempts[-1].run.sha])
        since = self._branch.commit(oldest.attempts[-1].run)
        good = self._branch.commit(oldest.last_good) if oldest.last_good else None
        failures = sorted(
            (FailedAttempt(attempt) for streak in streaks for attempt in streak.attempts),
            key=lambda failure: failure.time,
        )
        exact = good is not None and ages[good.sha] - ages[since.sha] <= 1
        return Break(finding=streaks[0].finding, failures=tuple(failures), since=since, last_good=good, exact=exact)


_UNREAD = Finding(text=redact(""), title="", category="unknown", signature="unread", generic=True)


def _unread(why: str) -> Finding:
    """A job is broken whether or not its log can be had."""
    text = f"No log was read: {why}"
    return replace(_UNREAD, text=redact(text), title=text)
