"""Whose a failure may be: the owners of a path, and the pull requests behind a commit. Each read raises ApiError."""

import re
from collections.abc import Collection

from codeowners import CodeOwners

from .repository import Repository

PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")  # GitHub uses the first that exists

_NAME = re.compile(r"@[\w-]+(?:/[\w.-]+)?", re.ASCII)
_COMMENT = re.compile(r"[ \t]#.*")


class Owners:
    def __init__(self, text: str = "") -> None:
        """To GitHub, unlike the library, a comment may follow the owners, and a bracket is part of a name."""
        self._rules = CodeOwners(re.sub(r"(?<!\\)\[", r"\\[", _COMMENT.sub("", text)))

    @classmethod
    def of(cls, repository: Repository, files: Collection[str]) -> "Owners":
        place = next((place for place in PLACES if place in files), None)
        return cls(repository.file(place).decode("utf-8-sig", "replace")) if place else cls()

    def of_path(self, path: str) -> tuple[str, ...]:
        """Users and teams, each with its `@`. An e-mail address is nobody to mention."""
        return tuple(dict.fromkeys(name for _, name in self._rules.of(path) if _NAME.fullmatch(name)))


def pulls_merged_as(repository: Repository, sha: str) -> tuple[int, ...]:
    records = repository.client.get(f"{repository.path}/commits/{sha}/pulls")
    return tuple(record["number"] for record in records if record.get("merged_at"))
