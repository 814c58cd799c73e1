"""A loose copy of a regex, in hyperscan's dialect, that matches in a raw block wherever the regex matches a line.

Some regexes hold only words such as `test` or `error`, which are on every other line of a long log. A sketch lets
the prefilter pass over those lines too. It may match more than the regex, and never less: `regex` still decides.
"""

from collections.abc import Iterator
from functools import cache
from re import Match
from string import ascii_letters
from typing import NamedTuple

import regex

from .literals import rarity, tokens, unescaped

WORD = 8  # the rarity of plain text that is enough for hyperscan to search by: four letters, unless they are everyday

_HIGH = r"\x80-\xff"  # any part of any character beyond ASCII
_LINE_END = rf"[\t\x0b-\r\x1c- {_HIGH}]*\n"
# Any prefix may stand before a line in the block, so `^` asks for nothing.
_ASSERTIONS = ("^", r"\b", r"\B", r"\A", r"\Z")


class _Part(NamedTuple):
    whole: str
    start: str  # all that is needed of it when nothing follows; a closing `.+` would report every byte
    members: str | None = None  # set if it is a class of characters
    ends_in_letter: bool = False  # an ASCII letter, after which both dialects see a word's end alike
    has_word: bool = False  # every match of it holds one
    inner: tuple["_Part", ...] = ()  # set if it is a group with no alternatives


_NOTHING = _Part("", "")


def sketch(source: str) -> str:
    """Return the regex's sketch. It must be case-sensitive and have required literals, so that its syntax is known."""
    return "|".join(_start(_from_first_word(parts)) for parts in _branches(tokens(source)))


def _from_first_word(parts: list[_Part]) -> list[_Part]:
    """Drop what stands well before the first word. It rules out few lines, and hyperscan would try it on most."""
    first = next((at for at, part in enumerate(parts) if part.has_word), None)
    if first is None:
        return parts
    if inner := parts[first].inner:
        return _from_first_word([*parts[:first], *inner, *parts[first + 1 :]])
    return parts[max(first - 1, 0) :]


def _branches(stream: Iterator[Match[str]]) -> list[list[_Part]]:
    """Read to the end of the group."""
    branches: list[list[_Part]] = [[]]
    for token in stream:
        if token.lastgroup == "close":
            break
        if token.lastgroup == "bar":
            branches.append([])
        elif token.lastgroup == "repeat":
            branches[-1].append(_repeated(branches[-1].pop(), token[0]))
        elif token[0] == r"\b" and _ends_in_letter(branches[-1]):
            branches[-1].append(_Part(r"\b", r"\b"))
        else:
            branches[-1] += _parts(token, stream)
    return branches


def _group(branches: list[list[_Part]]) -> _Part:
    starts = [_start(parts) for parts in branches]
    whole = "|".join("".join(part.whole for part in parts) for parts in branches)
    return _Part(
        f"(?:{whole})",
        f"(?:{'|'.join(starts)})" if all(starts) else "",
        ends_in_letter=all(map(_ends_in_letter, branches)),
        has_word=all(any(part.has_word for part in parts) for parts in branches),
        inner=tuple(branches[0]) if len(branches) == 1 else (),
    )


def _ends_in_letter(parts: list[_Part]) -> bool:
    return bool(parts) and parts[-1].ends_in_letter


def _start(parts: list[_Part]) -> str:
    last = max((at for at, part in enumerate(parts) if part.start), default=None)
    return "" if last is None else "".join(part.whole for part in parts[:last]) + parts[last].start


def _parts(token: Match[str], stream: Iterator[Match[str]]) -> list[_Part]:
    text = token[0]
    if token.lastgroup == "text":
        return _letters(unescaped(text))
    if token.lastgroup in ("group", "look"):
        inner = _group(_branches(stream))
        return [inner if token.lastgroup == "group" else _NOTHING]
    if text == "$":  # hyperscan steps over the line feed, so this is asked for only where nothing follows
        return [_Part("", _LINE_END)]
    if text in _ASSERTIONS:
        return [_NOTHING]
    if text.startswith("(?P="):
        return [_Part(".*", "")]
    members = _ascii_members(text)
    return [_Part(f"(?:[{members}{_HIGH}]|[\\xc0-\\xff][\\x80-\\xbf]{{1,3}})", f"[{members}{_HIGH}]", members)]


def _letters(text: str) -> list[_Part]:
    """Spell out plain text. An indent becomes a class, or hyperscan would stop at every indented line."""
    words = text.lstrip(" ") if text.startswith("  ") or text == " " else text
    spelled = [f"[ {_HIGH}]"] * (len(text) - len(words)) + list(map(_in_hex, words))
    most, last = "".join(spelled[:-1]), spelled[-1]  # a repeat binds to the last character alone
    ending = _Part(last, last, ends_in_letter=text[-1] in ascii_letters)
    return [_Part(most, most, has_word=rarity(text) >= WORD), ending] if most else [ending]


@cache
def _in_hex(character: str) -> str:
    return "".join(f"\\x{byte:02x}" for byte in character.encode())


def _repeated(part: _Part, repeat: str) -> _Part:
    """Apply a repeat without its count, since hyperscan takes long to compile counts."""
    if not part.whole:
        return _NOTHING
    if repeat.startswith("?"):
        return _Part(f"(?:{part.whole})?", "")
    atom = f"(?:{part.whole})" if part.members is None else f"[{part.members}{_HIGH}]"
    return _Part(f"{atom}*", "") if repeat.startswith(("*", "{0", "{,")) else _Part(f"{atom}+", part.start)


@cache
def _ascii_members(one_character: str) -> str:
    """Ask `regex` itself what the class holds, so that no difference between the two dialects can matter."""
    members = regex.findall(one_character, "".join(map(chr, range(128))))
    return "".join(f"\\x{ord(member):02x}" for member in members if member != "\n")
