"""Learn the labels that a task runner adds to a tool's lines, such as `web-1 | `, and tell streams apart by them.

A stretch of lines shares an added label. It may also share a tool's own prefix, but a label is on all that the tool
prints: blank lines, indented ones and the rest.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from ..model.lines import Line, Stream
from ..redact import MASK, redact, redact_part
from .prefixes import LINE_START, OWN, Label, Prefixes

GAP = 2  # lines with no label, such as the task runner's own messages, that a stretch may have in a row
MOST_LEARNED = 10_000  # labels
MOST_STREAMS = 3  # in a sample from which a new shape is learned
MOST_PIECES = 24  # of such a shape

Parsed = tuple[Line, Label | None]
Stretch = dict[int, Label]  # by the index of each line that has one

_PIECE = re.compile(r"[^\s:>|\]]{0,100}[\s:>|\]]?")
_NOT_A_LISTING = re.compile(r"[^\W\d]|\d{6}|\d\d:\d\d|\d>")
_NUMBER = re.compile(r" *\d+")
_DIGITS = re.compile(r"\d+")
# The ways in which the rest of a line may hold a secret. Trying them spares most labels' lines a search for one.
# The value is too short to be masked for looking random, so only a label can get it masked.
_AFTER_A_LABEL = [form.format("q7Xw2Mk9Pl4Vb8N") for form in ("{}", "=> {}", "{}</a>", "{}@tcp(a)/", "{}']")]


class Labels:
    """The added labels that have been learned in one log."""

    def __init__(self, prefixes: Prefixes) -> None:
        self._prefixes = prefixes
        # By the number of labels outside it and its family: whether its numbers name streams, or count lines.
        self._learned: dict[tuple[int, str], bool] = {}

    def strip(self, parsed: Sequence[Parsed], is_whole: bool) -> list[Line]:
        """Return consecutive lines without their labels. `is_whole` says that the log has no others."""
        lines = [line for line, _ in parsed]
        streams: defaultdict[Stream, dict[int, Parsed]] = defaultdict(dict)
        for stretch in _stretches(label for _, label in parsed):
            covers_all = is_whole and len(stretch) >= sum(bool(line.text) for line in lines)
            for index, length, name in self._added(lines, stretch, covers_all):
                if _marks_a_secret(lines[index], length):
                    continue
                line, label = self._prefixes.remove(lines[index], length, name)
                streams[line.stream][index] = line, label
        for stream in streams.values():  # labels nest
            inner = self.strip(list(stream.values()), is_whole and len(streams) == 1)
            for index, line in zip(stream, inner, strict=True):
                lines[index] = line
        return lines

    def _added(self, lines: Sequence[Line], stretch: Stretch, is_whole: bool) -> Iterator[tuple[int, int, str]]:
        """Yield the index of each line that has an added label, the label's length, and the name of its stream."""
        families: defaultdict[tuple[int, str], Stretch] = defaultdict(dict)
        for index, label in stretch.items():
            families[len(lines[index].stream), label.family][index] = label
        known: Stretch = {}
        for family, labels in families.items():
            if family not in self._learned and _was_added(lines, labels, is_whole and len(families) == 1):
                if len(self._learned) >= MOST_LEARNED:
                    self._learned.clear()
                self._learned[family] = len(labels) == 1 or _has_repeats(labels)
            if self._learned.get(family):
                known |= labels
            elif family in self._learned:
                known |= {index: label._replace(name=label.family) for index, label in labels.items()}
        if not known:
            return
        # A label and the start of its line can look like a longer label, so the shortest wins.
        by_text = {label.text: label for label in known.values() if label.text[-1] in " \t"}
        lengths = sorted(set(map(len, by_text)))
        for index in range(min(stretch), max(stretch) + 1):
            text = lines[index].text
            found = next((by_text[text[:length]] for length in lengths if text[:length] in by_text), known.get(index))
            if found := found or _among(known, index, stretch.get(index)):
                yield index, len(found.text), found.name


def _marks_a_secret(line: Line, length: int) -> bool:
    """Return True if the label marks the rest of the line as a secret, as `password: ` does. It must then stay."""
    rest, whole = line.text[length:], line.at(0).text
    before = _DIGITS.sub("0", whole[: len(whole) - len(rest)])
    return _may_mark_a_secret(before) and redact_part(rest, whole) != redact(rest)


@lru_cache(maxsize=1_000)
def _may_mark_a_secret(labels: str) -> bool:
    return any(MASK in redact(labels + rest) for rest in _AFTER_A_LABEL)


def new_shapes(texts: Iterable[str], fewest: int, is_whole: bool) -> list[str]:
    """Return regexes for a label of any shape that these consecutive lines still have: one for each stream, or none.

    Listings of source are numbered and quoted, so a label with no letter or time counts only if the whole log has it.
    """
    shapes: list[str] = []
    waiting: list[tuple[int, Iterable[tuple[str, str]]]] = [(0, (("", text) for text in texts))]
    while waiting:
        pieces, lines = waiting.pop()
        branches: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for head, rest in lines:
            padding = 0 if pieces else len(rest) - len(rest.lstrip(" "))
            end = found.end() if (found := _PIECE.match(rest, padding)) else 0
            branches[_NUMBER.sub("#", rest[padding:end]).rstrip(" ")].append((head + rest[:end], rest[end:]))
            if len(branches) + len(waiting) + len(shapes) > MOST_STREAMS or pieces == MOST_PIECES:
                return []
        for branch in branches.values():
            label, rests = max((head for head, _ in branch), key=len), [rest for _, rest in branch]
            if len(branch) < fewest or not any(rests) or (label[-1:].isspace() and OWN.search(label)):
                return []
            if not (_is_cut_well(rests) and label.strip()):
                waiting.append((pieces + 1, branch))
            elif OWN.search(label) or not (is_whole or _NOT_A_LISTING.search(label)):
                return []
            else:
                shape = " *" + r" *\d+".join(map(re.escape, _NUMBER.split(label.removesuffix(" ").lstrip(" "))))
                shapes.append(f"{shape}(?: |$)" if label.endswith(" ") else shape)
    return shapes


def _is_cut_well(rests: list[str]) -> bool:
    """Return True if these texts can follow a label: some start with a word, not with a number or a delimiter."""
    return any(rest[:1].isalpha() for rest in rests) and _looks_whole(rests)


def _stretches(labels: Iterable[Label | None]) -> Iterator[Stretch]:
    stretch: Stretch = {}
    last = 0
    for index, label in enumerate(labels):
        if label:
            if stretch and index - last > GAP + 1:
                yield stretch
                stretch = {}
            stretch[index], last = label, index
    if stretch:
        yield stretch


def _was_added(lines: Sequence[Line], labels: Stretch, is_whole: bool) -> bool:
    """Return True if the label that these lines share, but for its numbers, is not the tool's own."""
    is_ambiguous = next(iter(labels.values())).is_ambiguous
    if is_ambiguous and not _has_repeats(labels):  # such as numbered stack frames
        return False
    if not is_ambiguous and (is_whole or _has_repeats(labels)):
        return True
    rests = [lines[index].text[len(label.text) :] for index, label in labels.items()]
    # Lines of one kind, such as `Caused by: `, recur a few lines apart.
    is_likely = not is_ambiguous or any(later - earlier == 1 for earlier, later in pairwise(labels))
    if is_likely and any(map(LINE_START.match, rests)):
        return True
    return len(labels) >= 3 and _looks_whole(rests, kinds=2 if is_likely else 3)


def _looks_whole(texts: list[str], kinds: int = 2) -> bool:
    """Return True if the lines start in that many ways, and some at the margin, as a tool's whole output does."""
    starts = set(map(_start, texts))
    return len(starts) >= kinds and not starts.isdisjoint(("flush", "known"))


def _start(text: str) -> str:
    if text.lstrip()[:1].isdigit():  # its padding is no indent
        return "number"
    indent = text[: len(text) - len(text.lstrip())]
    return "blank" if not text else indent or ("known" if LINE_START.match(text) else "flush")


def _has_repeats(labels: Stretch) -> bool:
    """Return False if the numbers in the labels count lines."""
    return len({label.name for label in labels.values()}) * 3 <= len(labels) * 2


def _among(known: Stretch, index: int, label: Label | None) -> Label | None:
    """Return the line's label if known labels of its shape are beside it, as for a stream that printed one line."""
    if label is None:
        return None
    beside = sum(at in known and known[at].shape == label.shape for at in (index - 1, index + 1))
    needed = 2 if label.is_ambiguous else 1
    return label if beside >= needed else None
