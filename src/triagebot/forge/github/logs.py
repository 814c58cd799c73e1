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
from .. import OTHER_CI, ApiError, Once, ignoring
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
        """Download the job's log and artifacts, and diagnose them. Raises ApiError."""
        attempt = need.attempt
        scan = self._own_scan(need)
        attachments = []
        if scan and need.with_attachments and attempt.run.workflow != OTHER_CI:
            attachments = self._once(("artifacts", attempt.id), partial(self._artifacts.of, attempt, scan))
        passing = [self.whole_scan(need.passing)] if need.passing else []
        job = Circumstances(attempt.name, attempt.result != "passed", attempt.steps, need.ending, passing, attachments)
        return diagnose(scan, job)

    def _own_scan(self, need: FindingsOf) -> Scan | None:
        """Scan the job's log, or return None if a lost runner left none. Any other error may hide a real failure."""
        if need.ending is not Ending.RUNNER_LOST:
            return self._scan(need.attempt)
        with ignoring(404):
            return self._scan(need.attempt)
        return None

    def whole_scan(self, attempt: Attempt) -> Scan:
        scan = self._scan(attempt)
        if scan.unread:
            raise ApiError(scan.unread)
        return scan

    def _scan(self, attempt: Attempt) -> Scan:
        return self._once(attempt.id, lambda: read_log(self._repository, attempt, self._scanner().scan))


def read_log(repository: Repository, attempt: Attempt, consume: Callable[[Iterator[bytes]], T]) -> T:
    """Pass the job's log to `consume`, and return its result. Raises ApiError."""
    if attempt.ended and datetime.now(UTC) - attempt.ended < JUST_ENDED:
        for pause in LOG_PAUSES:
            with ignoring(404):
                return _download(repository, attempt, consume)
            time.sleep(pause)
    return _download(repository, attempt, consume)


def _download(repository: Repository, attempt: Attempt, consume: Callable[[Iterator[bytes]], T]) -> T:
    try:
        if attempt.run.workflow == OTHER_CI:
            return consume(repository.circleci.chunks(str(attempt.id), attempt.run.sha))
        return repository.client.download(f"{repository.path}/actions/jobs/{attempt.id}/logs", consume)
    except NotALog as problem:
        raise ApiError(str(problem)) from None
