"""Find the few lines of a block that are worth a regex.

It begins with literals, which compile at once. Those that prove common in the log at hand give way to sketches of
their regexes, which are slow to compile and let far fewer lines through. Either way no matching line is missed.
"""

import contextlib
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from .cache import cached
from .literals import is_caseless

try:
    import hyperscan
except ImportError:
    hyperscan = None  # type: ignore[assignment, unused-ignore]

Key = TypeVar("Key")
Found = list[tuple[int, int]]  # where something ends in the block, and which it is

SMALL = 100_000  # bytes; so short a log is over before a sketch would pay
COMMON = 300  # occurrences; looking at that many lines costs about as much as compiling one sketch
FIRST_BATCH = 3_000  # occurrences of common literals that are worth new databases. It doubles, so there are few

# `regex` holds these equal to k, s and i when it ignores case, and a search of ASCII does not.
_FOLD_TO_ASCII = ("\u212a", "\u017f", "\u0130", "\u0131")


@dataclass(frozen=True)
class Sought(Generic[Key]):
    key: Key
    literals: Sequence[str]  # a line that is sought holds one of them
    regex: str = ""


class Prefilter(Generic[Key]):
    """Hyperscan makes it fast, and nothing else depends on it. Threads take turns with it."""

    def __init__(self, sought: Iterable[Sought[Key]]) -> None:
        self._sought = {each.key: each for each in sought}
        self._literals = _Literals(self._sought.values(), lasting=True)
        self._sketches: list[_Sketches[Key]] = []
        self._counts: Counter[tuple[bytes, bool]] = Counter()
        self._batch = FIRST_BATCH
        self._lock = threading.Lock()

    def find(self, block: bytes) -> list[tuple[int, frozenset[Key]]]:
        """Offsets in lines that are worth a look, and what each may match. In no order."""
        with self._lock:
            found = self._literals.find(block)
            result = [(end - 1, self._literals.keys[which]) for end, which in found]
            for sketches in self._sketches:
                result += [(end - 1, sketches.keys[which]) for end, which in sketches.find(block)]
            if hyperscan and len(block) >= SMALL:
                self._counts.update(self._literals.literals[which] for _, which in found)
                self._sketch_what_is_common()
        return result

    def _sketch_what_is_common(self) -> None:
        common = {literal: count for literal, count in self._counts.items() if count >= COMMON}
        if sum(common.values()) < self._batch:
            return
        from .sketch import sketch

        keys = {key for each, keys in self._literals.items() if each in common for key in keys}
        sketched = {key: text for key in keys if (regex := self._sought[key].regex) and (text := sketch(regex))}
        self._counts -= Counter(common)
        if sketched:
            self._batch *= 2
            try:
                self._sketches.append(_Sketches(sketched))
            except hyperscan.error:  # too large for it, so the literals stay
                self._batch *= 100
                return
            self._sought = {key: each for key, each in self._sought.items() if key not in sketched}
            self._literals = _Literals(self._sought.values())


def lines_of(block: bytes, found: Iterable[tuple[int, frozenset[Key]]]) -> dict[int, frozenset[Key]]:
    """By each line's index, in order."""
    lines: dict[int, frozenset[Key]] = {}
    index = counted = 0
    for offset, keys in sorted(found, key=lambda each: each[0]):
        index += block.count(b"\n", counted, offset)
        counted = offset
        lines[index] = lines[index] | keys if index in lines else keys
    return lines


class _Database:
    def __init__(self, expressions: list[bytes], flags: list[int], literal: bool, lasting: bool = False) -> None:
        """A `lasting` one will be wanted for other logs too."""

        def compiled() -> Any:
            database = hyperscan.Database()
            database.compile(expressions=expressions, ids=list(range(len(flags))), flags=flags, literal=literal)
            return database

        if lasting:
            stored = cached([bytes(flags), *expressions], lambda: bytes(hyperscan.dumpb(compiled())))
            with contextlib.suppress(hyperscan.error):  # it was made by another version, or for another processor
                self._database = hyperscan.loadb(stored, hyperscan.HS_MODE_BLOCK)
                self._database.scratch = hyperscan.Scratch(self._database)
                return
        self._database = compiled()

    def find(self, block: bytes) -> Found:
        found: Found = []
        self._database.scan(block, lambda which, start, end, flags, context: found.append((end, which)))
        return found


class _Sketches(_Database, Generic[Key]):
    def __init__(self, sketches: dict[Key, str]) -> None:
        self.keys = [frozenset([key]) for key in sketches]
        flags = [hyperscan.HS_FLAG_MULTILINE] * len(sketches)
        super().__init__([text.encode() for text in sketches.values()], flags, literal=False)


class _Literals(Generic[Key]):
    def __init__(self, sought: Iterable[Sought[Key]], lasting: bool = False) -> None:
        keys: dict[tuple[bytes, bool], set[Key]] = {}
        for each in sought:
            caseless = is_caseless(each.regex)
            for literal in each.literals:
                keys.setdefault((literal.encode(), caseless), set()).add(each.key)
            for letter in _FOLD_TO_ASCII if caseless else ():
                keys.setdefault((letter.encode(), False), set()).add(each.key)
        self.literals, self.keys = list(keys), [frozenset(each) for each in keys.values()]
        self._database = None
        if hyperscan and keys:
            flags = [hyperscan.HS_FLAG_CASELESS if caseless else 0 for _, caseless in keys]
            self._database = _Database([literal for literal, _ in keys], flags, literal=True, lasting=lasting)

    def items(self) -> Iterator[tuple[tuple[bytes, bool], frozenset[Key]]]:
        return zip(self.literals, self.keys, strict=True)

    def find(self, block: bytes) -> Found:
        return self._database.find(block) if self._database else list(self._search(block))

    def _search(self, block: bytes) -> Iterator[tuple[int, int]]:
        """Each literal, once for each line that holds it."""
        lowered = block.lower()
        for which, (literal, caseless) in enumerate(self.literals):
            text = lowered if caseless else block
            at = text.find(literal)
            while at >= 0:
                yield at + len(literal), which
                at = text.find(literal, text.index(b"\n", at))
