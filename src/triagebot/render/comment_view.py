"""What a template is given. Every text here is finished Markdown, so a template need not escape anything."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import quote, quote_plus

from ..authoring.known import known_issue_for
from ..model.findings import Finding, Place
from ..model.report import WORST_FIRST, Cause, JudgedFinding, Judgement, Link, Report, Ruling
from ..model.site import Site
from ..model.text import counted, shorten
from . import wording
from .markdown import code, fence, link, prose

T = TypeVar("T")
View = dict[str, Any]

MOST_IN_INDEX = 12
MOST_KNOWN_ISSUES = 5
LONGEST_ISSUE_URL = 2_000  # longer ones are refused by some browsers and proxies

_ICONS = {"new": "❌", "undecided": "❓", "pending": "⏳", "excused": "☑️", "passing": "✅"}
_VERDICT_ICONS = {"new": "❌", "unknown": "❓", "flaky": "🎲", "upstream": "⬆️"}


@dataclass(frozen=True)
class Detail:
    causes: int  # in each section
    excerpts: int  # in each section
    jobs: int  # in each list
    findings: int  # beside a headline


# From the fullest. The first that fits is used.
DETAILS = (Detail(25, 10, 60, 10), Detail(20, 5, 20, 5), Detail(10, 3, 8, 3), Detail(4, 1, 3, 1), Detail(1, 0, 1, 0))


def view(report: Report, links: Sequence[Link], detail: Detail) -> View:
    pull, site, lists = report.pull, report.site, _lists(report)
    sha, number = (pull.head, str(pull.number)) if pull else ("", "")
    return {
        "status": report.status,
        "heading": f"{_icon(report)} {wording.heading(report)}",
        "commit": (report.commit or "")[:7],
        "of_branch": report.run is not None,
        "tally": wording.tally(report),
        "untested": prose(wording.untested(report)),
        "next_step": prose(wording.contributors_step(report)),
        "may_be_accepted": report.may_be_accepted and not report.accepted and report.status != "excused",
        "accepted": prose(wording.accepted(report)) + _see_acceptance(report),
        "queue": prose(wording.queue(report)) + _see(wording.others_in_queue(report)),
        "index": list(_index(report, [*lists["unstarted"], *lists["unread"]], detail)),
        "sections": {verdict: _section(report, verdict, detail) for verdict in WORST_FIRST},
        "lists": {name: _lines(jobs, _job_line, detail.jobs) for name, jobs in lists.items() if jobs},
        "retried": prose(wording.retried(report)),
        "reruns": _reruns(report, site)[:5] if site else [],
        "known_issues": list(_known_issues(report.causes[: detail.causes], site))[:MOST_KNOWN_ISSUES] if site else [],
        "notes": [prose(note) for note in report.notes[:10]],
        "links": [link(prose(one.label), one.url.replace("{pr}", number).replace("{sha}", sha)) for one in links],
        "repository_url": site.repository if site else None,
    }


# The first screen


def _icon(report: Report) -> str:
    is_only_untested = report.status == "undecided" and wording.is_all_excused(report)
    return "⚠️" if is_only_untested else _ICONS[report.status]


def _see_acceptance(report: Report) -> str:
    return _see([Link("the comment", report.accepted.url)]) if report.accepted and report.accepted.url else ""


def _index(report: Report, without_cause: list[Judgement], detail: Detail) -> Iterator[str]:
    """A line for each cause, the worst first: its verdict, what, where, and in how many jobs."""
    lines = [(cause.ruling, _cause_line(cause, report.site)) for cause in report.causes]
    by_ruling: dict[Ruling, list[Judgement]] = {}
    for job in without_cause:
        if job.ruling:
            by_ruling.setdefault(job.ruling, []).append(job)
    lines += [(ruling, f"{prose(ruling.reason)} · {_extent(jobs)}") for ruling, jobs in by_ruling.items()]
    lines.sort(key=lambda line: line[0].severity)
    most = min(MOST_IN_INDEX, detail.causes)
    for ruling, line in lines[:most]:
        yield f"{_VERDICT_ICONS[ruling.verdict]} **{wording.label(ruling)}** · {line}"
    if len(lines) > most:
        yield f"and {counted(len(lines) - most, 'more cause')}"


def _cause_line(cause: Cause, site: Site | None) -> str:
    others = len(wording.other_findings(cause))
    more = f", with {counted(others, 'more failure')}" if others else ""
    rerun = ", which passed when re-run" if cause.jobs[0].state == "passed" else ""
    return f"{_what_and_where(cause.finding, cause.jobs[0], site)} · {_extent(cause.jobs)}{rerun}{more}"


def _what_and_where(finding: Finding, job: Judgement, site: Site | None) -> str:
    """Where the title names the file, that becomes the link."""
    title, place = prose(wording.brief(finding)), wording.place_of(finding)
    if place is None:
        return title
    where, named = _source(place, job, site), code(finding.file or "")
    return title.replace(named, where, 1) if named in title and place.file == finding.file else f"{title} · {where}"


def _extent(jobs: Sequence[Judgement]) -> str:
    return counted(len(jobs), "job") if len(jobs) > 1 else f"job {link(code(jobs[0].job.name, 40), _log_url(jobs[0]))}"


def _source(place: Place, job: Judgement, site: Site | None) -> str:
    return link(code(wording.spelled(place, 50)), _source_url(place, job, site))


def _source_url(place: Place, job: Judgement, site: Site | None) -> str | None:
    """Only where the file is certain."""
    if not (site and place.path):
        return None
    url = site.file.format(sha=job.job.run.sha, path=quote(place.path))
    return url + (site.line.format(line=place.line) if place.line else "")


# What is folded


def _lists(report: Report) -> dict[str, list[Judgement]]:
    """Jobs that no cause stands for, by why they are shown."""
    in_causes = {id(job) for cause in report.causes for job in cause.jobs}
    rest = [job for job in report.jobs if id(job) not in in_causes]
    counted_jobs = [job for job in rest if not job.ignored]
    failed = [job for job in counted_jobs if job.state == "failed"]
    own = [job for job in failed if job.job.kind != "external" and not job.is_summary_job]
    return {
        "unstarted": [job for job in own if job.ruling and job.ruling.verdict == "new"],
        "unread": [job for job in own if job.ruling and job.ruling.verdict != "new"],
        "external": [job for job in failed if job.job.kind == "external"],
        "summary_jobs": [job for job in failed if job.is_summary_job],
        "unfinished": [job for job in counted_jobs if job.state in ("cancelled", "awaiting-approval")],
        "ignored": [job for job in rest if job.ignored and job.state == "failed"],
    }


def _section(report: Report, verdict: str, detail: Detail) -> View:
    causes = [cause for cause in report.causes if cause.ruling.verdict == verdict]
    foremost = [cause for cause in report.causes if not cause.ruling.excuses] or report.causes
    shown, left_out = causes[: detail.causes], causes[detail.causes :]
    return {
        "causes": [_cause(cause, report, at < detail.excerpts, detail) for at, cause in enumerate(shown)],
        "is_open": len(foremost) == 1 and foremost[0].ruling.verdict == verdict,
        "is_alone": len(report.causes) == 1,
        "left_out": left_out and f"{counted(len(left_out), 'more cause')} in {_job_count(left_out)}",
        # Excuses are folded away, but this is the one thing that their reader must do.
        "fixed": len(report.causes) > 1
        and next((prose(cause.ruling.next_step) for cause in causes if cause.ruling.fixed_upstream), None),
    }


def _job_count(causes: list[Cause]) -> str:
    return counted(sum(len(cause.jobs) for cause in causes), "job")


def _cause(cause: Cause, report: Report, with_excerpt: bool, detail: Detail) -> View:
    finding, ruling, first = cause.finding, cause.ruling, cause.jobs[0]
    others = wording.other_findings(cause)

    def other_line(other: JudgedFinding) -> str:
        return f"{_what_and_where(other.finding, first, report.site)} · {other.ruling.verdict}"

    return {
        "title": prose(finding.title),
        "reason": prose(ruling.reason) + _see(ruling.evidence),
        "sides": fence(wording.side_by_side(ruling)) if ruling.sides else None,
        "racy": first.state == "passed" and bool(ruling.next_step),
        "unrecognised": finding.guess,
        "excerpt": _excerpt(finding) if with_excerpt else None,
        "frames": [_frame(frame, finding, first, report.site) for frame in finding.frames] if with_excerpt else [],
        "advice": "" if wording.contributors_step(report) else prose(wording.what_to_do(finding, ruling)),
        "command": fence([finding.command], "sh") if finding.command and report.needs_fixing(ruling) else None,
        "job_count": len(cause.jobs),
        "jobs": _lines(cause.jobs, lambda job: _log(job, ruling), detail.jobs),
        "other_count": len(others),
        "others": _lines(others, other_line, detail.findings),
        "attachments": [attachment for job in cause.jobs for attachment in job.attachments][: detail.findings],
    }


def _lines(items: Sequence[T], show: Callable[[T], str], most: int) -> list[str]:
    return [*map(show, items[:most]), *([f"and {len(items) - most:,} more"] if len(items) > most else [])]


def _see(evidence: Sequence[Link]) -> str:
    return f" See {', '.join(link(one.label, one.url) for one in evidence)}." if evidence else ""


def _excerpt(finding: Finding) -> str | None:
    excerpt = finding.output or finding.excerpt
    around = 24 if finding.test else 4
    return fence(line for _, line in wording.numbered(excerpt, 120, around)) if excerpt else None


def _frame(frame: str, finding: Finding, job: Judgement, site: Site | None) -> str:
    place = next((one for one in finding.stack if re.search(rf"{re.escape(one.file)}:{one.line}\b", frame)), None)
    return link(code(frame), _source_url(place, job, site) if place else None)


def _log_url(job: Judgement) -> str | None:
    """Of the failing line of its step."""
    headline, url = job.headline, job.job.last.url
    if url and headline and headline.step_anchor and job.state == "failed":
        return url + "#step:{}:{}".format(*headline.step_anchor)
    return url


def _log(job: Judgement, shared: Ruling) -> str:
    step = f", step {code(job.headline.step, 80)}" if job.headline and job.headline.step else ""
    queue = ", in the merge queue" if job.job.run.queued_pull else ""
    own = f" · {job.ruling.verdict} here" if job.ruling and job.ruling.verdict != shared.verdict else ""
    rerun = " · passed when re-run" if job.state == "passed" else ""
    return f"{link(code(job.job.name), _log_url(job))}{step}{queue}{own}{rerun}"


def _job_line(job: Judgement) -> str:
    name = link(code(job.job.name), job.job.last.url)
    if job.state != "failed" or job.ruling is None:
        return f"{name} · {job.state.replace('-', ' ')}"
    if job.job.kind == "external":
        return name
    what = job.headline.title if job.ignored and job.headline else f"{job.ruling.reason} {job.ruling.next_step}"
    return f"{name} · {job.ruling.verdict}: {prose(job.ruling.reason if job.is_summary_job else what)}"


# The footer


def _reruns(report: Report, site: Site) -> list[str]:
    """A turn in the merge queue is over once it has failed."""
    flaky = [job for job in report.jobs if job.counts_as_failed and job.ruling and job.ruling.verdict == "flaky"]
    runs = dict.fromkeys(run.id for job in flaky if isinstance((run := job.job.run).id, int) and not run.queued_pull)
    return [code(site.rerun.format(run=run)) for run in runs if run not in report.rerunning]


def _known_issues(causes: Sequence[Cause], site: Site) -> Iterator[str]:
    """Links to a form that is filled in. Its dates count from the job, so that the comment does not change daily."""
    for cause in causes:
        finding, attempt = cause.finding, cause.jobs[0].job.last
        is_settled = finding.known_issue or (
            cause.ruling.rule == "in-the-diff" and cause.ruling.confidence == "confirmed"
        )
        if is_settled or not (drafted := known_issue_for(finding, (attempt.started or attempt.run.created).date())):
            continue
        verb, subject = (
            ("Quarantine", finding.test) if "tests:" in drafted and finding.test else ("Excuse", finding.text)
        )
        body = fence([drafted.rstrip()], "yaml") + (f"\n\nSeen in {attempt.url}" if attempt.url else "")
        url = site.new_known_issue.format(title=quote_plus(f"{verb} {shorten(subject, 80)}"), body=quote_plus(body))
        if len(url) <= LONGEST_ISSUE_URL:
            yield link(f"{verb} {code(subject, 80)}", url, LONGEST_ISSUE_URL)
