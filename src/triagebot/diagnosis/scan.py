"""Read a log once, in bounded memory, and keep the lines that patterns match."""

from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from time import thread_time

from .. import knowledge
from ..logs.dialects import StepReader
from ..logs.kept import KeptLines
from ..logs.outline import Outline
from ..logs.stream import Block, LogStream, Passage
from ..model.lines import Line, Stream, kept
from ..patterns.library import Library
from ..patterns.matcher import Match, Matcher, literal_check
from ..patterns.pattern import Pattern
from ..patterns.prefilter import IS_FAST, Key, Prefilter, Sought, lines_of

MOST_HITS = 20_000  # past this the middle of the log is passed over
MOST_OF_A_PATTERN = 3_000  # lines, past which it rests until the log's end
MOST_REPEATS = 600  # matched lines that differ only in their digits, past which the rest are passed over
MOST_WEAK_HITS = 3_000  # past this the catch-alls rest until the log's end
MOST_NOTES = 20_000
MOST_ALARMS = 20_000
MOST_ALIKE_ALARMS = 100  # in one step, that differ only in their digits; the rest are counted
MOST_MARKERS = 50_000  # the runner's own lines, such as `##[error]`
MOST_MATCHED = 100_000  # lines that any pattern matches, roll-ups and noise too
LINE = 500  # characters; a longer line counts as several of those
SEARCH_BUDGET = 30 if IS_FAST else 600  # seconds of CPU time, for a log that is full of near misses
READ_BUDGET = SEARCH_BUDGET + 15  # likewise, for all the work on one log
MARKER = (-1, 0)
ABOVE, BELOW, FARTHEST_BELOW = 8, 6, 24  # lines kept around a hit

LONGEST_OUTPUT = 420  # lines kept below a failure or a summary; a pattern's block has at most 400
FARTHEST = 100  # lines from a harmless note to an alarm that it may cover

_DIGITS = b"0123456789"
_Check = tuple[tuple[Pattern, int], Callable[[str], bool]]


@dataclass(slots=True)
class Hit:
    """A line that patterns match."""

    matches: list[Match]  # the one that wins the line first
    passage: Passage

    @property
    def line(self) -> int:
        return self.matches[0].line


@dataclass(slots=True)
class Alarm:
    """A line with a word that may point to a failure. It is weighed only if the job might be excused."""

    line: int
    text: str
    stream: Stream = ()
    count: int = 1  # with those like it that were not kept


@dataclass(frozen=True, eq=False)
class Scan:
    hits: list[Hit]
    notes: list[Match]  # what says how far a tool got, whichever pattern won the line
    alarms: list[Alarm]
    outline: Outline
    unread: str | None  # why the log was not read whole
    doubt: str | None  # why a failure may have been missed, though the log was read whole
    alarms_lost: bool  # there were too many to keep
    scanner: "Scanner"
    kept: KeptLines  # the output of failures, and what follows a runner's summary


class Scanner:
    """A scanner of any number of logs with one library. With `naive`, every regex meets every line.

    A key is the index of a pattern and that of one of its regexes. MARKER stands for the CI's own lines.
    """

    def __init__(self, library: Library, naive: bool = False, compared: bool = True) -> None:
        # Alarming lines matter only to an excuse, so they are kept only if logs are `compared` or issues are known.
        self.patterns, self._naive = library.patterns, naive
        self.harmless = frozenset(
            (n, index)
            for n, pattern in enumerate(self.patterns)
            if pattern.spec.get("harmless")
            for index in range(len(pattern.regexes))
        )
        self.expired_quarantines = library.expired_quarantines
        self.keeps_alarms = compared or any(pattern.known_issue for pattern in self.patterns)
        self.checks = lru_cache(maxsize=4096)(self._checks)  # the same few regexes keep meeting on a line

    def scan(self, chunks: Iterable[bytes]) -> Scan:
        """Read the log, or raise NotALog."""
        return _Reading(self, LogStream(chunks, READ_BUDGET)).read()

    def candidates(self, block: Block, markers: tuple[str, ...], weak: bool) -> dict[int, frozenset[Key]]:
        """Return each line that is worth a look, by its index, and what it may match."""
        filters = [(_markers_filter(markers), [MARKER] if self._naive else []), self._strong]
        if weak:
            filters.append(self._weak)
        found = lines_of(block.data, [place for prefilter, _ in filters for place in prefilter.find(block.data)])
        if always := frozenset(key for _, keys in filters for key in keys):
            return {index: always.union(found.get(index, ())) for index in range(block.count)}
        return found

    def alarming(self, block: Block) -> Iterable[int]:
        """Return the index of each line with an alarming word."""
        return lines_of(block.data, self._alarms.find(block.data)) if self.keeps_alarms else ()

    def noise(self, matcher: Matcher, number: int, text: str) -> list[Match]:
        """Return the noise patterns that match the line. Noise is common, so only lines that matter are tried."""
        return self._on_line(self._noise, matcher, number, text)

    def notes_in(self, script: Sequence[str]) -> list[Match]:
        """Return the notes that match a step's script, such as a flag that makes a command stop early."""
        matcher = Matcher(dict(enumerate(map(Line, script))).get)
        found = (match for at, line in enumerate(script) for match in self._on_line(self._strong, matcher, at, line))
        return [match for match in found if match.pattern.rank == "note" and not match.pattern.spec.get("tally")]

    def _checks(self, keys: frozenset[Key]) -> list[_Check]:
        """Return each of these regexes with a quick test of whether a line is worth cleaning for it."""
        regexes = [(self.patterns[n], index) for n, index in sorted(keys - {MARKER})]
        return [((pattern, index), literal_check(pattern.regexes[index])) for pattern, index in regexes]

    def _on_line(self, sought: tuple[Prefilter, list[Key]], matcher: Matcher, number: int, text: str) -> list[Match]:
        prefilter, always = sought
        keys = sorted({*always, *(key for _, keys in prefilter.find(f"{text}\n".encode()) for key in keys)})
        return matcher.matches(number, text, [(self.patterns[n], index) for n, index in keys])

    @cached_property
    def _alarms(self) -> Prefilter:
        return Prefilter([Sought((0, 0), tuple(knowledge.entries()["alarm-cues"]["words"]), "(?i)")])

    @cached_property
    def _noise(self) -> tuple[Prefilter, list[Key]]:
        return self._filter("noise")

    @cached_property
    def _strong(self) -> tuple[Prefilter, list[Key]]:
        return self._filter(None)

    @cached_property
    def _weak(self) -> tuple[Prefilter, list[Key]]:
        return self._filter("hint")

    def _filter(self, rank: str | None) -> tuple[Prefilter, list[Key]]:
        """Return a prefilter, and what it cannot look for, which is tried on every line."""
        sought = _sought(self.patterns, rank, self.keeps_alarms)
        always = [one.key for one in sought if self._naive or not one.literals]
        return Prefilter(one for one in sought if one.literals and not self._naive), always


@lru_cache(maxsize=16)
def _sought(patterns: tuple[Pattern, ...], rank: str | None, with_harmless: bool) -> list[Sought]:
    """Return the regexes of noise or of hints. With no rank, return all the others."""
    return [
        Sought((n, index), tuple(pattern.literals[index] or ()), source)
        for n, pattern in enumerate(patterns)
        if (pattern.rank == rank if rank else pattern.rank not in ("noise", "hint"))
        and (with_harmless or not pattern.spec.get("harmless"))
        for index, source in enumerate(pattern.regexes)
    ]


class _Reading:
    """The state of one scan."""

    def __init__(self, scanner: Scanner, log: LogStream) -> None:
        self.scanner, self.log = scanner, log
        self.steps, self.matcher = StepReader(log), Matcher(log.line, log)
        self.hits: list[Hit] = []
        self.weak_hits: deque[Hit] = deque(maxlen=MOST_WEAK_HITS)
        self.notes: list[Match] = []
        self.kept = KeptLines()
        self.alarms: dict[tuple[int, bytes], list[Alarm]] = {}  # by step, and by the line less its digits
        self.alarming: list[int] = []  # the lines of the block at hand
        self.is_alarming: dict[bytes, bool] = {}  # by the line less its digits
        self.repeats: Counter[bytes] = Counter()  # of matched lines, likewise
        self.failures: set[bytes] = set()  # those of them that a pattern takes for a failure
        self.won: Counter[Pattern] = Counter()  # such lines, by their pattern
        self.flooded = False  # some of them were passed over
        self.flood: set[bytes] = set()  # repeats that need not even be searched
        self.weak_lines = self.matched = self.alarm_count = 0
        self.seconds = 0.0
        self.passed_over: str | None = None  # why the middle of the log was not searched

    def read(self) -> Scan:
        log = self.log
        for block in log:
            if not log.is_ending and (excess := self.passed_over or self._excess()):
                self.passed_over = excess
                continue
            started = thread_time()
            self.alarming = self._alarming_lines(block)
            self._read_block(block, weak=self.weak_lines < MOST_WEAK_HITS or log.is_ending)
            self._keep_alarms(block)
            self.seconds += thread_time() - started
        hits = sorted([*self.hits, *self.weak_hits], key=lambda hit: hit.line)
        alarms = sorted((alarm for alike in self.alarms.values() for alarm in alike), key=lambda alarm: alarm.line)
        lost = self.alarm_count > MOST_ALARMS
        return Scan(
            hits, self.notes, alarms, self.steps.finish(), log.unread, self._doubt(), lost, self.scanner, self.kept
        )

    def _excess(self) -> str | None:
        if len(self.hits) >= MOST_HITS or self.steps.marked >= MOST_MARKERS:
            return f"has over {MOST_HITS:,} error lines"
        if self.matched >= MOST_MATCHED:
            return "has too much text that patterns match"
        return f"took over {SEARCH_BUDGET} seconds to search" if self.seconds > SEARCH_BUDGET else None

    def _doubt(self) -> str | None:
        if self.passed_over:
            return f"the log {self.passed_over}, so only its two ends were searched"
        if self.flooded or len(self.notes) >= MOST_NOTES:
            return "the log repeats an error too often for every repeat to be read"
        if self.matcher.stopped:
            return f"the pattern `{min(self.matcher.stopped)}` took too long and was stopped"
        return None

    def _read_block(self, block: Block, weak: bool) -> None:
        if self.flooded and not self.log.is_ending:
            block = self._without_flood(block)
        for index, keys in self.scanner.candidates(block, self.steps.markers, weak).items():
            number, raw = block.first + index, block.lines[index]
            if MARKER in keys:
                self.steps.see(number, raw.decode(errors="replace"))
            if not self.scanner.harmless.isdisjoint(keys) and not self._is_near_alarm(number, block):
                keys -= self.scanner.harmless
            if keys and number >= self.steps.outline.current.output:
                shape = _shape(raw)
                if regexes := self._worth_trying(raw, shape, keys):
                    self._match(number, shape, regexes)

    def _without_flood(self, block: Block) -> Block:
        lines = [b"" if _shape(raw) in self.flood else raw for raw in block.lines]
        return Block(block.first, b"\n".join([*lines, b""]))

    def _worth_trying(self, raw: bytes, shape: bytes, keys: frozenset[Key]) -> list[tuple[Pattern, int]]:
        """Return the regexes to try on the line. A flood's repeats get none, to leave room for a rare error."""
        if self.repeats.get(shape, 0) >= MOST_REPEATS and not self.log.is_ending:
            self.flooded |= shape in self.failures
            if MARKER not in keys:
                self.flood.add(shape)
            return []
        text = raw.decode(errors="replace")
        regexes = [regex for regex, may_match in self.scanner.checks(keys) if may_match(text)]
        if self.flooded and not self.log.is_ending:
            regexes = [regex for regex in regexes if self.won[regex[0]] < MOST_OF_A_PATTERN]
        return [regex for regex in regexes if regex[0].rank != "note" or self._has_room_for(regex[0])]

    def _match(self, number: int, shape: bytes, regexes: list[tuple[Pattern, int]]) -> None:
        matches = self.matcher.matches(number, self.log.text(number) or "", regexes)
        self.notes += [match for match in matches if match.pattern.is_note and self._has_room_for(match.pattern)]
        if self.scanner.keeps_alarms:
            for match in filter(_heads_output, matches):
                self.kept.keep(self.log, match.first, number + LONGEST_OUTPUT)
        matches = [match for match in matches if match.pattern.rank != "note"]
        # The unmatched lines of a flood's errors repeat too.
        if matches or (self.flooded and (shape in self.repeats or len(self.repeats) < MOST_HITS)):
            self.repeats[shape] += 1
        if matches and (hit := self._keep(matches)) and not all(map(_is_fallback, hit.matches)):
            self.failures.add(shape)
            self.won[winner := hit.matches[0].pattern] += 1
            self.flooded |= self.won[winner] >= MOST_OF_A_PATTERN

    def _has_room_for(self, note: Pattern) -> bool:
        """Return True if the note can be kept. Harmless ones get half the room, as losing one excuses nothing."""
        return len(self.notes) < (MOST_NOTES // 2 if note.spec.get("harmless") else MOST_NOTES)

    def _alarming_lines(self, block: Block) -> list[int]:
        """Return the block's alarming lines. Most lines with a cue only name something, as `-Werror` does."""
        if self.alarm_count > MOST_ALARMS:
            return []
        found = []
        for index in self.scanner.alarming(block):
            if (verdict := self.is_alarming.get(shape := _shape(block.lines[index]))) is None:
                text = (self.log.text(block.first + index) or "").replace("0", "1")  # `0 errors` may be 3 next time
                verdict = len(block.lines[index]) > LINE or _may_be_trouble(text)
                if len(self.is_alarming) < MOST_MATCHED:
                    self.is_alarming[shape] = verdict
            if verdict:
                found.append(block.first + index)
        return found

    def _is_near_alarm(self, number: int, block: Block) -> bool:
        """Return True if an alarm is near. Notes on harmless output matter only if they can clear one."""
        nearest = bisect_right(self.alarming, number - ABOVE)
        following = self.alarming[nearest] if nearest < len(self.alarming) else block.first + block.count
        return following - number <= FARTHEST

    def _keep_alarms(self, block: Block) -> None:
        steps = self.steps.outline.steps
        for number in self.alarming:
            index = number - block.first
            step = bisect_right(steps, number, key=lambda step: step.first)
            alike = self.alarms.setdefault((step, _shape(block.lines[index])), [])
            if len(alike) < MOST_ALIKE_ALARMS:
                self.alarm_count += 1
                line = self.log.line(number) or Line("")
                alike.append(Alarm(number, kept(line.text), line.stream))
            else:
                alike[-1].count += 1

    def _keep(self, matches: list[Match]) -> Hit | None:
        best = matches[0]
        self.matched += 1 + len(best.text) // LINE
        self.weak_lines += all(match.pattern.rank == "hint" for match in matches)
        if noise := self.scanner.noise(self.matcher, best.line, best.text):
            matches = sorted([*noise, *matches], key=lambda match: match.precedence, reverse=True)
            if matches[0] in noise and not matches[0].pattern.is_limited:
                return None
        for match in matches:
            match.shorten()
        reach = min(max(BELOW, *(match.last - best.line for match in matches)), FARTHEST_BELOW)
        is_weak = all(map(_is_fallback, matches))  # such a line is seldom shown
        passage = self.log.passage_for_later if is_weak else self.log.passage
        hit = Hit(matches, passage(best.line - ABOVE, best.line + reach))
        (self.weak_hits if is_weak else self.hits).append(hit)
        return hit


@cache
def _markers_filter(markers: tuple[str, ...]) -> Prefilter:
    return Prefilter([Sought(MARKER, markers)])


def _may_be_trouble(text: str) -> bool:
    words = any(knowledge.reads_as(name, text) for name in ("alarming", "suspicious", "failure"))
    return words and (not knowledge.reads_as("all-clear", text) or knowledge.reads_as("not-all-clear", text))


def _shape(raw: bytes) -> bytes:
    return raw[:LINE].translate(None, _DIGITS)


def _heads_output(match: Match) -> bool:
    is_summary = "summary" in match.captures or (match.pattern.spec.get("tally") and "suite" not in match.captures)
    return bool(is_summary) or match.pattern.rank in ("cause", "symptom", "detail")


def _is_fallback(match: Match) -> bool:
    """Return True for a match that never outranks a cause, so that losing it cannot change such a log's headline."""
    return match.pattern.rank in ("hint", "roll-up") and "failures" not in match.captures
