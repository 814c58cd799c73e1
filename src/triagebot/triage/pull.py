"""Triage of one pull request: which jobs bear on it, and whose logs are read when not all can be."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Any

from ..forge import NOT_THE_COMMITS, PAGE, ApiError, Forge, LiveForge, other_ci_run, run_as_job
from ..model.ci import Job, Pull, Result, Run
from ..model.known import Known, Unavailable
from ..model.needs import FindingsOf, Need, Source
from ..model.report import Judgement
from ..model.text import at_most, code, counted
from ..verdict import Evidence, Policy
from ..verdict.names import family
from .locate import located
from .loop import Mapper, judge_all

FIRST_BATCH = 12  # failed jobs, at most
REQUESTS_FOR_A_JOB = 4  # its log, the base's failed and passing logs, and one to spare
MOST_NAMED = 30

_NOT_READ = Unavailable("the budget of API requests was too small to read every job")
_DECIDING: tuple[Result, ...] = ("pending", "failed", "cancelled", "passed")  # a run's result is the first found


@dataclass(frozen=True)
class OwnJob:
    """Where the bot itself is running, and what started it."""

    run_id: str | None = None
    runner: str | None = None
    cause: Run | None = None  # the run whose end was the event
    queued: str | None = None  # the merge queue's commit, where the event was about one


def list_jobs(
    forge: LiveForge, pull: Pull, own: OwnJob, pool: Executor, now: datetime, decides_merge: bool = False
) -> tuple[list[Job], list[str]]:
    """Return the pull request's jobs, and sentences on what could not be listed.

    Raise ApiError if its own runs or jobs cannot be listed. `decides_merge` says that merging hangs on the answer,
    which is worth one more request.
    """
    lister = _Lister(forge, own, pool, now, decides_merge)
    runs = list(forge.runs(sha=pull.head))
    jobs = lister.jobs_at(pull.head, runs)
    try:
        pushed = min((run.created for run in runs), default=None) or forge.commits(pull.head)[0].time
        if turn := lister.turn_in_queue(pull, pushed):
            jobs += lister.jobs_at(*turn)
    except ApiError as error:
        lister.gaps.append(f"The merge queue's runs could not be listed: {error}.")
    return _without_passed_doubles(jobs), list(dict.fromkeys(lister.gaps))


def head_runs(forge: Forge, pull: Pull) -> list[Run]:
    return _newest(forge.runs(sha=pull.head))


def jobs_of(forge: Forge, run: Run, own: OwnJob | None = None) -> list[Job]:
    return _shown(run, _listed_jobs(forge, run), own)


@dataclass
class _Lister:
    """Lists a commit's jobs, and checks GitHub's lists of runs, which may omit a run or show an old state of it."""

    forge: LiveForge
    own: OwnJob
    pool: Executor
    now: datetime
    decides_merge: bool
    gaps: list[str] = field(default_factory=list)

    def jobs_at(self, sha: str, listed: list[Run]) -> list[Job]:
        """Return every job on the commit, from the listed runs, from runs that the list omits, and from other CIs."""
        others, checks = other_ci_run(sha, self.now), None
        statuses = self.pool.submit(self.forge.statuses, others)
        try:
            checks = self.forge.checks(others)
        except ApiError as error:
            self.gaps.append(f"Other CIs' checks could not be listed: {error}.")
        known = [self.own.cause, *listed] if self.own.cause else list(listed)
        if self.decides_merge or checks is None or not listed:  # checks do not show a run that has no job yet
            known += islice(self.forge.runs(), PAGE)
        runs = {run.id: run for run in known}
        unlisted = self._fetched(checks.run_ids - runs.keys()) if checks else []
        current = _newest(run for run in (*runs.values(), *unlisted) if run.sha == sha)
        jobs = [job for listing in self.pool.map(self._current_jobs, current) for job in listing]
        try:
            jobs += statuses.result()
        except ApiError as error:
            self.gaps.append(f"Other CIs' statuses could not be listed: {error}.")
        return jobs + (checks.jobs if checks else [])

    def turn_in_queue(self, pull: Pull, pushed: datetime) -> tuple[str, list[Run]] | None:
        """Return the commit and the runs of the pull request's newest turn in the merge queue since its last push."""
        recent = islice(self.forge.runs(event="merge_group", since=pushed), 3 * PAGE)
        queued = [run for run in recent if run.queued_pull == pull.number]
        began = {run.sha: run.created for run in queued}
        if (named := self.own.queued) and named not in began:
            began[named] = self.forge.commits(named)[0].time
        turn = max((sha for sha in began if began[sha] >= pushed), key=began.__getitem__, default=None)
        return (turn, [run for run in queued if run.sha == turn]) if turn else None

    def _fetched(self, run_ids: Collection[int | str]) -> Iterator[Run]:
        for future in [self.pool.submit(self.forge.run, run_id) for run_id in run_ids]:
            try:
                yield future.result()
            except ApiError as error:
                if error.status != 404:  # it was deleted
                    raise

    def _current_jobs(self, run: Run) -> list[Job]:
        """Return the run's jobs. If they contradict the listed run, that is out of date, and both are fetched again."""
        jobs = _listed_jobs(self.forge, run)
        if not _agrees(run, jobs) and (current := self.forge.run(run.id)) != run:
            run, jobs = current, _listed_jobs(self.forge, current)
        return _shown(run, jobs, self.own)


def _listed_jobs(forge: Forge, run: Run) -> list[Job]:
    return list(forge.jobs(run)) if run.result not in ("skipped", "awaiting-approval") else []


def _agrees(run: Run, jobs: list[Job]) -> bool:
    """Return True if the run's result and its number of attempts follow from these jobs."""
    results = {"passed" if job.last.excused_by_gate else job.last.result for job in jobs}
    implied = next((result for result in _DECIDING if result in results), "skipped")
    return run.result == implied and all(len(job.attempts) <= run.attempts for job in jobs)


def _shown(run: Run, jobs: list[Job], own: OwnJob | None) -> list[Job]:
    """Return the jobs to report: without the bot's own, and with the run itself if no job explains its result."""
    if own and str(run.id) == own.run_id:
        running = [job for job in jobs if job.last.result == "pending"]
        itself = running if len(running) == 1 else [job for job in running if job.last.runner == own.runner][:1]
        return [job for job in jobs if job not in itself]
    results = {job.last.result for job in jobs if not job.last.excused_by_gate}
    # The run may know what none of its jobs shows: that it could not start, was skipped, or has more to come.
    is_shown = run.result in results or (run.result == "failed" and "cancelled" in results)
    return jobs if is_shown or run.result == "passed" else [*jobs, run_as_job(run)]


def judge_within_budget(
    new_evidence: Callable[[], Evidence], source: Source, policy: Policy, mapper: Mapper, left: Callable[[], float]
) -> tuple[list[Judgement], list[str]]:
    """Return the judgements, and a note on any jobs whose logs were not read. `left` counts the requests that remain.

    The logs of a few failed jobs are read first, so that the base and the diff are fetched before the requests run out.
    Then more logs are let in, batch by batch. One job's verdict can turn on another's log, so all are judged again each
    time.
    """
    evidence = new_evidence()
    waiting = _most_telling_first(evidence.jobs, evidence.shards)
    batch = max(int(min(left() / (2 * REQUESTS_FOR_A_JOB), FIRST_BATCH)), 1)
    while True:
        waiting = waiting[batch:]
        judged = judge_all(evidence, _Withholding(source, waiting), policy, mapper)
        batch = int(min(left() / REQUESTS_FOR_A_JOB, len(waiting)))
        if batch <= 0:
            return located(judged, evidence, source), [_not_read(waiting)] if waiting else []
        fetched, evidence = evidence.facts, new_evidence()
        evidence.facts.update({need: answer for need, answer in fetched.items() if answer is not _NOT_READ})


class _Withholding:
    """A Source that answers that these jobs' logs are unavailable, without spending requests on them."""

    def __init__(self, source: Source, jobs: list[Job]) -> None:
        self._source, self._attempts = source, {attempt.id for job in jobs for attempt in job.attempts}

    def fetch(self, need: Need[Any]) -> Known[Any]:
        is_withheld = isinstance(need, FindingsOf) and need.attempt.id in self._attempts
        return _NOT_READ if is_withheld else self._source.fetch(need)


def _most_telling_first(jobs: Iterable[Job], shards: tuple[str, ...]) -> list[Job]:
    """Return the jobs with a failed attempt, in the order in which to read their logs.

    The first of each workflow and of each matrix come before the rest, and jobs that have since passed come last.
    """
    seen: Counter[Hashable] = Counter()

    def times_seen(job: Job) -> tuple[int, ...]:
        matrix = family(job.name, shards).partition(" (")[0].rstrip("0123456789")
        groups = [(job.last.result, job.run.workflow, name) for name in (family(job.name, shards), matrix, None)]
        seen.update(set(groups))
        return job.last.result != "failed", *(seen[group] for group in groups)

    failed = [job for job in jobs if job.kind == "job" and any(attempt.result == "failed" for attempt in job.attempts)]
    return sorted(failed, key=times_seen)


def _not_read(jobs: list[Job]) -> str:
    names = ", ".join(at_most([code(job.name, limit=60) for job in jobs], MOST_NAMED))
    return f"The requests allowed (`max-requests`, or the quota) left {counted(len(jobs), 'job')} unread: {names}."


def _newest(runs: Iterable[Run]) -> list[Run]:
    """Return the newest run of each workflow and event. Reopening or labelling runs one again on the same commit."""
    own = (run for run in runs if run.event not in NOT_THE_COMMITS)
    ordered = sorted(own, key=lambda run: (run.result != "skipped", run.created, run.id))
    return sorted({(run.workflow, run.event): run for run in ordered}.values(), key=lambda run: (run.created, run.id))


def _without_passed_doubles(jobs: list[Job]) -> list[Job]:
    """Keep one copy of a job that passed for the push, the pull request and the queue alike."""

    def is_plain(job: Job) -> bool:
        return job.last.result == "passed" and len(job.attempts) == 1

    # A job with more to tell than a plain pass comes last here, and so is the one that is shown.
    shown = {(job.run.workflow, job.name): job.run for job in sorted(jobs, key=is_plain, reverse=True)}
    kept = [job for job in jobs if not is_plain(job) or shown[job.run.workflow, job.name] is job.run]
    # The merge queue's jobs come last. One must stay, since the report's jobs say which commits get a status.
    if jobs and all(job.run.sha != jobs[-1].run.sha for job in kept):
        kept.append(jobs[-1])
    return kept
