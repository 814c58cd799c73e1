"""Decide what a reader is told about a report. The comment, the terminal and the agent's JSON only print this."""

from dataclasses import dataclass
from typing import Literal

from ..model.attachments import Attachment
from ..model.findings import TEST, Finding
from ..model.report import Judgement, Link, Report, Ruling
from ..tree.paths import is_absolute
from . import wording
from .slots import filled

Action = Literal["fix", "investigate", "rerun", "rebase", "leave"]


@dataclass(frozen=True)
class OtherFailure:
    """A failure that a job has besides its headline."""

    job: Judgement
    finding: Finding
    ruling: Ruling
    action: Action


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One cause with its jobs, or the jobs that have no failure to show for one reason, such as an expired log."""

    finding: Finding | None
    ruling: Ruling
    jobs: tuple[Judgement, ...]
    action: Action
    what_to_do: str
    command: str | None  # that reproduces the failure, if the reader has to fix it
    others: list[OtherFailure]
    other_guesses: list[OtherFailure]  # lines that may tell of the same failure, where the headline is a guess too
    attachments: tuple[Attachment, ...]

    @property
    def title(self) -> str:
        return self.finding.title if self.finding else self.ruling.reason

    @property
    def is_external(self) -> bool:
        return self.jobs[0].job.kind == "external"


@dataclass(frozen=True)
class Aside:
    """Jobs that are only listed, each with a remark."""

    title: str
    remarks: list[tuple[Judgement, str]]


@dataclass(frozen=True, kw_only=True)
class Outline:
    report: Report  # with its slots filled

    # Whose failure is it?
    heading: str
    tally: str
    entries: list[Entry]  # the worst first

    # May the change merge?
    untested: list[str]
    next_step: str  # the one thing that a contributor can do, where failures that are not theirs block them
    remedies: list[str]  # for a maintainer, so the comment leaves them out
    accepted: str

    queue: str
    others_in_queue: list[Link]
    retried: str
    asides: list[Aside]


def outline_of(report: Report) -> Outline:
    report = filled(report)
    in_causes = {job.job for cause in report.causes for job in cause.jobs}
    rest = [job for job in report.jobs if job.job not in in_causes]
    entries = [_entry(report, cause.finding, cause.ruling, cause.jobs) for cause in report.causes]
    entries += [_entry(report, None, ruling, tuple(jobs)) for ruling, jobs in _by_ruling(report, rest).items()]
    remedies = [unmet.remedy for job in report.jobs for unmet in job.unmet if unmet.remedy]
    is_blocked = report.status == "undecided" and not report.run and not report.accepted
    return Outline(
        report=report,
        heading=wording.heading(report),
        tally=wording.tally(report),
        entries=sorted(entries, key=lambda entry: entry.ruling.severity),
        untested=wording.untested(report.jobs),
        next_step=wording.contributors_step(report) if is_blocked else "",
        remedies=list(dict.fromkeys(remedies)) if is_blocked else [],
        accepted=wording.accepted(report),
        queue=wording.queue(report),
        others_in_queue=wording.others_in_queue(report),
        retried=wording.retried(report),
        asides=_asides(rest),
    )


def _by_ruling(report: Report, jobs: list[Judgement]) -> dict[Ruling, list[Judgement]]:
    """Group the jobs that need an entry although they have no cause."""
    groups: dict[Ruling, list[Judgement]] = {}
    for job in jobs:
        only_repeats_a_cause = job.is_summary_job and report.causes and not job.unmet
        if job.ruling and not job.ignored and not only_repeats_a_cause:
            groups.setdefault(job.ruling, []).append(job)
    return groups


def _entry(report: Report, finding: Finding | None, ruling: Ruling, jobs: tuple[Judgement, ...]) -> Entry:
    others = _other_failures(report, jobs) if finding else []
    guesses = [other for other in others if other.finding.guess and finding and finding.guess]
    return Entry(
        finding=finding,
        ruling=ruling,
        jobs=jobs,
        action=_action(report, jobs[0], ruling),
        what_to_do=_what_to_do(report, finding, ruling),
        command=finding.command if finding and report.needs_fixing(ruling) else None,
        others=[other for other in others if other not in guesses],
        other_guesses=guesses,
        attachments=tuple(dict.fromkeys(attachment for job in jobs for attachment in job.attachments)),
    )


def _own_file(finding: Finding) -> str | None:
    """Return its file, unless that is outside the repository, where each job may have it at another path."""
    return None if is_absolute(finding.path or finding.file or "") else finding.path or finding.file


def _other_failures(report: Report, jobs: tuple[Judgement, ...]) -> list[OtherFailure]:
    """Return the jobs' failures after the first, each once. The same error in another file is another failure."""
    distinct: dict[tuple[str, str | None], OtherFailure] = {}
    for job in jobs:
        for judged in job.findings:
            other = OtherFailure(job, judged.finding, judged.ruling, _action(report, job, judged.ruling))
            distinct.setdefault((judged.finding.signature, _own_file(judged.finding)), other)
    return list(distinct.values())[1:]


def _action(report: Report, job: Judgement, ruling: Ruling) -> Action:
    if job.state == "passed":  # on a re-run, and then a next step is a warning of a race
        return "investigate" if ruling.next_step else "leave"
    if ruling.verdict == "unknown":
        return "investigate"
    if report.needs_fixing(ruling):
        return "fix"
    if ruling.verdict == "flaky":
        return "rerun"
    if ruling.fixed_upstream:
        return "rebase"
    return "investigate" if ruling.confidence == "suspected" else "leave"


def _what_to_do(report: Report, finding: Finding | None, ruling: Ruling) -> str:
    """Choose between the pattern's advice, which is for whoever must fix the failure, and the rule's next step."""
    rules_step = ruling.next_step or ("Nothing." if ruling.excuses else "Fix it, and push.")
    if report.accepted and ruling.excuses:
        return "Nothing, since a maintainer has accepted this failure."
    if finding is None:
        return rules_step
    if finding.category == TEST and (ruling.rule, ruling.confidence) == ("in-the-diff", "confirmed"):
        return "Check that edit, and run the test locally."
    if ruling.is_inherited and report.needs_fixing(ruling):
        return f"{rules_step} {finding.advice}".strip()
    if ruling.verdict == "new" or (finding.transient and ruling.confidence == "suspected"):
        return finding.advice or rules_step
    return rules_step


def _asides(jobs: list[Judgement]) -> list[Aside]:
    unfinished, summaries, ignored = [], [], []
    for job in jobs:
        if job.state in ("cancelled", "awaiting-approval") and not job.ignored:
            unfinished.append((job, job.state.replace("-", " ")))
        elif job.state == "failed" and job.ruling:
            said = job.headline.title if job.headline and not job.is_summary_job else job.ruling.reason
            if job.ignored:
                ignored.append((job, f"{job.verdict}: {said}"))
            elif job.is_summary_job:
                summaries.append((job, f"{job.verdict}: {said}"))
    asides = [
        Aside("Jobs that did not finish", unfinished),
        Aside("Jobs that only report on the others", summaries),
        Aside("Jobs that failed, but are ignored", ignored),
    ]
    return [aside for aside in asides if aside.remarks]
