"""Print a report's outline for a terminal."""

from collections.abc import Iterator

from ..model.findings import Finding
from ..model.report import Judgement, Report, Ruling
from ..model.text import at_most, counted, shorten
from . import attachments, excerpts, wording
from .outline import Entry, Outline, outline_of

MOST_OTHER_FAILURES = 10
MOST_JOBS = 10
MOST_REMEDIES = 3
WIDTH = 160

_CODES = {
    "bold": "1",
    "dim": "2",
    "new": "1;31",
    "unknown": "1;35",
    "flaky": "1;33",
    "upstream": "1;36",
    "good": "1;32",
}
_STATUS_STYLES = {"new": "new", "undecided": "unknown", "pending": "bold", "excused": "flaky", "passing": "good"}


def as_text(report: Report, colour: bool = False) -> str:
    return "".join(f"{line}\n" for line in _Terminal(colour).lines(outline_of(report)))


class _Terminal:
    def __init__(self, colour: bool) -> None:
        self._colour = colour

    def lines(self, outline: Outline) -> Iterator[str]:
        report = outline.report
        yield self._paint(_STATUS_STYLES[report.status], outline.heading)
        yield f"As of {report.commit[:7]}, {outline.tally}." if report.commit else f"{outline.tally}."
        yield from _may_it_merge(outline)
        if len(outline.entries) > 1:
            yield ""
            yield from map(self._in_index, outline.entries)
        for entry in outline.entries:
            yield from self._entry(entry, outline)
        for aside in outline.asides:
            yield f"\n{aside.title}:"
            remarks = [f"{job.job.name} · {remark}{_url(job)}" for job, remark in aside.remarks]
            yield from (f"  {line}" for line in at_most(remarks, MOST_JOBS))
        if outline.retried:
            yield f"\n{outline.retried}"
        for job in report.jobs:
            yield from self._candidates(job)
        yield from (f"\nNote: {note}" for note in report.notes)

    def _in_index(self, entry: Entry) -> str:
        title = wording.brief(entry.finding) if entry.finding else entry.title
        if entry.finding and (place := wording.place_of(entry.finding)):
            where, named = wording.spelled(place, 50), f"`{place.file}`"
            title = title.replace(named, f"`{where}`", 1) if named in title else f"{title} · {where}"
        return f"  {self._label(entry.ruling)} {title} · {counted(len(entry.jobs), 'job')}"

    def _entry(self, entry: Entry, outline: Outline) -> Iterator[str]:
        finding, ruling = entry.finding, entry.ruling
        yield f"\n{self._label(ruling)} {self._paint('bold', entry.title)}"
        if finding and (place := wording.place_of(finding)):
            yield f"  at {wording.spelled(place)}"
        yield from (f"  {line}" for line in at_most([f"in {_where(job)}" for job in entry.jobs], MOST_JOBS))
        if finding:
            yield f"  Why: {ruling.reason}"
            yield from (f"    | {line}" for line in wording.side_by_side(ruling))
            yield from self._evidence(finding)
        yield from (f"  {line}" for line in attachments.as_lines(entry.attachments))
        if entry.what_to_do != outline.next_step:
            yield f"  What to do: {entry.what_to_do}"
        if entry.command:
            yield f"    $ {entry.command}"
        yield from (f"  See {link.label}: {link.url}" for link in ruling.evidence)
        yield from self._other_failures(entry)

    def _evidence(self, finding: Finding) -> Iterator[str]:
        if finding.guess:
            yield "  No pattern knows this failure, so the marked line is a guess."
        if excerpt := finding.output or finding.excerpt:
            around = 24 if finding.test and not finding.frames else 8
            yield ""
            for is_cause, line in excerpts.numbered(excerpt, WIDTH, around):
                yield f"  {self._paint('bold' if is_cause else 'dim', line)}"
            yield ""
        if len(finding.frames) > 1 or not wording.place_of(finding):
            yield from (f"  at {frame}" for frame in finding.frames)

    def _other_failures(self, entry: Entry) -> Iterator[str]:
        others = [*entry.others, *entry.other_guesses]
        for other in others[:MOST_OTHER_FAILURES]:
            line = f" (line {other.finding.line})" if other.finding.line else ""
            kind = "Another guess" if other.finding.guess else "Also"
            yield f"  {kind}: {self._label(other.ruling)} {other.finding.title}{line}"
        if len(others) > MOST_OTHER_FAILURES:
            yield f"  And {counted(len(others) - MOST_OTHER_FAILURES, 'more failure')}; --format json lists them."

    def _candidates(self, job: Judgement) -> Iterator[str]:
        """Yield what `--explain` adds: each line that was considered, and what became of it."""
        if job.considered:
            yield ""
            yield self._paint("bold", f"Candidate lines in {job.job.name}")
        for candidate in job.considered:
            yield f"  {candidate.line:>6} | {shorten(candidate.text.strip(), WIDTH)}"
            score = "" if candidate.score is None else f" (score {candidate.score:.1f})"
            yield self._paint("dim", f"         [{candidate.pattern or 'no pattern'}] {candidate.outcome}{score}")

    def _label(self, ruling: Ruling) -> str:
        return self._paint(ruling.verdict, f"[{wording.label(ruling)}]")

    def _paint(self, style: str, text: str) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self._colour else text


def _may_it_merge(outline: Outline) -> Iterator[str]:
    if outline.untested:
        yield f"Not tested: {'; '.join(outline.untested)}."
    if outline.next_step:
        yield f"What you can do: {outline.next_step}"
    yield from (f"For a maintainer: {remedy}" for remedy in outline.remedies[:MOST_REMEDIES])
    yield from filter(None, [outline.accepted, outline.queue])
    yield from (f"  See {link.label}: {link.url}" for link in outline.others_in_queue)


def _where(job: Judgement) -> str:
    parts: list[str] = [job.job.name]
    if job.job.run.queued_pull:
        parts.append("in the merge queue")
    if job.headline and job.headline.step:
        parts.append(f"step {shorten(job.headline.step, 60)}")
    if job.headline and job.headline.line:
        parts.append(f"line {job.headline.line}")
    return ", ".join(parts) + _url(job)


def _url(job: Judgement) -> str:
    return f" ({job.job.last.url})" if job.job.last.url else ""
