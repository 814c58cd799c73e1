"""Wait for jobs that end without an event that starts the bot, so that a required status does not stay pending.

Those are apps' checks, CodeQL's default set-up, workflows that are not followed, and the bot's own re-runs.
"""

import os
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache

from ..forge import OTHER_CI, ApiError, Spent, other_ci_run
from ..forge.github.budget import Budget
from ..forge.github.repository import Repository
from ..forge.github.workflows import FOLDER, WorkflowFile
from ..model.ci import Pull, Run
from ..model.errors import InputError
from ..model.report import Report
from .runner import Say

FIRST_PAUSE, LONGEST_PAUSE = 15, 120  # seconds between looks
LONGEST_WAIT = 60 * 60
SET_UP = 90  # seconds of the job's time that went before this program began, at most


class Waiter:
    def __init__(self, repository: Repository, pull: Pull, say: Say) -> None:
        # These requests do not count towards `max-requests`, but they too leave the last tenth of the quota alone.
        self._repository = Repository(repository.client.with_budget(Budget()), repository.name)
        self._pull, self._say, self._started = pull, say, time.monotonic()
        self._workflow_name = cache(self._repository.workflow_name)

    def until_ended(self, report: Report, spare: float) -> bool:
        """Return True once all that was pending has ended, and False if an event will tell of that or time is up.

        It always looks once: another invocation may have set the final status just before this one set `pending`.
        `spare` is the seconds that must be left afterwards.
        """
        runs = {job.job.run for job in report.jobs if job.state == "pending" or job.job.run.id in report.rerunning}
        runs = {run for run in runs if str(run.id) != os.environ.get("GITHUB_RUN_ID")}
        if not runs:
            return False
        pause, own = FIRST_PAUSE, self._own_workflow()
        while True:
            try:
                if self._repository.pull(self._pull.number).head != self._pull.head:
                    return False
                heard = [answer for run in runs for answer in self._pending(run, run.id in report.rerunning, own)]
                if not heard or any(heard):
                    return not heard
            except ApiError as error:
                if isinstance(error, Spent) or 400 <= error.status < 500:
                    return False
            if time.monotonic() + pause > self._deadline(own, spare):
                self._say("The status stays pending. Once CI has ended, comment `/triagebot refresh`.")
                return False
            if pause == FIRST_PAUSE:
                self._say("Waiting for jobs whose end would not start the bot.")
            time.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    def _pending(self, run: Run, was_rerun: bool, own: WorkflowFile | None) -> list[bool]:
        """Return, for each part of the run that has not ended, whether the bot will hear when it does."""
        if run.workflow == OTHER_CI:
            others = other_ci_run(run.sha, datetime.now(UTC))
            hears_statuses = own is not None and "status" in own.events
            return [
                *(hears_statuses for job in self._repository.statuses(others) if job.last.result == "pending"),
                *(False for job in self._repository.checks(others).jobs if job.last.result == "pending"),
            ]
        now = self._repository.run(run.id)
        if was_rerun and now.attempts == run.attempts:  # the new attempt does not show yet
            return [False]
        if now.result != "pending":
            return []
        return [own is not None and own.hears_of(now, self._workflow_name(now.workflow))]

    def _own_workflow(self) -> WorkflowFile | None:
        """Read the bot's workflow. GITHUB_WORKFLOW_REF is like `OWNER/REPO/.github/workflows/NAME.yml@REF`."""
        if name := os.environ.get("GITHUB_WORKFLOW_REF", "").partition(f"/{FOLDER}/")[2].partition("@")[0]:
            with suppress(ApiError, InputError):
                return WorkflowFile.read(f"{FOLDER}/{name}", self._repository.file(f"{FOLDER}/{name}"))
        return None

    def _deadline(self, own: WorkflowFile | None, spare: float) -> float:
        """Return when to stop waiting, by the job's own `timeout-minutes`."""
        minutes = own.minutes_allowed(os.environ.get("GITHUB_JOB", "")) if own else None
        return self._started + min(60 * (minutes or 0) - SET_UP - spare, LONGEST_WAIT)
