"""All that the bot ever writes: its comment, its commit status, and re-runs. Each raises ApiError."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from ...model.ci import Pull, Run
from ...model.text import shorten
from .. import ApiError
from . import shapes
from .repository import OWN_STATUS, Repository
from .shapes import Json

MARKER = "<!-- triagebot:1 -->"  # the number is this format's version
_ANY_MARKER = "<!-- triagebot:"
ACTIONS_BOT = "github-actions[bot]"


class Superseded(Exception):
    """The pull request has a newer head, which the result must not be written over."""


def require_current(repository: Repository, pull: Pull) -> None:
    if repository.pull(pull.number).head != pull.head:
        raise Superseded


class Comment:
    """The bot's one comment on a pull request. It is by `login`, or by whoever the token belongs to."""

    def __init__(self, repository: Repository, pull: Pull, login: str = ACTIONS_BOT) -> None:
        self._repository, self._pull, self._logins = repository, pull, {login}
        self._client, self._path = repository.client, f"{repository.path}/issues/{pull.number}/comments"
        self._asked_who = False
        self._existing = None if pull.comments == 0 else next(self._own(), None)

    @property
    def exists(self) -> bool:
        return self._existing is not None

    def write(self, text: str) -> Literal["created", "edited", "unchanged"]:
        body = f"{MARKER}\n{text}"
        if self._existing and self._existing["body"].strip() == body.strip():
            return "unchanged"
        require_current(self._repository, self._pull)
        if self._existing:
            self._edit(self._existing, body)
            return "edited"
        self._create(body)
        return "created"

    def _create(self, body: str) -> None:
        """Post the comment. GitHub may store it and still answer with an error, so look before sending it again."""
        try:
            created = self._client.write("POST", self._path, {"body": body})
        except ApiError as error:
            if error.was_refused:
                raise
            if next(self._own(), None):
                return
            created = self._client.write("POST", self._path, {"body": body})
        self._logins |= {shapes.login(created)} - {""}
        with suppress(ApiError):
            self._give_way(created, body)

    def _give_way(self, created: Json, body: str) -> None:
        """Delete the new comment and edit the older one, if another invocation posted at the same time."""
        oldest = min(self._own(), key=lambda comment: comment["id"], default=created)
        if oldest["id"] != created["id"]:
            self._client.write("DELETE", self._comment_path(created))
            self._edit(oldest, body)

    def _edit(self, comment: Json, body: str) -> None:
        self._client.write("PATCH", self._comment_path(comment), {"body": body}, may_repeat=True)

    def _comment_path(self, comment: Json) -> str:
        return f"{self._repository.path}/issues/comments/{comment['id']}"

    def _own(self) -> Iterator[Json]:
        """Yield the bot's comments. Anyone can paste the marker, and workflows share the login, so both must match."""
        for comment in self._client.pages(self._path):
            if (comment.get("body") or "").startswith(_ANY_MARKER) and self._is_us(shapes.login(comment)):
                yield comment

    def _is_us(self, login: str) -> bool:
        if login not in self._logins and not self._asked_who:
            self._asked_who = True
            self._logins.add(self._client.login() or ACTIONS_BOT)
        return login in self._logins


def set_status(repository: Repository, sha: str, state: str, description: str, url: str | None) -> None:
    body = {"context": OWN_STATUS, "state": state, "description": shorten(description, 140), "target_url": url}
    repository.client.write("POST", f"{repository.path}/statuses/{sha}", body, may_repeat=True)


def rerun_failed_jobs(repository: Repository, run: Run) -> None:
    try:
        repository.client.write("POST", f"{repository.path}/actions/runs/{run.id}/rerun-failed-jobs")
    except ApiError as error:
        if "already running" not in str(error):  # somebody else was quicker
            raise
