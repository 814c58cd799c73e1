"""Every failure of the period, and the tests that were retried in a sample of the jobs that passed."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from ..forge import ApiError, Spent
from ..history.archive import Gone
from ..model.ci import Attempt, Job, Run
from ..model.findings import Diagnosis, Finding
from ..model.insights import Coverage, FailedAttempt
from ..model.text import Safe, counted
from ..verdict.flakes import passed_on_same_code
from .sample import Sample
from .survey import Survey, is_troubled, telling

T = TypeVar("T")

LATER_GREEN_RUNS = 2  # of one commit, searched for a pass of a job that failed

Seen = dict[FailedAttempt, list[Finding]]  # the headline first


@dataclass(frozen=True)
class Failures:
    coverage: Coverage
    seen: Seen  # oldest first
    tests: dict[FailedAttempt, set[Safe]]  # the tests that failed, even if their job was let pass; oldest first
    sample: Sample


def read_failures(survey: Survey, sample_green: bool = True) -> Failures:
    runs = [run for run in reversed(survey.runs) if is_troubled(run) and run.result != "pending"]
    doing = f"Reading {counted(len(runs), 'run')} with a failure, a cancellation or a re-run."
    troubled = survey.map(partial(_of_run, survey), runs, doing)
    sample = Sample(survey, sample_green)

    parts = [*filter(None, troubled), *(_retried(survey, *green) for green in sample.diagnoses.items())]
    seen = {failure: findings for part in parts for failure, findings in part.items()}
    tests = {failure: {finding.test for finding in findings if finding.test} for failure, findings in seen.items()}
    for attempt, diagnosis in sample.diagnoses.items():
        if diagnosis.tolerated:
            failure = FailedAttempt(attempt, survey.pull_of(attempt.run), retried=True)
            tests.setdefault(failure, set()).update(diagnosis.tolerated)
    unread = [run for run, found in zip(runs, troubled, strict=True) if found is None]
    return Failures(replace(survey.coverage(unread), sampled=sample.extent), _by_time(seen), _by_time(tests), sample)


def _by_time(found: dict[FailedAttempt, T]) -> dict[FailedAttempt, T]:
    return dict(sorted(found.items(), key=lambda item: item[0].time))


def _of_run(survey: Survey, run: Run) -> Seen | None:
    """Return the run's failures, or None if it has to wait for a later scan."""
    try:
        return {failure: found for job in survey.jobs(run) for failure, found in _of_job(survey, job).items()}
    except ApiError as error:
        return {} if isinstance(error, Gone) else None


def _of_job(survey: Survey, job: Job) -> Seen:
    seen = Seen()
    for attempt in job.attempts:
        try:
            if not survey.failed(attempt):
                continue
            passing = _later_pass(survey, attempt, job)
            diagnosis = survey.diagnosis(attempt, passing)
            if not survey.is_summary_job(attempt, diagnosis):
                failure = FailedAttempt(attempt, survey.pull_of(job.run), passed_on_rerun=bool(passing))
                seen |= {failure: telling(diagnosis.findings)} | _retried(survey, attempt, diagnosis)
        except Spent:
            raise
        except ApiError:
            continue
    return seen


def _later_pass(survey: Survey, failed: Attempt, job: Job) -> Attempt | None:
    """Find a pass of the job on the same code: in its own run, or in a later run of its commit."""
    if passed_on_same_code(failed, job.last):
        return job.last
    later = survey.archive.timeline.later_runs(job.run)
    green = [run for run in later if run.result == "passed"]
    for run in (*filter(is_troubled, later), *green[:LATER_GREEN_RUNS]):
        try:
            attempts = [other.last for other in survey.jobs(run)]
        except Gone:
            continue
        if passing := next((other for other in attempts if passed_on_same_code(failed, other)), None):
            return passing
    return None


def _retried(survey: Survey, attempt: Attempt, diagnosis: Diagnosis) -> Seen:
    tests = [finding for finding in diagnosis.retried if finding.test]
    return {FailedAttempt(attempt, survey.pull_of(attempt.run), retried=True): tests} if tests else {}
