"""The prefixes of one line, as prefixes.yml describes them."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ..knowledge import read_bundled
from ..model.lines import Line

DEEPEST = 8  # prefixes on one line

[TABLE] = read_bundled([Path(__file__).with_name("prefixes.yml")])


def _any_of(entries: list[Any]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{entry['match']})" for entry in entries))


OWN, LINE_START = _any_of(TABLE["own"]), _any_of(TABLE["line-starts"])
_FIXED = [re.compile(entry["match"], re.ASCII) for entry in TABLE["fixed"]]
_ANY_FIXED = "|".join(re.sub(r"\?P<\w+>", "?:", prefix.pattern) for prefix in _FIXED)
_TIMES = re.compile(r"\d+(?:[-:/]\d+){2,}(?:[.,]\d+)?|\d+\.\d+|\d+m?s\b| +")
_CLOCK = re.compile(r"T\d\d:\d\d:\d\d\.\d+")
_NUMBERS = re.compile(r"\d+")
_ERROR_MARK = "##[error]"


class Label(NamedTuple):
    """The start of a line, which may be a label that a task runner added."""

    text: str
    name: str  # without padding and times
    family: str  # the name without its numbers, so that `[0]` and `[1]` are of one family
    shape: int
    is_ambiguous: bool  # tools start their own lines that way too


class Prefixes:
    """The prefixes that one log may have."""

    def __init__(self, opening: str = "") -> None:
        in_use = [
            entry for entry in TABLE["service"] if not ("unless" in entry and re.search(entry["unless"], opening))
        ]
        self._service = _any_of(in_use).match
        self._shapes: list[Any] = []
        self.add_shapes(TABLE["labels"])

    def add_shapes(self, shapes: list[Any]) -> None:
        """Add shapes of label, to be tried before the known ones."""
        self._shapes = [*shapes, *self._shapes]
        # One search serves the many lines that have no prefix. Its first group is for the fixed ones.
        sources = [f"(?a:{_ANY_FIXED})", *(shape["match"] for shape in self._shapes)]
        self._next = re.compile("|".join(f"({source})" for source in sources)).match

    def unstamped(self, text: str) -> Line:
        """Return the line without the service's timestamp, and with every other prefix."""
        stamp = None
        if found := self._service(text):
            text, stamp = text[found.end() :], found["stamp"]
        message = text.rstrip()
        if len(message) < len(text) and text[len(message)] == "\t":  # it may end the label of a blank line
            message += "\t"
        text = message = message.lstrip("\ufeff")
        if "\r" in text:
            text = text.rpartition("\r")[2]
        return Line(text.removeprefix(_ERROR_MARK), message, stamp, (), None, 0, None)

    def remove(self, line: Line, length: int, stream: str) -> tuple[Line, Label | None]:
        """Take a label off the line, and parse what is behind it."""
        return self.parse(_without(line, length, stream))

    def parse(self, line: Line) -> tuple[Line, Label | None]:
        """Return the line without the prefixes that need no learning, and the label that it may then start with."""
        while (found := self._next(line.text)) and line.depth < DEEPEST:
            shape = (found.lastindex or 0) - 2
            if shape >= 0:
                return line, _label(found[0], shape, "ambiguous" in self._shapes[shape])
            groups = next(fixed for prefix in _FIXED if (fixed := prefix.match(line.text))).groupdict()
            line = _without(line, found.end(), groups.get("stream"), int(groups["rank"]) if "rank" in groups else None)
        return line, None


def finished(line: Line) -> Line:
    """Drop the trailing tab that was kept in case it ended a label."""
    return line._replace(text=line.text.rstrip(), message=line.message.rstrip()) if line.text[-1:] == "\t" else line


@lru_cache(maxsize=256)
def _label(text: str, shape: int, is_ambiguous: bool) -> Label | None:
    """Describe a label. One that holds a clock is new on every line, so the clock is reset to look up its names."""
    names = _names(_CLOCK.sub("T00:00:00.0", text))
    return Label(text, *names, shape, is_ambiguous) if names else None


@lru_cache(maxsize=4096)
def _names(label: str) -> tuple[str, str] | None:
    """Return the label's name and family, or None if it is a tool's own prefix."""
    if OWN.search(label):
        return None
    name = _TIMES.sub(" ", label).strip(" ")
    return name, _NUMBERS.sub("#", name)


def _without(line: Line, length: int, label: str | None, rank: int | None = None) -> Line:
    rest = line.text[length:].lstrip("\ufeff")
    message = rest if line.message == line.text else line.message
    stream = (*line.stream, label) if label else line.stream
    rank = line.rank if rank is None else rank
    return Line(rest.removeprefix(_ERROR_MARK), message, line.stamp, stream, rank, line.depth + 1, line)
