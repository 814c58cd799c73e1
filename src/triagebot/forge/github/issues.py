"""The bot's own issues. Each method raises ApiError."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import chain, islice

from ...model.issues import OwnIssue, Subject
from .. import PAGE, ApiError
from . import shapes
from .issue_body import Body
from .repository import Repository
from .shapes import Json
from .writes import ACTIONS_BOT

LABEL = "triagebot"
KNOWN_LABEL = "triagebot:known"
MOST_CLOSED = 3 * PAGE  # searched, the most recently changed first

# The titles that `render/insight_issues.py` writes. Any other title is a person's.
_OWN_TITLE = re.compile(r"(?:Flaky:|`[^`]+` is broken:) `[^`]+`(?: and \d+ more)?")


class Issues:
    """The bot's issues in one repository. `login` is the account that a token posts as, if it is not a person's."""

    def __init__(self, repository: Repository, login: str = ACTIONS_BOT) -> None:
        self._client, self._path, self._login = repository.client, f"{repository.path}/issues", login

    def open(self) -> list[OwnIssue]:
        return self._list("open", 10 * PAGE)

    def closed(self) -> list[OwnIssue]:
        return self._list("closed", MOST_CLOSED)

    def last_closed(self) -> list[OwnIssue]:
        """List the closed issues that changed last and still have the label, at the cost of one request."""
        return self._own(self._records("closed", PAGE, labels=LABEL))

    def with_closer(self, issue: OwnIssue) -> OwnIssue:
        """Ask who closed the issue, which a list need not say."""
        closer = self._client.get(f"{self._path}/{issue.number}").get("closed_by", {}).get("login", "")
        return replace(issue, closed_by_another_bot=_is_bot(closer))

    def create(self, subject: Subject, title: str, text: str, is_alike: Callable[[Subject], bool]) -> OwnIssue:
        """Return the issue that stands. If another run opened one at the same time, the later gives way.

        GitHub may store an issue and still answer with an error, so a failed request is never sent again.
        """
        body = Body.new(subject, text)
        try:
            sent = {"title": title, "body": str(body), "labels": [LABEL]}
            created = _own_issue(self._client.write("POST", self._path, sent), body)
        except ApiError as error:
            if not error.was_refused and (stored := [issue for issue in self.open() if is_alike(issue.subject)]):
                return stored[0]
            raise
        oldest = next((issue for issue in self.open() if is_alike(issue.subject)), created)
        if oldest.number >= created.number:
            return created
        self.close(created, f"A duplicate of #{oldest.number}.", "not_planned")
        return oldest

    def update(self, issue: OwnIssue, subject: Subject, title: str, text: str) -> bool:
        """Return True if anything changed. People's titles and notes stay.

        Reopening takes off the quarantine's label, unless it was another bot that ended the quarantine.
        """
        issue = self._as_now(issue)
        old = Body(issue.subject, issue.text)
        changes: dict[str, object] = {"state": "open"} if issue.closed else {}
        if not (issue.closed_by_another_bot and issue.is_known_issue and subject.kind == "flake"):
            if (new := old.updated(subject, text)) != old:
                changes["body"] = str(new)
            if title != issue.title and _OWN_TITLE.fullmatch(issue.title):
                changes["title"] = title
            if issue.closed:
                changes["labels"] = [label for label in issue.labels if label.lower() != KNOWN_LABEL]
        if changes:
            self._client.write("PATCH", f"{self._path}/{issue.number}", changes, may_repeat=True)
        return bool(changes)

    def close(self, issue: OwnIssue, why: str, reason: str = "completed") -> None:
        """Close the issue, or only mark it as resolved if it is closed already."""
        issue = self._as_now(issue)
        changes = {"body": str(Body(issue.subject, issue.text).resolved(why))}
        if not issue.closed:
            changes |= {"state": "closed", "state_reason": reason}
        self._client.write("PATCH", f"{self._path}/{issue.number}", changes, may_repeat=True)

    def _as_now(self, issue: OwnIssue) -> OwnIssue:
        """Read the issue again. Minutes may have passed since it was listed, and a person's edit must not be lost."""
        record = self._client.get(f"{self._path}/{issue.number}")
        body = _body_of(record) or Body(issue.subject, record.get("body", ""))
        return replace(issue, title=record["title"], text=body.text, labels=_labels(record))

    def _list(self, state: str, most: int) -> list[OwnIssue]:
        """List issues both by label and by author: the label may be removed, and other workflows share the login."""
        labelled = self._records(state, most, labels=LABEL)
        return self._own(chain(labelled, self._records(state, most, creator=self._own_login)))

    def _records(self, state: str, most: int, **query: str) -> Iterator[Json]:
        return islice(self._client.pages(self._path, state=state, sort="updated", **query), most)

    def _own(self, records: Iterable[Json]) -> list[OwnIssue]:
        return _marked(record for record in records if shapes.login(record) in (self._login, self._own_login))

    @cached_property
    def _own_login(self) -> str:
        return self._client.login() or self._login


def open_for_links(repository: Repository) -> list[OwnIssue]:
    """List the open issues by label alone, for a caller who cannot know the bot's login. Strangers cannot label."""
    return _marked(repository.open_issues(LABEL))


def is_vouched_for(repository: Repository, record: Json, can_write: Callable[[str], bool]) -> bool:
    """Return True if a person with write permission made this issue, about a flaky test, a known issue.

    Labelling and reopening take only the triage role, so it matters who did. So does the author, who can edit it.
    """
    body, author = _body_of(record), shapes.login(record)
    if body is None or body.subject.kind != "flake" or body.subject.test is None:
        return False
    if not _is_bot(author) and not (author and can_write(author)):
        return False
    actors: list[str] = []
    closer = ""
    for event in repository.client.pages(f"{repository.path}/issues/{record['number']}/events"):
        actor = event.get("actor", {}).get("login", "")
        if event["event"] == "labeled" and event["label"]["name"].lower() == KNOWN_LABEL:
            actors = [actor]
        elif event["event"] == "closed":
            closer = actor
        elif event["event"] == "reopened" and actors:
            undoes_a_stale_bot = _is_bot(closer) and _is_bot(actor) and not body.subject.resolved
            if not undoes_a_stale_bot:
                actors = [actors[0], actor]
    return bool(actors) and all(actor and not _is_bot(actor) and can_write(actor) for actor in actors)


def _is_bot(login: str) -> bool:
    return login.endswith("[bot]")


def _labels(record: Json) -> tuple[str, ...]:
    return tuple(label["name"] for label in record.get("labels", ()))


def _body_of(record: Json) -> Body | None:
    return None if record.get("pull_request") else Body.read(record.get("body", ""), LABEL in _labels(record))


def _marked(records: Iterable[Json]) -> list[OwnIssue]:
    """Return the issues that have the marker, the oldest first."""
    found = {record["number"]: _own_issue(record, body) for record in records if (body := _body_of(record))}
    return [found[number] for number in sorted(found)]


def _own_issue(record: Json, body: Body) -> OwnIssue:
    labels = _labels(record)
    return OwnIssue(
        number=record["number"],
        url=record["html_url"],
        title=record["title"],
        text=body.text,
        subject=body.subject,
        labels=labels,
        created=datetime.fromisoformat(record["created_at"]),
        closed=shapes.time(record.get("closed_at") or record["updated_at"]) if record["state"] == "closed" else None,
        is_known_issue=KNOWN_LABEL in map(str.lower, labels),
        close_reason=record.get("state_reason"),
        is_locked=record.get("locked", False),
        is_edited=body.own_text is None,
    )
