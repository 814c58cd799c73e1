"""Whose a failure may be: the owners of a path, and the pull requests behind a commit. Each read raises ApiError."""

import re
from collections.abc import Collection

from codeowners import CodeOwners

from .. import ignoring
from .repository import Repository

PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")  # GitHub uses the first that exists

_NAME = re.compile(r"@[\w-]+(?:/[\w.-]+)?", re.ASCII)
_EMAIL = re.compile(r"[^@]+@[^@]+\.[^@]+")
_COMMENT = re.compile(r"[ \t]#.*")
_SPACE = "\ue000"  # stands for a space in a path, which the library would take for a slash


class Owners:
    def __init__(self, text: str = "") -> None:
        # To GitHub, unlike the library, a comment may follow the owners, and a bracket is part of a name.
        lines = _COMMENT.sub("", text.replace("\\ ", _SPACE)).splitlines()
        valid = "\n".join(filter(_is_valid, lines))
        self._rules = CodeOwners(re.sub(r"(?<!\\)\[", r"\\[", valid))

    @property
    def names_a_team(self) -> bool:
        return any(kind == "TEAM" for _, _, owners, *_ in self._rules.paths for kind, _ in owners)

    @classmethod
    def of(cls, repository: Repository, files: Collection[str]) -> "Owners":
        place = next((place for place in PLACES if place in files), None)
        return cls(repository.file(place).decode("utf-8-sig", "replace")) if place else cls()

    @classmethod
    def on_default_branch(cls, repository: Repository) -> "Owners":
        """Find the file without listing the whole repository."""
        for place in PLACES:
            with ignoring(404):
                return cls.of(repository, [place])
        return cls()

    def of_path(self, path: str) -> tuple[str, ...]:
        """Return the users and teams, each with its `@`. An e-mail address is nobody to mention."""
        owners = self._rules.of(path.replace(" ", _SPACE))
        return tuple(dict.fromkeys(name for _, name in owners if _NAME.fullmatch(name)))


def _is_valid(line: str) -> bool:
    """Return False for a line that GitHub would skip, so that an earlier rule for the path stands."""
    owners = line.split()[1:]
    return "***" not in line and all(_NAME.fullmatch(owner) or _EMAIL.fullmatch(owner) for owner in owners)


def pulls_merged_as(repository: Repository, sha: str) -> tuple[int, ...]:
    records = repository.client.first_page(f"{repository.path}/commits/{sha}/pulls")
    return tuple(record["number"] for record in records if record.get("merged_at"))
