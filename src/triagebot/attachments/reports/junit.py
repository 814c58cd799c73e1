"""JUnit XML. It has no standard, so this follows what its writers do."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from .cases import Outcomes, ReportedTest, has_error_text, number

_FAILED = ("failure", "error")
_FLAKY = ("flakyFailure", "flakyError")  # a failed try of a test that then passed
_RERUN = ("rerunFailure", "rerunError", "rerun")  # a further try of a test that never passed
_OUTPUT = ("system-err", "system-out")

_TITLED_RUNS = ("jest tests", "vitest tests", "Mocha Tests")
_TITLED_CLASS = re.compile(r"\s|\.[cm]?[jt]sx?$|^test$|_spec$|^$")
_FUNCTION_NAME = re.compile(r"\w+|[^\[].*\(\)|\w+\([\w, ]*\)|(?:Test|Example|Fuzz)\w*/\S+")


@dataclass(frozen=True)
class _Try:
    """A `testcase` element, in the `testsuite` elements that hold it."""

    case: Element
    suites: tuple[Element, ...]

    @property
    def path(self) -> str:
        return ".".join(name for suite in self.suites if suite.tag == "testsuite" and (name := suite.get("name")))

    @property
    def classname(self) -> str:
        given = self.case.get("classname") or self.case.get("class") or ""
        if given == "test":  # Node's runner gives this to every test
            return self.path
        return given or ("" if self.is_pytest else self.path)

    @property
    def is_pytest(self) -> bool:
        return self.suites[-1].get("name") == "pytest" or self.suites[0].get("name") == "pytest tests"

    @property
    def failed(self) -> bool:
        if self.case.find("skipped[@type='todo']") is not None:  # expected to fail
            return False
        status = self.case.get("status", "").lower()
        return bool(_children(self.case, _FAILED)) or status in ("fail", "failed", "failure", "error")

    @property
    def passed(self) -> bool:
        was_skipped = self.case.find("skipped") is not None or self.case.get("status") in ("notrun", "disabled")
        return not self.failed and not was_skipped


def outcomes(root: Element) -> Outcomes:
    found = Outcomes()
    for suite, name, tries in _tests(root):
        found.total += 1
        failures = [tried for tried in tries if tried.failed]
        if len(tries) > 1 and _passed_on_retry(tries):
            found.retried.append(_reported(suite, name, tries, _FAILED))
        elif failures:
            found.failed.append(_reported(suite, name, failures, _FAILED))
        elif tries[-1].passed and any(_children(tried.case, _FLAKY + _RERUN) for tried in tries):
            found.retried.append(_reported(suite, name, tries, _FLAKY + _RERUN))
    found.failed = [*_without_parents(found.failed), *_suite_errors(root)]
    found.retried = _without_parents(found.retried)
    found.check_count(*_counts(root))
    return found


def _tries(parent: Element, suites: tuple[Element, ...]) -> Iterator[_Try]:
    for child in parent:
        if child.tag == "testcase":
            yield _Try(child, suites)
        yield from _tries(child, (*suites, child) if child.tag == "testsuite" else suites)


def _tests(root: Element) -> Iterator[tuple[str, str, list[_Try]]]:
    """Yield each test's suite, name and tries. One name in several suites, files or browsers is several tests."""
    by_name: dict[tuple[str, str], list[_Try]] = defaultdict(list)
    every_try = [_Try(root, (root,))] if root.tag == "testcase" else _tries(root, (root,))
    for tried in every_try:
        by_name[tried.classname, tried.case.get("name") or "unnamed test"].append(tried)
    for (classname, name), tries in by_name.items():
        if len(tries) == 1:
            yield classname, name, tries
            continue
        places = [(tried.path, tried.case.get("file", ""), tried.suites[-1].get("hostname", "")) for tried in tries]
        differs = [len(set(values)) > 1 for values in zip(*places, strict=True)]
        by_place: dict[str, list[_Try]] = defaultdict(list)
        for tried, place in zip(tries, places, strict=True):
            by_place[" ".join(part for part, telling in zip(place, differs, strict=True) if telling)].append(tried)
        for label, same in by_place.items():
            yield f"[{label}] {classname}" if label else classname, name, same


def _passed_on_retry(tries: list[_Try]) -> bool:
    """Return True if these are tries of one test that passed in the end, and not tests that share a name.

    Gradle, gotestsum, pytest and Xcode write each try as a test of its own.
    """
    *earlier, last = tries
    if not last.passed or any(tried.suites[-1] is not last.suites[-1] for tried in earlier):
        return False
    if last.is_pytest:  # pytest-rerunfailures leaves the failure out of each try but the last
        return all(tried.passed for tried in earlier) or all(tried.failed for tried in earlier)
    if not all(tried.failed for tried in earlier):
        return False
    if any(entry.get("name", "").lower() == "repetition" for entry in last.case.iter("property")):
        return True
    # Surefire marks its retries, and with TestNG each row of a data provider has the method's name.
    is_surefire = any("surefire" in value for key, value in last.suites[-1].items() if key.endswith("Location"))
    is_testng = any("org.testng." in piece for piece in earlier[0].case.itertext())
    has_titles = last.suites[0].get("name") in _TITLED_RUNS or _TITLED_CLASS.search(last.case.get("classname", ""))
    return not (is_surefire or is_testng or has_titles) and bool(_FUNCTION_NAME.fullmatch(last.case.get("name", "")))


def _reported(suite: str, name: str, tries: list[_Try], tags: tuple[str, ...]) -> ReportedTest:
    first = tries[0]
    errors = [error for tried in tries for error in _children(tried.case, tags)]
    place = next((error for error in errors if error.get("file")), first.case)
    offset = 1 if first.is_pytest and "line" in place.attrib else 0  # pytest counts lines from zero
    is_alone = len(first.suites[-1]) < 10 and len(first.suites[-1].findall("testcase")) == 1  # as in Bazel's reports
    printer = first.suites[-1] if is_alone and not _output(first.case) else first.case
    return ReportedTest(
        suite,
        name,
        errors=[_error(error) for error in errors],
        retries=[_error(error) for tried in tries for error in _children(tried.case, _RERUN)],
        output=_output(printer),
        stderr=printer.findtext("system-err", ""),
        file=place.get("file", ""),
        line=number(place, "line") + offset,
    )


def _suite_errors(root: Element) -> Iterator[ReportedTest]:
    for suite in root.iter():
        if suite.tag in ("testsuite", "testsuites") and (errors := _children(suite, _FAILED)):
            name = suite.get("name") or "the test suite"
            yield ReportedTest("", name, [_error(error) for error in errors], output=_output(suite), is_suite=True)


def _counts(element: Element) -> tuple[int, int]:
    """Count the failures declared and those named. A surplus in one suite does not make up for a lack in another."""
    if element.tag == "testcase":  # old versions of Surefire count a test that passed on a retry
        is_named = _Try(element, ()).failed or bool(_children(element, _FLAKY))
        named = max(sum(inner.tag in _FAILED for inner in element.iter()), 1 if is_named else 0)
        return named, named
    if element.tag in _FAILED:
        return 1, 1
    inner = [_counts(child) for child in element]
    declared, named = sum(pair[0] for pair in inner), sum(pair[1] for pair in inner)
    return max(declared, number(element, "failures", "errors")), named


def _without_parents(tests: list[ReportedTest]) -> list[ReportedTest]:
    """Leave out a parent test with no error of its own. In Go, a test fails whenever one of its subtests does."""
    parents = {
        (test.suite, test.name[: slash.start()]) for test in tests for slash in re.finditer("/", test.name[:999])
    }
    return [test for test in tests if (test.suite, test.name) not in parents or has_error_text(test)]


def _children(element: Element, tags: tuple[str, ...]) -> list[Element]:
    return [child for child in element if child.tag in tags]


def _error(element: Element) -> tuple[str, str]:
    inner = ("".join(child.itertext()) + (child.tail or "") for child in element if child.tag not in _OUTPUT)
    return element.get("message", ""), "\n".join([element.text or "", *inner]).strip("\n")


def _output(element: Element) -> str:
    return "\n".join(child.text or "" for child in _children(element, _OUTPUT)).strip()
