"""The Action's sequence. It prints only its own sentences: what came from a log goes to the summary."""

import os
from dataclasses import replace

from .. import api
from ..forge import ApiError
from ..forge.github import check_run, writes
from ..forge.github.client import unreadable
from ..model.ci import Pull, Run
from ..model.errors import TriageError
from ..model.report import Report
from ..model.text import code
from ..render import wording
from ..render.annotations import as_annotations
from ..triage.pull import OwnJob
from . import runner
from .branch import handle_branch
from .events import Request, request_of
from .outcome import REFRESH, commit_status, runs_to_retry, runs_with_flakes
from .runner import Say
from .waiting import Waiter

READ_ONLY = (
    "No comment was written, since the token cannot write. Give the job `pull-requests: write`. Under `pull_request` "
    "a fork's token never can: use the `workflow_run` set-up that `triagebot init` writes."
)

NOT_ACCEPTED = (
    "`/triagebot accept` had no effect. It needs a reason, write permission and an unedited comment. It covers only "
    "jobs that had ended, and none under `never-excuse`."
)
NOTHING_TO_ACCEPT = "`/triagebot accept` acts only on the commit status, which needs `status: true` in the settings."

MOST_ROUNDS = 4  # of judging again after a wait; a re-run may follow a wait, and then another wait


def handle_event(say: Say) -> None:
    event = runner.read_event()
    project = api.connect(event.repository)
    try:
        request = request_of(event, project)
    except ApiError as error:
        raise unreadable(f"the pull requests of {event.repository}", error, "pull-requests: read") from None
    if request.branch_run or request.is_scheduled:
        handle_branch(project, request, say)
    elif not request.pulls:
        say(f"Nothing to do: {request.why_none}.")
    for pull in request.pulls:
        _triage(project, pull, request, say)


def _triage(project: api.Project, pull: Pull, request: Request, say: Say) -> None:
    own = OwnJob(os.environ.get("GITHUB_RUN_ID"), os.environ.get("RUNNER_NAME"), request.cause, request.queued)
    waiter, invocation = Waiter(project.repository, pull, say), _Invocation(project, pull, request, say)
    report = invocation.run(own)
    for _ in range(MOST_ROUNDS):
        if invocation.state != "pending" or not waiter.until_ended(report, project.config.settings.max_seconds):
            break
        project = api.connect(project.repository.name)  # with a new budget
        invocation = _Invocation(project, replace(pull, comments=None), Request(), say)
        report = invocation.run(own)
    invocation.finish(report)


class _Invocation:
    def __init__(self, project: api.Project, pull: Pull, request: Request, say: Say) -> None:
        self.project, self.pull, self.request, self.say = project, pull, request, say
        self.repository, self.config = project.repository, project.config
        self.rerunning: list[int | str] = []
        self.state: str | None = None  # of the commit status, once it is set
        self.is_read_only = False
        self.failures: list[TriageError] = []  # one failed write does not keep the others from being tried

    def run(self, own: OwnJob) -> Report:
        try:
            report = api.triage(self.project, self.pull, self.say, own=own)
        except TriageError:
            if self.config.settings.status:  # an earlier `success` must not stand for jobs that could not be seen
                self._set_status("error", f"The jobs could not be listed. {REFRESH}", own.queued or self.pull.head)
            raise
        if self.config.settings.status:
            _ = self.config.pattern_files  # a green pull request has not needed them, but they too must be sound
        notes = self._rerun(report)
        if self.request.is_acceptance and not report.accepted:
            notes.append(NOT_ACCEPTED if self.config.settings.status else NOTHING_TO_ACCEPT)
        report = replace(report, notes=(*report.notes, *notes), rerunning=tuple(self.rerunning))
        self.say(f"{wording.heading(report)}. As of {self.pull.head[:7]}, {wording.tally(report)}.")
        for note in dict.fromkeys([*report.notes, *self.config.notes]):
            self.say(note)
        self._comment(report)
        if self.config.settings.status:  # a required status is awaited on the merge queue's commit too
            state, description = commit_status(report, self.config.settings, self.config.is_sound)
            self._set_status(state, description, self.pull.head, *(job.job.run.sha for job in report.jobs))
        if self.config.settings.annotations and not self.project.is_silenced(self.pull):
            self._annotate(report)
        return report

    def finish(self, report: Report) -> None:
        runner.write_outputs(report)
        runner.add_to_summary(api.comment(self.project, report, with_template=report.status != "passing"))
        if self.is_read_only:
            runner.add_to_summary(f"> {READ_ONLY}")
        if self.failures:
            raise self.failures[0]

    def _comment(self, report: Report) -> None:
        try:
            self.say(api.post(self.project, self.pull, report, runner.given("comment-author") or writes.ACTIONS_BOT))
        except ApiError:
            self.say(READ_ONLY)
            self.is_read_only = True
        except TriageError as failure:
            self.failures.append(failure)

    def _annotate(self, report: Report) -> None:
        try:
            if check_run.annotate(self.repository, self.pull, as_annotations(report)):
                self.say("The annotations were written.")
        except ApiError as error:
            self._record(error, "the annotations could not be written")
            self.say(f"The annotations could not be written: {error}.{_needs('checks: write', error)}")

    def _rerun(self, report: Report) -> list[str]:
        """Start the re-runs, and return notes for the comment. They promise no update, since no event may follow."""
        try:
            runs = self._runs_to_rerun(report)
            if runs:
                writes.require_current(self.repository, self.pull)
        except writes.Superseded:
            return []
        except ApiError as error:
            return [f"Nothing was re-run: {error}."]
        return [self._rerun_one(run) for run in runs]

    def _runs_to_rerun(self, report: Report) -> list[Run]:
        if asker := self.request.rerun_asked_by:
            if not self.repository.can_write(asker):
                raise ApiError("`/triagebot rerun` needs write permission")
            if runs := runs_with_flakes(report):
                return runs
            raise ApiError("no finished run holds a flaky job")
        allowed = self.config.settings.rerun and self.config.is_sound and not self.project.is_silenced(self.pull)
        return runs_to_retry(report) if allowed and not report.accepted else []

    def _rerun_one(self, run: Run) -> str:
        name = code(run.workflow.name)
        try:
            writes.rerun_failed_jobs(self.repository, run)
        except ApiError as error:
            self._record(error, "a run could not be re-run")
            return f"{name} could not be re-run: {error}.{_needs('actions: write', error)}"
        self.rerunning.append(run.id)
        return f"The failed jobs of {name} are being re-run. If this comment lags, write `/triagebot refresh`."

    def _set_status(self, state: str, description: str, *shas: str) -> None:
        for sha in dict.fromkeys(shas):
            try:
                writes.set_status(self.repository, sha, state, description, self.pull.url)
                self.state = state
            except ApiError as error:
                self._record(error, "the commit status could not be set")
                self.say(f"The commit status could not be set: {error}.{_needs('statuses: write', error)}")

    def _record(self, error: ApiError, what: str) -> None:
        """Remember a failed write, to fail the job at the end. A refusal is left out, since a retry would not help."""
        if error.status != 403:
            self.failures.append(TriageError(f"{what}: {error}.", "Try again later."))


def _needs(permission: str, error: ApiError) -> str:
    return f" That needs `{permission}`." if error.for_permission else ""
