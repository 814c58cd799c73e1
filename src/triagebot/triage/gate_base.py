"""The evidence for `gate --upstream`: the pull request's own choice of base runs, for as few requests as can be."""

import time
from collections.abc import Callable
from typing import Any

from ..forge import Forge
from ..model import needs
from ..model.ci import Base, Job, Pull, Run, Workflow
from ..model.known import Absent
from ..model.text import Safe, code
from ..verdict.names import family
from .chooser import Chooser, LogReader

FIRST_PAUSE, LONGEST_PAUSE = 2, 60  # seconds between looks at a base job that has not ended


class GateChooser(Chooser):
    def __init__(
        self,
        forge: Forge,
        pull: Pull,
        read_log: LogReader,
        shards: tuple[str, ...],
        *,
        job: Safe,
        parent: str | None,
        minutes: float,
        before_waiting: Callable[[], None],
    ) -> None:
        """`parent` is the first parent of the checkout. `before_waiting` is called before each further look."""
        super().__init__(forge, pull, read_log, shards=shards)
        self._job, self._parent, self._before_waiting = job, parent, before_waiting
        self._deadline = time.monotonic() + 60 * minutes
        self._base: Base | None = None
        self._tested_runs: list[Run] = []

    def what_would_help(self) -> str | None:
        """Return a sentence on the base's job, if it was asked for and has no result."""
        if self._base is None:
            return None
        job, where = code(self._job), f"{code(self._base.branch)} at {self._base.tested[:7]}"
        if not self._tested_runs:
            return f"This workflow has no run of {where}. Run it on every push to that branch."
        run = self._tested_runs[0]
        results = self._results(family(self._job, self._shards), run)
        if "pending" in results or (not results and run.result == "pending"):
            return f"{job} has not ended on {where}. Raise --wait, or re-run this job when it has: {run.url}"
        if not results:
            return f"No job is named {job} on {where}. Give its name with --job: {run.url}"
        if not results & {"passed", "failed"}:
            return f"{job} did not finish on {where}. Re-run it there, and then this job: {run.url}"
        return None

    def _answer(self, need: needs.Need[Any]) -> object:
        return Absent() if isinstance(need, needs.FilesOf) else super()._answer(need)

    def base_branch(self) -> str:
        return self._pull.base_branch

    def base(self, sha: str, claimed: str | None) -> Base:
        """The tested base is the checkout's newest ancestor on the branch, so never another entry of the queue."""
        commits = self._once("commits", lambda: self._forge.commits(self._pull.base_branch))
        is_on_branch = any(commit.sha == self._parent for commit in commits)
        self._base = super().base(sha, self._parent if is_on_branch else None)
        return self._base

    def _base_runs(self, workflow: Workflow, base: Base, job: str) -> tuple[Run, ...]:
        """Leave out the runs of later commits. They matter only if the run of the tested base was cancelled."""
        self._tested_runs = [run for run in self._page(workflow, sha=base.tested) if self._is_base_run(run)]
        runs = super()._base_runs(workflow, base, job)
        not_cancelled = [at for at, run in enumerate(runs) if run.sha == base.tested and run.result != "cancelled"]
        return runs[not_cancelled[0] :] if not_cancelled else runs

    def _page(self, workflow: Workflow | None = None, **filters: Any) -> list[Run]:
        """One page of the branch's runs serves for all. The queue's runs are left out, as the gate let those pass."""
        if filters.get("event") == "merge_group":
            return []
        if "sha" in filters:
            of_branch = super()._page(workflow, branch=self._pull.base_branch)
            if listed := [run for run in of_branch if run.sha == filters["sha"]]:
                return listed
        return super()._page(workflow, **filters)

    def _is_base_run(self, run: Run) -> bool:
        return run.event != "merge_group" and super()._is_base_run(run)

    def _jobs(self, run: Run) -> tuple[Job, ...]:
        return self._once(run, lambda: self._jobs_once_ended(run))

    def _jobs_once_ended(self, run: Run) -> tuple[Job, ...]:
        jobs, pause = self._forge.jobs(run), FIRST_PAUSE
        while run in self._tested_runs and self._is_running(run, jobs) and time.monotonic() < self._deadline:
            self._before_waiting()
            time.sleep(min(pause, max(self._deadline - time.monotonic(), 0)))
            jobs, pause = self._forge.jobs(run), min(2 * pause, LONGEST_PAUSE)
        return jobs

    def _is_running(self, run: Run, jobs: tuple[Job, ...]) -> bool:
        """A job that waits for others is not listed until it starts."""
        own = [job for job in jobs if family(job.name, self._shards) == family(self._job, self._shards)]
        return run.result == "pending" and any(job.last.result == "pending" for job in own or jobs)
