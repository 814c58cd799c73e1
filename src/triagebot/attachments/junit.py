"""JUnit XML, as pytest, Surefire, Gradle, jest, gotestsum and their like write it."""

import re
from dataclasses import dataclass, field
from xml.sax import SAXException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException, sax

from ..model.attachments import TestCase, TestResults
from . import limits, text
from .limits import Unreadable
from .members import Origin

_DEEPEST = 100
_MOST_TEXT = 100_000  # characters kept of one failure
_MOST_FAILED_RUNS = 10 * limits.MOST_RECORDS
_REPORT_NAME = re.compile(r"(?i)(?:^TEST-|junit|^(?:test[-_]?)?(?:results?|report)\b).*\.xml$|^junit\.xml$")
_CROWDED_TAG = re.compile(rb"""<[^\s<>]++(?:\s++[^\s=<]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+')){501}""")
_GO_MESSAGE = re.compile(r"^[ \t]*(?:\S+\.go:\d+: +(?=\S)|(?=panic: ))(.+)", re.MULTILINE)


def is_report(name: str, opening: str) -> bool:
    """One that is empty, or that starts with entities, can be told only by its name."""
    if re.match(r"\s*<", opening) and re.search(r"<(?:!DOCTYPE )?testsuites?\b", opening):
        return True
    return bool(_REPORT_NAME.search(name)) and ("<!ENTITY" in opening or not re.search(r"<\w+[\s>/]", opening))


def parse(origin: Origin, data: bytes) -> TestResults:
    if _CROWDED_TAG.search(data):  # the parser would build them all before any limit here could stop it
        raise Unreadable("an XML tag has over 500 attributes")
    report, parser = _Report(), sax.make_parser()
    parser.setContentHandler(report)
    try:
        parser.feed(data.lstrip())  # at once: fed in pieces, a long attribute is scanned again for each
        parser.close()
    except DefusedXmlException:
        raise Unreadable("it declares XML entities") from None
    except (SAXException, ValueError, LookupError):
        raise Unreadable("the XML is cut short or damaged") from None
    failed = _without_parents(list(dict.fromkeys(run.case() for runs in report.failed.values() for run in runs)))
    if len(failed) > limits.MOST_RECORDS:
        raise _too_many()
    return TestResults(**origin, total=report.total, failed=tuple(failed), retried=tuple(report.retried))


@dataclass
class _Run:
    """One `testcase` element."""

    suite: str
    name: str
    outcomes: set[str] = field(default_factory=set)  # the elements within it
    message: str = ""
    body: str = ""

    def case(self) -> TestCase:
        message = self.message
        if message in ("", "Failed"):  # jest gives none, and gotestsum the same for all
            message = found[1] if (found := _GO_MESSAGE.search(self.body)) else "" if message else self.body
        suite, name = text.first_line(self.suite), text.first_line(self.name)
        return TestCase(suite=suite, name=name, message=text.first_line(message) or None, details=text.lines(self.body))


class _Report(ContentHandler):
    """Keeps the failures alone, so memory does not grow with the tests that passed."""

    def __init__(self) -> None:
        self.total = 0
        self.failed: dict[tuple[str, str], list[_Run]] = {}
        self.retried: list[TestCase] = []
        self._open: list[str] = []
        self._suite = ""
        self._run = _Run("", "")
        self._failed_runs = 0
        self._repeats_are_retries = True

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if len(self._open) > _DEEPEST:
            raise Unreadable(f"the XML is nested over {_DEEPEST} deep")
        if name == "testsuites":  # jest writes a retried test once, and lets two tests share a title
            self._repeats_are_retries = attrs.get("name") not in ("jest tests", "vitest tests", "Mocha Tests")
        elif name == "testsuite":
            self._suite = attrs.get("name", "")
        elif name == "testcase":
            self._run = _Run(attrs.get("classname", self._suite), attrs.get("name", ""))
        elif self._open[-1:] == ["testcase"] and name in ("failure", "error", "skipped", "flakyFailure", "flakyError"):
            self._run.outcomes.add(name)
            if name in ("failure", "error"):
                self._run.message = self._run.message or attrs.get("message", "")[:_MOST_TEXT]
        self._open.append(name)

    def characters(self, content: str) -> None:
        if self._open[-1] in ("failure", "error") and len(self._run.body) < _MOST_TEXT:
            self._run.body += content

    def endElement(self, name: str) -> None:
        if self._open.pop() == "testcase":
            self._close(self._run)

    def _close(self, run: _Run) -> None:
        self.total += 1
        if run.outcomes & {"failure", "error"}:
            self._failed_runs += 1
            if self._failed_runs > _MOST_FAILED_RUNS:
                raise _too_many()
            self.failed.setdefault((run.suite, run.name), []).append(run)
        elif run.outcomes & {"flakyFailure", "flakyError"} and len(self.retried) < limits.MOST_RECORDS:
            self.retried.append(run.case())
        elif not run.outcomes and self._repeats_are_retries:
            # Gradle and gotestsum write each try. So might two tests with one name, so this is not put in `retried`,
            # which overrules the log.
            self.failed.pop((run.suite, run.name), None)


def _without_parents(failed: list[TestCase]) -> list[TestCase]:
    """A Go test fails whenever one of its subtests does."""
    parents = {(each.suite, each.name[: slash.start()]) for each in failed for slash in re.finditer("/", each.name)}
    return [each for each in failed if each.message or (each.suite, each.name) not in parents]


def _too_many() -> Unreadable:
    return Unreadable(f"it lists over {limits.MOST_RECORDS} failed tests")
