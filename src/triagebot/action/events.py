"""Which pull requests an event is about. Many events are about none, and should cost next to nothing."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from ..api import Project
from ..forge import BASE_EVENTS
from ..forge.github import shapes
from ..forge.github.repository import OWN_STATUS
from ..forge.github.shapes import OWN_CHECK
from ..model.ci import Pull, Run
from ..model.errors import InputError
from .runner import Event, given

Payload = dict[str, Any]

_COMMAND = re.compile(r"\s*/triagebot[ \t]+(refresh|rerun|accept)\b")


@dataclass(frozen=True)
class Request:
    pulls: list[Pull] = field(default_factory=list)
    why_none: str = "no open pull request has this commit as its head"
    rerun_asked_by: str | None = None
    is_acceptance: bool = False  # someone has just commented `/triagebot accept`
    branch_run: Run | None = None  # of the default branch
    is_scheduled: bool = False
    cause: Run | None = None  # the run that has ended
    queued: str | None = None  # the merge queue's commit


def request_of(event: Event, project: Project) -> Request:
    if number := given("pr"):
        return _numbered(project, number)
    if event.name not in _HANDLERS:
        raise InputError(f"the event `{event.name}` names no pull request.", f"Use one of: {', '.join(_HANDLERS)}.")
    try:
        return _HANDLERS[event.name](event.payload, project)
    except KeyError as missing:
        raise InputError(f"the `{event.name}` event has no {missing}.", "Check GITHUB_EVENT_PATH.") from None


def _workflow_run(payload: Payload, project: Project) -> Request:
    run = payload["workflow_run"]
    branch, head_repository = run.get("head_branch") or "", run.get("head_repository") or {}
    if run["event"] == "merge_group":
        return replace(_queued(project, branch, run["head_sha"]), cause=shapes.run(run))
    is_own_branch = head_repository.get("id") == payload["repository"]["id"]
    on_default_branch = is_own_branch and branch == payload["repository"].get("default_branch")
    if on_default_branch and not run["event"].startswith("pull_request"):
        branch_run = shapes.run(run) if run["event"] in BASE_EVENTS else None
        return Request(why_none="the run was for the default branch", branch_run=branch_run)
    # `pull_requests` is empty for a fork, so the head is what finds it.
    owner = (head_repository.get("owner") or {}).get("login")
    by_branch = list(project.repository.pulls(state="open", head=f"{owner}:{branch}")) if owner and branch else []
    listed = by_branch or project.repository.pulls(state="open")
    pulls = [pull for pull in listed if pull.head == run["head_sha"]]
    pulls = [pull for pull in pulls if head_repository.get("id") in (pull.head_repository, None)]
    return Request(pulls, cause=shapes.run(run))


def _pull_request(payload: Payload, project: Project) -> Request:
    pull = project.pull(payload["pull_request"]["number"])
    is_current = pull.head == payload["pull_request"]["head"]["sha"]
    return Request([pull] if is_current else [], "the pull request has a newer commit")


def _issue_comment(payload: Payload, project: Project) -> Request:
    comment = payload["comment"]
    is_new = payload.get("action", "created") == "created"
    earlier = payload.get("changes", {}).get("body", {}).get("from") or ""
    # Editing or deleting an acceptance takes it back, whatever the comment then says.
    command = _COMMAND.match(earlier) or _COMMAND.match(comment.get("body") or "")
    if not command or "pull_request" not in payload["issue"] or not (is_new or command[1] == "accept"):
        return Request(why_none="the comment is not a command on a pull request")
    asker = shapes.login(comment) if command[1] == "rerun" else None
    pull = project.pull(payload["issue"]["number"])
    return Request([pull], rerun_asked_by=asker, is_acceptance=is_new and command[1] == "accept")


def _status(payload: Payload, project: Project) -> Request:
    if payload["context"] == OWN_STATUS or payload["state"] == "pending":
        return Request(why_none="the status is pending, or is the bot's own")
    tips = [branch["name"] for branch in payload.get("branches") or () if branch["commit"]["sha"] == payload["sha"]]
    return _at_commit(project, payload["sha"], tips)


def _check(payload: Payload, project: Project) -> Request:
    check = payload.get("check_run") or payload["check_suite"]
    if check["status"] != "completed" or check.get("name") in (OWN_STATUS, OWN_CHECK):
        return Request(why_none="the check has not ended, or is the bot's own")
    return _at_commit(project, check["head_sha"], [check.get("check_suite", check).get("head_branch") or ""])


def _merge_group(payload: Payload, project: Project) -> Request:
    return _queued(project, payload["merge_group"]["head_ref"], payload["merge_group"].get("head_sha"))


def _at_commit(project: Project, sha: str, branches: list[str]) -> Request:
    """Find the pull requests for another CI's report, which is on their head or on the merge queue's commit."""
    if branch := next(filter(shapes.queued_pull, branches), None):
        return _queued(project, branch, sha)
    return Request([pull for pull in project.repository.pulls(state="open") if pull.head == sha])


def _queued(project: Project, branch: str, sha: str | None) -> Request:
    number = shapes.queued_pull(branch)
    pulls = [project.pull(number)] if number else []
    return Request(pulls, "the queue's branch names no pull request", queued=sha)


def _numbered(project: Project, number: object) -> Request:
    if not re.fullmatch(r"#?[0-9]+", text := str(number or "").strip()):
        raise InputError("the input `pr` is not a pull request's number.", "Give one, such as 123.")
    return Request([project.pull(int(text.lstrip("#")))])


_HANDLERS: dict[str, Callable[[Payload, Project], Request]] = {
    "workflow_run": _workflow_run,
    "pull_request": _pull_request,
    "pull_request_target": _pull_request,
    "merge_group": _merge_group,
    "issue_comment": _issue_comment,
    "status": _status,
    "schedule": lambda _payload, _project: Request(why_none="`issues: true` is not set", is_scheduled=True),
    "check_run": _check,
    "check_suite": _check,
    "workflow_dispatch": lambda payload, project: _numbered(project, (payload.get("inputs") or {}).get("pr")),
}
