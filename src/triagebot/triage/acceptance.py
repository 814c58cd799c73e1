"""Whether a maintainer's `/triagebot accept` covers all that keeps a pull request red."""

from collections.abc import Sequence

from ..model.names import is_listed_loosely
from ..model.report import Acceptance, Judgement, Report
from ..verdict.likeness import Likeness, compare
from ..verdict.status import unfinished_jobs


def covering(report: Report, acceptances: Sequence[Acceptance], never_excuse: Sequence[str]) -> Acceptance | None:
    """Return the newest acceptance that covers every failed or cancelled job, if there is one."""
    failed = [job for job in report.jobs if job.counts_as_failed or job.unmet]
    red = [*failed, *unfinished_jobs(report.jobs)]
    runs = {job.job.run.id for job in failed}
    skipped = [job for job in report.jobs if job.state == "skipped" and job.job.run.id in runs]
    if any(is_listed_loosely(job.job.name, never_excuse) for job in (*red, *skipped)):
        return None
    if not failed or not report.is_whole:
        return None
    for acceptance in sorted(acceptances, key=lambda one: one.time, reverse=True):
        seen = [job for job in red if _ended_before(job, acceptance)]
        if all(job in seen or any(_repeats_in_queue(job, earlier) for earlier in seen) for job in red):
            return acceptance
    return None


def _ended_before(job: Judgement, acceptance: Acceptance) -> bool:
    """Return True if the job had ended when the acceptance was written. A run that could not start ends at once."""
    attempt = job.job.last
    never_started = job.job.kind == "run" and job.state == "failed" and attempt.run.attempts == 1
    ended = attempt.run.created if never_started else attempt.ended
    return job.state != "awaiting-approval" and ended is not None and ended <= acceptance.time


def _repeats_in_queue(job: Judgement, accepted: Judgement) -> bool:
    """Return True if this is the merge queue's run of an accepted job, and has only the same specific failures."""
    if not job.job.run.queued_pull or (job.job.name, job.state) != (accepted.job.name, accepted.state):
        return False
    if job.state == "cancelled" or (job.is_summary_job and accepted.is_summary_job):
        return True
    ours, theirs = ([one.finding for one in judged.findings] for judged in (job, accepted))
    if not ours or job.doubt or any(finding.generic for finding in ours):
        return False
    return all(any(compare(finding, other) is Likeness.SAME for other in theirs) for finding in ours)
