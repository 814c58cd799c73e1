"""Read a log once, in bounded memory, and keep the lines that patterns match."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from time import thread_time

from ..logs.dialects import MARKERS, StepReader
from ..logs.outline import Outline
from ..logs.stream import Block, LogStream, Passage
from ..patterns.library import Library
from ..patterns.matcher import Match, Matcher
from ..patterns.prefilter import IS_FAST, Key, Prefilter, Sought, lines_of

MOST_HITS = 10_000  # past this the middle of the log is passed over
MOST_WEAK_HITS = 3_000  # past this the catch-alls rest until the log's end
MOST_MARKERS = 50_000  # the runner's own lines, such as `##[error]`
MOST_MATCHED = 100_000  # lines that any pattern matches, roll-ups and noise too
LINE = 500  # characters; a longer line counts as several of those
SEARCH_BUDGET = 30 if IS_FAST else 600  # seconds of CPU time, for a log that is full of near misses
READ_BUDGET = SEARCH_BUDGET + 15  # likewise, for all the work on one log
MARKER = (-1, 0)
ABOVE, BELOW, FARTHEST_BELOW = 8, 6, 24  # lines kept around a hit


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
    unread: str | None  # why the log was not read whole
    doubt: str | None  # why a failure may have been missed though it was
    hints_lost: bool  # some lines that only catch-alls match were not kept
    scanner: "Scanner"


class Scanner:
    """Scans any number of logs with one library. With `naive`, every regex meets every line.

    A key is the index of a pattern and that of one of its regexes. MARKER stands for the CI's own lines.
    """

    def __init__(self, library: Library, naive: bool = False) -> None:
        self.patterns, self._naive = library.patterns, naive

    def scan(self, chunks: Iterable[bytes]) -> Scan:
        """Raises NotALog."""
        return _Reading(self, LogStream(chunks, READ_BUDGET)).read()

    def candidates(self, block: Block, weak: bool) -> dict[int, frozenset[Key]]:
        """Each line that is worth a look, by its index, and what it may match."""
        filters = [self._strong, self._weak] if weak else [self._strong]
        found = lines_of(block.data, [each for prefilter, _ in filters for each in prefilter.find(block.data)])
        if always := frozenset(key for _, keys in filters for key in keys):
            return {index: always.union(found.get(index, ())) for index in range(block.count)}
        return found

    def noise(self, matcher: Matcher, number: int, text: str) -> list[Match]:
        """Noise is common, so it is looked for only on lines that matter for another reason."""
        prefilter, always = self._noise
        keys = sorted({*always, *(key for _, keys in prefilter.find(f"{text}\n".encode()) for key in keys)})
        return matcher.matches(number, text, [(self.patterns[n], index) for n, index in keys])

    @cached_property
    def _noise(self) -> tuple[Prefilter, list[Key]]:
        return self._filter(self._sought(lambda rank: rank == "noise"))

    @cached_property
    def _strong(self) -> tuple[Prefilter, list[Key]]:
        markers = Sought(MARKER, MARKERS)
        return self._filter([markers, *self._sought(lambda rank: rank not in ("noise", "hint", "note"))])

    @cached_property
    def _weak(self) -> tuple[Prefilter, list[Key]]:
        return self._filter(self._sought(lambda rank: rank == "hint"))

    def _filter(self, sought: list[Sought]) -> tuple[Prefilter, list[Key]]:
        """A prefilter, and what it cannot look for, which is tried on every line."""
        always = [each.key for each in sought if self._naive or (each.regex and not each.literals)]
        return Prefilter(each for each in sought if each.literals and not self._naive), always

    def _sought(self, has_rank: Callable[[str], bool]) -> list[Sought]:
        return [
            Sought((n, index), pattern.literals[index] or (), source)
            for n, pattern in enumerate(self.patterns)
            if has_rank(pattern.rank)
            for index, source in enumerate(pattern.regexes)
        ]


class _Reading:
    """The state of one scan."""

    def __init__(self, scanner: Scanner, log: LogStream) -> None:
        self.scanner, self.log = scanner, log
        self.steps, self.matcher = StepReader(log), Matcher(log.line, log.may_hold)
        self.hits: list[Hit] = []
        self.weak_hits: deque[Hit] = deque(maxlen=MOST_WEAK_HITS)
        self.weak_lines = self.matched = 0
        self.seconds = 0.0
        self.passed_over: str | None = None  # why

    def read(self) -> Scan:
        log = self.log
        for block in log:
            if not log.is_ending and (excess := self.passed_over or self._excess()):
                self.passed_over = excess
                continue
            started = thread_time()
            self._read_block(block, weak=self.weak_lines < MOST_WEAK_HITS or log.is_ending)
            self.seconds += thread_time() - started
        hits = sorted([*self.hits, *self.weak_hits], key=lambda hit: hit.line)
        hints_lost = max(self.weak_lines, len(self.weak_hits)) >= MOST_WEAK_HITS
        return Scan(hits, self.steps.finish(), log.unread, self._doubt(), hints_lost, self.scanner)

    def _excess(self) -> str | None:
        if len(self.hits) >= MOST_HITS or self.steps.marked >= MOST_MARKERS:
            return f"has over {MOST_HITS:,} error lines"
        if self.matched >= MOST_MATCHED:
            return "has too much text that patterns match"
        return f"took over {SEARCH_BUDGET} seconds to search" if self.seconds > SEARCH_BUDGET else None

    def _doubt(self) -> str | None:
        if self.passed_over:
            return f"the log {self.passed_over}, so only its two ends were searched"
        if self.matcher.stopped:
            return f"the pattern `{min(self.matcher.stopped)}` took too long and was stopped"
        return None

    def _read_block(self, block: Block, weak: bool) -> None:
        patterns, outline = self.scanner.patterns, self.steps.outline
        for index, found in self.scanner.candidates(block, weak).items():
            number, keys = block.first + index, sorted(found)
            if keys[0] == MARKER:
                self.steps.see(number)
            if keys[-1][0] >= 0 and number >= outline.current.output:
                text = self.log.text(number) or ""
                if matches := self.matcher.matches(number, text, [(patterns[n], i) for n, i in keys if n >= 0]):
                    self._keep(matches)

    def _keep(self, matches: list[Match]) -> None:
        best = matches[0]
        self.matched += 1 + len(best.text) // LINE
        self.weak_lines += all(match.pattern.rank == "hint" for match in matches)
        if noise := self.scanner.noise(self.matcher, best.line, best.text):
            matches = sorted([*noise, *matches], key=lambda match: match.precedence, reverse=True)
            if matches[0] in noise and not matches[0].pattern.is_limited:
                return
        for match in matches:
            match.shorten()
        reach = min(max(BELOW, *(match.last - best.line for match in matches)), FARTHEST_BELOW)
        hit = Hit(matches, self.log.passage(best.line - ABOVE, best.line + reach))
        (self.weak_hits if all(map(_is_fallback, matches)) else self.hits).append(hit)


def _is_fallback(match: Match) -> bool:
    """It never outranks a cause, so losing it cannot change the headline of a log that has one."""
    return match.pattern.rank in ("hint", "roll-up") and "failures" not in match.captures
