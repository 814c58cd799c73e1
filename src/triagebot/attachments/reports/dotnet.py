"""The reports of .NET's runners: TRX, NUnit 2 and 3, and xUnit.net."""

import re
from xml.etree.ElementTree import Element

from .cases import ABORTED, Outcomes, ReportedTest, number

_TRX_FAILED = ("Failed", "Error", "Timeout", "Aborted", "NotRunnable")
_TRX_UNFINISHED = ("Aborted", "PassedButRunAborted", "Disconnected", "InProgress", "Pending")
_TRX_ABORT = re.compile(r"(?i)run was (?:aborted|cancell?ed)|aborting test run|host process crashed")
_NUNIT_FAILED = ("Failed", "Failure", "Error", "NotRunnable", "Cancelled")


def trx(root: Element) -> Outcomes:
    classes = {
        test.get("id"): method.get("className", "").partition(", ")[0]  # MSTest adds the assembly
        for test in root.iterfind("TestDefinitions/*")
        for method in test.iterfind("TestMethod")
    }
    results = [result for result in root.iter() if result.tag.endswith(("TestResult", "TestResultAggregation"))]
    failures = [result for result in results if result.get("outcome") in _TRX_FAILED]
    found = Outcomes(total=sum(result.find("InnerResults") is None for result in results))
    for result in failures:
        if not any(row.get("outcome") in _TRX_FAILED for row in result.iterfind("InnerResults/*")):
            error = _text(result, "Output/ErrorInfo/Message"), _text(result, "Output/ErrorInfo/StackTrace")
            output = _text(result, "Output/StdErr") + "\n" + _text(result, "Output/StdOut")
            suite, name = _split(result.get("testName", ""), classes.get(result.get("testId"), ""))
            found.failed.append(ReportedTest(suite, name, [error], output=output))

    summary = next(root.iterfind("ResultSummary"), Element("absent", outcome="InProgress"))
    # xUnit's adapter repeats each failed test as an error of the run.
    run_errors = [
        said
        for info in summary.iterfind("RunInfos/RunInfo")
        if info.get("outcome") in _TRX_FAILED and not (said := _text(info, "Text")).rstrip().endswith("[FAIL]")
    ]
    run_failed = summary.get("outcome") in _TRX_FAILED
    was_aborted = any(_TRX_ABORT.search(_text(info, "Text")) for info in summary.iterfind("RunInfos/RunInfo"))
    if run_errors and (run_failed or was_aborted):
        found.failed.append(ReportedTest("", "the test run", [(said, "") for said in run_errors], is_suite=True))
    if was_aborted or any(part.get("outcome") in _TRX_UNFINISHED for part in (summary, *results)):
        found.gap = ABORTED
    declared = sum(number(counts, "failed", "error", "timeout", "aborted") for counts in summary.iterfind("Counters"))
    found.check_count(declared, len(failures))
    found.check_count(1 if run_failed else 0, len(found.failed))
    return found


def nunit(root: Element) -> Outcomes:
    cases = list(root.iter("test-case"))
    found = Outcomes(total=len(cases))
    for case in filter(_nunit_failed, cases):
        suite, name = _split(case.get("fullname") or case.get("name", ""), case.get("classname", ""))
        errors = _failures(case) or [(_text(case, "reason/message"), "")]
        found.failed.append(ReportedTest(suite, name, errors, output=_text(case, "output")))
    named = len(found.failed)
    for fixture in filter(_has_own_error, root.iter("test-suite")):
        name = fixture.get("fullname") or fixture.get("name") or "the test suite"
        errors = _failures(fixture) or [(_text(fixture, "reason/message"), "")]
        found.failed.append(ReportedTest("", name, errors, output=_text(fixture, "output"), is_suite=True))
    if any("Cancelled" in (part.get("label"), part.get("result")) for part in root.iter()):
        found.gap = ABORTED
    found.check_count(number(root, "failed") or number(root, "failures", "errors", "invalid"), named)
    found.check_count(1 if _nunit_failed(root) else 0, len(found.failed))
    return found


def _nunit_failed(part: Element) -> bool:
    if "result" in part.attrib:
        return part.attrib["result"].partition("(")[0].partition(":")[0] in _NUNIT_FAILED or _is_invalid(part)
    return part.get("success") == "False" and part.get("executed") != "False"  # before version 2.5


def _is_invalid(part: Element) -> bool:
    return part.get("label") == "Invalid"  # early versions of NUnit 3 call it skipped


def _has_own_error(suite: Element) -> bool:
    """Return True if the suite itself failed, and not only its children or its parent's set-up."""
    if not _nunit_failed(suite) or suite.get("site") == "Parent":
        return False
    if suite.get("site") in ("SetUp", "TearDown") or "TearDown :" in _text(suite, "failure/message"):
        return True
    if suite.get("result") == "Error" and suite.find("failure") is not None:  # version 2 has no `site`
        return True
    return not any(map(_nunit_failed, [*suite, *suite.iterfind("results/*")]))


def xunit(root: Element) -> Outcomes:
    found = Outcomes()
    for assembly in root.iter("assembly"):
        tests = list(assembly.iter("test"))
        failures = [test for test in tests if test.get("result") == "Fail"]
        errors = assembly.findall("errors/error")  # a fixture's clean-up, or a crash
        found.total += len(tests)
        for test in failures:
            suite, name = _split(test.get("name", ""), test.get("type", ""))
            file, line, output = test.get("source-file", ""), number(test, "source-line"), _text(test, "output")
            found.failed.append(ReportedTest(suite, name, _failures(test), output=output, file=file, line=line))
        for error in errors:
            name = error.get("name") or "the test run"
            found.failed.append(ReportedTest("", name, _failures(error), is_suite=True))
        if any(error.get("type") == "fatal" for error in errors):
            found.gap = ABORTED
        found.check_count(number(assembly, "failed", "errors"), len(failures) + len(errors))
    return found


def _split(full_name: str, classname: str) -> tuple[str, str]:
    """Return a test's class and its own name. Its arguments may hold dots, and a display name has no class."""
    if classname:
        return classname, full_name.removeprefix(f"{classname}.") or "unnamed test"
    qualified = re.match(r"([\w.+`]+)\.(?=\w)", full_name)
    return (qualified[1], full_name[qualified.end() :]) if qualified else ("", full_name or "unnamed test")


def _failures(part: Element) -> list[tuple[str, str]]:
    return [(_text(failure, "message"), _text(failure, "stack-trace")) for failure in part.iterfind("failure")]


def _text(element: Element, path: str) -> str:
    return element.findtext(path) or ""
