"""Decide whether a transient error, such as a failed download, is what ended the step."""

from ..knowledge import reads_as
from ..model.findings import DETERMINISTIC, SANITIZER, TEST
from ..patterns import fill
from . import guess
from .candidates import FAILURE_RANKS, NEAR, Candidate, spanned
from .pool import Pool
from .steps import FailedStep


def keep_transient_if_it_ended_the_step(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Keep the last transient error if it ended the step, and merge into it what followed from it.

    Otherwise hide them all, except those whose line another pattern reads as a failure.
    """
    transient = [candidate for candidate in candidates if candidate.shown and candidate.is_transient]
    if not transient:
        return
    last = transient[-1]
    others = [other for other in candidates if other.shown and not other.is_transient]
    around = [other for other in others if may_pass_on(other) and last.line in other.span]
    last.ended_step = _ended_the_step(last, around, step, pool)
    if last.ended_step:
        near = [other for other in others if other.line > last.line - NEAR and may_pass_on(other)]
        giving_up = [other for other in near if _gives_up(other.text)]
        for candidate in dict.fromkeys([*transient[:-1], *around, *giving_up]):
            candidate.merge_into(last, "is part of the outage that ended the step at")
        last.span = range(last.span.start, step.end + 1)
        return
    for candidate in transient:
        candidate.hide("is transient, but is not what ended the step")
        is_within_another = any(candidate.line in other.span for other in others)
        if (match := candidate.if_not_transient) and match.pattern.rank in FAILURE_RANKS and not is_within_another:
            remedy = fill.sentence(candidate.pattern.texts("advice"), candidate.captures) if candidate.pattern else ""
            candidate.read_as(match)
            candidate.advice = remedy or ""  # the line still tells of a full disk or the like


def may_pass_on(failure: Candidate) -> bool:
    """Return True if the failure may only pass on a failed download. A failed test never does."""
    return failure.category not in (TEST, SANITIZER, *DETERMINISTIC) and "test" not in failure.captures


def _ended_the_step(error: Candidate, around: list[Candidate], step: FailedStep, pool: Pool) -> bool:
    """Return True if the step did nothing after the error but give up.

    `around` holds the failures whose output contains the error. Within those, and above the last line that gives up,
    any line that is not alarming is allowed.
    """
    if not (step.part and step.part.tail and step.tail and step.tail[0][0] <= error.line):
        return False
    lines = {line for line, _ in step.tail}
    known = spanned(lines, (other for other in pool.by_step[step] if not other.is_guess and other not in around))
    stream = step.part.tail.lines(step.part.tail.stream(error.line))
    below = [(line, text) for line, text in stream if error.line < line <= step.over and text.strip()]
    after = [(line, text) for line, text in below if not pool.is_noise(line, text, step)]
    gave_up = max((line for line, text in after if _gives_up(text)), default=0)
    within = spanned(lines, around)  # a tool may indent all that it quotes, so indentation says nothing there
    return all(
        _continues_outage(text.lstrip() if line in within else text)
        or ((line < gave_up or line in within) and not guess.is_alarming(text))
        for line, text in after
        if line not in known
    )


def _gives_up(text: str) -> bool:
    return reads_as("failed-transfer", text) and not reads_as("own-fault", text)


def _continues_outage(text: str) -> bool:
    """Return True if a line after a transient error may be a consequence of it, and not an error of its own."""
    sums_up = guess.only_sums_up(text) or reads_as("outage", text) or reads_as("failed-transfer", text)
    gives_up = (reads_as("giving-up", text) and sums_up) or guess.is_wrapper(text)
    trails = text[:1].isspace() or reads_as("pointer", text) or reads_as("trails-an-error", text)
    return (gives_up or trails) and not reads_as("own-fault", text)
