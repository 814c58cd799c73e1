"""The bot's own issues. Each method raises ApiError."""

import base64
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import chain, islice

from cattrs.preconf.json import make_converter

from ...model.issues import OwnIssue, Subject
from .. import PAGE, ApiError
from . import shapes
from .repository import Repository
from .shapes import Json
from .writes import ACTIONS_BOT

LABEL = "triagebot"
KNOWN_LABEL = "triagebot:known"
MOST_CLOSED = 3 * PAGE  # searched, the most recently changed first
LONGEST_SUBJECT = 1_000_000  # bytes, unpacked

MARKER_START = "<!-- triagebot-issue:"
_FORMAT = 1
_MARKER = re.compile(rf"{MARKER_START}\d+ (?P<subject>[A-Za-z0-9+/=]+) -->\r?\n")
_converter = make_converter(omit_if_default=True, detailed_validation=False)


class Issues:
    """`login` is who a token that is not a person's posts as."""

    def __init__(self, repository: Repository, login: str = ACTIONS_BOT) -> None:
        self._client, self._path, self._login = repository.client, f"{repository.path}/issues", login

    def open(self) -> list[OwnIssue]:
        return self._list("open", 10 * PAGE)

    def closed(self) -> list[OwnIssue]:
        return self._list("closed", MOST_CLOSED)

    def create(self, subject: Subject, title: str, text: str, is_alike: Callable[[Subject], bool]) -> OwnIssue:
        """Returns the issue that stands. If another run opened one at the same time, the later gives way.

        GitHub may store an issue and still answer with an error, so a failed request is never sent again.
        """
        try:
            body = {"title": title, "body": _body(subject, text), "labels": [LABEL]}
            created = _own_issue(self._client.write("POST", self._path, body), subject, text)
        except ApiError as error:
            if not 0 < error.status < 500 and (stored := [issue for issue in self.open() if is_alike(issue.subject)]):
                return stored[0]
            raise
        oldest = next((issue for issue in self.open() if is_alike(issue.subject)), created)
        if oldest.number >= created.number:
            return created
        self.close(created, f"A duplicate of #{oldest.number}.", "not_planned")
        return oldest

    def update(self, issue: OwnIssue, subject: Subject, title: str, text: str) -> bool:
        """Whether anything changed. Reopening an issue must not bring back its quarantine, so that label goes."""
        if not issue.closed and (issue.subject, issue.title, issue.text.strip()) == (subject, title, text.strip()):
            return False
        changes: dict[str, object] = {"title": title, "body": _body(subject, text)}
        if issue.closed:
            changes |= {"state": "open", "labels": [label for label in issue.labels if label.lower() != KNOWN_LABEL]}
        self._client.write("PATCH", f"{self._path}/{issue.number}", changes, may_repeat=True)
        return True

    def close(self, issue: OwnIssue, why: str, reason: str = "completed") -> None:
        body = _body(replace(issue.subject, resolved=True), f"> **Closed.** {why}\n\n{issue.text}")
        changes = {"body": body, "state": "closed", "state_reason": reason}
        self._client.write("PATCH", f"{self._path}/{issue.number}", changes, may_repeat=True)

    def _list(self, state: str, most: int) -> list[OwnIssue]:
        """Oldest first. The label can be dropped or removed, and other workflows share the login, so both are asked."""

        def records(**query: str) -> Iterator[Json]:
            return islice(self._client.pages(self._path, state=state, sort="updated", **query), most)

        found = {}
        for record in chain(records(labels=LABEL), records(creator=self._own_login)):
            marked = _read_marker(record.get("body") or "")
            if marked and "pull_request" not in record and shapes.login(record) in (self._login, self._own_login):
                found[record["number"]] = _own_issue(record, *marked)
        return [found[number] for number in sorted(found)]

    @cached_property
    def _own_login(self) -> str:
        return self._client.login() or self._login


def open_for_links(repository: Repository) -> list[OwnIssue]:
    """For a reader, who cannot know the bot's login. A stranger cannot label, and a link proves nothing anyway."""
    marked = ((record, _read_marker(record.get("body") or "")) for record in repository.open_issues(LABEL))
    return sorted((_own_issue(record, *found) for record, found in marked if found), key=lambda issue: issue.number)


def is_vouched_for(repository: Repository, record: Json, can_write: Callable[[str], bool]) -> bool:
    """Whether a person with write permission made one of the bot's issues a known issue.

    Labelling and reopening take only the triage role, so it matters who did. So does the author, who can edit it.
    """
    author = shapes.login(record)
    if not author.endswith("[bot]") and not (author and can_write(author)):
        return False
    actors: list[str] = []
    for event in repository.client.pages(f"{repository.path}/issues/{record['number']}/events"):
        actor = (event.get("actor") or {}).get("login") or ""
        if event["event"] == "labeled" and event["label"]["name"].lower() == KNOWN_LABEL:
            actors = [actor]
        elif event["event"] == "reopened" and actors:
            actors = [actors[0], actor]
    return bool(actors) and all(actor and not actor.endswith("[bot]") and can_write(actor) for actor in actors)


def is_about_a_test(body: str) -> bool:
    marked = _read_marker(body)
    return marked is not None and marked[0].kind == "flake" and marked[0].test is not None


def _body(subject: Subject, text: str) -> str:
    """Packed, so that no name in it can end the comment or mention anyone."""
    packed = base64.b64encode(zlib.compress(_converter.dumps(subject).encode())).decode()
    return f"{MARKER_START}{_FORMAT} {packed} -->\n{text}"


def _read_marker(body: str) -> tuple[Subject, str] | None:
    """The subject, and the text below it."""
    if marker := _MARKER.match(body):
        with suppress(ValueError, TypeError, KeyError, RecursionError, zlib.error):
            unpacked = zlib.decompressobj().decompress(base64.b64decode(marker["subject"]), LONGEST_SUBJECT)
            return _converter.loads(unpacked, Subject), body[marker.end() :]
    return None


def _own_issue(record: Json, subject: Subject, text: str) -> OwnIssue:
    labels = tuple(label["name"] for label in record.get("labels", ()))
    return OwnIssue(
        number=record["number"],
        url=record["html_url"],
        title=record["title"],
        text=text,
        subject=subject,
        labels=labels,
        created=datetime.fromisoformat(record["created_at"]),
        closed=shapes.time(record.get("closed_at") or record["updated_at"]) if record["state"] == "closed" else None,
        is_known_issue=KNOWN_LABEL in map(str.lower, labels),
    )
