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

# Each begins a value of a wording that is only a digest: of the words below a message's first line, of the order of
# those lines, and of a line in which something was redacted.
WORDS, ORDER, REDACTED = "words:", "order:", "redacted:"

UNNAMED_FAILURES = "unnamed failures"  # the shape of a line that counts more failures than the log names

# An error says that something failed, and an alarm only has a word that might. A harmless line needs no explaining.
SignKind = Literal["error", "alarm", "harmless"]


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
    subject: str = ""  # a digest of what failed, such as the test and its statement, apart from what it said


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
    streams: tuple[Safe, ...] = ()  # the labels on its lines, such as a package's name, without their ids
    stack: tuple[Place, ...] = ()  # the project's own lines that led to it, the innermost first
    test: Safe | None = None
    missing_name: Safe | None = None
    message: Safe | None = None
    frames: tuple[Safe, ...] = ()

    wording: Wording | None = None  # as the log has it
    reported: Wording | None = None  # as a test report has it
    printed: Wording | None = None  # its line alone, which another run may print without failing by it

    vague: bool = False  # it names nothing of its own, as a full disk or a bare `AssertionError` does not
    generic: bool = False  # its text could stand for any failure
    guess: bool = False  # no pattern knows the line, or only a catch-all
    transient: bool = False  # a transient pattern, and it is what ended the step
    known_issue: KnownIssue | None = None
    why_not_quarantined: str = ""  # a sentence, where a quarantine names the test and yet does not cover this failure

    @property
    def can_flake(self) -> bool:
        return self.category not in DETERMINISTIC


@dataclass(frozen=True, kw_only=True)
class Sign:
    """A distinct line of a failed step, kept so that it can be compared with another run's lines."""

    line: int
    step: Safe | None = None
    kind: SignKind
    wording: Wording  # its text is the line
    stream: str = ""  # the labels before the line, such as a package's name, without their ids
    count: int = 1
    owner: str | None = None  # the signature of the finding whose output it is part of
    hidden: Finding | None = None  # what to show for it, if a pattern knows it and no excuse accounts for it


@dataclass(frozen=True)
class Comparable:
    """Some lines of a log, beside those like them that a passing run of the job prints."""

    lines: tuple[Sign, ...] = ()
    in_passing: tuple[Sign, ...] = ()
    is_whole: bool = True  # False if there were too many lines to keep


@dataclass(frozen=True)
class Tally:
    """The closing counts of one test runner, added up."""

    tool: str
    suite: Safe | None  # where each package or task has a count of its own
    runs: int
    tests: int  # that ran
    skipped: int = 0
    failures: int = 0


@dataclass(frozen=True)
class Stopped:
    """Work that a tool left undone, by what the log shows."""

    what: str  # words of ours, with untrusted text between backticks
    keep_going: str = ""  # a sentence on what would let it run
    perhaps: bool = False  # only the count of a passing run can show whether there was any such work
    after_tests: bool = False  # it would have followed the tests, so the setting `only-tests` waives it


@dataclass(frozen=True)
class Call:
    """A script that is one plain call of a tool."""

    # A test runner, a linter or type checker, or a script of package.json, which still has to be looked up.
    kind: Literal["tests", "check", "package-script"]
    name: Safe  # of the tool or the package's script
    directory: Safe | None = None  # that the script changed to first


@dataclass(frozen=True)
class Command:
    """What a failed step ran."""

    step: Safe | None
    text: Safe | None = None  # None where the log does not show the whole script, as for an action
    call: Call | None = None  # None where the script may have had more to do
    exit_code: int | None = None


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
    commands: tuple[Command, ...] = ()  # one for each failed step
    signs: Comparable = Comparable()  # every line of those steps that may tell of a failure
    output: Comparable = Comparable()  # the failures' own output, and all from the runner's summary onwards
    places: tuple[Place, ...] = ()  # the lines of source that the failed tests' own output names
    ending: str | None = None  # a digest of the last failed step's last lines, if they say enough to tell it by
    not_run: tuple[Stopped, ...] = ()
    tallies: tuple[Tally, ...] = ()  # of the failed steps, or of the whole job if it passed
    passing_tallies: tuple[Tally, ...] = ()  # of the same steps in a passing run
    has_passing_log: bool = False  # to compare with
    later_steps: tuple[Safe, ...] = ()  # that the passing log goes on to, and this log lacks
    retried: tuple[Finding, ...] = ()  # tests that failed and then passed. With no `wording`, the log does not say how
    tolerated: tuple[Safe, ...] = ()  # tests that failed in a job that passed, as under `gate`
    attachments: tuple[Attachment, ...] = ()
    unread: str | None = None  # why the log was not read whole
    doubt: str | None = None  # why findings may be missing though it was; either forbids an excuse
    checkout: Checkout = Checkout()
    without_secrets: bool = False
    considered: tuple[Considered, ...] = ()

    @property
    def exit_codes(self) -> set[int]:
        return {command.exit_code for command in self.commands if command.exit_code}
