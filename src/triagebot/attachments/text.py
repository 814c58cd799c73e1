"""Bring a file's text into the model: redacted, and of a size that can be shown."""

from ..model.text import Safe, shorten
from ..redact import redact, redact_lines

LONGEST_LINE = 500
MOST_LINES = 80
# Characters of a line. It is redacted before it is shortened, since a cut can take away what marks a secret.
LOOKED_AT = 5_000


def first_line(text: str, longest: int = LONGEST_LINE) -> Safe:
    return Safe(shorten(redact(text.lstrip()[:LOOKED_AT].partition("\n")[0]).strip(), longest))


def lines(text: str, most: int = MOST_LINES) -> tuple[Safe, ...]:
    """Return a text's lines. Of a long traceback both ends are kept, since either may be the innermost."""
    kept = [line[:LOOKED_AT].rstrip() for line in text.split("\n") if line.strip()]
    if len(kept) > most:
        kept = kept[: most // 2] + kept[-most // 2 :]
    return tuple(Safe(shorten(line, LONGEST_LINE)) for line in redact_lines(kept))
