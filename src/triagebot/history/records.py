"""The kinds of record that a history holds. Their names, keys and fields are the file's format."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from ..model.ci import Ending, Job
from ..model.findings import Diagnosis
from ..model.past import Comparison, PastCommit, PastPull, PastRun

T = TypeVar("T")

FORMAT = 1


@dataclass(frozen=True)
class Kind(Generic[T]):
    name: str
    type: Any


@dataclass(frozen=True)
class Span:
    start: datetime
    end: datetime


@dataclass(frozen=True)
class Reading:
    """What one log was found to say."""

    diagnosis: Diagnosis
    digests: tuple[str | None, ...]  # of the pattern that made each finding
    edition: str  # the key of the engine and patterns that read it
    had_attachments: bool = False


@dataclass(frozen=True)
class Edition:
    engine: str
    reach: dict[str, str]  # by pattern: a digest of what decides which lines it takes


@dataclass(frozen=True)
class Files:
    """Parts of the default branch at one commit. A folder is a list of names, and a file is base64."""

    sha: str
    folders: dict[str, list[str]]
    contents: dict[str, str]


RUN: Kind[PastRun] = Kind("run", PastRun)  # by id, at the time of its creation
JOBS: Kind[tuple[Job, ...]] = Kind("jobs", tuple[Job, ...])  # by run and attempt
ENDING: Kind[Ending] = Kind("ending", Ending)  # by job
READING: Kind[Reading] = Kind("reading", Reading)  # by what was asked of the log
EDITION: Kind[Edition] = Kind("edition", Edition)
PULL: Kind[PastPull] = Kind("pull", PastPull)  # by number, at the time of its last update
COMMIT: Kind[PastCommit] = Kind("commit", PastCommit)
TIP: Kind[str] = Kind("tip", str)  # by branch
COMPARISON: Kind[Comparison] = Kind("comparison", Comparison)
FILES: Kind[Files] = Kind("files", Files)
LISTED: Kind[tuple[Span, ...]] = Kind("listed", tuple[Span, ...])  # when every run, or every pull request, is known
GONE: Kind[str] = Kind("gone", str)  # why something will never be had, so that it is not asked for again
