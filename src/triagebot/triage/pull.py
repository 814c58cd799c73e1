"""Triage of one pull request: which jobs bear on it, and whose logs are read when not all can be."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any

from ..forge import NOT_THE_COMMITS, PAGE, ApiError, Forge, other_ci_run, run_as_job
from ..model.ci import Job, Pull, Run
from ..model.known import Known, Unavailable
from ..model.needs import FindingsOf, Need, Source
from ..model.report import Judgement
from ..model.text import code, counted
from ..verdict import Evidence, Policy
from ..verdict.names import family
from .loop import Mapper, judge_all

FIRST_BATCH = 12  # failed jobs, at most
REQUESTS_FOR_A_JOB = 4  # its log, the base's failed and passing logs, and one to spare
MOST_NAMED = 30

_NOT_READ = Unavailable("the budget of requests does not reach this job")


@dataclass(frozen=True)
class OwnJob:
    """Where the bot itself is running."""

    run_id: str | None = None
    runner: str | None = None


def list_jobs(forge: Forge, pull: Pull, own: OwnJob, pool: Executor, now: datetime) -> tuple[list[Job], list[str]]:
    """The jobs, and sentences on what could not be listed. Raises ApiError for the pull request's own runs and jobs."""
    runs, others = head_runs(forge, pull), other_ci_run(pull.head, now)
    listings = pool.map(lambda run: jobs_of(forge, run, own), runs)
    optional = {
        "The merge queue's runs": pool.submit(_queue_jobs, forge, pull, runs, own),
        "Other CIs' statuses (`statuses: read`)": pool.submit(forge.statuses, others),
        "Other CIs' checks (`checks: read`)": pool.submit(forge.checks, others),
    }
    jobs, gaps = [job for listing in listings for job in listing], []
    for what, future in optional.items():
        try:
            jobs += future.result()
        except ApiError as error:
            gaps.append(f"{what} could not be listed: {error}.")
    return _without_passed_doubles(jobs), gaps


def head_runs(forge: Forge, pull: Pull) -> list[Run]:
    return _newest(run for run in forge.runs(sha=pull.head) if run.event not in NOT_THE_COMMITS)


def jobs_of(forge: Forge, run: Run, own: OwnJob | None = None) -> list[Job]:
    jobs = list(forge.jobs(run)) if run.result not in ("skipped", "awaiting-approval") else []
    if own and str(run.id) == own.run_id:
        running = [job for job in jobs if job.last.result == "pending"]
        itself = running if len(running) == 1 else [job for job in running if job.last.runner == own.runner][:1]
        return [job for job in jobs if job not in itself]
    results = {job.last.result for job in jobs}
    # The run may know what none of its jobs shows: that it could not start, was skipped, or has more to come.
    is_shown = run.result in results or (run.result == "failed" and "cancelled" in results)
    return jobs if is_shown or run.result == "passed" else [*jobs, run_as_job(run)]


def judge_within_budget(
    new_evidence: Callable[[], Evidence], source: Source, policy: Policy, mapper: Mapper, left: Callable[[], float]
) -> tuple[list[Judgement], list[str]]:
    """The judgements, and a note on the jobs that were not read. `left` counts the requests that remain.

    A few failed jobs are judged in full, so that the base and the diff come before the bulk of the logs. Then more are
    let in, as far as the requests go. One job's verdict can turn on another's log, so all are judged again each time.
    """
    evidence = new_evidence()
    waiting = _most_telling_first(evidence.jobs)
    batch = max(int(min(left() / (2 * REQUESTS_FOR_A_JOB), FIRST_BATCH)), 1)
    while True:
        waiting = waiting[batch:]
        judged = judge_all(evidence, _Withholding(source, waiting), policy, mapper)
        batch = int(min(left() / REQUESTS_FOR_A_JOB, len(waiting)))
        if batch <= 0:
            return judged, [_not_read(waiting)] if waiting else []
        fetched, evidence = evidence.facts, new_evidence()
        evidence.facts.update({need: answer for need, answer in fetched.items() if answer is not _NOT_READ})


class _Withholding:
    def __init__(self, source: Source, jobs: list[Job]) -> None:
        self._source, self._attempts = source, {attempt.id for job in jobs for attempt in job.attempts}

    def fetch(self, need: Need[Any]) -> Known[Any]:
        is_withheld = isinstance(need, FindingsOf) and need.attempt.id in self._attempts
        return _NOT_READ if is_withheld else self._source.fetch(need)


def _most_telling_first(jobs: Iterable[Job]) -> list[Job]:
    """Those with a failed attempt: one of each workflow, then of each matrix, and last those that have since passed."""
    seen: Counter[Hashable] = Counter()

    def repeats(job: Job) -> tuple[int, ...]:
        matrix = family(job.name).partition(" (")[0].rstrip("0123456789")
        groups = [(job.last.result, job.run.workflow, name) for name in (family(job.name), matrix, None)]
        seen.update(set(groups))
        return job.last.result != "failed", *(seen[group] for group in groups)

    failed = [job for job in jobs if job.kind == "job" and any(attempt.result == "failed" for attempt in job.attempts)]
    return sorted(failed, key=repeats)


def _not_read(jobs: list[Job]) -> str:
    names = ", ".join(code(job.name, limit=60) for job in jobs[:MOST_NAMED])
    more = f" and {len(jobs) - MOST_NAMED} more" if len(jobs) > MOST_NAMED else ""
    return (
        f"The requests allowed (`max-requests`, or the quota) left {counted(len(jobs), 'job')} unread: {names}{more}."
    )


def _newest(runs: Iterable[Run]) -> list[Run]:
    """Reopening or labelling starts a workflow again on the same commit."""
    ordered = sorted(runs, key=lambda run: (run.result != "skipped", run.created, run.id))
    return sorted({(run.workflow, run.event): run for run in ordered}.values(), key=lambda run: (run.created, run.id))


def _queue_jobs(forge: Forge, pull: Pull, runs: list[Run], own: OwnJob) -> list[Job]:
    """Of its newest turn in the queue since the last push. Only the branch's name tells whose turn it was."""
    pushed = min(run.created for run in runs) if runs else forge.commits(pull.head)[0].time
    recent = islice(forge.runs(event="merge_group", since=pushed), 3 * PAGE)
    queued = [run for run in recent if f"/pr-{pull.number}-" in (run.branch or "")]
    turn = max(queued, key=lambda run: run.created).sha if queued else None
    return [job for run in _newest(queued) if run.sha == turn for job in jobs_of(forge, run, own)]


def _without_passed_doubles(jobs: list[Job]) -> list[Job]:
    """A job that runs for the push, the pull request and the queue is shown once, unless it has more to tell."""

    def is_plain(job: Job) -> bool:
        return job.last.result == "passed" and len(job.attempts) == 1

    shown = {(job.run.workflow, job.name): job.run for job in sorted(jobs, key=is_plain, reverse=True)}
    return [job for job in jobs if not is_plain(job) or shown[job.run.workflow, job.name] is job.run]
