"""Lay out an excerpt of a log, with its lines numbered and the frames that any stack has left out."""

from ..knowledge import reads_as
from ..model.findings import Excerpt
from ..model.text import shorten


def numbered(excerpt: Excerpt, width: int, around: int) -> list[tuple[bool, str]]:
    """Return the lines around the cause, each with whether it is the cause.

    Each line begins with its number, which also keeps a runner from reading it as a command.
    """
    digits, hidden = len(str(excerpt.last)), _runtime_frames(excerpt) - {excerpt.cause}
    kept = [line for line in enumerate(excerpt.lines, excerpt.first) if line[0] not in hidden]
    cause = sum(number < excerpt.cause for number, _ in kept)
    shown: list[tuple[bool, str]] = []
    for number, line in kept[max(cause - around, 0) : cause + around + 1]:
        if shown and number - 1 in hidden:
            shown.append((False, f"  {'':{digits}} | …"))
        is_cause = number == excerpt.cause
        text = f"{'>' if is_cause else ' '} {number:{digits}} | {line if is_cause else shorten(line, width)}"
        shown.append((is_cause, text.rstrip()))
    return shown


def _runtime_frames(excerpt: Excerpt) -> set[int]:
    """Return the numbers of the lines that show frames of the standard library or of the test runner."""
    hidden, lines = set[int](), dict(enumerate(excerpt.lines, excerpt.first))
    for number, line in lines.items():
        if reads_as("runtime-frame-line", line):
            hidden.add(number)
            if reads_as("frame-below-its-function", line):
                hidden.add(number - 1)
            below = number + 1
            while reads_as("frame-above-its-source", line) and _indent(lines.get(below, "")) > _indent(line):
                hidden.add(below)
                below += 1
    return hidden


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
