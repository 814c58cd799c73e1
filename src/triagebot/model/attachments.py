"""What a job left behind besides its log."""

from dataclasses import dataclass
from typing import TypeAlias

from .text import Safe


@dataclass(frozen=True, kw_only=True)
class Attached:
    name: Safe  # the file's path in its artifact or folder
    artifact: Safe | None = None
    url: str | None = None  # the artifact's page


@dataclass(frozen=True, kw_only=True)
class Skipped(Attached):
    """A file or an artifact that is named but was not read."""

    why: str
    may_hide_failure: bool = False  # it should have been readable, so the job cannot be excused without it


Attachment: TypeAlias = Skipped
