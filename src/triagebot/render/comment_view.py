"""What a template is given. Every text here is finished Markdown, so a template need not escape anything."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from ..model.findings import Finding
from ..model.report import Cause, Judgement, Link, Report, Ruling
from ..model.text import counted
from . import wording
from .markdown import code, fence, link, prose

T = TypeVar("T")
View = dict[str, Any]

_ICONS = {"new": "❌", "undecided": "❓", "pending": "⏳", "excused": "☑️", "passing": "✅"}


@dataclass(frozen=True)
class Detail:
    causes: int  # in each section
    excerpts: int  # in each section
    jobs: int  # in each list
    findings: int  # beside a headline


# From the fullest. The first that fits is used.
DETAILS = (Detail(25, 10, 60, 10), Detail(20, 5, 20, 5), Detail(10, 3, 8, 3), Detail(4, 1, 3, 1), Detail(1, 0, 1, 0))


def view(report: Report, links: Sequence[Link], detail: Detail) -> View:
    pull = report.pull
    sha, number = (pull.head, str(pull.number)) if pull else ("", "")
    return {
        "status": report.status,
        "heading": f"{_ICONS[report.status]} {wording.heading(report)}",
        "commit": (report.commit or "")[:7],
        "of_branch": report.run is not None,
        "tally": wording.tally(report),
        "untested": prose(wording.untested(report)),
        "sections": {name: _section(causes, detail) for name, causes in _sections(report).items()},
        "lists": {name: _lines(jobs, _job_line, detail) for name, jobs in _lists(report).items() if jobs},
        "reruns": _reruns(report)[:5],
        "notes": [prose(note) for note in report.notes[:10]],
        "links": [link(prose(each.label), each.url.replace("{pr}", number).replace("{sha}", sha)) for each in links],
        "repository_url": pull.url.rpartition("/pull/")[0] if pull and pull.url else None,
    }


def _sections(report: Report) -> dict[str, list[Cause]]:
    return {
        verdict: [cause for cause in report.causes if cause.ruling.verdict == verdict]
        for verdict in ("new", "unknown", "flaky", "upstream")
    }


def _lists(report: Report) -> dict[str, list[Judgement]]:
    """Jobs that no cause stands for, by why they are shown."""
    in_causes = {id(job) for cause in report.causes for job in cause.jobs}
    rest = [job for job in report.jobs if id(job) not in in_causes]
    counted_jobs = [job for job in rest if not job.ignored]
    failed = [job for job in counted_jobs if job.state == "failed"]
    own = [job for job in failed if job.job.kind != "external" and not job.is_gate]
    return {
        "unstarted": [job for job in own if job.ruling and job.ruling.verdict == "new"],
        "unread": [job for job in own if job.ruling and job.ruling.verdict != "new"],
        "external": [job for job in failed if job.job.kind == "external"],
        "gates": [job for job in failed if job.is_gate],
        "unfinished": [job for job in counted_jobs if job.state in ("cancelled", "awaiting-approval")],
        "ignored": [job for job in rest if job.ignored and job.state == "failed"],
    }


def _section(causes: list[Cause], detail: Detail) -> View:
    left_out = causes[detail.causes :]
    return {
        "causes": [_cause(cause, at < detail.excerpts, detail) for at, cause in enumerate(causes[: detail.causes])],
        "jobs": counted(sum(len(cause.jobs) for cause in causes), "job"),
        "left_out": left_out and f"{counted(len(left_out), 'more cause')} in {_job_count(left_out)}",
        # Excuses are folded away, but this is the one thing that their reader must do.
        "fixed": next((prose(cause.ruling.next_step) for cause in causes if cause.ruling.fixed_upstream), None),
    }


def _job_count(causes: list[Cause]) -> str:
    return counted(sum(len(cause.jobs) for cause in causes), "job")


def _cause(cause: Cause, with_excerpt: bool, detail: Detail) -> View:
    finding, ruling = cause.finding, cause.ruling
    others = list({each.finding.signature: each for job in cause.jobs for each in job.findings[1:]}.values())
    others = [each for each in others if not (each.finding.guess and finding.guess)]
    return {
        "title": prose(finding.title),
        "verdict": ruling.verdict,
        "label": wording.label(ruling),
        "reason": prose(ruling.reason) + _evidence(ruling),
        "sides": fence(wording.side_by_side(ruling)) if ruling.sides else None,
        "racy": cause.jobs[0].state == "passed" and bool(ruling.next_step),
        "unrecognised": finding.guess,
        "excerpt": _excerpt(finding) if with_excerpt else None,
        "frames": [code(frame) for frame in finding.frames] if with_excerpt else [],
        "advice": prose(wording.what_to_do(finding, ruling)),
        "command": fence([finding.command], "sh") if finding.command and not ruling.excuses else None,
        "job_count": len(cause.jobs),
        "jobs": _lines(cause.jobs, lambda job: _place(job, ruling), detail),
        "other_count": len(others),
        "others": _lines(
            others, lambda each: f"{prose(each.finding.title)} · {each.ruling.verdict}", detail, "findings"
        ),
        "attachments": [each for job in cause.jobs for each in job.attachments][: detail.findings],
    }


def _lines(items: Sequence[T], show: Callable[[T], str], detail: Detail, limit: str = "jobs") -> list[str]:
    most: int = getattr(detail, limit)
    return [*map(show, items[:most]), *([f"and {len(items) - most:,} more"] if len(items) > most else [])]


def _evidence(ruling: Ruling) -> str:
    links = [link(each.label, each.url) for each in ruling.evidence]
    return f" See {', '.join(links)}." if links else ""


def _excerpt(finding: Finding) -> str | None:
    excerpt = finding.output or finding.excerpt
    around = 24 if finding.test else 4
    return fence(line for _, line in wording.numbered(excerpt, 120, around)) if excerpt else None


def _place(job: Judgement, shared: Ruling) -> str:
    """The job, linked to the failing line of its step."""
    headline, url = job.headline, job.job.last.url
    if url and headline and headline.step_anchor and job.state == "failed":
        url += "#step:{}:{}".format(*headline.step_anchor)
    step = f", step {code(headline.step, 80)}" if headline and headline.step else ""
    own = f" · {job.ruling.verdict} here" if job.ruling and job.ruling.verdict != shared.verdict else ""
    return f"{link(code(job.job.name), url)}{step}{own}{' · passed when re-run' if job.state == 'passed' else ''}"


def _job_line(job: Judgement) -> str:
    name = link(code(job.job.name), job.job.last.url)
    if job.state != "failed" or job.ruling is None:
        return f"{name} · {job.state.replace('-', ' ')}"
    if job.job.kind == "external":
        return name
    what = job.headline.title if job.ignored and job.headline else f"{job.ruling.reason} {job.ruling.next_step}"
    return f"{name} · {job.ruling.verdict}: {prose(job.ruling.reason if job.is_gate else what)}"


def _reruns(report: Report) -> list[str]:
    flaky = [job for job in report.jobs if job.counts_as_failed and job.ruling and job.ruling.verdict == "flaky"]
    runs = dict.fromkeys(job.job.run.id for job in flaky if isinstance(job.job.run.id, int))
    return [f"`gh run rerun {run} --failed`" for run in runs if run not in report.rerunning]
