"""What fails on the default branch now, and since which commit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain, islice

from ..forge import ApiError, run_as_job
from ..history.archive import Gone
from ..model.ci import Attempt, Ending, Job, Result, Run
from ..model.findings import RUNNER_LOST, Finding
from ..model.insights import Break, FailedAttempt, Unsettled, WhyUnsettled
from ..model.names import is_listed
from ..model.text import Safe
from ..redact import redact
from ..render.slots import fill
from ..verdict.base import LOOK_BACK, JobResult
from ..verdict.evidence import NotFetched
from ..verdict.sameness import identity
from .grouping import MANY_TESTS, cause_of, for_several_tests
from .survey import Survey, is_troubled, telling

_UNREAD = Finding(text=redact(""), title="", category="unknown", signature="unread", generic=True)


@dataclass(frozen=True)
class _Failure:
    attempt: Attempt
    findings: list[Finding]  # none for a summary job
    ran_to_end: bool = False

    @property
    def says_nothing(self) -> bool:
        """Return True if it tells nothing about the code, because the job met an outage or its log is gone."""
        return all(finding.transient or finding.signature == _UNREAD.signature for finding in self.findings)


@dataclass
class _Streak:
    """The runs, back from the newest, in which one job failed in one way."""

    finding: Finding
    attempts: list[Attempt] = field(default_factory=list)  # newest first
    last_good: Run | None = None
    doubtful: int = 0  # results since its oldest failure that could not have shown it

    @property
    def is_open(self) -> bool:
        return self.last_good is None and self.doubtful < LOOK_BACK


class Breaks:
    def __init__(self, survey: Survey, most_searched: int | None = None) -> None:
        # `most_searched` limits the failed runs in which a job that is now skipped is looked for.
        self._family = survey.evidence.family
        self._most_searched, self._searched_all = most_searched, True
        self._survey, self._archive, self._branch = survey, survey.archive, survey.archive.default
        self._newest: dict[tuple[str, str], JobResult | None] = {}  # by the workflow's path and the job's family
        self._names: dict[str, dict[Safe, Result]] = {}  # each workflow's jobs today
        self._allowed_to_fail: set[tuple[str, str]] = set()  # by `continue-on-error`, and failing
        workflows = [runs for runs in self._branch.runs.values() if runs and self._is_alive(runs)]
        read = survey.map(self._read, workflows)
        is_complete = self._archive.is_listed and None not in read and self._searched_all
        self.known = is_complete and any(self._newest.values())

        alike: dict[object, list[_Streak]] = {}
        readable = [found for found in read if found]
        for streak in chain.from_iterable(streaks for streaks, _ in readable):
            alike.setdefault(_key(streak.finding, streak.attempts[0], self._archive.shards), []).append(streak)
        breaks = _by_cause([self._as_break(streaks) for streaks in alike.values()])
        self.found = sorted(breaks, key=lambda found: (-len(found.jobs), found.failures[0].time))
        self.unsettled = tuple(job for _, unsettled in readable for job in unsettled)

    def is_over(self, workflow_path: str, job: str, seen: datetime) -> bool:
        """Return True if a job that was broken then is known to have passed since, or to count no longer."""
        key = workflow_path, self._family(job)
        newest = self._newest.get(key)
        if is_listed(job, self._archive.ignore) or key in self._allowed_to_fail or (newest and newest.passed):
            return True
        if (names := self._names.get(workflow_path)) is None:
            return self._exists(workflow_path) is False
        is_there = any(
            self._family(name) == self._family(job) or (result == "skipped" and _stands_for(name, job))
            for name, result in names.items()
        )
        return self._archive.is_listed and not is_there and not self._may_return(workflow_path, job, seen)

    def _may_return(self, workflow_path: str, job: str, seen: datetime) -> bool:
        """Return True if a job that the newest run lacks may only be left out of a varying matrix, and ran lately."""
        names = self._names.get(workflow_path, {})
        unnamed = (name for name, result in names.items() if result == "skipped" and name.startswith("${{"))
        return seen >= self._survey.since and any(
            name.startswith("${{") or _stands_for(name, job) for name in (*unnamed, *self._varying(workflow_path))
        )

    def _varying(self, workflow_path: str) -> list[str]:
        try:
            return self._archive.varying_jobs(workflow_path)
        except ApiError:
            return [] if self._exists(workflow_path) is False else ["${{ any job }}"]

    def has_passed_since(self, failed: Attempt, time: datetime) -> bool:
        """Return True if the job passed after that time, in its newest results or in any run that passed whole."""
        runs = [run for run in self._branch.runs[failed.run.workflow] if run.created > time or run.attempts > 1]
        likely = dict.fromkeys([*runs[:LOOK_BACK], *(run for run in runs if run.result == "passed")])
        with suppress(ApiError, NotFetched):
            passes = (result for result in self._survey.results(failed, likely) if result.passed)
            return any(job.last.ended and job.last.ended > time for result in passes for job in result.jobs)
        return False

    def _is_alive(self, runs: list[Run]) -> bool:
        """Return False for a workflow that was deleted, or that has not run lately and was not failing."""
        if any(run.created >= self._survey.since or self._branch.ages[run.sha] == 0 for run in runs):
            is_current = self._branch.ages[runs[0].sha] == 0 or not is_troubled(runs[0])
            return is_current or self._exists(runs[0].workflow.path) is not False
        return any(map(is_troubled, runs[:LOOK_BACK])) and self._exists(runs[0].workflow.path) is not False

    def _exists(self, path: str) -> bool | None:
        """Say whether the workflow's file exists, or None if that is unknown, as for one that GitHub provides."""
        with suppress(ApiError):
            return path in self._archive.files() if path.startswith(".") else None
        return None

    def _read(self, runs: list[Run]) -> tuple[list[_Streak], list[Unsettled]] | None:
        """Return one workflow's failures and unsettled jobs, or None if it could not be read."""
        whole = [run for run in runs if run.result in ("passed", "failed")]
        latest = runs[: runs.index(whole[0]) + 1] if whole else runs[:LOOK_BACK]
        for event in ("push", "schedule"):  # which may have different jobs
            latest += [run for run in whole if run.event == event and run.created >= self._survey.since][:1]
        try:
            current = [job for run in dict.fromkeys(latest) for job in self._archive.jobs(run)]
            if whole and all(isinstance(job.last.id, int) for job in current):  # else a run could not start
                self._names[runs[0].workflow.path] = {job.name: job.last.result for job in reversed(current)}
            streaks = self._of_jobs(current, runs)
            unsettled = list(self._unsettled(runs[0], current))
        except ApiError:
            return None
        try:
            streaks += self._of_jobs(self._skipped_since_failing(current, runs), runs)
        except ApiError:
            self._searched_all = False
        return streaks, unsettled

    def _of_jobs(self, jobs: Iterable[Job], runs: list[Run]) -> list[_Streak]:
        ran = [job for job in jobs if job.last.result != "skipped"]
        families = {self._family(job.name): job for job in ran if not is_listed(job.name, self._archive.ignore)}
        return [streak for job in families.values() for streak in self._of_job(job, runs)]

    def _skipped_since_failing(self, current: list[Job], runs: list[Run]) -> Iterator[Job]:
        """Yield the jobs that failed and have not run since. Only troubled runs are searched, to save requests."""
        seen = {self._family(job.name) for job in current if job.last.result != "skipped"}
        skipped = {job.name for job in current if job.last.result == "skipped"}
        troubled, path = list(islice(filter(is_troubled, runs), self._most_searched)), runs[0].workflow.path
        if not troubled or not (skipped or self._varying(path)):
            return
        for run in troubled:
            with suppress(Gone):
                for job in self._archive.jobs(run):
                    if self._family(job.name) in seen:
                        continue
                    may_return = self._may_return(path, job.name, run.created)
                    is_skipped = any(_stands_for(name, job.name) for name in skipped)
                    if (may_return or is_skipped) and self._survey.failed(job.last):
                        seen.add(self._family(job.name))
                        if may_return or not self._left_its_matrix(job, runs):
                            yield job

    def _left_its_matrix(self, failed: Job, runs: list[Run]) -> bool:
        """Return True if the job's matrix has run without it since the job last ran."""
        for run in runs:
            if run.result not in ("passed", "failed") or run.event != failed.run.event:
                continue
            jobs = self._archive.jobs(run)
            ran = {self._family(job.name) for job in jobs if job.last.result != "skipped"}
            if self._family(failed.name) in ran:
                return False
            if not any(_stands_for(job.name, failed.name) for job in jobs):
                return True
        return False

    def _unsettled(self, newest: Run, current: list[Job]) -> Iterator[Unsettled]:
        latest = {job.name: job.last for job in reversed(current) if job.last.result != "skipped"}
        for attempt in sorted(latest.values(), key=lambda attempt: attempt.name):
            if why := self._why_unsettled(attempt):
                yield Unsettled(attempt, why)
        if newest.result == "pending" and all(attempt.result != "pending" for attempt in latest.values()):
            yield Unsettled(run_as_job(newest).last, "running")

    def _why_unsettled(self, attempt: Attempt) -> WhyUnsettled | None:
        if is_listed(attempt.name, self._archive.ignore):
            return "ignored" if self._survey.failed(attempt) else None
        if attempt.result == "pending":
            return None if str(attempt.run.id) == self._survey.own_run else "running"
        if (attempt.run.workflow.path, self._family(attempt.name)) in self._allowed_to_fail:
            return None if attempt.result == "passed" else "continue-on-error"
        if self._survey.lost_runner(attempt):
            return "runner-lost"
        is_cancelled = attempt.result == "cancelled" and self._survey.evidence.ending(attempt) is not Ending.TIMED_OUT
        return "cancelled" if is_cancelled else None

    def _of_job(self, job: Job, runs: list[Run]) -> list[_Streak]:
        """Follow the job's failures back from its newest result, however many runs skipped it."""
        results = self._survey.baseline(job.last).results(runs, most=len(runs))
        key = job.run.workflow.path, self._family(job.name)
        try:
            newest = self._newest[key] = next(results, None)
        except NotFetched as missed:
            raise ApiError(fill(str(missed), is_sentence=False)) from None
        if newest is None or newest.passed:
            return []
        if self._continues_on_error(newest, runs):
            self._allowed_to_fail.add(key)
            return []

        streaks: dict[object, _Streak] = {}
        untested = {shard.name for shard in newest.jobs}  # shards of which no newer result has said anything
        passing = None
        with suppress(ApiError, NotFetched):  # then it began at the oldest commit that is known, or earlier
            for count, result in enumerate(chain([newest], results)):
                failures = [self._failure(attempt) for attempt in result.failures]
                _follow(streaks, result, failures, untested, self._archive.shards)
                untested = untested & _untested(result, failures) if count < LOOK_BACK else set()
                passing = next((shard.last for shard in result.jobs if shard.last.result == "passed"), None)
                if not untested and not any(streak.is_open for streak in streaks.values()):
                    break
        return [streak for streak in streaks.values() if self._is_real(streak, passing)] or list(streaks.values())

    def _continues_on_error(self, failed: JobResult, runs: list[Run]) -> bool:
        """Return True if the job cannot fail its run, by its workflow's file or by a run that passed without it."""
        if any(attempt.excused_by_gate for attempt in failed.failures):
            return False
        if failed.run.result == "passed":
            return True
        others = (job.last for job in self._archive.jobs(failed.run) if job not in failed.jobs)
        if failed.run.result == "failed" and not any(other.result in ("failed", "cancelled") for other in others):
            return False
        with suppress(ApiError, NotFetched):
            if (stated := self._archive.continues_on_error(failed.failures[0])) is not None:
                return stated
            green = [run for run in runs[:LOOK_BACK] if run.result == "passed"]
            results = self._survey.results(failed.failures[0], green)
            return any(not attempt.excused_by_gate for result in results for attempt in result.failures)
        return False

    def _is_real(self, streak: _Streak, passing: Attempt | None) -> bool:
        """Return False if a passing log prints the streak's failure too."""
        findings = self._failure(streak.attempts[0], passing).findings
        return any(finding.signature == streak.finding.signature for finding in findings)

    def _failure(self, attempt: Attempt, passing: Attempt | None = None) -> _Failure:
        try:
            diagnosis = self._survey.diagnosis(attempt, passing)
        except ApiError as error:  # a job is broken whether or not its log can be had
            text = f"No log was read: {error}"
            return _Failure(attempt, [replace(_UNREAD, text=redact(text), title=text)])
        if self._survey.is_summary_job(attempt, diagnosis):
            return _Failure(attempt, [])
        findings = [finding for finding in telling(diagnosis.findings) if finding.category != RUNNER_LOST]
        stopped = diagnosis.not_run or diagnosis.unread or any(finding.generic for finding in findings)
        return _Failure(attempt, findings, ran_to_end=not stopped)

    def _as_break(self, streaks: list[_Streak]) -> Break:
        ages = self._branch.ages
        oldest = min(streaks, key=lambda streak: (-ages[streak.attempts[-1].run.sha], streak.attempts[-1].run.created))
        since = self._branch.commit(oldest.attempts[-1].run)
        good = self._branch.commit(oldest.last_good) if oldest.last_good else None
        attempts = (attempt for streak in streaks for attempt in streak.attempts)
        finding = streaks[0].finding
        return Break(
            finding=finding,
            tests=(finding.test,) if finding.test else (),
            failures=tuple(sorted(map(FailedAttempt, attempts), key=lambda failure: failure.time)),
            since=since,
            last_good=good,
            suspects=self._branch.commits[ages[since.sha] : ages[good.sha]] if good else (),
            unfinished=all(streak.attempts[0].run.result == "pending" for streak in streaks),
        )


def _by_cause(breaks: list[Break]) -> Iterator[Break]:
    """Join the tests that began to fail at one commit: those with one message, and the rest too if they are many."""
    together: dict[object, dict[str, list[Break]]] = defaultdict(lambda: defaultdict(list))
    for found in breaks:
        if found.tests:
            together[found.since, found.passed_before][cause_of(found.finding)].append(found)
        else:
            yield found
    for causes in together.values():
        yield from (_joined(group) for group in causes.values() if len(group) > 1)
        rest = [group[0] for group in causes.values() if len(group) == 1]
        if len(rest) >= MANY_TESTS:
            yield _joined(rest)
        else:
            yield from rest


def _joined(breaks: list[Break]) -> Break:
    failures = {failure for found in breaks for failure in found.failures}
    tests = tuple(dict.fromkeys(test for found in breaks for test in found.tests))
    return replace(
        breaks[0],
        finding=for_several_tests([found.finding for found in breaks], len(tests)),
        tests=tests,
        failures=tuple(sorted(failures, key=lambda failure: (failure.time, failure.attempt.name))),
        unfinished=all(found.unfinished for found in breaks),
    )


def _follow(
    streaks: dict[object, _Streak],
    result: JobResult,
    failures: list[_Failure],
    untested: set[Safe],
    shards: tuple[str, ...],
) -> None:
    """Take the streaks one result further back. A failure of a shard that is `untested` still stands."""
    seen: dict[object, dict[Attempt, Finding]] = {}
    for failure in failures:
        for finding in failure.findings:
            seen.setdefault(_key(finding, failure.attempt, shards), {})[failure.attempt] = finding
    for key, found in seen.items():
        if key not in streaks and any(attempt.name in untested for attempt in found):
            streaks[key] = _Streak(next(iter(found.values())))
    for key, streak in streaks.items():
        if not streak.is_open:
            continue
        if key in seen:
            streak.attempts += seen[key]
            streak.doubtful = 0
        elif _rules_out(streak, result, failures):
            streak.last_good = result.run
        else:
            streak.doubtful += 1


def _rules_out(streak: _Streak, result: JobResult, failures: list[_Failure]) -> bool:
    """Return True if a result that lacks the failure got far enough to have shown it."""
    if result.passed:
        return True
    if streak.finding.transient or streak.finding.signature == _UNREAD.signature:
        return not all(failure.says_nothing for failure in failures)
    steps = (step for failure in failures for step in failure.attempt.steps)
    skipped_its_step = any(step.name == streak.finding.step and step.result == "skipped" for step in steps)
    stopped = _untested(result, failures) | {failure.attempt.name for failure in failures if not failure.ran_to_end}
    return not skipped_its_step and streak.attempts[-1].name not in stopped


def _untested(result: JobResult, failures: list[_Failure]) -> set[Safe]:
    told = {failure.attempt.name for failure in failures if not failure.says_nothing or not failure.findings}
    return {job.name for job in result.jobs if job.last.result != "passed" and job.name not in told}


def _key(finding: Finding, attempt: Attempt, shards: tuple[str, ...]) -> object:
    """Return the key by which streaks are grouped. Jobs whose logs went unread for one reason share a key."""
    return finding.text if finding.signature == _UNREAD.signature else identity(finding, attempt, shards)


def _stands_for(skipped: str, job: str) -> bool:
    """Return True if a skipped job stands for this one. A skipped matrix or called workflow is listed as one job."""
    start, expression, _ = skipped.partition("${{")
    if expression:
        return bool(start) and job.startswith(start)
    return job == skipped or job.startswith((f"{skipped} (", f"{skipped} / "))
