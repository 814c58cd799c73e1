"""The check runs that test reporters post with a workflow's token.

They look like jobs, but have no log, do not fail a run, and are filed under any run of the commit. A red one may repeat
what a failed job says, or be the only sign that tests failed. Only its time tells which job posted it.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from ...model.ci import Attempt, Job
from . import shapes
from .answers import Json

CLOCK_ERROR = timedelta(seconds=2)
WINDING_UP = timedelta(seconds=60)  # a step that has posted its report ends within this time


def is_posted(listed_job: Json) -> bool:
    """Return True for a check run among a run's jobs. A real job has steps or a runner, or has asked for one."""
    has_ended = shapes.result(listed_job) in ("passed", "failed")
    is_own = listed_job["name"] == shapes.OWN_CHECK
    asked_for_runner = listed_job.get("labels") and not is_own
    return has_ended and not (listed_job.get("steps") or listed_job.get("runner_name") or asked_for_runner)


def repeats_a_job(posted: datetime | None, jobs: Iterable[Job]) -> bool:
    """Return True if each job that may have posted a report at that time had a failed step by then."""
    if posted is None:
        return False
    posters = [attempt for job in jobs for attempt in job.attempts if _may_have_posted(attempt, posted)]
    return bool(posters) and all(_had_failed(attempt, posted) for attempt in posters)


def _may_have_posted(attempt: Attempt, posted: datetime) -> bool:
    spans = ((step.started, step.ended) for step in attempt.steps if step.started and step.ended)
    return any(max(start, end - WINDING_UP) - CLOCK_ERROR <= posted <= end + CLOCK_ERROR for start, end in spans)


def _had_failed(attempt: Attempt, time: datetime) -> bool:
    return any(step.result == "failed" and step.ended and step.ended <= time + CLOCK_ERROR for step in attempt.steps)
