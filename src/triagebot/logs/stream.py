"""A log as blocks of whole lines, each seen with its neighbours, in bounded memory."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from math import inf
from time import thread_time
from typing import NamedTuple

from ..model.lines import KEPT_OF_LINE, Line, Stream, are_one_stream, kept
from .clean import Cleaner, Window, decoded, without_colours
from .files import MOST_BYTES, BrokenOff

LONGEST_LINE = 1024 * 1024
SMALLEST_BLOCK = 128 * 1024
REACH = 500  # lines that can be seen on each side of a block,
REACH_BYTES = 2 * 1024 * 1024  # unless they are this long together


class NotALog(Exception):
    """The bytes are not text, or there are none."""


class Block:
    def __init__(self, first: int, data: bytes) -> None:
        self.lines = data.split(b"\n")
        self.lines.pop()  # the empty text after the last line feed
        self.first, self.count = first, len(self.lines)  # its first line's number, and how many it has
        self.data = data  # UTF-8, without colours
        self._holds: dict[tuple[bytes, ...], bool] = {}

    def holds(self, literals: tuple[bytes, ...]) -> bool:
        """Return True if the block holds any of the literals."""
        if literals not in self._holds:
            self._holds[literals] = any(literal in self.data for literal in literals)
        return self._holds[literals]


class _Kept(NamedTuple):
    """What is still needed of some lines once the log has been read."""

    texts: tuple[str, ...]
    streams: tuple[Stream, ...]
    ranks: tuple[int | None, ...]
    stamps: tuple[str, ...]

    @classmethod
    def of(cls, lines: list[Line]) -> "_Kept":
        if not lines:
            return cls((), (), (), ())
        texts, _, stamps, streams, ranks, *_ = zip(*lines, strict=True)
        stamps = tuple(filter(None, stamps))
        return cls(tuple(map(kept, texts)), streams, ranks, (*stamps[:1], *stamps[-1:]))


class Passage:
    """Consecutive lines, or a way to get them when they are first wanted."""

    def __init__(self, first: int, lines: list[Line] | Callable[[], list[Line]]) -> None:
        self.first = first
        self._lines = lines if callable(lines) else _Kept.of(lines)

    @property
    def texts(self) -> tuple[str, ...]:
        return self._kept.texts

    @property
    def stamps(self) -> tuple[str, ...]:
        """Return the first timestamp and the last, if any line has one."""
        return self._kept.stamps

    def lines(self, stream: Stream = ()) -> list[tuple[int, str]]:
        """Return the numbered lines. If a stream is given, other streams' lines are left out."""
        numbered = list(enumerate(self.texts, self.first))
        return [line for line in numbered if are_one_stream(self.stream(line[0]), stream)] if stream else numbered

    def stream(self, number: int) -> Stream:
        streams, index = self._kept.streams, number - self.first
        return streams[index] if 0 <= index < len(streams) else ()

    def rank(self, number: int) -> int | None:
        """Return the rank of the distributed worker that printed that line."""
        return self._kept.ranks[number - self.first]

    @property
    def _kept(self) -> _Kept:
        if not isinstance(self._lines, _Kept):
            self._lines = _Kept.of(self._lines())
        return self._lines


class LogStream:
    """A log that yields its blocks in turn, while the lines around the current one can be asked for by number."""

    def __init__(self, chunks: Iterable[bytes], seconds: float = inf) -> None:
        # `seconds` is the CPU time, the caller's own included, after which no more is read.
        self.unread: str | None = None  # why the log was not read whole
        self.last_line = 0  # read so far
        self.is_ending = False  # this block is one of the last few
        self._chunks, self._seconds = chunks, seconds
        self._held: deque[Block] = deque()
        self._lines: list[bytes] = []  # of those blocks
        self._window = Window(1, self._lines)
        self._cleaner = Cleaner(self._window)

    def __iter__(self) -> Iterator[Block]:
        ahead: deque[Block] = deque()
        for block in self._blocks():
            self._held.append(block)
            self._lines += block.lines
            ahead.append(block)
            while len(ahead) > 2 and _reaches(list(ahead)[1:]):
                yield self._move_to(ahead.popleft())
        self.is_ending = True
        while ahead:
            yield self._move_to(ahead.popleft())

    def line(self, number: int) -> Line | None:
        """Return the cleaned line, or None if it is out of reach."""
        return self._cleaner.line(number)

    def text(self, number: int) -> str | None:
        return line.text if (line := self._cleaner.line(number)) else None

    def message(self, number: int, depth: int) -> str | None:
        return self._cleaner.message(number, depth)

    def step_name(self, number: int) -> str | None:
        """Return the step's name, if `gh` has put it before the line."""
        return self._cleaner.step_column(number)

    def may_hold(self, literals: tuple[bytes, ...]) -> bool:
        """Return False only if no line in reach holds any of the literals."""
        return any(block.holds(literals) for block in self._held)

    def sift(self, numbers: range, cue: re.Pattern[bytes]) -> Iterable[int]:
        """Return the numbers of the lines that hold the cue, without cleaning any. The range starts in reach."""
        first = self._window.first
        indexes = range(numbers.start - first, min(max(numbers.stop - first, -1), len(self._lines)), numbers.step)
        return compress(numbers, map(cue.search, map(self._lines.__getitem__, indexes)))

    def passage(self, first: int, last: int) -> Passage:
        first = max(first, self._window.first)
        return Passage(first, self._cleaner.lines(first, last))

    def passage_for_later(self, first: int, last: int) -> Passage:
        """Return a passage that will seldom be wanted, and so is cleaned only then."""
        first = max(first, self._window.first)
        raw = tuple(self._lines[first - self._window.first : max(last + 1 - self._window.first, 0)])
        if max(map(len, raw), default=0) > KEPT_OF_LINE:  # too much to keep as it is
            return self.passage(first, last)
        return Passage(first, self._cleaner.later(first, raw))

    def _move_to(self, block: Block) -> Block:
        while _reaches([held for held in self._held if held.first < block.first][1:]):
            del self._lines[: self._held.popleft().count]
        self._window.first = self._held[0].first
        self._cleaner.forget(before=self._window.first)
        self._cleaner.sample(block.first, block.count)
        return block

    def _blocks(self) -> Iterator[Block]:
        for data in self._whole_lines():
            data = without_colours(data)
            if not self.last_line:
                self._cleaner = Cleaner(self._window, data)
            block = Block(self.last_line + 1, data)
            self.last_line += block.count
            yield block

    def _whole_lines(self) -> Iterator[bytes]:
        rest = b""
        for text in self._decoded():
            rest += text.encode()
            if len(rest) >= SMALLEST_BLOCK:
                end = rest.rfind(b"\n") + 1
                data, rest = rest[:end], self._within_limit(rest[end:])
                if data:
                    yield data
        if rest:
            yield rest if rest.endswith(b"\n") else rest + b"\n"

    def _within_limit(self, line: bytes) -> bytes:
        if len(line) <= LONGEST_LINE:
            return line
        self.unread = f"a line is over {LONGEST_LINE >> 20} MB long, and only its ends were read"
        return line[: LONGEST_LINE // 2] + line[-LONGEST_LINE // 2 :]

    def _decoded(self) -> Iterator[str]:
        blank = True
        for text in decoded(self._bounded()):
            if blank and _is_binary(text):
                raise NotALog("it is binary, not text")
            blank = blank and not text.strip()
            yield text
        if blank:
            raise NotALog(self.unread or "it is empty")

    def _bounded(self) -> Iterator[bytes]:
        size, started = 0, thread_time()
        try:
            for chunk in self._chunks:
                yield chunk
                if (size := size + len(chunk)) > MOST_BYTES:
                    raise BrokenOff(f"it is over {MOST_BYTES >> 30} GB")
                if thread_time() - started > self._seconds:
                    raise BrokenOff(f"it took over {self._seconds:g} seconds to read")
        except BrokenOff as broken:
            self.unread = str(broken)


def _reaches(blocks: list[Block]) -> bool:
    return sum(block.count for block in blocks) >= REACH or sum(len(block.data) for block in blocks) >= REACH_BYTES


def _is_binary(opening: str) -> bool:
    """Return True if much of the opening is NUL or undecodable. Real logs hold a few such bytes."""
    sample = opening[:8192]
    return sample.count("\0") + sample.count("\ufffd") > max(len(sample) // 6, 2)
