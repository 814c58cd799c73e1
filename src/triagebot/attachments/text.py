"""Bring a file's text into the model: redacted, and of a size that can be shown."""

from ..model.text import Safe, shorten
from ..redact import redact, redact_lines

LONGEST_LINE = 500
MOST_LINES = 80
_LOOKED_AT = 20_000  # characters


def first_line(text: str) -> Safe:
    return Safe(shorten(redact(text[:_LOOKED_AT].strip().partition("\n")[0]).strip(), LONGEST_LINE))


def lines(text: str) -> tuple[Safe, ...]:
    """Both ends of a long traceback, as languages differ in which end is the innermost."""
    if len(text) > _LOOKED_AT:
        text = text[: _LOOKED_AT // 2] + "\n" + text[-_LOOKED_AT // 2 :].partition("\n")[2]
    kept = [line.rstrip() for line in text.split("\n") if line.strip()]
    if len(kept) > MOST_LINES:
        kept = kept[: MOST_LINES // 2] + kept[-MOST_LINES // 2 :]
    return tuple(Safe(shorten(line, LONGEST_LINE)) for line in redact_lines(kept))
