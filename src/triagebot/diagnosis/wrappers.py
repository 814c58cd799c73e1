"""A wrapper is an error that only passes on another, such as "the import failed". Its reason is the line to show."""

from dataclasses import replace
from itertools import pairwise, takewhile

from ..knowledge import reads_as
from ..model.findings import DETERMINISTIC, TIMEOUT
from . import guess
from .candidates import NEAR, Candidate
from .pool import Pool
from .steps import FailedStep

MOST_WRAPPERS = 10  # of one step, whose reasons are looked for

_MAY_WRAP = ("exception", "build", "config", "other", *DETERMINISTIC)


def find_the_reasons_of_wrappers(candidates: list[Candidate], step: FailedStep, pool: Pool) -> None:
    """Move each wrapper to the reason within its own message, or else link it to an error just above it.

    A linked wrapper ranks below its reason, and is hidden if it says nothing of its own.
    """
    shown = [candidate for candidate in candidates if candidate.shown]
    suspects = [failure for failure in shown if _may_wrap(failure)][-MOST_WRAPPERS:]
    for wrapper in suspects:
        if wrapper.shown and (reason := _reason_within(wrapper, step, pool)):
            _point_at(reason, wrapper, shown)
    wrappers = [failure for failure in suspects if failure.shown and guess.gives_no_reason(_last_said(failure))]
    failures = [other for other in shown if other not in wrappers and _may_explain(other)]
    for wrapper in wrappers:
        above = range(wrapper.span.start - NEAR, wrapper.line)
        is_bare = guess.is_wrapper(_last_said(wrapper))
        reason = next((failure for failure in reversed(failures) if failure.span.stop - 1 in above), None)
        if reason and is_bare and wrapper.rank != "cause" and not reason.is_transient:
            wrapper.hide(f"only passes on the failure at line {reason.line}")
        elif is_bare and not failures:
            reason = next(filter(guess.is_plain_error, guess.likeliest(candidates, step, pool, above)), None)
            if reason and not reason.shown:
                guess.show(reason)
        wrapper.wraps = reason or wrapper.wraps


def _may_wrap(failure: Candidate) -> bool:
    """Return True if the failure may be a wrapper. A compiler's or a linter's message with a line number never is."""
    if failure.known_issue or failure.is_transient:
        return False
    is_diagnostic = failure.category in DETERMINISTIC and "line" in failure.captures
    return failure.is_guess or (failure.category in _MAY_WRAP and not is_diagnostic)


def _may_explain(failure: Candidate) -> bool:
    return not failure.is_guess and (failure.category == TIMEOUT or not failure.generic)


def _last_said(failure: Candidate) -> str:
    captured = failure.captures.get("detail") or failure.captures.get("message")
    return captured if captured and not failure.opening else failure.text


def _reason_within(wrapper: Candidate, step: FailedStep, pool: Pool) -> Candidate | None:
    """Return the line of a wrapper's own message that gives its reason, if there is one.

    That is the last link of a "caused by" chain. Failing that, if the wrapper's first line gives no reason, it is the
    first error below it, or else the first line that it leads into.
    """
    lines = [line for line in _rest_of_message(wrapper, step) if not pool.is_noise(line.line, line.text, step)]
    pairs = list(pairwise([wrapper, *lines]))
    chain = [line for above, line in pairs if _is_link(above, line)]
    says_too_little = guess.gives_no_reason if wrapper.is_guess else guess.is_wrapper  # a guess may see only part
    if chain and not says_too_little(chain[-1].text):
        return chain[-1]
    if not guess.gives_no_reason(wrapper.text):
        return None
    telling = [(above, line) for above, line in pairs if _may_be_reason(line.text)]
    if not guess.is_wrapper(wrapper.text):  # it names what failed, so another such line would say no more
        telling = [(above, line) for above, line in telling if not guess.gives_no_reason(line.text)]
    thrown = [line for _, line in telling if reads_as("caused-by", line.text)]
    errors = [line for _, line in telling if guess.is_alarming(line.text)]
    errors.sort(key=lambda line: reads_as("warning", line.text))
    was_read = guess.is_wrapper(wrapper.text) and not wrapper.is_guess
    led_into = [line for above, line in telling if was_read or _leads_into(above.text, line.text)]
    return next(iter(thrown[-1:] or errors or led_into), None)


def _is_link(above: Candidate, line: Candidate) -> bool:
    return reads_as("cause", line.text) or (_heads_a_cause(above.text) and line.line == above.line + 1)


def _rest_of_message(wrapper: Candidate, step: FailedStep) -> list[Candidate]:
    """Return the lines below a wrapper that belong to its message: those that its pattern read, if it has one."""
    passages = filter(None, [step.part.tail if step.part else None, wrapper.passage])
    stream = wrapper.passage.stream(wrapper.line) if wrapper.passage else ()
    known = {
        line: Candidate(text=text, line=line, passage=passage)
        for passage in passages
        for line, text in passage.lines(stream)
        if wrapper.line < line < step.over and text.strip()
    }
    below = [known[line] for line in sorted(known)]
    if wrapper.match and not wrapper.is_guess:
        read = wrapper.match.context_lines
        return [one for one in below if one.line in read or (one.line in wrapper.span and _heads_a_cause(one.text))]
    pairs = takewhile(lambda pair: _goes_on(wrapper, *pair, step), pairwise([wrapper, *below]))
    return [line for _, line in pairs]


def _goes_on(wrapper: Candidate, above: Candidate, line: Candidate, step: FailedStep) -> bool:
    """Return True if the line continues the message of a wrapper that no pattern knows."""
    if line.line - above.line > 2 or step.is_marked(line.line):
        return False
    is_annotation = step.is_marked(wrapper.line)  # the runner marks only the first line of one
    is_cause = _is_link(above, line) or _heads_a_cause(line.text)
    return is_annotation or is_cause or guess.heads(wrapper.text, line.text) or above.text.endswith(":")


def _heads_a_cause(text: str) -> bool:
    return reads_as("cause-follows", text)


def _leads_into(text: str, below: str) -> bool:
    return reads_as("leads-in", text) or guess.heads(text, below)


def _may_be_reason(text: str) -> bool:
    return not (guess.is_aside(text) or reads_as("logged", text) or guess.is_wrapper(text) or _heads_a_cause(text))


def _point_at(reason: Candidate, wrapper: Candidate, shown: list[Candidate]) -> None:
    """Move the wrapper to its reason's line. Its own line stays as its `opening`, since it helps to identify it."""
    for other in shown:
        if other.line == reason.line and other.shown and not other.is_guess:
            wrapper.wraps = other
            return
        if other.line == reason.line:
            other.merge_into(wrapper, "is the reason for")
    wrapper.opening = replace(wrapper, shown=False, merged=[])
    wrapper.merged.append(wrapper.opening)
    wrapper.line, wrapper.text, wrapper.passage = reason.line, reason.text, reason.passage
