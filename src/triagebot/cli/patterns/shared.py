"""What the `patterns` commands have in common."""

import io
import sys
from collections.abc import Iterable
from datetime import UTC, date, datetime

from ...diagnosis import Scanner
from ...logs.files import LogFile, log_files
from ...model.report import Judgement
from ...redact import redact
from ...triage.files import Given, judge_logs
from .. import console


def today() -> date:
    return datetime.now(UTC).date()


def show(lines: Iterable[str]) -> None:
    """Print the lines, redacted. Pattern files are untrusted too, since a pull request can bring its own."""
    console.show("".join(f"{redact(part)}\n" for line in lines for part in line.split("\n")))


def rereadable_logs(argument: str) -> list[LogFile]:
    """Return logs that can be read several times. Standard input is kept in memory for that."""
    if argument != "-":
        return log_files(argument)
    content = sys.stdin.buffer.read()
    return [LogFile("standard input", lambda: io.BufferedReader(io.BytesIO(content)))]


def judged(log: LogFile, scanner: Scanner) -> Judgement:
    """Judge the log as `classify` would, or raise InputError."""
    report, errors = judge_logs([log], scanner, Given())
    if errors:
        raise errors[0]
    return report.jobs[0]
