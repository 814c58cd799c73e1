"""A loose copy of a regex, in hyperscan's dialect, that matches in a raw block wherever the regex matches a line.

Some regexes hold only words such as `test` or `error`, which are on every other line of a long log. A sketch lets
the prefilter pass over those lines too. It may match more than the regex, and never less: `regex` still decides.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from re import Match

import regex

from .literals import is_caseless, tokens, unescaped

_HIGH = r"\x80-\xff"  # any part of any character beyond ASCII
# What can stand before a cleaned line: see `logs.clean`, whose prefixes all end in one of these ways.
_LINE_START = r"(?:^|[\r\t\]:\xbf]|[Z\]:0-9] |[0-9OE][ +])"
_LINE_END = rf"[\t\x0b-\r\x1c- {_HIGH}]*\n"
_ASSERTIONS = (r"\b", r"\B", r"\A", r"\Z")


@dataclass(frozen=True)
class _Part:
    whole: str
    start: str  # all that is needed of it when nothing follows; a closing `.+` would report every byte
    end: str | None = None  # where it has no greatest length, all that is needed of it when nothing precedes
    optional: bool = False
    members: str | None = None  # where it is a class of characters
    plain: int = 0  # how much plain text every match of it has


def sketch(source: str) -> str | None:
    """Only for a regex that has required literals, and so no syntax that the tokens do not cover."""
    if is_caseless(source):
        return None
    return "|".join(_from_plain_text(parts) for parts in _branches(tokens(source)))


def _from_plain_text(parts: list[_Part]) -> str:
    """Begins just before the longest plain text. What is unbounded before that, hyperscan must run on every byte."""
    lengths = [0]
    for part in parts:
        lengths.append(part.plain + (lengths[-1] if part.plain else 0))
    at = lengths.index(max(lengths)) - 1
    while at and parts[at - 1].plain and parts[at].end is None:
        at -= 1
    return _end(parts[:at]) + _start(parts[at:])


def _start(parts: list[_Part]) -> str:
    last = max((at for at, part in enumerate(parts) if part.start), default=None)
    return "" if last is None else "".join(part.whole for part in parts[:last]) + parts[last].start


def _end(parts: list[_Part]) -> str:
    end = ""
    for part in parts:
        end = end + part.whole if part.end is None else _either([end, part.end]) if part.optional else part.end
    return end


def _either(choices: list[str]) -> str:
    return f"(?:{'|'.join(choices)})" if all(choices) else ""


def _branches(stream: Iterator[Match[str]]) -> list[list[_Part]]:
    """Reads to the end of the group."""
    branches: list[list[_Part]] = [[]]
    latest = 0  # where the parts that a repeat would apply to begin
    for token in stream:
        parts = branches[-1]
        if token.lastgroup == "close":
            break
        if token.lastgroup == "bar":
            branches.append([])
        elif token.lastgroup == "repeat":
            parts[latest:] = [_repeated(_joined([parts[latest:]]), token[0])] if parts[latest:] else []
        else:
            latest = len(parts)
            parts += _parts(token, stream)
            latest = len(parts) - 1 if token.lastgroup == "text" else latest
    return branches


def _parts(token: Match[str], stream: Iterator[Match[str]]) -> list[_Part]:
    text = token[0]
    if token.lastgroup == "text":
        spelled = ["".join(f"\\x{byte:02x}" for byte in letter.encode()) for letter in unescaped(text)]
        return [_Part(each, each, plain=len(each) // 4) for each in spelled]
    if token.lastgroup in ("group", "look"):
        inner = _branches(stream)
        return [] if token.lastgroup == "look" else inner[0] if len(inner) == 1 else [_joined(inner)]
    if text in ("^", "$"):
        return [_Part(_LINE_START, _LINE_START) if text == "^" else _Part(_LINE_END, _LINE_END, end="")]
    if text in _ASSERTIONS:
        return []
    if text.startswith("(?P="):
        return [_Part(".*", "", end="")]
    members = _ascii_members(text)
    return [_Part(f"(?:[{members}{_HIGH}]|[\\xc0-\\xff][\\x80-\\xbf]{{1,3}})", f"[{members}{_HIGH}]", members=members)]


def _joined(branches: list[list[_Part]]) -> _Part:
    if len(branches) == 1 and len(branches[0]) == 1:
        return branches[0][0]
    is_bounded = all(part.end is None for parts in branches for part in parts)
    return _Part(
        whole=f"(?:{'|'.join(''.join(part.whole for part in parts) for parts in branches)})",
        start=_either([_start(parts) for parts in branches]),
        end=None if is_bounded else _either([_end(parts) for parts in branches]),
        plain=min(sum(part.plain for part in parts) for parts in branches),
    )


def _repeated(part: _Part, repeat: str) -> _Part:
    """Counts are dropped, since hyperscan takes long to compile them."""
    optional = part.optional or repeat.startswith(("?", "*", "{0", "{,"))
    if optional:
        part = replace(part, start="", optional=True, plain=0)
    if repeat.startswith("?"):
        return replace(part, whole=f"(?:{part.whole})?", members=None)
    atom = f"(?:{part.whole})" if part.members is None else f"[{part.members}{_HIGH}]"
    end = (part.whole if part.members is None else atom) if part.end is None else part.end
    return replace(part, whole=atom + ("*" if optional else "+"), end=end, members=None)


@cache
def _ascii_members(one_character: str) -> str:
    """Asked of `regex` itself, so that no difference between the two dialects can matter."""
    members = regex.findall(one_character, "".join(map(chr, range(128))))
    return "".join(f"\\x{ord(each):02x}" for each in members if each != "\n")
