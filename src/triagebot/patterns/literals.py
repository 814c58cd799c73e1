"""Find text that every match of a regex must hold, so that a prefilter can pass over all other lines.

This reads only the syntax that it is sure of. Anything else gives None, and the regex is tried on every line.
"""

import re
from collections.abc import Iterator
from functools import cache

LONGEST = 24  # characters; longer literals filter no better and compile more slowly

_TOKEN = re.compile(
    r"""(?P<text>(?:[^\\\[\](){}|.^$*+?]|\\[^A-Za-z0-9])+)
      | (?P<repeat>(?:[*+?]|\{\d*(?:,\d*)?\})[?+]?)
      | (?P<group>\((?:\?(?:P?<\w+>|[:>|]|i:))?(?![?*]))
      | (?P<look>\(\?<?[=!])
      | (?P<close>\))
      | (?P<bar>\|)
      | (?P<other>[.^$]|\\[AbBdDsSwWZtnr]|\\x[0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\(\?P=\w+\)|\(\?i\)
          |\[\^?\]?(?:[^\\\[\]]|\\.|\[(?!:))*\])
      | (?P<unsure>.)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
# What fills the log of a job that goes well.
_EVERYDAY = frozenset(("test", "tests", "test_", "est", "build", "compiling", "pass", "passed", "code"))

Choices = list[str]  # a match holds at least one of them


class _Unsure(Exception):
    pass


def tokens(source: str) -> Iterator[re.Match[str]]:
    return _TOKEN.finditer(source)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(r"\1", text) if "\\" in text else text


def is_caseless(source: str) -> bool:
    return "(?i" in source


def required_literals(source: str) -> Choices | None:
    try:
        choices = _alternatives(tokens(source))
    except _Unsure:
        return None
    if choices is None or any("\n" in literal for literal in choices):
        return None
    if is_caseless(source):
        return sorted({literal[:LONGEST].lower() for literal in choices}) if all(map(str.isascii, choices)) else None
    return sorted({literal[:LONGEST] for literal in choices})


def all_required(source: str) -> list[Choices]:
    """Return every set of literals of which a match holds one, the rarest first."""
    try:
        branches = [] if is_caseless(source) else _branches(tokens(source))
    except _Unsure:
        return []
    parts = branches[0] if len(branches) == 1 else [_one_per_branch(branches)]
    return sorted(filter(None, parts), key=_strength, reverse=True)


def spelled_out(source: str) -> int:
    """Return how much plain text the regex spells out for one match, as a measure of how specific it is."""
    sums: list[list[int]] = [[0]]  # for each open group, the length of each alternative so far
    for token in tokens(source):
        if token.lastgroup == "text":
            sums[-1][-1] += len(token[0]) - token[0].count("\\")
        elif token.lastgroup in ("group", "look"):
            sums.append([0])
        elif token.lastgroup == "bar":
            sums[-1].append(0)
        elif token.lastgroup == "close" and len(sums) > 1:
            shortest = min(sums.pop())
            sums[-1][-1] += shortest
    return min(sums[0])


def _alternatives(stream: Iterator[re.Match[str]]) -> Choices | None:
    return _one_per_branch(_branches(stream))


def _one_per_branch(branches: list[list[Choices | None]]) -> Choices | None:
    best = [_strongest([*filter(None, parts)]) for parts in branches]
    return None if None in best else [literal for choices in best for literal in choices or ()]


def _branches(stream: Iterator[re.Match[str]]) -> list[list[Choices | None]]:
    """Read to the end of the group, and return what each part of each alternative requires."""
    branches: list[list[Choices | None]] = [[]]
    for token in stream:
        if token.lastgroup == "close":
            break
        if token.lastgroup == "bar":
            branches.append([])
        else:
            _extend(branches[-1], token, stream)
    return branches


def _extend(parts: list[Choices | None], token: re.Match[str], stream: Iterator[re.Match[str]]) -> None:
    match token.lastgroup:
        case "text":
            text = unescaped(token[0])
            # A repeat binds to the last character alone.
            repeated = token.string.startswith(("*", "?", "{"), token.end())
            parts += [[text[:-1]] if text[:-1] else None, None] if repeated else [[text]]
        case "group":
            parts.append(_alternatives(stream))
        case "look":
            _alternatives(stream)
            parts.append(None)
        case "repeat" if parts and token[0] != "{}":
            if not token[0].startswith("+"):
                parts[-1] = None
        case "other":
            parts.append(None)
        case _:
            raise _Unsure


def _strongest(parts: list[Choices]) -> Choices | None:
    if len(parts) > 1:
        return max(parts, key=_strength)
    return parts[0] if parts else None


def _strength(choices: Choices) -> tuple[int, int]:
    """Rank a set of literals as a filter: by its commonest literal, and then by having few."""
    return min(map(rarity, choices)), -len(choices)


@cache
def rarity(literal: str) -> int:
    """Estimate how rare a literal is by its length. Spaces and everyday words count for little."""
    bare = literal.strip()
    return min(len(bare.encode()) * 2 + (literal != bare), 5 if bare.lower() in _EVERYDAY else LONGEST)
