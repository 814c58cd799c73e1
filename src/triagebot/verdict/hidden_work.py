"""The work that an excused failure kept from running."""

from contextlib import suppress

from ..model.ci import Attempt, Job
from ..model.findings import RUNNER_LOST, TEST, Diagnosis
from ..model.text import Safe
from .case import Case
from .evidence import NotFetched


def not_run(case: Case, diagnosis: Diagnosis) -> tuple[Safe, ...]:
    """What the base's last passing run skipped too would not have run anyway."""
    if any(each.category == RUNNER_LOST for each in diagnosis.findings):
        return (case.job.name,)
    if all(each.category == TEST for each in diagnosis.findings):
        return ()
    if case.job.last.url and not case.job.last.steps:  # the service does not say which steps there were
        return (Safe(f"any later steps of {case.job.name}"),)
    steps = _skipped_steps(case.job.last, after_failure=True)
    jobs = _skipped_jobs(tuple(job for job in case.evidence.jobs if job.run.id == case.job.run.id))
    baseline = case.baseline
    with suppress(NotFetched):
        if jobs and (green := baseline.last_green()):
            jobs = [name for name in jobs if name not in _skipped_jobs(baseline.all_jobs(green.run))]
        if steps and (twin := baseline.passing_job(baseline.last_pass())):
            steps = [name for name in steps if name not in _skipped_steps(twin, after_failure=False)]
    return (*steps, *jobs)


def _skipped_steps(attempt: Attempt, after_failure: bool) -> list[Safe]:
    start = min((step.number for step in attempt.steps if step.result == "failed" and after_failure), default=0)
    later = [step for step in attempt.steps if step.number > start and not step.name.startswith("Post ")]
    return [step.name for step in later if step.result == "skipped"]


def _skipped_jobs(jobs: tuple[Job, ...]) -> list[Safe]:
    return [job.name for job in jobs if job.last.result == "skipped"]
