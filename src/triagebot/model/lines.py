"""A line of a log, cleaned."""

import hashlib
import re
import unicodedata
from typing import NamedTuple

Stream = tuple[str, ...]  # the labels before a line, such as a container's name, the outermost first

KEPT_OF_LINE = 1_000  # characters, for showing and comparing it later

_ID = re.compile(r"[^\W_]*\d[^\W_]*|\b[bcdfghjklmnpqrstvwxz]{5,10}\b")  # Kubernetes names pods without vowels
_NO_BREAK_SPACES = ("\xa0", "\u202f", "\u2007")


class Line(NamedTuple):
    text: str  # as the tool printed it and a terminal would leave it
    message: str = ""  # with the service's markers, and all that a progress bar overwrote
    stamp: str | None = None  # the service's timestamp
    stream: Stream = ()
    rank: int | None = None  # of the distributed worker that printed it
    depth: int = 0  # how many prefixes were removed
    outer: "Line | None" = None  # the line with the last of those still on

    def at(self, depth: int) -> "Line":
        """Return the line with no more than that many prefixes removed."""
        return self.outer.at(depth) if self.outer and self.depth > depth else self


def are_one_stream(one: Stream, other: Stream) -> bool:
    """Return True if two streams are the same, or one is within the other, as a container's is within Compose's."""
    return one[: len(other)] == other[: len(one)]


def lasting_name(stream: Stream) -> str:
    """Return the stream's name without what changes from run to run, such as a process id. It may be empty."""
    return " ".join(re.findall(r"[^\W\d_]+", _ID.sub("", " ".join(stream))))


def kept(text: str) -> str:
    """Return the start of a long line, and a fingerprint of the rest, so that different lines still differ."""
    return text if len(text) <= KEPT_OF_LINE else f"{text[:KEPT_OF_LINE]} …{fingerprint(text[KEPT_OF_LINE:])}"


def fingerprint(text: str, letters: int = 4) -> str:
    """Return a digest in letters, since a number would pass for a value. Four are too few to give a secret away."""
    digest = hashlib.sha256(text.encode(errors="replace")).digest()
    return "".join(chr(ord("a") + byte % 26) for byte in digest[:letters])


def as_typed(text: str) -> str:
    """Undo what only web pages and macOS put in: no-break spaces, and accents apart from their letters.

    Logs and the files that describe them both get this, so that they still agree.
    """
    if text.isascii():
        return text
    for space in _NO_BREAK_SPACES:
        text = text.replace(space, " ")
    return unicodedata.normalize("NFC", text)
