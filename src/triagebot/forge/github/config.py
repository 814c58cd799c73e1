"""A repository's settings, patterns and template. They come from the default branch, never from a pull request.

Nothing that is wrong with them stops the bot. It goes on without the file, and says so.
"""

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import TypeVar

from ...authoring.breadth import check_breadth
from ...model.errors import FileMistake
from ...model.text import code
from ...patterns.library import REPOSITORY_FOLDER, SUFFIXES, PatternFile, parse_file
from ...patterns.pattern import Pattern
from ...redact import redact
from ...settings import FILE_NAMES, Settings, parse_settings
from .. import ApiError
from . import shapes
from .issue_body import MARKER_START
from .issues import KNOWN_LABEL, is_vouched_for
from .repository import Repository

T = TypeVar("T")

TEMPLATE = "comment.md.j2"

_FENCE = re.compile(
    r"^ {0,3}(`{3,}|~{3,})[ \t]*ya?ml[ \t]*\r?\n(.*?)^ {0,3}\1", re.MULTILINE | re.DOTALL | re.IGNORECASE
)
_CONSEQUENCE = "Re-runs and the passing status are off until it can be used."
_INSIDERS = ("OWNER", "MEMBER", "COLLABORATOR")
_NO_PUSH_ACCESS = (
    "This token may not ask who can write, so the known issues of owners, members and collaborators were used. "
    "The bot's own comment uses only those of people who can write."
)


class Config:
    """A repository's configuration. Each part is fetched when first asked for. It is not safe for several threads."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self.notes: list[str] = []
        self.is_sound = True  # every file on the default branch that was asked for could be used
        self.doubt: str | None = None  # why a failure that the repository's patterns know may go unseen

    @property
    def settings_path(self) -> str | None:
        return next((f".github/{name}" for name in FILE_NAMES if name in self._top), None)

    @property
    def pattern_paths(self) -> list[str]:
        return [f"{REPOSITORY_FOLDER}/{name}" for name in sorted(self._folder) if name.endswith(SUFFIXES)]

    @cached_property
    def settings(self) -> Settings:
        settings = self._load(self.settings_path, parse_settings) if self.settings_path else None
        return settings or Settings()

    @cached_property
    def pattern_files(self) -> list[PatternFile]:
        return [file for path in self.pattern_paths if (file := self._load(path, parse_file))]

    @cached_property
    def template(self) -> str | None:
        if TEMPLATE not in self._folder:
            return None
        return self._load(f"{REPOSITORY_FOLDER}/{TEMPLATE}", lambda _, content: content.decode("utf-8-sig", "replace"))

    @cached_property
    def known_issues(self) -> list[PatternFile]:
        """The patterns in open issues. Anyone can edit their issue once it is labelled, so its author needs trust."""
        try:
            issues = [one for one in self._repository.open_issues(KNOWN_LABEL) if _FENCE.search(one.get("body", ""))]
            own = [issue for issue in issues if MARKER_START in issue["body"]]
            issues = [*self._by_writers([issue for issue in issues if issue not in own]), *self._vouched_for(own)]
        except ApiError as error:
            if error.status not in (404, 410):  # the repository has issues turned off
                self.notes.append(f"Known issues (`issues: read`) could not be read: {error}.")
            return []
        return [file for one in issues for file in self._issue_files(one["number"], one["html_url"], one["body"])]

    def _by_writers(self, issues: list[shapes.Json]) -> list[shapes.Json]:
        try:
            writers = set(filter(self._repository.can_write, set(map(shapes.login, issues)) - {""}))
        except ApiError as error:
            # Only a person without push access is told this, so no commit status rests on the looser test.
            if "push access" not in str(error):
                raise
            self.notes.append(_NO_PUSH_ACCESS)
            return [issue for issue in issues if issue.get("author_association") in _INSIDERS]
        return [issue for issue in issues if shapes.login(issue) in writers]

    def _vouched_for(self, issues: list[shapes.Json]) -> list[shapes.Json]:
        """Return the bot's own issues that a maintainer labelled. They hold log text, so the author proves nothing."""
        can_write = cache(self._repository.can_write)
        try:
            return [issue for issue in issues if is_vouched_for(self._repository, issue, can_write)]
        except ApiError as error:
            self.notes.append(
                f"The quarantines in the bot's issues were not used. Who labelled them is not known: {error}."
            )
            return []

    def _issue_files(self, number: int, url: str, body: str) -> list[PatternFile]:
        fences = list(_FENCE.finditer(body))
        if MARKER_START in body:  # the rest of the bot's own issue is made of log text
            fences = fences[:1]
        try:
            files = [parse_file(f"issue {number}", fence[2].encode()) for fence in fences]
        except FileMistake as mistake:
            self.notes.append(f"A known issue was not used: {_quoted(mistake)}")
            return []
        if problem := _too_broad(files):
            self.notes.append(f"Known issue {number} was not used: {code(redact(problem), limit=400)}")
            return []
        return [PatternFile(tuple(_linked(pattern, url) for pattern in file.patterns), file.disabled) for file in files]

    @cached_property
    def _top(self) -> list[str]:
        return self._names(".github", may_be_absent=True)

    @cached_property
    def _folder(self) -> list[str]:
        return self._names(REPOSITORY_FOLDER, may_be_absent=False) if "triagebot" in self._top else []

    def _names(self, folder: str, may_be_absent: bool) -> list[str]:
        try:
            return self._repository.folder(folder, may_be_absent)
        except ApiError as error:
            self._not_fetched(folder, error)
            return []

    def _load(self, path: str, parse: Callable[[str, bytes], T]) -> T | None:
        try:
            return parse(path, self._repository.file(path))
        except ApiError as error:
            self._not_fetched(path, error)
        except FileMistake as mistake:
            self.is_sound = False
            self.notes.append(f"A file on the default branch was not used: {_quoted(mistake)} {_CONSEQUENCE}")
        return None

    def _not_fetched(self, path: str, error: ApiError) -> None:
        self.is_sound, self.doubt = False, "the repository's own settings or patterns could not be read"
        permission = " The token needs `contents: read`." if error.for_permission else ""
        self.notes.append(f"{code(redact(path))} could not be read: {error}.{permission} {_CONSEQUENCE}")


def _too_broad(files: list[PatternFile]) -> str | None:
    """Return why one of an issue's patterns matches too much, if one does. Nobody runs `patterns test` on an issue."""
    patterns = (pattern for file in files for pattern in file.patterns)
    problems = (problem for pattern in patterns for problem in check_breadth(pattern, thorough=False))
    return next((problem.message for problem in problems if problem.fails), None)


def _quoted(mistake: FileMistake) -> str:
    return code(redact(" ".join(str(mistake).split())), limit=400)


def _linked(pattern: Pattern, url: str) -> Pattern:
    return Pattern({**pattern.spec, "url": url}, pattern.literals, pattern.origin, bundled=False)
