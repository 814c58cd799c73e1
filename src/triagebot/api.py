"""What triagebot does, as plain functions for the command line, the Action and the MCP server to call. It is internal.

This is where GitHub, the history and the patterns are put together. Each function raises TriageError.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from .diagnosis import Scanner
from .forge import PAGE, ApiError, Once
from .forge.github import lookups
from .forge.github.acceptances import acceptances
from .forge.github.budget import Budget
from .forge.github.client import Client, unreadable
from .forge.github.config import Config
from .forge.github.issues import open_for_links
from .forge.github.logs import JobLogs, read_log
from .forge.github.repository import Repository
from .forge.github.site import site_of
from .forge.github.writes import ACTIONS_BOT, Comment, Superseded
from .history.readings import Readings, RememberedLogs
from .history.store import History, Unusable, chosen_path, usual_path
from .logs.page import Query, page
from .model.ci import Job, Pull, Run
from .model.errors import TriageError
from .model.needs import Source
from .model.report import Judgement, Report
from .model.text import code
from .patterns.library import Library, PatternFile
from .render.comment import as_comment
from .settings import Settings
from .triage.acceptance import covering
from .triage.chooser import Chooser, LogReader
from .triage.files import classify
from .triage.pull import OwnJob, jobs_of, judge_within_budget, list_jobs
from .triage.queue import with_others_in_queue
from .triage.reading import chosen_attempt
from .triage.run import RunChooser, for_a_branch, recovery
from .verdict import Evidence, Policy, summarise
from .verdict.elsewhere import DAYS
from .verdict.status import unmatched_names

__all__ = ["Login", "Project", "Target", "classify", "comment", "connect", "post", "survey", "triage", "triage_run"]

if TYPE_CHECKING:  # the insights are slow to import, and most triages need none of them
    from .insights.survey import Survey, Watcher

Warn = Callable[[str], None]

OFF_LABEL = "triagebot:off"
WORKERS = 8
SURVEY_WORKERS = 4  # GitHub allows 900 reads a minute
WRITE_RESERVE = 8  # requests: the comment, the checks before and after it, the status and a few re-runs
ANNOTATIONS_RESERVE = 2
RUN_RESERVE = 4  # requests: to say where a failure began, and whether the workflow has passed since


@dataclass(frozen=True)
class Login:
    """A server, and the token that is meant for it. Where none is given, the environment holds both."""

    api_url: str
    token: str = field(repr=False)


@dataclass(frozen=True)
class Project:
    """A repository on GitHub, with its own settings and patterns. Nothing is fetched until it is needed."""

    repository: Repository
    config: Config

    def pull(self, number: int) -> Pull:
        with _reading(f"{self.repository.name}#{number}", "pull-requests: read"):
            return self.repository.pull(number)

    def run(self, run_id: int) -> "Target":
        """Return the run, with its pull request if it has one."""
        with _reading(f"run {run_id} of {self.repository.name}", "actions: read"):
            run, pull = lookups.run_and_pull(self.repository, run_id)
        return Target(self, pull, run)

    def is_silenced(self, pull: Pull) -> bool:
        opted_out = {login.lower().lstrip("@") for login in self.config.settings.opt_out}
        return OFF_LABEL in pull.labels or pull.author.lower() in opted_out


@dataclass(frozen=True)
class Target:
    """What a user named: a pull request, a run, or a run and the pull request that it belongs to."""

    project: Project
    pull: Pull | None = None
    run: Run | None = None
    job_id: int | None = None  # where it was named by a job's URL

    @property
    def reference(self) -> str:
        """Return a name for the target that works from any folder."""
        if self.pull:
            return self.pull.url or f"{self.project.repository.name}#{self.pull.number}"
        return (self.run.url or str(self.run.id)) if self.run else ""

    def triage(self, warn: Warn, *, patterns: Sequence[PatternFile] = (), history: Path | None = None) -> Report:
        """Judge the target. For a run of a pull request, that is the pull request as it is now."""
        pull, run = self.pull, self.run
        if pull is None:
            assert run
            return triage_run(self.project, run, warn, patterns=patterns, history=history)
        report = triage(self.project, pull, warn, patterns=patterns, history=history)
        if run and run.id not in {job.job.run.id for job in report.jobs} and run.sha != pull.head:
            note = f"The run named was of {run.sha[:7]}. This is its pull request as it is now, at {pull.head[:7]}."
            return replace(report, notes=(note, *report.notes))
        return report

    def page_of_log(self, job: str | None, query: Query, max_chars: int) -> str:
        """Return part of a job's log, from the run that was named even if its pull request has moved on."""
        repository = self.project.repository
        with _reading(f"the jobs of {self.reference}", "actions: read"):
            attempt = chosen_attempt(self._jobs(), job, self.job_id)
        try:
            return read_log(repository, attempt, lambda chunks: page(chunks, query, max_chars, attempt.url))
        except ApiError as error:
            fix = "A job has no log until it ends, and a lost runner leaves none."
            problem = unreadable(f"the log of {code(attempt.name)}", error, "actions: read")
            raise TriageError(problem.problem, problem.fix if error.status != 404 else fix) from None

    def _jobs(self) -> Sequence[Job]:
        if self.run:
            return self.project.repository.jobs(self.run)
        assert self.pull
        with ThreadPoolExecutor(WORKERS) as pool:
            return list_jobs(self.project.repository, self.pull, OwnJob(), pool, datetime.now(UTC))[0]


def connect(name: str, login: Login | None = None, budget: Budget | None = None) -> Project:
    defaults = Settings()
    repository = Repository(_client(login, budget or Budget(defaults.max_requests, defaults.max_seconds)), name)
    return Project(repository, Config(repository))


def triage(
    project: Project,
    pull: Pull,
    warn: Warn,
    *,
    patterns: Sequence[PatternFile] = (),
    history: Path | None = None,
    own: OwnJob | None = None,
) -> Report:
    """List the pull request's jobs, judge them, and sum them up in a report."""
    repository, config = project.repository, project.config
    with _Triage(project, patterns) as work:
        with _reading(f"the jobs of {repository.name}#{pull.number}", "actions: read"):
            jobs, gaps = list_jobs(repository, pull, own or OwnJob(), work.pool, work.now, config.settings.status)
        reserve = WRITE_RESERVE + 2 * ((pull.comments or 0) // PAGE)  # the comments are listed twice
        if config.settings.annotations:
            reserve += ANNOTATIONS_RESERVE
        work.enter_context(repository.client.budget.reserving(reserve))
        read = work.log_reader(jobs, pull.repository, history, warn)
        retries = work.remembered.retries if work.remembered else None
        chooser = Chooser(repository, pull, read, retries, config.settings.shards)
        judged, unread = work.judge(jobs, chooser, pull.author, pull.from_fork)
        judged = with_others_in_queue(judged, pull, repository, chooser)
    notes = [*gaps, *unread, *config.notes, *unmatched_names(judged, config.settings)]
    report = replace(summarise(judged, pull, notes, whole=not gaps), site=site_of(pull.url))
    report = _with_acceptance(project, pull, report)
    return _with_issue_links(project, report) if pull.base_branch == pull.default_branch else report


def _with_acceptance(project: Project, pull: Pull, report: Report) -> Report:
    """Add any acceptance that covers the failures. It acts only on the commit status, so that must be turned on."""
    settings = project.config.settings
    if not settings.status or not any(job.counts_as_failed or job.unmet for job in report.jobs):
        return report
    try:
        accepted = covering(report, acceptances(project.repository, pull), settings.never_excuse)
    except ApiError as error:
        return replace(report, notes=(*report.notes, f"Any `/triagebot accept` could not be read: {error}."))
    return replace(report, accepted=accepted, may_be_accepted=True)


def _with_issue_links(project: Project, report: Report) -> Report:
    """Link upstream failures to the bot's issues, if there are requests to spare."""
    rulings = (item.ruling for job in report.jobs for item in job.findings)
    if project.config.settings.issues and any(ruling.verdict == "upstream" for ruling in rulings):
        from .insights.issues import with_links

        with suppress(ApiError), project.repository.client.budget.reserving(WRITE_RESERVE):
            return with_links(report, open_for_links(project.repository), project.config.settings.shards)
    return report


def triage_run(
    project: Project,
    run: Run,
    warn: Warn,
    *,
    patterns: Sequence[PatternFile] = (),
    history: Path | None = None,
    own: OwnJob | None = None,
) -> Report:
    """Judge a run that belongs to no pull request against the runs before it."""
    repository = project.repository
    with _Triage(project, patterns) as work:
        with _reading(f"the jobs of run {run.id} of {repository.name}", "actions: read"):
            home, jobs = repository.home(), jobs_of(repository, run, own)
        with repository.client.budget.reserving(RUN_RESERVE):
            read = work.log_reader(jobs, home.id, history, warn)
            chooser = RunChooser(repository, home, run, jobs, read, project.config.settings.shards)
            judged, unread = work.judge(jobs, chooser, None, run.repository != home.id)
        judged = [for_a_branch(job, chooser) for job in judged]
    report = summarise(judged, None, [*recovery(repository, run), *unread, *project.config.notes])
    return replace(report, run=run, site=site_of(run.url))


class _Triage(ExitStack):
    """What one triage holds while it runs: its budget, its threads, its patterns and the history."""

    def __init__(self, project: Project, patterns: Sequence[PatternFile]) -> None:
        super().__init__()
        self._repository, self._config, self._patterns = project.repository, project.config, patterns
        self._budget, settings = project.repository.client.budget, project.config.settings
        self._budget.requests, self._budget.seconds = settings.max_requests, settings.max_seconds
        self._scanner = partial(Once(), Scanner, self._load_scanner)
        self.remembered: RememberedLogs | None = None
        self.now, self.pool = datetime.now(UTC), ThreadPoolExecutor(WORKERS)
        self.callback(self.pool.shutdown, wait=False, cancel_futures=True)

    def log_reader(self, jobs: Sequence[Job], repository_id: int, history: Path | None, warn: Warn) -> LogReader:
        attempts = {attempt.id: attempt.result for job in jobs for attempt in job.attempts}
        if {"failed", "cancelled"} & set(attempts.values()):
            self._scanner()  # now, while there is budget for the repository's patterns
        read = JobLogs(self._repository, self._scanner).diagnosis
        if not (kept := _history_to_read(self._repository, repository_id, history, warn)):
            return read
        self.callback(kept.close)
        on_failure = partial(_going_without, warn)
        self.remembered = RememberedLogs(read, lambda: Readings(kept, self._scanner().patterns), attempts, on_failure)
        return self.remembered.diagnosis

    def judge(
        self, jobs: Sequence[Job], source: Source, author: str | None, from_fork: bool
    ) -> tuple[list[Judgement], list[str]]:
        shards = self._config.settings.shards
        evidence = partial(Evidence, tuple(jobs), self.now, author, from_fork, self._config.doubt, shards)
        return judge_within_budget(evidence, source, Policy.of(self._config.settings), self.pool.map, self._budget.left)

    def _load_scanner(self) -> Scanner:
        files = [*self._config.pattern_files, *self._config.known_issues, *self._patterns]
        return Scanner(Library(files, self.now.date()))


def comment(project: Project, report: Report, with_template: bool = True) -> str:
    template = project.config.template if with_template else None
    notes = tuple(dict.fromkeys([*report.notes, *project.config.notes]))
    return as_comment(replace(report, notes=notes), project.config.settings.links, template)


def post(project: Project, pull: Pull, report: Report, login: str = ACTIONS_BOT) -> str:
    """Write the comment, and return a sentence on what became of it. Raise ApiError only for want of permission."""
    if project.is_silenced(pull):
        return f"No comment was written: the pull request has the label {OFF_LABEL}, or its author opted out."
    try:
        own = Comment(project.repository, pull, login)
        if not own.exists and not report.failed:
            return "No comment was written: nothing has failed."
        return f"The comment on {pull.url} was {own.write(comment(project, report))}."
    except Superseded:
        return "No comment was written: the pull request has a newer commit."
    except ApiError as error:
        if error.for_permission:
            raise
        if error.status == 403:  # such as a locked conversation
            return f"No comment was written: {error}."
        raise TriageError(f"the comment could not be written: {error}.", "Try again later.") from None


def survey(
    name: str, days: int, history: Path | None, watcher: "Watcher", look_back: bool = False, login: Login | None = None
) -> AbstractContextManager["Survey"]:
    """Open a scan of the repository for `report` or `backtest`. `look_back` adds evidence from before the period."""
    repository, period = Repository(_client(login, Budget(is_for_scan=True)), name), timedelta(days=days)
    reach = period + timedelta(days=DAYS) if look_back else period
    return _survey(repository, period, reach, chosen_path(history), watcher, must_keep=chosen_path(history) is not None)


def survey_for_issues(
    project: Project, period: timedelta, warn: Warn, just_ended: Run | None
) -> AbstractContextManager["Survey"]:
    """Open a scan that keeps within the project's budget, and goes on even if the history cannot be used."""
    from .insights.survey import Watcher

    watcher = Watcher(warn, lambda items, _unit: items)
    return _survey(project.repository, period, period, chosen_path(None), watcher, just_ended=just_ended)


@contextmanager
def _survey(
    repository: Repository,
    period: timedelta,
    reach: timedelta,
    path: Path | None,
    watcher: "Watcher",
    *,
    must_keep: bool = False,
    just_ended: Run | None = None,
) -> Iterator["Survey"]:
    from .history.archive import Archive
    from .insights.survey import Survey

    with _reading(repository.name, "contents: read"):
        home = repository.home()
    try:
        kept = History(path or usual_path(repository.client.api_url, home.name), home.host, home.id, writable=True)
    except Unusable as unusable:
        if must_keep:
            raise
        watcher.say(f"Nothing from this scan will be kept. {unusable}")
        kept = History(None, home.host, home.id, writable=True)
    with closing(kept):
        watcher.say(f"Listing the runs of {home.name} since {datetime.now(UTC) - reach:%Y-%m-%d}.")
        archive, pool = Archive(repository, home, kept, reach, just_ended), ThreadPoolExecutor(SURVEY_WORKERS)
        try:
            yield Survey(archive, period, pool, watcher, own_run=os.environ.get("GITHUB_RUN_ID"))
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def _reading(what: str, permission: str) -> Iterator[None]:
    """Turn a failed request into an error that names what could not be read, and the permission that it needs."""
    try:
        yield
    except ApiError as error:
        raise unreadable(what, error, permission) from None


def _client(login: Login | None, budget: Budget) -> Client:
    return Client(login.api_url, login.token, budget) if login else Client.from_environment(budget)


def _history_to_read(repository: Repository, repository_id: int, given: Path | None, warn: Warn) -> History | None:
    """Open the history for reading, or return None if there is none or it cannot be used."""
    api_url = repository.client.api_url
    path = chosen_path(given) or usual_path(api_url, repository.name)
    try:
        if given or os.path.exists(path):
            return History(path, urlsplit(api_url).hostname or "", repository_id, writable=False)
    except Unusable as unusable:
        _going_without(warn, unusable)
    return None


def _going_without(warn: Warn, unusable: Unusable) -> None:
    warn(f"Going on without history. {unusable.problem}")
