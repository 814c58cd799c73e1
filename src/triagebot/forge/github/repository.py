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
from ...redact import redact
from .. import OTHER_CI, PAGE, ApiError, Checks
from ..circleci import CircleLogs
from . import shapes
from .client import Client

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
        query: dict[str, Any] = {"branch": branch, "event": event, "head_sha": sha, "status": only_failed and "failure"}
        query["created"] = since and f">={shapes.stamp(since)}"
        path = f"{self.path}/actions{f'/workflows/{workflow.id}' if workflow else ''}/runs"
        given = {name: value for name, value in query.items() if value}
        return map(shapes.run, self.client.pages(path, "workflow_runs", **given))

    def run(self, run_id: int | str) -> Run:
        return shapes.run(self.client.get(f"{self.path}/actions/runs/{run_id}"))

    def jobs(self, run: Run) -> tuple[Job, ...]:
        return shapes.jobs(run, self.client.pages(f"{self.path}/actions/runs/{run.id}/jobs", "jobs", filter="all"))

    def statuses(self, run: Run) -> list[Job]:
        with _needing("statuses: read"):
            return [
                self._other_job(run, status["context"], shapes.status_result(status), status.get("target_url"))
                for status in self.client.pages(f"{self.path}/commits/{run.sha}/status", "statuses")
                if status["context"] != OWN_STATUS
            ]

    def checks(self, run: Run) -> Checks:
        """Every Actions job is a check run too, and its link names its run."""
        jobs, run_ids = [], set[int | str]()
        for check in self._from_checks(f"commits/{run.sha}/check-runs", "check_runs"):
            if (check.get("app") or {}).get("slug") == "github-actions":
                run_ids.update(map(int, _JOB_PAGE.findall(check.get("html_url") or "")))
            elif check["name"] not in (OWN_STATUS, shapes.OWN_CHECK):
                url = check.get("details_url") or check.get("html_url")
                jobs.append(self._other_job(run, check["name"], shapes.check_result(check), url))
        return Checks(jobs, frozenset(run_ids))

    def ending(self, attempt: Attempt) -> Ending:
        if attempt.run.workflow == OTHER_CI:
            return Ending.ORDINARY
        return shapes.ending(self._from_checks(f"check-runs/{attempt.id}/annotations"))

    def commits(self, ref: str) -> list[Commit]:
        return [past.commit for past in self.past_commits(ref)]

    def merge_base(self, base: str, head: str) -> str:
        return self.compare(base, head, per_page=1).merge_base

    def commits_ahead(self, base: str, head: str) -> frozenset[str]:
        if (commits := self.compare(base, head).commits) is None:
            raise ApiError("there are too many commits to compare")
        return commits

    def paths(self, sha: str) -> frozenset[str]:
        return self._paths(sha)

    def _list_paths(self, sha: str) -> frozenset[str]:
        tree = self.client.get(f"{self.path}/git/trees/{quote(sha)}", recursive=1)
        if tree.get("truncated"):
            raise ApiError("the repository has too many files for GitHub to list")
        return frozenset(entry["path"] for entry in tree["tree"] if entry["type"] == "blob")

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

    def folder(self, path: str) -> list[str]:
        """The names in a folder of the default branch."""
        entries = self.client.get(f"{self.path}/contents/{quote(path)}")
        return [entry["name"] for entry in entries] if isinstance(entries, list) else []

    def file(self, path: str) -> bytes:
        """From the default branch."""
        return self.file_at(path)

    def file_at(self, path: str, **query: str) -> bytes:
        record = self.client.get(f"{self.path}/contents/{quote(path)}", **query)
        if not isinstance(record, dict) or record.get("encoding") != "base64":
            raise ApiError("it is not a file of at most 1 MB")
        return base64.b64decode(record["content"])

    def open_issues(self, label: str) -> list[shapes.Json]:
        records = self.client.get(f"{self.path}/issues", labels=label, state="open", per_page=PAGE)
        return [record for record in records if "pull_request" not in record]

    def can_write(self, login: str) -> bool:
        try:
            record = self.client.get(f"{self.path}/collaborators/{quote(login)}/permission")
        except ApiError as error:
            if error.status == 404:
                return False
            raise
        return record.get("permission") in ("admin", "maintain", "write")

    # For `doctor`

    def workflow(self, path: str) -> tuple[Workflow, bool] | None:
        """The workflow of that file, and whether it is enabled."""
        for record in self.client.pages(f"{self.path}/actions/workflows", "workflows"):
            if record["path"] == path:
                return Workflow(record["id"], redact(record["name"]), path), record["state"] == "active"
        return None

    def has_commit(self, ref: str) -> bool:
        try:
            return bool(self.client.get(f"{self.path}/commits", sha=ref, per_page=1))
        except ApiError as error:
            if error.status not in (403, 404, 422):
                raise
            return False

    # For the history

    def home(self) -> Home:
        record, host = self.client.get(self.path), urlsplit(self.client.api_url).hostname or ""
        return Home(host, record["id"], record["full_name"], record["default_branch"], record.get("html_url"))

    def past_runs(self, **query: Any) -> Iterator[PastRun]:
        """Newest first. GitHub ends the list at 1,000."""
        return map(shapes.past_run, self.client.pages(f"{self.path}/actions/runs", "workflow_runs", **query))

    def count_runs(self, **query: Any) -> int:
        return int(self.client.get(f"{self.path}/actions/runs", per_page=1, **query)["total_count"])

    def past_pulls(self) -> Iterator[PastPull]:
        return map(shapes.past_pull, self._pulls(state="all"))

    def past_commits(self, ref: str) -> list[PastCommit]:
        return list(map(shapes.past_commit, self.client.get(f"{self.path}/commits", sha=ref, per_page=PAGE)))

    def compare(self, base: str, head: str, **query: Any) -> Comparison:
        record = self.client.get(f"{self.path}/compare/{quote(base)}...{quote(head)}", **query)
        ahead = frozenset(commit["sha"] for commit in record["commits"])
        return Comparison(
            record["merge_base_commit"]["sha"],
            ahead if len(ahead) >= record["total_commits"] else None,
            shapes.diff(record.get("files") or (), MOST_COMPARED_FILES),
        )

    def _pulls(self, **query: Any) -> Iterator[shapes.Json]:
        """The most recently updated first."""
        return self.client.pages(f"{self.path}/pulls", sort="updated", direction="desc", **query)

    def _from_checks(self, path: str, key: str = "items") -> list[shapes.Json]:
        """A fine-grained personal token cannot be given this permission. In the Action, the workflow's own steps in."""
        with _needing("checks: read"):
            try:
                return list(self.client.pages(f"{self.path}/{path}", key))
            except ApiError as error:
                if not (error.for_permission and (token := os.environ.get("TRIAGEBOT_WORKFLOW_TOKEN"))):
                    raise
            return list(Client(self.client.api_url, token, self.client.budget).pages(f"{self.path}/{path}", key))

    def _other_job(self, run: Run, name: str, result: Result, url: str | None) -> Job:
        url = redact(url) if url and url.startswith(("https://", "http://")) else None
        attempt = Attempt(id=url or name, run=run, name=redact(name), result=result, url=url)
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
