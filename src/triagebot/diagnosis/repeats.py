"""A runner's summary may repeat a failed test's whole message, with nothing to mark its end. pytest does so in CI."""

import re

from .candidates import Candidate
from .pool import Pool
from .steps import FailedStep

_MARGIN = re.compile(r"^E? +|\s+$")


def without_margin(text: str) -> str:
    return _MARGIN.sub("", text)


def merge_repeated_messages(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Extend a test's last mention over the lines below it that repeat its report, and hide the errors in them."""
    by_line = {candidate.line: candidate for candidate in candidates}
    unnamed_reports = [range(note.first, note.last + 1) for note in step.notes if "reports" in note.captures]
    for test in candidates:
        if not (test.shown and test.is_test):
            continue
        *earlier, last = sorted(test.mentions, key=lambda mention: mention.line)
        below = last.span.stop
        if below in by_line and by_line[below].is_test:
            continue
        reports = [*(mention.span for mention in earlier), *unnamed_reports]
        repeated = range(below, _end_of_repeat(below, reports, step))
        last.span = range(last.span.start, repeated.stop)
        for inner in filter(None, map(by_line.get, repeated)):
            inner.hide(f"is part of the failure at line {last.line}")


def _end_of_repeat(start: int, reports: list[range], step: FailedStep) -> int:
    """Return the first line from `start` on that none of the reports has. Blank lines at the end do not count."""
    texts = (step.text_at(line) for report in reports for line in report)
    said = {without_margin(text) for text in texts if text}
    end = line = start
    while said and line <= step.end and (text := step.text_at(line)) is not None:
        line += 1
        if not text.strip():
            continue
        if text.strip() not in said:
            break
        end = line
    return end
