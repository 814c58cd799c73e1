"""Where pull requests, runs and logs come from: what triage asks of any such service."""

import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol, TypeVar

from ..model.ci import Attempt, Commit, Ending, Job, Pull, Run, Workflow
from ..model.diff import Comparison, Diff
from ..model.plan import Plan
from ..redact import redact

T = TypeVar("T")

PAGE = 100  # the items of a list that one request brings
OTHER_CI = Workflow("other", redact("Other CI"))
BASE_EVENTS = ("push", "schedule", "workflow_dispatch", "merge_group")
# Runs started by these events, such as the bot's own, belong to the default branch, whichever commit they name.
NOT_THE_COMMITS = ("workflow_run", "issue_comment", "status", "issues", "check_run", "check_suite")


class ApiError(Exception):
    """A request that failed, or was not made. The message is a clause to show, and `status` is 0 if no answer came."""

    def __init__(self, why: str, status: int = 0, for_permission: bool = False) -> None:
        super().__init__(why)
        self.status, self.for_permission = status, for_permission

    @property
    def was_refused(self) -> bool:
        """True if the request was surely not carried out. After a server's error or no answer, it may have been."""
        return 0 < self.status < 500


class Spent(ApiError):
    """No later request will do better: the budget, the time or the quota has run out."""


@contextmanager
def ignoring(*statuses: int) -> Iterator[None]:
    """Suppress an ApiError that has one of these statuses."""
    try:
        yield
    except ApiError as error:
        if error.status not in statuses:
            raise


class Forge(Protocol):
    """One repository, on GitHub now or in the history as of a time. It lists, and chooses nothing.

    Every method raises ApiError, and may be called from any thread.
    """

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
        """List runs, the newest first. They are fetched only as far as they are consumed."""

    def jobs(self, run: Run) -> tuple[Job, ...]: ...

    def statuses(self, run: Run) -> list[Job]:
        """Return what other CI services say of the commit, as jobs of that `other_ci_run`."""

    def ending(self, attempt: Attempt) -> Ending: ...

    def commits(self, ref: str) -> list[Commit]:
        """Return that commit and a page of its nearest ancestors, newest first."""

    def merge_base(self, base: str, head: str) -> str: ...

    def commits_ahead(self, base: str, head: str) -> frozenset[str]: ...

    def paths(self, sha: str) -> frozenset[str]:
        """Return the path of every file at that commit."""

    def plan(self, path: str, sha: str) -> Plan:
        """Read the workflow file at that path."""

    def package_scripts(self, path: str, sha: str) -> dict[str, str]:
        """Read the scripts of the package.json at that path."""

    def commit_diff(self, sha: str) -> Diff: ...

    def diff(self, pull: Pull) -> Diff: ...

    def pull_commits(self, pull: Pull) -> frozenset[str]: ...

    def pulls_onto(self, branch: str) -> list[Pull]:
        """Return the pull requests onto that branch, open or not."""


@dataclass(frozen=True)
class Checks:
    """The checks that the forge shows beside a commit."""

    jobs: list[Job]  # of other services
    run_ids: frozenset[int | str]  # of the forge's own runs that have a job there


class LiveForge(Forge, Protocol):
    """A forge as it is now. Its filtered lists of runs may lag or have gaps, but these two lookups do not."""

    def run(self, run_id: int | str) -> Run: ...

    def checks(self, run: Run) -> Checks:
        """Return the checks of the commit that an `other_ci_run` stands for."""


def other_ci_run(sha: str, time: datetime) -> Run:
    """Make the run that stands for all that other CI services did for one commit. Its own result is not known."""
    return Run(id=f"other {sha}", workflow=OTHER_CI, sha=sha, created=time, result="pending", event="status")


def is_base_run(run: Run, repository: int) -> bool:
    """Return True if the run tests a branch of this repository, and not a fork's branch of the same name."""
    return run.event in BASE_EVENTS and run.repository == repository


def run_as_job(run: Run, ended: datetime | None = None) -> Job:
    """Make a job that stands for a run which has a result but no jobs."""
    itself = Attempt(id=f"run {run.id}", run=run, name=run.workflow.name, result=run.result, ended=ended, url=run.url)
    return Job((itself,), kind="run")


def all_commits(comparison: Comparison) -> frozenset[str]:
    if comparison.commits is None:
        raise ApiError("there are too many commits to compare")
    return comparison.commits


class Once:
    """A cache that does each piece of work once, even when several threads ask for it at the same time."""

    def __init__(self) -> None:
        self._futures: dict[Hashable, Future[Any]] = {}
        self._lock = threading.Lock()

    def __call__(self, key: Hashable, work: Callable[[], T]) -> T:
        """Return the result of the first `work` given for the key. A failure is remembered too."""
        with self._lock:
            is_first = key not in self._futures
            future: Future[T] = self._futures.setdefault(key, Future())
        if is_first:
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)
        return future.result()
