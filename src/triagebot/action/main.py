"""The Action's sequence. It prints only its own sentences: what came from a log goes to the summary."""

import os
from collections.abc import Callable
from dataclasses import replace

from ..forge.github import writes
from ..forge.github.budget import ApiError
from ..forge.github.listing import OwnJob
from ..model.ci import Run
from ..model.errors import TriageError
from ..model.report import Report
from ..model.text import code
from ..render import wording
from ..triage.pull import Triage, connect, unreadable
from . import opt_ins, runner
from .events import request_of

Say = Callable[[str], None]

READ_ONLY = (
    "No comment was written, since the token cannot write. Give the job `pull-requests: write`. Under `pull_request` "
    "a fork's token never can: use the `workflow_run` set-up that `triagebot init` writes."
)


def handle_event(say: Say) -> None:
    event = runner.read_event()
    repository = connect(event.repository)
    try:
        request = request_of(event, repository)
    except ApiError as refusal:
        raise unreadable(f"the pull requests of {event.repository}", refusal, "pull-requests: read") from None
    if not request.pulls:
        say(f"Nothing to do: {request.why_none}.")
    for pull in request.pulls:
        _Invocation(Triage(repository, pull), request.rerun_asked_by, say).run()


class _Invocation:
    def __init__(self, triage: Triage, rerun_asked_by: str | None, say: Say) -> None:
        self.triage, self.asker, self.say = triage, rerun_asked_by, say
        self.repository, self.config = triage.repository, triage.config
        self.rerunning: list[int | str] = []
        self.failures: list[TriageError] = []  # one failed write does not keep the others from being tried

    def run(self) -> None:
        report = self.triage.report(self.say, OwnJob(os.environ.get("GITHUB_RUN_ID"), os.environ.get("RUNNER_NAME")))
        self.repository.client.budget.reserve = 0
        if self.config.settings.status:
            _ = self.config.pattern_files  # a green pull request has not needed them, but they too must be sound
        notes = self._rerun(report)
        report = replace(report, notes=(*report.notes, *notes), rerunning=tuple(self.rerunning))
        runner.write_outputs(report)
        runner.add_to_summary(self.triage.comment(report, with_template=report.status != "passing"))
        self.say(f"{wording.heading(report)}. As of {self.triage.pull.head[:7]}, {wording.tally(report)}.")
        for note in dict.fromkeys([*report.notes, *self.config.notes]):
            self.say(note)
        self._comment(report)
        if self.config.settings.status:
            self._set_status(report)
        if self.failures:
            raise self.failures[0]

    def _comment(self, report: Report) -> None:
        try:
            self.say(self.triage.post(report, runner.given("comment-author") or writes.ACTIONS_BOT))
        except ApiError:
            self.say(READ_ONLY)
            runner.add_to_summary(f"> {READ_ONLY}")
        except TriageError as failure:
            self.failures.append(failure)

    def _rerun(self, report: Report) -> list[str]:
        """Returns notes for the comment. None promises an update: a re-run that the bot starts may send no event."""
        try:
            runs = self._runs_to_rerun(report)
            if runs:
                writes.require_current(self.repository, self.triage.pull)
        except writes.Superseded:
            return []
        except ApiError as refusal:
            return [f"Nothing was re-run: {refusal}."]
        return [self._rerun_one(run) for run in runs]

    def _runs_to_rerun(self, report: Report) -> list[Run]:
        if self.asker:
            if not self.repository.can_write(self.asker):
                raise ApiError("`/triagebot rerun` needs write permission")
            if runs := opt_ins.runs_with_flakes(report):
                return runs
            raise ApiError("no finished run holds a flaky job")
        allowed = self.config.settings.rerun and self.config.is_sound and not self.triage.is_silenced
        return opt_ins.runs_to_retry(report) if allowed else []

    def _rerun_one(self, run: Run) -> str:
        name = code(run.workflow.name)
        try:
            writes.rerun_failed_jobs(self.repository, run)
        except ApiError as refusal:
            self._record(refusal, "a run could not be re-run")
            return f"{name} could not be re-run: {refusal}. That needs `actions: write`."
        self.rerunning.append(run.id)
        return f"The failed jobs of {name} are being re-run. If this comment lags, write `/triagebot refresh`."

    def _set_status(self, report: Report) -> None:
        """A required status is awaited on the merge queue's commit too."""
        state, description = opt_ins.commit_status(report, self.config.settings, self.config.is_sound)
        for sha in dict.fromkeys([self.triage.pull.head, *(job.job.run.sha for job in report.jobs)]):
            try:
                writes.set_status(self.repository, sha, state, description, self.triage.pull.url)
            except ApiError as refusal:
                self._record(refusal, "the commit status could not be set")
                self.say(f"The commit status could not be set: {refusal}. That needs `statuses: write`.")

    def _record(self, refusal: ApiError, what: str) -> None:
        if not refusal.for_permission:
            self.failures.append(TriageError(f"{what}: {refusal}.", "Try again later."))
