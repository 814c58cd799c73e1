"""Find a pattern that matches too much. One that can excuse or hide a failure is held to a stricter test."""

import re
from collections.abc import Iterator
from functools import cache

from .. import knowledge, paths
from ..model.lines import Line
from ..model.testnames import parse, pieces
from ..patterns.pattern import Pattern
from .examples import Problem, examples_of
from .lines import matches_in, sample_lines

MOST_ORDINARY = 3  # of the ordinary lines, that any pattern may match
MOST_RECOGNISED = 3  # bundled patterns, whose failures one that excuses or hides may match

_NARROW = "Spell out what only this failure prints, such as its test's name and its message."


def power(pattern: Pattern) -> str | None:
    """Return what the pattern can do to a real break."""
    if pattern.rank in ("noise", "retried", "detail") or pattern.spec.get("harmless"):
        return "hide"
    return "excuse" if pattern.known_issue or pattern.transient else None


def check_breadth(pattern: Pattern, thorough: bool = True) -> Iterator[Problem]:
    """Yield the ways in which a pattern is too broad. A `thorough` check also tries it on the bundled examples."""
    if pattern.is_quarantine:
        yield from _wide_names(pattern)
    elif len(ordinary := _matched(pattern, "ordinary-lines")) > MOST_ORDINARY:
        yield Problem("broad", ("match",), f"it matches nearly anything, such as {ordinary[0]!r}.", _NARROW)
    elif pattern.rank == "detail" or not (verb := power(pattern)):
        return
    elif breaks := _matched(pattern, "any-break"):
        yield Problem("broad", ("match",), f"it would {verb} real breaks, such as {breaks[0]!r}.", _NARROW)
    elif thorough and (taken := _recognised_failures(pattern)):
        names = ", ".join(f"`{name}`" for name in taken[:MOST_RECOGNISED])
        more = len(taken) - MOST_RECOGNISED
        message = f"it would {verb} failures that are examples of {names}{f' and {more} more' if more > 0 else ''}."
        yield Problem("broad", ("match",), message, _NARROW, fails=more > 0)


def _wide_names(pattern: Pattern) -> Iterator[Problem]:
    """Warn of a quarantine's names that may cover more tests than were meant, or none."""
    for at, glob in enumerate(pattern.texts("tests")):
        if len(pieces(glob)) > 1:
            message = f"`{glob}` also excuses each later test that it fits."
            yield Problem("broad", ("tests", at), message, "Name the flaky tests one by one.", fails=False)
        elif len(parse(glob).parts) == 1 and " " not in glob:
            message = f"`{glob}` names a test of that name in any file or package."
            yield Problem("broad", ("tests", at), message, "Give its full name.", fails=False)
        if re.fullmatch(r"\S+\.(?:py|[cm]?[jt]sx?|rb|php|go|rs|java|kt)", glob):
            message = f"`{glob}` is a file, and names none of the tests in it."
            yield Problem("missing", ("tests", at), message, f"Name a test, or write '{glob}::*'.", fails=False)


def _matched(pattern: Pattern, samples: str) -> list[str]:
    return [line for line in knowledge.entries()[samples]["lines"] if matches_in(pattern, {1: Line(line)})]


def _recognised_failures(pattern: Pattern) -> list[str]:
    others = ((name, lines) for name, lines in _bundled_failures() if name != pattern.id)
    return list(dict.fromkeys(name for name, lines in others if matches_in(pattern, lines)))


@cache
def _bundled_failures() -> list[tuple[str, dict[int, Line]]]:
    """Return the bundled causes' one-line examples. A longer example also holds lines that are no failure."""
    files = knowledge.read_bundled(sorted(paths.bundled("patterns").glob("*.yml")))
    specs = [spec for file in files for spec in file["patterns"]]
    lasting = [spec for spec in specs if spec.get("rank", "cause") == "cause" and not spec.get("transient")]
    samples = [(spec["id"], sample_lines(log)) for spec in lasting for log, _ in examples_of(spec)]
    return [(name, lines) for name, lines in samples if len(lines) == 1]
