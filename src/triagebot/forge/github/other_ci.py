"""The statuses and checks of other CI services, as jobs."""

from collections.abc import Iterator
from datetime import datetime
from typing import Protocol

from ...model.ci import Attempt, Job, Result, Run, Workflow
from ...redact import redact
from . import shapes
from .repository import Repository

OWN_STATUS = "triagebot"
OTHER_CI = Workflow("other", redact("Other CI"))


class OtherLogs(Protocol):
    """A service whose logs can be read, given the link in a status."""

    def can_read(self, url: str) -> bool: ...

    def chunks(self, url: str) -> Iterator[bytes]:
        """Raises BrokenOff."""


def run_at(sha: str, time: datetime) -> Run:
    """All that other services did for one commit stands as one run, whose own result is not known."""
    return Run(id=f"other {sha}", workflow=OTHER_CI, sha=sha, created=time, result="pending", event="status")


def status_jobs(repository: Repository, run: Run, logs: OtherLogs) -> list[Job]:
    statuses = [each for each in repository.statuses(run.sha) if each["context"] != OWN_STATUS]
    return [_job(run, each["context"], shapes.status_result(each), each.get("target_url"), logs) for each in statuses]


def check_jobs(repository: Repository, run: Run, logs: OtherLogs) -> list[Job]:
    """Every Actions job is a check run too, and is listed already."""
    checks = [
        each for each in repository.check_runs(run.sha) if (each.get("app") or {}).get("slug") != "github-actions"
    ]
    return [
        _job(run, each["name"], _check_result(each), each.get("details_url") or each.get("html_url"), logs)
        for each in checks
    ]


def _check_result(check: shapes.Json) -> Result:
    return "failed" if check.get("conclusion") == "action_required" else shapes.result(check)


def _job(run: Run, name: str, result: Result, url: str | None, logs: OtherLogs) -> Job:
    url = redact(url) if url and url.startswith(("https://", "http://")) else None
    attempt = Attempt(id=url or name, run=run, name=redact(name), result=result, url=url)
    return Job((attempt,), kind="job" if url and logs.can_read(url) else "external")
