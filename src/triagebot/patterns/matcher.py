"""Try patterns on a line. `regex` alone defines a match, and no pattern may take long."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count, islice, tee
from operator import attrgetter
from time import perf_counter
from typing import Protocol

import regex

from ..model.lines import KEPT_OF_LINE, Line, Stream, are_one_stream, fingerprint
from ..redact import MASK, redact, redact_lines, redact_part
from .literals import all_required
from .pattern import Lookup, Pattern, listed

LONGEST_SEARCH = 1.0  # seconds, for one regex on one line
PATTERN_BUDGET = 15.0  # seconds, for one pattern on one log
QUICK = 0.00005  # seconds
FAR = 50  # lines; to look through fewer is cheaper than to ask whether that can be spared
SHORT_LINE = 200  # characters
LONGEST_KEPT = 4_000  # characters of a matched line or a capture
MOST_PASSED = 2_000  # lines of other streams that one lookup passes over

Lines = Callable[[int], Line | None]  # the cleaned line of that number, if it is in reach
Context = list[tuple[int, dict[str, str]]]  # the numbers of the lines that a lookup found, with their captures


class Uncleaned(Protocol):
    """A log as it came. Searching that is far cheaper than cleaning its lines."""

    def may_hold(self, literals: tuple[bytes, ...]) -> bool: ...

    def sift(self, numbers: range, cue: re.Pattern[bytes]) -> Iterable[int]: ...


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
    stream: Stream = ()  # the labels on its line, such as a package's name
    foreign_lines: frozenset[int] = frozenset()  # those in its span that other streams printed
    runs_on: bool = False  # its own output has no end in reach

    def owns(self, line: int) -> bool:
        return self.first <= line <= self.last and line not in self.foreign_lines

    def add(self, found: Context, is_shared: bool) -> None:
        """Add what a lookup found. Lines that other matches share give their captures, and stay out of its span."""
        gathered: dict[str, list[str]] = {}
        for _, captures in found:
            for name, value in captures.items():
                gathered.setdefault(name, []).append(value)
        for name, values in gathered.items():
            if name not in self.captures:
                self.captures[name] = "\n".join(values)
                self.from_context += (name,)
        if not is_shared:
            self.first, self.last = min(self.first, found[0][0]), max(self.last, found[-1][0])
            self.context_lines += tuple(number for number, _ in found)

    def shorten(self) -> None:
        """Cut the text and the captures, since matches are kept until the log ends and a line can be a megabyte."""
        if len(self.text) > LONGEST_KEPT:
            self.text, self.captures = _ends(self.text), _without_secrets(self.captures, self.text)
        self.captures = {name: _ends(value) for name, value in self.captures.items()}


class Matcher:
    """A matcher for one log. It remembers which patterns ran out of time on it."""

    def __init__(self, lines: Lines, raw: Uncleaned | None = None) -> None:
        self.stopped: set[str] = set()
        self._lines, self._raw = lines, raw
        self._spent: dict[str, float] = {}

    def matches(self, number: int, text: str, candidates: Iterable[tuple[Pattern, int]]) -> list[Match]:
        """Return a match for each pattern whose regex of that index matches, the winner first."""
        found: dict[Pattern, Match] = {}
        line = self._lines(number)
        line = line if line and line.text == text else Line(text)
        for pattern, index in candidates:
            if pattern in found or pattern.id in self.stopped:
                continue
            started = perf_counter()
            try:
                if match := self._match(pattern, index, number, line):
                    found[pattern] = match
            except TimeoutError:
                self.stopped.add(pattern.id)
            if (seconds := perf_counter() - started) > QUICK:  # a pattern is not at fault for a long log
                self._charge(pattern, seconds)
        return sorted(found.values(), key=attrgetter("precedence"), reverse=True) if found else []

    def _charge(self, pattern: Pattern, seconds: float) -> None:
        spent = self._spent[pattern.id] = self._spent.get(pattern.id, 0) + seconds
        if spent > PATTERN_BUDGET:
            self.stopped.add(pattern.id)

    def _match(self, pattern: Pattern, index: int, number: int, line: Line) -> Match | None:
        """Try one regex on the line. A label that was taken off may be the tool's own, so it is put back if needed."""
        sought, depth = _regex(pattern.regexes[index]), None
        while not (hit := sought.search(line.text, pattern.bundled)):
            if not line.outer or (pattern.bundled and (pattern.rank == "hint" or sought.has_words_in(line.text))):
                return None
            line = line.outer
            depth = line.depth
        if _search(pattern, pattern.unless, line.text):
            return None
        precedence = pattern.precedence[index]
        match = Match(pattern, precedence, number, line.text, _captures(hit), number, number, stream=line.stream)
        around = _Surroundings(self._lines, self._raw, match, depth)
        for lookup in pattern.lookups:
            found = around.find(lookup)
            if lookup.presence == ("forbidden" if found else "required"):
                return None
            if found:
                match.add(found, lookup.shared)
                match.runs_on |= around.is_cut_short(lookup, found)
        if block := pattern.spec.get("block"):
            end = around.block_end(listed(block["until"]), block.get("within", 100))
            match.last = max(match.last, end or 0)
            match.runs_on |= end is None
        if around.foreign_lines:
            match.foreign_lines = frozenset(filter(match.owns, around.foreign_lines))
        return match


class _Surroundings:
    """The lines of a match's stream. With a `depth`, no more prefixes than that are taken off them."""

    def __init__(self, lines: Lines, raw: Uncleaned | None, match: Match, depth: int | None) -> None:
        self._lines, self._raw, self._match, self._depth = lines, raw, match, depth
        self.foreign_lines: set[int] = set()  # that were passed over
        # A pattern's lookups often share these.
        self._ends: dict[tuple[tuple[str, ...], int, int], int | None] = {}
        self._walks: dict[int, Iterator[tuple[int, Line]]] = {}

    def find(self, lookup: Lookup) -> Context:
        """Return the lines that the lookup finds, from the top."""
        direction, within, until = lookup.direction, lookup.within, lookup.until
        if self._raw and within > FAR and not self._raw.may_hold(_literals(lookup.regexes)):
            return []
        if lookup.takes_all or (until, direction, within) in self._ends:
            hits = self._hits(lookup.regexes, direction, within, self._end(until, direction, within))
            wanted = islice(hits, None if lookup.takes_all else 1)
            return [(number, _context_captures(hit)) for number, hit in wanted][::direction]
        # The end may be far beyond the one line that is wanted, so both are sought together.
        number, hit = next(self._hits(until + lookup.regexes, direction, within), (0, None))
        return [(number, _context_captures(hit))] if hit and hit.re.pattern not in until else []

    def is_cut_short(self, lookup: Lookup, found: Context) -> bool:
        """Whether a lookup that takes every line below, up to an end, was still finding them as its reach ran out."""
        if not (lookup.takes_all and lookup.until and lookup.direction == 1):
            return False
        is_near_limit = found[-1][0] - self._match.line > lookup.within * 0.9  # the very last lines may be blank
        return is_near_limit and self._end(lookup.until, 1, lookup.within) is None

    def block_end(self, until: tuple[str, ...], within: int) -> int | None:
        """Return the block's last line, or None if no end is in reach. It might otherwise swallow another failure."""
        end = self._end(until, 1, within + 1)
        if end is None:
            return None
        last = end - 1
        while last in self.foreign_lines:
            last -= 1
        return last

    def _end(self, until: tuple[str, ...], direction: int, within: int) -> int | None:
        key = until, direction, within
        if until and key not in self._ends:
            self._ends[key] = next((number for number, _ in self._hits(*key)), None)
        return self._ends.get(key)

    def _hits(
        self, sources: tuple[str, ...], direction: int, within: int, end: int | None = None
    ) -> Iterator[tuple[int, regex.Match[str]]]:
        """Yield each of the next lines, short of the line `end`, that one of the regexes matches."""
        start, bundled, regexes = self._match.line, self._match.pattern.bundled, _regexes(sources)
        if self._raw and not self._match.stream:  # every line counts, so only those with a literal need cleaning
            numbers = range(start + direction, start + direction * (within + 1) if end is None else end, direction)
            lines = self._cleaned(self._raw.sift(numbers, _any_literal(sources)))
        else:
            self._walks[direction], walk = tee(self._walks.get(direction) or self._walk(direction))
            lines = islice(walk, within)
        for number, line in lines:
            if number == end:
                return
            for sought in regexes:
                if hit := sought.search(line.text, bundled):
                    yield number, hit
                    break

    def _walk(self, direction: int) -> Iterator[tuple[int, Line]]:
        stream, passed = self._match.stream, 0
        for number, line in self._cleaned(count(self._match.line + direction, direction)):
            if not stream or line.stream == stream or are_one_stream(line.stream, stream):
                yield number, line
            else:
                self.foreign_lines.add(number)
                if (passed := passed + 1) == MOST_PASSED:
                    return

    def _cleaned(self, numbers: Iterable[int]) -> Iterator[tuple[int, Line]]:
        for number in numbers:
            if (line := self._lines(number)) is None:
                return
            yield number, line if self._depth is None else line.at(self._depth)


def _search(pattern: Pattern, sources: tuple[str, ...], text: str) -> regex.Match[str] | None:
    for source in sources:
        if found := _regex(source).search(text, pattern.bundled):
            return found
    return None


class _Regex:
    """A regex that first looks for its literals, which is far cheaper than running it, let alone compiling it."""

    def __init__(self, source: str) -> None:
        self._source, self.required = source, all_required(source)
        self.rarest = self.required[0] if self.required else [""]

    @cached_property
    def _worded(self) -> list[list[str]]:
        return [choices for choices in self.required if any(map(str.isalpha, "".join(choices)))]

    @cached_property
    def _compiled(self) -> regex.Pattern[str]:
        return regex.compile(self._source)

    def may_match(self, text: str) -> bool:
        for choices in self.required:
            for literal in choices:
                if literal in text:
                    break
            else:
                return False
        return True

    def has_words_in(self, text: str) -> bool:
        """Return True if the text has all that the regex spells out, other than spaces and punctuation."""
        return all(any(literal in text for literal in choices) for choices in self._worded)

    def search(self, text: str, bundled: bool) -> regex.Match[str] | None:
        if not self.may_match(text):
            return None
        # Setting the clock costs more than most searches, and a test holds that no bundled regex runs away.
        timeout = None if bundled and len(text) <= SHORT_LINE else LONGEST_SEARCH
        return self._compiled.search(text, None, None, False, False, timeout)  # keywords would double the cost


_regex = cache(_Regex)


@cache
def _regexes(sources: tuple[str, ...]) -> list[_Regex]:
    return [_regex(source) for source in sources]


@cache
def _literals(sources: tuple[str, ...]) -> tuple[bytes, ...]:
    """Return literals of which a line holds at least one, if any of the regexes matches it."""
    return tuple(literal.encode() for sought in _regexes(sources) for literal in sought.rarest)


@cache
def _any_literal(sources: tuple[str, ...]) -> re.Pattern[bytes]:
    return re.compile(b"|".join(map(re.escape, _literals(sources))))


def literal_check(source: str) -> Callable[[str], bool]:
    """Return a quick test that a text passes if the regex could match in it, even before it is cleaned."""
    return _regex(source).may_match


def _ends(text: str) -> str:
    """Return a long text's ends and a digest of the rest, so that texts which differ only there still differ.

    It is redacted first, since the cut could part a secret from the name that marks it.
    """
    if len(text) <= LONGEST_KEPT:
        return text
    safe = "\n".join(redact_lines(text.split("\n")))
    head = LONGEST_KEPT * 3 // 4
    tail = max(len(safe) - LONGEST_KEPT // 4, head)
    secrets = fingerprint(text) if MASK in safe else ""
    return f"{safe[:head]} …{fingerprint(safe[head:tail], letters=12)}{secrets}… {safe[tail:]}"


def _without_secrets(captures: dict[str, str], line: str) -> dict[str, str]:
    """Redact the captures of a line that will be cut, since what marks a secret may be in the part that goes."""
    if MASK not in redact(line):
        return captures
    parts = {name: redact_part(value, line) for name, value in captures.items() if value in line}
    return captures | {name: f"{safe} …{fingerprint(captures[name])}" for name, safe in parts.items() if MASK in safe}


def _context_captures(found: regex.Match[str]) -> dict[str, str]:
    captures = _captures(found)
    return _without_secrets(captures, found.string) if captures and len(found.string) > KEPT_OF_LINE else captures


def _captures(found: regex.Match[str]) -> dict[str, str]:
    return {name: value for name, group in found.groupdict().items() if group and (value := group.strip())}
