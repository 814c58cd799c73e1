"""Read a log once, in bounded memory, and keep the lines that patterns match."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ..logs.clean import Cleaner
from ..logs.dialects import DIALECTS
from ..logs.outline import Outline
from ..logs.stream import Block, LogStream, Passage
from ..patterns.library import Library
from ..patterns.literals import is_caseless
from ..patterns.matcher import Match, Matcher
from ..patterns.prefilter import Prefilter

MOST_HITS = 10_000  # past this the middle of the log is passed over
MOST_WEAK_HITS = 3_000  # past this the catch-alls rest until the log's end; they never hide a cause
ABOVE, BELOW = 8, 24  # lines kept around a hit

Key = tuple[int, int]  # a pattern and one of its regexes; below zero, a dialect


@dataclass(slots=True)
class Hit:
    """A line that patterns match."""

    matches: list[Match]  # the one that speaks for the line first
    passage: Passage

    @property
    def line(self) -> int:
        return self.matches[0].line


@dataclass(frozen=True, eq=False)
class Scan:
    hits: list[Hit]
    outline: Outline
    cleaner: Cleaner
    unread: str | None  # why the log was not read whole
    doubt: str | None  # why a failure may have been missed though it was
    scanner: "Scanner"


class Scanner:
    """Scans any number of logs with one library. With `naive`, every regex meets every line."""

    def __init__(self, library: Library, naive: bool = False) -> None:
        self.patterns, self._naive = library.patterns, naive
        self._keys = [(n, index) for n, each in enumerate(self.patterns) for index in range(len(each.regexes))]

    def scan(self, chunks: Iterable[bytes]) -> Scan:
        """Raises NotALog."""
        return _Reading(self, LogStream(chunks)).read()

    def candidates(self, block: Block, weak: bool) -> Iterator[tuple[int, set[Key]]]:
        """Each line that is worth a look, and what it may match."""
        if self._naive:
            everything = {*self._searching(weak), *((-1 - n, 0) for n in range(len(DIALECTS)))}
            return ((block.first + index, everything) for index in range(block.count))
        prefilter, always = self._with_weak if weak else self._without_weak
        found = prefilter.lines(block.data)
        if always:
            return ((block.first + index, always | found.get(index, set())) for index in range(block.count))
        return ((block.first + index, keys) for index, keys in found.items())

    def is_noise(self, matcher: Matcher, number: int, text: str) -> Match | None:
        """Noise is common, so it is looked for only on lines that matter for another reason."""
        lowered = text.lower()
        keys = {key for key, literal, caseless in self._noise if literal in (lowered if caseless else text)}
        matches = matcher.matches(number, text, [(self.patterns[n], index) for n, index in sorted(keys)])
        return matches[0] if matches else None

    @cached_property
    def _noise(self) -> list[tuple[Key, str, bool]]:
        keys = [key for key in self._keys if self.patterns[key[0]].rank == "noise"]
        return [*self._literals(keys), *((key, "", False) for key in self._unfiltered(keys))]

    @cached_property
    def _with_weak(self) -> tuple[Prefilter[Key], set[Key]]:
        return self._prefilter(self._searching(weak=True))

    @cached_property
    def _without_weak(self) -> tuple[Prefilter[Key], set[Key]]:
        return self._prefilter(self._searching(weak=False))

    def _searching(self, weak: bool) -> list[Key]:
        resting = ("noise",) if weak else ("noise", "hint")
        return [key for key in self._keys if self.patterns[key[0]].rank not in resting]

    def _prefilter(self, keys: list[Key]) -> tuple[Prefilter[Key], set[Key]]:
        markers = [((-1 - n, 0), marker, False) for n, dialect in enumerate(DIALECTS) for marker in dialect.markers]
        return Prefilter([*markers, *self._literals(keys)]), self._unfiltered(keys)

    def _literals(self, keys: list[Key]) -> Iterator[tuple[Key, str, bool]]:
        for n, index in keys:
            pattern = self.patterns[n]
            caseless = is_caseless(pattern.regexes[index])
            yield from (((n, index), literal, caseless) for literal in pattern.literals[index] or ())

    def _unfiltered(self, keys: list[Key]) -> set[Key]:
        return {(n, index) for n, index in keys if self.patterns[n].literals[index] is None}


class _Reading:
    """The state of one scan."""

    def __init__(self, scanner: Scanner, log: LogStream) -> None:
        self.scanner, self.log = scanner, log
        self.outline, self.matcher = Outline(), Matcher(log.text)
        self.dialects = [dialect(log, self.outline) for dialect in DIALECTS]
        self.hits: list[Hit] = []
        self.weak_hits: deque[Hit] = deque(maxlen=2 * MOST_WEAK_HITS)
        self.strong_lines = self.weak_lines = 0
        self.passed_over = False

    def read(self) -> Scan:
        log = self.log
        for block in log:
            if self.strong_lines < MOST_HITS or log.is_ending:
                self._read_block(block, weak=self.weak_lines < MOST_WEAK_HITS or log.is_ending)
            else:
                self.passed_over = True
        self.outline.close(log, log.last_line)
        ending = [text for _, text in log.passage(log.last_line - 20, log.last_line).lines() if text]
        self.outline.passed = bool(ending) and any(each.passed(ending[-1]) for each in self.dialects)
        hits = sorted([*self.hits, *self.weak_hits], key=lambda hit: hit.line)
        return Scan(hits, self.outline, log.cleaner, log.unread, self._doubt(), self.scanner)

    def _doubt(self) -> str | None:
        if self.passed_over:
            return f"the log has over {MOST_HITS:,} error lines, so only its two ends were searched"
        if self.matcher.stopped:
            return f"the pattern `{min(self.matcher.stopped)}` took too long and was stopped"
        return None

    def _read_block(self, block: Block, weak: bool) -> None:
        patterns = self.scanner.patterns
        for number, found in self.scanner.candidates(block, weak):
            raw, keys = block.lines[number - block.first], sorted(found)
            if keys[0][0] < 0:
                self._show_dialects(number, raw, keys)
            if number >= self.outline.current.output:
                text = self.log.cleaner.clean(raw)
                if matches := self.matcher.matches(number, text, [(patterns[n], i) for n, i in keys if n >= 0]):
                    self._keep(matches)

    def _show_dialects(self, number: int, raw: bytes, keys: list[Key]) -> None:
        message = self.log.cleaner.message(raw)
        for dialect in (self.dialects[-1 - n] for n, _ in keys if n < 0):
            if any(marker in message for marker in dialect.markers):
                self.strong_lines += 1
                dialect.see(number, message)

    def _keep(self, matches: list[Match]) -> None:
        best = matches[0]
        is_weak = all(match.pattern.rank == "hint" for match in matches)
        self.weak_lines += is_weak
        if noise := self.scanner.is_noise(self.matcher, best.line, best.text):
            matches = sorted([noise, *matches], key=lambda match: match.precedence, reverse=True)
            if matches[0] is noise and not noise.pattern.is_limited:
                return
        self.strong_lines += not is_weak
        for match in matches:
            match.shorten()
        hit = Hit(matches, self.log.passage(best.line - ABOVE, best.line + BELOW))
        (self.weak_hits if is_weak else self.hits).append(hit)
