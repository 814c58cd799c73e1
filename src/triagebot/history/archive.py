"""A repository's past: from the history, or else from GitHub and into the history."""

import base64
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache, partial
from itertools import count
from typing import TypeVar

from ..diagnosis import Scanner
from ..forge import ApiError, Once, Spent, other_ci_run, run_as_job
from ..forge.github.client import unreadable
from ..forge.github.config import Config
from ..forge.github.gate_marks import GateMarks
from ..forge.github.logs import JobLogs
from ..forge.github.may_fail import continues_on_error
from ..forge.github.owners import Owners, pulls_merged_as
from ..forge.github.repository import Repository
from ..forge.github.workflows import WorkflowFile, varying_jobs
from ..model.ci import Attempt, Commit, Ending, Home, Job, Run
from ..model.diff import Comparison, Diff
from ..model.errors import InputError
from ..model.findings import Diagnosis
from ..model.needs import FindingsOf
from ..model.plan import Plan
from ..patterns.library import Library
from . import records
from .readings import Readings, key_of
from .records import Files, Kind
from .store import History
from .sync import Sync
from .timeline import Branch, Timeline

T = TypeVar("T")

SETTLING = timedelta(hours=1)  # until then, what is not found may only be late
SCANS_HELD = 100  # a log is often wanted twice in a row, but all of them would not fit in memory


class Gone(ApiError):
    """What was asked for has expired or was deleted, so no later scan will have it."""


class Archive:
    """The history, backed by GitHub. It is safe to share between threads.

    Every method raises ApiError, which is Spent if a later scan will have the answer.
    """

    def __init__(
        self, repository: Repository, home: Home, history: History, reach: timedelta, just_ended: Run | None = None
    ) -> None:
        """List the commits, pull requests and runs as far back as `reach`.

        With a run of the default branch that has just ended, only that branch is listed. The list may lag behind it.
        """
        self._repository, self.home, self._history, self._once = repository, home, history, Once()
        self.now = datetime.now(UTC).replace(microsecond=0)
        self._horizon = horizon = self.now - reach
        self.stopped: str | None = None  # why no more requests are made
        self.unread_logs: set[int | str] = set()  # of jobs that failed

        self._sync, main = Sync(repository, history, self.now), home.default_branch
        self._list("commits", "contents: read", lambda: self._sync.branch(main, horizon))
        self._files = _KeptFiles(repository, history, history.get(records.TIP, main) or "")
        self.config = Config(self._files)
        self._gate_marks = GateMarks(
            repository.annotations, repository.check_runs, self._files.file, looks_at_pushes=True
        )
        self.ignore, self.shards = self.config.settings.ignore, self.config.settings.shards
        self.own_patterns = [*self.config.pattern_files, *self.config.known_issues]
        scanner = Scanner(Library(self.own_patterns, self.now.date()))
        if just_ended:
            self._list("runs", "actions: read", lambda: self._sync.branch_runs(main, horizon, just_ended))
        else:
            self._list("pull requests", "pull-requests: read", lambda: self._sync.pulls(horizon))
            self._list("runs", "actions: read", lambda: self._sync.pushes(main))
            self._list("runs", "actions: read", lambda: self._sync.runs(horizon))
        self.is_listed, self.listed_since = not self.stopped, self._sync.listed_since()

        commits = list(self._sync.commits(main, horizon))
        oldest = min([horizon, *(commit.time for commit in commits)])
        self.timeline = Timeline(home, history.since(records.RUN, oldest), history.since(records.PULL, horizon))
        self.default = Branch(main, commits, self.timeline.runs, home)
        self._readings, self._downloads = Readings(history, scanner.patterns), count()
        self._logs = lru_cache(1)(lambda _batch: JobLogs(repository, lambda: scanner))

    def branch(self, name: str) -> Branch:
        def load() -> Branch:
            self._ask(f"branch {name}", self.now, lambda: self._sync.branch(name, self._horizon))
            return Branch(name, list(self._sync.commits(name, self._horizon)), self.timeline.runs, self.home)

        return self.default if name == self.default.name else self._once(name, load)

    def jobs(self, run: Run) -> tuple[Job, ...]:
        """Return the run's jobs. A run that failed without any stands as one job."""
        key, fetch = f"{run.id} {run.attempts}", partial(self._fetch_jobs, run)
        if run.result in ("skipped", "awaiting-approval"):
            return ()
        if run.result == "pending":
            return self._once(run, lambda: self._ask(f"jobs {key}", self.now, fetch))
        try:
            jobs = self._once(run, lambda: _of_run(run, self._kept(records.JOBS, key, run.created, fetch)))
        except Gone:
            self.unread_logs.add(f"run {run.id}")
            raise
        return jobs or ((run_as_job(run, ended=run.created),) if run.result == "failed" else ())

    def ending(self, attempt: Attempt) -> Ending:
        if not isinstance(attempt.id, int):
            return Ending.ORDINARY
        fetch = partial(self._repository.ending, attempt)
        return self._once(attempt.id, lambda: self._kept(records.ENDING, str(attempt.id), attempt.run.created, fetch))

    def comparison(self, base: str, head: str, pushed: datetime) -> Comparison:
        fetch = partial(self._repository.compare, base, head)
        return self._once((base, head), lambda: self._kept(records.COMPARISON, f"{base} {head}", pushed, fetch))

    def commit_diff(self, sha: str, made: datetime) -> Diff:
        return self._kept(records.COMMIT_DIFF, sha, made, partial(self._repository.commit_diff, sha))

    def paths(self, sha: str, made: datetime) -> frozenset[str]:
        """Return the commit's paths. Most commits add and remove no file, so they share one stored list."""

        def fetch() -> str:
            paths = self._repository.paths(sha)
            self._history.put(records.PATHS, key := records.digest(sorted(paths)), paths)
            return key

        return self._history.get(records.PATHS, self._kept(records.TREE, sha, made, fetch)) or frozenset()

    def plan(self, path: str, sha: str, made: datetime) -> Plan:
        return self._kept(records.PLAN, f"{sha} {path}", made, partial(self._repository.plan, path, sha))

    def package_scripts(self, path: str, sha: str, made: datetime) -> dict[str, str]:
        return self._kept(records.SCRIPTS, f"{sha} {path}", made, partial(self._repository.package_scripts, path, sha))

    def files(self) -> frozenset[str]:
        """Return the paths that are on the default branch now."""
        if not self.default.commits:
            return frozenset()
        return self._once("files", lambda: self.paths(self.default.commits[0].sha, self.now))

    def owners(self) -> Owners:
        return self._once(Owners, lambda: Owners.of(self._files, self.files()))

    def varying_jobs(self, path: str) -> list[str]:
        """Return the jobs of that workflow, as it is now, whose matrix is worked out anew in each run."""
        return self._from_workflow(path, varying_jobs, lambda: varying_jobs(path, self._files.file)) or []

    def continues_on_error(self, attempt: Attempt) -> bool | None:
        """Say whether the job may fail without failing its run, or None if its workflow's file does not show it."""
        path = attempt.run.workflow.path
        workflow = self._from_workflow(path, WorkflowFile, lambda: WorkflowFile.read(path, self._files.file(path)))
        return continues_on_error(workflow, attempt.name) if workflow else None

    def statuses(self) -> list[Job]:
        """Return other services' statuses on the default branch's newest commit."""
        return self._of_tip("statuses", self._repository.statuses)

    def checks(self) -> list[Job]:
        """Return other services' check runs on the default branch's newest commit."""
        return self._of_tip("checks", lambda run: self._repository.checks(run).jobs)

    def pulls_merged_as(self, commit: Commit) -> tuple[int, ...]:
        fetch = partial(pulls_merged_as, self._repository, commit.sha)
        return self._kept(records.MERGED, commit.sha, commit.time, fetch)

    def with_retries(self, since: datetime) -> list[Attempt]:
        """Return the jobs in which an earlier scan saw a test retried."""
        return [found.attempt for found in self._readings.retries(since)]

    def diagnosis(self, need: FindingsOf) -> Diagnosis:
        need = replace(need, with_attachments=True)
        is_failed_job = not need.passing and need.attempt.result != "passed"
        try:
            diagnosis = self._once(key_of(need), partial(self._diagnosis, need))
        except ApiError as error:
            if is_failed_job and not isinstance(error, Spent):
                self.unread_logs.add(need.attempt.id)
            raise
        if is_failed_job and diagnosis.unread:
            self.unread_logs.add(need.attempt.id)
        return diagnosis

    def _fetch_jobs(self, run: Run) -> tuple[Job, ...]:
        return self._gate_marks.applied(run, self._repository.jobs(run, with_gate_marks=False))

    def _from_workflow(self, path: str, question: object, read: Callable[[], T]) -> T | None:
        """Return what `read` finds in a workflow's file, or None if GitHub provides the workflow and it has no file."""
        try:
            return self._once((question, path), read) if path.startswith(".") else None
        except InputError as mistake:
            raise ApiError(mistake.problem) from None

    def _of_tip(self, what: str, fetch: Callable[[Run], list[Job]]) -> list[Job]:
        """Fetch other services' jobs on the newest commit. They may change at any time, so they are not stored."""
        if not self.default.commits:
            return []
        tip = self.default.commits[0]
        return self._ask(f"{what} {tip.sha}", self.now, partial(fetch, other_ci_run(tip.sha, tip.time)))

    def _diagnosis(self, need: FindingsOf) -> Diagnosis:
        recalled = self._readings.recall(need)
        if recalled and not recalled.diagnosis.unread:
            return recalled.diagnosis
        try:
            return self._ask(f"log {key_of(need)}", need.attempt.ended or self.now, partial(self._read_log, need))
        except ApiError as error:
            if isinstance(error, Spent) or not recalled:
                raise
            if not (recalled.diagnosis.findings or recalled.diagnosis.retried):
                raise
            return recalled.diagnosis

    def _read_log(self, need: FindingsOf) -> Diagnosis:
        diagnosis: Diagnosis = self._logs(next(self._downloads) // SCANS_HELD).diagnosis(need)
        if diagnosis.doubt and diagnosis.attachments:
            self._repository.client.budget.check_quota()  # an artifact may be unread only for want of it
        return diagnosis if diagnosis.unread else self._readings.keep(need, diagnosis)

    def _kept(self, kind: Kind[T], key: str, made: datetime, fetch: Callable[[], T]) -> T:
        if (kept := self._history.get(kind, key)) is None:
            kept = self._history.put(kind, key, self._ask(f"{kind.name} {key}", made, fetch))
        return kept

    def _ask(self, what: str, made: datetime, fetch: Callable[[], T]) -> T:
        if gone := self._history.get(records.GONE, what):
            raise Gone(gone, 404)
        if self.stopped:
            raise Spent(self.stopped)
        try:
            return fetch()
        except Spent as spent:
            self.stopped = str(spent)
            raise
        except ApiError as error:
            if error.status == 410 or (error.status == 404 and made < self.now - SETTLING):
                raise Gone(self._history.put(records.GONE, what, str(error)), error.status) from None
            raise

    def _list(self, what: str, permission: str, work: Callable[[], None]) -> None:
        try:
            if not self.stopped:
                work()
        except Spent as spent:
            self.stopped = str(spent)
        except ApiError as error:
            if error.status != 409:  # the repository has no commits yet
                raise unreadable(f"the {what} of {self._repository.name}", error, permission) from None


def _of_run(run: Run, jobs: tuple[Job, ...]) -> tuple[Job, ...]:
    """Give the attempts their run again, since they are stored without it."""
    return tuple(Job(tuple(replace(attempt, run=run) for attempt in job.attempts)) for job in jobs)


class _KeptFiles(Repository):
    """A repository whose settings and patterns are fetched again only when the default branch has moved."""

    def __init__(self, repository: Repository, history: History, tip: str) -> None:
        super().__init__(repository.client, repository.name)
        kept = history.get(records.FILES)
        self._history, self._kept = history, kept if kept and kept.sha == tip else Files(tip, {}, {})

    def folder(self, path: str, may_be_absent: bool = True) -> list[str]:
        if path not in self._kept.folders:
            self._kept.folders[path] = super().folder(path, may_be_absent=True)
            self._history.put(records.FILES, "", self._kept)
        return self._kept.folders[path]

    def file(self, path: str) -> bytes:
        if path not in self._kept.contents:
            self._kept.contents[path] = base64.b64encode(super().file(path)).decode()
            self._history.put(records.FILES, "", self._kept)
        return base64.b64decode(self._kept.contents[path])
