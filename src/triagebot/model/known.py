"""Evidence is there, or is known not to exist, or could not be had. The last two must never be confused."""

from dataclasses import dataclass
from typing import TypeAlias, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Absent:
    """The evidence was looked for, and there is none."""


@dataclass(frozen=True)
class Unavailable:
    """The evidence was not fetched. `why` is a clause of our own, such as "the log has expired"."""

    why: str


Known: TypeAlias = T | Absent | Unavailable
