"""Mistakes in one pattern that its examples would not show."""

import re
import shlex
from collections.abc import Iterator
from datetime import date, timedelta

import regex

from ..patterns import fill
from ..patterns.checks import regexes_of
from ..patterns.library import is_expired
from ..patterns.pattern import Pattern
from ..yamlfile import suggest
from .breadth import check_breadth
from .examples import Problem

LONGEST_EXCUSE = timedelta(days=366)

# The captures that the engine works out from another.
_DERIVED = {"frame": ("site", "test"), "code": ("signal",), "rank": ("culprit",)}

LENGTH = 2_000  # characters: an ordinary long line, on which even a quadratic search is quick
PATIENCE = 0.5  # seconds of CPU
MOST_PIECES = 8

_SYNTAX = re.compile(r"\(\?(?:P?<\w+>|<?[=!]|[a-z]*[:)>])|\[\^?\]?(?:[^\]\\]|\\.)*\]|\{[\d,]+\}|\\\w|[.^$*+?()|]")
_TEXT = re.compile(rf"{_SYNTAX.pattern}|(?P<text>(?:\\\W|[^\\\[{{.^$*+?()|])+)")
_REPEAT = re.compile(r"(?<!\\)(\)?)(?:[*+]|\{\d*,\d*\})")
_ATOM = r"(?:\\.|\[(?:[^\]\\]|\\.)+\]|[^\\()\[|*+?])"
# Such as (\w+\s?)+. `regex` holds some of these to quadratic time, which still stops them on a longer line.
_REPEATED_REPEAT = re.compile(rf"(?<!\\)\((?:\?:|\?P?<\w+>)?(?:{_ATOM}[*?])*{_ATOM}[+*](?:{_ATOM}[*?])*\)[+*](?!\+)")
_FILLERS = ("a", "A", "1", " ", "a ", "a.", "a/")


def lint(pattern: Pattern, today: date) -> Iterator[Problem]:
    """Yield the pattern's mistakes. `pattern.spec` must be as it was written, with its examples."""
    yield from check_breadth(pattern)
    yield from _templates(pattern)
    if is_expired(pattern, today):
        message = f"it expired on {pattern.spec['expires']}, and no longer applies."
        yield Problem("expired", ("expires",), message, "Remove it, or give it a later date.")
    if pattern.known_issue:
        yield from _known_issue(pattern, today)
    elif "url" in pattern.spec:
        yield Problem("unused", ("url",), "only a known issue shows its `url`.", "Add `verdict`.", fails=False)
    if not pattern.spec.get("examples") and not pattern.is_quarantine:
        fix = "Put a line from a real log under `examples`."
        yield Problem("untested", (), "it has no examples.", fix, fails=bool(pattern.known_issue))


def runaways(pattern: Pattern) -> Iterator[Problem]:
    for where, source in regexes_of(pattern.spec):
        if _runs_away(source):
            fix = r"Do not repeat a group that repeats, as in (\w+ ?)+, or let neighbouring repeats take the same text."
            yield Problem("runaway", tuple(where), "this regex can take too long on a line that nearly matches.", fix)


def _templates(pattern: Pattern) -> Iterator[Problem]:
    capturing = (source for where, source in regexes_of(pattern.spec) if where[-2] in ("match", "after", "before"))
    names = {name for source in capturing for name in regex.compile(source).groupindex}
    if "test" in names:  # other mentions of the test may add these
        names |= {"message", "detail", "file", "line", "column"}
    names |= {field for name, derived in _DERIVED.items() if name in names for field in derived}
    for key in ("title", "advice", "command", "signature"):
        for at, template in enumerate(pattern.texts(key)):
            for name in sorted(fill.fields(template) - names):
                fix = suggest(name, sorted(names)) if names else f"Add a group (?P<{name}>...) to the regex."
                yield Problem("capture", (key, at), f"`{key}` uses `{{{name}}}`, which no regex captures.", fix)
    for at, command in enumerate(pattern.texts("command")):
        try:
            shlex.split(command)
        except ValueError:
            yield Problem("command", ("command", at), "a quote in `command` is never closed.", "Close it.")
    if names and "signature" in pattern.spec and not fill.fields(pattern.spec["signature"]) and not pattern.generic:
        message = "`signature` uses no capture, so all its matches are one failure, and one can excuse another."
        yield Problem("signature", ("signature",), message, "Put a `{capture}` in it, or remove it.", fails=False)


def _known_issue(pattern: Pattern, today: date) -> Iterator[Problem]:
    expires = pattern.spec.get("expires")
    if expires is None:
        fix = f"Add `expires: {today + timedelta(days=30)}`."
        yield Problem("endless", ("verdict",), "this known issue would excuse failures for ever.", fix)
    elif date.fromisoformat(expires) - today > LONGEST_EXCUSE:
        message = "this known issue excuses failures for over a year."
        yield Problem("endless", ("expires",), message, "Choose a nearer date.", fails=False)
    if "url" not in pattern.spec:
        message = "this known issue has no link for a contributor to follow."
        yield Problem("unlinked", ("verdict",), message, "Add `url`.", fails=False)
    if pattern.rank != "cause":
        yield Problem("rank", ("rank",), "a known issue labels failures, and takes no rank.", "Remove `rank`.")


def _runs_away(source: str) -> bool:
    """Return True if the regex takes too long on a long line that nearly matches."""
    repeats = _REPEAT.findall(source)
    if len(repeats) < 2 and ")" not in repeats:
        return False
    if _REPEATED_REPEAT.search(source):
        return True
    compiled = regex.compile(source)
    try:
        for line in _near_misses(source):
            compiled.search(line, concurrent=False, timeout=PATIENCE)
    except TimeoutError:
        return True
    return False


def _near_misses(source: str) -> Iterator[str]:
    """Put a long run and a stray character into the regex's own text, which gets the search under way."""
    pieces = [re.sub(r"\\(.)", r"\1", piece["text"]) for piece in _TEXT.finditer(source) if piece["text"]]
    for at in range(min(len(pieces), MOST_PIECES) + 1):
        start, rest = "".join(pieces[:at]), "".join(pieces[at:])
        own = [piece for piece in pieces[at : at + 1] if len(piece) <= 3]
        for filler in dict.fromkeys([*_FILLERS, *own]):
            yield f"{start}{filler * (LENGTH // len(filler))}\0{rest}\0"
