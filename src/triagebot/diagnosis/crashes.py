"""One crash is reported by its runtime, the shell, the test runner and the exit code. Keep the best mention."""

from bisect import bisect_left
from itertools import pairwise

from ..knowledge import reads_as
from ..model.findings import CRASH, DISTRIBUTED, MEMORY, SANITIZER
from ..model.testnames import same_test
from .candidates import Candidate
from .pool import Pool
from .steps import FailedStep

REACH = 100  # lines from the end of a crash report to the shell's message about it
MOST_COMPARED = 50  # keeps a log of nothing but crashes from taking quadratic time


def merge_mentions(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Merge the mentions of each crash. A bare signal beside an unrelated failure stays a failure of its own."""
    if any(candidate.category == CRASH for candidate in candidates):
        shown = [candidate for candidate in candidates if candidate.shown]
        for lesser, better in (_repeated(shown) | _within_tests(candidates)).items():
            lesser.merge_into(better, "reports the same crash as")


def says_how_it_died(failures: list[Candidate]) -> bool:
    """Return True if the log says how the step died, if not where. A guess would only hide that."""
    deaths = (CRASH, SANITIZER, DISTRIBUTED, MEMORY)
    return any(failure.category in deaths and not _is_exit_code(failure) for failure in failures)


def is_crashed_test(failure: Candidate) -> bool:
    return failure.is_test and any(reads_as("crashed", mention.text) for mention in failure.mentions)


def _repeated(failures: list[Candidate]) -> dict[Candidate, Candidate]:
    """Map each lesser mention of a crash to the better one."""
    mentions: list[Candidate] = []
    repeats: dict[Candidate, Candidate] = {}
    spent: set[tuple[Candidate, object]] = set()
    for failure in failures:
        nearby = mentions[-MOST_COMPARED:][::-1] if _is_bare(failure) else []
        kind = failure.pattern, failure.captures.get("rank")
        # A program dies once, so a second "Segmentation fault" after one report is another program's.
        if better := next((other for other in nearby if (other, kind) not in spent and _covers(other, failure)), None):
            repeats[failure] = better
            if not _is_exit_code(failure):
                spent.add((better, kind))
        elif failure.category in (CRASH, SANITIZER) or is_crashed_test(failure):
            mentions.append(failure)
    # A crash handler says that it wrote a dump before the signal is reported, and the signal says more.
    signals = [mention for mention in mentions if "signal" in mention.captures]
    lines = [mention.line for mention in signals]
    for notice in mentions:
        at = bisect_left(lines, notice.line)
        if "dump" in notice.captures and at < len(lines) and 0 < lines[at] - notice.line <= REACH:
            repeats[notice] = signals[at]
    # A debugger that opens the core file reports after the shell does.
    for bare, report in pairwise(mentions):
        same_signal = bare.captures.get("signal") == report.captures.get("signal")
        if _is_bare(bare) and same_signal and reads_as("post-mortem", report.text):
            repeats[bare] = report
    return repeats


def _covers(report: Candidate, bare: Candidate) -> bool:
    """Return True if a bare signal or exit code can be the same crash as an earlier report."""
    signal, reported = bare.captures.get("signal"), report.captures.get("signal")
    if "dump" in report.captures:
        return False
    if _is_bare(report) and report.pattern is bare.pattern and not _is_exit_code(bare):
        return False
    # Many runtimes abort once they have reported a fault.
    fits = signal in (None, reported) or (signal == "SIGABRT" and not _is_bare(report))
    fits = fits or report.is_test or (reported is None and not (signal or "").startswith("SIG"))
    is_summary = _is_exit_code(bare) or "rank" in bare.captures
    return fits and (is_summary or bare.line - report.span.stop <= REACH)


def _within_tests(candidates: list[Candidate]) -> dict[Candidate, Candidate]:
    """Map each crash to the failed test that it happened in, and give that test the crash's message and frames."""
    tests = [candidate for candidate in candidates if candidate.shown and candidate.is_test][:MOST_COMPARED]
    reports = [other for other in candidates if other.category == CRASH and "frame" in other.captures]
    folded = {}
    for crash in reports[:MOST_COMPARED]:
        test = next((test for test in tests if _happened_in(crash, test)), None)
        if test and not crash.generic and not crash.harmless:
            test.said, test.site = (*test.said, crash.captures.get("message", "")), crash.site
            test.generic, test.stack = False, test.stack or crash.stack
            wanted = ("message",) if "file" in test.captures else ("message", "file", "line")
            test.captures = {name: crash.captures[name] for name in wanted if name in crash.captures} | test.captures
            folded[crash] = test
    return folded


def _happened_in(crash: Candidate, test: Candidate) -> bool:
    if any(mention.match and crash.line in mention.match.context_lines for mention in test.mentions):
        return True
    return "test" in crash.captures and same_test(crash.captures["test"], test.captures["test"])


def _is_bare(failure: Candidate) -> bool:
    """Return True for a line such as "Segmentation fault", which says that something crashed but not where."""
    return failure.category == CRASH and failure.rank == "symptom" and failure.generic


def _is_exit_code(failure: Candidate) -> bool:
    return _is_bare(failure) and "code" in failure.captures and "rank" not in failure.captures
