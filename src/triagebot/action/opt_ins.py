"""What follows from a report, where the settings ask for it: which runs to re-run, and the commit status."""

from ..model.ci import Run
from ..model.report import Judgement, Report
from ..model.text import counted
from ..render.wording import heading
from ..settings import Settings
from ..verdict.names import is_listed

MOST_RERUN_JOBS = 5


def runs_with_flakes(report: Report) -> list[Run]:
    """For `/triagebot rerun`."""
    return [run for run, jobs in _failures(report).items() if any(map(_is_flaky, jobs))]


def runs_to_retry(report: Report) -> list[Run]:
    """Unasked, a run is re-run once, and only where nothing else would still fail it."""
    return [
        run
        for run, jobs in _failures(report).items()
        if run.attempts == 1 and len(jobs) <= MOST_RERUN_JOBS and all(map(_is_flaky, jobs))
        if any(job.counts_as_failed for job in jobs)
    ]


def commit_status(report: Report, settings: Settings, config_is_sound: bool) -> tuple[str, str]:
    """Its state and description."""
    failed = [job for job in report.jobs if job.state == "failed"]
    excused = sum(job.counts_as_failed for job in failed)
    if report.status not in ("passing", "excused"):
        return "pending" if report.status == "pending" else "failure", heading(report)
    if not config_is_sound:
        return "error", "triagebot's settings or patterns on the default branch cannot be used"
    if any(is_listed(job.job.name, settings.never_excuse) for job in failed):
        return "failure", "A job listed under never-excuse failed"
    if excused > settings.max_excused:
        return "failure", f"{counted(excused, 'job')} failed, and at most {settings.max_excused} may be excused"
    return "success", heading(report)


def _failures(report: Report) -> dict[Run, list[Judgement]]:
    """Only a finished run can be re-run, and a turn in the merge queue is over once it has failed."""
    by_run: dict[Run, list[Judgement]] = {}
    for job in report.jobs:
        run = job.job.run
        if job.state == "failed" and run.result in ("failed", "cancelled") and run.event != "merge_group":
            by_run.setdefault(run, []).append(job)
    return by_run


def _is_flaky(job: Judgement) -> bool:
    return job.ruling is not None and job.ruling.verdict == "flaky"
