"""Which runs may speak for the tested base, where a job has no result there. Only these can make a job green."""

import re
from dataclasses import dataclass

from ..model.ci import Attempt, Job, Run
from ..model.slots import Slot
from .base import JobResult
from .case import Case

SHA = "<sha>"  # in a claim, it stands for the commit on which the failure was found

_SKIPS_CI = re.compile(r"(?i)\[(?:skip ci|ci skip|no ci|skip actions|actions skip)\]")


@dataclass(frozen=True)
class StandIn:
    attempts: tuple[Attempt, ...]  # one of them must have the failure
    claim: str  # what to say if it has
    afterwards: tuple[Attempt, ...] = ()  # if there are any, one of these must have it too


def stand_in(case: Case) -> StandIn | None:
    baseline = case.baseline
    if baseline.base is None or baseline.on_tested:
        return None
    cancelled = [run for run in baseline.tested_runs if _was_cancelled(run, baseline.this_job(run))]
    if cancelled and cancelled[0].result != "cancelled":
        return _sibling(case, cancelled[0])
    before = baseline.nearest
    if before is None or before.passed:
        return None
    if cancelled:
        return _before_and_after(case, before)
    if _was_filtered_out_since(case, before):
        return StandIn(before.failures, f"A filter has skipped this job since {SHA}, where it fails the same way")
    return None


def _was_cancelled(run: Run, jobs: list[Job]) -> bool:
    results = {job.last.result for job in jobs}
    return "cancelled" in results or (run.result == "cancelled" and results <= {"skipped"})


def _sibling(case: Case, run: Run) -> StandIn | None:
    """Fail-fast cancelled the job. A sibling that passed would show that the failure is not the whole matrix's."""
    siblings = [job.last for job in case.siblings_among(case.baseline.all_jobs(run))]
    if any(attempt.result in ("passed", "pending") for attempt in siblings):
        return None
    return StandIn(tuple(siblings), f"Another job of its matrix fails the same way {Slot.ON_TESTED_BASE}, {SHA}")


def _before_and_after(case: Case, before: JobResult) -> StandIn | None:
    """A newer push cancelled the job."""
    baseline = case.baseline
    later = baseline.runs[: baseline.runs.index(baseline.tested_runs[0])]
    after = next(baseline.results(reversed(later)), None)
    if after is None or after.passed:
        return None
    claim = f"This job was cancelled {Slot.ON_TESTED_BASE}, and fails the same way before it, at {SHA}, and after it"
    return StandIn(before.failures, claim, after.failures)


def _was_filtered_out_since(case: Case, before: JobResult) -> bool:
    """Return True if a filter, and nothing else, kept the job from running on each commit up to the tested base."""
    baseline = case.baseline
    assert baseline.base
    tested, last = baseline.age(baseline.base.tested), baseline.age(before.run.sha)
    if any(_SKIPS_CI.search(commit.message) for commit in baseline.commits[tested:last]):
        return False
    if not baseline.tested_runs:
        plans = case.plans()
        if not plans or not all(plan.filters_pushes for plan in plans):
            return False
    since = [run for run in baseline.runs if tested <= baseline.age(run.sha) < last]
    return all(run.result in ("passed", "skipped") or _filtered_out_in(case, run) for run in since)


def _filtered_out_in(case: Case, run: Run) -> bool:
    """Return True if the job was skipped in a run that did not pass, and not because another job had failed."""
    own = case.baseline.this_job(run)
    if not own or any(job.last.result != "skipped" for job in own):
        return False
    failed = [job.name for job in case.baseline.all_jobs(run) if job.last.result in ("failed", "cancelled")]
    plans = case.plans() if failed else []
    return not failed or (bool(plans) and not any(plan.may_wait_for(case.job.name, failed) for plan in plans))
