"""The issues that the bot keeps, one for each break and each costly flake."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from .insights import Break, Flake

IssueKind = Literal["break", "flake"]


@dataclass(frozen=True, kw_only=True)
class Subject:
    """What an issue is about, and stores. It holds no signature or pattern's name: those change between releases."""

    kind: IssueKind
    seen: datetime  # the newest failure that the issue tells of
    cause: str  # the test, or the line that tells of the failure
    jobs: tuple[tuple[str, str], ...] = ()  # of a break: the workflow's path, and the job's name
    test: str | None = None
    attempts: tuple[str, ...] = ()  # the ids of a flake's newest failures, which outlast a change of its name
    resolved: bool = False  # the bot closed it, and not a person


@dataclass(frozen=True, kw_only=True)
class OwnIssue:
    number: int
    url: str
    title: str
    text: str
    subject: Subject
    labels: tuple[str, ...]
    created: datetime
    closed: datetime | None
    is_known_issue: bool  # somebody has asked for its quarantine to apply


@dataclass(frozen=True)
class Statement:
    """What an open issue should say. With no `issue`, a new one is to be opened."""

    issue: OwnIssue | None
    subject: Subject
    breaks: tuple[Break, ...] = ()
    flake: Flake | None = None


@dataclass(frozen=True)
class IssuePlan:
    statements: tuple[Statement, ...] = ()
    to_close: tuple[OwnIssue, ...] = ()
    held_back: int = 0  # by the cap on issues opened in a day
