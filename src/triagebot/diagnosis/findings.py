"""Turn a candidate into a finding. Here a log's text is redacted and enters the model."""

from dataclasses import replace

from ..knowledge import reads_as
from ..model.attachments import TestCase
from ..model.findings import RUNNER_LOST, TEST, Excerpt, Finding, Place, Wording
from ..model.lines import lasting_name
from ..model.text import Safe, shorten
from ..patterns import fill
from ..redact import MASK, fingerprint, redact, redact_lines, redact_part
from .candidates import Candidate, number
from .origin import origin_of
from .signature import project_path, wording, wording_of_line, wording_of_test
from .stacks import is_own, spelled
from .steps import FailedStep
from .titles import title_of

LONGEST_TEXT = 500
LONGEST_EXCERPT_LINE = 300
MOST_FRAMES = 5
END_LINES = 20  # of a failed step, blank ones aside


def finding(occurrences: list[Candidate]) -> Finding:
    """Make one finding of all the occurrences of a failure in one file."""
    main, step = occurrences[0], occurrences[0].step
    _, said = main.identity()
    _hide_secrets(main)
    worded = _wording(main)
    if worded and said != main.identity()[1]:  # two failures that differ only in a secret must still differ
        worded = replace(worded, values=(*worded.values, fingerprint("\n".join(said))))
    pattern = None if main.is_guess else main.pattern
    file = _first_line(project_path(main.captures.get("file", "")))
    captures = main.captures | ({"file": file} if file else {})
    if main.report and main.report.message and _is_incomplete(captures.get("message", "")):
        captures["message"] = main.report.message
    text = Safe(shorten(redact(main.text).strip(), LONGEST_TEXT))
    places = {(other.captures.get("line"), other.captures.get("column")) for other in occurrences}
    command = _command(main, captures) if pattern else None
    advice = fill.sentence(pattern.texts("advice"), captures) if pattern else None
    stack = [Place(frame.file, frame.line) for frame in main.stack if frame.file and frame.line and is_own(frame)]
    return Finding(
        text=text,
        title=title_of(main, text, captures),
        category="unknown" if main.is_guess and not main.kind else main.category,
        signature=main.signature(),
        pattern=pattern.id if pattern else None,
        line=main.line or None,
        excerpt=_excerpt(main),
        output=_output(main) if main.is_test else None,
        advice=main.advice or advice or "",
        command=command,
        step=redact(step.name) if step and step.name else None,
        step_anchor=(step.number, max(main.line - step.opening, 1)) if step and step.number and main.line else None,
        file=file,
        origin=origin_of(main, command),
        file_lines=tuple(sorted({line for digits, _ in places if (line := number(digits))})),
        occurrences=len(occurrences) if main.generic else len(places),
        package=_first_line(captures.get("package")),
        streams=_streams(occurrences),
        stack=tuple(stack[:20]),
        test=_first_line(main.test),
        missing_name=_first_line(captures.get("name") or captures.get("header")),
        message=text if main.is_guess and not main.kind else _first_line(captures.get("message")),
        frames=tuple(Safe(shorten(redact(spelled(frame)), 200)) for frame in main.stack[:MOST_FRAMES]),
        wording=worded,
        reported=_reported(main.report) if main.report else None,
        vague=_is_vague(main),
        generic=_is_generic(main),
        guess=main.is_guess,
        transient=main.ended_step,
        known_issue=main.known_issue,
        why_not_quarantined=main.why_not_quarantined,
    )


def end_of(step: FailedStep) -> Excerpt:
    """Return a step's last lines, where tools sum up. The step must have printed some."""
    assert step.part and step.part.tail
    first, lines = step.tail[-END_LINES:][0][0], step.part.tail.lines()
    lead = [text for at, text in lines if first - 8 <= at < first]  # a secret may be known by the lines above it
    shown = redact_lines([*lead, *(text for at, text in lines if at >= first)])[len(lead) :][: step.end - first + 1]
    return Excerpt(first, tuple(Safe(shorten(text, LONGEST_EXCERPT_LINE)) for text in shown), step.end)


def _command(main: Candidate, captures: dict[str, str]) -> Safe | None:
    """Return the command that reproduces the failure. For a test, use the mention that has its fullest name."""
    mentions = [mention for mention in main.mentions if mention is main or (main.is_test and mention.is_test)]
    for mention in sorted(mentions, key=lambda mention: -len(mention.captures.get("test", ""))):
        named = {"test": mention.captures["test"]} if mention is not main else {}
        if mention.pattern and (command := fill.command(mention.pattern.texts("command"), captures | named)):
            return command
    return None


def _streams(occurrences: list[Candidate]) -> tuple[Safe, ...]:
    mentions = (mention for found in occurrences for mention in found.mentions)
    streams = {found.passage.stream(found.line) for found in mentions if found.passage and found.line}
    names = {lasting_name(tuple(map(redact, stream))) for stream in streams}
    return tuple(map(Safe, sorted(names - {""})))


def _hide_secrets(candidate: Candidate) -> None:
    """Redact each capture as part of its whole line, since what marks a secret may lie outside the capture."""
    lines = [mention.text for mention in candidate.mentions[:5]]
    for mention in candidate.mentions[:5]:
        if mention.passage and mention.match and (context := mention.match.context_lines):
            lines += [text for line, text in mention.passage.lines() if line in context]
    for line in lines:
        if MASK not in redact(line):
            continue
        for name, value in candidate.captures.items():
            parts = value.split("\n")
            candidate.captures[name] = "\n".join(
                part if MASK in redact(part) else redact_part(part, line) for part in parts
            )


def _wording(candidate: Candidate) -> Wording | None:
    kind, lines = candidate.identity()
    if candidate.rank == "retried":
        return None
    if kind == TEST:
        where = [candidate.test or "", *candidate.captures.get("statement", "").split("\n"), *candidate.site]
        return wording_of_test(where, [line for line in lines if line])
    if kind == "guess" and len(lines) == 1:
        return wording_of_line(lines[0])
    kind = "\n".join([kind, *candidate.site])
    return wording(kind, lines, whole_lines=not (candidate.pattern and "signature" in candidate.pattern.spec))


def _reported(case: TestCase) -> Wording:
    """Return the wording of a test report's failure. Stack frames are left out, since any edit moves them."""
    said = [line for line in case.details if line.strip() and not reads_as("frame", line)]
    found = wording_of_test([], [case.message or "", *said])
    return replace(found, values=(*found.values, case.omitted))


def _is_generic(candidate: Candidate) -> bool:
    """Return True if the failure is generic. A test report's message makes it specific, whatever the log says."""
    if candidate.report and (candidate.generic or not candidate.line):
        return not candidate.report.message and _is_vague(candidate)
    return candidate.generic


def _is_vague(candidate: Candidate) -> bool:
    """Return True if the signature holds nothing that would distinguish two ways of failing."""
    kind, lines = candidate.identity()
    if kind == TEST:
        is_located = candidate.site or "statement" in candidate.captures
        return not is_located and all(reads_as("says-nothing", line) for line in lines)
    is_own_text = candidate.kind or candidate.category == RUNNER_LOST  # its rule compares nothing
    template = candidate.pattern.spec.get("signature") if candidate.pattern and not is_own_text else None
    return template is not None and not fill.fields(template) and not (candidate.said or candidate.site)


def _is_incomplete(message: str) -> bool:
    return message.endswith("...") or reads_as("says-nothing", message)


def _first_line(text: str | None) -> Safe | None:
    return Safe(shorten(redact(text.partition("\n")[0]), LONGEST_TEXT)) if text else None


def _output(test: Candidate) -> Excerpt | None:
    """Return a test's fullest report. A long traceback must not push the error itself out of view."""
    report = max((mention for mention in test.mentions if mention.category == TEST), key=lambda one: len(one.span))
    if report.raised and report.raised.line > report.line + 6:
        excerpt, line = _excerpt(report), report.raised.line
        if excerpt and excerpt.last >= min(line + 4, report.span.stop - 1):
            return replace(excerpt, cause=line)
        return _excerpt(replace(report.raised, span=report.span))
    return _excerpt(report) if len(report.span) > len(test.span) else None


def _excerpt(candidate: Candidate) -> Excerpt | None:
    """Return the lines that belong to the failure, and a few around them."""
    if not candidate.passage:
        return None
    line, span = candidate.line, candidate.span
    part = candidate.step.part if candidate.step else None
    above = 6 if candidate.rank in ("hint", "roll-up") else 2
    if any(reads_as("runtime-frame-line", text) for at, text in candidate.passage.lines() if line - 3 <= at < line):
        above = 8  # those frames will not be shown, and the project's own are further up
    first = max(min(span.start, line - above), line - 8, part.output if part else 1)
    last = min(max(span.stop - 1, line + 5), first + 24, part.last if part else line)
    lines = [(at, text) for at, text in candidate.passage.lines() if min(first, line) <= at <= last]
    filled = [index for index, (at, text) in enumerate(lines) if text.strip() or at == line]
    lines = lines[filled[0] : filled[-1] + 1]
    shown = redact_lines([text for _, text in lines])
    return Excerpt(lines[0][0], tuple(Safe(shorten(text, LONGEST_EXCERPT_LINE)) for text in shown), line)
