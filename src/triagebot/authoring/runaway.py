"""Find a regex that can run away, by giving it long lines that nearly match."""

import re
from collections.abc import Iterator

import regex

LENGTH = 2_000  # characters: an ordinary long line, on which even a quadratic search is quick
PATIENCE = 0.5  # seconds of CPU
MOST_PIECES = 8

_SYNTAX = re.compile(r"\(\?(?:P?<\w+>|<?[=!]|[a-z]*[:)>])|\[\^?\]?(?:[^\]\\]|\\.)*\]|\{[\d,]+\}|\\\w|[.^$*+?()|]")
_TEXT = re.compile(rf"{_SYNTAX.pattern}|(?P<text>(?:\\\W|[^\\\[{{.^$*+?()|])+)")
_REPEAT = re.compile(r"(?<!\\)(\)?)(?:[*+]|\{\d*,\d*\})")
_ATOM = r"(?:\\.|\[(?:[^\]\\]|\\.)+\]|[^\\()\[|*+?])"
# Such as (\w+\s?)+. `regex` holds some of these to quadratic time, which still stops them on a longer line.
_REPEATED_REPEAT = re.compile(rf"(?<!\\)\((?:\?:|\?P?<\w+>)?(?:{_ATOM}[*?])*{_ATOM}[+*](?:{_ATOM}[*?])*\)[+*](?!\+)")
_FILLERS = ("a", "A", "1", " ", "a ", "a.", "a/")


def runs_away(source: str) -> bool:
    repeats = _REPEAT.findall(source)
    if len(repeats) < 2 and ")" not in repeats:
        return False
    if _REPEATED_REPEAT.search(source):
        return True
    compiled = regex.compile(source)
    try:
        for line in _near_misses(source):
            compiled.search(line, concurrent=False, timeout=PATIENCE)
    except TimeoutError:
        return True
    return False


def _near_misses(source: str) -> Iterator[str]:
    """The regex's own text, so that the search gets under way, with a long run and a stray character put into it."""
    pieces = [re.sub(r"\\(.)", r"\1", each["text"]) for each in _TEXT.finditer(source) if each["text"]]
    for at in range(min(len(pieces), MOST_PIECES) + 1):
        start, rest = "".join(pieces[:at]), "".join(pieces[at:])
        own = [piece for piece in pieces[at : at + 1] if len(piece) <= 3]
        for filler in dict.fromkeys([*_FILLERS, *own]):
            yield f"{start}{filler * (LENGTH // len(filler))}\0{rest}\0"
