"""The annotation by which `triagebot gate` marks a job that it let pass. GitHub keeps it, so it has a version."""

from collections.abc import Sequence

from .text import shorten

MARK = "triagebot gate: excused these failures (format 1)."
UPSTREAM, QUARANTINED = "Broken on the base too: ", "Quarantined: "

MOST_NAMED = 20  # the runner cuts a message at 4,096 characters


def annotation(lines: Sequence[str]) -> str:
    """Return the message for these lines, each of which is UPSTREAM or QUARANTINED and then a test's name."""
    return "\n".join([MARK, *(shorten(line, 190) for line in lines[:MOST_NAMED])])


def excused_in(message: str) -> list[str]:
    """Return the lines of an annotation's message, or none if it is not the gate's."""
    heading, *lines = message.splitlines() or [""]
    if not heading.startswith(MARK.partition(" (")[0]):
        return []
    return [line for line in lines if line.startswith((UPSTREAM, QUARANTINED))]
