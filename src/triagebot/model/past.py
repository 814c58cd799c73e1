"""What a scan of a repository's past learns, beyond what one pull request's triage needs."""

from dataclasses import dataclass
from datetime import datetime

from .ci import Commit, Pull, Run
from .diff import Diff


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
    became: str | None = None  # the commit that merged it, where GitHub says


@dataclass(frozen=True)
class PastCommit:
    commit: Commit
    parent: str | None = None  # the first


@dataclass(frozen=True)
class Comparison:
    """What one commit has that another lacks."""

    merge_base: str
    commits: frozenset[str] | None  # None where there are too many to list
    diff: Diff
