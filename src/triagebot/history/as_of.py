"""The history as a Forge that holds only what existed at one past moment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import takewhile

from ..forge import PAGE, ApiError, all_commits
from ..model.ci import Attempt, Commit, Ending, Job, Pull, Result, Run, Workflow
from ..model.diff import Comparison, Diff
from ..model.plan import Plan
from .archive import Archive
from .timeline import Branch

_DECIDING: tuple[Result, ...] = ("pending", "failed", "cancelled")


class AsOf:
    """A Forge for one past moment. Only `runs` and `jobs` give out runs and jobs, and they hide what came later."""

    def __init__(self, archive: Archive, time: datetime) -> None:
        self._archive, self._timeline, self._time = archive, archive.timeline, time
        self._branches = {archive.default.name: archive.default}  # those that have been asked about

    def runs(
        self,
        workflow: Workflow | None = None,
        *,
        branch: str | None = None,
        event: str | None = None,
        sha: str | None = None,
        since: datetime | None = None,
        only_failed: bool = False,
    ) -> Iterator[Run]:
        listed = self._timeline.runs_until(self._time, workflow=workflow, branch=branch, event=event, sha=sha)
        runs = map(self._run_then, takewhile(lambda run: not since or run.created >= since, listed))
        return (run for run in runs if run.result == "failed" or not only_failed)

    def jobs(self, run: Run) -> tuple[Job, ...]:
        return jobs_at(self._archive.jobs(self._timeline.by_id[run.id].run), run, self._time)

    def statuses(self, run: Run) -> list[Job]:
        """Return nothing, since the history does not keep other CI services' jobs."""
        return []

    def ending(self, attempt: Attempt) -> Ending:
        return self._archive.ending(attempt)

    def commits(self, ref: str) -> list[Commit]:
        holder = self._holding(ref)
        branch = holder or self._branch(ref)
        start = holder.ages[ref] if holder else _tip_at(branch, self._time)
        return list(branch.commits[start : start + PAGE])

    def merge_base(self, base: str, head: str) -> str:
        tip = base if self._holding(base) else self.commits(base)[0].sha
        branch = self._holding(tip)
        if branch and head in branch.ages:
            return max(tip, head, key=branch.ages.__getitem__)
        found = self._compare(base, head).merge_base
        if not self._holding(found):
            raise ApiError("the tested commit is not in the history")
        return found

    def commits_ahead(self, base: str, head: str) -> frozenset[str]:
        return all_commits(self._compare(base, head))

    def paths(self, sha: str) -> frozenset[str]:
        return self._archive.paths(sha, self._time)

    def plan(self, path: str, sha: str) -> Plan:
        return self._archive.plan(path, sha, self._time)

    def package_scripts(self, path: str, sha: str) -> dict[str, str]:
        return self._archive.package_scripts(path, sha, self._time)

    def commit_diff(self, sha: str) -> Diff:
        return self._archive.commit_diff(sha, self._time)

    def diff(self, pull: Pull) -> Diff:
        return self._change(pull).diff

    def pull_commits(self, pull: Pull) -> frozenset[str]:
        return all_commits(self._change(pull))

    def pulls_onto(self, branch: str) -> list[Pull]:
        return [past.pull for past in self._timeline.by_base.get(branch, ()) if past.created <= self._time]

    def _run_then(self, run: Run) -> Run:
        """Return the run as it was then. GitHub keeps only the last attempt's result, so the jobs give the others."""
        if run.result != "pending" and self._timeline.by_id[run.id].updated <= self._time:
            return run
        if run.attempts == 1:
            return replace(run, result="pending")
        jobs = self.jobs(run)
        results = {job.last.result for job in jobs} if jobs else {"pending"}
        result: Result = next((worst for worst in _DECIDING if worst in results), "passed")
        return replace(run, attempts=max((len(job.attempts) for job in jobs), default=1), result=result)

    def _change(self, pull: Pull) -> Comparison:
        """Return the change as it was at this push, since the pull request's own list of files includes later ones.

        A stacked pull request's base branch may since have been deleted, unless it has runs of its own.
        """
        name = pull.base_branch
        had_runs = self._timeline.first_base_run.get(name, self._archive.now) <= self._time
        if name == self._archive.default.name or had_runs:
            return self._compare(name, pull.head)
        return self._archive.comparison(pull.base_sha, pull.head, self._time)

    def _compare(self, base: str, head: str) -> Comparison:
        """Compare with the branch as it was when `head` was pushed, so that every later moment shares the request."""
        runs = self._timeline.runs_until(self._time, sha=head)
        pushed = min((run.created for run in runs), default=self._time)
        if not self._holding(base):
            branch = self._branch(base)
            base = branch.commits[_tip_at(branch, pushed)].sha
        return self._archive.comparison(base, head, pushed)

    def _branch(self, name: str) -> Branch:
        return self._branches.setdefault(name, self._archive.branch(name))

    def _holding(self, sha: str) -> Branch | None:
        return next((branch for branch in reversed(self._branches.values()) if sha in branch.ages), None)


def _tip_at(branch: Branch, time: datetime) -> int:
    if (age := branch.tip_at(time)) >= len(branch.commits):
        raise ApiError("the base branch of that time is not in the history")
    return age


def jobs_at(jobs: Sequence[Job], run: Run, time: datetime) -> tuple[Job, ...]:
    """Return the jobs as they were then: later attempts are left out, and unfinished ones are still running."""
    cut = (replace(job, attempts=tuple(_attempts_at(job, run, time))) for job in jobs)
    return tuple(job for job in cut if job.attempts)


def _attempts_at(job: Job, run: Run, time: datetime) -> Iterator[Attempt]:
    for attempt in job.attempts:
        if attempt.ended and attempt.ended <= time:
            yield replace(attempt, run=run)
        elif attempt.started and attempt.started <= time:
            yield replace(attempt, run=run, result="pending", ended=None, steps=())
