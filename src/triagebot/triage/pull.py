"""Triage of one pull request on GitHub."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from ..diagnosis import Scanner
from ..forge.circleci import CircleCI
from ..forge.github.budget import ApiError, Budget
from ..forge.github.client import PAGE, Client
from ..forge.github.config import Config
from ..forge.github.job_logs import JobLogs
from ..forge.github.listing import OwnJob, list_jobs
from ..forge.github.once import Once
from ..forge.github.repository import Repository
from ..forge.github.source import PullSource
from ..forge.github.writes import ACTIONS_BOT, Comment, Superseded
from ..model.ci import Pull
from ..model.errors import TriageError
from ..model.report import Report
from ..patterns.library import Library, PatternFile
from ..render.comment import as_comment
from ..settings import Settings
from ..verdict import Evidence, Policy, summarise
from .loop import judge_all
from .remembered import Remembering, Warn, history_of

OFF_LABEL = "triagebot:off"
WORKERS = 8
WRITE_RESERVE = 8  # requests: the comment, the checks before and after it, the status and a few re-runs


def connect(name: str) -> Repository:
    defaults = Settings()
    return Repository(Client.from_environment(Budget(defaults.max_requests, defaults.max_seconds)), name)


def fetch_pull(repository: Repository, number: int) -> Pull:
    try:
        return repository.pull(number)
    except ApiError as refusal:
        raise unreadable(f"{repository.name}#{number}", refusal, "pull-requests: read") from None


def unreadable(what: str, refusal: ApiError, permission: str) -> TriageError:
    fixes = {
        401: "The token is wrong or has expired: set GITHUB_TOKEN to a valid one.",
        403: f"Give the token the permission `{permission}`.",
        404: "Check the owner, the name and the number. A private repository needs a token that can see it.",
    }
    return TriageError(f"{what} could not be read: {refusal}.", fixes.get(refusal.status, "Try again later."))


class Triage:
    def __init__(
        self, repository: Repository, pull: Pull, patterns: Sequence[PatternFile] = (), history: Path | None = None
    ) -> None:
        self.repository, self.pull, self.config = repository, pull, Config(repository)
        self._patterns, self._now, self._once = patterns, datetime.now(UTC), Once()
        self._history = history
        budget = repository.client.budget
        budget.requests, budget.seconds = self.config.settings.max_requests, self.config.settings.max_seconds

    @property
    def is_silenced(self) -> bool:
        opted_out = {login.lower().lstrip("@") for login in self.config.settings.opt_out}
        return OFF_LABEL in self.pull.labels or self.pull.author.lower() in opted_out

    def report(self, warn: Warn, own: OwnJob | None = None) -> Report:
        repository, pull, others = self.repository, self.pull, CircleCI(self.repository.name)
        pool = ThreadPoolExecutor(WORKERS)
        try:
            try:
                listing = list_jobs(repository, pull, own or OwnJob(), others, pool, self._now)
            except ApiError as refusal:
                raise unreadable(f"the jobs of {repository.name}#{pull.number}", refusal, "actions: read") from None
            repository.client.budget.reserve = WRITE_RESERVE + 2 * ((pull.comments or 0) // PAGE)
            evidence = Evidence(tuple(listing.jobs), self._now, pull.author, pull.from_fork)
            if any(each.result in ("failed", "cancelled") for job in listing.jobs for each in job.attempts):
                self._scanner()  # now, while there is budget for the repository's patterns
                evidence.doubt = self.config.doubt
            source = PullSource(repository, pull, JobLogs(repository, self._scanner, others), others)
            with history_of(repository, pull, self._history, warn) as history:
                asked = Remembering(source, history, self._scanner, listing.jobs, warn) if history else source
                judged = judge_all(evidence, asked, Policy(self.config.settings.ignore), pool.map)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return summarise(judged, pull, [*listing.gaps, *self.config.notes], whole=not listing.gaps)

    def comment(self, report: Report, with_template: bool = True) -> str:
        self.repository.client.budget.reserve = 0
        template = self.config.template if with_template else None
        notes = tuple(dict.fromkeys([*report.notes, *self.config.notes]))
        return as_comment(replace(report, notes=notes), self.config.settings.links, template)

    def post(self, report: Report, login: str = ACTIONS_BOT) -> str:
        """Says what became of the comment. Raises ApiError only for want of permission."""
        if self.is_silenced:
            return f"No comment was written: the pull request has the label {OFF_LABEL}, or its author opted out."
        try:
            comment = Comment(self.repository, self.pull, login)
            if not comment.exists and not any(job.counts_as_failed for job in report.jobs):
                return "No comment was written: nothing has failed."
            return f"The comment on {self.pull.url} was {comment.write(self.comment(report))}."
        except Superseded:
            return "No comment was written: the pull request has a newer commit."
        except ApiError as refusal:
            if refusal.for_permission:
                raise
            raise TriageError(f"the comment could not be written: {refusal}.", "Try again later.") from None

    def _scanner(self) -> Scanner:
        def load() -> Scanner:
            files = [*self.config.pattern_files, *self.config.known_issues, *self._patterns]
            return Scanner(Library(files, self._now.date()))

        return self._once(Scanner, load)
