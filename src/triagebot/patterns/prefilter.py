"""Find the few lines of a block that are worth a regex: those that hold one of its literals.

A short literal, such as `test`, is on every other line. Once there has been much to read, those give way to sketches
of their regexes, which let a tenth as many lines through but take most of a second to compile. Outside CI the
compiled sketches are kept, and later runs start with them.
"""

import json
import platform
import sys
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import regex

from .. import cache
from .literals import is_caseless
from .sketch import sketch

try:
    import hyperscan
except ImportError:  # there is no wheel for Windows on Arm
    hyperscan = None  # type: ignore[assignment, unused-ignore]

IS_FAST = hyperscan is not None
SHORT = 14  # characters of a literal; sketching longer ones spares few lines
SHORT_IN_CI = 8  # this halves the time to compile, which every job pays anew
SKETCHES_AFTER = 60_000  # literals found; looking at that many costs about as much as compiling

Key = tuple[int, int]
Found = list[tuple[int, frozenset[Key]]]  # where a literal ends in the block, and what its line may match
Expression = tuple[str, bool]  # a literal or a regex to sketch, and whether case is ignored
Table = dict[Expression, frozenset[Key]]

# `regex` holds these equal to k, s and i when it ignores case, and a search of ASCII does not.
_FOLD_TO_ASCII = ("\u212a", "\u017f", "\u0130", "\u0131")


class Sought(NamedTuple):
    key: Key
    literals: tuple[str, ...]  # a line that is sought holds one of them
    regex: str = ""


class Prefilter:
    """A search for many literals at once. Hyperscan makes it fast, and without it no line is missed either."""

    def __init__(self, sought: Iterable[Sought]) -> None:
        self._sought = tuple(sought)
        self._databases: list[_Database] = []
        self._until_sketches = SKETCHES_AFTER
        if not hyperscan:
            return
        self._sketches, self._unsketched = _split(self._sought, SHORT_IN_CI if cache.is_in_ci() else SHORT)
        if _stored(tuple(self._sketches), is_literal=False):
            self._use_sketches()
        elif self._sought:
            self._databases = [_Database(self._literals, is_literal=True)]

    def find(self, block: bytes) -> Found:
        """Return the places where the block holds a literal, in no order."""
        if not hyperscan:
            return list(self._find_slowly(block))
        found: Found = []
        for database in self._databases:
            database.scan(block, found)
        self._until_sketches -= len(found)
        if self._until_sketches < 0:
            self._use_sketches()
        return found

    def _use_sketches(self) -> None:
        self._until_sketches = sys.maxsize
        tables = [(_literals_of(self._unsketched), True), (self._sketches, False)]
        with suppress(hyperscan.error):  # they are too large for it, so the literals stay
            self._databases = [_Database(table, is_literal) for table, is_literal in tables if table]

    @cached_property
    def _literals(self) -> Table:
        return _literals_of(self._sought)

    def _find_slowly(self, block: bytes) -> Iterator[tuple[int, frozenset[Key]]]:
        """Yield each literal, once for each line that holds it."""
        lowered = block.lower()
        for (spelled, caseless), keys in self._literals.items():
            text, literal = lowered if caseless else block, spelled.encode()
            at = text.find(literal)
            while at >= 0:
                yield at + len(literal), keys
                at = text.find(literal, text.index(b"\n", at))


def lines_of(block: bytes, found: Found) -> dict[int, frozenset[Key]]:
    """Return what each line may match, by the line's index, in order."""
    lines: dict[int, frozenset[Key]] = {}
    index = counted = 0
    for end, keys in sorted(found, key=itemgetter(0)):
        index += block.count(b"\n", counted, end - 1)
        counted = end - 1
        lines[index] = _union(lines[index], keys) if index in lines else keys
    return lines


_union = lru_cache(maxsize=4096)(frozenset[Key].union)  # the same few literals keep meeting on a line


def _table(entries: Iterable[tuple[Expression, Key]]) -> Table:
    table = defaultdict(list)
    for expression, key in entries:
        table[expression].append(key)
    return {expression: frozenset(keys) for expression, keys in table.items()}


@lru_cache(maxsize=16)
def _split(sought: tuple[Sought, ...], short: int) -> tuple[Table, tuple[Sought, ...]]:
    """Return the regexes that are worth a sketch, and the rest."""
    sketches, others = [], []
    for one in sought:
        if one.regex and not is_caseless(one.regex) and min(map(len, one.literals)) <= short:
            sketches.append(((one.regex, False), one.key))
        else:
            others.append(one)
    return _table(sketches), tuple(others)


@lru_cache(maxsize=16)
def _literals_of(sought: tuple[Sought, ...]) -> Table:
    entries: list[tuple[Expression, Key]] = []
    for key, literals, source in sought:
        caseless = is_caseless(source)
        for literal in literals:
            entries.append(((literal, caseless), key))
        if caseless:
            entries += (((letter, False), key) for letter in _FOLD_TO_ASCII)
    return _table(entries)


class _Database:
    def __init__(self, table: Table, is_literal: bool) -> None:
        self._keys = list(table.values())
        self._compiled = _compiled(tuple(table), is_literal)
        self._scratch = hyperscan.Scratch(self._compiled)
        self._lock = threading.Lock()  # a scratch space serves one thread at a time

    def scan(self, block: bytes, found: Found) -> None:
        keys = self._keys
        with self._lock:
            self._compiled.scan(
                block, lambda index, start, end, flags, context: found.append((end, keys[index])), scratch=self._scratch
            )


@lru_cache(maxsize=16)
def _compiled(expressions: tuple[Expression, ...], is_literal: bool) -> "hyperscan.Database":
    if stored := _stored(expressions, is_literal=is_literal):
        return stored
    database = hyperscan.Database()
    database.compile(
        expressions=[(text if is_literal else sketch(text)).encode() for text, _ in expressions],
        ids=list(range(len(expressions))),
        flags=[hyperscan.HS_FLAG_CASELESS if caseless else 0 for _, caseless in expressions],
        literal=is_literal,
    )
    if not cache.is_in_ci():
        cache.write(_cache_inputs(expressions, is_literal), hyperscan.dumpb(database))
    return database


@lru_cache(maxsize=16)
def _stored(expressions: tuple[Expression, ...], *, is_literal: bool) -> "hyperscan.Database | None":
    """Load a cached database. Native code trusts it, so none is read in CI, where a pull request could write it."""
    if not cache.is_in_ci() and (stored := cache.read(_cache_inputs(expressions, is_literal))):
        with suppress(hyperscan.error):  # it is for another processor
            return hyperscan.loadb(stored, hyperscan.HS_MODE_BLOCK)
    return None


def _cache_inputs(expressions: tuple[Expression, ...], is_literal: bool) -> list[bytes]:
    return [_compiler_version(), json.dumps([is_literal, expressions]).encode()]


@lru_cache(maxsize=1)
def _compiler_version() -> bytes:
    code = [Path(__file__).with_name(name).read_bytes() for name in ("prefilter.py", "sketch.py", "literals.py")]
    versions = (hyperscan.__version__, regex.__version__, platform.machine())  # type: ignore[attr-defined]
    return b"".join([*code, repr(versions).encode()])
