"""Text that may be shown."""

from collections.abc import Sequence
from typing import NewType

# Untrusted text with its secrets and control characters removed. Only `triagebot.redact` makes it.
# It is still not markup: each renderer escapes it for its own medium.
Safe = NewType("Safe", str)


def code(text: Safe, limit: int = 120) -> str:
    """Mark untrusted text within one of our sentences. Renderers keep what is between backticks inert."""
    return "`" + shorten(text.replace("`", "'").strip() or "?", limit) + "`"


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def at_most(items: Sequence[str], most: int) -> list[str]:
    """Return the first items of a list, followed by "and 3 more" if any are left out."""
    if len(items) <= most:
        return list(items)
    return [*items[:most], f"and {len(items) - most:,} more"]
