"""Pull requests, runs and jobs, whichever CI they came from."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from typing import Literal

from .text import Safe

Result = Literal["passed", "failed", "cancelled", "skipped", "pending", "awaiting-approval"]


class Ending(Enum):
    """How a job ended, in the cases that only the CI service knows."""

    ORDINARY = "ordinary"
    TIMED_OUT = "timed-out"
    RUNNER_LOST = "runner-lost"
    SUPERSEDED = "superseded"  # a newer push cancelled it


@dataclass(frozen=True)
class Workflow:
    id: int | str
    name: Safe = field(compare=False)
    path: str = field(default="", compare=False)


@dataclass(frozen=True, kw_only=True)
class Run:
    id: int | str
    workflow: Workflow
    sha: str
    created: datetime
    result: Result  # of its last attempt
    attempts: int = 1
    event: str = "pull_request"
    branch: Safe | None = None
    repository: int | None = None  # the id of the repository that holds `branch`
    actor: str | None = None
    url: str | None = None
    queued_pull: int | None = None  # the pull request whose turn in the merge queue this is


@dataclass(frozen=True)
class Step:
    number: int
    name: Safe
    result: Result
    started: datetime | None = None
    ended: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """One time that a job really ran."""

    id: int | str
    run: Run = field(compare=False)
    name: Safe
    result: Result
    started: datetime | None = None
    ended: datetime | None = None
    steps: tuple[Step, ...] = field(default=(), compare=False)
    runner: str | None = None
    url: str | None = None
    # The lines of the gate's annotation, if it let the job pass. The result is then "failed", whatever GitHub shows.
    excused_by_gate: tuple[Safe, ...] = ()


@dataclass(frozen=True)
class Job:
    attempts: tuple[Attempt, ...]  # oldest first
    # A run with no job to show for its result stands in the report under its own name; so does another CI's check.
    kind: Literal["job", "run", "external"] = "job"

    @property
    def last(self) -> Attempt:
        return self.attempts[-1]

    @property
    def name(self) -> Safe:
        return self.last.name

    @property
    def run(self) -> Run:
        return self.last.run


@dataclass(frozen=True)
class Commit:
    sha: str
    time: datetime
    message: Safe
    url: str | None = None

    @property
    def is_revert(self) -> bool:
        return "revert" in self.message.lower()


@dataclass(frozen=True)
class Base:
    """The branch that a change is compared with, and the commit of it that CI tested."""

    branch: Safe
    tested: str
    commits: tuple[Commit, ...] = field(compare=False)  # newest first; holds `tested`


@dataclass(frozen=True, kw_only=True)
class Pull:
    number: int
    head: str
    branch: str
    head_repository: int | None  # None once a fork is deleted
    base_branch: str
    base_sha: str  # some commit of that branch, and never one that holds this pull request
    repository: int
    default_branch: str
    author: str
    labels: tuple[str, ...] = ()
    created: datetime | None = None
    merged: datetime | None = None
    comments: int | None = None  # a listing of pull requests does not say
    url: str | None = None

    @property
    def from_fork(self) -> bool:
        return self.head_repository != self.repository


# What a scan of a repository's past learns, beyond what one pull request's triage needs.


@dataclass(frozen=True)
class Home:
    """Which repository this is. The id outlasts a rename."""

    host: str
    id: int
    name: str
    default_branch: str
    url: str | None = None


@dataclass(frozen=True)
class PastRun:
    run: Run
    updated: datetime  # when its last attempt ended, once it has
    deleted: bool = False  # GitHub lists it no longer


@dataclass(frozen=True)
class PastPull:
    pull: Pull
    created: datetime
    updated: datetime
    closed: datetime | None = None
    became: str | None = None  # the commit that merged it, if GitHub says


@dataclass(frozen=True)
class PastCommit:
    commit: Commit
    parent: str | None = None  # the first
