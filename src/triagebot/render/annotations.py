"""The report as notes on lines of the diff. Their text is plain, not Markdown."""

from ..model.report import Annotation, JudgedFinding, Judgement, Report
from ..model.text import at_most, shorten
from . import wording
from .slots import filled

MOST_JOBS = 5  # named in one annotation


def as_annotations(report: Report) -> list[Annotation]:
    """Return a note for each new failure whose file is certain. The jobs' headlines come first."""
    # The merge queue tests another commit, whose lines may differ.
    jobs = [job for job in filled(report).failed if job.job.run.sha == report.commit]
    ranked = [(rank, job, judged) for job in jobs for rank, judged in enumerate(job.findings)]
    found: dict[tuple[str, int, str], tuple[JudgedFinding, list[Judgement]]] = {}
    for _, job, judged in sorted(ranked, key=lambda entry: entry[0]):
        place = wording.place_of(judged.finding)
        if judged.ruling.verdict == "new" and place and place.path:
            found.setdefault((place.path, place.line or 1, judged.finding.signature), (judged, []))[1].append(job)
    return [
        Annotation(path, line, judged.finding.title, _message(judged, jobs))
        for (path, line, _), (judged, jobs) in found.items()
    ]


def _message(judged: JudgedFinding, jobs: list[Judgement]) -> str:
    finding, names = judged.finding, list(dict.fromkeys(shorten(job.job.name, 80) for job in jobs))
    lines = [finding.message or finding.text, f"In {', '.join(at_most(names, MOST_JOBS))}. {judged.ruling.reason}"]
    if finding.command:
        lines.append(f"Run: {finding.command}")
    return "\n".join(lines)
