"""Every failure of the period, and the tests that were retried in a sample of the jobs that passed."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import TypeVar

from ..forge import ApiError, Spent
from ..history.archive import Gone
from ..model.ci import Attempt, Job, Run
from ..model.findings import Diagnosis, Finding
from ..model.insights import Coverage, FailedAttempt
from ..model.text import Safe, counted
from ..verdict.names import is_listed
from .survey import Survey, is_troubled, telling

T = TypeVar("T")

GREEN_RUNS = 30
GREEN_LOGS = 120

Seen = dict[FailedAttempt, list[Finding]]  # the headline first


@dataclass(frozen=True)
class Failures:
    coverage: Coverage
    seen: Seen  # oldest first
    tests: dict[FailedAttempt, set[Safe]]  # that failed in each, even where its job was let pass. Oldest first


def read_failures(survey: Survey, sample_green: bool = True) -> Failures:
    runs = [run for run in reversed(survey.runs) if is_troubled(run) and run.result != "pending"]
    doing = f"Reading {counted(len(runs), 'run')} with a failure, a cancellation or a re-run."
    troubled = survey.map(partial(_of_run, survey), runs, doing)
    sample = _green_sample(survey) if sample_green else []
    doing = f"Reading {counted(len(sample), 'job')} that passed, for tests that were retried."
    diagnoses = survey.map(partial(_read_green, survey), sample, doing)
    green = {attempt: diagnosis for attempt, diagnosis in zip(sample, diagnoses, strict=True) if diagnosis}

    parts = [*filter(None, troubled), *(_retried(survey, attempt, diagnosis) for attempt, diagnosis in green.items())]
    seen = {failure: findings for part in parts for failure, findings in part.items()}
    tests = {failure: {finding.test for finding in findings if finding.test} for failure, findings in seen.items()}
    for attempt, diagnosis in green.items():
        if diagnosis.tolerated:
            failure = FailedAttempt(attempt, survey.pull_of(attempt.run), retried=True)
            tests.setdefault(failure, set()).update(diagnosis.tolerated)
    unread = [run for run, found in zip(runs, troubled, strict=True) if found is None]
    return Failures(survey.coverage(unread, green_logs=len(green)), _by_time(seen), _by_time(tests))


def _by_time(found: dict[FailedAttempt, T]) -> dict[FailedAttempt, T]:
    return dict(sorted(found.items(), key=lambda item: item[0].time))


def _of_run(survey: Survey, run: Run) -> Seen | None:
    """None where it has to wait for a later scan."""
    try:
        return {failure: found for job in _jobs(survey, run) for failure, found in _of_job(survey, job).items()}
    except ApiError as error:
        return {} if isinstance(error, Gone) else None


def _of_job(survey: Survey, job: Job) -> Seen:
    passing, seen = job.last if job.last.result == "passed" else None, Seen()
    for attempt in job.attempts:
        try:
            if survey.failed(attempt) and not survey.is_summary_job(
                attempt, found := survey.diagnosis(attempt, passing)
            ):
                failure = FailedAttempt(attempt, survey.pull_of(job.run), passed_on_rerun=bool(passing))
                seen |= {failure: telling(found.findings)} | _retried(survey, attempt, found)
        except ApiError as error:
            if isinstance(error, Spent):
                raise
    return seen


def _read_green(survey: Survey, attempt: Attempt) -> Diagnosis | None:
    try:
        return survey.diagnosis(attempt)
    except ApiError:
        return None


def _retried(survey: Survey, attempt: Attempt, diagnosis: Diagnosis) -> Seen:
    tests = [finding for finding in diagnosis.retried if finding.test]
    return {FailedAttempt(attempt, survey.pull_of(attempt.run), retried=True): tests} if tests else {}


def _green_sample(survey: Survey) -> list[Attempt]:
    """Spread over workflows and days, and much the same in the next scan, which then has little to download.

    Tests take longer than other work, so each run's longest jobs come first. Retries that are on record stay in.
    """
    turns: Counter[object] = Counter()

    def turn(group: object) -> int:
        turns[group] += 1
        return turns[group]

    green = [run for run in survey.runs if run.result == "passed"]
    green.sort(key=lambda run: run.id not in survey.archive.default.run_ids)
    green.sort(key=lambda run: (turn((run.workflow, run.created.date())), -run.created.toordinal()))
    listings = survey.map(partial(_passed_jobs, survey), green[:GREEN_RUNS])
    attempts = sorted((job for jobs in listings for job in jobs), key=lambda attempt: turn(attempt.run.id))
    recorded = (
        attempt
        for attempt in survey.archive.with_retries(survey.since)
        if attempt.result == "passed" and not is_listed(attempt.name, survey.archive.ignore)
    )
    return list({attempt.id: attempt for attempt in (*recorded, *attempts[:GREEN_LOGS])}.values())


def _passed_jobs(survey: Survey, run: Run) -> list[Attempt]:
    def length(attempt: Attempt) -> timedelta:
        return attempt.ended - attempt.started if attempt.started and attempt.ended else timedelta()

    try:
        return sorted((job.last for job in _jobs(survey, run) if job.last.result == "passed"), key=length, reverse=True)
    except ApiError:
        return []


def _jobs(survey: Survey, run: Run) -> list[Job]:
    archive = survey.archive
    return [job for job in archive.jobs(run) if job.kind == "job" and not is_listed(job.name, archive.ignore)]
