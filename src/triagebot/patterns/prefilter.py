"""Find the few lines of a block that are worth a regex."""

import threading
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

try:
    import hyperscan
except ImportError:
    hyperscan = None  # type: ignore[assignment, unused-ignore]

Key = TypeVar("Key")

# `regex` holds these equal to k, s and i when it ignores case, and a search of ASCII does not.
_FOLD_TO_ASCII = ("\u212a", "\u017f", "\u0130", "\u0131")
_MOST_REPORTS = 20_000  # in one block; past that, a callback for each costs more than searching again


class Prefilter(Generic[Key]):
    """Made from (key, literal, caseless) triples. Hyperscan makes it fast, and nothing else depends on it."""

    def __init__(self, wanted: Iterable[tuple[Key, str, bool]]) -> None:
        keys: dict[tuple[bytes, bool], set[Key]] = {}
        for key, literal, caseless in wanted:
            keys.setdefault((literal.encode(), caseless), set()).add(key)
            for letter in _FOLD_TO_ASCII if caseless else ():
                keys.setdefault((letter.encode(), False), set()).add(key)
        self._literals, self._keys = list(keys), list(keys.values())
        self._database = _compile(self._literals) if hyperscan and keys else None
        self._lock = threading.Lock()  # a database has one scratch space

    def lines(self, block: bytes) -> dict[int, set[Key]]:
        """For each line that holds a literal, by its index and in order, the keys of those literals."""
        found: dict[int, set[Key]] = {}
        index = counted = 0
        for end, literal in self._occurrences(block):
            index += block.count(b"\n", counted, end)
            counted = end
            found[index] = found[index] | self._keys[literal] if index in found else self._keys[literal]
        return found

    def _occurrences(self, block: bytes) -> list[tuple[int, int]]:
        if self._database is not None:
            found: list[tuple[int, int]] = []

            def report(literal: int, start: int, end: int, flags: int, context: object) -> bool:
                found.append((end, literal))
                return len(found) > _MOST_REPORTS

            try:
                with self._lock:
                    self._database.scan(block, match_event_handler=report)
                return sorted(found)
            except hyperscan.ScanTerminated:
                pass
        return sorted(self._search(block))

    def _search(self, block: bytes) -> Iterator[tuple[int, int]]:
        """Each literal, once for each line that holds it."""
        lowered = block.lower()
        for number, (literal, caseless) in enumerate(self._literals):
            text = lowered if caseless else block
            at = text.rfind(literal)
            while at >= 0:
                yield at + len(literal), number
                at = text.rfind(literal, 0, max(text.rfind(b"\n", 0, at), 0))


def _compile(literals: list[tuple[bytes, bool]]) -> Any:
    database = hyperscan.Database()
    database.compile(
        expressions=[literal for literal, _ in literals],
        ids=list(range(len(literals))),
        flags=[hyperscan.HS_FLAG_CASELESS if caseless else 0 for _, caseless in literals],
        literal=True,
    )
    return database
