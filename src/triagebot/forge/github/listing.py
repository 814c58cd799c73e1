"""Every job that bears on a pull request now."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

from ...model.ci import Attempt, Job, Pull, Result, Run
from . import other_ci
from .budget import ApiError
from .client import PAGE
from .repository import Repository

# Runs that these start belong to the default branch, whichever commit they name. The bot's own are among them.
NOT_THE_COMMITS = ("workflow_run", "issue_comment", "status", "issues")


@dataclass(frozen=True)
class OwnJob:
    """Where the bot itself is running."""

    run_id: str | None = None
    runner: str | None = None


@dataclass
class Listing:
    jobs: list[Job] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # what could not be listed, as sentences


def list_jobs(
    repository: Repository, pull: Pull, own: OwnJob, logs: other_ci.OtherLogs, pool: Executor, now: datetime
) -> Listing:
    """Raises ApiError where the pull request's own runs or jobs cannot be listed."""
    listing, others = Listing(), other_ci.run_at(pull.head, now)
    runs = [run for run in repository.runs(head_sha=pull.head, essential=True) if run.event not in NOT_THE_COMMITS]
    jobs = pool.map(lambda run: _jobs_of(repository, run, own), _newest(runs))
    optional: dict[str, Callable[[], list[Job]]] = {
        "The merge queue's runs": lambda: _queue_jobs(repository, pull, runs, own),
        "Other CIs' statuses (`statuses: read`)": lambda: other_ci.status_jobs(repository, others, logs),
        "Other CIs' checks (`checks: read`)": lambda: other_ci.check_jobs(repository, others, logs),
    }
    futures = {what: pool.submit(work) for what, work in optional.items()}
    listing.jobs = [job for each in jobs for job in each]
    for what, future in futures.items():
        try:
            listing.jobs += future.result()
        except ApiError as refusal:
            listing.gaps.append(f"{what} could not be listed: {refusal}.")
    listing.jobs = _without_passed_doubles(listing.jobs)
    return listing


def _newest(runs: Iterable[Run]) -> list[Run]:
    """Reopening or labelling starts a workflow again on the same commit."""
    ordered = sorted(runs, key=lambda run: (run.result != "skipped", run.created, run.id))
    return sorted({(run.workflow, run.event): run for run in ordered}.values(), key=lambda run: (run.created, run.id))


def _queue_jobs(repository: Repository, pull: Pull, runs: list[Run], own: OwnJob) -> list[Job]:
    """Of its newest turn in the queue since the last push. Only the branch's name tells whose turn it was."""
    pushed = min(run.created for run in runs) if runs else repository.commits(pull.head)[0].time
    recent = islice(repository.runs(event="merge_group", created=f">={pushed:%Y-%m-%dT%H:%M:%SZ}"), 3 * PAGE)
    queued = [run for run in recent if f"/pr-{pull.number}-" in (run.branch or "")]
    turn = max(queued, key=lambda run: run.created).sha if queued else None
    return [job for run in _newest(queued) if run.sha == turn for job in _jobs_of(repository, run, own)]


def _jobs_of(repository: Repository, run: Run, own: OwnJob) -> list[Job]:
    jobs = list(repository.jobs(run, essential=True)) if run.result not in ("skipped", "awaiting-approval") else []
    if str(run.id) == own.run_id:
        return _without_own(jobs, own)
    results = {job.last.result for job in jobs}
    # The run may know what none of its jobs shows: that it could not start, was skipped, or has more to come.
    is_shown = run.result in results or (run.result == "failed" and "cancelled" in results)
    return jobs if is_shown or run.result == "passed" else [*jobs, _as_job(run, run.result)]


def _without_own(jobs: list[Job], own: OwnJob) -> list[Job]:
    running = [job for job in jobs if job.last.result == "pending"]
    itself = running if len(running) == 1 else [job for job in running if job.last.runner == own.runner][:1]
    return [job for job in jobs if job not in itself]


def _as_job(run: Run, result: Result) -> Job:
    return Job((Attempt(id=f"run {run.id}", run=run, name=run.workflow.name, result=result, url=run.url),), kind="run")


def _without_passed_doubles(jobs: list[Job]) -> list[Job]:
    """A job that runs for the push, the pull request and the queue is shown once, unless it has more to tell."""

    def is_plain(job: Job) -> bool:
        return job.last.result == "passed" and len(job.attempts) == 1

    shown = {(job.run.workflow, job.name): job.run for job in sorted(jobs, key=is_plain, reverse=True)}
    return [job for job in jobs if not is_plain(job) or shown[job.run.workflow, job.name] is job.run]
