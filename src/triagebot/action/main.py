"""The Action's sequence. It prints only its own sentences: what came from a log goes to the summary."""

import os
from dataclasses import replace

from .. import api
from ..forge import ApiError
from ..forge.github import check_run, writes
from ..forge.github.client import unreadable
from ..model.ci import Pull, Run
from ..model.errors import TriageError
from ..model.report import Judgement, Report
from ..model.text import code, counted
from ..render import wording
from ..render.annotations import as_annotations
from ..settings import Settings
from ..triage.pull import OwnJob
from ..verdict.names import is_listed
from . import runner
from .branch import handle_branch
from .events import Request, request_of
from .runner import Say
from .waiting import Waiter

READ_ONLY = (
    "No comment was written, since the token cannot write. Give the job `pull-requests: write`. Under `pull_request` "
    "a fork's token never can: use the `workflow_run` set-up that `triagebot init` writes."
)

REFRESH = "If this lags, comment /triagebot refresh."

MOST_RERUN_JOBS = 5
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
    waiter, invocation = Waiter(project.repository, pull, say), _Invocation(project, pull, request.rerun_asked_by, say)
    report = invocation.run(own)
    for _ in range(MOST_ROUNDS):
        if invocation.state != "pending" or not waiter.until_ended(report, project.config.settings.max_seconds):
            break
        project = api.connect(project.repository.name)  # with a new budget
        invocation = _Invocation(project, replace(pull, comments=None), None, say)
        report = invocation.run(own)
    invocation.finish(report)


class _Invocation:
    def __init__(self, project: api.Project, pull: Pull, rerun_asked_by: str | None, say: Say) -> None:
        self.project, self.pull, self.asker, self.say = project, pull, rerun_asked_by, say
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
        """Return notes for the comment. None promises an update: a re-run that the bot starts may send no event."""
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
        if self.asker:
            if not self.repository.can_write(self.asker):
                raise ApiError("`/triagebot rerun` needs write permission")
            if runs := runs_with_flakes(report):
                return runs
            raise ApiError("no finished run holds a flaky job")
        allowed = self.config.settings.rerun and self.config.is_sound and not self.project.is_silenced(self.pull)
        return runs_to_retry(report) if allowed else []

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
        """A refusal has been explained, and trying again would not help."""
        if error.status != 403:
            self.failures.append(TriageError(f"{what}: {error}.", "Try again later."))


def _needs(permission: str, error: ApiError) -> str:
    return f" That needs `{permission}`." if error.for_permission else ""


# What follows from a report, where the settings ask for it: which runs to re-run, and the commit status


def runs_with_flakes(report: Report) -> list[Run]:
    """Return the runs that `/triagebot rerun` starts again."""
    return [run for run, jobs in _failures(report).items() if any(map(_is_flaky, jobs))]


def runs_to_retry(report: Report) -> list[Run]:
    """Unasked, a run is re-run once, and only where nothing else would still fail it."""
    return [
        run
        for run, jobs in _failures(report).items()
        if run.attempts == 1 and len(jobs) <= MOST_RERUN_JOBS and all(map(_is_flaky, jobs))
        if any(job.counts_as_failed for job in jobs)
    ]


def commit_status(report: Report, settings: Settings, config_is_sound: bool) -> tuple[str, str]:
    """Return the status's state and description."""
    failed = [job for job in report.jobs if job.state == "failed"]
    excused = sum(job.counts_as_failed for job in failed)
    standing = (job for job in failed if job.counts_as_failed and job.job.run.id not in report.rerunning)
    if report.rerunning and not any(job.ruling and job.ruling.verdict == "new" for job in standing):
        return "pending", f"Failed jobs are being re-run. {REFRESH}"
    if report.status == "pending":
        return "pending", f"{wording.heading(report)}. {REFRESH}"
    if report.status not in ("passing", "excused"):
        return "failure", wording.heading(report)
    if not config_is_sound:
        return "error", "triagebot's settings or patterns on the default branch cannot be used"
    if any(is_listed(job.job.name, settings.never_excuse) for job in failed):
        return "failure", "A job listed under never-excuse failed"
    if excused > settings.max_excused:
        return "failure", f"{counted(excused, 'job')} failed, and at most {settings.max_excused} may be excused"
    return "success", wording.heading(report)


def _failures(report: Report) -> dict[Run, list[Judgement]]:
    """Only a finished run can be re-run, and a turn in the merge queue is over once it has failed."""
    by_run: dict[Run, list[Judgement]] = {}
    for job in report.jobs:
        run = job.job.run
        if job.state == "failed" and run.result in ("failed", "cancelled") and run.event != "merge_group":
            by_run.setdefault(run, []).append(job)
    return by_run


def _is_flaky(job: Judgement) -> bool:
    return job.ruling is not None and job.ruling.verdict == "flaky"
