"""Jobs' logs, each downloaded and scanned once."""

import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import TypeVar

from ...diagnosis import Circumstances, Scan, Scanner, diagnose
from ...logs.stream import NotALog
from ...model.ci import Attempt, Ending
from ...model.findings import Diagnosis
from ...model.needs import FindingsOf
from .. import OTHER_CI, ApiError, Once
from .artifacts import Artifacts
from .repository import Repository

T = TypeVar("T")

JUST_ENDED = timedelta(minutes=3)
LOG_PAUSES = (1, 3, 8)  # seconds; a log can answer 404 for a moment after its job ends


class JobLogs:
    def __init__(self, repository: Repository, scanner: Callable[[], Scanner]) -> None:
        self._repository, self._scanner = repository, scanner
        self._artifacts, self._once = Artifacts(repository), Once()

    def diagnosis(self, need: FindingsOf) -> Diagnosis:
        """Raises ApiError."""
        attempt = need.attempt
        scan = self._own_scan(need)
        wants_attachments = need.with_attachments and attempt.run.workflow != OTHER_CI
        attachments = (
            self._once(("artifacts", attempt.id), partial(self._artifacts.of, attempt, scan))
            if scan and wants_attachments
            else []
        )
        passing = [self.whole_scan(need.passing)] if need.passing else []
        job = Circumstances(attempt.name, attempt.result != "passed", attempt.steps, need.ending, passing, attachments)
        return diagnose(scan, job)

    def _own_scan(self, need: FindingsOf) -> Scan | None:
        """A lost runner may have left no log. Any other error may hide one that holds a real failure."""
        try:
            return self._scan(need.attempt)
        except ApiError as error:
            if error.status == 404 and need.ending is Ending.RUNNER_LOST:
                return None
            raise

    def whole_scan(self, attempt: Attempt) -> Scan:
        scan = self._scan(attempt)
        if scan.unread:
            raise ApiError(scan.unread)
        return scan

    def _scan(self, attempt: Attempt) -> Scan:
        return self._once(attempt.id, lambda: read_log(self._repository, attempt, self._scanner().scan))


def read_log(repository: Repository, attempt: Attempt, consume: Callable[[Iterator[bytes]], T]) -> T:
    """Pass the job's log to `consume`, and return its result. Raises ApiError."""
    if not attempt.ended or datetime.now(UTC) - attempt.ended >= JUST_ENDED:
        return _download(repository, attempt, consume)
    for pause in LOG_PAUSES:
        try:
            return _download(repository, attempt, consume)
        except ApiError as error:
            if error.status != 404:
                raise
        time.sleep(pause)
    return _download(repository, attempt, consume)


def _download(repository: Repository, attempt: Attempt, consume: Callable[[Iterator[bytes]], T]) -> T:
    try:
        if attempt.run.workflow == OTHER_CI:
            return consume(repository.circleci.chunks(str(attempt.id), attempt.run.sha))
        return repository.client.download(f"{repository.path}/actions/jobs/{attempt.id}/logs", consume)
    except NotALog as problem:
        raise ApiError(str(problem)) from None
