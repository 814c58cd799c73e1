"""The comments by which maintainers accept a pull request's failures. They are read anew each time."""

import re
from datetime import datetime
from functools import cache

from ...model.ci import Pull
from ...model.report import Acceptance
from ...redact import redact
from . import shapes
from .repository import Repository

_ACCEPT = re.compile(r"\s*/triagebot[ \t]+accept[ \t:]+(\S.*)")


def acceptances(repository: Repository, pull: Pull) -> list[Acceptance]:
    """Return the unedited `accept` comments of people who can write, since others may edit one. Raises ApiError."""
    if pull.comments == 0:
        return []
    found, can_write = [], cache(repository.can_write)
    for comment in repository.client.pages(f"{repository.path}/issues/{pull.number}/comments"):
        command, login = _ACCEPT.match(comment.get("body") or ""), shapes.login(comment)
        if command and login and comment["created_at"] == comment["updated_at"] and can_write(login):
            time = datetime.fromisoformat(comment["created_at"])
            found.append(Acceptance(redact(login), redact(command[1].strip()), time, comment.get("html_url")))
    return found
