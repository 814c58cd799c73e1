"""What `patterns test` finds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    kind: str  # one word, such as "missing", "noisy" or "wrong"
    where: tuple[str | int, ...]  # within the pattern
    message: str
    fix: str = ""
    fails: bool = True  # otherwise it is a warning
