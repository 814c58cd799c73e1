"""A history spares a pull request's triage some downloads, and shows it logs that have expired. It is only read."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ..diagnosis import Scanner
from ..forge.github.once import Once
from ..forge.github.repository import Repository
from ..history.readings import Readings, Recalled
from ..history.store import History, Unusable, chosen_path, usual_path
from ..model.ci import Job, Pull
from ..model.known import Known, Unavailable
from ..model.needs import FindingsOf, Need, Source

Warn = Callable[[str], None]


@contextmanager
def history_of(repository: Repository, pull: Pull, given: Path | None, warn: Warn) -> Iterator[History | None]:
    """None where there is none, or it cannot be used."""
    api_url, history = repository.client.api_url, None
    path = chosen_path(given) or usual_path(api_url, repository.name)
    try:
        if given or os.path.exists(path):
            history = History(path, urlsplit(api_url).hostname or "", pull.repository, writable=False)
    except Unusable as unusable:
        warn(f"Going on without history. {unusable.problem}")
    if history is None:
        yield None
    else:
        with closing(history):
            yield history


class Remembering:
    """A source that asks the history about logs."""

    def __init__(
        self, source: Source, history: History, scanner: Callable[[], Scanner], own: Iterable[Job], warn: Warn
    ) -> None:
        self._source, self._history, self._scanner, self._warn = source, history, scanner, warn
        self._own = {attempt.id for job in own for attempt in job.attempts}
        self._once, self._failed = Once(), False

    def fetch(self, need: Need[Any]) -> Known[Any]:
        """The pull request's own logs are always read afresh if they can be: the comment shows more than is kept."""
        if not isinstance(need, FindingsOf) or not (recalled := self._recall(need)):
            return self._source.fetch(need)
        if recalled.exact and need.attempt.id not in self._own:
            return recalled.diagnosis
        answer = self._source.fetch(need)
        if not isinstance(answer, Unavailable):
            return answer
        return recalled.diagnosis if recalled.exact else recalled.partial or answer

    def _recall(self, need: FindingsOf) -> Recalled | None:
        try:
            readings = self._once(Readings, lambda: Readings(self._history, self._scanner().patterns))
            return None if self._failed else readings.recall(need)
        except Unusable as unusable:
            self._failed, warning = True, f"Going on without history. {unusable.problem}"
            self._once(Unusable, lambda: self._warn(warning))
            return None
