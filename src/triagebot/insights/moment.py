"""Runs and jobs as they stood at a past moment."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from ..model.ci import Attempt, Job, Result, Run

_DECIDING: tuple[Result, ...] = ("pending", "failed", "cancelled")


def jobs_at(jobs: Sequence[Job], run: Run, time: datetime) -> tuple[Job, ...]:
    """Without the attempts that had not begun, and with those that had not ended still running."""
    cut = (replace(job, attempts=tuple(_attempts_at(job, run, time))) for job in jobs)
    return tuple(job for job in cut if job.attempts)


def rerun_at(run: Run, jobs: Sequence[Job], time: datetime) -> Run:
    """GitHub keeps only the result of a run's last attempt, so an earlier one's is worked out from its jobs."""
    then = jobs_at(jobs, run, time)
    results = {job.last.result for job in then} if then else {"pending"}
    attempts = max((len(job.attempts) for job in then), default=1)
    return replace(run, attempts=attempts, result=next((each for each in _DECIDING if each in results), "passed"))


def _attempts_at(job: Job, run: Run, time: datetime) -> list[Attempt]:
    return [
        replace(each, run=run)
        if each.ended and each.ended <= time
        else replace(each, run=run, result="pending", ended=None, steps=())
        for each in job.attempts
        if (began := each.started or each.ended) and began <= time
    ]
