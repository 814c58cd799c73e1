"""One crash is told of by its runtime, the shell, the test runner and the exit code. Keep the best telling."""

import re
from bisect import bisect_left
from itertools import pairwise

from ..model.findings import CRASH, SANITIZER
from .failed_tests import same_test
from .failure import Failure, Ledger, Sighting
from .ranks import DISTRIBUTED

REACH = 100  # lines from the end of a report to the shell's word on it
_MOST_COMPARED = 50  # keeps a log of nothing but crashes from taking quadratic time

_DEATHS = (CRASH, SANITIZER, DISTRIBUTED, "memory")
_SAYS_CRASH = re.compile(r"(?i)\bSIG(?:SEGV|ABRT|BUS|ILL|FPE)\b|seg(?:mentation )?fault|subprocess aborted|\bcrashed\b")


def settle(failures: list[Failure], sightings: list[Sighting], ledger: Ledger) -> list[Failure]:
    """A bare signal goes only where something tells of the same crash. Beside an unrelated failure, it stays."""
    if not any(each.category == CRASH for each in sightings):
        return failures
    dropped = _repeated(failures) | _within_tests(failures, sightings)
    for failure, better in dropped.items():
        ledger.note(failure.main, f"tells of the same crash as line {better.main.line}")
    return [each for each in failures if each not in dropped]


def told(failures: list[Failure]) -> bool:
    """Whether the log says how the step died, if not where. A guess would only hide that."""
    return any(each.main.category in _DEATHS and not _is_exit_code(each) for each in failures)


def _repeated(failures: list[Failure]) -> dict[Failure, Failure]:
    """Each lesser telling, and the better one above it."""
    tellings: list[Failure] = []
    repeats: dict[Failure, Failure] = {}
    spent: set[tuple[Failure, object]] = set()
    for failure in sorted(failures, key=lambda each: each.main.line):
        nearby = tellings[: -_MOST_COMPARED - 1 : -1] if _is_bare(failure) else []
        kind = failure.main.pattern, failure.captures.get("rank")
        # A program dies once, so a second "Segmentation fault" after one report is another program's.
        if better := next((each for each in nearby if (each, kind) not in spent and _covers(each, failure)), None):
            repeats[failure] = better
            if not _is_exit_code(failure):
                spent.add((better, kind))
        elif failure.main.category in (CRASH, SANITIZER) or _is_crashed_test(failure):
            tellings.append(failure)
    return repeats | _dump_notices(tellings) | _post_mortems(tellings)


def _dump_notices(tellings: list[Failure]) -> dict[Failure, Failure]:
    """A handler's word that it wrote a dump comes before the signal, and says less."""
    repeats = {}
    signals = [each for each in tellings if "signal" in each.captures]
    lines = [each.main.line for each in signals]
    for notice in (each for each in tellings if "dump" in each.captures):
        if (at := bisect_left(lines, notice.main.line)) < len(lines) and lines[at] - notice.main.line <= REACH:
            repeats[notice] = signals[at]
    return repeats


def _post_mortems(tellings: list[Failure]) -> dict[Failure, Failure]:
    """A debugger that opens the core file reports after the shell does."""
    return {
        bare: report
        for bare, report in pairwise(tellings)
        if _is_bare(bare) and "post_mortem" in report.captures
        if bare.captures.get("signal") == report.captures.get("signal")
    }


def _covers(report: Failure, bare: Failure) -> bool:
    signal, reported = bare.captures.get("signal"), report.captures.get("signal")
    if "dump" in report.captures:
        return False
    if _is_bare(report) and report.main.pattern is bare.main.pattern and not _is_exit_code(bare):
        return False
    # Many runtimes abort once they have reported a fault.
    fits = signal in (None, reported) or (signal == "SIGABRT" and not _is_bare(report))
    fits = fits or report.main.is_test or (reported is None and not (signal or "").startswith("SIG"))
    is_summary = _is_exit_code(bare) or "rank" in bare.captures
    return fits and (is_summary or bare.main.line - report.main.span.stop <= REACH)


def _within_tests(failures: list[Failure], sightings: list[Sighting]) -> dict[Failure, Failure]:
    """A crash that its runner reports as a failed test is that test's failure, and gives it its site."""
    tests = [each for each in failures if each.main.is_test][:_MOST_COMPARED]
    standing = {each.main: each for each in failures}
    reports = [each for each in sightings if each.category == CRASH and "frame" in each.captures] if tests else []
    folded = {}
    for crash in (standing.get(each) or Failure.of(each) for each in reports[:_MOST_COMPARED]):
        test = next((each for each in tests if _is_of(crash, each)), None)
        if test and not crash.generic:
            test.surroundings += (crash.captures.get("message", ""), *crash.surroundings)
            test.generic = False
            test.frames = test.frames or crash.frames
            wanted = ("message",) if "file" in test.captures else ("message", "file", "line")
            test.captures = {key: crash.captures[key] for key in wanted if key in crash.captures} | test.captures
            folded[crash] = test
    return folded


def _is_of(crash: Failure, test: Failure) -> bool:
    if any(each.match and crash.main.line in each.match.context_lines for each in test.sightings):
        return True
    return "test" in crash.captures and same_test(crash.captures["test"], test.captures["test"])


def _is_bare(failure: Failure) -> bool:
    return failure.main.category == CRASH and failure.main.rank == "symptom" and failure.generic


def _is_exit_code(failure: Failure) -> bool:
    return _is_bare(failure) and "code" in failure.captures and "rank" not in failure.captures


def _is_crashed_test(failure: Failure) -> bool:
    return failure.main.is_test and any(_SAYS_CRASH.search(each.text) for each in failure.sightings)
