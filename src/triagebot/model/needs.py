"""The questions that a verdict can ask. A source answers them from files, from GitHub or from history."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, Protocol, TypeVar

from .ci import Attempt, Base, Ending, Job, Run, Workflow
from .diff import Diff
from .findings import Diagnosis
from .known import Known
from .plan import Plan

Answer = TypeVar("Answer")


class Need(Generic[Answer]):
    """A question, by the type of its answer."""


@dataclass(frozen=True)
class Change(Need[Diff]):
    """The pull request's diff."""


@dataclass(frozen=True)
class EndingOf(Need[Ending]):
    attempt: Attempt


@dataclass(frozen=True)
class FindingsOf(Need[Diagnosis]):
    """The diagnosis of an attempt that failed."""

    attempt: Attempt
    ending: Ending = Ending.ORDINARY
    passing: Attempt | None = None  # what this prints is no finding
    with_attachments: bool = True


@dataclass(frozen=True)
class BaseOf(Need[Base]):
    """What a run of the pull request was tested on. `claimed` is a log's word for that, still to be checked."""

    sha: str
    claimed: str | None


@dataclass(frozen=True)
class BaseRuns(Need[tuple[Run, ...]]):
    """A workflow's runs on the base branch, the newest commit's first.

    Where a path filter has been skipping `job`, the passing runs that skipped it are left out, but for the tested one.
    The last runs may then be of commits older than `base.commits`.
    """

    workflow: Workflow
    base: Base
    job: str  # its name, less any shard index


@dataclass(frozen=True)
class JobsOf(Need[tuple[Job, ...]]):
    run: Run


@dataclass(frozen=True)
class OtherRuns(Need[tuple[Run, ...]]):
    """A workflow's recent runs for other pull requests, newest first. Re-run ones of other workflows may follow."""

    workflow: Workflow


@dataclass(frozen=True)
class RetriesOf(Need[tuple[Attempt, ...]]):
    """The jobs of other runs in which a scan of the history saw that test fail and then pass, newest first."""

    test: str
    since: datetime


@dataclass(frozen=True)
class EarlierPushes(Need[tuple[Run, ...]]):
    """This run's workflow and event on the pull request's earlier commits, newest first."""

    run: Run


@dataclass(frozen=True)
class FilesOf(Need[frozenset[str]]):
    """The path of every file in the repository at that commit."""

    sha: str


@dataclass(frozen=True)
class PlanOf(Need[Plan]):
    """What a workflow's file says at that commit."""

    workflow: Workflow
    sha: str


@dataclass(frozen=True)
class ScriptsOf(Need[dict[str, str]]):
    """The scripts of one package.json at that commit, by name."""

    path: str
    sha: str


@dataclass(frozen=True)
class ChangeOf(Need[Diff]):
    """What one commit of the base branch changed."""

    sha: str


@dataclass(frozen=True)
class HoldsChange(Need[bool]):
    """The question whether another pull request's run has this one's code in it, as a stacked one has."""

    run: Run


class Source(Protocol):
    def fetch(self, need: Need[Any]) -> Known[Any]:
        """Answer the question. A failed request gives `Unavailable`, and never raises."""
