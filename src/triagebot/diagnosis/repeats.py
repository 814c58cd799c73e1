"""A runner may print a failed test's message again, with nothing to mark its end.

pytest does so in its summary, Vitest as it runs, and many reporters in an annotation. Such lines are the test's own.
"""

import re
from collections.abc import Iterable

from ..knowledge import reads_as
from .candidates import Candidate
from .pool import Pool
from .steps import FailedStep

MOST_ALIKE = 50  # tests that are tried for one annotation

_MARGIN = re.compile(r"^E? +(?:→ )?|\s+$")
_LABELS = re.compile(r"^(?:(?:Caused by|\[cause\]|\w*Error): )+")  # a runner may add or drop these as it repeats a line


def without_margin(text: str) -> str:
    return _MARGIN.sub("", text)


def merge_repeated_messages(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Give each failed test the lines that repeat its report, and hide the errors in them."""
    tests = [candidate for candidate in candidates if candidate.shown and candidate.is_test]
    if not tests:
        return
    by_line = {candidate.line: candidate for candidate in candidates}
    accounted_for = {other.line for other in candidates if other.is_test or other.rank == "roll-up"}
    for mention in (*_extend_mentions(tests, accounted_for, step), *_add_annotations(tests, accounted_for, step)):
        for inner in filter(None, map(by_line.get, mention.span)):
            if not inner.is_test and inner.rank != "retried":
                inner.hide(f"is part of the failure at line {mention.line}")


def _extend_mentions(tests: list[Candidate], accounted_for: set[int], step: FailedStep) -> list[Candidate]:
    """Extend each short mention of a test over the lines below it that its report has, and return those mentions."""
    unnamed_reports = [range(note.first, note.last + 1) for note in step.notes if "reports" in note.captures]
    extended = []
    for test in tests:
        longest = max(test.mentions, key=lambda mention: len(mention.span))
        for mention in test.mentions:
            reports = unnamed_reports if mention is longest else [longest.span]
            below = mention.span.stop
            if not reports or below in accounted_for:
                continue
            end = _end_of_repeat(below, _lines_in(reports, step), step)
            if end > below:
                mention.span = range(mention.span.start, end)
                extended.append(mention)
    return extended


def _add_annotations(tests: list[Candidate], accounted_for: set[int], step: FailedStep) -> list[Candidate]:
    """Make a mention of each annotation that begins with a test's name or a line of its report, and return them."""
    marked = [line for line in step.part.errors if line not in accounted_for] if step.part else []
    if not marked:
        return []
    reports = {test: _lines_in((mention.span for mention in test.mentions), step) for test in tests}
    printed_by: dict[str, list[Candidate]] = {}
    for test, report in reports.items():
        report |= {mention.captures["test"] for mention in test.mentions if mention.is_test}
        for text in report:
            printed_by.setdefault(text, []).append(test)
    added = []
    for line in marked:
        text = step.text_at(line) or ""
        # Several tests may begin with the same words, so the one that has the most of the annotation takes it.
        ends = {
            test: _end_of_repeat(line, reports[test], step) for test in printed_by.get(_bare(text), [])[:MOST_ALIKE]
        }
        if ends:
            test = max(ends, key=lambda test: ends[test])
            added.append(Candidate(text=text, step=step, line=line, span=range(line, ends[test])))
            test.merged.append(added[-1])
    return added


def _lines_in(spans: Iterable[range], step: FailedStep) -> set[str]:
    texts = (step.text_at(line) for span in spans for line in span)
    return {_bare(text) for text in texts if text} - {""}


def _bare(text: str) -> str:
    return _LABELS.sub("", without_margin(text))


def _end_of_repeat(start: int, report: set[str], step: FailedStep) -> int:
    """Return the line after the last one that repeats the report. Blank lines and stack frames may lie between."""
    end = start
    for line in range(start, step.end + 1):
        text = step.text_at(line)
        if text is None or (line > start and step.is_marked(line)):
            break
        if _bare(text) in report or reads_as("error-properties", text):
            end = line + 1
        elif text.strip() and not reads_as("frame", text):
            break
    return end
