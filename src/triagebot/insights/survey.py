"""One scan of a repository: what `report` and `backtest` share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, TypeVar

from ..forge import ApiError, Once
from ..history.archive import Archive
from ..history.as_of import jobs_at
from ..history.timeline import Branch
from ..model import needs
from ..model.ci import Attempt, Base, Job, Run
from ..model.findings import TIMEOUT, Diagnosis, Finding
from ..model.insights import Coverage, Recurring
from ..model.names import is_listed
from ..redact import redact
from ..tree.paths import Tree
from ..verdict import Evidence, summary_jobs
from ..verdict.base import Baseline, JobResult
from .owners import path_of

T = TypeVar("T")
R = TypeVar("R")
P = TypeVar("P", bound=Recurring)

FAIL_FAST = timedelta(minutes=1)  # within which a matrix cancels its other jobs


@dataclass(frozen=True)
class Watcher:
    """How to tell the person who waits for the scan what it is doing."""

    say: Callable[[str], None]
    progress: Callable[[Sequence[Any], str], Iterable[Any]]


class Survey:
    """The runs of one period. The methods that read a job or a log raise ApiError."""

    def __init__(
        self, archive: Archive, period: timedelta, pool: Executor, watcher: Watcher, own_run: str | None = None
    ) -> None:
        self.own_run = own_run  # the id of the run that makes this scan
        self.archive, self._pool, self._watcher, self._once = archive, pool, watcher, Once()
        self.since = archive.now - period
        self.runs = [run for run in archive.timeline.runs if run.created >= self.since]
        self.evidence = _Hindsight(archive, archive.default)

    def map(self, work: Callable[[T], R], items: Sequence[T], doing: str = "") -> list[R]:
        """Work on the items side by side, beginning them in order."""
        if doing and items:
            self._watcher.say(doing)
        futures = [self._pool.submit(work, item) for item in items]
        return [future.result() for future in self._watcher.progress(futures, "run")]

    def coverage(self, unread: Iterable[Run]) -> Coverage:
        archive, missed = self.archive, [run.created + timedelta(seconds=1) for run in unread]
        return Coverage(
            home=archive.home,
            since=self.since,
            until=archive.now,
            covered_since=min(max([self.since, archive.listed_since, *missed]), archive.now),
            runs=len(self.runs),
            unread_logs=len(archive.unread_logs),
            stopped=archive.stopped,
            notes=tuple(archive.config.notes),
        )

    def pull_of(self, run: Run) -> int | None:
        past = None if run.id in self.archive.default.run_ids else self.archive.timeline.pull_of.get(run.id)
        return past.pull.number if past else None

    def jobs(self, run: Run) -> list[Job]:
        """Return the run's jobs, less those that the settings ignore."""
        ignore = self.archive.ignore
        return [job for job in self.archive.jobs(run) if job.kind == "job" and not is_listed(job.name, ignore)]

    def with_owners(self, problem: P, test: str | None = None) -> P:
        """Add the owners of its file. `test` is a fuller name than the finding's. If GitHub refuses, it has none."""
        finding, test = problem.finding, test or problem.finding.test
        if not finding.file and not test:
            return problem
        with suppress(ApiError):
            if path := path_of(finding, test, self._once(Tree, lambda: Tree(self.archive.files()))):
                return replace(problem, path=redact(path), owners=self.archive.owners().of_path(path))
        return problem

    def failed(self, attempt: Attempt) -> bool:
        """Return True if it failed or timed out. Telling a time-out costs a request, so plain cases are skipped."""
        if attempt.result == "cancelled" and (self.was_superseded(attempt) or self._failed_fast(attempt)):
            return False
        return self.evidence.failed(attempt)

    def lost_runner(self, attempt: Attempt) -> bool:
        """Return True if it failed for want of a runner, and so is no result of its job."""
        return self.evidence.failed(attempt) and not self.baseline(attempt).failed_by_itself(attempt)

    def was_superseded(self, attempt: Attempt) -> bool:
        """Return True if it was cancelled after a newer push to its pull request."""
        pull, run, ended = self.pull_of(attempt.run), attempt.run, attempt.ended or self.archive.now
        newer = (other for other in self.archive.timeline.runs_of.get(pull or 0, ()) if other.sha != run.sha)
        return attempt.result == "cancelled" and any(run.created < other.created <= ended for other in newer)

    def _failed_fast(self, attempt: Attempt) -> bool:
        """Return True if it was cancelled just after another job of its pull request's run failed."""
        if not attempt.ended or not self.pull_of(attempt.run):
            return False
        others = (other for job in self.archive.jobs(attempt.run) for other in job.attempts if other.result == "failed")
        return any(other.ended and other.ended <= attempt.ended <= other.ended + FAIL_FAST for other in others)

    def baseline(self, attempt: Attempt) -> Baseline:
        """Return the record of the attempt's job on the default branch."""
        key = attempt.run.workflow, self.evidence.family(attempt.name)
        return self._once(key, lambda: Baseline(Job((attempt,)), None, self.evidence))

    def results(self, attempt: Attempt, runs: Iterable[Run]) -> Iterator[JobResult]:
        """Yield the job's results in those runs. As for a verdict, many runs in a row without one end the search."""
        finished = (run for run in runs if run.result != "pending")
        while result := next(self.baseline(attempt).results(finished), None):
            yield result

    def diagnosis(self, attempt: Attempt, passing: Attempt | None = None) -> Diagnosis:
        """Read the attempt's log. The passing one costs a download, so it is used only to sift several findings."""
        if not isinstance(attempt.id, int):
            raise ApiError("the workflow could not start")
        diagnosis = self.archive.diagnosis(self.evidence.findings_need(attempt))
        if passing and len(telling(diagnosis.findings)) > 1:
            with suppress(ApiError):
                return self.archive.diagnosis(self.evidence.findings_need(attempt, passing))
        return diagnosis

    def is_summary_job(self, attempt: Attempt, diagnosis: Diagnosis) -> bool:
        ended = attempt.ended or attempt.run.created
        jobs = jobs_at(self.archive.jobs(attempt.run), attempt.run, ended)
        job = next((job for job in jobs if job.last.id == attempt.id), None)
        return job is not None and summary_jobs.is_summary_job(job, diagnosis, Evidence(jobs, ended))


class _Hindsight(Evidence):
    """All that is known today, with the whole default branch as the base. What is wanted is fetched at once."""

    def __init__(self, archive: Archive, branch: Branch) -> None:
        super().__init__((), archive.now, shards=archive.shards)
        self._archive, self._branch = archive, branch

    def want(self, wanted: Iterable[needs.Need[Any]], urgency: object = None) -> None:
        for need in wanted:
            if need not in self.facts:
                self.facts[need] = self._answer(need)

    def _answer(self, need: needs.Need[Any]) -> object:
        branch = self._branch
        match need:
            case needs.JobsOf(run):
                return tuple(map(as_last_finished, self._archive.jobs(run)))
            case needs.EndingOf(attempt):
                return self._archive.ending(attempt)
            case needs.FindingsOf():
                return self._archive.diagnosis(need)
            case needs.ChangeOf(sha):
                return self._archive.commit_diff(sha, self.now)
            case needs.BaseOf():
                return Base(redact(branch.name), branch.commits[0].sha, branch.commits)
            case needs.BaseRuns(workflow):
                return tuple(branch.runs[workflow])
        raise TypeError(f"{type(need).__name__} is a question about a pull request")


def as_last_finished(job: Job) -> Job:
    """Leave out a re-run that is still going on, since the failure stands until it is over."""
    is_rerunning = job.last.result == "pending" and len(job.attempts) > 1
    return replace(job, attempts=job.attempts[:-1]) if is_rerunning else job


def is_troubled(run: Run) -> bool:
    """Return True if one of its jobs may have failed. Listing the jobs of all runs would cost most of the quota."""
    return run.attempts > 1 or run.result in ("failed", "cancelled")


def telling(findings: Sequence[Finding]) -> list[Finding]:
    """Return the specific findings, or else the best one. A time-out beats the log's word that it was cancelled."""
    specific = [finding for finding in findings if not finding.generic]
    return specific or sorted(findings, key=lambda finding: finding.category != TIMEOUT)[:1]
