"""Breakpad symbol files: from an offset in a module to a function, a file and a line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from ..model.attachments import Frame
from ..model.text import Safe
from . import limits, text
from .limits import MB, Unreadable
from .members import Member

_MODULE = re.compile(rb"(?:\xef\xbb\xbf)?MODULE \S+ \S+ (?P<id>[0-9A-Fa-f]{33,40}) (?P<name>[^\r\n]+)")
_HEX, _NUMBER = rb"([0-9a-fA-F]{1,16})", rb"(\d{1,9})"
_SYMBOL = re.compile(rb"\n(?:FUNC (?:m )?%b %b|PUBLIC (?:m )?%b) \w+ ([^\r\n]*)" % (_HEX, _HEX, _HEX))
_LINE = re.compile(rb"\n(?:%b %b %b %b|FUNC |PUBLIC )" % (_HEX, _HEX, _NUMBER, _NUMBER))
_LONGEST_RECORD = 64 * 1024


class SymbolFiles:
    """A job's symbol files. They are found by the debug id in their first line, so any layout of folders will do."""

    def __init__(self, files: list[Member]) -> None:
        self._files, self._unpacked = files, 0
        self._resolved: dict[tuple[Frame, str], Frame] = {}

    def find(self, debug_id: str | None) -> tuple[str, Member] | None:
        """Return the module's debug name, and its symbol file."""
        return self._by_id.get(debug_id or "")

    def resolve(self, frame: Frame, debug_id: str | None) -> Frame:
        if not debug_id or not (found := self.find(debug_id)):
            return frame
        if (frame, debug_id) not in self._resolved:
            self._resolved[frame, debug_id] = self._look_up(frame, found[1])
        return self._resolved[frame, debug_id]

    def unpack(self, file: Member) -> Iterator[bytes]:
        if self._unpacked + file.size > limits.MOST_SYMBOLS:
            raise Unreadable(f"at most {limits.MOST_SYMBOLS // MB:,} MB of symbols are searched for a job")
        self._unpacked += file.size
        return file.chunks()

    def _look_up(self, frame: Frame, file: Member) -> Frame:
        name, line, file_number = _symbol_at(frame.offset or 0, _blocks(self.unpack(file)))
        path = _file_path(file_number, _blocks(file.chunks())) if file_number else None
        return replace(frame, function=_shown(name), file=_shown(path), line=line if path else None)

    @cached_property
    def _by_id(self) -> dict[str, tuple[str, Member]]:
        found: dict[str, tuple[str, Member]] = {}
        for file in self._files:
            with suppress(Unreadable):
                if module := _MODULE.match(file.head):
                    found.setdefault(module["id"].decode().upper(), (module["name"].decode(errors="replace"), file))
        return found


def _blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield blocks of whole records, each of which begins with its line break."""
    rest = b""
    for chunk in chunks:
        block, newline, last = (rest + chunk).rpartition(b"\n")
        rest = newline + last[:_LONGEST_RECORD]
        yield block
    yield rest


def _symbol_at(offset: int, blocks: Iterator[bytes]) -> tuple[bytes | None, int | None, bytes | None]:
    """Return the name, line and file number there. A public symbol has no size, and reaches to the next symbol."""
    nearest: tuple[int, bytes | None] = (-1, None)
    for block in blocks:
        for symbol in _SYMBOL.finditer(block):
            start, size, public, name = symbol.groups()
            address = int(start or public, 16)
            if size and 0 <= offset - address < int(size, 16):
                return name, *_line_at(offset, block[symbol.end() :] + next(blocks, b""))
            if nearest[0] < address <= offset:
                nearest = address, name if public else None
    return nearest[1], None, None


def _line_at(offset: int, records: bytes) -> tuple[int | None, bytes | None]:
    for record in _LINE.finditer(records):
        start, size, line, file_number = record.groups()
        if start is None:
            break
        if 0 <= offset - int(start, 16) < int(size, 16):
            return int(line), file_number
    return None, None


def _file_path(number: bytes, blocks: Iterator[bytes]) -> bytes | None:
    record = re.compile(rb"\nFILE %b ([^\r\n]+)" % number)
    return next((found[1] for block in blocks if (found := record.search(block))), None)


def _shown(name: bytes | None) -> Safe | None:
    return text.first_line(name.decode(errors="replace"), 300) if name else None
