"""The reads of one repository. Each raises ApiError."""

import base64
from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import quote

from ...model.ci import Commit, Ending, Job, Pull, Run, Workflow
from ...model.diff import Diff
from . import shapes
from .budget import ApiError
from .client import PAGE, Client

MOST_FILES = 3_000  # GitHub lists no more of a pull request
MOST_PULLS_SEARCHED = 3 * PAGE


class Repository:
    def __init__(self, client: Client, name: str) -> None:
        self.client, self.name = client, name
        self.path = f"/repos/{name}"

    def pull(self, number: int) -> Pull:
        return shapes.pull(self.client.get(f"{self.path}/pulls/{number}", essential=True))

    def pulls(self, **query: Any) -> Iterator[Pull]:
        """The most recently updated first."""
        records = self.client.pages(f"{self.path}/pulls", sort="updated", direction="desc", **query)
        return map(shapes.pull, islice(records, MOST_PULLS_SEARCHED))

    def diff(self, number: int) -> Diff:
        files = tuple(map(shapes.file, self.client.pages(f"{self.path}/pulls/{number}/files")))
        return Diff(files, complete=len(files) < MOST_FILES)

    def pull_commits(self, number: int) -> set[str]:
        return {each["sha"] for each in self.client.pages(f"{self.path}/pulls/{number}/commits")}

    def runs(self, workflow: Workflow | None = None, **query: Any) -> Iterator[Run]:
        """Newest first, and only as many pages as are consumed."""
        scope = f"/workflows/{workflow.id}" if workflow else ""
        return map(shapes.run, self.client.pages(f"{self.path}/actions{scope}/runs", "workflow_runs", **query))

    def recent_runs(self, workflow: Workflow | None = None, **query: Any) -> list[Run]:
        return list(islice(self.runs(workflow, **query), PAGE))

    def jobs(self, run: Run, essential: bool = False) -> tuple[Job, ...]:
        path = f"{self.path}/actions/runs/{run.id}/jobs"
        return shapes.jobs(run, self.client.pages(path, "jobs", essential, filter="all"))

    def ending(self, job_id: int | str) -> Ending:
        return shapes.ending(self.client.pages(f"{self.path}/check-runs/{job_id}/annotations"))

    def statuses(self, sha: str) -> list[shapes.Json]:
        return list(self.client.pages(f"{self.path}/commits/{sha}/status", "statuses"))

    def check_runs(self, sha: str) -> list[shapes.Json]:
        return list(self.client.pages(f"{self.path}/commits/{sha}/check-runs", "check_runs"))

    def commits(self, ref: str) -> list[Commit]:
        """That one and its nearest ancestors, newest first."""
        return [shapes.commit(each) for each in self.client.get(f"{self.path}/commits", sha=ref, per_page=PAGE)]

    def merge_base(self, base: str, head: str) -> str:
        return str(self._compare(base, head, 1)["merge_base_commit"]["sha"])

    def commits_ahead(self, base: str, head: str) -> set[str]:
        comparison = self._compare(base, head, PAGE)
        if comparison["total_commits"] > len(comparison["commits"]):
            raise ApiError("there are too many commits to compare")
        return {each["sha"] for each in comparison["commits"]}

    def folder(self, path: str) -> list[str]:
        """The names in a folder of the default branch."""
        entries = self.client.get(f"{self.path}/contents/{quote(path)}")
        return [entry["name"] for entry in entries] if isinstance(entries, list) else []

    def file(self, path: str) -> bytes:
        """From the default branch."""
        record = self.client.get(f"{self.path}/contents/{quote(path)}")
        if not isinstance(record, dict) or record.get("encoding") != "base64":
            raise ApiError("it is not a file of at most 1 MB")
        return base64.b64decode(record["content"])

    def open_issues(self, label: str) -> list[shapes.Json]:
        records = self.client.get(f"{self.path}/issues", labels=label, state="open", per_page=PAGE)
        return [each for each in records if "pull_request" not in each]

    def can_write(self, login: str) -> bool:
        try:
            record = self.client.get(f"{self.path}/collaborators/{quote(login)}/permission")
        except ApiError as refusal:
            if refusal.status == 404:
                return False
            raise
        return record.get("permission") in ("admin", "maintain", "write")

    def _compare(self, base: str, head: str, commits: int) -> Any:
        return self.client.get(f"{self.path}/compare/{quote(base)}...{quote(head)}", per_page=commits)
