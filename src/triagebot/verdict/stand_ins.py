"""Where to look for a failure that the job does not have on the tested base, and which of those runs speak for it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..model.ci import Attempt, Ending, Job, Run
from ..model.findings import Finding
from ..model.needs import ChangeOf
from ..model.slots import Slot
from .base import JobResult
from .case import Case
from .proofs import matching_runs, same_among

MOST_WITHOUT_RUN = 10  # commits whose changes are read, at a request each
SHA = "<sha>"  # in a claim, it stands for the commit on which the failure was found

_SKIPS_CI = re.compile(r"(?i)\[(?:skip ci|ci skip|no ci|skip actions|actions skip)\]")


@dataclass(frozen=True)
class Nearby:
    """Attempts near the tested base, in which to look for a failure."""

    attempts: Sequence[Attempt]
    claim: str  # what to say if one of them has the failure
    stands_in: bool = False  # they speak for the tested base itself, so they can make a job green


def nearby_runs(finding: Finding, case: Case) -> Iterator[Nearby]:
    """Yield the places to look, the best evidence first. Each is fetched only when it is reached."""
    baseline = case.baseline

    def on_tested_base() -> list[Attempt]:
        return [job.last for run in baseline.tested_runs for job in baseline.all_jobs(run)]

    if shards := case.shards_without(finding):
        attempts = [attempt for attempt in on_tested_base() if attempt.name in shards]
        claim = f"Another shard of this job fails the same way {Slot.ON_TESTED_BASE}, {SHA}"
        yield Nearby(attempts, claim, stands_in=len(baseline.tested_runs) == 1)
    if stand_in := _stand_in(finding, case):
        yield stand_in
    if baseline.newest:
        yield Nearby(baseline.newest.failures, f"{Slot.NEWEST_BASE_RUN}, at {SHA}, fails the same way")
    if baseline.on_tested:
        return
    if baseline.nearest:
        claim = f"This job did not finish {Slot.ON_TESTED_BASE}, and fails the same way at {SHA}"
        yield Nearby(baseline.nearest.failures, claim)
    yield Nearby(on_tested_base(), f"Another job of this workflow fails the same way {Slot.ON_TESTED_BASE}, {SHA}")


def _stand_in(finding: Finding, case: Case) -> Nearby | None:
    """Return the attempts that may speak for the tested base, if the job has no result of its own there."""
    baseline = case.baseline
    if baseline.base is None or baseline.on_tested:
        return None
    cancelled = [run for run in baseline.tested_runs if _was_cancelled(run, baseline.this_job(run))]
    if cancelled and not _was_superseded(case, cancelled[0]):
        return _sibling(case, cancelled[0])
    before = baseline.nearest
    if before is None or before.passed:
        return None
    if cancelled:
        return _before_and_after(finding, case, before)
    if _was_filtered_out_since(case, before):
        claim = f"A filter skips this job {Slot.ON_TESTED_BASE}, but its last run, at {SHA}, fails the same way"
        return Nearby(before.failures, claim, stands_in=True)
    return None


def _was_cancelled(run: Run, jobs: list[Job]) -> bool:
    results = {job.last.result for job in jobs}
    return "cancelled" in results or (run.result == "cancelled" and results <= {"skipped"})


def _was_superseded(case: Case, run: Run) -> bool:
    """Return True if a newer push or a person cancelled the job, and not fail-fast."""
    endings = [case.evidence.ending(job.last) for job in case.baseline.this_job(run)]
    return run.result == "cancelled" or Ending.SUPERSEDED in endings


def _sibling(case: Case, run: Run) -> Nearby | None:
    """Return the other jobs of the matrix, for a job that fail-fast cancelled."""
    siblings = [job.last for job in case.siblings_among(case.baseline.all_jobs(run))]
    if any(attempt.result in ("passed", "pending") for attempt in siblings):  # then this job might have passed too
        return None
    claim = f"Another job of its matrix fails the same way {Slot.ON_TESTED_BASE}, {SHA}"
    return Nearby([attempt for attempt in siblings if attempt.result == "failed"], claim, stands_in=True)


def _before_and_after(finding: Finding, case: Case, before: JobResult) -> Nearby | None:
    """Return the run before one that a newer push cancelled, if the run after it has the failure too."""
    baseline = case.baseline
    later = baseline.runs[: baseline.runs.index(baseline.tested_runs[0])]
    after = next(baseline.results(reversed(later)), None)
    if after is None or not same_among(matching_runs(finding, after.failures, case.evidence)):
        return None
    claim = f"This job was cancelled {Slot.ON_TESTED_BASE}, and fails the same way before it, at {SHA}, and after it"
    return Nearby(before.failures, claim, stands_in=True)


def _was_filtered_out_since(case: Case, before: JobResult) -> bool:
    """Return True if a filter, and nothing else, kept the job from running on each commit up to the tested base."""
    baseline = case.baseline
    assert baseline.base
    tested, last = baseline.age(baseline.base.tested), baseline.age(before.run.sha)
    commits = baseline.commits[tested:last]
    if any(_SKIPS_CI.search(commit.message) for commit in commits):
        return False
    runs = [run for run in baseline.runs if tested <= baseline.age(run.sha) < last]
    without_run = [commit.sha for commit in commits if all(run.sha != commit.sha for run in runs)]
    if without_run and not _are_outside_the_workflows_paths(without_run, case):
        return False
    return all(run.result in ("passed", "skipped") or _filtered_out_in(case, run) for run in runs)


def _are_outside_the_workflows_paths(shas: list[str], case: Case) -> bool:
    """A commit may also lack a run because a workflow's token pushed it, and it may then have mended the job."""
    plans = [plan for plan in case.plans() if plan.paths or plan.ignored_paths]
    if not plans or len(shas) > MOST_WITHOUT_RUN:
        return False
    case.evidence.want([ChangeOf(sha) for sha in shas])
    diffs = [case.evidence.require(ChangeOf(sha), "a commit of the base") for sha in shas]
    paths = [file.path for diff in diffs if diff for file in diff.files]
    are_whole = all(diff and diff.complete for diff in diffs)
    return are_whole and not any(plan.starts_on(path) for plan in plans for path in paths)


def _filtered_out_in(case: Case, run: Run) -> bool:
    """Return True if the job was skipped in a run that did not pass, and not because another job had failed."""
    own = case.baseline.this_job(run)
    if not own or any(job.last.result != "skipped" for job in own):
        return False
    failed = [job.name for job in case.baseline.all_jobs(run) if job.last.result in ("failed", "cancelled")]
    if not failed:
        return True
    plans = case.plans()
    return bool(plans) and not any(plan.may_wait_for(case.job.name, failed) for plan in plans)
