"""What a job left behind besides its log."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from .text import Safe

ReportFormat: TypeAlias = Literal["junit", "trx", "nunit", "xunit"]

FROM_THE_LOG = Safe("the log")  # the name of an error log that no file went into


@dataclass(frozen=True, kw_only=True)
class Attached:
    name: Safe  # the file's path in its artifact or folder
    artifact: Safe | None = None
    url: str | None = None  # the artifact's page


@dataclass(frozen=True, kw_only=True)
class Frame:
    function: Safe | None = None
    file: Safe | None = None
    line: int | None = None
    module: Safe | None = None
    offset: int | None = None  # within the module

    def __str__(self) -> str:
        if self.file:
            place = f"{self.file}:{self.line}" if self.line else self.file
        else:
            place = f"{self.module}+{self.offset:#x}" if self.module and self.offset is not None else self.module or ""
        return f"{self.function} ({place})" if self.function and place else self.function or place or "unknown code"


@dataclass(frozen=True, kw_only=True)
class Crash(Attached):
    """A minidump. Dumps hold secrets, so these fields are all that leaves one."""

    os: str | None
    cpu: str | None
    reason: str | None = None  # None for a dump that was requested without a crash
    address: int | None = None  # of the memory or instruction at fault
    site: Frame = Frame()
    stack: tuple[Frame, ...] = ()  # from a stack walker, which may guess


@dataclass(frozen=True, kw_only=True)
class LoggedError:
    message: Safe
    traceback: tuple[Safe, ...] = ()
    rank: int | None = None
    rank_is_local: bool = False  # it counts the workers of one machine
    world_size: int | None = None
    collective: Safe | None = None
    backend: Safe | None = None
    exit_code: int | None = None  # if this is all that is known, `message` only spells it out


@dataclass(frozen=True, kw_only=True)
class ErrorLog(Attached):
    errors: tuple[LoggedError, ...]
    culprit_ranks: tuple[int, ...] = ()
    suspected: bool = False  # the culprits are only the likeliest ranks


@dataclass(frozen=True, kw_only=True)
class TestCase:
    """A test in a report. `suite` and `name` distinguish it from the report's other tests."""

    suite: Safe
    name: Safe
    message: Safe | None = None  # the error itself; None if the report only says that the test failed
    details: tuple[Safe, ...] = ()  # the text of all its failures
    omitted: str = ""  # a digest of the lines that are masked, cut or missing in `details`, stack frames aside
    file: Safe | None = None  # as the report gives it; often where the test is defined
    line: int | None = None
    is_suite: bool = False  # the error is a suite's or the run's own, so tests may not have run


@dataclass(frozen=True, kw_only=True)
class TestResults(Attached):
    """A test report."""

    format: ReportFormat = "junit"
    total: int
    failed: tuple[TestCase, ...]
    retried: tuple[TestCase, ...]  # they failed, and passed when the runner tried them again


@dataclass(frozen=True, kw_only=True)
class Linked(Attached):
    """A file that helps a person, and that is never opened here."""

    kind: Literal["core", "hs-err", "pickle"]


@dataclass(frozen=True, kw_only=True)
class MissingDump(Attached):
    """The log says that a dump was written to `name`, and nothing holds it."""


@dataclass(frozen=True, kw_only=True)
class Skipped(Attached):
    """A file or an artifact that was not read, or a test report that is incomplete."""

    why: str
    may_hide_failure: bool = False  # it should have been readable, so the job cannot be excused without it
    was_opened: bool = False  # the file was read, and itself lacks something


Attachment: TypeAlias = Crash | ErrorLog | TestResults | Linked | MissingDump | Skipped
