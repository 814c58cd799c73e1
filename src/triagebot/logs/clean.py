"""Turn a log's bytes into the lines that its tools printed.

Colours and odd spaces go from a whole block, before the prefilter, since they split the words that it looks for.
Prefixes go only from lines that are asked for, once. What is left of a line is always one piece of it.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import chain

import webencodings

from ..model.lines import Line, as_typed
from .labels import GAP, Labels, Parsed, new_shapes
from .prefixes import Prefixes, finished

OPENING = 128 * 1024  # characters that decide how lines end
LONGEST_STRETCH = 400  # lines on each side of one that are learned from together
SAMPLE, WHOLE_SAMPLE = 10, 200  # lines: from within a log, and from its start, where they stand for all of it
SAMPLES, SAMPLED_CLOSELY = 6, 50_000  # samples of each block, and the line after which a block gets only one
MOST_SHAPES = 30  # learned from one log

# `gh run view --log` puts the job and the step before each line, even one with no timestamp.
GH_COLUMNS = re.compile(rb"(?m)^([^\t\n]+)\t[^\t\n]+\t.{0,9}?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z")

_ESCAPES = re.compile(
    rb"\x1b(?:\[8mha:[^\x1b\n]*"  # a Jenkins console note
    rb"|\[[0-?]*[ -/]*[@-~]"
    rb"|[\]_][^\x07\x1b\n]*(?:\x07|\x1b\\)"  # a title or a link, or Buildkite's timestamp
    rb"|[()][0-9A-Z]|[78=>M])"
)
_SPELLED_ESCAPES = re.compile(rb"\^\[\[[0-9;?]*[A-Za-z]")  # as `gh` and `cat -v` print them


def decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    """Yield the text, with ordinary spaces and line feeds.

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
        yield as_typed(text)


def without_colours(block: bytes) -> bytes:
    if b"\x1b" in block:
        block = _ESCAPES.sub(b"", block)
    if b"^" in block and b"^[[" in block:
        block = _SPELLED_ESCAPES.sub(b"", block)
    return block.replace(b"\0", b"") if b"\0" in block else block


def has_gh_columns(opening: bytes) -> bool:
    return bool(GH_COLUMNS.search(opening[:2000]))


class Window:
    """Consecutive lines of a log, uncleaned."""

    def __init__(self, first: int, lines: Sequence[bytes]) -> None:
        self.first, self.lines = first, lines

    def get(self, number: int) -> bytes | None:
        index = number - self.first
        return self.lines[index] if 0 <= index < len(self.lines) else None


class Cleaner:
    """A cleaner of one log's lines, which are asked for by number."""

    def __init__(self, raw: Window, opening: bytes = b"") -> None:
        self._raw, self._has_columns = raw, has_gh_columns(opening)
        self._prefixes = Prefixes(opening[:8192].decode(errors="replace"))
        self._labels = Labels(self._prefixes)
        self._shapes: set[str] = set()  # of labels, learned from this log
        self._cleaned: dict[int, Line] = {}
        # Lines that start with what may be a label, and wait for their neighbours.
        self._labelled: dict[int, Parsed] = {}

    def line(self, number: int) -> Line | None:
        if line := self._cleaned.get(number):
            return line
        if self._is_labelled(number):
            self._strip_labels(self._end_of_stretch(number, -1), self._end_of_stretch(number, 1))
        return self._cleaned.get(number)

    def lines(self, first: int, last: int) -> list[Line]:
        return list(filter(None, map(self.line, range(first, last + 1))))

    def message(self, number: int, depth: int) -> str | None:
        """Return the line's message with no more than that many prefixes off. With none, no label need be learned."""
        line = self.line(number) if depth else self._unstamped(number)
        return finished(line).at(depth).message if line else None

    def step_column(self, number: int) -> str | None:
        columns = (self._raw.get(number) or b"").split(b"\t", 2) if self._has_columns else []
        return columns[1].decode() if len(columns) == 3 and columns[1] != b"UNKNOWN STEP" else None

    def sample(self, first: int, count: int) -> None:
        """Look in a few places among these lines for labels of a shape that prefixes.yml lacks."""
        if first == 1:
            self._learn_shapes(range(1, min(count, WHOLE_SAMPLE) + 1), fewest=3, is_whole=True)
        samples = SAMPLES if first < SAMPLED_CLOSELY else 1
        for start in range(first, first + count - SAMPLE + 1, max(count // samples, SAMPLE // 2)):
            if not all(map(self._is_labelled, range(start, start + 3))):
                self._learn_shapes(range(start, start + SAMPLE), fewest=4, is_whole=False)

    def later(self, first: int, raw: Sequence[bytes]) -> Callable[[], list[Line]]:
        """Return a function that cleans these lines with what the log has taught, though they are out of reach."""
        cleaner = copy(self)
        numbers = range(first, first + len(raw))
        cleaner._raw, cleaner._labelled = Window(first, raw), {}
        cleaner._cleaned = {number: self._cleaned[number] for number in numbers if number in self._cleaned}
        return partial(cleaner.lines, first, numbers.stop - 1)

    def forget(self, before: int) -> None:
        self._cleaned = {number: line for number, line in self._cleaned.items() if number >= before}
        self._labelled = {number: parsed for number, parsed in self._labelled.items() if number >= before}

    def _learn_shapes(self, numbers: range, fewest: int, is_whole: bool) -> None:
        # Some lines may have lost a label that only looked like one, so all are taken at one depth.
        depth = min((line.depth for line in map(self.line, numbers[:3]) if line), default=0)
        texts = (line.at(depth).text for line in map(self.line, numbers) if line and (line.text or line.outer))
        shapes = sorted(set(new_shapes(texts, fewest, is_whole)) - self._shapes)
        if shapes and len(self._shapes) < MOST_SHAPES:
            self._shapes.update(shapes)
            self._prefixes.add_shapes([{"match": shape} for shape in shapes])
            self._cleaned.clear()
            self._labelled.clear()

    def _is_labelled(self, number: int) -> bool:
        """Return True if the line waits to be seen with its neighbours. Any other is cleaned here and now."""
        if number in self._labelled:
            return True
        if number in self._cleaned or (line := self._unstamped(number)) is None:
            return False
        line, label = parsed = self._prefixes.parse(line)
        if label:
            self._labelled[number] = parsed
        else:
            self._cleaned[number] = finished(line)
        return label is not None

    def _unstamped(self, number: int) -> Line | None:
        if (raw := self._raw.get(number)) is None:
            return None
        text = raw.decode(errors="replace")
        return self._prefixes.unstamped(text.split("\t", 2)[-1] if self._has_columns else text)

    def _end_of_stretch(self, start: int, direction: int) -> int:
        end = start
        for number in range(start + direction, start + direction * (LONGEST_STRETCH + 1), direction):
            if self._is_labelled(number):
                end = number
            elif abs(number - end) > GAP:
                break
        return end

    def _strip_labels(self, first: int, last: int) -> None:
        numbers = range(first, last + 1)
        parsed = [self._labelled.pop(at) if at in self._labelled else (self._cleaned[at], None) for at in numbers]
        is_whole = first == 1 and self._ends_at(last)
        self._cleaned.update(zip(numbers, map(finished, self._labels.strip(parsed, is_whole)), strict=True))

    def _ends_at(self, last: int) -> bool:
        """Return True if no more than a few blank lines follow that one."""
        after = [self._raw.get(last + distance) for distance in range(1, GAP + 2)]
        return after[-1] is None and not any(raw and raw.strip() for raw in after)
