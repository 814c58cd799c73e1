"""Take off what stands before a tool's lines, and tell interleaved streams apart.

Timestamps are known by their shape. A wrapper's label, such as `web-1 | `, is learned: a stretch of lines shares it.
The shapes of both, and the prefixes that are a tool's own, are in prefixes.yml.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from .. import yamlfile
from ..model.lines import Line, Stream

GAP = 2  # lines with no label, such as the wrapper's own messages, that a stretch may have in a row
DEEPEST = 8  # prefixes on one line
MOST_LEARNED = 10_000  # labels

TABLE = yamlfile.read_bundled(Path(__file__).with_name("prefixes.yml"))


def _any_of(section: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{entry['match']})" for entry in TABLE[section]))


_SERVICE, _OWN, _LINE_START = _any_of("service"), _any_of("own"), _any_of("line-starts")
_FIXED = [re.compile(entry["match"], re.ASCII) for entry in TABLE["fixed"]]
_ANY_FIXED = re.compile("|".join(re.sub(r"\?P<\w+>", "?:", prefix.pattern) for prefix in _FIXED), re.ASCII)
_LABEL = re.compile("|".join(f"({entry['match']})" for entry in TABLE["labels"]))
_TIMES = re.compile(r"\d+(?:[-:/]\d+){2,}(?:[.,]\d+)?|\d+\.\d+|\d+m?s\b| +")
_NUMBERS = re.compile(r"\d+")
_ERROR_MARK = "##[error]"


class Label(NamedTuple):
    length: int
    name: str  # without padding and times
    family: str  # and without numbers: `[0]` and `[1]` are of one
    shape: int  # an index into the table's labels


def parse(text: str) -> Line:
    """The line without the prefixes that need no learning."""
    stamp = None
    if found := _SERVICE.match(text):
        text, stamp = text[found.end() :], found["stamp"]
    message = text.rstrip()
    if text.startswith("\t", len(message)):  # it may end the label of a blank line
        message += "\t"
    message = message.lstrip("\ufeff")
    line = Line(message.rpartition("\r")[2].removeprefix(_ERROR_MARK), message, stamp)
    return _without_fixed(line) if _ANY_FIXED.match(line.text) else line


def finished(line: Line) -> Line:
    """For a line that has no more labels to lose."""
    return line._replace(text=line.text.rstrip(), message=line.message.rstrip()) if line.text[-1:] == "\t" else line


def label_of(line: Line) -> Label | None:
    """What may be a wrapper's label."""
    found = _LABEL.match(line.text)
    return _label(found[0], found.lastindex or 0) if found and line.depth < DEEPEST else None


class Learner:
    """Learns the labels of one log."""

    def __init__(self) -> None:
        self._learned: dict[str, bool] = {}  # by family, whether its numbers name streams rather than count lines

    def unwrap(self, lines: Sequence[Line], labels: Sequence[Label | None], is_whole: bool) -> list[Line]:
        """Consecutive lines without their labels. `is_whole` says that the log has no others."""
        result = list(lines)
        streams: defaultdict[Stream, list[int]] = defaultdict(list)
        for stretch in _stretches(labels):
            shares_all = is_whole and len(stretch) >= sum(bool(line.text) for line in lines)
            for index, name in self._wrapped(lines, stretch, shares_all):
                result[index] = _without_fixed(_without(lines[index], stretch[index].length, name))
                streams[result[index].stream].append(index)
        for indexes in streams.values():  # wrappers nest
            inner = [result[index] for index in indexes]
            unwrapped = self.unwrap(inner, [label_of(line) for line in inner], is_whole and len(streams) == 1)
            for index, line in zip(indexes, unwrapped, strict=True):
                result[index] = line
        return result

    def _wrapped(self, lines: Sequence[Line], stretch: dict[int, Label], is_whole: bool) -> Iterator[tuple[int, str]]:
        """The index of each line whose label is a wrapper's, and the name of its stream."""
        families: defaultdict[str, dict[int, Label]] = defaultdict(dict)
        for index, label in stretch.items():
            families[label.family][index] = label
        for family, labels in families.items():
            if family not in self._learned and _is_wrapper(lines, labels, is_whole and len(families) == 1):
                if len(self._learned) >= MOST_LEARNED:
                    self._learned.clear()
                self._learned[family] = len(labels) == 1 or _has_repeats(labels)
        known = {index: label for index, label in stretch.items() if label.family in self._learned}
        for index, label in stretch.items() if known else ():
            if index in known:
                yield index, label.name if self._learned[label.family] else label.family
            elif _is_among(known, index, label):
                yield index, label.name


def _stretches(labels: Sequence[Label | None]) -> Iterator[dict[int, Label]]:
    stretch: dict[int, Label] = {}
    last = 0
    for index, label in enumerate(labels):
        if label:
            if stretch and index - last > GAP + 1:
                yield stretch
                stretch = {}
            stretch[index], last = label, index
    if stretch:
        yield stretch


def _is_wrapper(lines: Sequence[Line], labels: dict[int, Label], is_whole: bool) -> bool:
    """Whether a label that these lines share, but for its numbers, was put there by a wrapper."""
    label = next(iter(labels.values()))
    if not _is_ambiguous(label) and (is_whole or _has_repeats(labels)):
        return True
    # Stack frames and listings of source are numbered, as in `12: `.
    if len(labels) < 3 or (_is_ambiguous(label) and not _has_repeats(labels)):
        return False
    # A wrapper puts its label before all that a tool prints: blank lines, indented ones and the rest.
    starts = {_start(lines[index].text[label.length :]) for index, label in labels.items()}
    is_unbroken = any(later - earlier == 1 for earlier, later in pairwise(labels))
    return len(starts) >= (2 if is_unbroken else 3) and not starts.isdisjoint(("flush", "known"))


def _is_among(known: dict[int, Label], index: int, label: Label) -> bool:
    """A stream that printed one line is known by the like labels beside it."""
    beside = sum(at in known and known[at].shape == label.shape for at in (index - 1, index + 1))
    return beside >= (2 if _is_ambiguous(label) else 1)


def _is_ambiguous(label: Label) -> bool:
    return bool(TABLE["labels"][label.shape].get("ambiguous"))


def _has_repeats(labels: dict[int, Label]) -> bool:
    """False where the numbers in them count lines."""
    return len({label.name for label in labels.values()}) * 3 <= len(labels) * 2


def _start(text: str) -> str:
    indent = text[: len(text) - len(text.lstrip())]
    return "blank" if not text else indent or ("known" if _LINE_START.match(text) else "flush")


@lru_cache(maxsize=4096)
def _label(text: str, group: int) -> Label | None:
    if _OWN.search(text):
        return None
    name = _TIMES.sub(" ", text).strip(" ")
    return Label(len(text), name, _NUMBERS.sub("#", name), group - 1)


def _without_fixed(line: Line) -> Line:
    while line.depth < DEEPEST and _ANY_FIXED.match(line.text):
        found = next(found for prefix in _FIXED if (found := prefix.match(line.text)))
        groups = found.groupdict()
        line = _without(line, found.end(), groups.get("stream"), int(groups["rank"]) if "rank" in groups else None)
    return line


def _without(line: Line, length: int, label: str | None, rank: int | None = None) -> Line:
    rest = line.text[length:].lstrip("\ufeff")
    message = rest if line.message == line.text else line.message
    stream = (*line.stream, label) if label else line.stream
    rank = line.rank if rank is None else rank
    return Line(rest.removeprefix(_ERROR_MARK), message, line.stamp, stream, rank, line.depth + 1, line)
