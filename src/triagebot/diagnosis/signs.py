"""Every sign of failure in a failed step, shown or not. An excuse must account for each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..knowledge import find, reads_as
from ..model.findings import RUNNER, Sign, SignKind, Wording
from ..model.lines import lasting_name
from ..patterns.matcher import Match
from ..redact import redact
from .candidates import FAILURE_RANKS, Candidate, spanned
from .findings import finding
from .guess import only_sums_up, plain_tail
from .pool import Pool
from .signature import signature, wording_of_line
from .steps import FailedStep

LAST_LINES = 8  # of a step that failed in a way that no pattern knows; they may be all that tells what it was
TELLING_END = 5  # distinct lines that are enough to tell one ending from another

_UNITS = ("package", "suite", "task", "project")  # captures of a roll-up that name what failed


def signs_in(step: FailedStep, pool: Pool) -> list[Sign]:
    """One for each distinct line, but those that a passing run prints too."""
    distinct: dict[object, Sign] = {}
    for sign in (*_each_sign(step, pool), *_loose_ends(step)):
        key = (
            sign.kind,
            sign.stream,
            sign.owner,
            sign.failures,
            sign.wording.shape,
            sign.wording.values,
            sign.hidden and sign.hidden.file,
        )
        distinct[key] = replace(distinct[key], count=distinct[key].count + sign.count) if key in distinct else sign
    return list(distinct.values())


def in_earlier_steps(pool: Pool) -> Iterator[Sign]:
    """A symptom or a guess, such as a missing file, may follow from an error that an earlier step went on after."""
    if any(failure.rank == "cause" for failure in pool.shown()):
        return
    start = min((step.part.first for step in pool.by_step if step.part), default=0)
    earlier = (FailedStep(pool.scan, part, part.name) for part in pool.scan.outline.steps if part.last < start)
    seen = set()
    for step in earlier:
        for alarm in step.alarms:
            wording = replace(wording_of_line(alarm.text), values=())
            if wording.shape not in seen and _kind(alarm.text, None, False, False) == "error":
                seen.add(wording.shape)
                sign = Sign(line=alarm.line, step=redact(step.name or "") or None, kind="alarm", wording=wording)
                if not pool.is_noise(alarm.line, alarm.text, step) and _beside_passing(sign, pool):
                    yield sign


def ending_of(step: FailedStep, pool: Pool) -> str | None:
    """A digest of the step's last lines, if they are its own, and one of them speaks of trouble."""
    lines = [text for _, text in plain_tail(pool.by_step[step], step, pool) if text not in pool.passing][-LAST_LINES:]
    wordings = [wording_of_line(text) for text in lines]
    if len({wording.shape for wording in wordings}) < TELLING_END or not any(
        reads_as("trouble", text) for text in lines
    ):
        return None
    return signature("ending", [f"{wording.shape} {wording.values}" for wording in wordings])


def harmless_lines(step: FailedStep, pool: Pool) -> set[int]:
    """Those that the runner marks as warnings, or as output of tests that passed.

    They count so only beside a quarantined test, whose excuse has no matching run to show which lines are usual.
    """
    quarantines = [pattern for pattern in pool.scan.scanner.patterns if pattern.is_quarantine]
    tests = (candidate.test or "" for candidate in pool.by_step[step] if candidate.shown and candidate.is_test)
    if not quarantines or not any(pattern.names(test) for test in tests for pattern in quarantines):
        return set()
    return _lines_of(_harmless_notes(step, pool))


def _harmless_notes(step: FailedStep, pool: Pool) -> list[Match]:
    return [note for note in step.notes if note.pattern.spec.get("harmless") and pool.applies(note.pattern, step)]


def _lines_of(notes: Iterable[Match]) -> set[int]:
    return {line for note in notes for line in range(note.first, note.last + 1) if note.owns(line)}


def _each_sign(step: FailedStep, pool: Pool) -> Iterator[Sign]:
    candidates = pool.by_step[step]
    shown = [candidate for candidate in candidates if candidate.shown]
    by_line = {candidate.line: candidate for candidate in candidates}
    lines = {alarm.line: (alarm.text, alarm.count) for alarm in step.alarms}
    lines |= {line: (text, 1) for line, text in step.tail if line not in lines}
    lines |= {line: (candidate.text, 1) for line, candidate in by_line.items() if line not in lines}
    harmless = spanned(set(lines), (candidate for candidate in candidates if candidate.harmless))
    notes = _harmless_notes(step, pool) if any(failure.is_test for failure in shown) else []
    harmless |= harmless_lines(step, pool) | _lines_of(note for note in notes if "heading" in note.captures)
    logged = _lines_of(notes)
    owners, own_lines = _owners(shown, set(lines))
    # Where no pattern knows the failure, the step's last lines count whatever they say.
    unknown = all(failure.is_guess or failure.generic for failure in shown)
    last = {line for line, _ in plain_tail(candidates, step, pool)[-LAST_LINES if unknown else -1 :]}
    name = redact(step.name) if step.name else None
    streams = {alarm.line: alarm.stream for alarm in step.alarms}

    for line, (text, count) in sorted(lines.items()):
        candidate, owner = by_line.get(line), owners.get(line)
        kind = "part" if line in own_lines else _kind(text, candidate, step.is_marked(line), line in last)
        if kind is None or (line in harmless and not owner) or (not candidate and pool.is_noise(line, text, step)):
            continue
        sign = Sign(line=line, step=name, wording=wording_of_line(text), kind=kind, count=count, owner=owner)
        if stream := streams.get(line):
            sign = replace(sign, stream=lasting_name(tuple(map(redact, stream))))
        if candidate and candidate.rank in FAILURE_RANKS and not owner and not candidate.is_transient:
            yield replace(sign, hidden=finding([candidate]))
        elif kind == "part":
            yield sign
        elif line in logged:  # by a test, which did not fail by it: its values vary, and it blames nobody
            logged_line = replace(sign, kind="alarm", wording=replace(sign.wording, values=()))
            yield from filter(None, [_beside_passing(logged_line, pool)])
        elif compared := _beside_passing(_as_compared(sign, text, candidate, pool), pool):
            yield _without_plurals(compared) if compared.kind == "summary" else compared


def _loose_ends(step: FailedStep) -> Iterator[Sign]:
    """A tool that ends without its closing words may have died, unless it ends so in the other run too."""
    for note in (note for note in step.notes if "unfinished" in note.captures):
        wording = Wording(signature(note.pattern.id, [note.captures["unfinished"]]), (), redact(note.text))
        yield Sign(line=note.line, step=redact(step.name or "") or None, kind="summary", wording=wording)


def _owners(shown: list[Candidate], lines: set[int]) -> tuple[dict[int, str], set[int]]:
    """The signature of the failure that each line belongs to, and the lines that went into those failures."""
    owners: dict[int, str] = {}
    own_lines: set[int] = set()
    for failure in shown:
        mark = failure.signature()
        for mention in failure.mentions:
            owners |= dict.fromkeys(mention.among(lines), mark)
            if mention.is_test or mention is failure:
                own_lines |= {mention.line, *(mention.match.context_lines if mention.match else ())}
    return owners, own_lines


def _kind(text: str, candidate: Candidate | None, is_marked: bool, is_last: bool) -> SignKind | None:
    rank = candidate.rank if candidate and candidate.match else None
    if rank in ("noise", "retried") or (rank == "roll-up" and candidate and candidate.category == RUNNER):
        return None
    if rank in FAILURE_RANKS:
        return "error"
    if rank == "roll-up":
        return "summary"
    if reads_as("frame", text) or (reads_as("low-level", text) and not is_marked):
        return "summary" if is_last and not reads_as("warning", text) else None
    if not (rank or is_marked) and reads_as("all-clear", text) and not reads_as("not-all-clear", text):
        return None
    if not (rank or is_marked or reads_as("alarming", text) or reads_as("suspicious", text)):
        return "alarm" if reads_as("complaint", text) else "summary" if is_last else None
    if only_sums_up(text) or reads_as("pointer", text):
        return "summary"
    return "error" if rank or is_marked or reads_as("failure", text) else "alarm"


def _as_compared(sign: Sign, text: str, candidate: Candidate | None, pool: Pool) -> Sign:
    """The numbers of a summary differ with every test that is added, and those of a test's own log with every run."""
    if sign.kind != "summary":
        return replace(sign, wording=replace(sign.wording, values=())) if sign.owner else sign
    counted = find("failure-count", text)
    failures = sum(int(found["count"]) for found in counted.re.finditer(text)) if counted else 0  # errors count too
    sign = replace(sign, wording=replace(sign.wording, values=()), failures=failures)
    if candidate is None or candidate.rank != "roll-up" or candidate.pattern is None:
        return sign
    if units := [candidate.captures[name] for name in _UNITS if name in candidate.captures]:
        told = [f"{failure.test} {' '.join(failure.captures.values())}" for failure in pool.shown()[:500]]
        is_explained = any(unit in failure for unit in units for failure in told)
        return sign if is_explained or "task" in candidate.captures else replace(sign, kind="error")
    if counted or only_sums_up(text):
        return replace(sign, wording=Wording(candidate.pattern.id, (), sign.wording.text))
    return sign


def _without_plurals(summary: Sign) -> Sign:
    """`1 file` there may be `2 files` here, with a remark in brackets."""
    if summary.wording.shape != wording_of_line(summary.wording.text).shape:  # it is known by its pattern
        return summary
    shape = wording_of_line(re.sub(r"s\b| \([^()]*\d[^()]*\)", "", summary.wording.text)).shape
    return replace(summary, wording=replace(summary.wording, shape=shape))


def _beside_passing(sign: Sign, pool: Pool) -> Sign | None:
    """None where a passing run has the line, or has it with values that vary by themselves."""
    variants = pool.passing.wordings.get(sign.wording.shape) if pool.passing.scans else None
    if not variants or sign.failures:
        return sign
    if not sign.wording.values or sign.wording.values in variants or len(variants) > 1:
        return None
    [(values, text)] = variants.items()
    return replace(sign, in_passing=Wording(sign.wording.shape, values, redact(text)))
