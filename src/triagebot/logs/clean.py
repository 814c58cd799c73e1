"""Turn a log's bytes into the lines that its tools printed.

Colours and odd spaces go from a whole block, before the prefilter, since they split the words that it looks for.
Prefixes go only from lines that are asked for, once. What is left of a line is always one piece of it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import webencodings

from ..model.lines import Line
from .prefixes import GAP, Label, Learner, finished, label_of, parse

OPENING = 128 * 1024  # characters that decide how lines end
LONGEST_STRETCH = 400  # lines on each side of one that are learned from together

# `gh run view --log` puts the job and the step before each line, even one with no timestamp.
GH_COLUMNS = re.compile(rb"(?m)^([^\t\n]+)\t[^\t\n]+\t.{0,9}?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z")

_ESCAPES = re.compile(
    rb"\x1b(?:\[8mha:[^\x1b\n]*"  # a Jenkins console note
    rb"|\[[0-?]*[ -/]*[@-~]"
    rb"|[\]_][^\x07\x1b\n]*(?:\x07|\x1b\\)"  # a title or a link, or Buildkite's timestamp
    rb"|[()][0-9A-Z]|[78=>M])"
)
_SPELLED_ESCAPES = re.compile(rb"\^\[\[[0-9;?]*[A-Za-z]")  # as `gh` and `cat -v` print them
_NO_BREAK_SPACES = ("\xa0", "\u202f", "\u2007")


def decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    """The text, with ordinary spaces and line feeds.

    A carriage return is a progress bar's, unless the log opens with no line feed: then it ends a line.
    """
    texts, opening = webencodings.iter_decode(chunks, "utf-8")[0], ""
    for text in texts:
        opening += text
        if len(opening) >= OPENING or "\n" in opening.rstrip():
            break
    ends_in_returns = "\n" not in opening.rstrip() and "\r" in opening.rstrip()
    for text in chain([opening], texts):
        if ends_in_returns:
            ends_in_returns = "\n" not in text
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        yield with_plain_spaces(text)


def with_plain_spaces(text: str) -> str:
    for space in () if text.isascii() else _NO_BREAK_SPACES:
        text = text.replace(space, " ")
    return text


def without_colours(block: bytes) -> bytes:
    if b"\x1b" in block:
        block = _ESCAPES.sub(b"", block)
    if b"^" in block and b"^[[" in block:
        block = _SPELLED_ESCAPES.sub(b"", block)
    return block.replace(b"\0", b"") if b"\0" in block else block


def has_gh_columns(opening: bytes) -> bool:
    return bool(GH_COLUMNS.search(opening[:2000]))


class Cleaner:
    """Cleans the lines of one log, by number."""

    def __init__(self, raw: Callable[[int], bytes | None], opening: bytes = b"") -> None:
        """`raw` gives a line that is in reach."""
        self._raw, self._has_columns = raw, has_gh_columns(opening)
        self._learner = Learner()
        self._cleaned: dict[int, Line] = {}
        self._labelled: dict[int, tuple[Line, Label]] = {}  # not yet known to be wrapped or not

    def line(self, number: int) -> Line | None:
        if number not in self._cleaned and self._label(number):
            self._unwrap(self._end_of_stretch(number, -1), self._end_of_stretch(number, 1))
        return self._cleaned.get(number)

    def step_column(self, number: int) -> str | None:
        columns = (self._raw(number) or b"").split(b"\t", 2) if self._has_columns else []
        return columns[1].decode() if len(columns) == 3 and columns[1] != b"UNKNOWN STEP" else None

    def forget(self, before: int) -> None:
        self._cleaned = {number: line for number, line in self._cleaned.items() if number >= before}
        self._labelled = {number: pair for number, pair in self._labelled.items() if number >= before}

    def _label(self, number: int) -> Label | None:
        """Of a line that still waits for its neighbours. Any other is cleaned here and now."""
        if number in self._labelled:
            return self._labelled[number][1]
        if number in self._cleaned or (raw := self._raw(number)) is None:
            return None
        text = raw.decode(errors="replace")
        line = parse(text.split("\t", 2)[-1] if self._has_columns else text)
        if label := label_of(line):
            self._labelled[number] = line, label
        else:
            self._cleaned[number] = finished(line)
        return label

    def _end_of_stretch(self, start: int, direction: int) -> int:
        end = number = start
        while abs(number - end) <= GAP and abs(number - start) < LONGEST_STRETCH:
            number += direction
            if self._label(number):
                end = number
        return end

    def _unwrap(self, first: int, last: int) -> None:
        numbers = range(first, last + 1)
        pairs = [self._labelled.pop(at) if at in self._labelled else (self._cleaned[at], None) for at in numbers]
        is_whole = first == 1 and self._raw(last + GAP + 1) is None and not self._has_text_after(last)
        lines = self._learner.unwrap([line for line, _ in pairs], [label for _, label in pairs], is_whole)
        self._cleaned.update(zip(numbers, map(finished, lines), strict=True))

    def _has_text_after(self, last: int) -> bool:
        return any((self._raw(last + distance) or b"").strip() for distance in range(1, GAP + 1))
