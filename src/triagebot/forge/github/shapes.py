"""GitHub's JSON as the model's values. Names are chosen by whoever opened the pull request, so they are redacted."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

from ...model.ci import Attempt, Commit, Ending, Job, PastCommit, PastPull, PastRun, Pull, Result, Run, Step, Workflow
from ...model.diff import ChangedFile, Diff, changed_file
from ...redact import redact
from .answers import Json as Json

OWN_CHECK = "triagebot annotations"  # not the status's name, or this check could stand in for a required status

# A conclusion that is not listed, today's or a future one, is a failure.
_RESULTS: dict[str, Result] = {
    "success": "passed",
    "neutral": "passed",
    "skipped": "skipped",
    "cancelled": "cancelled",
    "stale": "cancelled",
    "action_required": "awaiting-approval",
}
_STATUS_RESULTS: dict[str, Result] = {"success": "passed", "pending": "pending"}

_QUEUE_BRANCH = re.compile(r"gh-readonly-queue/.+/pr-(\d+)-[0-9a-f]+$")
_RUNNER_LOST = re.compile(
    "lost communication with the server|was not acquired by Runner|while awaiting a runner"
    "|runner encountered an error while running your job"
)

_LARGE_DIFF = 250_000  # characters of patches; GitHub's own limit is not documented, and was met at about 3 MB
_EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
_BINARY = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|wav|pdf|zip|gz|xz|jar|so|dll|wasm)$")


def time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def stamp(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"


def result(record: Json) -> Result:
    if record.get("status") != "completed" or not record.get("conclusion"):
        return "awaiting-approval" if record.get("status") == "action_required" else "pending"
    return _RESULTS.get(record["conclusion"], "failed")


def status_result(status: Json) -> Result:
    return _STATUS_RESULTS.get(status["state"], "failed")


def check_result(check: Json) -> Result:
    return "failed" if check.get("conclusion") == "action_required" else result(check)


def pull(record: Json) -> Pull:
    head, base = record["head"], record["base"]
    return Pull(
        number=record["number"],
        head=head["sha"],
        branch=head["ref"],
        head_repository=(head.get("repo") or {}).get("id"),
        base_branch=base["ref"],
        base_sha=base["sha"],
        repository=base["repo"]["id"],
        default_branch=base["repo"]["default_branch"],
        author=login(record),
        labels=tuple(label["name"] for label in record.get("labels", ())),
        created=time(record.get("created_at")),
        merged=time(record.get("merged_at")),
        comments=record.get("comments"),
        url=record.get("html_url"),
    )


def past_pull(record: Json) -> PastPull:
    created, updated = (datetime.fromisoformat(record[key]) for key in ("created_at", "updated_at"))
    kept = replace(pull(record), branch=redact(record["head"]["ref"]), labels=())  # redacted, as a run's branch is
    became = record.get("merge_commit_sha") if kept.merged else None
    return PastPull(kept, created, updated, time(record.get("closed_at")), became)


def past_run(record: Json) -> PastRun:
    return PastRun(run(record), datetime.fromisoformat(record["updated_at"]))


def queued_pull(branch: str) -> int | None:
    """Return the number of the pull request that a branch of the merge queue is named after."""
    entry = _QUEUE_BRANCH.search(branch)
    return int(entry[1]) if entry else None


def run(record: Json) -> Run:
    path = (record.get("path") or "").partition("@")[0]
    return Run(
        id=record["id"],
        workflow=Workflow(record["workflow_id"], redact(record.get("name") or path), path),
        sha=record["head_sha"],
        created=datetime.fromisoformat(record["created_at"]),
        result=result(record),
        attempts=record.get("run_attempt") or 1,
        event=record["event"],
        branch=redact(record["head_branch"]) if record.get("head_branch") else None,
        repository=(record.get("head_repository") or {}).get("id"),
        actor=(record.get("actor") or {}).get("login"),
        url=record.get("html_url"),
        queued_pull=queued_pull(record.get("head_branch") or "") if record["event"] == "merge_group" else None,
    )


def jobs(owner: Run, records: Iterable[Json]) -> tuple[Job, ...]:
    """Group a run's records by job. A partial re-run copies the jobs that it does not run, with their old times."""
    attempts: dict[tuple[str, int], list[Attempt]] = {}
    namesakes: Counter[tuple[int, str]] = Counter()
    for record in sorted(records, key=lambda job: (job.get("run_attempt") or 1, job["id"])):
        attempt, key = _attempt(owner, record), (record.get("run_attempt") or 1, record["name"])
        earlier = attempts.setdefault((record["name"], namesakes[key]), [])
        namesakes[key] += 1
        if not earlier or _outcome(earlier[-1]) != _outcome(attempt):
            earlier.append(attempt)
    return tuple(Job(tuple(tries)) for tries in attempts.values())


def _outcome(attempt: Attempt) -> object:
    return attempt.started, attempt.ended, attempt.result


def _step(record: Json) -> Step:
    started, ended = time(record.get("started_at")), time(record.get("completed_at"))
    return Step(record["number"], redact(record["name"]), result(record), started, ended)


def _attempt(owner: Run, record: Json) -> Attempt:
    return Attempt(
        id=record["id"],
        run=owner,
        name=redact(record["name"]),
        result=result(record),
        started=time(record.get("started_at")),
        ended=time(record.get("completed_at")),
        steps=tuple(map(_step, record.get("steps") or ())),
        runner=record.get("runner_name"),
        url=record.get("html_url"),
    )


def ending(annotations: Iterable[Json]) -> Ending:
    """Return how a job ended, from the runner's own annotations, which have the path `.github`."""
    said = "\n".join(note.get("message") or "" for note in annotations if note.get("path") == ".github")
    if _RUNNER_LOST.search(said):  # first, since a day's wait for a runner is worded as a time-out too
        return Ending.RUNNER_LOST
    if "exceeded the maximum execution time" in said:
        return Ending.TIMED_OUT
    return Ending.SUPERSEDED if "higher priority waiting request" in said else Ending.ORDINARY


def login(record: Json) -> str:
    """Return the author's login, which is empty if the account is gone."""
    return str((record.get("user") or {}).get("login") or "")


def past_commit(record: Json) -> PastCommit:
    inner = record["commit"]
    subject = redact(inner["message"].partition("\n")[0])
    dated = time((inner.get("committer") or {}).get("date")) or datetime.fromtimestamp(0, UTC)
    first_parent = next((parent["sha"] for parent in record["parents"]), None)
    return PastCommit(Commit(record["sha"], dated, subject, record.get("html_url")), first_parent)


def diff(records: Iterable[Json], most: int) -> Diff:
    """Build a diff. GitHub silently lists at most `most` files, and past a size limit lists files as unchanged."""
    files: list[ChangedFile] = []
    size, may_be_past_limit = 0, False
    for record in records:
        former = record["filename"] if record["status"] == "removed" else record.get("previous_filename")
        patch = "" if _changes_no_lines(record, may_be_past_limit) else record.get("patch")
        files.append(changed_file(record["filename"], former, patch))
        size += len(patch or "")
        may_be_past_limit |= patch is None or size > _LARGE_DIFF
    return Diff(tuple(files), complete=len(files) < most)


def _changes_no_lines(file: Json, may_be_past_limit: bool) -> bool:
    """Return True if the file lacks a patch for a good reason: it is binary, new and empty, or only renamed."""
    if file.get("patch") or file.get("changes"):
        return False
    if file["status"] == "renamed" and not may_be_past_limit:
        return True
    return bool(_BINARY.search(file["filename"])) or (file["status"] == "added" and file.get("sha") == _EMPTY_BLOB)
