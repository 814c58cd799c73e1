"""The one door through which untrusted text enters the model.

A secret is known by its own shape, by its place in a URL, header or command, by a name beside it, or by looking random.
Every regex here is possessive, bounded or anchored to the start of a word, so the time is linear in a line's length.
"""

import hashlib
import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import pairwise

from ..model.text import Safe
from .line import secret_spans
from .names import by_name_elsewhere
from .tables import regex, rules
from .values import Span, looks_like_password

MASK = "***"
SHORTEST_COPY = 6  # characters; a shorter secret is too likely to recur by chance
LONGEST_COPY = 300

_CONTROLS = r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
_COLOUR = r"\x1b\[[0-9;]{0,40}m"


def redact(text: str) -> Safe:
    """Return one line of text without its secrets and without characters that could drive a terminal."""
    return _redacted(text) if len(text) > _LONGEST_REMEMBERED else _remembered(text)


@lru_cache(maxsize=4)
def _redacted(text: str) -> Safe:
    text = _printable(text)
    return _masked(text, secret_spans(text))


# One line goes into a title, a signature, a wording and the excerpts of its neighbours. Few long ones are kept.
_remembered, _LONGEST_REMEMBERED = lru_cache(maxsize=4096)(_redacted), 1_100


def redact_part(part: str, line: str) -> Safe:
    """Redact a piece of a line, such as a capture. What marks a secret in it may lie outside the piece."""
    part, line = _printable(part), _printable(line)
    spans, start = secret_spans(part), line.find(part)
    for first, last in secret_spans(line):
        if start >= 0 and first < start + len(part) and start < last:
            spans.append((max(first - start, 0), last - start))
        elif last - first >= SHORTEST_COPY and (copy := part.find(line[first:last])) >= 0:
            spans.append((copy, copy + last - first))
    return _masked(part, spans)


def redact_lines(lines: list[str]) -> tuple[Safe, ...]:
    """Redact consecutive lines. Some secrets, such as a private key's short last line, are known only by another."""
    safe = [redact(line) for line in lines]
    for below, (above, line) in enumerate(pairwise(lines), 1):
        if _KEY_END.search(line) and _BASE64.fullmatch(above):
            safe[below - 1] = Safe(MASK)
        elif _BASE64.fullmatch(line) and (safe[below - 1].strip() == MASK or _KEY_BEGIN.search(above)):
            safe[below] = Safe(MASK)
        elif _CONTINUED.search(above[-20:]) or _VALUE_BELOW.match(line):
            safe[below] = redact_part(line, f"{_statement(lines[max(below - 8, 0) : below])} {line.strip()}")
    secrets = _asserted(lines) | _named(line for line, shown in zip(lines, safe, strict=True) if MASK in shown)
    return tuple(without_copies(line, secrets) for line in safe) if secrets else tuple(safe)


def masked_in(text: str) -> list[str]:
    """Return what `redact` masks in a line, so that lines which look alike afterwards can be told apart."""
    if MASK not in redact(text):
        return []
    text = _printable(text)
    return [text[start:end] for start, end in sorted(set(secret_spans(text)))]


def secrets_in(lines: list[str]) -> set[str]:
    """Return the secrets that these consecutive lines name in one place, and may repeat bare in another."""
    return _asserted(lines) | _named(lines)


def _asserted(lines: list[str]) -> set[str]:
    text = "\n".join(lines)
    return {text[start:end] for rule in rules("secret-assertions") for start, end in by_name_elsewhere(rule, text)}


def _named(lines: Iterable[str]) -> set[str]:
    """Return the secrets that are masked in these lines, except plain words: `postgres` may also be a user's name."""
    masked = ((value, line) for line in lines for value in masked_in(line))
    return {value for value, line in masked if " " in value or looks_like_password(value) or "where " in line}


def without_copies(text: Safe, secrets: Collection[str]) -> Safe:
    """Mask these secrets where they stand alone, whole or cut short by `...`, but not within a name or a path."""
    spans: list[Span] = []
    for secret in secrets:
        if SHORTEST_COPY <= len(secret) <= LONGEST_COPY and secret[:3] in text:
            whole = re.escape(secret).replace(re.escape("..."), ".{0,500}?", 1)
            spans += (copy.span() for copy in re.finditer(rf"(?<![^\s'\"`=(]){whole}(?![\w/-])", text))
            cuts = regex(r"(?<=['\"])([^'\"]{3,300}?)\.\.\.[^'\"`]*").finditer(text)
            spans += (cut.span() for cut in cuts if secret.startswith(cut[1]))
    return _masked(text, spans)


_KEY_BEGIN = re.compile(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY")
_KEY_END = re.compile(r"-----END [A-Z ]{0,20}PRIVATE KEY")
_BASE64 = re.compile(r"\s*+(?:\S++\s++){0,2}?[A-Za-z0-9+/]++={0,2}\s*")
_CONTINUED = re.compile(r"""(?:[\\:=]|: [|>]-?|["'],)\s*$""")
_VALUE_BELOW = re.compile(r"""\s*+["']?value["']?:""")


def fingerprint(text: str) -> str:
    """Return four hex digits that tell apart texts which are masked alike. Compare them, but never show them."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:4]


def _statement(lines: list[str]) -> str:
    """Return the last of these lines, joined to those that a backslash continues into it."""
    first = len(lines) - 1
    while first and lines[first - 1].rstrip().endswith("\\"):
        first -= 1
    return " ".join(line[-500:].rstrip("\\|>- ") for line in lines[first:])


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return regex(_CONTROLS).sub(lambda control: " " if control[0] in "\r\n" else "", regex(_COLOUR).sub("", text))


def _masked(text: str, spans: list[Span]) -> Safe:
    pieces: list[str] = []
    shown_from = 0
    for start, end in sorted(spans):
        if start > shown_from or not pieces:
            pieces += [text[shown_from:start], MASK]
        shown_from = max(shown_from, end)
    return Safe("".join(pieces) + text[shown_from:])
