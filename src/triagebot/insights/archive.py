"""The details of past runs: from the history, or else from GitHub and into the history."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache, partial
from itertools import count
from typing import TypeVar

from ..diagnosis import Scanner
from ..forge.circleci import CircleCI
from ..forge.github import past
from ..forge.github.budget import ApiError, Spent
from ..forge.github.job_logs import JobLogs
from ..forge.github.once import Once
from ..forge.github.repository import Repository
from ..history.readings import Readings, key_of
from ..history.records import COMPARISON, ENDING, GONE, JOBS, Kind
from ..history.store import History
from ..model.ci import Attempt, Ending, Job, Run
from ..model.findings import Diagnosis
from ..model.known import Unavailable
from ..model.needs import FindingsOf
from ..model.past import Comparison

T = TypeVar("T")

SETTLING = timedelta(hours=1)  # until then, what is not found may only be late
SCANS_HELD = 100  # a log is often wanted twice in a row, but all of them would not fit in memory


class Postponed(Unavailable):
    """Not fetched for want of quota. Unlike an expired log, a later scan will have it."""


class Gone(Unavailable):
    """It has expired or was deleted, so no later scan will have it."""


class Archive:
    """Safe to share between threads. Never raises for a failed request."""

    def __init__(self, repository: Repository, history: History, scanner: Scanner, now: datetime) -> None:
        self._repository, self._history, self._now = repository, history, now
        self._readings, self._once, self._downloads = Readings(history, scanner.patterns), Once(), count()
        self._logs = lru_cache(1)(lambda _batch: JobLogs(repository, lambda: scanner, CircleCI(repository.name)))
        self.stopped: str | None = None
        self.unread_logs: set[int | str] = set()

    def jobs(self, run: Run) -> tuple[Job, ...] | Unavailable:
        """A run that failed with no job to show for it stands as one."""
        key = f"{run.id} {run.attempts}"
        if run.result in ("skipped", "awaiting-approval"):
            return ()
        if run.result == "pending":
            return self._once(run, lambda: self._ask(f"jobs {key}", self._now, partial(self._repository.jobs, run)))
        jobs = self._kept(JOBS, key, run, lambda: tuple(map(_slim, self._repository.jobs(run))), shared=run)
        if isinstance(jobs, Gone):
            self.unread_logs.add(f"run {run.id}")
        if jobs == () and run.result == "failed":
            itself = Attempt(
                id=f"run {run.id}", run=run, name=run.workflow.name, result="failed", ended=run.created, url=run.url
            )
            return (Job((itself,), kind="run"),)
        return jobs

    def ending(self, attempt: Attempt) -> Ending | Unavailable:
        return self._kept(ENDING, str(attempt.id), attempt.run, partial(self._repository.ending, attempt.id))

    def comparison(self, base: str, run: Run) -> Comparison | Unavailable:
        fetch = partial(past.compare, self._repository, base, run.sha)
        return self._kept(COMPARISON, f"{base} {run.sha}", run, fetch)

    def diagnosis(self, need: FindingsOf) -> Diagnosis | Unavailable:
        need = replace(need, with_attachments=True)
        answer = self._once(key_of(need), partial(self._diagnosis, need))
        is_unread = answer.unread if isinstance(answer, Diagnosis) else not isinstance(answer, Postponed)
        if is_unread and not need.passing:
            self.unread_logs.add(need.attempt.id)
        return answer

    def _diagnosis(self, need: FindingsOf) -> Diagnosis | Unavailable:
        recalled = self._readings.recall(need)
        if recalled and recalled.same_engine and not recalled.outdated:
            return recalled.diagnosis
        ended = need.attempt.ended or self._now
        answer = self._ask(f"log {key_of(need)}", ended, partial(self._read_log, need))
        if isinstance(answer, Diagnosis) or not recalled:
            return answer
        if not recalled.outdated:
            return recalled.diagnosis
        return answer if isinstance(answer, Postponed) else recalled.partial or answer

    def _read_log(self, need: FindingsOf) -> Diagnosis:
        diagnosis: Diagnosis = self._logs(next(self._downloads) // SCANS_HELD).diagnosis(need)
        if diagnosis.doubt and diagnosis.attachments:
            self._repository.client.budget.check()  # an artifact may be unread only for want of quota
        return diagnosis if diagnosis.unread else self._readings.keep(need, diagnosis)

    def _kept(
        self, kind: Kind[T], key: str, run: Run, fetch: Callable[[], T], shared: object = None
    ) -> T | Unavailable:
        def load() -> T | Unavailable:
            if (kept := self._history.get(kind, key, shared)) is not None:
                return kept
            answer = self._ask(f"{kind.name} {key}", run.created, fetch)
            if not isinstance(answer, Unavailable):
                self._history.put(kind, key, answer, shared)
            return answer

        return self._once((kind.name, key), load)

    def _ask(self, what: str, made: datetime, fetch: Callable[[], T]) -> T | Unavailable:
        if why := self._history.get(GONE, what):
            return Gone(why)
        try:
            return Postponed(self.stopped) if self.stopped else fetch()
        except Spent as spent:
            self.stopped = str(spent)
            return Postponed(self.stopped)
        except ApiError as refusal:
            if refusal.status == 410 or (refusal.status == 404 and made < self._now - SETTLING):
                self._history.put(GONE, what, str(refusal))
                return Gone(str(refusal))
            return Unavailable(str(refusal))


def _slim(job: Job) -> Job:
    """Steps are most of a listing. Of a job that passed, only those that it skipped are ever asked about."""
    return Job(
        tuple(
            replace(each, steps=tuple(step for step in each.steps if step.result == "skipped"))
            if each.result == "passed"
            else each
            for each in job.attempts
        )
    )
