"""What `triagebot gate` learns from the runner and from GitHub. It only reads, so a fork's token will do."""

import os
import subprocess
from dataclasses import replace

from .. import api
from ..diagnosis import Scanner
from ..forge import ApiError
from ..forge.github import shapes
from ..forge.github.budget import Budget
from ..forge.github.logs import JobLogs
from ..model.ci import Pull, Run
from ..model.diff import Diff
from ..model.errors import TriageError
from ..model.known import Absent, Known, Unavailable
from ..model.names import is_listed_loosely
from ..model.text import Safe, code
from ..patterns.library import PatternFile
from ..redact import redact
from ..settings import Settings
from ..triage.gate import Upstream
from ..triage.gate_base import GateChooser
from .runner import Say, read_event

MOST_REQUESTS = 12
FOR_ARTIFACTS = 12  # more, of which the base's test reports may take a third of the whole
FOR_KNOWN_ISSUES = 20  # the list, and whether each author may write


class GitHubJob:
    """The job that `gate` runs in. Each method raises TriageError."""

    def __init__(self, say: Say) -> None:
        self._event, self._say = read_event(), say
        self._budget = Budget(MOST_REQUESTS, is_for_scan=True)  # which leaves the bot its share of the quota
        self._project = api.connect(self._event.repository, budget=self._budget)
        self.pull = self._pull()
        self.chooser: GateChooser | None = None

    def diff(self) -> Known[Diff]:
        try:
            return self._project.repository.diff(self.pull) if self.pull else Absent()
        except ApiError as error:
            return Unavailable(str(error))

    def known_issues(self) -> list[PatternFile]:
        self._budget.requests += FOR_KNOWN_ISSUES
        config = self._project.config
        earlier = len(config.notes)
        issues = config.known_issues
        for note in config.notes[earlier:]:
            self._say(note)
        return issues

    def upstream(self, scanner: Scanner, name: str | None, minutes: float, with_artifacts: bool) -> Upstream:
        assert self.pull
        repository, settings = self._project.repository, self._settings()
        self._budget.requests += FOR_ARTIFACTS if with_artifacts else 0
        run, job = self._this_job(name)
        self.refuse_if_never_excused(job)
        sha, parent = _checkout()
        logs = JobLogs(repository, lambda: scanner)
        self.chooser = GateChooser(
            repository,
            self.pull,
            logs.diagnosis,
            settings.shards,
            job=job,
            parent=parent,
            minutes=minutes,
            before_waiting=self._allow_another_look,
        )
        return Upstream(self.chooser, job, replace(run, sha=sha, result="failed"), settings.shards, logs.whole_scan)

    def refuse_if_never_excused(self, name: str | None) -> None:
        if not (names := self._settings().never_excuse):
            return
        job = redact(name) if name else self._this_job(None)[1]
        if is_listed_loosely(job, names):
            raise TriageError(f"{code(job)} is listed under `never-excuse`.")

    def _settings(self) -> Settings:
        config = self._project.config
        settings = config.settings
        if not config.is_sound:
            raise TriageError("the settings on the default branch could not be used.", " ".join(config.notes))
        return settings

    def _this_job(self, name: str | None) -> tuple[Run, Safe]:
        try:
            run = self._project.repository.run(os.environ.get("GITHUB_RUN_ID", "0"))
            return run, redact(name) if name else self._own_name(run)
        except ApiError as error:
            fix = "Give the job `actions: read`." if error.for_permission else "Re-run the job."
            raise TriageError(f"this run could not be read: {error}.", fix) from None

    def _allow_another_look(self) -> None:
        self._budget.requests += 1

    def _own_name(self, run: Run) -> Safe:
        """The runner's variables give only the job's id, which a matrix's jobs share. Its runner tells them apart."""
        running = [
            job for job in self._project.repository.jobs(run, with_gate_marks=False) if job.last.result == "pending"
        ]
        here = [job for job in running if job.last.runner == os.environ.get("RUNNER_NAME")]
        if len(here) != 1:
            raise TriageError("it is not certain which of the run's jobs this is.", "Give its name with --job.")
        return here[0].name

    def _pull(self) -> Pull | None:
        """Return the pull request. GitHub's events describe it in full, which spares a request."""
        payload = self._event.payload
        try:
            if self._event.name == "merge_group":
                return self._queued_pull(payload["merge_group"], payload.get("repository"))
            if not self._event.name.startswith("pull_request"):
                return None
            described = payload["pull_request"]
            return shapes.pull(described) if "base" in described else self._project.pull(described["number"])
        except (KeyError, TypeError, ApiError):
            raise TriageError(f"the `{self._event.name}` event does not describe its pull request.") from None

    def _queued_pull(self, group: shapes.Json, home: shapes.Json | None) -> Pull:
        number = shapes.queued_pull(group["head_ref"]) or 0
        if home is None or "base_ref" not in group:
            return self._project.pull(number)
        return Pull(
            number=number,
            head=group["head_sha"],
            branch=group["head_ref"],
            head_repository=home["id"],
            base_branch=group["base_ref"].removeprefix("refs/heads/"),
            base_sha=group["base_sha"],
            repository=home["id"],
            default_branch=home["default_branch"],
            author="",
        )


def _checkout() -> tuple[str, str | None]:
    """Return the commit that is checked out and, if that is what the event names, its first parent."""
    of_event = os.environ.get("GITHUB_SHA", "")
    try:
        # A shallow clone hides the parents from `rev-parse`, but the commit still names them.
        shown = subprocess.run(["git", "cat-file", "--batch"], input=b"HEAD\n", capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return of_event, None  # without git, the checkout action unpacks an archive of that commit
    heading, *lines = shown.decode(errors="replace").partition("\n\n")[0].splitlines()
    sha, parents = (
        heading.partition(" ")[0],
        [line.removeprefix("parent ") for line in lines if line.startswith("parent ")],
    )
    return sha, parents[0] if parents and sha == of_event else None
