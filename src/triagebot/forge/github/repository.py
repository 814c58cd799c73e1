"""The reads of one repository on GitHub. Each raises ApiError."""

import base64
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any
from urllib.parse import quote, urlsplit

from ...model.ci import Attempt, Commit, Ending, Home, Job, PastCommit, PastPull, PastRun, Pull, Result, Run, Workflow
from ...model.diff import Comparison, Diff
from ...model.errors import InputError
from ...model.plan import Plan
from ...redact import redact
from ...tree.calls import package_scripts
from .. import OTHER_CI, PAGE, ApiError, Checks, all_commits, ignoring, other_ci_run
from ..circleci import CircleLogs
from . import reporters, shapes
from .client import Client
from .gate_marks import GateMarks
from .workflows import WorkflowFile

OWN_STATUS = "triagebot"
MOST_FILES = 3_000  # GitHub lists no more of a pull request
MOST_COMPARED_FILES = 300  # nor of a comparison, or on a commit's first page
MOST_PULLS_SEARCHED = 3 * PAGE

_JOB_PAGE = re.compile(r"/actions/runs/(\d+)/jobs?/")


class Repository:
    def __init__(self, client: Client, name: str) -> None:
        self.client, self.name, self.path = client, name, f"/repos/{name}"
        self.circleci = CircleLogs(name)
        self._paths = lru_cache(1)(self._list_paths)
        # What `checks` has found out about red check runs, so that `jobs` neither repeats nor contradicts it.
        self._known_reports: set[int | str] = set()
        self._known_jobs: set[int | str] = set()
        self.gate_marks = GateMarks(self.annotations, self.check_runs, self.file)

    # As a LiveForge

    def runs(
        self,
        workflow: Workflow | None = None,
        *,
        branch: str | None = None,
        event: str | None = None,
        sha: str | None = None,
        since: datetime | None = None,
        only_failed: bool = False,
    ) -> Iterator[Run]:
        query: dict[str, Any] = {"branch": branch, "event": event, "head_sha": sha}
        query["status"] = "failure" if only_failed else None
        query["created"] = f">={shapes.stamp(since)}" if since else None
        path = f"{self.path}/actions{f'/workflows/{workflow.id}' if workflow else ''}/runs"
        given = {name: value for name, value in query.items() if value}
        return map(shapes.run, self.client.pages(path, "workflow_runs", **given))

    def run(self, run_id: int | str) -> Run:
        return shapes.run(self.client.get(f"{self.path}/actions/runs/{run_id}"))

    def jobs(self, run: Run, with_gate_marks: bool = True) -> tuple[Job, ...]:
        """List the run's jobs. A test reporter's red check counts as another CI's job, unless it repeats a job's."""
        real, posted = self._job_records(run.id)
        jobs, reports = shapes.jobs(run, real), shapes.jobs(other_ci_run(run.sha, run.created), posted)
        red = (job.last for job in reports if job.last.result == "failed" and job.last.id not in self._known_reports)
        unexplained = (report for report in red if not reporters.repeats_a_job(report.ended, jobs))
        external = [Job((report,), kind="external") for report in unexplained]
        return *(self.gate_marks.applied(run, jobs) if with_gate_marks else jobs), *external

    def _job_records(self, run_id: int | str) -> tuple[list[shapes.Json], list[shapes.Json]]:
        """Return the run's real jobs, and the check runs that are listed among them."""
        real: list[shapes.Json] = []
        posted: list[shapes.Json] = []
        for record in self.client.pages(f"{self.path}/actions/runs/{run_id}/jobs", "jobs", filter="all"):
            if reporters.is_posted(record) and record["id"] not in self._known_jobs:
                posted.append(record)
            else:
                real.append(record)
        return real, posted

    def statuses(self, run: Run) -> list[Job]:
        with _needing("statuses: read"):
            statuses = list(self.client.pages(f"{self.path}/commits/{run.sha}/status", "statuses"))
        jobs = []
        for status in statuses:
            if (name := status["context"]) != OWN_STATUS:
                url, ended = status.get("target_url"), status.get("updated_at")
                jobs.append(self._other_job(run, name, shapes.status_result(status), url, ended))
        return jobs

    def check_runs(self, sha: str) -> list[shapes.Json]:
        return self._from_checks(f"commits/{sha}/check-runs", "check_runs")

    def checks(self, run: Run) -> Checks:
        """Return the commit's checks. Every Actions job is a check run too, and its link names its run."""
        jobs, reports, run_ids = [], [], set[int | str]()
        checks = self.check_runs(run.sha)
        self.gate_marks.learn(run.sha, checks)
        for check in checks:
            if check.get("app", {}).get("slug") == "github-actions":
                linked_runs = _JOB_PAGE.findall(check.get("html_url", ""))
                run_ids.update(map(int, linked_runs))
                if shapes.check_result(check) != "failed":
                    continue
                if linked_runs and not check.get("output", {}).get("title"):
                    self._known_jobs.add(check["id"])
                else:
                    reports.append(check)
            elif check["name"] not in (OWN_STATUS, shapes.OWN_CHECK):
                url, ended = check.get("details_url") or check.get("html_url"), check.get("completed_at")
                jobs.append(self._other_job(run, check["name"], shapes.check_result(check), url, ended))
        if reports:
            jobs += self._unexplained_reports(run, reports, run_ids)
        return Checks(jobs, frozenset(run_ids))

    def _unexplained_reports(self, run: Run, reports: list[shapes.Json], run_ids: set[int | str]) -> list[Job]:
        """Return, as jobs, the red check runs that neither are a job of those runs nor repeat one's failure."""
        listings = [self._job_records(run_id)[0] for run_id in run_ids]
        jobs = [job for listing in listings for job in shapes.jobs(run, listing)]
        job_ids = {record["id"] for listing in listings for record in listing}
        reports = [report for report in reports if report["id"] not in job_ids]
        self._known_reports.update(report["id"] for report in reports)
        return [
            self._other_job(run, report["name"], "failed", report.get("html_url"), report.get("completed_at"))
            for report in reports
            if not reporters.repeats_a_job(shapes.time(report.get("completed_at")), jobs)
        ]

    def ending(self, attempt: Attempt) -> Ending:
        if attempt.run.workflow == OTHER_CI:
            return Ending.ORDINARY
        return shapes.ending(self.annotations(attempt))

    def annotations(self, attempt: Attempt) -> list[shapes.Json]:
        return self._from_checks(f"check-runs/{attempt.id}/annotations")

    def commits(self, ref: str) -> list[Commit]:
        return [past.commit for past in self.past_commits(ref)]

    def merge_base(self, base: str, head: str) -> str:
        return self.compare(base, head, per_page=1).merge_base

    def commits_ahead(self, base: str, head: str) -> frozenset[str]:
        return all_commits(self.compare(base, head))

    def paths(self, sha: str) -> frozenset[str]:
        return self._paths(sha)

    def _list_paths(self, sha: str) -> frozenset[str]:
        tree = self.client.get(f"{self.path}/git/trees/{quote(sha)}", recursive=1)
        if tree.get("truncated"):
            raise ApiError("the repository has too many files for GitHub to list")
        return frozenset(entry["path"] for entry in tree["tree"] if entry["type"] == "blob")

    def plan(self, path: str, sha: str) -> Plan:
        try:
            return WorkflowFile.read(path, self.file_at(path, ref=sha)).plan
        except InputError:
            raise ApiError("the workflow's file is not valid YAML") from None

    def package_scripts(self, path: str, sha: str) -> dict[str, str]:
        return package_scripts(self.file_at(path, ref=sha))

    def commit_diff(self, sha: str) -> Diff:
        record = self.client.get(f"{self.path}/commits/{quote(sha)}")
        return shapes.diff(record.get("files") or (), MOST_COMPARED_FILES)

    def diff(self, pull: Pull) -> Diff:
        return shapes.diff(self.client.pages(f"{self.path}/pulls/{pull.number}/files"), MOST_FILES)

    def pull_commits(self, pull: Pull) -> frozenset[str]:
        return frozenset(commit["sha"] for commit in self.client.pages(f"{self.path}/pulls/{pull.number}/commits"))

    def pulls_onto(self, branch: str) -> list[Pull]:
        return list(self.pulls(state="all", base=branch))

    # To find a pull request, and the repository's own settings

    def pull(self, number: int) -> Pull:
        return shapes.pull(self.client.get(f"{self.path}/pulls/{number}"))

    def pulls(self, **query: Any) -> Iterator[Pull]:
        return map(shapes.pull, islice(self._pulls(**query), MOST_PULLS_SEARCHED))

    def folder(self, path: str, may_be_absent: bool = True) -> list[str]:
        """List the names in a folder of the default branch."""
        try:
            entries = self.client.get_any(f"{self.path}/contents/{quote(path)}")
        except ApiError as error:
            if may_be_absent and error.status == 404:
                return []
            raise
        return [entry["name"] for entry in entries] if isinstance(entries, list) else []

    def file(self, path: str) -> bytes:
        """Read a file of the default branch."""
        return self.file_at(path)

    def file_at(self, path: str, **query: str) -> bytes:
        record = self.client.get_any(f"{self.path}/contents/{quote(path)}", **query)
        if not isinstance(record, dict) or record.get("encoding") != "base64":
            raise ApiError("it is not a file of at most 1 MB")
        return base64.b64decode(record["content"])

    def open_issues(self, label: str) -> list[shapes.Json]:
        records = self.client.pages(f"{self.path}/issues", labels=label, state="open")
        return [record for record in records if not record.get("pull_request")]

    def can_write(self, login: str) -> bool:
        with ignoring(404):
            record = self.client.get(f"{self.path}/collaborators/{quote(login)}/permission")
            return record.get("permission") in ("admin", "maintain", "write")
        return False

    def workflow_name(self, workflow: Workflow) -> str:
        """Ask for the name in the workflow's file. If that sets `run-name`, a run bears its own title instead."""
        return str(self.client.get(f"{self.path}/actions/workflows/{workflow.id}")["name"])

    # For `doctor`

    def workflow(self, path: str) -> tuple[Workflow, str] | None:
        """Return the workflow of that file, and its state, such as `active` or `disabled_inactivity`."""
        for record in self.client.pages(f"{self.path}/actions/workflows", "workflows"):
            if record["path"] == path:
                return Workflow(record["id"], redact(record["name"]), path), record["state"]
        return None

    def is_private(self) -> bool:
        return bool(self.client.get(self.path).get("private"))

    def has_commit(self, ref: str) -> bool:
        with ignoring(403, 404, 422):
            return bool(self.client.first_page(f"{self.path}/commits", sha=ref, per_page=1))
        return False

    # For the history

    def home(self) -> Home:
        record, host = self.client.get(self.path), urlsplit(self.client.api_url).hostname or ""
        return Home(host, record["id"], record["full_name"], record["default_branch"], record.get("html_url"))

    def past_runs(self, **query: Any) -> Iterator[PastRun]:
        """List runs, the newest first. GitHub ends the list at 1,000."""
        return map(shapes.past_run, self.client.pages(f"{self.path}/actions/runs", "workflow_runs", **query))

    def count_runs(self, **query: Any) -> int:
        return int(self.client.get(f"{self.path}/actions/runs", per_page=1, **query)["total_count"])

    def past_pulls(self) -> Iterator[PastPull]:
        return map(shapes.past_pull, self._pulls(state="all"))

    def past_commits(self, ref: str) -> list[PastCommit]:
        return list(map(shapes.past_commit, self.client.first_page(f"{self.path}/commits", sha=ref, per_page=PAGE)))

    def compare(self, base: str, head: str, **query: Any) -> Comparison:
        record = self.client.get(f"{self.path}/compare/{quote(base)}...{quote(head)}", **query)
        ahead = frozenset(commit["sha"] for commit in record["commits"])
        return Comparison(
            record["merge_base_commit"]["sha"],
            ahead if len(ahead) >= record["total_commits"] else None,
            shapes.diff(record.get("files") or (), MOST_COMPARED_FILES),
        )

    def _pulls(self, **query: Any) -> Iterator[shapes.Json]:
        """List pull requests, the most recently updated first."""
        return self.client.pages(f"{self.path}/pulls", sort="updated", direction="desc", **query)

    def _from_checks(self, path: str, key: str = "items") -> list[shapes.Json]:
        """List from the checks API. If the token may not, as with a fine-grained one, use the workflow's own token."""
        with _needing("checks: read"):
            try:
                return list(self.client.pages(f"{self.path}/{path}", key))
            except ApiError as error:
                if not (error.for_permission and (token := os.environ.get("TRIAGEBOT_WORKFLOW_TOKEN"))):
                    raise
            return list(Client(self.client.api_url, token, self.client.budget).pages(f"{self.path}/{path}", key))

    def _other_job(self, run: Run, name: str, result: Result, url: str | None, ended: str | None) -> Job:
        url = redact(url) if url and url.startswith(("https://", "http://")) else None
        attempt = Attempt(id=url or name, run=run, name=redact(name), result=result, url=url, ended=shapes.time(ended))
        return Job((attempt,), kind="job" if url and self.circleci.can_read(url) else "external")


@contextmanager
def _needing(permission: str) -> Iterator[None]:
    try:
        yield
    except ApiError as error:
        if not error.for_permission:
            raise
        why = f"the token lacks `{permission}`"
        if permission == "checks: read" and "personal access token" in str(error):
            why = "a fine-grained personal token cannot read checks, but a classic one or `gh auth token` can"
        raise ApiError(why, error.status, for_permission=True) from None
