"""Try patterns on a line. `regex` alone defines a match, and no pattern may take long."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from time import perf_counter

import regex

from .literals import all_required
from .pattern import Lookup, Pattern, listed

LONGEST_SEARCH = 1.0  # seconds, for one regex on one line
PATTERN_BUDGET = 15.0  # seconds, for one pattern on one log
QUICK = 0.00005  # seconds
FAR = 50  # lines; to look through fewer is cheaper than to ask whether that can be spared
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
        if len(self.text) <= LONGEST_KEPT and not self.from_context:
            return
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
        self._sections: dict[tuple[int, tuple[str, ...]], _Section] = {}  # of the match at hand

    def matches(self, number: int, text: str, candidates: Iterable[tuple[Pattern, int]]) -> list[Match]:
        """One for each pattern whose regex of that index matches, the winner first."""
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
            if (seconds := perf_counter() - started) > QUICK:  # a pattern is not at fault for a long log
                self._charge(pattern, seconds)
        return sorted(found.values(), key=lambda match: match.precedence, reverse=True) if found else []

    def _charge(self, pattern: Pattern, seconds: float) -> None:
        spent = self._spent[pattern.id] = self._spent.get(pattern.id, 0) + seconds
        if spent > PATTERN_BUDGET:
            self.stopped.add(pattern.id)

    def _completed(self, pattern: Pattern, index: int, number: int, hit: regex.Match[str]) -> Match | None:
        if _search(pattern, pattern.unless, hit.string):
            return None
        match = Match(pattern, pattern.precedence[index], number, hit.string, _captures(hit), number, number)
        self._sections.clear()
        for lookup in pattern.lookups:
            if not self._look(lookup, match):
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
        if not found:
            return lookup.presence == "optional"
        gathered: dict[str, list[str]] = {}
        for _, captures in found:
            for name, value in captures.items():
                gathered.setdefault(name, []).append(value)
        fresh = {name: "\n".join(values) for name, values in gathered.items() if name not in match.captures}
        match.captures |= fresh
        match.from_context += tuple(fresh)
        if not lookup.shared:
            numbers = tuple(number for number, _ in found)
            match.first, match.last = min(match.first, *numbers), max(match.last, *numbers)
            match.context_lines += numbers
        return True

    def _near(self, pattern: Pattern, lookup: Lookup, start: int) -> list[tuple[int, dict[str, str]]]:
        found: list[tuple[int, dict[str, str]]] = []
        regexes = _regexes(lookup.regexes)
        if lookup.within > FAR and not any(self._nearby(literal) for sought in regexes for literal in sought.rarest):
            return found
        for number, text in self._section(pattern, start, lookup.direction, lookup.until).lines(lookup.within):
            for sought in regexes:
                if hit := sought.search(text, pattern.bundled):
                    found.append((number, _captures(hit)))
                    break
            if found and not lookup.takes_all:
                break
        return found[:: lookup.direction]

    def _block_end(self, pattern: Pattern, start: int, until: tuple[str, ...], within: int) -> int:
        """A block with no end in reach takes nothing: what it took might be a failure of its own."""
        section = self._section(pattern, start, 1, until)
        length = len(list(section.lines(within + 1)))
        return start + length if length <= within and section.has_ended else start

    def _section(self, pattern: Pattern, start: int, direction: int, until: tuple[str, ...]) -> "_Section":
        if (direction, until) not in self._sections:
            self._sections[direction, until] = _Section(self._lines, pattern, start, direction, until)
        return self._sections[direction, until]


class _Section:
    """The lines on one side of a match, up to one that ends them. A pattern's lookups often share them."""

    def __init__(self, lines: Lines, pattern: Pattern, start: int, direction: int, until: tuple[str, ...]) -> None:
        self.has_ended = False
        self._lines, self._bundled, self._until = lines, pattern.bundled, _regexes(until)
        self._start, self._direction = start, direction
        self._read: list[tuple[int, str]] = []

    def lines(self, most: int) -> Iterator[tuple[int, str]]:
        yield from self._read[:most]
        for distance in () if self.has_ended else range(len(self._read) + 1, most + 1):
            number = self._start + distance * self._direction
            if (text := self._lines(number)) is None:
                return
            for end in self._until:
                if end.search(text, self._bundled):
                    self.has_ended = True
                    return
            self._read.append((number, text))
            yield number, text


def _search(pattern: Pattern, sources: tuple[str, ...], text: str) -> regex.Match[str] | None:
    for source in sources:
        if found := _regex(source).search(text, pattern.bundled):
            return found
    return None


class _Regex:
    """Looking for a regex's literals is far cheaper than running it, let alone compiling it."""

    def __init__(self, source: str) -> None:
        self._source, self.required = source, all_required(source)
        self.rarest = self.required[0] if self.required else [""]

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


@cache
def _regexes(sources: tuple[str, ...]) -> list[_Regex]:
    return [_regex(source) for source in sources]


def _ends(text: str) -> str:
    """Cut between words, so that no secret loses the prefix that gives it away."""
    if len(text) <= LONGEST_KEPT:
        return text
    head, tail = text[: LONGEST_KEPT * 3 // 4], text[-LONGEST_KEPT // 4 :]
    return f"{head[:-200]}{head[-200:].rpartition(' ')[0]} … {tail.partition(' ')[2]}"


def _captures(found: regex.Match[str]) -> dict[str, str]:
    return {name: value for name, group in found.groupdict().items() if group and (value := group.strip())}
