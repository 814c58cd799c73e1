"""What is known so far. Asking for more stops the judging, which starts again once that has been fetched."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from functools import cached_property
from typing import Any, TypeVar, cast

from ..model.ci import Attempt, Ending, Job, Run
from ..model.findings import Diagnosis
from ..model.known import Absent, Known, Unavailable
from ..model.needs import EndingOf, FindingsOf, Need
from ..settings import Settings
from .names import family

T = TypeVar("T")

NO_HISTORY = "the history was not looked at"


class Urgency(IntEnum):
    """A short budget goes to the lower numbers."""

    CORE = 0
    CANCELLED = 1
    HISTORY = 2


class Wanted(Exception):
    """Evidence that has not been asked for yet."""

    def __init__(self, needs: list[Need[Any]], urgency: Urgency) -> None:
        self.needs, self.urgency = needs, urgency


class NotFetched(Exception):
    """Evidence that a rule cannot do without was asked for in vain. The message is a clause that says so."""


@dataclass(frozen=True)
class Policy:
    """The names that the settings list."""

    ignore: tuple[str, ...] = ()
    may_skip: tuple[str, ...] = ()
    only_tests: tuple[str, ...] = ()

    @classmethod
    def of(cls, settings: Settings) -> "Policy":
        return cls(settings.ignore, settings.may_skip, settings.only_tests)


@dataclass
class Evidence:
    jobs: tuple[Job, ...]  # all of the pull request's
    now: datetime
    author: str | None = None
    from_fork: bool = False
    doubt: str | None = None  # why no failure may be excused
    shards: tuple[str, ...] = ()  # the setting
    with_history: bool = True  # False where only the tested base can excuse, as in `gate`
    facts: dict[Need[Any], Any] = field(default_factory=dict)
    _derived: dict[Hashable, Any] = field(default_factory=dict)

    def family(self, name: str) -> str:
        return family(name, self.shards)

    def jobs_in(self, run: Run) -> list[Job]:
        return self._by_run.get(run.id, [])

    @cached_property
    def _by_run(self) -> dict[object, list[Job]]:
        runs: dict[object, list[Job]] = {}
        for job in self.jobs:
            runs.setdefault(job.run.id, []).append(job)
        return runs

    def get(self, need: Need[T], urgency: Urgency = Urgency.CORE) -> Known[T]:
        self.want([need], urgency)
        return cast("Known[T]", self.facts[need])

    def want(self, needs: Iterable[Need[Any]], urgency: Urgency = Urgency.CORE) -> None:
        """Asks for several at once, so that they can be fetched side by side."""
        if missing := [need for need in needs if need not in self.facts]:
            if urgency is Urgency.HISTORY and not self.with_history:
                raise NotFetched(NO_HISTORY)
            raise Wanted(missing, urgency)

    def require(self, need: Need[T], what: str, urgency: Urgency = Urgency.CORE) -> T | None:
        """None means that there is none."""
        answer = self.get(need, urgency)
        if isinstance(answer, Unavailable):
            raise NotFetched(f"{what} could not be read ({answer.why})")
        return None if isinstance(answer, Absent) else answer

    def derived(self, key: Hashable, work: Callable[[], T]) -> T:
        """Facts are only ever added, so what was once worked out from them stands."""
        if key not in self._derived:
            self._derived[key] = work()
        return cast(T, self._derived[key])

    def ending(self, attempt: Attempt) -> Ending | Unavailable:
        """GitHub calls a time-out cancelled, and a lost runner leaves no failed step."""
        if not ended_oddly(attempt):
            return Ending.ORDINARY
        answer = self.get(EndingOf(attempt), Urgency.CANCELLED if attempt.result == "cancelled" else Urgency.CORE)
        return Ending.ORDINARY if isinstance(answer, Absent) else answer

    def require_endings(self, attempts: Iterable[Attempt], what: str) -> None:
        """Before cancelled attempts are taken for no failures: any of them may have timed out."""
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

    def findings_need(self, attempt: Attempt, passing: Attempt | None = None) -> FindingsOf:
        ending = self.ending(attempt)
        return FindingsOf(attempt, ending if isinstance(ending, Ending) else Ending.ORDINARY, passing)

    def diagnosis(self, attempt: Attempt, urgency: Urgency = Urgency.CORE) -> Diagnosis | Unavailable:
        answer = self.get(self.findings_need(attempt), urgency)
        return Unavailable("there is no log") if isinstance(answer, Absent) else answer

    def diagnoses(self, attempts: list[Attempt], urgency: Urgency = Urgency.CORE) -> list[Diagnosis | Unavailable]:
        self.want([EndingOf(attempt) for attempt in attempts if ended_oddly(attempt)], urgency)
        self.want(map(self.findings_need, attempts), urgency)
        return [self.diagnosis(attempt) for attempt in attempts]


def ended_oddly(attempt: Attempt) -> bool:
    no_step_failed = not attempt.excused_by_gate and all(step.result != "failed" for step in attempt.steps)
    return attempt.result == "cancelled" or (attempt.result == "failed" and no_step_failed)
