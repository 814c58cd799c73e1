"""Try patterns on a line. `regex` alone defines a match, and no pattern may take long."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from time import perf_counter

import regex

from .literals import all_required
from .pattern import Lookup, Pattern, listed

LONGEST_SEARCH = 1.0  # seconds, for one regex on one line
PATTERN_BUDGET = 15.0  # seconds, for one pattern on one log
QUICK = 0.00005  # seconds
SHORT_LINE = 200  # characters
LONGEST_KEPT = 4_000  # characters of a matched line or a capture

Lines = Callable[[int], str | None]  # the cleaned line of that number, if it is in reach


@dataclass(slots=True)
class Match:
    pattern: Pattern
    precedence: tuple[int, ...]
    line: int
    text: str
    captures: dict[str, str]
    first: int  # the span of lines that belong to it
    last: int
    context_lines: tuple[int, ...] = ()
    from_context: tuple[str, ...] = ()  # the captures that other lines gave

    def shorten(self) -> None:
        """Matches are kept until the log ends, and a line can be a megabyte."""
        self.text = _ends(self.text)
        self.captures = {name: _ends(value) for name, value in self.captures.items()}


class Matcher:
    """Matches within one log, and remembers which patterns ran out of time on it."""

    def __init__(self, lines: Lines, nearby: Callable[[str], bool] = lambda text: True) -> None:
        """`nearby` may rule out that any line in reach holds some text, which saves looking through them."""
        self._nearby = nearby
        self.stopped: set[str] = set()
        self._lines = lines
        self._spent: dict[str, float] = {}

    def matches(self, number: int, text: str, candidates: Iterable[tuple[Pattern, int]]) -> list[Match]:
        """One for each pattern whose regex of that index matches, the one that speaks for the line first."""
        found: dict[Pattern, Match] = {}
        for pattern, index in candidates:
            if pattern in found or pattern.id in self.stopped:
                continue
            started = perf_counter()
            try:
                hit = _regex(pattern.regexes[index]).search(text, pattern.bundled)
                if hit and (match := self._completed(pattern, index, number, hit)):
                    found[pattern] = match
            except TimeoutError:
                self.stopped.add(pattern.id)
            self._charge(pattern, perf_counter() - started)
        return sorted(found.values(), key=lambda match: match.precedence, reverse=True) if found else []

    def _charge(self, pattern: Pattern, seconds: float) -> None:
        """Quick searches are free: a pattern is not at fault for a long log."""
        if seconds > QUICK:
            spent = self._spent[pattern.id] = self._spent.get(pattern.id, 0) + seconds
            if spent > PATTERN_BUDGET:
                self.stopped.add(pattern.id)

    def _completed(self, pattern: Pattern, index: int, number: int, hit: regex.Match[str]) -> Match | None:
        if _search(pattern, pattern.unless, hit.string):
            return None
        match = Match(pattern, pattern.precedence[index], number, hit.string, _captures(hit), number, number)
        if not all(self._look(lookup, match) for lookup in pattern.lookups):
            return None
        if block := pattern.spec.get("block"):
            match.last = max(
                match.last, self._block_end(pattern, number, listed(block["until"]), block.get("within", 100))
            )
        return match

    def _look(self, lookup: Lookup, match: Match) -> bool:
        """Adds what the lookup finds to the match, and says whether the match stands."""
        found = self._near(match.pattern, lookup, match.line)
        if lookup.presence == "forbidden":
            return not found
        gathered: dict[str, list[str]] = {}
        for number, captures in found:
            match.first, match.last = min(match.first, number), max(match.last, number)
            for name, value in captures.items():
                gathered.setdefault(name, []).append(value)
        fresh = {name: "\n".join(values) for name, values in gathered.items() if name not in match.captures}
        match.captures |= fresh
        match.from_context += tuple(fresh)
        match.context_lines += tuple(number for number, _ in found)
        return bool(found) or lookup.presence == "optional"

    def _near(self, pattern: Pattern, lookup: Lookup, start: int) -> list[tuple[int, dict[str, str]]]:
        found: list[tuple[int, dict[str, str]]] = []
        rarest = (each.required[0] if each.required else [""] for each in map(_regex, lookup.regexes))
        if not any(self._nearby(literal) for choices in rarest for literal in choices):
            return found
        for distance in range(1, lookup.within + 1):
            number = start + distance * lookup.direction
            text = self._lines(number)
            if text is None or _search(pattern, lookup.until, text):
                break
            if hit := _search(pattern, lookup.regexes, text):
                found.append((number, _captures(hit)))
                if not lookup.takes_all:
                    break
        return found[:: lookup.direction]

    def _block_end(self, pattern: Pattern, start: int, until: tuple[str, ...], within: int) -> int:
        """A block with no end in reach takes nothing: what it took might be a failure of its own."""
        for number in range(start + 1, start + within + 2):
            text = self._lines(number)
            if text is None:
                break
            if _search(pattern, until, text):
                return number - 1
        return start


def _search(pattern: Pattern, sources: tuple[str, ...], text: str) -> regex.Match[str] | None:
    for source in sources:
        if found := _regex(source).search(text, pattern.bundled):
            return found
    return None


class _Regex:
    """Looking for a regex's literals is far cheaper than running it, let alone compiling it."""

    def __init__(self, source: str) -> None:
        self._source, self.required = source, all_required(source)

    @cached_property
    def _compiled(self) -> regex.Pattern[str]:
        return regex.compile(self._source)

    def search(self, text: str, bundled: bool) -> regex.Match[str] | None:
        for choices in self.required:
            for literal in choices:
                if literal in text:
                    break
            else:
                return None
        # Setting the clock costs more than most searches, and a test holds that no bundled regex runs away.
        timeout = None if bundled and len(text) <= SHORT_LINE else LONGEST_SEARCH
        return self._compiled.search(text, concurrent=False, timeout=timeout)


_regex = cache(_Regex)


def _ends(text: str) -> str:
    """Cut between words, so that no secret loses the prefix that gives it away."""
    if len(text) <= LONGEST_KEPT:
        return text
    head, tail = text[: LONGEST_KEPT * 3 // 4], text[-LONGEST_KEPT // 4 :]
    return f"{head[:-200]}{head[-200:].rpartition(' ')[0]} … {tail.partition(' ')[2]}"


def _captures(found: regex.Match[str]) -> dict[str, str]:
    return {name: value for name, group in found.groupdict().items() if group and (value := group.strip())}
