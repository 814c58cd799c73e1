"""What the last two weeks say of a signature. History that cannot be fetched shows nothing, and so excuses nothing."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from ..model.ci import Attempt, Job, Run
from ..model.findings import Diagnosis, Finding
from ..model.needs import FindingsOf, HoldsChange, JobsOf, OtherRuns
from .base import Baseline
from .evidence import NotFetched, Urgency
from .names import family

DAYS = 14
MOST_RUNS = 12  # searched for each kind of matching run
MOST_OF_OTHER_WORKFLOWS = 4
MOST_LOGS = 12

HISTORY = Urgency.HISTORY


class Elsewhere:
    def __init__(self, baseline: Baseline) -> None:
        self._baseline, self._job, self._evidence = baseline, baseline.job, baseline.evidence
        self._since = self._evidence.now - timedelta(days=DAYS)

    def passed_on_retry(self, finding: Finding) -> list[Attempt]:
        """Attempts that failed alike and then passed, on the base branch or for another pull request."""
        retried = [run for run in (*self._baseline.runs, *self._other_runs()) if run.attempts > 1]
        runs = self._recent([run for run in retried if self._is_alike(run)], self._since)
        runs += self._recent([run for run in retried if not self._is_alike(run)], self._since)[:MOST_OF_OTHER_WORKFLOWS]
        attempts = self._attempts(runs, _failed_before_passing)
        return self._independent(self._showing(finding, attempts))

    def lone_failures(self, finding: Finding) -> list[Attempt]:
        """Base commits that failed alike between two passes. None counts if any of them was reverted."""
        runs = self._recent([run for run in self._baseline.runs if run.result == "failed"], self._since)
        if len(runs) < 2:
            return []
        attempts = self._attempts(runs, self._this_jobs_failure)
        showing = self._showing(finding, attempts)
        if len(showing) < 2:
            return []
        with suppress(NotFetched):
            lone = {each.run.sha: each for each in showing if self._baseline.is_lone(each.run)}
            suspects = [
                *(each.run for each in lone.values()),
                *filter(self._baseline.is_lone, self._unread(runs, attempts)),
            ]
            return [] if any(map(self._baseline.was_reverted, suspects)) else list(lone.values())
        return []

    def other_authors(self, finding: Finding) -> list[Attempt]:
        """One failure alike for each other author, since this job last passed on the base."""
        runs = [run for run in self._other_runs() if self._is_alike(run) and run.actor != self._evidence.author]
        failed, running = ([run for run in runs if run.result == result] for result in ("failed", "pending"))
        if not failed or len({run.actor for run in failed + running}) < 2:
            return []
        with suppress(NotFetched):
            last_pass = self._baseline.last_pass(HISTORY)
            since = last_pass.run.created if last_pass else self._since
            failed, running = self._recent(failed, since), self._recent(running, since)
            if len({run.actor for run in failed + running}) > 1:
                found = self._by_author(finding, failed)
                if len(found) == 1:  # few unfinished runs hold a failure, so they are searched only for the second
                    found |= self._by_author(finding, running)
                return list(found.values())
        return []

    def _by_author(self, finding: Finding, runs: list[Run]) -> dict[str | None, Attempt]:
        showing = self._independent(self._showing(finding, self._attempts(runs, _last_failure)))
        return {each.run.actor: each for each in showing}

    def _is_alike(self, run: Run) -> bool:
        return run.workflow == self._job.run.workflow

    def _other_runs(self) -> tuple[Run, ...]:
        runs = self._evidence.get(OtherRuns(self._job.run.workflow), HISTORY)
        return runs if isinstance(runs, tuple) else ()

    def _recent(self, runs: list[Run], since: datetime) -> list[Run]:
        return sorted((run for run in runs if run.created >= since), key=lambda run: run.created)[::-1][:MOST_RUNS]

    def _attempts(self, runs: list[Run], pick: Callable[[Job], Iterable[Attempt]]) -> list[Attempt]:
        """This job's come first, since only so many logs are read."""
        self._evidence.want(map(JobsOf, runs), HISTORY)
        listings = (self._evidence.get(JobsOf(run)) for run in runs)
        attempts = [each for jobs in listings if isinstance(jobs, tuple) for job in jobs for each in pick(job)]
        return sorted(attempts, key=lambda each: family(each.name) != family(self._job.name))[:MOST_LOGS]

    def _showing(self, finding: Finding, attempts: list[Attempt]) -> list[Attempt]:
        needs = [FindingsOf(each, with_attachments=False) for each in attempts]
        self._evidence.want(needs, HISTORY)
        return [need.attempt for need in needs if _has(self._evidence.get(need), finding)]

    def _unread(self, runs: list[Run], attempts: list[Attempt]) -> list[Run]:
        """Those that may hold the finding, for all that is known."""
        unlisted = [run for run in runs if not isinstance(self._evidence.get(JobsOf(run)), tuple)]
        read = ((each.run, self._evidence.get(FindingsOf(each, with_attachments=False))) for each in attempts)
        return unlisted + [run for run, diagnosis in read if not isinstance(diagnosis, Diagnosis) or diagnosis.unread]

    def _independent(self, attempts: list[Attempt]) -> list[Attempt]:
        """A matching run never holds this pull request's code."""
        doubtful = [each.run for each in attempts if each.run not in self._baseline.runs]
        self._evidence.want(map(HoldsChange, doubtful), HISTORY)
        return [
            each for each in attempts if each.run not in doubtful or self._evidence.get(HoldsChange(each.run)) is False
        ]

    def _this_jobs_failure(self, job: Job) -> list[Attempt]:
        return _last_failure(job) if family(job.name) == family(self._job.name) else []


def _has(diagnosis: object, finding: Finding) -> bool:
    return isinstance(diagnosis, Diagnosis) and any(
        each.signature == finding.signature for each in diagnosis.findings + diagnosis.strays
    )


def _failed_before_passing(job: Job) -> list[Attempt]:
    last_pass = max((at for at, each in enumerate(job.attempts) if each.result == "passed"), default=0)
    return [each for each in job.attempts[:last_pass] if each.result == "failed"]


def _last_failure(job: Job) -> list[Attempt]:
    return [job.last] if job.last.result == "failed" else []
