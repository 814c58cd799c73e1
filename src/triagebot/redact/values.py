"""Where a value ends, and whether it looks like a secret once a name has pointed to it."""

import re

from .tables import regex

Span = tuple[int, int]

WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")

_PLAIN_WORD = r"[A-Za-z][a-z]{2,14}|go|v\d"
# An address, a PGP key's public id, a number, a time or a version.
_NUMBER = r"0x[0-9a-fA-F]{1,16}|[0-9A-F]{16}:?|[0-9A-F]{40}|[\d.:TZ+-]+|v?\d+\.\d+\..*"
_NO_WORD = r"[a-z]{16}|[A-Z]{16}|[0-9a-f]{20}|^[0-9a-f-]{20,}$|^(?=(?:\D*+\d++[A-Za-z]){2})[A-Za-z0-9]{20,}$"

_OPENING_QUOTE = r"(?:[bu]|[A-Z]\w{1,20}\()?({quote})"  # also `b"…"` and `Some("…")`
# A bare value ends at a space, or at punctuation that closes it or starts another field.
_BARE_END = r"""\s|</|\]\]>|\\[nr"']|["'`](?!\w)|[,;&](?=[\w .-]{1,40}[=:]|\s|$)|[)\]}]{1,9}+(?![^\s,;.:"'])"""


def looks_generated(value: str) -> bool:
    """Return True if the value seems machine-made: it lacks words, or keeps changing between cases and digits."""
    words = [part for part in re.split(r"[-_./: =]", value) if regex(_PLAIN_WORD).fullmatch(part)]
    is_path_or_cache_key = sum(1 for word in words if word.strip("abcdef")) > 1  # such as `Linux-pip-3f9a…`
    if is_path_or_cache_key or regex(_NUMBER).fullmatch(value):
        return False
    return bool(regex(_NO_WORD).search(value)) or _changes_often(value) or _lacks_words(value)


def looks_like_password(value: str) -> bool:
    """Return True for one word that has letters, and digits or symbols too, and is no commit, file or version."""
    is_mixed = regex(r"(?=.*[A-Za-z])(?=.*(?:\d|[!@#$%^&*].))[\w!@#$%^&*+-]{6,}").fullmatch(value)
    return bool(is_mixed) and not regex(r"[0-9a-f]{7,12}|[0-9a-f]{40}|.*[_-]v?\d{1,3}").fullmatch(value)


def _lacks_words(value: str) -> bool:
    is_mixed = len(value) >= 20 and value.isalnum() and not value.isupper()
    words = (word for word in regex(r"[A-Z]?[a-z]{2,}").findall(value) if regex(r"(?i)[aeiouy]").search(word))
    return is_mixed and sum(map(len, words)) < len(value) * 0.6


def _changes_often(value: str) -> bool:
    words = WORD.findall(value)
    length = sum(map(len, words))
    return length >= 14 and length / len(words) < 3.3


def value_at(text: str, at: int, in_query: bool = False, limit: int | None = None) -> Span:
    """Return the value that starts here, without its quotes. A line that was cut may lack the closing one."""
    limit = min(limit or len(text), len(text))
    if opening := regex(_OPENING_QUOTE).match(text, at):
        at, closing = opening.end(), rf"(?<!\\){re.escape(opening[1])}"
    else:
        closing = rf"{_BARE_END}|[&#]" if in_query else _BARE_END
    end = regex(closing).search(text, at, limit)
    return at, end.start() if end else limit
