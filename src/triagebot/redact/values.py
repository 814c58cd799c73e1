"""Where a value ends, and whether it looks like a secret."""

import re

Span = tuple[int, int]

QUOTE = r"""(?:\\{0,7}["'`]|&quot;)"""
PLACEHOLDER = re.compile(r"\*+|\$[A-Z_][A-Z0-9_]*|\$[a-z]+_\w+|\$\{[\w{} .]+\}|%\w+%|[<\[][A-Za-z _-]{1,15}[>\]]")
STATUS_OR_SYNTAX = re.compile(
    r"(?:\$[a-z_]+|\$?[{(\[<\\].*|--.*"
    r"|(?i:true|false|null|nil|none|undefined|yes|no|on|off|read|write|inherit|required|missing|invalid|expired|empty"
    r"|success(?:ful)?|succeeded|first|again"
    r"|unset|unknown|not|ok|passed|failed|error|denied|str|string|bytes|int|bool|optional|include|omit|timeout))[.:]?$"
)
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_NO_WORD = re.compile(
    r"[a-z]{16}|[A-Z]{16}|[0-9a-f]{20}|^[0-9a-f-]{20,}$|^(?=(?:\D*+\d++[A-Za-z]){2})[A-Za-z0-9]{20,}$"
)
_LONG_WORD, _VOWEL = re.compile(r"[A-Z]?[a-z]{2,}"), re.compile(r"(?i)[aeiouy]")


def looks_generated(value: str) -> bool:
    """Names that people make up are a few long words. Random text keeps changing between cases and digits."""
    parts = re.split(r"[-_./: =]", value)
    if (
        sum(bool(re.fullmatch(r"[A-Za-z][a-z]{2,14}|go|v\d", part)) and bool(part.strip("abcdef")) for part in parts)
        > 1
    ):
        return False  # a path, or a cache key such as `Linux-pip-3f9a…`
    if re.fullmatch(r"0x[0-9a-fA-F]{1,16}|[0-9A-F]{16}:?|[0-9A-F]{40}|[\d.:TZ+-]+|v?\d+\.\d+\..*", value):
        return False  # an address, a PGP key's public id, a number, a time or a version
    return bool(_NO_WORD.search(value)) or changes_often(value, every=3.3) or _lacks_words(value)


def _lacks_words(value: str) -> bool:
    is_mixed = len(value) >= 20 and value.isalnum() and not value.isupper()
    return is_mixed and sum(len(word) for word in _LONG_WORD.findall(value) if _VOWEL.search(word)) < len(value) * 0.6


def changes_often(value: str, every: float) -> bool:
    words = WORD.findall(value)
    length = sum(map(len, words))
    return length >= 14 and length / len(words) < every


_OPENING_QUOTE = re.compile(rf"(?:[bu]|[A-Z]\w{{1,20}}\()?({QUOTE})")  # also `b"…"` and `Some("…")`
# A bare value ends at a space, or at punctuation that closes it or starts another field.
_BARE_END = r"""\s|</|\]\]>|\\[nr"']|["'`](?!\w)|[,;&](?=[\w .-]{1,40}[=:]|\s|$)|[)\]}]{1,9}+(?![^\s,;.:"'])"""
_BARE_ENDS = {False: re.compile(_BARE_END), True: re.compile(rf"{_BARE_END}|[&#]")}


def value_at(text: str, at: int, in_query: bool = False, limit: int | None = None) -> Span:
    """Within its quotes, if it has them. A line that was cut may lack the closing one."""
    limit = min(limit or len(text), len(text))
    if opening := _OPENING_QUOTE.match(text, at):
        at, closing = opening.end(), re.compile(rf"(?<!\\){re.escape(opening[1])}")
    else:
        closing = _BARE_ENDS[in_query]
    end = closing.search(text, at, limit)
    return at, end.start() if end else limit
