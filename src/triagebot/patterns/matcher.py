"""Try patterns on a line. `regex` alone defines a match, and no pattern may take long."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from time import perf_counter

import regex

from ..model.lines import Line, Stream, are_one_stream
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
    stream: Stream = ()  # where a wrapper labelled its line, such as with the package's name
    foreign_lines: frozenset[int] = frozenset()  # those in its span that other streams printed

    def owns(self, line: int) -> bool:
        return self.first <= line <= self.last and line not in self.foreign_lines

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

    def matches(self, number: int, text: str, candidates: Iterable[tuple[Pattern, int]]) -> list[Match]:
        """One for each pattern whose regex of that index matches, the winner first."""
        found: dict[Pattern, Match] = {}
        line = self._lines(number)
        line = line if line and line.text == text else Line(text)
        whole = line.at(0).text
        for pattern, index in candidates:
            if not _regex(pattern.regexes[index]).may_match(whole) or pattern in found or pattern.id in self.stopped:
                continue
            started = perf_counter()
            try:
                if match := self._match(pattern, index, number, line):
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

    def _match(self, pattern: Pattern, index: int, number: int, line: Line) -> Match | None:
        """What was taken for a wrapper's label may be a tool's own, so a pattern that asks for it gets it back."""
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
        around = _Surroundings(self._lines, match, depth)
        if not all(self._look(lookup, match, around) for lookup in pattern.lookups):
            return None
        if block := pattern.spec.get("block"):
            match.last = max(match.last, around.block_end(listed(block["until"]), block.get("within", 100)))
        if around.foreign_lines:
            match.foreign_lines = frozenset(filter(match.owns, around.foreign_lines))
        return match

    def _look(self, lookup: Lookup, match: Match, around: "_Surroundings") -> bool:
        """Adds what the lookup finds to the match, and says whether the match stands."""
        found = self._near(match.pattern, lookup, around)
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

    def _near(self, pattern: Pattern, lookup: Lookup, around: "_Surroundings") -> list[tuple[int, dict[str, str]]]:
        found: list[tuple[int, dict[str, str]]] = []
        regexes = _regexes(lookup.regexes)
        if lookup.within > FAR and not any(self._nearby(literal) for sought in regexes for literal in sought.rarest):
            return found
        for number, text in around.section(lookup.direction, lookup.until).lines(lookup.within):
            for sought in regexes:
                if hit := sought.search(text, pattern.bundled):
                    found.append((number, _captures(hit)))
                    break
            if found and not lookup.takes_all:
                break
        return found[:: lookup.direction]


class _Surroundings:
    """The lines of a match's stream. With a `depth`, no more prefixes than that are off them."""

    def __init__(self, lines: Lines, match: Match, depth: int | None) -> None:
        self._lines, self._match, self._depth = lines, match, depth
        self.foreign_lines: set[int] = set()  # that were passed over
        self._sections: dict[tuple[int, tuple[str, ...]], _Section] = {}

    def section(self, direction: int, until: tuple[str, ...]) -> "_Section":
        if (direction, until) not in self._sections:
            self._sections[direction, until] = _Section(self._walk(direction), until, self._match.pattern.bundled)
        return self._sections[direction, until]

    def block_end(self, until: tuple[str, ...], within: int) -> int:
        """A block with no end in reach takes nothing: what it took might be a failure of its own."""
        section = self.section(1, until)
        lines = list(section.lines(within + 1))
        return lines[-1][0] if 0 < len(lines) <= within and section.has_ended else self._match.line

    def _walk(self, direction: int) -> Iterator[tuple[int, str]]:
        number, stream, passed = self._match.line + direction, self._match.stream, 0
        while passed < MOST_PASSED and (line := self._lines(number)):
            line = line if self._depth is None else line.at(self._depth)
            if not stream or line.stream == stream or are_one_stream(line.stream, stream):
                yield number, line.text
            else:
                self.foreign_lines.add(number)
                passed += 1
            number += direction


class _Section:
    """The lines on one side of a match, up to one that ends them. A pattern's lookups often share them."""

    def __init__(self, lines: Iterator[tuple[int, str]], until: tuple[str, ...], bundled: bool) -> None:
        self.has_ended = False
        self._unread, self._until, self._bundled = lines, _regexes(until), bundled
        self._read: list[tuple[int, str]] = []

    def lines(self, most: int) -> Iterator[tuple[int, str]]:
        yield from self._read[:most]
        for number, text in () if self.has_ended else islice(self._unread, max(most - len(self._read), 0)):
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
        """Whether the text has all that the regex spells out, other than spaces and punctuation."""
        return all(any(literal in text for literal in choices) for choices in self._worded)

    def search(self, text: str, bundled: bool) -> regex.Match[str] | None:
        if not self.may_match(text):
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
