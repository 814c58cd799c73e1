"""Find the few lines of a block that are worth a regex: those that hold one of its literals.

A short literal, such as `test`, is on every other line. Once there has been much to read, those give way to sketches
of their regexes, which let a sixth as many lines through but take most of a second to compile.
"""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from .literals import is_caseless
from .sketch import sketch

try:
    import hyperscan
except ImportError:  # there is no wheel for Windows on Arm
    hyperscan = None  # type: ignore[assignment, unused-ignore]

IS_FAST = hyperscan is not None
SHORT = 8  # characters of a literal
SKETCHES_AFTER = 60_000  # literals found; looking at that many costs about as much as compiling

Key = tuple[int, int]
Found = list[tuple[int, frozenset[Key]]]  # where a literal ends in the block, and what its line may match
Literal = tuple[bytes, bool]  # the text, and whether case is ignored

# `regex` holds these equal to k, s and i when it ignores case, and a search of ASCII does not.
_FOLD_TO_ASCII = ("\u212a", "\u017f", "\u0130", "\u0131")


class Sought(NamedTuple):
    key: Key
    literals: tuple[str, ...]  # a line that is sought holds one of them
    regex: str = ""


class Prefilter:
    """Hyperscan makes it fast. Without it, no line is missed either."""

    def __init__(self, sought: Iterable[Sought]) -> None:
        self._sought = tuple(sought)
        self._literals = _literals_of(self._sought)
        self._databases = [_Database(self._literals, is_literal=True)] if hyperscan and self._literals else []
        self._until_sketches = SKETCHES_AFTER

    def find(self, block: bytes) -> Found:
        """In no order."""
        if not hyperscan:
            return list(self._find_slowly(block))
        found: Found = []
        for database in self._databases:
            database.scan(block, found)
        before = self._until_sketches
        self._until_sketches = before - len(found)
        if before >= 0 > self._until_sketches:
            self._use_sketches()
        return found

    def _use_sketches(self) -> None:
        sketches, others = [], []
        for sought in self._sought:
            if sought.regex and not is_caseless(sought.regex) and min(map(len, sought.literals)) <= SHORT:
                sketches.append(((sketch(sought.regex).encode(), False), sought.key))
            else:
                others.append(sought)
        tables = [(_literals_of(tuple(others)), True), (_table(sketches), False)]
        with suppress(hyperscan.error):  # they are too large for it, so the literals stay
            self._databases = [_Database(table, is_literal) for table, is_literal in tables if table]

    def _find_slowly(self, block: bytes) -> Iterator[tuple[int, frozenset[Key]]]:
        """Each literal, once for each line that holds it."""
        lowered = block.lower()
        for (literal, caseless), keys in self._literals.items():
            text = lowered if caseless else block
            at = text.find(literal)
            while at >= 0:
                yield at + len(literal), keys
                at = text.find(literal, text.index(b"\n", at))


def lines_of(block: bytes, found: Found) -> dict[int, frozenset[Key]]:
    """By each line's index, in order."""
    lines: dict[int, frozenset[Key]] = {}
    index = counted = 0
    for end, keys in sorted(found, key=itemgetter(0)):
        index += block.count(b"\n", counted, end - 1)
        counted = end - 1
        lines[index] = _union(lines[index], keys) if index in lines else keys
    return lines


_union = lru_cache(maxsize=4096)(frozenset[Key].union)  # the same few literals keep meeting on a line


def _table(entries: Iterable[tuple[Literal, Key]]) -> dict[Literal, frozenset[Key]]:
    table = defaultdict(list)
    for literal, key in entries:
        table[literal].append(key)
    return {literal: frozenset(keys) for literal, keys in table.items()}


@lru_cache(maxsize=16)
def _literals_of(sought: tuple[Sought, ...]) -> dict[Literal, frozenset[Key]]:
    entries: list[tuple[Literal, Key]] = []
    for key, literals, regex in sought:
        caseless = is_caseless(regex)
        for literal in literals:
            entries.append(((literal.encode(), caseless), key))
        if caseless:
            entries += (((letter.encode(), False), key) for letter in _FOLD_TO_ASCII)
    return _table(entries)


class _Database:
    def __init__(self, table: dict[Literal, frozenset[Key]], is_literal: bool) -> None:
        self._keys = list(table.values())
        self._compiled = _compile(tuple(table), is_literal)
        self._scratch = hyperscan.Scratch(self._compiled)
        self._lock = threading.Lock()  # a scratch space serves one thread at a time

    def scan(self, block: bytes, found: Found) -> None:
        keys = self._keys
        with self._lock:
            self._compiled.scan(
                block, lambda index, start, end, flags, context: found.append((end, keys[index])), scratch=self._scratch
            )


@lru_cache(maxsize=16)
def _compile(expressions: tuple[Literal, ...], is_literal: bool) -> "hyperscan.Database":
    database = hyperscan.Database()
    database.compile(
        expressions=[text for text, _ in expressions],
        ids=list(range(len(expressions))),
        flags=[hyperscan.HS_FLAG_CASELESS if caseless else 0 for _, caseless in expressions],
        literal=is_literal,
    )
    return database
