"""Every line of a failed step that may tell of a failure, shown or not. An excuse must account for each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..knowledge import reads_as
from ..model.findings import RUNNER, UNNAMED_FAILURES, Comparable, Sign, SignKind, Wording
from ..model.lines import Stream, lasting_name
from ..patterns.matcher import Match
from ..redact import redact
from .candidates import FAILURE_RANKS, Candidate, spanned
from .findings import finding
from .guess import only_sums_up, own_words, plain_tail
from .pool import Pool
from .progress import failures_counted_in
from .signature import signature, wording_of_line, wording_of_output
from .steps import FailedStep

MOST_SIGNS = 3_000
LAST_LINES = 8  # of a step that failed in a way that no pattern knows; they may be all that tells what it was
TELLING_END = 5  # distinct lines that are enough to tell one ending from another

_COUNTS_FAILURES = re.compile(r"(?i)[1-9]\d* (?:error|fail)")
_EXIT_CODE = re.compile(r"\bexit(?:ed with)? (?:code|status):? (\d{1,3})\b")
_UNITS = ("package", "suite", "project")  # captures of a roll-up that name what failed
_GOALS = ("task", "target")  # and those that name what the build was doing


def signs_of(pool: Pool) -> Comparable:
    found = [sign for step in pool.by_step for sign in _StepLines(step, pool).signs()]
    signs = distinct([*found, *_in_earlier_steps(pool)])
    shapes = {sign.wording.shape for sign in signs if sign.kind != "harmless"}
    passing = map(wording_of_line, pool.passing.alarming if shapes else ())
    in_passing = distinct(Sign(line=0, kind="harmless", wording=line) for line in passing if line.shape in shapes)
    is_whole = len(signs) <= MOST_SIGNS and not (signs and pool.scan.alarms_lost)
    return Comparable(signs[:MOST_SIGNS], in_passing[:MOST_SIGNS], is_whole)


def distinct(signs: Iterable[Sign]) -> tuple[Sign, ...]:
    """Keep the first of each kind of line, with the count of them all."""
    firsts: dict[object, Sign] = {}
    for sign in signs:
        key = (sign.kind, sign.stream, sign.owner, sign.wording.shape, sign.wording.values)
        firsts[key] = replace(firsts[key], count=firsts[key].count + sign.count) if key in firsts else sign
    return tuple(firsts.values())


def name_of_stream(stream: Stream) -> str:
    return lasting_name(tuple(map(redact, stream))) if stream else ""


def ending_of(pool: Pool) -> str | None:
    """Return a digest of the failed steps' last lines, if they speak of trouble or are only a list of files."""
    lines = [text for step in pool.by_step for _, text in _last_lines(step, pool)]
    wordings = [wording_of_output(text) for text in lines]
    is_telling = len({wording_of_line(text).shape for text in lines}) >= TELLING_END
    speaks_of_trouble = is_telling and any(reads_as("trouble", text) for text in lines)
    lists_files = bool(lines) and all(reads_as("only-a-file", text) for text in lines)
    if not speaks_of_trouble and not lists_files:
        return None
    return signature("ending", [f"{wording.shape} {wording.values}" for wording in wordings])


def _last_lines(step: FailedStep, pool: Pool) -> list[tuple[int, str]]:
    return [line for line in plain_tail(pool.by_step[step], step, pool) if line[1] not in pool.passing][-LAST_LINES:]


def harmless_lines(step: FailedStep, pool: Pool) -> set[int]:
    """Return the lines that the runner marks as warnings, or as output of tests that passed.

    They are harmless only beside a quarantined test, whose excuse has no matching run to show which lines are usual.
    """
    quarantines = [pattern for pattern in pool.scan.scanner.patterns if pattern.is_quarantine]
    tests = (candidate.test or "" for candidate in pool.by_step[step] if candidate.shown and candidate.is_test)
    if not quarantines or not any(pattern.names(test) for test in tests for pattern in quarantines):
        return set()
    return lines_of(_harmless_notes(step, pool))


def _harmless_notes(step: FailedStep, pool: Pool) -> list[Match]:
    return [note for note in step.notes if note.pattern.spec.get("harmless") and pool.applies(note.pattern, step)]


def lines_of(notes: Iterable[Match]) -> set[int]:
    return {line for note in notes for line in range(note.first, note.last + 1) if note.owns(line)}


class _StepLines:
    """The lines of one failed step that may tell of a failure, for the second proof to look for in other logs."""

    def __init__(self, step: FailedStep, pool: Pool) -> None:
        self._step, self._pool, candidates = step, pool, pool.by_step[step]
        self._failures = [candidate for candidate in candidates if candidate.shown]
        self._candidates = {candidate.line: candidate for candidate in candidates}
        self._alarms = {alarm.line: alarm for alarm in step.alarms}
        self._tail = dict(step.tail)
        self._texts = self._tail | {candidate.line: candidate.text for candidate in candidates}
        self._texts |= {alarm.line: alarm.text for alarm in step.alarms}
        self._owners, self._in_findings = _owners(self._failures, self._texts, step)
        self._specific_failures = sum(not failure.generic for failure in pool.shown())

        notes = _harmless_notes(step, pool) if any(failure.is_test for failure in self._failures) else []
        self._logged = lines_of(notes)  # by tests, or as warnings
        self._harmless = spanned(set(self._texts), (candidate for candidate in candidates if candidate.harmless))
        self._harmless |= harmless_lines(step, pool) | lines_of(note for note in notes if "heading" in note.captures)

        is_unknown = all(failure.is_guess or failure.generic for failure in self._failures)
        self._objected_to = _objections(step, pool) if is_unknown else set()

    def signs(self) -> Iterator[Sign]:
        name = redact(self._step.name) if self._step.name else None
        for line, text in sorted(self._texts.items()):
            if (kind := self._kind_here(line, text)) is None:
                continue
            sign = Sign(line=line, step=name, kind=kind, wording=wording_of_line(text), owner=self._owners.get(line))
            if alarm := self._alarms.get(line):
                sign = replace(sign, count=alarm.count, stream=name_of_stream(alarm.stream))
            yield sign if kind == "harmless" else self._weighed(sign, text)

    def _kind_here(self, line: int, text: str) -> SignKind | None:
        """Return how the line reads where it stands, or None if nothing will ever be compared with it."""
        step, candidate = self._step, self._candidates.get(line)
        kind = _kind(text, candidate, step.is_marked(line))
        if kind is None and line not in self._objected_to:
            return None
        if candidate is None and (kind == "harmless" or _tells_nothing(line, text, step, self._pool)):
            # Only if it is among the last lines could another run take it for its failure.
            return "harmless" if line in self._tail else None
        if line in self._in_findings or line > step.over:  # the first proof compares the findings
            return "harmless"
        is_chatter = line in self._logged and not reads_as("failure", text)
        if line not in self._owners and (line in self._harmless or is_chatter):
            return "harmless"
        return kind or "alarm"

    def _weighed(self, sign: Sign, text: str) -> Sign:
        candidate = self._candidates.get(sign.line)
        if _sums_up(text, candidate) and not sign.owner:
            if _tells_of_another_exit(text, self._step):
                return sign
            return _as_summary(sign, candidate, self._failures, failures_counted_in(text) - self._specific_failures)
        if sign.owner or sign.line in self._logged:  # what a test logs holds other values in every run
            return replace(sign, kind="alarm", wording=replace(sign.wording, values=()))
        if candidate and candidate.rank in FAILURE_RANKS and not candidate.is_transient:
            return replace(sign, hidden=finding([candidate]))
        return sign


def _objections(step: FailedStep, pool: Pool) -> set[int]:
    """Return the lines that name a place, a file or an address. A check that no pattern knows may say no more."""
    tail = plain_tail(pool.by_step[step], step, pool)
    listed = {line for line, text in tail if reads_as("place", text) or reads_as("only-a-file", text)}
    # Further up, a path within a sentence is more likely to be part of a report of progress.
    return listed | {line for line, text in _last_lines(step, pool) if reads_as("path", text) or "://" in text}


def _tells_of_another_exit(text: str, step: FailedStep) -> bool:
    """Return True if the line has an exit code that is not the step's. Many tools pass on any failure as 1."""
    found = _EXIT_CODE.search(text)
    return bool(found and step.part and step.part.exit_code and int(found[1]) not in (1, step.part.exit_code))


def _tells_nothing(line: int, text: str, step: FailedStep, pool: Pool) -> bool:
    return pool.is_noise(line, text, step) or _is_source_of_a_frame(line, text, step)


def _is_source_of_a_frame(line: int, text: str, step: FailedStep) -> bool:
    """Return True for the line of code that a traceback shows below a frame, whose words tell of no failure."""
    return text.startswith("    ") and reads_as("frame-above-its-source", step.text_at(line - 1) or "")


def _owners(failures: list[Candidate], texts: dict[int, str], step: FailedStep) -> tuple[dict[int, str], set[int]]:
    """Return the signature of the failure that each line belongs to, and the lines that findings were made from."""
    owners: dict[int, str] = {}
    in_findings: set[int] = set()
    lines = set(texts)
    for failure in failures:
        mark = failure.signature()
        for mention in failure.mentions:
            owners |= dict.fromkeys(mention.among(lines), mark)
            if mention.is_test or mention is failure:
                in_findings |= {mention.line, *(mention.match.context_lines if mention.match else ())}
    # A runner may annotate the job with a failure's message once more.
    said_by = {texts[line].strip(): owner for line, owner in owners.items()}
    for line in filter(step.is_marked, lines):
        if owner := said_by.get(texts[line].strip()):
            owners[line] = owner
    return owners, in_findings


def _kind(text: str, candidate: Candidate | None, is_marked: bool) -> SignKind | None:
    """Return how a line reads by itself, or None if nothing in it could ever tell of a failure."""
    rank = candidate.rank if candidate and candidate.match else None
    if rank in ("noise", "retried") or (rank == "roll-up" and candidate and candidate.category == RUNNER):
        return "harmless"
    if rank in (*FAILURE_RANKS, "roll-up"):
        return "error"
    if not (candidate or is_marked or any(reads_as(words, text) for words in ("alarming", "suspicious", "complaint"))):
        return None
    is_all_clear = not rank and reads_as("all-clear", text) and not reads_as("not-all-clear", text)
    if reads_as("frame", text) or (not is_marked and (is_all_clear or reads_as("low-level", text))):
        return "harmless"
    return "error" if rank or is_marked or reads_as("failure", text) else "alarm"


def _sums_up(text: str, candidate: Candidate | None) -> bool:
    rank = candidate.rank if candidate and candidate.match else None
    if rank in (*FAILURE_RANKS, "roll-up"):
        return rank == "roll-up"
    names_a_file = reads_as("only-a-file", text) or reads_as("place", text)
    return (only_sums_up(text) and not names_a_file) or reads_as("pointer", text)


def _as_summary(sign: Sign, candidate: Candidate | None, failures: Sequence[Candidate], unnamed: int) -> Sign:
    """A tool's own line about failures is harmless, unless it counts or names one that was not found."""
    if unnamed > 0:
        return replace(sign, kind="error", count=unnamed, wording=Wording(UNNAMED_FAILURES, (), sign.wording.text))
    is_above_them_all = failures and all(sign.line < one.line for failure in failures for one in failure.mentions)
    is_specific = own_words(sign.wording.text) or _COUNTS_FAILURES.search(sign.wording.text)
    if is_above_them_all and is_specific and not (candidate and candidate.rank == "roll-up"):
        return sign  # it cannot sum up what has not yet happened
    captures = candidate.captures if candidate else {}
    if units := [captures[name] for name in _UNITS if name in captures]:
        told = [f"{failure.test} {' '.join(failure.captures.values())}" for failure in failures[:500]]
        if not any(unit in failure for unit in units for failure in told):
            return replace(sign, kind="error", wording=replace(sign.wording, values=()))
    if failures and captures.keys() & _GOALS:  # it is the first failure's, so that failure's other run has it too
        return replace(sign, kind="alarm", owner=failures[0].signature(), wording=replace(sign.wording, values=()))
    return replace(sign, kind="harmless")


def _in_earlier_steps(pool: Pool) -> Iterator[Sign]:
    """A symptom or a guess, such as a missing file, may follow from an error that an earlier step went on after."""
    if any(failure.rank == "cause" for failure in pool.shown()):
        return
    start = min((step.part.first for step in pool.by_step if step.part), default=0)
    for step in (FailedStep(pool.scan, part, part.name) for part in pool.scan.outline.steps if part.last < start):
        for alarm in step.alarms:
            is_error = _kind(alarm.text, None, False) == "error" and not _sums_up(alarm.text, None)
            if is_error and not pool.is_noise(alarm.line, alarm.text, step):
                wording = replace(wording_of_line(alarm.text), values=())
                yield Sign(line=alarm.line, step=redact(step.name or "") or None, kind="alarm", wording=wording)
