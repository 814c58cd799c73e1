"""A line that only passes on a failure, and the line that gives its reason."""

from dataclasses import replace
from itertools import pairwise

from ..knowledge import reads_as
from . import guess
from .candidates import NEAR, Candidate
from .pool import Pool
from .steps import FailedStep

MOST_WRAPPERS = 3  # of one step, whose reasons are looked for

_MAY_WRAP = ("exception", "build", "other")


def find_the_reasons_of_wrappers(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """A line such as "the import failed" has its reason just below or above. The reason is shown first."""
    shown = [candidate for candidate in candidates if candidate.shown]
    for failure in shown:
        if failure.match and _may_wrap(failure):
            _point_at_own_reason(failure, candidates)
    wrappers = [candidate for candidate in shown if _is_wrapper(candidate)]
    failures = [other for other in shown if other not in wrappers and not (other.is_guess or other.generic)]
    for wrapper in wrappers[-MOST_WRAPPERS:]:
        above = range(wrapper.span.start - NEAR, wrapper.line)
        reason = next((failure for failure in reversed(failures) if failure.span.stop in above), None)
        if reason and wrapper.rank == "symptom" and not reason.is_transient:
            wrapper.hide(f"only passes on the failure at line {reason.line}")
        elif not failures:
            reason = _reason_below(wrapper, candidates, step, pool) or _reason_above(above, candidates, step, pool)
            if reason and not reason.shown:
                guess.show(reason)
        wrapper.wraps = reason or wrapper.wraps


def _may_wrap(candidate: Candidate) -> bool:
    is_settled = candidate.known_issue or candidate.is_transient
    return not is_settled and (candidate.is_guess or candidate.category in _MAY_WRAP)


def _is_wrapper(candidate: Candidate) -> bool:
    """By the last thing that it says, which for a pattern may be on another line."""
    said = candidate.captures.get("detail") or candidate.captures.get("message") or candidate.text
    return _may_wrap(candidate) and not candidate.opening and reads_as("wrapper", said[-guess.LONGEST :])


def _point_at_own_reason(wrapper: Candidate, candidates: list[Candidate]) -> None:
    """Where its pattern has taken in the reason: the last of a chain of causes, or the first line that it captured."""
    assert wrapper.match
    reasons = [
        (line, text, wrapper.passage)
        for (_, above), (line, text) in pairwise(wrapper.passage.lines() if wrapper.passage else ())
        if above.endswith(":") and line in wrapper.span and reads_as("cause-follows", above)
    ][-1:]
    if reads_as("wrapper", wrapper.text[-guess.LONGEST :]):
        within = [other for other in candidates if other.line in wrapper.span and other.line > wrapper.line]
        reasons += [(other.line, other.text, other.passage) for other in within if reads_as("caused-by", other.text)][
            -1:
        ]
        reasons += [
            (line, text, wrapper.passage)
            for line, text in guess.lines_below(wrapper)
            if line in wrapper.match.context_lines and not guess.is_aside(text)
        ]
    for line, text, passage in reasons:
        if not reads_as("wrapper", text[-guess.LONGEST :]):
            wrapper.opening = replace(wrapper, shown=False, merged=[])
            wrapper.merged.append(wrapper.opening)
            wrapper.line, wrapper.text, wrapper.passage = line, text, passage
            return


def _reason_below(wrapper: Candidate, candidates: list[Candidate], step: FailedStep, pool: Pool) -> Candidate | None:
    """The line that it leads into, by a colon or by indentation."""
    for line, text in guess.lines_below(wrapper)[:1]:
        leads_in = wrapper.text.endswith(":") or guess.heads(wrapper.text, text)
        if leads_in and line < step.over and not (guess.is_aside(text) or pool.is_noise(line, text, step)):
            known = next((other for other in candidates if other.line == line), None)
            if known is None:
                return guess.add_line(candidates, line, text, step, wrapper.passage)
            return known if known.is_guess and not known.harmless else None
    return None


def _reason_above(lines: range, candidates: list[Candidate], step: FailedStep, pool: Pool) -> Candidate | None:
    return next((line for line in guess.likeliest(candidates, step, pool, lines) if guess.is_plain_error(line)), None)
