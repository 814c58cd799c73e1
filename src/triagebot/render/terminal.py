"""The report for a terminal."""

from collections.abc import Iterator

from ..model.findings import Finding
from ..model.report import Cause, Judgement, Report, Ruling
from ..model.text import counted, shorten
from . import attachments, wording

MOST_OTHER_FINDINGS = 10
MOST_JOBS = 10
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
    return "".join(f"{line}\n" for line in _Terminal(colour).report(report))


class _Terminal:
    def __init__(self, colour: bool) -> None:
        self._colour = colour

    def report(self, report: Report) -> Iterator[str]:
        yield self._paint(_STATUS_STYLES[report.status], wording.heading(report))
        yield f"{f'As of {report.commit[:7]}, ' if report.commit else ''}{wording.tally(report)}."
        untested, step = wording.untested(report), wording.contributors_step(report)
        untested = untested and f"Not tested: {untested}"
        lines = [untested if report.status != "new" else "", step and f"What you can do: {step}"]
        yield from filter(None, [*lines, wording.accepted(report), wording.queue(report)])
        yield from (f"  See {link.label}: {link.url}" for link in wording.others_in_queue(report))
        if len(report.causes) > 1:
            yield ""
            yield from map(self._in_index, report.causes)
        for cause in report.causes:
            yield from self._cause(cause, report.needs_fixing(cause.ruling))
        in_causes = {id(job) for cause in report.causes for job in cause.jobs}
        for job in report.jobs:
            if job.ruling and id(job) not in in_causes:
                yield from self._lone_job(job, job.ruling)
        if untested and report.status == "new":
            yield f"\n{untested}"
        if retried := wording.retried(report):
            yield f"\n{retried}"
        for job in report.jobs:
            yield from self._candidates(job)
        yield from (f"\nNote: {note}" for note in report.notes)

    def _in_index(self, cause: Cause) -> str:
        title, place = wording.brief(cause.finding), wording.place_of(cause.finding)
        if place:
            where, named = wording.spelled(place, 50), f"`{place.file}`"
            title = title.replace(named, f"`{where}`", 1) if named in title else f"{title} · {where}"
        return f"  {self._label(cause.ruling)} {title} · {counted(len(cause.jobs), 'job')}"

    def _cause(self, cause: Cause, to_fix: bool) -> Iterator[str]:
        finding, ruling = cause.finding, cause.ruling
        yield ""
        yield f"{self._label(ruling)} {self._paint('bold', finding.title)}"
        if place := wording.place_of(finding):
            yield f"  at {wording.spelled(place)}"
        yield from (f"  in {_place(job)}" for job in cause.jobs[:MOST_JOBS])
        if len(cause.jobs) > MOST_JOBS:
            yield f"  and in {counted(len(cause.jobs) - MOST_JOBS, 'more job')}"
        yield f"  Why: {ruling.reason}"
        yield from (f"    | {line}" for line in wording.side_by_side(ruling))
        if finding.guess:
            yield "  No pattern knows this failure, so the marked line is a guess."
        yield from self._excerpt(finding)
        yield from (f"  at {frame}" for frame in finding.frames if len(finding.frames) > 1 or not place)
        left_behind = tuple(dict.fromkeys(file for job in cause.jobs for file in job.attachments))
        yield from (f"  {line}" for line in attachments.as_lines(left_behind))
        yield from self._what_to_do(finding, ruling, to_fix)
        yield from self._other_findings(cause)

    def _excerpt(self, finding: Finding) -> Iterator[str]:
        if excerpt := finding.output or finding.excerpt:
            yield ""
            yield from (
                f"  {self._paint('bold' if marked else 'dim', line)}"
                for marked, line in wording.numbered(excerpt, WIDTH, 24 if finding.test and not finding.frames else 8)
            )
            yield ""

    def _what_to_do(self, finding: Finding | None, ruling: Ruling, to_fix: bool) -> Iterator[str]:
        yield f"  What to do: {wording.what_to_do(finding, ruling)}"
        if finding and finding.command and to_fix:
            yield f"    $ {finding.command}"
        yield from (f"  See {link.label}: {link.url}" for link in ruling.evidence)

    def _other_findings(self, cause: Cause) -> Iterator[str]:
        others = list({one.finding.signature: one for job in cause.jobs for one in job.findings[1:]}.values())
        for other in others[:MOST_OTHER_FINDINGS]:
            line = f" (line {other.finding.line})" if other.finding.line else ""
            kind = "Another guess" if other.finding.guess else "Also"
            yield f"  {kind}: {self._label(other.ruling)} {other.finding.title}{line}"
        if len(others) > MOST_OTHER_FINDINGS:
            yield f"  And {counted(len(others) - MOST_OTHER_FINDINGS, 'more failure')}; --format json lists them."

    def _lone_job(self, job: Judgement, ruling: Ruling) -> Iterator[str]:
        yield ""
        yield f"{self._label(ruling)} {self._paint('bold', job.job.name)}{' (ignored)' if job.ignored else ''}"
        if job.headline and not job.is_summary_job:
            yield f"  Failure: {job.headline.title}"
        yield f"  Why: {ruling.reason}"
        yield from (f"  {line}" for line in attachments.as_lines(job.attachments))
        if job.job.last.url:
            yield f"  See {job.job.last.url}"

    def _candidates(self, job: Judgement) -> Iterator[str]:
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


def _place(job: Judgement) -> str:
    headline = job.headline
    step = f", step {shorten(headline.step, 60)}" if headline and headline.step else ""
    line = f", line {headline.line}" if headline and headline.line else ""
    queue = ", in the merge queue" if job.job.run.queued_pull else ""
    return f"{job.job.name}{queue}{step}{line}{f' ({job.job.last.url})' if job.job.last.url else ''}"
