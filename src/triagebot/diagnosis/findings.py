"""Turn a failure into a finding. Here a log's text is redacted and enters the model."""

import re

from ..model.findings import Excerpt, Finding
from ..model.text import Safe, code, shorten
from ..patterns import fill
from ..redact import redact, redact_lines
from .failure import Failure, Sighting
from .signature import project_path
from .steps import FailedStep

LONGEST_TEXT = 500
LONGEST_EXCERPT_LINE = 300
MOST_FRAMES = 5


def place(failure: Failure) -> tuple[str, Safe | None]:
    """Failures with one signature in one file are occurrences of one finding."""
    file = failure.captures.get("file")
    return failure.signature, redact(project_path(file.partition("\n")[0])) if file else None


def finding(occurrences: list[Failure], step: FailedStep) -> Finding:
    failure = occurrences[0]
    main, captures = failure.main, failure.captures
    signature, file = place(failure)
    captures = captures | {"file": file} if file else captures
    pattern = None if failure.guess else main.pattern
    texts = {key: pattern.texts(key) if pattern else () for key in ("title", "advice", "command")}
    text = Safe(shorten(redact(main.text).strip(), LONGEST_TEXT))
    fullest = max(failure.sightings, key=lambda each: len(each.span))
    places = {(each.captures.get("line"), each.captures.get("column")) for each in occurrences}
    return Finding(
        text=text,
        title=fill.sentence(texts["title"], captures) or f"{'Failed after ' if failure.generic else ''}{code(text)}",
        category=main.category if pattern else "unknown",
        signature=signature,
        pattern=pattern.id if pattern else None,
        line=main.line,
        excerpt=_excerpt(main, step),
        output=_excerpt(fullest, step) if len(fullest.span) > len(main.span) else None,
        advice=fill.sentence(texts["advice"], captures) or "",
        command=fill.command(texts["command"], captures),
        step=redact(step.name) if step.name else None,
        step_anchor=(step.number, max(main.line - step.opening, 1)) if step.number else None,
        file=file,
        file_lines=tuple(sorted({int(line) for line, _ in places if line and re.fullmatch(r"[0-9]{1,9}", line)})),
        occurrences=len(occurrences) if failure.generic else len(places),
        test=_first_line(captures.get("test")),
        missing_name=_first_line(captures.get("name") or captures.get("header")),
        message=_first_line(captures.get("message")),
        frames=tuple(Safe(shorten(redact(frame), 200)) for frame in failure.frames[:MOST_FRAMES]),
        generic=failure.generic,
        guess=failure.guess,
        transient=failure.ended_step,
        known_issue=failure.known_issue,
    )


def _first_line(text: str | None) -> Safe | None:
    return Safe(shorten(redact(text.partition("\n")[0]), LONGEST_TEXT)) if text else None


def _excerpt(sighting: Sighting, step: FailedStep) -> Excerpt:
    """The lines that belong to the failure, and a few around them."""
    line, span = sighting.line, sighting.span
    above = 6 if sighting.rank in ("hint", "roll-up") else 2
    first = max(min(span.start, line - above), line - 8, step.part.output if step.part else 1)
    last = min(max(span.stop - 1, line + 5), first + 24, step.part.last if step.part else line)
    lines = [(number, text) for number, text in sighting.passage.lines() if min(first, line) <= number <= last]
    filled = [at for at, (number, text) in enumerate(lines) if text.strip() or number == line]
    lines = lines[filled[0] : filled[-1] + 1]
    shown = redact_lines([text for _, text in lines])
    return Excerpt(lines[0][0], tuple(Safe(shorten(text, LONGEST_EXCERPT_LINE)) for text in shown), line)
