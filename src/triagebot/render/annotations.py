"""The report as notes on lines of the diff. Their text is plain, not Markdown."""

from ..model.report import Annotation, JudgedFinding, Judgement, Report
from ..model.text import shorten
from . import wording

MOST_JOBS = 5  # named in one


def as_annotations(report: Report) -> list[Annotation]:
    """Of new findings whose file is certain, each job's headline first. The merge queue tests another commit."""
    jobs = [job for job in report.jobs if job.counts_as_failed and job.job.run.sha == report.commit]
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
    more = f" and {len(names) - MOST_JOBS} more" if len(names) > MOST_JOBS else ""
    lines = [finding.message or finding.text, f"In {', '.join(names[:MOST_JOBS])}{more}. {judged.ruling.reason}"]
    return "\n".join([*lines, *([f"Run: {finding.command}"] if finding.command else [])])
