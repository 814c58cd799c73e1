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
    seen: datetime  # the newest failure that the issue lists
    cause: str  # the test, or the line that reports the failure
    jobs: tuple[tuple[str, str], ...] = ()  # of a break: the workflow's path, and the job's name
    test: str | None = None
    attempts: tuple[str, ...] = ()  # the ids of a flake's newest failures, which outlast a change of its name
    resolved: bool = False  # the bot has seen it end, so whoever closed it was not just dismissing it
    written: tuple[int, int] | None = None  # the length and checksum of the bot's text, to tell it from people's


@dataclass(frozen=True, kw_only=True)
class OwnIssue:
    number: int
    url: str
    title: str
    text: str  # all of the body but the marker
    subject: Subject
    labels: tuple[str, ...]
    created: datetime
    closed: datetime | None
    is_known_issue: bool  # somebody has asked for its quarantine to apply
    close_reason: str | None = None  # such as `completed`, `not_planned` or `duplicate`
    closed_by_another_bot: bool = False  # such as one for stale issues, which is nobody's decision
    is_locked: bool = False
    is_edited: bool = False  # a person has changed the bot's own text


@dataclass(frozen=True)
class Statement:
    """What an open issue should say. With no `issue`, a new one is to be opened."""

    issue: OwnIssue | None
    subject: Subject
    breaks: tuple[Break, ...] = ()
    flake: Flake | None = None
    began: tuple[Break, ...] = ()  # the breaks that no issue has reported yet


@dataclass(frozen=True)
class IssuePlan:
    statements: tuple[Statement, ...] = ()
    to_close: tuple[OwnIssue, ...] = ()  # their problem is over; someone else may have closed them already
    held_back: int = 0  # by the cap on issues opened in a day
