"""Evidence is there, or is known not to exist, or could not be had. The last two must never be confused."""

from typing import TypeAlias, TypeVar

from .record import record

T = TypeVar("T")


@record()
class Absent:
    """Looked, and found none."""


@record()
class Unavailable:
    """Not fetched. `why` is a clause of our own, such as "the log has expired"."""

    why: str


Known: TypeAlias = T | Absent | Unavailable
