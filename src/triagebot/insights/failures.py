"""Every failure of the period, with what its log says."""

from dataclasses import dataclass
from functools import partial

from ..model.ci import Job, Run
from ..model.findings import Finding
from ..model.insights import Hit
from ..model.text import counted
from ..verdict.names import is_listed
from .archive import Gone, Postponed
from .outings import Outings, Unread, telling
from .survey import Survey
from .timeline import is_troubled


@dataclass(frozen=True)
class Failure:
    hit: Hit
    findings: tuple[Finding, ...]  # the headline first


def failures_of(survey: Survey) -> tuple[list[Failure], list[Run]]:
    """Oldest first; and the runs that could not be read."""
    runs = [run for run in reversed(survey.runs) if is_troubled(run) and run.result != "pending"]
    doing = f"Reading {counted(len(runs), 'run')} that failed, or that were cancelled or re-run."
    read = survey.each(partial(_of_run, survey), runs, doing)
    failures = sorted((each for found in read for each in found or ()), key=lambda each: each.hit.time)
    return failures, [run for run, found in zip(runs, read, strict=True) if found is None]


def _of_run(survey: Survey, run: Run) -> list[Failure] | None:
    outings = Outings(survey.archive)
    try:
        jobs = [job for job in outings.jobs(run) if job.kind == "job" and not is_listed(job.name, survey.ignore)]
        return [failure for job in jobs for failure in _of_job(survey, outings, job)]
    except Unread as unread:
        return [] if isinstance(unread.why, Gone) else None


def _of_job(survey: Survey, outings: Outings, job: Job) -> list[Failure]:
    passing = job.last if job.last.result == "passed" else None
    pull = None if job.run.id in survey.default.run_ids else survey.timeline.pull_of.get(job.run.id)
    failures = []
    # It takes a request to tell a time-out from a cancellation, which is worth it only where a re-run passed.
    for attempt in (each for each in job.attempts if passing or each.result == "failed"):
        try:
            if outings.failed(attempt) and not outings.is_gate(attempt, found := outings.diagnosis(attempt, passing)):
                hit = Hit(attempt, pull.pull.number if pull else None, passed_on_rerun=passing is not None)
                failures.append(Failure(hit, tuple(telling(found))))
        except Unread as unread:
            if isinstance(unread.why, Postponed):
                raise
    return failures
