"""Lines that no pattern knows, by how likely each is to be the failure. A tool we never heard of gets only this."""

import re
from bisect import insort
from functools import lru_cache
from itertools import pairwise

from ..knowledge import reads_as
from ..logs.stream import Passage
from ..model.ci import Ending
from ..model.findings import RUNNER, RUNNER_LOST
from . import crashes, score
from .candidates import Candidate
from .pool import Pool
from .scan import BELOW
from .steps import FailedStep

MOST_GUESSES = 3
WENT_ON = 60  # lines after a symptom, past which the step has plainly survived it
LAST_WORDS = 4  # lines
GAP = 12  # lines; candidates no further apart are one block
LONGEST = 400  # characters of a line that are weighed

_COUNTS = {"code", "failures", "passed", "skipped", "total"}
_WORD = re.compile(r"[^\W\d_]{2,}")


def show_guesses(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Show the likeliest lines that say what is wrong, if the step has no specific failure or went on after each."""
    shown = [candidate for candidate in candidates if candidate.shown]
    specific = [failure for failure in shown if not failure.generic and failure.category != RUNNER_LOST]
    last_known = max((failure.line if failure.outlived else failure.span.stop for failure in specific), default=0)
    standing = [failure for failure in specific if not failure.outlived]
    lived_through = all(failure.rank == "symptom" for failure in standing) and step.end - last_known > WENT_ON
    is_explained = standing and (pool.rank_tables or not lived_through)  # other ranks print on after a rank fails
    if is_explained or crashes.says_how_it_died(shown):
        return
    for symptom in standing:
        symptom.traits["the step lived through it"] = 1
    # A step that was stopped from outside ends on an ordinary line, so its last lines are no evidence.
    stopped = any(failure not in specific and failure.category != "build" for failure in shown)
    stopped |= pool.job.ending is not Ending.ORDINARY
    guesses = likeliest(candidates, step, pool, range(last_known + 1, step.end + 1))[:MOST_GUESSES]
    for candidate in guesses:
        traits = candidate.traits
        adds_nothing = traits["is a wrapper"] or traits["is a stack frame"] or not traits["says something is wrong"]
        if (candidate.match or not stopped) and (candidate is guesses[0] or not adds_nothing):
            show(candidate)


def likeliest(candidates: list[Candidate], step: FailedStep, pool: Pool, lines: range) -> list[Candidate]:
    """Return the lines in that range that may say what is wrong, best first."""
    alarming = [line for line in _alarming(candidates, step, pool) if line.line in lines and line.line < step.over]
    ends = _block_ends(alarming)
    telling = [line for line in alarming if not only_sums_up(line.text) or step.is_marked(line.line)]
    # A check that prints only what it objects to has no word for failure, so the last line competes with the rest.
    if telling and (tail := plain_tail(candidates, step, pool)):
        line, text = tail[-1]
        is_message = not (text[0].isspace() or is_aside(text))
        if is_message and line in lines and all(other.line != line for other in candidates):
            telling.append(last := add_line(candidates, line, text, step))
            ends[last] = line
    for candidate in telling:
        candidate.traits = _traits(candidate, step, ends[candidate])
        candidate.outcome = "is a less likely guess"
    return sorted(telling, key=lambda line: -sum(score.weighed(line.traits).values()))


def show(candidate: Candidate) -> None:
    """Show the candidate as a guess."""
    candidate.shown, candidate.rank, candidate.captures = True, "hint", {}
    if candidate.text.endswith(":"):  # it says little without the lines below it
        candidate.said = tuple(text for _, text in lines_below(candidate)[:5])


def add_line(
    candidates: list[Candidate], line: int, text: str, step: FailedStep, passage: Passage | None = None
) -> Candidate:
    """Make a candidate of a line that no pattern matched. Without a passage, it is one of the step's last."""
    passage = passage or (step.part.tail if step.part else None)
    candidate = Candidate(text=text, step=step, line=line, span=range(line, line + 1), passage=passage)
    insort(candidates, candidate, key=lambda other: other.line)
    return candidate


def lines_below(candidate: Candidate) -> list[tuple[int, str]]:
    """Return the next few lines of its stream that are not blank."""
    lines = candidate.passage.lines(candidate.passage.stream(candidate.line)) if candidate.passage else []
    return [(line, text) for line, text in lines if 0 < line - candidate.line <= BELOW and text.strip()]


def heads(text: str, below: str) -> bool:
    """Return True if the line below is indented further."""
    return len(below) - len(below.lstrip()) > len(text) - len(text.lstrip())


def show_last_words(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """If nothing says what is wrong, show the step's last message, and a roll-up that names something."""
    if any(candidate.shown for candidate in candidates) or pool.job.ending is Ending.RUNNER_LOST:
        return
    roll_ups = [candidate for candidate in candidates if candidate.rank == "roll-up"]
    tools = [roll_up for roll_up in roll_ups if roll_up.category != RUNNER]
    named = next((tool for tool in tools if tool.captures.keys() - _COUNTS), None)
    last = None
    if lines := plain_tail(candidates, step, pool):
        line, text = _last_message(lines, prefer_last=named is not None)
        if named is None or 0 < named.line - lines[-1][0] <= 2:
            last = add_line(candidates, line, text, step)
    if named:
        named.wraps = last
    chosen = [candidate for candidate in (last, named) if candidate]
    if not chosen:
        chosen = (tools or roll_ups)[:1]
    for candidate in chosen:
        candidate.shown = candidate.generic = True


def _last_message(lines: list[tuple[int, str]], prefer_last: bool) -> tuple[int, str]:
    """Pick the line of a step's end that best says why it stopped."""
    if listed := _first_listed(lines):
        return listed[-1]
    telling = [(line, text) for line, text in lines if not is_aside(text)]
    if prefer_last or not telling:
        return lines[-1]
    unindented = [(line, text) for line, text in telling[-GAP:] if not text[0].isspace()]
    return (unindented or telling)[-1]


def plain_tail(candidates: list[Candidate], step: FailedStep, pool: Pool) -> list[tuple[int, str]]:
    """Return the step's last lines without roll-ups and noise. Drop a passing run's lines too, if any others remain."""
    roll_ups = {candidate.line for candidate in candidates if candidate.rank in ("roll-up", "retried")}
    own = [(line, text) for line, text in step.tail if line <= step.over][-40:]
    lines = [(line, text) for line, text in own if line not in roll_ups and not pool.is_noise(line, text, step)]
    return [(line, text) for line, text in lines if text not in pool.passing] or lines


def is_alarming(text: str) -> bool:
    objects = reads_as("alarming", text) or (reads_as("objection", text) and not reads_as("goes-on", text))
    return objects and not reads_as("all-clear", text)


def is_wrapper(text: str) -> bool:
    """Return True if the line says little more than that something failed."""
    return reads_as("wrapper", text[-LONGEST:])


def gives_no_reason(text: str) -> bool:
    return is_wrapper(text) or reads_as("failed-to", text[-LONGEST:])


def is_answered(error: Candidate, step: FailedStep, reach: int) -> bool:
    """Return True if, within that many lines of the error, the step says that it goes on."""
    passages = filter(None, [error.passage, step.part.tail if step.part else None])
    below = (text for passage in passages for line, text in passage.lines() if 0 <= line - error.line <= reach)
    return any(reads_as("goes-on", text) for text in below)


def calm_lines_after(error: Candidate, candidates: list[Candidate], step: FailedStep, pool: Pool) -> int:
    """Count the lines of ordinary work that the step printed after the error."""
    after = [text for line, text in plain_tail(candidates, step, pool) if line >= error.span.stop]
    return sum(not (text[0].isspace() or is_alarming(text) or reads_as("trails-an-error", text)) for text in after)


def says_nothing(failure: Candidate) -> bool:
    """Return True if the failure says that something failed, but not what."""
    if failure.is_guess or failure.rank == "roll-up":
        return failure.generic or only_sums_up(failure.text) or is_wrapper(failure.text)
    return False


def is_plain_error(candidate: Candidate) -> bool:
    """Return True if a line from `likeliest` says what is wrong, and nothing in its words speaks against it."""
    doubts = ("is a wrapper", "is a warning", "is a stack frame", "points elsewhere", "says that work goes on")
    return bool(candidate.traits["says something is wrong"]) and not any(candidate.traits[doubt] for doubt in doubts)


def only_sums_up(text: str) -> bool:
    """Return True for a line like `BUILD FAILED in 3m`. It may have one word of its own, such as the tool's name."""
    return own_words(text) <= 1


@lru_cache(maxsize=4096)
def own_words(text: str) -> int:
    """Count the words of a line that any tool's summary would not have."""
    return sum(not reads_as("summing-up", word) for word in _WORD.findall(text[:300]))


def _first_listed(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Return the first item of each list under a heading such as `Errors:`."""
    headed = ((text, below) for (_, text), below in pairwise(lines) if text.endswith(":") and heads(text, below[1]))
    return [item for heading, item in headed if reads_as("wrapper", heading)]


def _alarming(candidates: list[Candidate], step: FailedStep, pool: Pool) -> list[Candidate]:
    """Return the candidates that may be guesses, after adding the alarming lines near the end to `candidates`."""
    matched = {candidate.line for candidate in candidates}
    last_words = {line for line, _ in plain_tail(candidates, step, pool)[-LAST_WORDS:]}
    for line, text in step.tail:
        # "Is not" and the like are in all kinds of remarks, so they count only among a step's last words.
        complains = is_alarming(text) and (reads_as("alarming", text) or line in last_words)
        stands_out = line not in matched and (step.is_marked(line) or complains or reads_as("place", text))
        if stands_out and not pool.is_noise(line, text, step):
            add_line(candidates, line, text, step)
    alarming = []
    for candidate in candidates:
        may_be_guess = candidate.rank in ("hint", "detail") or candidate.is_transient
        if may_be_guess and not candidate.harmless and (candidate.is_guess or not candidate.shown):
            if candidate.text in pool.passing:
                candidate.hide("is printed by a passing run too")
            else:
                alarming.append(candidate)
    return alarming


def _traits(candidate: Candidate, step: FailedStep, block_end: int) -> dict[str, float]:
    text, is_matched, is_marked = candidate.text[:LONGEST], candidate.match is not None, step.is_marked(candidate.line)
    below = lines_below(candidate)
    has_place = reads_as("place", text)
    is_wrong = is_matched or is_marked or has_place or is_alarming(text)
    return {
        "the runner marked it": is_marked,
        "a catch-all matches": is_matched,
        "says something is wrong": is_wrong,
        "names a file": has_place or (is_wrong and reads_as("path", text)),
        "heads indented lines": bool(below) and heads(text, below[0][1]),
        "is a wrapper": is_wrapper(candidate.text),
        "is a warning": reads_as("warning", text),
        "is a stack frame": reads_as("frame", text),
        "is a logger's record": reads_as("logged", text),
        "points elsewhere": reads_as("pointer", text),
        "says that work goes on": reads_as("carries-on", text) or is_answered(candidate, step, 1),
        "its block's distance from the end": score.doublings(step.end - block_end),
    }


def _block_ends(candidates: list[Candidate]) -> dict[Candidate, int]:
    """Return where each candidate's block ends. Errors come in blocks and in series, and the first is the cause."""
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


def is_aside(text: str) -> bool:
    """Return True for a stack frame, a pointer to somewhere else, or a summary."""
    return reads_as("frame", text) or reads_as("pointer", text) or only_sums_up(text)
