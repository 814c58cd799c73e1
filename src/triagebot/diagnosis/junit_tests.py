"""JUnit XML names the failed tests exactly. One that the log tells of too keeps the signature that the log gives it."""

import re
from dataclasses import replace
from functools import lru_cache

from ..model.attachments import TestCase, TestResults
from ..model.findings import CRASH, RUNNER_LOST, SANITIZER, TEST, TIMEOUT, Finding
from ..model.text import Safe, code, shorten
from ..redact import redact
from .frames import is_own, stacks
from .ranks import DISTRIBUTED
from .signature import project_path, signature

MOST_ADDED = 500

_NO_WRAPPERS = (CRASH, SANITIZER, TIMEOUT, RUNNER_LOST, DISTRIBUTED, "memory")
_SOURCE_SUFFIX = re.compile(r"\.(?:py|[cm]?[jt]sx?|rb|php)(?=::|\s|$)")
_PLACE = re.compile(r"(?m)^\s*(?P<file>[\w./\\-]+\.(?:py|go)):(?P<line>\d{1,9}): ")
_DETAIL = re.compile(r"\s*(?:E  |(?:Expected|Received|expected|actual|Error)\b.*:)")


def merge(findings: list[Finding], results: list[TestResults], counted: int) -> list[Finding]:
    """`counted` is how many tests failed, by their runner's word in the log."""
    failed = list(dict.fromkeys(case for each in results for case in each.failed))
    retried = [case for each in results for case in each.retried]
    if not failed and not retried:
        return findings
    unseen, kept = list(failed), []
    for finding in findings:
        if case := next((each for each in unseen if _same_test(finding, each)), None):
            unseen.remove(case)
            kept.append(_sharpened(finding, case))
        elif not _was_retried(finding, retried, failed):
            kept.append(finding)
    added = list({each.signature: each for each in map(_finding, unseen)}.values())
    specific = [each for each in kept if not (each.generic or each.guess)]
    weak = [each for each in kept if each.generic or each.guess]
    if failed and counted <= len(failed) and len({each.step for each in findings}) <= 1:
        weak = [each for each in weak if not _only_wraps(each, failed)]
    if len(added) > MOST_ADDED:
        added[MOST_ADDED:] = [_more(len(added) - MOST_ADDED)]
    return specific + added + weak


def _was_retried(finding: Finding, retried: list[TestCase], failed: list[TestCase]) -> bool:
    passed = finding.category == TEST and any(_same_test(finding, each) for each in retried)
    return passed and not any(_same_test(finding, each) for each in failed)


def _only_wraps(finding: Finding, failed: list[TestCase]) -> bool:
    """A report does not say which step wrote it, so an exit code goes only if its step is plainly a run of tests."""
    if finding.category in _NO_WRAPPERS:
        return False
    if finding.generic:
        return finding.category == TEST or not finding.step or bool(re.search(r"(?i)test|spec", finding.step))
    return any(len(part) > 7 and part in finding.text for each in failed for part in (each.name, each.message or ""))


def _same_test(finding: Finding, case: TestCase) -> bool:
    """Runners write one name in many ways: `tests/a.py::T::x`, `T > x()`, `x(shop.T)`. Its words stay the same."""
    logged, name, suite = _words(finding.test or ""), _words(case.name), _words(case.suite)
    if not logged or not name:
        return False
    if logged[-len(name) :] == name:
        rest = logged[: -len(name)]
    elif logged[: len(name)] == name and suite != name:
        rest = logged[len(name) :]
    else:
        return False
    return suite == name or all(one == other for one, other in zip(rest[::-1], suite[::-1], strict=False))


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", _SOURCE_SUFFIX.sub("", name)))


def _sharpened(finding: Finding, case: TestCase) -> Finding:
    """Logs cut long messages, or give none."""
    is_whole = finding.message and not finding.message.endswith("...")
    if finding.category != TEST or is_whole or not case.message:
        return finding
    return replace(finding, message=case.message, title=_title(finding.test or case.name, case.message))


def _finding(case: TestCase) -> Finding:
    name = case.name if case.suite in ("", case.name) else Safe(f"{case.suite}.{case.name}")
    details = [line for line in case.details if _DETAIL.match(line)]
    file, line = _place("\n".join(case.details))
    return Finding(
        text=Safe(shorten(f"{name}: {case.message}" if case.message else name, 500)),
        title=_title(name, case.message),
        category=TEST,
        signature=signature(TEST, [name, case.message or "", *details]),
        advice="Run the test locally. The JUnit report has its whole output.",
        file=file,
        file_lines=(line,) if line else (),
        test=name,
        message=case.message,
    )


def _place(details: str) -> tuple[Safe | None, int | None]:
    if found := _PLACE.search(details):
        return redact(project_path(found["file"])), int(found["line"])
    frames = (frame for stack in stacks(details) for frame in stack if frame.file and is_own(frame))
    return next(((frame.file, frame.line) for frame in frames), (None, None))


def _title(name: Safe, message: Safe | None) -> str:
    return f"{code(name)} failed: {code(message)}" if message else f"{code(name)} failed"


def _more(count: int) -> Finding:
    title = f"{count:,} more tests failed"
    return Finding(text=redact(title), title=title, category=TEST, signature=signature(TEST, ()), generic=True)
