"""The one door through which untrusted text enters the model.

A secret is known by its own shape, by its place in a URL, header or command, or by the name before it. Every regex
of this package is possessive, bounded or anchored to the start of a word, so the time is linear in a line's length.
"""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, groupby, pairwise

from ..model.text import Safe
from .commands import ANY_FLAG, PASSWORD_PLACES, by_flag, by_place
from .names import NAME_CUE, by_name
from .shapes import SHAPES, by_shape, without_cues
from .values import Span

MASK = "***"


_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")


def redact(text: str) -> Safe:
    """One line of text, without its secrets and without characters that could drive a terminal."""
    return _redacted(text) if len(text) > _LONGEST_REMEMBERED else _remembered(text)


@lru_cache(maxsize=4)
def _redacted(text: str) -> Safe:
    text = _printable(text)
    return _masked(text, _secrets(text))


# One line goes into a title, a signature, a wording and the excerpts of its neighbours. Few long ones are kept.
_remembered, _LONGEST_REMEMBERED = lru_cache(maxsize=4096)(_redacted), 1_100


def redact_part(part: str, line: str) -> Safe:
    """A piece of a line, such as a capture. What marks a secret in it may lie outside the piece."""
    part, line = _printable(part), _printable(line)
    spans, start = _secrets(part), line.find(part)
    for first, last in _secrets(line):
        if start >= 0 and first < start + len(part) and start < last:
            spans.append((max(first - start, 0), last - start))
        elif last - first >= 6 and (copy := part.find(line[first:last])) >= 0:
            spans.append((copy, copy + last - first))
    return _masked(part, spans)


def redact_lines(lines: list[str]) -> tuple[Safe, ...]:
    """Consecutive lines. Some secrets are known only by a neighbour, such as the short last line of a private key."""
    safe = [redact(line) for line in lines]
    for below, (above, line) in enumerate(pairwise(lines), 1):
        if _KEY_END.search(line) and _BASE64.fullmatch(above):
            safe[below - 1] = Safe(MASK)
        elif _BASE64.fullmatch(line) and (safe[below - 1].strip() == MASK or _KEY_BEGIN.search(above)):
            safe[below] = Safe(MASK)
        elif _CONTINUED.search(above[-20:]) or _VALUE_BELOW.match(line):
            safe[below] = redact_part(line, f"{_statement(lines[max(below - 8, 0) : below])} {line.strip()}")
    return tuple(safe)


_KEY_BEGIN = re.compile(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY")
_KEY_END = re.compile(r"-----END [A-Z ]{0,20}PRIVATE KEY")
_BASE64 = re.compile(r"\s*+(?:\S++\s++){0,2}?[A-Za-z0-9+/]++={0,2}\s*")
_CONTINUED = re.compile(r"""(?:[\\:=]|: [|>]-?|["'],)\s*$""")
_VALUE_BELOW = re.compile(r"""\s*+["']?value["']?:""")


def _statement(lines: list[str]) -> str:
    """The last of these lines, joined to those that a backslash continues into it."""
    first = len(lines) - 1
    while first and lines[first - 1].rstrip().endswith("\\"):
        first -= 1
    return " ".join(line[-500:].rstrip("\\|>- ") for line in lines[first:])


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return _CONTROLS.sub(lambda control: " " if control[0] in "\r\n" else "", _COLOUR.sub("", text))


def _secrets(text: str) -> list[Span]:
    spans = _in_line(text)
    if "', '" in text or '", "' in text or '","' in text:  # a command may be printed as a list of its arguments
        pieces = re.split(r"""(', '|", ?")""", text)
        gaps = list(accumulate(len(argument) + 1 for argument in pieces[::2]))
        shifts = [0, *accumulate(len(comma) - 1 for comma in pieces[1::2])]
        for start, end in _in_line(" ".join(pieces[::2]), with_names=False):
            at = bisect_right(gaps, start)
            spans.append((start + shifts[at], min(end, gaps[at] - 1) + shifts[at]))
    return spans


_CUES = sorted(
    {(cue[0], re.escape(cue[1:])) for cue, _ in SHAPES}
    | {(cue[0], cue[1:]) for cue in "|".join([NAME_CUE, *PASSWORD_PLACES]).split("|")}
)
# Grouped by their first character, which makes the search three times as fast.
_ANY_CUE = re.compile(
    "|".join(
        f"{re.escape(first)}(?:{'|'.join(rest for _, rest in cues)})" for first, cues in groupby(_CUES, lambda c: c[0])
    )
)


def _in_line(text: str, with_names: bool = True) -> list[Span]:
    lowered, spans = text.lower(), without_cues(text)
    if ANY_FLAG.search(lowered):
        spans += by_flag(text)
    if _ANY_CUE.search(lowered):  # few lines have one
        spans += [*by_shape(text, lowered), *by_place(text, lowered)]
        spans += by_name(text, lowered) if with_names else ()
    return spans


def _masked(text: str, spans: list[Span]) -> Safe:
    pieces: list[str] = []
    shown_from = 0
    for start, end in sorted(spans):
        if start > shown_from or not pieces:
            pieces += [text[shown_from:start], MASK]
        shown_from = max(shown_from, end)
    return Safe("".join(pieces) + text[shown_from:])
