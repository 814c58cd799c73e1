"""What follows from a report, where the settings ask for it: which runs to re-run, and the commit status."""

from ..model.ci import Run
from ..model.names import is_listed_loosely
from ..model.report import Judgement, Report
from ..model.text import counted
from ..render import wording
from ..settings import Settings

REFRESH = "If this lags, comment /triagebot refresh."

MOST_RERUN_JOBS = 5


def runs_with_flakes(report: Report) -> list[Run]:
    """Return the runs that `/triagebot rerun` starts again."""
    return [run for run, jobs in _failures(report).items() if any(map(_is_flaky, jobs))]


def runs_to_retry(report: Report) -> list[Run]:
    """Return the runs to re-run unasked: first attempts with a few failed jobs, all of them flaky."""
    return [
        run
        for run, jobs in _failures(report).items()
        if run.attempts == 1 and len(jobs) <= MOST_RERUN_JOBS and all(map(_is_flaky, jobs))
        if any(job.counts_as_failed for job in jobs)
    ]


def commit_status(report: Report, settings: Settings, config_is_sound: bool) -> tuple[str, str]:
    """Return the state of the commit status, and its description."""
    failed = [job for job in report.jobs if job.state == "failed"]
    excused = sum(job.counts_as_failed and not job.job.last.excused_by_gate for job in failed)
    standing = (job for job in failed if job.counts_as_failed and job.job.run.id not in report.rerunning)
    if report.rerunning and not any(job.ruling and job.ruling.verdict == "new" for job in standing):
        return "pending", f"Failed jobs are being re-run. {REFRESH}"
    is_running = any(job.state == "pending" and not job.ignored for job in report.jobs)
    if report.status == "pending" or (report.accepted and is_running):
        return "pending", f"{wording.heading(report)}. {REFRESH}"
    if report.status not in ("passing", "excused") and not report.accepted:
        return "failure", wording.why_not_green(report)
    if not config_is_sound:
        return "error", "triagebot's settings or patterns on the default branch cannot be used"
    if any(is_listed_loosely(job.job.name, settings.never_excuse) for job in failed):
        return "failure", "A job listed under never-excuse failed"
    if report.accepted:
        return "success", f"Accepted by {report.accepted.by}: {report.accepted.reason}"
    if excused > settings.max_excused:
        return "failure", f"{counted(excused, 'job')} failed, and at most {settings.max_excused} may be excused"
    return "success", wording.heading(report)


def _failures(report: Report) -> dict[Run, list[Judgement]]:
    """Group the failed jobs by run, for the runs that can be re-run: finished, and not in the merge queue."""
    by_run: dict[Run, list[Judgement]] = {}
    for job in report.jobs:
        run = job.job.run
        is_red = job.state == "failed" and not job.job.last.excused_by_gate
        if is_red and run.result in ("failed", "cancelled") and run.event != "merge_group":
            by_run.setdefault(run, []).append(job)
    return by_run


def _is_flaky(job: Judgement) -> bool:
    return job.ruling is not None and job.ruling.verdict == "flaky"
