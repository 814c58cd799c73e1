"""Recognise a test report, parse its XML safely, and hand it to its format's reader."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

import webencodings
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from ...knowledge import entries
from ...model.attachments import ReportFormat, Skipped, TestResults
from .. import limits
from ..limits import Unreadable
from ..members import Provenance
from . import dotnet, junit
from .cases import Outcomes, as_case

_DEEPEST = 100
_MOST_ELEMENTS = 1_000_000

_FORMATS: dict[str, tuple[ReportFormat, Callable[[Element], Outcomes]]] = {  # by the root's tag
    "TestRun": ("trx", dotnet.trx),
    "test-run": ("nunit", dotnet.nunit),
    "test-results": ("nunit", dotnet.nunit),
    "test-suite": ("nunit", dotnet.nunit),
    "assemblies": ("xunit", dotnet.xunit),
    "assembly": ("xunit", dotnet.xunit),
}
_DOTNET_TESTS = ("UnitTestResult", "test-case", "collection/test")
_REPORT_TAG = re.compile(
    r"<(?:!DOCTYPE |\w{1,20}:)?(?:testsuites?|testcase|TestRun|test-run|test-results|test-suite|assemblies)(?![\w-])"
    r"|<assembly [^<>]{0,2000}\b(?:total|run-date)="
)
_REPORT_NAME = re.compile(r"(?i)(?:^TEST-|[jnx]unit|^(?:test[-_]?)?(?:results?|report)\b|^test\b).*\.xml$|\.trx$")
_REPORT_SUFFIX = re.compile(r"(?i)\.(?:xml|trx|junit)$")

COPIED_AS_JUNIT = "TestNG's XML"  # TestNG and Surefire write `TEST-*.xml` beside it

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,99}encoding=["'](?!(?i:utf|unicode|ucs))([\w-]{1,40})""")
_COLOUR = re.compile(r"(?i)(?:\x1b|&#0*27;|&?#x0*1b;?|&amp;?#27;)\[[0-9;]{0,40}[a-z]")
# XML forbids these, raw or escaped, but runners copy them from a test's output.
_FORBIDDEN = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#0*+(?:[1-8]|1[124-9]|2\d|3[01]|5[5-7]\d{3}|6553[45])?;"
    r"|&#x0*+(?i:[1-8bcef]|1[\da-f]|d[89a-f][\da-f]{2}|fff[ef])?;"
)
_CROWDED_TAG = re.compile(r"""<[^\s<>]++(?:\s++[^\s=<]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+')){501}""")


def is_report(name: str, head: bytes) -> bool:
    opening = _decoded(head)
    if _REPORT_TAG.search(opening) and (opening.lstrip().startswith("<") or _REPORT_SUFFIX.search(name)):
        return True
    # One that is empty, or that opens with entities or a long comment, can be told only by its name.
    has_root = re.search(r"<[\w:-]+[\s>/]", re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", opening))
    if not has_root and "<!--" in opening and _REPORT_SUFFIX.search(name):
        return True
    return bool(_REPORT_NAME.search(name)) and ("<!ENTITY" in opening or not has_root)


def other_format(head: bytes) -> str | None:
    opening = _decoded(head)
    if not opening.lstrip().startswith(("<", "{", "TAP")):
        return None
    formats = entries()["unread-report-formats"]
    return next((name for name, signs in formats.items() if re.search(signs["opens"], opening)), None)


def check_other_format(name: str, data: bytes) -> None:
    if re.search(entries()["unread-report-formats"][name]["failed"], _decoded(data)):
        raise Unreadable(f"it is {name}, with a failed test. Upload the runner's JUnit XML in its place")


def read_report(origin: Provenance, data: bytes) -> Iterator[TestResults | Skipped]:
    root = _parsed(_decoded(data))
    report_format, reader = _FORMATS.get(root.tag, ("junit", junit.outcomes))
    if report_format == "junit" and any(root.find(f".//{tag}") is not None for tag in _DOTNET_TESTS):
        raise Unreadable("its tests are within an element of an unknown format")
    outcomes = reader(root)
    if len(outcomes.failed) > limits.MOST_RECORDS:
        raise Unreadable(f"it lists over {limits.MOST_RECORDS} failed tests")
    yield TestResults(
        **origin,
        format=report_format,
        total=outcomes.total,
        failed=tuple(map(as_case, outcomes.failed)),
        retried=tuple(map(as_case, outcomes.retried[: limits.MOST_RECORDS])),
    )
    if outcomes.gap:
        yield Skipped(**origin, why=outcomes.gap, may_hide_failure=True, was_opened=True)


def _decoded(data: bytes) -> str:
    """Decode a report in the encoding that it declares, or else in the form of Unicode that its first bytes show."""
    declared = _DECLARED_ENCODING.match(data)
    if declared and (encoding := webencodings.lookup(declared[1].decode())):
        return str(webencodings.decode(data, encoding)[0])
    return data.decode(json.detect_encoding(data), "replace")


def _parsed(xml: str) -> Element:
    xml = _FORBIDDEN.sub("", _COLOUR.sub("", xml))
    if _CROWDED_TAG.search(xml):  # the parser would build them all before any limit here could stop it
        raise Unreadable("an XML tag has over 500 attributes")
    parser = DefusedXMLParser(target=_BoundedTree())
    try:
        # At once: fed in pieces, a long attribute is scanned again for each. A redirected report follows a banner.
        parser.feed(xml[max(xml.find("<"), 0) :])
        root: Element = parser.close()
    except DefusedXmlException:
        raise Unreadable("it declares XML entities") from None
    except (ParseError, ValueError):
        raise Unreadable("the XML is cut short or damaged") from None
    return root


class _BoundedTree(TreeBuilder):
    """A tree of bounded size. It drops namespaces, which writers of one format disagree on."""

    _depth = _elements = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Any:
        self._depth += 1
        self._elements += 1
        if self._depth > _DEEPEST:
            raise Unreadable(f"the XML is nested over {_DEEPEST} deep")
        if self._elements > _MOST_ELEMENTS:
            raise Unreadable(f"the XML has over {_MOST_ELEMENTS:,} elements")
        return super().start(tag.rpartition("}")[2], attrs)

    def end(self, tag: str, /) -> Any:
        self._depth -= 1
        return super().end(tag.rpartition("}")[2])
