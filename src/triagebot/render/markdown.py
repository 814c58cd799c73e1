"""Make text inert in GitHub's Markdown. Outside code it could mention, link, load an image or close a section."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from ..model.text import shorten


def code(text: str, limit: int = 200) -> str:
    return "`" + shorten(text.replace("`", "'").strip() or "?", limit) + "`"


def prose(sentence: str) -> str:
    """Escape one of our sentences, or a pattern's. What stands between backticks is code, and the rest plain text."""
    parts = re.split(r"`([^`]*)`", sentence)  # every second part stood between backticks
    return "".join(code(part, 500) if at % 2 else _plain(part) for at, part in enumerate(parts))


def link(label: str, url: str | None, longest: int = 1000) -> str:
    """Return a link, or only the label if the URL cannot be used. The label must be Markdown already."""
    if not url or not url.startswith(("https://", "http://")) or len(url) > longest:
        return label
    return f"[{label}]({quote(url, safe=':/?#&=%+,;~')})"


def fence(lines: Iterable[str], language: str = "text") -> str:
    body = "\n".join(lines)
    ticks = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`+", body))])
    return f"{ticks}{language}\n{body}\n{ticks}"


def _plain(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>&|~$]", r"\\\g<0>", text)
    return re.sub(r"[@#](?=\w)", "\\g<0>\u2060", escaped)  # a word joiner, so that it neither mentions nor links
