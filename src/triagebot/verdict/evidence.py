"""What is known so far. Asking for more stops the judging, which starts again once that has been fetched."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from functools import cached_property
from typing import Any, TypeVar, cast

from ..model.ci import Attempt, Ending, Job, Run
from ..model.findings import Diagnosis
from ..model.known import Absent, Known, Unavailable
from ..model.names import is_listed, is_listed_loosely
from ..model.needs import EndingOf, FindingsOf, Need
from ..settings import Settings
from .names import family

T = TypeVar("T")

NO_HISTORY = "the history was not looked at"


class Urgency(IntEnum):
    """How much a piece of evidence matters. If requests run short, the lower numbers are fetched first."""

    CORE = 0
    CANCELLED = 1
    HISTORY = 2


class Wanted(Exception):
    """Raised to stop the judging until these needs have been fetched."""

    def __init__(self, needs: list[Need[Any]], urgency: Urgency) -> None:
        self.needs, self.urgency = needs, urgency


class NotFetched(Exception):
    """Evidence that a rule cannot do without was asked for in vain. The message is a clause that says so."""


@dataclass(frozen=True)
class Policy:
    """The names of jobs and steps that the settings list."""

    ignore: tuple[str, ...] = ()
    may_skip: tuple[str, ...] = ()
    only_tests: tuple[str, ...] = ()
    never_excuse: tuple[str, ...] = ()

    def may_go_without(self, job: str) -> bool:
        """Return True if a failure may skip or cancel that job."""
        return is_listed(job, (*self.may_skip, *self.ignore)) and not is_listed_loosely(job, self.never_excuse)

    @classmethod
    def of(cls, settings: Settings) -> "Policy":
        return cls(settings.ignore, settings.may_skip, settings.only_tests, settings.never_excuse)


@dataclass
class Evidence:
    jobs: tuple[Job, ...]  # all the jobs of the pull request
    now: datetime
    author: str | None = None
    from_fork: bool = False
    doubt: str | None = None  # why no failure may be excused
    shards: tuple[str, ...] = ()  # the setting `shards`
    with_history: bool = True  # False where only the tested base can excuse, as in `gate`
    facts: dict[Need[Any], Any] = field(default_factory=dict)
    _derived: dict[Hashable, Any] = field(default_factory=dict)

    def family(self, name: str) -> str:
        return family(name, self.shards)

    def are_shards(self, name: str, other: str) -> bool:
        """Return True if the names are of one job, or of two shards of it."""
        return self.family(name) == self.family(other)

    def jobs_in(self, run: Run) -> list[Job]:
        return self._by_run.get(run.id, [])

    @cached_property
    def _by_run(self) -> dict[object, list[Job]]:
        runs: dict[object, list[Job]] = {}
        for job in self.jobs:
            runs.setdefault(job.run.id, []).append(job)
        return runs

    def get(self, need: Need[T], urgency: Urgency = Urgency.CORE) -> Known[T]:
        """Return the answer to a need. If it has not been fetched yet, raise Wanted."""
        self.want([need], urgency)
        return cast("Known[T]", self.facts[need])

    def want(self, needs: Iterable[Need[Any]], urgency: Urgency = Urgency.CORE) -> None:
        """Raise Wanted for all of these needs that have not been fetched, so that they are fetched side by side."""
        if missing := [need for need in needs if need not in self.facts]:
            if urgency is Urgency.HISTORY and not self.with_history:
                raise NotFetched(NO_HISTORY)
            raise Wanted(missing, urgency)

    def require(self, need: Need[T], what: str, urgency: Urgency = Urgency.CORE) -> T | None:
        """Return the answer, or None if there is no such thing. If it could not be fetched, raise NotFetched."""
        answer = self.get(need, urgency)
        if isinstance(answer, Unavailable):
            raise NotFetched(f"{what} could not be read ({answer.why})")
        return None if isinstance(answer, Absent) else answer

    def derived(self, key: Hashable, work: Callable[[], T]) -> T:
        """Do the work once and keep its result, which stays true since facts are only ever added."""
        if key not in self._derived:
            self._derived[key] = work()
        return cast(T, self._derived[key])

    def ending(self, attempt: Attempt) -> Ending | Unavailable:
        """Return how the attempt really ended. GitHub calls a time-out cancelled, and hides a lost runner."""
        if not ended_oddly(attempt):
            return Ending.ORDINARY
        answer = self.get(EndingOf(attempt), Urgency.CANCELLED if attempt.result == "cancelled" else Urgency.CORE)
        return Ending.ORDINARY if isinstance(answer, Absent) else answer

    def require_endings(self, attempts: Iterable[Attempt], what: str) -> None:
        """Raise NotFetched if any of the cancelled attempts may have timed out, which would be a failure."""
        for attempt in attempts:
            if attempt.result == "cancelled" and isinstance(ending := self.ending(attempt), Unavailable):
                raise NotFetched(f"it is not known how {what} ended ({ending.why})")

    def failed(self, attempt: Attempt) -> bool:
        if attempt.result == "cancelled":
            return self.ending(attempt) in (Ending.TIMED_OUT, Ending.RUNNER_LOST)
        if attempt.result == "passed":  # unless its log has been read, and shows that `gate` let it pass
            diagnosis = self.facts.get(FindingsOf(attempt))
            return isinstance(diagnosis, Diagnosis) and bool(diagnosis.findings)
        return attempt.result == "failed"

    def earlier_failure(self, job: Job) -> Attempt | None:
        """Return the newest failed attempt before the job's last."""
        return next(filter(self.failed, reversed(job.attempts[:-1])), None)

    def findings_need(self, attempt: Attempt, passing: Attempt | None = None) -> FindingsOf:
        ending = self.ending(attempt)
        if isinstance(ending, Unavailable) or ending is Ending.SUPERSEDED:  # neither says anything about its log
            ending = Ending.ORDINARY
        return FindingsOf(attempt, ending, passing)

    def diagnosis(self, attempt: Attempt, urgency: Urgency = Urgency.CORE) -> Diagnosis | Unavailable:
        answer = self.get(self.findings_need(attempt), urgency)
        return Unavailable("there is no log") if isinstance(answer, Absent) else answer

    def diagnoses(self, attempts: Sequence[Attempt], urgency: Urgency = Urgency.CORE) -> list[Diagnosis | Unavailable]:
        self.want([EndingOf(attempt) for attempt in attempts if ended_oddly(attempt)], urgency)
        self.want(map(self.findings_need, attempts), urgency)
        return [self.diagnosis(attempt) for attempt in attempts]

    def readable(self, attempts: Sequence[Attempt]) -> list[tuple[Attempt, Diagnosis]]:
        """Return each attempt with its diagnosis, leaving out those whose logs could not be read."""
        pairs = zip(attempts, self.diagnoses(attempts), strict=True)
        return [(attempt, diagnosis) for attempt, diagnosis in pairs if isinstance(diagnosis, Diagnosis)]


def ended_oddly(attempt: Attempt) -> bool:
    """Return True if the attempt's result may hide a time-out or a lost runner."""
    no_step_failed = not attempt.excused_by_gate and all(step.result != "failed" for step in attempt.steps)
    return attempt.result == "cancelled" or (attempt.result == "failed" and no_step_failed)
