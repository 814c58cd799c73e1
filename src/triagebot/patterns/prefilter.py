"""Find the few lines of a block that are worth a regex.

It begins with literals, which compile at once. Those that prove common in the log at hand give way to sketches of
their regexes, which are slow to compile and let far fewer lines through. Either way no matching line is missed.
"""

import contextlib
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from .cache import Entry
from .literals import is_caseless

try:
    import hyperscan
except ImportError:
    hyperscan = None  # type: ignore[assignment, unused-ignore]

IS_FAST = hyperscan is not None

Key = tuple[int, int]
Found = list[tuple[int, frozenset[Key]]]  # where something ends in the block, and what its line may match

SMALL = 110_000  # bytes; so short a log is over before a sketch would pay
SHORT = 10  # characters; a literal of no more is common in many a log
COMMON = 300  # occurrences; looking at that many lines costs about as much as compiling one sketch
FIRST_BATCH = 3_000  # occurrences of common literals that are worth new databases. It doubles, so there are few
VARIED = 60  # sketches; a log that needs so many will go on to need most of those with a short literal

# `regex` holds these equal to k, s and i when it ignores case, and a search of ASCII does not.
_FOLD_TO_ASCII = ("\u212a", "\u017f", "\u0130", "\u0131")


class Sought(NamedTuple):
    key: Key
    literals: Sequence[str]  # a line that is sought holds one of them
    regex: str = ""

    @property
    def can_be_sketched(self) -> bool:
        return bool(self.regex) and not is_caseless(self.regex)

    @property
    def is_vague(self) -> bool:
        return self.can_be_sketched and any(len(literal.strip()) <= SHORT for literal in self.literals)


class Prefilter:
    """Hyperscan makes it fast, and nothing else depends on it. Threads take turns with it."""

    def __init__(self, sought: Iterable[Sought]) -> None:
        self._sought = self._unsketched = list(sought)
        self._literals = _literal_search(self._sought, lasting=True)
        self._sketches: list[_Database] = []
        self._counts: Counter[frozenset[Key]] = Counter()
        self._batch = FIRST_BATCH
        self._is_long = self._has_vague = False
        self._lock = threading.Lock()

    def find(self, block: bytes) -> Found:
        """In no order."""
        with self._lock:
            learns = hyperscan and len(block) >= SMALL
            if learns:
                self._sketch_what_pays()
            found = self._literals(block)
            if learns:
                self._counts.update(map(itemgetter(1), found))
            for sketches in self._sketches:
                found += sketches.find(block)
        return found

    def _sketch_what_pays(self) -> None:
        if not self._is_long:
            self._is_long = True
            if _entry(self._vague()).exists():
                self._sketch_the_vague()
        common = {keys: count for keys, count in self._counts.items() if count >= COMMON}
        if sum(common.values()) < self._batch:
            return
        self._counts -= Counter(common)
        keys = frozenset().union(*common)
        chosen = [each for each in self._unsketched if each.key in keys and each.can_be_sketched]
        if not self._has_vague and len(self._sought) - len(self._unsketched) + len(chosen) > VARIED:
            self._sketch_the_vague()
        elif chosen:
            self._batch *= 2
            self._sketch(chosen, lasting=False)

    def _vague(self) -> list[Sought]:
        return [each for each in self._sought if each.is_vague]

    def _sketch_the_vague(self) -> None:
        """They take over a second to compile, but serve every log, so the cache keeps them."""
        self._has_vague, self._batch = True, FIRST_BATCH * 16
        if vague := self._vague():
            self._counts.clear()
            self._unsketched, self._sketches = self._sought, []
            self._sketch(vague, lasting=True)

    def _sketch(self, chosen: list[Sought], lasting: bool) -> None:
        keys = [frozenset([each.key]) for each in chosen]
        try:
            database = _Database(keys, lambda: _compile_sketches(chosen), _entry(chosen) if lasting else None)
        except hyperscan.error:  # too large for it, so the literals stay
            self._batch *= 100
        else:
            self._sketches.append(database)
            sketched = frozenset().union(*keys)
            self._unsketched = [each for each in self._unsketched if each.key not in sketched]
        self._literals = _literal_search(self._unsketched, lasting)


def lines_of(block: bytes, found: Found) -> dict[int, frozenset[Key]]:
    """By each line's index, in order."""
    lines: dict[int, frozenset[Key]] = {}
    index = counted = 0
    for end, keys in sorted(found, key=itemgetter(0)):
        index += block.count(b"\n", counted, end - 1)
        counted = end - 1
        lines[index] = lines[index] | keys if index in lines else keys
    return lines


class _Database:
    """Hyperscan's. `keys` says what each of its expressions stands for."""

    def __init__(self, keys: list[frozenset[Key]], compiled: Callable[[], Any], entry: Entry | None) -> None:
        self._keys = keys
        if entry:
            stored = entry.get(lambda: bytes(hyperscan.dumpb(compiled())))
            with contextlib.suppress(hyperscan.error):  # it was made by another version, or for another processor
                self._database = hyperscan.loadb(stored, hyperscan.HS_MODE_BLOCK)
                self._database.scratch = hyperscan.Scratch(self._database)
                return
        self._database = compiled()

    def find(self, block: bytes) -> Found:
        found: Found = []
        keys = self._keys
        self._database.scan(block, lambda which, start, end, flags, context: found.append((end, keys[which])))
        return found


def _entry(sought: list[Sought]) -> Entry:
    return Entry([b"sketches", *(each.regex.encode() for each in sought)])


def _compile_sketches(sought: list[Sought]) -> Any:
    from .sketch import sketch

    sketches = [sketch(each.regex).encode() for each in sought]
    return _compile(sketches, [hyperscan.HS_FLAG_MULTILINE] * len(sought), literal=False)


def _compile(expressions: list[bytes], flags: list[int], literal: bool) -> Any:
    database = hyperscan.Database()
    database.compile(expressions=expressions, ids=list(range(len(flags))), flags=flags, literal=literal)
    return database


def _literal_search(sought: list[Sought], lasting: bool) -> Callable[[bytes], Found]:
    """A `lasting` one will be wanted for other logs too."""
    owners: dict[tuple[bytes, bool], set[Key]] = {}
    for each in sought:
        caseless = is_caseless(each.regex)
        for literal in each.literals:
            owners.setdefault((literal.encode(), caseless), set()).add(each.key)
        for letter in _FOLD_TO_ASCII if caseless else ():
            owners.setdefault((letter.encode(), False), set()).add(each.key)
    keys = [frozenset(each) for each in owners.values()]
    if not hyperscan or not owners:
        return lambda block: list(_plain_search(block, zip(owners, keys, strict=True)))
    literals = [literal for literal, _ in owners]
    flags = [hyperscan.HS_FLAG_CASELESS if caseless else 0 for _, caseless in owners]
    entry = Entry([bytes(flags), *literals]) if lasting else None
    return _Database(keys, lambda: _compile(literals, flags, literal=True), entry).find


def _plain_search(
    block: bytes, literals: Iterable[tuple[tuple[bytes, bool], frozenset[Key]]]
) -> Iterator[tuple[int, frozenset[Key]]]:
    """Each literal, once for each line that holds it."""
    lowered = block.lower()
    for (literal, caseless), keys in literals:
        text = lowered if caseless else block
        at = text.find(literal)
        while at >= 0:
            yield at + len(literal), keys
            at = text.find(literal, text.index(b"\n", at))
