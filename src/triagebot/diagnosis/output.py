"""What must be printed as it was before for a job to be green: each failure's own output, and the step's close."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..knowledge import reads_as, regexes
from ..model.findings import Comparable, Place, Sign, SignKind
from ..model.text import Safe, shorten
from ..redact import redact
from .candidates import Candidate
from .pool import Pool
from .progress import in_passing_run
from .repeats import without_margin
from .signature import project_path, wording_of_output
from .signs import distinct, lines_of, name_of_stream
from .steps import FailedStep

MOST_LINES = 5_000  # of one step
MOST_PASSING_STEPS = 20

_PLACE = re.compile(r"(?<![\w./\\@-])([\w./\\@-]+\.[A-Za-z]\w{0,5})(?::|:line |\"?,? line |\()(\d{1,7})\b")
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
    closing += (sign for other in passing for sign in _loose_ends(other))
    return Comparable(distinct(signs), distinct(sign for sign in closing if sign.wording.shape in shapes))


def places_of(pool: Pool) -> tuple[Place, ...]:
    """Return each line of source that the failed tests' own output names, in whatever form their runner has a stack."""
    tests = [failure for failure in pool.shown() if failure.is_test and failure.step]
    mentions = ((test.step, mention) for test in tests for mention in test.mentions)
    texts = (step.text_at(line) for step, mention in mentions if step for line in mention.span[:MOST_LINES])
    found = dict.fromkeys(place for text in texts if text for place in _PLACE.findall(text[:1_000]))
    return tuple(Place(redact(project_path(file)), int(line)) for file, line in found)


def _compared_lines(step: FailedStep, pool: Pool) -> Iterator[Sign]:
    """Yield the failures' own output and the step's summary, less the lines that differ between any two runs."""
    candidates = pool.by_step[step]
    failures = [candidate for candidate in candidates if candidate.shown and candidate.line]
    end = int(min(step.end, step.over - 1))
    owners = _owners(failures, end)
    closing = range(_start_of_summary(step, failures), end + 1)
    if max(len(owners), len(closing)) > MOST_LINES:
        raise _NotKept
    # A failed test's own line may be the one that says 100% in one run, and not in the other.
    varying = lines_of(note for note in step.notes if "varies" in note.captures)
    varying -= {line for line, owner in owners.items() if owner}
    varying |= lines_of(note for note in step.notes if note.pattern.spec.get("tally"))
    varying |= {line for candidate in candidates if candidate.harmless for line in candidate.span} - owners.keys()
    usual = lines_of(note for note in step.notes if note.pattern.spec.get("harmless") or "usual" in note.captures)
    usual |= {candidate.line for candidate in candidates if candidate.rank in ("roll-up", "noise", "retried")}

    said_by: dict[str, str] = {}  # a summary may repeat a line of a failure's own output, less its margin
    for line in sorted({*owners, *closing} - varying):
        if (passage := step.passage_with(line)) is None:
            raise _NotKept
        text, owner = passage.texts[line - passage.first], owners.get(line)
        if owner:
            said_by[without_margin(text)] = owner
        owner = owner or said_by.get(text.strip())
        if not text.strip() or reads_as("varying-line", text) or (not owner and reads_as("passed-test-line", text)):
            continue
        is_usual = not owner and (line in usual or reads_as("closing-line", text) or pool.is_noise(line, text, step))
        sign = replace(_as_sign(line, text, owner), stream=name_of_stream(passage.stream(line)))
        yield replace(sign, kind="harmless") if is_usual else sign
        if is_usual:
            yield from _other_counts(line, text)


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
    """Yield what notes find that may tell of another failure, in lines that are not otherwise compared."""
    for note in step.notes:
        if note.pattern.spec.get("tally"):
            yield from _other_counts(note.line, note.text)
        if "unfinished" in note.captures:
            yield _as_sign(note.line, f"{note.captures['unfinished']} …")


def _other_counts(line: int, text: str) -> Iterator[Sign]:
    """Yield what a runner's closing count has besides tests that passed, failed or were skipped."""
    for found in (found for regex in regexes("other-count") for found in regex.finditer(text)):
        wording = replace(wording_of_output(found["what"].lower().removesuffix("s")), text=redact(found[0]))
        kind: SignKind = "alarm" if reads_as("may-fail-the-run", found["what"]) else "harmless"
        yield Sign(line=line, kind=kind, wording=wording, count=int(found["count"]))
