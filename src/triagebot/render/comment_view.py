"""Turn a report's outline into a template's variables. Each text is finished Markdown, which needs no escaping."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, quote_plus

from ..authoring.known import known_issue_for
from ..model.findings import Finding, Place
from ..model.report import WORST_FIRST, Cause, Judgement, Link, Report
from ..model.site import Site
from ..model.text import at_most, counted, shorten
from . import excerpts, wording
from .markdown import code, fence, link, prose
from .outline import Aside, Entry, Outline

View = dict[str, Any]

MOST_IN_INDEX = 12
MOST_KNOWN_ISSUES = 5
MOST_NOTES = 10
MOST_RERUNS = 5
LONGEST_ISSUE_URL = 2_000  # longer ones are refused by some browsers and proxies

_ICONS = {"new": "❌", "undecided": "❓", "pending": "⏳", "excused": "☑️", "passing": "✅"}
_VERDICT_ICONS = {"new": "❌", "unknown": "❓", "flaky": "🎲", "upstream": "⬆️"}


@dataclass(frozen=True)
class Detail:
    """How much of each kind of thing a comment shows."""

    causes: int  # in each section
    excerpts: int  # in each section
    jobs: int  # in each list
    findings: int  # beside a headline


# The fullest comes first, and the first that fits in a comment is used.
DETAILS = (Detail(25, 10, 60, 10), Detail(20, 5, 20, 5), Detail(10, 3, 8, 3), Detail(4, 1, 3, 1), Detail(1, 0, 1, 0))


def view(outline: Outline, links: Sequence[Link], detail: Detail) -> View:
    report, site = outline.report, outline.report.site
    sha, number = (report.pull.head, str(report.pull.number)) if report.pull else ("", "")
    entries = [entry for entry in outline.entries if not entry.is_external]
    external = [_job(job) for entry in outline.entries if entry.is_external for job in entry.jobs]
    acceptance = [Link("the comment", report.accepted.url)] if report.accepted and report.accepted.url else []
    return {
        "status": report.status,
        "heading": f"{_icon(report)} {outline.heading}",
        "commit": (report.commit or "")[:7],
        "of_branch": report.run is not None,
        "tally": outline.tally,
        "untested": prose("; ".join(outline.untested)),
        "next_step": prose(outline.next_step),
        "may_be_accepted": report.may_be_accepted and not report.accepted and report.status != "excused",
        "accepted": prose(outline.accepted) + _see(acceptance),
        "queue": prose(outline.queue) + _see(outline.others_in_queue),
        "index": _index(entries, site, min(MOST_IN_INDEX, detail.causes)),
        "sections": {verdict: _section(verdict, entries, outline, detail) for verdict in WORST_FIRST},
        "external": at_most(external, detail.jobs),
        "asides": {aside.title: at_most(_remarks(aside), detail.jobs) for aside in outline.asides},
        "retried": prose(outline.retried),
        "reruns": _reruns(report, site)[:MOST_RERUNS] if site else [],
        "known_issues": list(_known_issues(report.causes[: detail.causes], site))[:MOST_KNOWN_ISSUES] if site else [],
        "notes": [prose(note) for note in report.notes[:MOST_NOTES]],
        "links": [link(prose(one.label), one.url.replace("{pr}", number).replace("{sha}", sha)) for one in links],
        "repository_url": site.repository if site else None,
    }


# The first screen


def _icon(report: Report) -> str:
    is_only_untested = report.status == "undecided" and report.is_all_excused
    return "⚠️" if is_only_untested else _ICONS[report.status]


def _index(entries: list[Entry], site: Site | None, most: int) -> list[str]:
    """Return a line for each entry: its verdict, what failed, where, and in how many jobs."""
    lines = []
    for entry in entries:
        first, ruling = entry.jobs[0], entry.ruling
        what = _what_and_where(entry.finding, first, site) if entry.finding else prose(entry.title)
        jobs = counted(len(entry.jobs), "job") if len(entry.jobs) > 1 else f"job {_job(first, 40)}"
        if first.state == "passed":
            jobs += ", which passed when re-run"
        if entry.others:
            jobs += f", with {counted(len(entry.others), 'more failure')}"
        lines.append(f"{_VERDICT_ICONS[ruling.verdict]} **{wording.label(ruling)}** · {what} · {jobs}")
    return at_most(lines, most)


def _what_and_where(finding: Finding, job: Judgement, site: Site | None) -> str:
    """Return the finding's title with a link to its source. If the title names the file, that name is the link."""
    title, place = prose(wording.brief(finding)), wording.place_of(finding)
    if place is None:
        return title
    where, named = link(code(wording.spelled(place, 50)), _source_url(place, job, site)), code(finding.file or "")
    return title.replace(named, where, 1) if named in title and place.file == finding.file else f"{title} · {where}"


def _source_url(place: Place | None, job: Judgement, site: Site | None) -> str | None:
    """Return the address of a line of the source, if it is certain which file of the repository is meant."""
    if not (site and place and place.path):
        return None
    url = site.file.format(sha=job.job.run.sha, path=quote(place.path))
    return url + (site.line.format(line=place.line) if place.line else "")


def _job(job: Judgement, width: int = 200) -> str:
    """Return the job's name as a link to its log, at the failing line if that is known."""
    url = job.job.last.url
    if url and job.headline and job.headline.step_anchor and job.state == "failed":
        url += "#step:{}:{}".format(*job.headline.step_anchor)
    return link(code(job.job.name, width), url)


def _see(evidence: Sequence[Link]) -> str:
    return f" See {', '.join(link(one.label, one.url) for one in evidence)}." if evidence else ""


# The details


def _section(verdict: str, entries: list[Entry], outline: Outline, detail: Detail) -> View:
    """Return the entries with that verdict. If the reader has just one to act on, it comes first and is not folded."""
    unexcused = [entry for entry in entries if not entry.ruling.excuses]
    foremost = [entry for entry in unexcused if entry.finding] or unexcused or entries
    own = [entry for entry in entries if entry.ruling.verdict == verdict]
    shown, left_out = own[: detail.causes], own[detail.causes :]
    jobs_left_out = counted(sum(len(entry.jobs) for entry in left_out), "job")
    # Excuses are folded away, but a rebase is the one thing that their reader must do.
    fixed = [entry.ruling.next_step for entry in own if entry.ruling.fixed_upstream]
    return {
        "causes": [_cause(entry, outline, at < detail.excerpts, detail) for at, entry in enumerate(shown)],
        "is_first_open": len(foremost) == 1 and foremost[0].ruling.verdict == verdict,
        "is_alone": len(entries) == 1,
        "left_out": f"{counted(len(left_out), 'more cause')} in {jobs_left_out}" if left_out else "",
        "fixed": prose(fixed[0]) if fixed and len(entries) > 1 else "",
    }


def _cause(entry: Entry, outline: Outline, with_excerpt: bool, detail: Detail) -> View:
    finding, ruling, first, site = entry.finding, entry.ruling, entry.jobs[0], outline.report.site
    others = [f"{_what_and_where(one.finding, one.job, site)} · {one.ruling.verdict}" for one in entry.others]
    return {
        "title": prose(entry.title),
        "reason": (prose(ruling.reason) if finding else "") + _see(ruling.evidence),
        "sides": fence(wording.side_by_side(ruling)) if ruling.sides else None,
        "racy": first.state == "passed" and entry.action == "investigate",
        "unrecognised": finding and finding.guess,
        "excerpt": _excerpt(finding) if finding and with_excerpt else None,
        "frames": list(_frames(finding, first, site)) if finding and with_excerpt else [],
        "advice": "" if outline.next_step else prose(entry.what_to_do),
        "command": fence([entry.command], "sh") if entry.command else None,
        "job_count": len(entry.jobs),
        "jobs": at_most([_job_and_step(job, entry) for job in entry.jobs], detail.jobs),
        "other_count": len(others),
        "others": at_most(others, detail.findings),
        "attachments": entry.attachments[: detail.findings],
    }


def _excerpt(finding: Finding) -> str | None:
    excerpt = finding.output or finding.excerpt
    around = 24 if finding.test else 4
    return fence(line for _, line in excerpts.numbered(excerpt, 120, around)) if excerpt else None


def _frames(finding: Finding, job: Judgement, site: Site | None) -> Iterator[str]:
    for frame in finding.frames:
        place = next((one for one in finding.stack if re.search(rf"{re.escape(one.file)}:{one.line}\b", frame)), None)
        yield link(code(frame), _source_url(place, job, site))


def _job_and_step(job: Judgement, entry: Entry) -> str:
    step = f", step {code(job.headline.step, 80)}" if job.headline and job.headline.step else ""
    queue = ", in the merge queue" if job.job.run.queued_pull else ""
    own_verdict = f" · {job.verdict} here" if job.verdict != entry.ruling.verdict else ""
    rerun = " · passed when re-run" if job.state == "passed" else ""
    return f"{_job(job)}{step}{queue}{own_verdict}{rerun}"


def _remarks(aside: Aside) -> list[str]:
    return [f"{_job(job)} · {prose(remark)}" for job, remark in aside.remarks]


# The footer


def _reruns(report: Report, site: Site) -> list[str]:
    """Return commands that re-run the flaky jobs. A turn in the merge queue is over once it has failed."""
    flaky = [job.job for job in report.failed if job.verdict == "flaky" and not job.job.last.excused_by_gate]
    runs = dict.fromkeys(job.run.id for job in flaky if isinstance(job.run.id, int) and not job.run.queued_pull)
    return [code(site.rerun.format(run=run)) for run in runs if run not in report.rerunning]


def _known_issues(causes: Sequence[Cause], site: Site) -> Iterator[str]:
    """Yield a link for each cause that opens a known issue, already filled in."""
    for cause in causes:
        finding, ruling, attempt = cause.finding, cause.ruling, cause.jobs[0].job.last
        is_surely_new = (ruling.rule, ruling.confidence) == ("in-the-diff", "confirmed")
        if finding.known_issue or is_surely_new or (ruling.rule, ruling.verdict) == ("gate", "flaky"):
            continue
        # The expiry counts from the job's day, so that the comment does not change daily.
        draft = known_issue_for(finding, (attempt.started or attempt.run.created).date())
        if not draft:
            continue
        verb, subject = ("Quarantine", finding.test) if "tests:" in draft and finding.test else ("Excuse", finding.text)
        body = fence([draft.rstrip()], "yaml") + (f"\n\nSeen in {attempt.url}" if attempt.url else "")
        url = site.new_known_issue.format(title=quote_plus(f"{verb} {shorten(subject, 80)}"), body=quote_plus(body))
        if len(url) <= LONGEST_ISSUE_URL:
            yield link(f"{verb} {code(subject, 80)}", url, LONGEST_ISSUE_URL)
