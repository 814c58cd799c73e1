"""What every format's reader returns, and how a failure's text becomes a test case with its real error."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from xml.etree.ElementTree import Element

from ...model.attachments import TestCase
from ...model.text import counted
from ...redact import secrets_in, without_copies
from .. import text

ABORTED = "its run was aborted"

_MOST_DETAILS = 150  # lines
_MOST_FRAMES = 12  # in a row, where the text is too long to keep whole
_SEARCHED = 2_000  # lines at each end of a text, for its error


@dataclass
class ReportedTest:
    """A test as the report has it: neither redacted nor shortened."""

    suite: str
    name: str
    errors: list[tuple[str, str]] = field(default_factory=list)  # each has a summary and a body, and may lack either
    retries: list[tuple[str, str]] = field(default_factory=list)  # the errors of later tries
    output: str = ""
    stderr: str = ""  # the part of `output` that went to standard error
    file: str = ""
    line: int = 0
    is_suite: bool = False


@dataclass
class Outcomes:
    total: int = 0
    failed: list[ReportedTest] = field(default_factory=list)
    retried: list[ReportedTest] = field(default_factory=list)
    gap: str = ""  # why more may have failed than `failed` holds

    def check_count(self, declared: int, named: int) -> None:
        if declared > named and not self.gap:
            self.gap = f"it counts {counted(declared, 'failure')} but names {named or 'none'}"


def number(element: Element, *attributes: str) -> int:
    """Add up the attributes that hold a whole number."""
    values = (element.get(attribute, "").strip() for attribute in attributes)
    return sum(int(value) for value in values if re.fullmatch(r"[0-9]{1,9}", value))


def as_case(test: ReportedTest) -> TestCase:
    said = dict.fromkeys(_said(summary, body, test.name) for summary, body in test.errors)
    errors = [*test.errors, *(retry for retry in test.retries if _said(*retry, test.name) not in said)]
    texts = [body if summary.strip() in body else f"{summary}\n{body}" for summary, body in errors]
    message = next(filter(None, said), "")
    if not message or _ONLY_AN_EXIT.match(message):
        message = _in_output(test.output) or message or _last_words(test.stderr)
        texts.append(test.output)
    lines = [line.rstrip() for part in dict.fromkeys(texts) for line in part.splitlines() if line.strip()]
    details = text.lines("\n".join(lines if len(lines) <= _MOST_DETAILS else _fewer_frames(lines)), _MOST_DETAILS)
    return TestCase(
        suite=text.first_line(test.suite),
        name=text.first_line(" ".join(test.name.split())),
        message=without_copies(text.first_line(message), secrets_in(lines[-_MOST_DETAILS:])) or None,
        details=details,
        omitted=_digest_of_omitted(lines, set(details)),
        file=text.first_line(test.file) or None,
        line=test.line or None,
        is_suite=test.is_suite,
    )


def has_error_text(test: ReportedTest) -> bool:
    return any(_said(summary, body, test.name) for summary, body in test.errors)


# Lines that say that a test failed, or where, but not why.
_HEADING = re.compile(
    r"(?i:(?:● )?(?:test |assertion |collection )?(?:fail(?:ed|ure)?|error)[.:]?|(?:● )?test suite failed to run)$"
    r"|(?:=== (?:RUN|PAUSE|CONT|NAME)|--- (?:FAIL|PASS|SKIP):|FAIL\t|Error Trace:)"  # Go
    r"|thread '.*panicked at \S+:\d+:\d+:?$"  # Rust
    r"|(?:\[[^\]]*\] › )?\S+\.[cm]?[jt]sx?:\d+:\d+ "  # Playwright
    r"|[\w\\]+::\w+(?: with data set .*)?$"  # PHPUnit
    r"|\S+:\d+:?$|unknown file$"  # GoogleTest
    r"|One or more child tests had errors|Multiple failures or warnings in test:"  # NUnit
    r"|[-=_─\s]+$"
)
_ONLY_AN_EXIT = re.compile(
    r"(?i)(?:(?:test|process|command) )?(?:exited|returned|failed|aborted) with |exit (?:code|status)"
    r"|(?:build|runtime) (?:error|failed)$"
)
_PYTEST_ERROR = re.compile(r"E {3}(\S.*)")
_GO_ERROR = re.compile(r"\s*(?:\S+\.go:\d+:(?:\d+:)? +(?=\S)|Error: +\t)(.+)")
_ALARM = re.compile(r"(?i)error\b|exception\b|\bfatal\b|\bassert|\bexpected\b|\bfail(?:ed|ure)?\b")
_RUNNER_CHATTER = re.compile(r"test result: |test \S+ \.\.\. |failures:$|Generated test\.|\[\[ATTACHMENT\||exec \$")
_GOES_ON = re.compile(r"(?:But was|Actual|but was|but|got|Received) ?:")
_FRAME = re.compile(r"\s*(?:at \S|\d+: \S+::|#\d+ )")


def _said(summary: str, body: str, name: str) -> str:
    """Return the error in one failure. Runners put it in the summary, below a heading, or at the end of a traceback."""
    if summary.strip() != name and not summary.startswith("Traceback (") and (said := _first_words(_lines(summary))):
        return (_in_output(body) or said) if _ONLY_AN_EXIT.match(said) else said
    lines = [line for line in _lines(body or summary) if line.strip() != name]
    return _known_error(lines) or _first_words(lines)


def _in_output(output: str) -> str:
    lines = [line for line in _lines(output) if not _RUNNER_CHATTER.match(line.strip())]
    alarming = (line.strip() for line in lines if _ALARM.search(line) and not _HEADING.match(line.strip()))
    return _known_error(lines) or next(alarming, "")


def _last_words(stderr: str) -> str:
    said = [line.strip() for line in _lines(stderr) if not (_FRAME.match(line) or _HEADING.match(line.strip()))]
    return said[-1] if said else ""


def _known_error(lines: list[str]) -> str:
    starts = [at for at, line in enumerate(lines) if line.strip() == "Traceback (most recent call last):"]
    if starts:  # the exception is the first line that is back at the traceback's margin
        margin = _indent(lines[starts[-1]])
        return next((line.strip() for line in lines[starts[-1] + 1 :] if _indent(line) <= margin), "")
    if panic := next((line for line in lines if line.startswith("panic: ")), None):  # Go, below what the test logged
        return panic
    for at, line in enumerate(lines):
        if line.lstrip().startswith("thread '") and "panicked at" in line:
            return _first_words(lines[at:])
        if found := _PYTEST_ERROR.match(line) or _GO_ERROR.match(line):
            return found[1].strip()
    return ""


def _first_words(lines: list[str]) -> str:
    """Return the first line that is no heading, and the next if the sentence goes on there."""
    stripped = (line.strip() for line in lines)
    telling = list(islice((line for line in stripped if not _HEADING.match(line)), 2))
    first, second = (*telling, "", "")[:2]
    goes_on = (first.endswith(":") and not _FRAME.match(second)) or _GOES_ON.match(second)
    return f"{first} {second}".strip() if goes_on else first


def _lines(whole: str) -> list[str]:
    lines = [line[: text.LOOKED_AT] for line in whole.splitlines() if line.strip()]
    return lines if len(lines) <= 2 * _SEARCHED else lines[:_SEARCHED] + lines[-_SEARCHED:]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _fewer_frames(lines: list[str]) -> Iterator[str]:
    """Shorten each stack, so that a `Caused by` between two long ones is kept."""
    for are_frames, run in groupby(lines, key=lambda line: bool(_FRAME.match(line))):
        yield from islice(run, _MOST_FRAMES if are_frames else None)


def _digest_of_omitted(lines: list[str], kept: set[str]) -> str:
    omitted = [line for line in lines if line not in kept and not _FRAME.match(line)]
    return hashlib.sha256("\n".join(omitted).encode()).hexdigest()[:8] if omitted else ""
