"""What a log says happened. Nothing here says whose fault it is."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from .attachments import Attachment
from .text import Safe

# The categories that verdicts turn on. A pattern may give any other.
TEST, CRASH, SANITIZER, TIMEOUT = "test", "crash", "sanitizer", "timeout"
RUNNER_LOST, MISSING_SECRET = "runner-lost", "secret"
DETERMINISTIC = frozenset({"compile", "type", "lint"})


@dataclass(frozen=True)
class Excerpt:
    first: int
    lines: tuple[Safe, ...]
    cause: int  # the line to mark

    @property
    def last(self) -> int:
        return self.first + len(self.lines) - 1


@dataclass(frozen=True)
class KnownIssue:
    """The verdict that a repository's own pattern gives."""

    pattern: str
    verdict: Literal["flaky", "upstream"]
    url: str | None
    expires: date | None


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One distinct failure in a failed step."""

    text: Safe
    title: str  # a sentence of ours, with untrusted text between backticks; so is `advice`
    category: str
    signature: str
    pattern: str | None = None
    line: int | None = None  # None where it did not come from the log
    excerpt: Excerpt | None = None
    output: Excerpt | None = None  # where the log tells more than it does at `line`, as a test's own report does
    advice: str = ""
    command: Safe | None = None

    step: Safe | None = None
    step_anchor: tuple[int, int] | None = None  # the step's number, and the line within it

    file: Safe | None = None
    file_lines: tuple[int, ...] = ()
    occurrences: int = 1  # in `file`
    test: Safe | None = None
    missing_name: Safe | None = None
    message: Safe | None = None
    frames: tuple[Safe, ...] = ()

    generic: bool = False  # its text could stand for any failure
    guess: bool = False  # no pattern knows the line, or only a catch-all
    transient: bool = False  # a transient pattern, and it is what ended the step
    known_issue: KnownIssue | None = None


@dataclass(frozen=True)
class Considered:
    """A candidate line and what became of it, for `--explain`."""

    line: int
    text: Safe
    pattern: str | None
    outcome: str
    score: float | None = None


@dataclass(frozen=True)
class Checkout:
    """What a log says of its checkout. A fork can forge this, so it is checked before it is believed."""

    happened: bool = False
    head: str | None = None  # of `Merge HEAD into BASE`
    base: str | None = None


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    findings: tuple[Finding, ...]  # best first; none for a log that passed
    # Alarming lines that no finding accounts for. They count only against an excuse whose witness lacks them.
    strays: tuple[Finding, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    unread: str | None = None  # why the log was not read whole
    doubt: str | None = None  # why findings may be missing though it was; either forbids an excuse
    checkout: Checkout = Checkout()
    without_secrets: bool = False
    considered: tuple[Considered, ...] = ()
