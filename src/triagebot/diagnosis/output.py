"""What must be printed as it was before for a job to be green: each failure's own output, and the step's close."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..knowledge import reads_as
from ..model.findings import Comparable, Sign
from ..model.text import Safe, shorten
from ..redact import redact
from .candidates import Candidate
from .pool import Pool
from .progress import in_passing_run
from .signature import wording_of_output
from .signs import distinct, lines_of, name_of_stream
from .steps import FailedStep

MOST_LINES = 5_000  # of one step
MOST_PASSING_STEPS = 20

_MARGIN = re.compile(r"^E? +|\s+$")
_TROUBLE_COUNT = re.compile(r"(?i)\b\d{1,9}(?= (?:\w+ )?(?:fail|error|warning|problem|violation|offense|issue))")


class _NotKept(Exception):
    """A line that has to be compared is no longer at hand."""


def output_of(pool: Pool) -> Comparable:
    try:
        signs = [sign for step in pool.by_step for sign in (*_compared_lines(step, pool), *_loose_ends(step))]
    except _NotKept:
        return Comparable(is_whole=False)
    shapes = {sign.wording.shape for sign in signs}
    passing = [other for step in pool.by_step for other in in_passing_run(step, pool.job.passing)]
    closing = [_as_sign(0, text) for other in passing[-MOST_PASSING_STEPS:] for _, text in other.tail]
    return Comparable(distinct(signs), distinct(sign for sign in closing if sign.wording.shape in shapes))


def _compared_lines(step: FailedStep, pool: Pool) -> Iterator[Sign]:
    candidates = pool.by_step[step]
    failures = [candidate for candidate in candidates if candidate.shown and candidate.line]
    end = int(min(step.end, step.over - 1))
    owners = _owners(failures, end)
    closing = range(_start_of_summary(step, failures), end + 1)
    if max(len(owners), len(closing)) > MOST_LINES:
        raise _NotKept
    varying = lines_of(note for note in step.notes if note.pattern.spec.get("tally") or "varies" in note.captures)
    varying |= {line for candidate in candidates if candidate.harmless for line in candidate.span} - owners.keys()
    usual = lines_of(note for note in step.notes if note.pattern.spec.get("harmless") or "usual" in note.captures)
    usual |= {candidate.line for candidate in candidates if candidate.rank in ("roll-up", "noise", "retried")}

    said_by: dict[str, str] = {}  # a summary may repeat a line of a failure's own output, less its margin
    for line in sorted({*owners, *closing} - varying):
        passage = step.scan.kept.passage_with(line) or (step.part.tail if step.part else None)
        if passage is None or not 0 <= line - passage.first < len(passage.texts):
            raise _NotKept
        text, owner = passage.texts[line - passage.first], owners.get(line)
        if owner:
            said_by[_MARGIN.sub("", text)] = owner
        owner = owner or said_by.get(text.strip())
        if not text.strip() or reads_as("varying-line", text) or (not owner and reads_as("passed-test-line", text)):
            continue
        is_usual = not owner and (line in usual or reads_as("closing-line", text) or pool.is_noise(line, text, step))
        sign = replace(_as_sign(line, text, owner), stream=name_of_stream(passage.stream(line)))
        yield replace(sign, kind="harmless") if is_usual else sign


def _owners(failures: list[Candidate], end: int) -> dict[int, str | None]:
    """Return the lines of the failures' output, each with the signature of the failure that printed it."""
    owners: dict[int, str | None] = {}
    for failure in failures:
        mark = failure.signature()
        for mention in failure.mentions:
            owners |= dict.fromkeys(mention.among(set(mention.span)), mark)
    # Where nothing shows the end of a failure's output, all the rest may be part of it, or may not.
    open_ended = [one.line for failure in failures for one in failure.mentions if one.match and one.match.runs_on]
    start = min(open_ended, default=end + 1)
    return dict.fromkeys(range(start, min(end, start + MOST_LINES) + 1)) | owners


def _start_of_summary(step: FailedStep, failures: list[Candidate]) -> int:
    """Return the line at which the last runner begins to sum up. For a linter, that is its first finding."""
    marked = [note.line for note in step.notes if "summary" in note.captures]
    tallies = [note.line for note in step.notes if note.pattern.spec.get("tally")]
    if not tallies:
        return min([*marked, *(failure.line for failure in failures)], default=step.end + 1)
    return min([*(line for line in marked if line > max(tallies[:-1], default=0)), tallies[-1]])


def _as_sign(line: int, text: str, owner: str | None = None) -> Sign:
    """A line that counts errors stands for that many of them, so that a run with fewer prints nothing new."""
    counts = [] if owner else [int(count) for count in _TROUBLE_COUNT.findall(text)]
    wording = replace(
        wording_of_output(text, without_counts=bool(counts)), text=Safe(shorten(redact(text.strip()), 200))
    )
    return Sign(line=line, kind="alarm", wording=wording, count=sum(counts) or 1, owner=owner)


def _loose_ends(step: FailedStep) -> Iterator[Sign]:
    """A note marks these as lines that look like a failure's own output, but may come from something else."""
    for note in step.notes:
        if "unfinished" in note.captures:
            yield _as_sign(note.line, f"{note.captures['unfinished']} …")
