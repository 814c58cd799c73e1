"""What a log says happened. Nothing here says whose fault it is."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from .attachments import Attachment
from .text import Safe

# The categories that the code turns on. A pattern may give any other.
TEST, CRASH, SANITIZER, TIMEOUT, MEMORY = "test", "crash", "sanitizer", "timeout", "memory"
RUNNER, RUNNER_LOST, MISSING_SECRET, DISTRIBUTED = "runner", "runner-lost", "secret", "distributed"
DETERMINISTIC = frozenset({"compile", "type", "lint"})

# An error says that something failed, and an alarm has a word that might. A summary only counts or wraps failures.
# A part went into a finding, and is compared as that.
SignKind = Literal["error", "alarm", "summary", "part"]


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
    quarantine: bool = False  # it names the test, and so holds however that fails


@dataclass(frozen=True)
class Wording:
    """What a failure says, split so that two failures can be compared."""

    shape: str  # a digest of all but its values
    values: tuple[str, ...]  # its numbers, dates and the like, in order
    text: Safe  # to show beside another's


@dataclass(frozen=True)
class Place:
    file: Safe
    line: int
    path: Safe | None = None  # as a finding's


@dataclass(frozen=True, kw_only=True)
class Origin:
    """What a log says of where and how the failing tool was run. A folder is from the root, or else absolute."""

    toolchain: str | None = None  # its entry in `patterns/knowledge/toolchains.yml`
    directory: Safe | None = None  # that the tool names, or that the script ran it in
    visited: tuple[Safe, ...] = ()  # failing that, the folders in which the script ran anything
    module: Safe | None = None  # the package or project of a monorepo, by its name
    target: Safe | None = None  # the tool's own words for what failed, such as `-p shop --lib`
    call: Safe | None = None  # the script's command that started the tool
    relative: tuple[Safe, ...] = ()  # those of the finding's files that were printed from the working directory
    rooted: tuple[Safe, ...] = ()  # and those that were printed whole, inside the workspace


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
    command: Safe | None = None  # for the tool's own directory; in a report, for the repository's root

    step: Safe | None = None
    step_anchor: tuple[int, int] | None = None  # the step's number, and the line within it

    file: Safe | None = None
    path: Safe | None = None  # in a report: `file` from the repository's root, where that is certain
    origin: Origin = Origin()
    file_lines: tuple[int, ...] = ()
    occurrences: int = 1  # in `file`
    package: Safe | None = None  # tells where `file` is, if that is a bare name
    streams: tuple[Safe, ...] = ()  # the wrappers' labels on its lines, such as a package's name, without their ids
    stack: tuple[Place, ...] = ()  # the project's own lines that led to it, the innermost first
    test: Safe | None = None
    missing_name: Safe | None = None
    message: Safe | None = None
    frames: tuple[Safe, ...] = ()

    wording: Wording | None = None  # as the log has it
    reported: Wording | None = None  # as a test report has it

    vague: bool = False  # it names nothing of its own, as a full disk or a bare `AssertionError` does not
    generic: bool = False  # its text could stand for any failure
    guess: bool = False  # no pattern knows the line, or only a catch-all
    transient: bool = False  # a transient pattern, and it is what ended the step
    known_issue: KnownIssue | None = None

    @property
    def can_flake(self) -> bool:
        return self.category not in DETERMINISTIC


@dataclass(frozen=True, kw_only=True)
class Sign:
    """A line of a failed step that may tell of a failure, whether or not it is shown as one."""

    line: int
    step: Safe | None = None
    kind: SignKind
    wording: Wording  # its text is the line. It has no values where they say nothing
    stream: str = ""  # the wrappers' labels on its line, without their ids
    count: int = 1
    failures: int = 0  # that a summary counts
    owner: str | None = None  # the signature of the finding that it is part of
    hidden: Finding | None = None  # where a pattern knows it as a failure that another was taken to explain
    in_passing: Wording | None = None  # a passing run prints this, with other values


@dataclass(frozen=True)
class Tally:
    """A runner's closing counts in one log."""

    tool: str
    suite: Safe | None
    runs: int
    tests: int


@dataclass(frozen=True)
class NotRun:
    what: str  # words of ours, with untrusted text between backticks
    keep_going: str = ""  # a sentence on what would let it run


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
    step_ends: tuple[Excerpt, ...] = ()  # the last lines of the failed steps
    signs: tuple[Sign, ...] = ()  # but those that a passing run prints too
    exit_codes: tuple[int, ...] = ()  # of the failed steps
    ending: str | None = None  # a digest of the last failed step's last lines, if they say enough to tell it by
    not_run: tuple[NotRun, ...] = ()  # by what the log shows
    tallies: tuple[Tally, ...] = ()
    passing_tallies: tuple[Tally, ...] = ()
    has_passing_log: bool = False  # to compare with
    retried: tuple[Finding, ...] = ()  # tests that failed and then passed. With no `wording`, the log does not say how
    tolerated: tuple[Safe, ...] = ()  # tests that failed in a job that passed, as under `gate`
    attachments: tuple[Attachment, ...] = ()
    unread: str | None = None  # why the log was not read whole
    doubt: str | None = None  # why findings may be missing though it was; either forbids an excuse
    checkout: Checkout = Checkout()
    without_secrets: bool = False
    considered: tuple[Considered, ...] = ()
