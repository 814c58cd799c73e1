"""One scan of a repository: what `report` and `backtest` share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

from ..diagnosis import Scanner
from ..forge.github import past
from ..forge.github.budget import ApiError, Budget, Spent
from ..forge.github.client import Client
from ..forge.github.config import Config
from ..forge.github.once import Once
from ..forge.github.repository import Repository
from ..history.records import PULL, RUN, TIP
from ..history.store import History, Unusable, chosen_path, usual_path
from ..model.ci import Run
from ..model.errors import TriageError
from ..model.insights import Coverage
from ..model.past import Home
from ..patterns.library import Library
from ..triage.pull import unreadable
from ..verdict.elsewhere import DAYS
from .archive import Archive
from .files import KeptFiles
from .sync import Sync
from .timeline import Branch, Timeline

T = TypeVar("T")
R = TypeVar("R")

WORKERS = 4  # GitHub allows 900 reads a minute


@dataclass(frozen=True)
class Watcher:
    """Whoever waits for the scan."""

    say: Callable[[str], None]
    progress: Callable[[Sequence[Any], str], Iterable[Any]]


@contextmanager
def survey(name: str, days: int, history: Path | None, watcher: Watcher, look_back: bool) -> Iterator["Survey"]:
    """With `look_back`, the evidence from before the period is listed too."""
    repository = Repository(Client.from_environment(Budget()), name)
    try:
        home = past.home(repository)
    except ApiError as refusal:
        if refusal.status == 404:
            fix = "Check the owner and the name. A private repository needs a token that can see it."
            raise TriageError(f"{name} could not be read: {refusal}.", fix) from None
        raise unreadable(name, refusal, "contents: read") from None
    with ExitStack() as stack:
        store = stack.enter_context(closing(_open(repository, home, chosen_path(history), watcher)))
        pool = ThreadPoolExecutor(WORKERS)
        stack.callback(pool.shutdown, cancel_futures=True)
        yield Survey(repository, home, store, timedelta(days=days), timedelta(days=DAYS * look_back), pool, watcher)


def _open(repository: Repository, home: Home, chosen: Path | None, watcher: Watcher) -> History:
    try:
        return History(chosen or usual_path(repository.client.api_url, home.name), home.host, home.id, writable=True)
    except Unusable as unusable:
        if chosen:
            raise
        watcher.say(f"Nothing from this scan will be kept. {unusable}")
        return History(None, home.host, home.id, writable=True)


class Survey:
    def __init__(
        self,
        repository: Repository,
        home: Home,
        history: History,
        period: timedelta,
        look_back: timedelta,
        pool: Executor,
        watcher: Watcher,
    ) -> None:
        self.home, self._name, self._pool, self._watcher = home, repository.name, pool, watcher
        self.now = datetime.now(UTC).replace(microsecond=0)
        self.since = self.now - period
        self.horizon = self.since - look_back
        self._sync, self._once = Sync(repository, history, self.now), Once()
        self._stopped: str | None = None

        watcher.say(f"Listing the runs of {home.name} since {self.horizon:%Y-%m-%d}.")
        self._step("commits", "contents: read", lambda: self._sync.branch(home.default_branch, self.horizon))
        self.config = Config(KeptFiles(repository, history, history.get(TIP, home.default_branch) or ""))
        self.ignore = self.config.settings.ignore
        library = Library([*self.config.pattern_files, *self.config.known_issues], self.now.date())
        self._step("pull requests", "pull-requests: read", lambda: self._sync.pulls(self.horizon))
        self._step("runs", "actions: read", lambda: self._sync.pushes(home.default_branch))
        self._step("runs", "actions: read", lambda: self._sync.runs(self.horizon))
        self.is_listed = not self._stopped

        self.archive = Archive(repository, history, Scanner(library), self.now)
        self.archive.stopped = self._stopped
        commits = list(self._sync.commits(home.default_branch, self.horizon))
        oldest = min([self.horizon, *(commit.time for commit in commits)])
        self.timeline = Timeline(home, history.since(RUN, oldest), history.since(PULL, self.horizon))
        self.default = Branch(home.default_branch, commits, self.timeline.runs, home)
        self.runs = [run for run in self.timeline.runs if run.created >= self.since]

    def branch(self, name: str) -> Branch:
        """Raises ApiError."""

        def load() -> Branch:
            self._sync.branch(name, self.horizon)
            return Branch(name, list(self._sync.commits(name, self.horizon)), self.timeline.runs, self.home)

        return self.default if name == self.default.name else self._once(name, load)

    def each(self, work: Callable[[T], R], items: Sequence[T], doing: str = "") -> list[R]:
        """Side by side, and begun in order."""
        if doing and items:
            self._watcher.say(doing)
        futures = [self._pool.submit(work, item) for item in items]
        return [future.result() for future in self._watcher.progress(futures, "run")]

    def coverage(self, unread: Iterable[Run]) -> Coverage:
        missed = [run.created + timedelta(seconds=1) for run in unread]
        return Coverage(
            home=self.home,
            since=self.since,
            until=self.now,
            covered_since=min(max([self.since, self._sync.listed_since(), *missed]), self.now),
            runs=len(self.runs),
            unread_logs=len(self.archive.unread_logs),
            stopped=self.archive.stopped,
            notes=tuple(self.config.notes),
        )

    def _step(self, what: str, permission: str, work: Callable[[], None]) -> None:
        try:
            if not self._stopped:
                work()
        except Spent as spent:
            self._stopped = str(spent)
        except ApiError as refusal:
            if refusal.status != 409:  # the repository has no commits yet
                raise unreadable(f"the {what} of {self._name}", refusal, permission) from None
