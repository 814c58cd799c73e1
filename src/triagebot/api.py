"""What triagebot does, as plain functions for the command line and the Action to call. It is internal.

This is where GitHub, the history and the patterns are put together. Each function raises TriageError.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from .diagnosis import Scanner
from .forge import PAGE, ApiError, Once
from .forge.github.client import Budget, Client, unreadable
from .forge.github.config import Config
from .forge.github.logs import JobLogs
from .forge.github.repository import Repository
from .forge.github.writes import ACTIONS_BOT, Comment, Superseded
from .history.archive import Archive
from .history.readings import Readings, RememberedLogs
from .history.store import History, Unusable, chosen_path, usual_path
from .insights.survey import Survey, Watcher
from .model.ci import Pull
from .model.errors import TriageError
from .model.report import Report
from .patterns.library import Library, PatternFile
from .render.comment import as_comment
from .settings import Settings
from .triage.chooser import Chooser
from .triage.files import classify
from .triage.pull import OwnJob, judge_within_budget, list_jobs
from .verdict import Evidence, Policy, summarise
from .verdict.elsewhere import DAYS

__all__ = ["Login", "Project", "classify", "comment", "connect", "post", "survey", "triage"]

Warn = Callable[[str], None]

OFF_LABEL = "triagebot:off"
WORKERS = 8
SURVEY_WORKERS = 4  # GitHub allows 900 reads a minute
WRITE_RESERVE = 8  # requests: the comment, the checks before and after it, the status and a few re-runs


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
        try:
            return self.repository.pull(number)
        except ApiError as error:
            raise unreadable(f"{self.repository.name}#{number}", error, "pull-requests: read") from None

    def is_silenced(self, pull: Pull) -> bool:
        opted_out = {login.lower().lstrip("@") for login in self.config.settings.opt_out}
        return OFF_LABEL in pull.labels or pull.author.lower() in opted_out


def connect(name: str, login: Login | None = None) -> Project:
    defaults = Settings()
    repository = Repository(_client(login, Budget(defaults.max_requests, defaults.max_seconds)), name)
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
    repository, config, now = project.repository, project.config, datetime.now(UTC)
    budget, settings = repository.client.budget, config.settings
    budget.requests, budget.seconds = settings.max_requests, settings.max_seconds

    def load_scanner() -> Scanner:
        return Scanner(Library([*config.pattern_files, *config.known_issues, *patterns], now.date()))

    with ExitStack() as stack:
        pool, scanner = ThreadPoolExecutor(WORKERS), partial(Once(), Scanner, load_scanner)
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        try:
            jobs, gaps = list_jobs(repository, pull, own or OwnJob(), pool, now)
        except ApiError as error:
            raise unreadable(f"the jobs of {repository.name}#{pull.number}", error, "actions: read") from None
        stack.enter_context(budget.reserving(WRITE_RESERVE + 2 * ((pull.comments or 0) // PAGE)))
        attempts = {attempt.id: attempt.result for job in jobs for attempt in job.attempts}
        if {"failed", "cancelled"} & set(attempts.values()):
            scanner()  # now, while there is budget for the repository's patterns

        read_log = JobLogs(repository, scanner).diagnosis
        if kept := _history_to_read(repository, pull, history, warn):
            stack.callback(kept.close)
            on_failure = partial(_going_without, warn)
            read_log = RememberedLogs(
                read_log, lambda: Readings(kept, scanner().patterns), attempts, on_failure
            ).diagnosis
        evidence = partial(Evidence, tuple(jobs), now, pull.author, pull.from_fork, config.doubt)
        chooser = Chooser(repository, pull, read_log)
        judged, unread = judge_within_budget(evidence, chooser, Policy(settings.ignore), pool.map, budget.left)
    return summarise(judged, pull, [*gaps, *unread, *config.notes], whole=not gaps)


def comment(project: Project, report: Report, with_template: bool = True) -> str:
    template = project.config.template if with_template else None
    notes = tuple(dict.fromkeys([*report.notes, *project.config.notes]))
    return as_comment(replace(report, notes=notes), project.config.settings.links, template)


def post(project: Project, pull: Pull, report: Report, login: str = ACTIONS_BOT) -> str:
    """Says what became of the comment. Raises ApiError only for want of permission."""
    if project.is_silenced(pull):
        return f"No comment was written: the pull request has the label {OFF_LABEL}, or its author opted out."
    try:
        own = Comment(project.repository, pull, login)
        if not own.exists and not any(job.counts_as_failed for job in report.jobs):
            return "No comment was written: nothing has failed."
        return f"The comment on {pull.url} was {own.write(comment(project, report))}."
    except Superseded:
        return "No comment was written: the pull request has a newer commit."
    except ApiError as error:
        if error.for_permission:
            raise
        raise TriageError(f"the comment could not be written: {error}.", "Try again later.") from None


@contextmanager
def survey(
    name: str, days: int, history: Path | None, watcher: Watcher, look_back: bool = False, login: Login | None = None
) -> Iterator[Survey]:
    """For `report` and `backtest`. With `look_back`, the evidence from before the period is listed too."""
    repository, reach = Repository(_client(login, Budget()), name), timedelta(days=days + DAYS * look_back)
    try:
        home = repository.home()
    except ApiError as error:
        raise unreadable(name, error, "contents: read") from None
    chosen = chosen_path(history)
    try:
        kept = History(chosen or usual_path(repository.client.api_url, home.name), home.host, home.id, writable=True)
    except Unusable as unusable:
        if chosen:
            raise
        watcher.say(f"Nothing from this scan will be kept. {unusable}")
        kept = History(None, home.host, home.id, writable=True)
    with closing(kept):
        watcher.say(f"Listing the runs of {home.name} since {datetime.now(UTC) - reach:%Y-%m-%d}.")
        archive, pool = Archive(repository, home, kept, reach), ThreadPoolExecutor(SURVEY_WORKERS)
        try:
            yield Survey(archive, timedelta(days=days), pool, watcher)
        finally:
            pool.shutdown(cancel_futures=True)


def _client(login: Login | None, budget: Budget) -> Client:
    return Client(login.api_url, login.token, budget) if login else Client.from_environment(budget)


def _history_to_read(repository: Repository, pull: Pull, given: Path | None, warn: Warn) -> History | None:
    """None where there is none, or it cannot be used."""
    api_url = repository.client.api_url
    path = chosen_path(given) or usual_path(api_url, repository.name)
    try:
        if given or os.path.exists(path):
            return History(path, urlsplit(api_url).hostname or "", pull.repository, writable=False)
    except Unusable as unusable:
        _going_without(warn, unusable)
    return None


def _going_without(warn: Warn, unusable: Unusable) -> None:
    warn(f"Going on without history. {unusable.problem}")
