"""Lines that no pattern knows, by how likely each is to be the failure. A tool we never heard of gets only this."""

import re

from ..knowledge import reads_as
from ..model.ci import Ending
from ..model.findings import RUNNER, RUNNER_LOST
from . import crashes
from .candidates import Candidate, Pool
from .score import nearness
from .steps import FailedStep

MOST_GUESSES = 3
WENT_ON = 60  # lines after a symptom, past which the step has plainly lived through it
GAP = 12  # lines; candidates no further apart are one block

_WORD = re.compile(r"[^\W\d_]{2,}")


def show_guesses(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Where the step has no specific failure: the likeliest lines that say what is wrong."""
    shown = [candidate for candidate in candidates if candidate.shown]
    specific = [failure for failure in shown if not failure.generic and failure.category != RUNNER_LOST]
    after = max((failure.span.stop for failure in specific), default=0)
    lived_through = all(failure.rank == "symptom" for failure in specific) and step.end - after > WENT_ON
    if (specific and not lived_through) or crashes.told(shown):
        return
    for symptom in specific:
        symptom.reasons["the step lived through it"] = -30
    alarming = [line for line in _alarming(candidates, step, pool) if line.line > after]
    ends = _block_ends(alarming)
    telling = [line for line in alarming if not only_sums_up(line.text) or step.is_marked(line.line)]
    for candidate in telling:
        candidate.reasons, candidate.outcome = _reasons(candidate, step, ends[candidate]), "is a less likely guess"
    # A step that was stopped from outside ends on an ordinary line, so its last lines are no evidence.
    stopped = len(shown) > len(specific) or pool.job.ending is not Ending.ORDINARY
    for candidate in sorted(telling, key=lambda line: -line.score)[:MOST_GUESSES]:
        if candidate.match or not stopped:
            candidate.shown, candidate.rank, candidate.captures = True, "hint", {}
            candidate.said = _introduced_by(candidate)


def show_last_words(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """With nothing that says what is wrong: a roll-up that names something, else the step's last message."""
    if any(candidate.shown for candidate in candidates) or pool.job.ending is Ending.RUNNER_LOST:
        return
    roll_ups = [candidate for candidate in candidates if candidate.rank == "roll-up"]
    tools = [roll_up for roll_up in roll_ups if roll_up.category != RUNNER]
    last = next(
        (tool for tool in tools if tool.captures.keys() - {"code", "failures", "passed", "skipped", "total"}), None
    )
    if last is None and (lines := plain_tail(candidates, step, pool)):
        telling = [(line, text) for line, text in lines if not _is_aside(text)]
        unindented = [(line, text) for line, text in telling[-GAP:] if not text[0].isspace()]
        candidates.append(last := _from_tail(*(unindented or telling or lines)[-1], step))
    if last := last or next(iter(tools or roll_ups), None):
        last.shown = last.generic = True


def plain_tail(candidates: list[Candidate], step: FailedStep, pool: Pool) -> list[tuple[int, str]]:
    """The step's last lines that are neither roll-ups nor noise nor, if any others are left, a passing run's."""
    roll_ups = {candidate.line for candidate in candidates if candidate.rank == "roll-up"}
    lines = [
        (line, text) for line, text in step.tail[-40:] if line not in roll_ups and not pool.is_noise(line, text, step)
    ]
    return [(line, text) for line, text in lines if text not in pool.passing] or lines


def is_alarming(text: str) -> bool:
    return reads_as("alarming", text) and not reads_as("all-clear", text)


def only_sums_up(text: str) -> bool:
    """Such as `BUILD FAILED in 3m` or `2 tests, 1 failure`. One word of its own is allowed, for the tool's name."""
    return sum(not reads_as("summing-up", word) for word in _WORD.findall(text[:300])) <= 1


def _alarming(candidates: list[Candidate], step: FailedStep, pool: Pool) -> list[Candidate]:
    """What catch-alls match, and the lines near the end that stand out, which join the candidates."""
    matched = {candidate.line for candidate in candidates}
    for line, text in step.tail:
        stands_out = line not in matched and (step.is_marked(line) or is_alarming(text) or reads_as("place", text))
        if stands_out and not pool.is_noise(line, text, step):
            candidates.append(_from_tail(line, text, step))
    candidates.sort(key=lambda candidate: candidate.line)
    alarming = []
    for candidate in candidates:
        if (candidate.rank in ("hint", "detail") or candidate.is_transient) and not (
            candidate.harmless or candidate.shown
        ):
            if candidate.text in pool.passing:
                candidate.hide("is printed by a passing run too")
            else:
                alarming.append(candidate)
    return alarming


def _from_tail(line: int, text: str, step: FailedStep) -> Candidate:
    return Candidate(
        text=text, step=step, line=line, span=range(line, line + 1), passage=step.part.tail if step.part else None
    )


def _reasons(candidate: Candidate, step: FailedStep, block_end: int) -> dict[str, float]:
    text, is_matched = candidate.text, candidate.match is not None
    reasons = {
        "a catch-all matches": 8.0 * is_matched,
        "the runner marked it": 10.0 * step.is_marked(candidate.line),
        "says something is wrong": 4.0 * (is_matched or is_alarming(text)),
        "names a place": 2.0 * reads_as("place", text),
        "is a warning": -7.0 * reads_as("warning", text),
        "is a stack frame": -6.0 * reads_as("frame", text),
        "is a logger's record": -3.0 * reads_as("logged", text),
        "points elsewhere": -6.0 * reads_as("pointer", text),
        "its block's distance from the end": nearness(step.end - block_end),
    }
    return {why: points for why, points in reasons.items() if points}


def _block_ends(candidates: list[Candidate]) -> dict[Candidate, int]:
    """For each candidate, where its block ends. Errors come in blocks and in series, and the first is the cause."""
    ends: dict[Candidate, int] = {}
    series: dict[str, int] = {}
    below = None
    for candidate in reversed(candidates):
        own = ends[below] if below and below.line - candidate.line <= GAP else candidate.line
        # The lines of one series begin alike, less their names and numbers.
        opening = " ".join(re.sub(r"\S*[./\\]\S+|\d+", "*", candidate.text[:200]).split()[:2])
        ends[candidate] = series[opening] = max(own, series.get(opening, 0) if candidate.match else 0)
        below = candidate
    return ends


def _is_aside(text: str) -> bool:
    return reads_as("frame", text) or reads_as("pointer", text) or only_sums_up(text)


def _introduced_by(candidate: Candidate) -> tuple[str, ...]:
    """A line that ends in a colon says little without those below it."""
    if not candidate.passage or not candidate.text.endswith(":"):
        return ()
    lines = candidate.passage.lines(candidate.passage.stream(candidate.line))
    return tuple(text for line, text in lines if line > candidate.line and text.strip())[:5]
