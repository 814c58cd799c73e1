"""The reads that only a scan of a repository's past makes. Each raises ApiError."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from ...model.diff import ChangedFile, Diff
from ...model.past import Comparison, Home, PastCommit, PastPull, PastRun
from ...redact import redact, redact_lines
from . import shapes
from .repository import Repository

MOST_COMPARED_FILES = 300  # GitHub lists no more of a comparison


def home(repository: Repository) -> Home:
    record = repository.client.get(repository.path)
    host = urlsplit(repository.client.api_url).hostname or ""
    return Home(host, record["id"], record["full_name"], record["default_branch"], record.get("html_url"))


def runs(repository: Repository, **query: Any) -> Iterator[PastRun]:
    """Newest first. GitHub ends the list at 1,000."""
    for record in repository.client.pages(f"{repository.path}/actions/runs", "workflow_runs", **query):
        yield PastRun(shapes.run(record), datetime.fromisoformat(record["updated_at"]))


def count_runs(repository: Repository, **query: Any) -> int:
    return int(repository.client.get(f"{repository.path}/actions/runs", per_page=1, **query)["total_count"])


def between(start: datetime, end: datetime) -> str:
    """A value for `created`. Both ends count."""
    return f"{start:%Y-%m-%dT%H:%M:%SZ}..{end:%Y-%m-%dT%H:%M:%SZ}"


def pulls(repository: Repository) -> Iterator[PastPull]:
    """The most recently updated first."""
    for record in repository.client.pages(f"{repository.path}/pulls", state="all", sort="updated", direction="desc"):
        created, updated = (datetime.fromisoformat(record[key]) for key in ("created_at", "updated_at"))
        pull = shapes.pull(record)
        pull = replace(pull, branch=redact(pull.branch), labels=())  # as a run's branch is, so that the two match
        became = record.get("merge_commit_sha") if pull.merged else None
        yield PastPull(pull, created, updated, shapes.time(record.get("closed_at")), became)


def commits(repository: Repository, ref: str) -> list[PastCommit]:
    """That one and its nearest ancestors."""
    records = repository.client.get(f"{repository.path}/commits", sha=ref, per_page=100)
    return [PastCommit(shapes.commit(each), next((p["sha"] for p in each["parents"]), None)) for each in records]


def compare(repository: Repository, base: str, head: str) -> Comparison:
    """Of two commits' ids."""
    record = repository.client.get(f"{repository.path}/compare/{base}...{head}")
    ahead = frozenset(each["sha"] for each in record["commits"])
    files = tuple(_without_secrets(shapes.file(each)) for each in record.get("files") or ())
    diff = Diff(files, complete=len(files) < MOST_COMPARED_FILES)
    return Comparison(
        record["merge_base_commit"]["sha"], ahead if len(ahead) >= record["total_commits"] else None, diff
    )


def _without_secrets(file: ChangedFile) -> ChangedFile:
    """It will be kept on disk."""
    return replace(file, text=file.text and "\n".join(redact_lines(file.text.split("\n"))))
