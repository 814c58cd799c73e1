"""The report: the status, which sums up all the jobs, and the causes that group them."""

from collections.abc import Sequence

from ..model.ci import Pull
from ..model.report import WEAKEST_FIRST, Cause, Judgement, Report, Status
from ..model.text import code, counted
from ..redact import redact
from ..settings import Settings

MOST_NOTES = 5


def summarise(
    jobs: Sequence[Judgement], pull: Pull | None = None, notes: Sequence[str] = (), whole: bool = True
) -> Report:
    """Sum the judged jobs up in a report. `whole` is False if some of the jobs could not be listed."""
    doubts = [
        f"{code(job.job.name)} may have more failures than are shown: {job.doubt}."
        for job in jobs
        if job.doubt and job.ruling and job.doubt not in job.ruling.reason
    ]
    overlooked = [
        f"{code(job.job.name)} passed, but its report {code(job.attachments[0].name)} holds a failed test."
        for job in jobs
        if job.state == "passed" and not job.ruling and job.attachments
    ]
    unread = [
        f"The log of {counted(job.unread_elsewhere, 'other run')} of {code(job.job.name)} could not be read, "
        "so this failure may have been seen before."
        for job in jobs
        if job.unread_elsewhere
    ]
    all_notes = (*notes, *doubts[:MOST_NOTES], *overlooked[:MOST_NOTES], *unread[:1])
    return Report(
        status=_status(jobs, whole), jobs=tuple(jobs), causes=_causes(jobs), pull=pull, notes=all_notes, is_whole=whole
    )


def _status(jobs: Sequence[Judgement], whole: bool) -> Status:
    failed = [job for job in jobs if job.counts_as_failed]
    if any(job.verdict == "new" for job in failed):
        return "new"
    all_excused = all(job.is_excused for job in failed)
    if not whole or not all_excused or any(job.unmet for job in jobs) or unfinished_jobs(jobs):
        return "undecided"
    if not jobs or any(job.state == "pending" and not job.ignored for job in jobs):
        return "pending"
    return "excused" if failed else "passing"


def unfinished_jobs(jobs: Sequence[Judgement]) -> list[Judgement]:
    """Return the jobs that await approval or were cancelled, unless `may-skip` lets a failure cancel them."""
    with_failure = {job.job.run.id for job in jobs if job.counts_as_failed}
    unfinished = (job for job in jobs if job.state in ("cancelled", "awaiting-approval") and not job.ignored)
    return [job for job in unfinished if not (job.may_be_cancelled and job.job.run.id in with_failure)]


def unmatched_names(jobs: Sequence[Judgement], settings: Settings) -> list[str]:
    """Return a note for each name in the settings that matches nothing, where that setting has something to decide."""
    is_excused = any(job.counts_as_failed and job.is_excused for job in jobs)
    if not any(job.counts_as_failed for job in jobs) or any(job.state == "pending" for job in jobs):
        return []
    steps = [step.name for job in jobs for step in job.job.last.steps]
    return [
        f"{code(redact(name))} under `{key}` in the settings matches nothing in this pull request's CI."
        for key, name in settings.unmatched([job.job.name for job in jobs], steps)
        if is_excused or key == "never-excuse"
    ][:MOST_NOTES]


def _causes(jobs: Sequence[Judgement]) -> tuple[Cause, ...]:
    """Group the jobs by their headlines, and put the most important group first."""
    groups: dict[str, list[Judgement]] = {}
    headlines: dict[frozenset[str], str] = {}
    for job in jobs:
        if not job.headline or not job.ruling or job.is_summary_job or job.ignored:
            continue
        # Parallel workers print the same failures in any order, so jobs with the same worst ones share a headline.
        verdicts = (job.verdict, job.findings[0].ruling.verdict)
        worst = frozenset(one.finding.signature for one in job.findings if one.ruling.verdict in verdicts)
        signature = headlines.setdefault(worst, job.headline.signature)
        groups.setdefault(signature, []).append(job)
    causes = (Cause(tuple(sorted(group, key=_worst_first))) for group in groups.values())
    return tuple(sorted(causes, key=_importance))


def _worst_first(job: Judgement) -> tuple[bool, int]:
    assert job.ruling
    return job.state != "failed", job.ruling.severity


def _importance(cause: Cause) -> tuple[int, ...]:
    """Return a key that sorts by verdict, then specific before generic, then by confidence and number of jobs."""
    return cause.ruling.severity, cause.finding.generic, -WEAKEST_FIRST.index(cause.ruling.confidence), -len(cause.jobs)
