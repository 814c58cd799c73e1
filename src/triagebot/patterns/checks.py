"""Read a user's pattern file, with the checks that a schema cannot express."""

import math
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import regex

from .. import yamlfile
from .pattern import Spec, listed
from .quarantine import USUAL_TERM, names_every_test
from .schema import SCHEMA

MOST_REPEATS = 100_000  # `regex` writes counted repeats out in memory as it compiles them

Where = list[str | int]

_QUARANTINE_KEYS = ("id", "tests", "exact", "verdict", "expires", "url", "jobs", "steps", "title")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_COUNTED = re.compile(r"(\)?)\{(\d{1,12})[,}]")


def read_checked(name: str, content: bytes) -> yamlfile.Document:
    document = yamlfile.read(name, content, SCHEMA)
    for index, spec in enumerate(document.data.get("patterns") or ()):
        if "tests" in spec:
            _check_quarantine(document, ["patterns", index], spec)
        elif "match" not in spec:
            fix = "Add it: a regex for the line that says what broke. To quarantine a test, give `tests` instead."
            raise document.mistake(["patterns", index], "`match` is missing.", fix)
        for at, lookup in enumerate(spec.get("context", ())):
            if ("after" in lookup) == ("before" in lookup):
                where: Where = ["patterns", index, "context", at]
                raise document.mistake(where, "a context needs `after` or `before`.", "Give exactly one of them.")
        for where, source in regexes_of(spec):
            _check_regex(document, ["patterns", index, *where], source)
    for where, text in _texts(document.data, []):
        _check_characters(document, where, text)
    return document


def _check_quarantine(document: yamlfile.Document, where: Where, spec: Spec) -> None:
    today = datetime.now(UTC).date()
    expiry = f"`expires: {today + USUAL_TERM}`"
    if "match" in spec:
        fix = "Keep `tests` to excuse any failure of a test, or `match` to excuse one message."
        raise document.mistake([*where, "match"], "`tests` stands in place of `match`, and this has both.", fix)
    for key in spec:
        if key not in _QUARANTINE_KEYS:
            raise document.mistake([*where, key], f"`{key}` does nothing in a quarantine.", "Remove it.")
    if "verdict" not in spec:
        raise document.mistake(where, "a quarantine needs `verdict`.", "Add `verdict: flaky`, or `verdict: upstream`.")
    if "expires" not in spec:
        raise document.mistake(where, "a quarantine must expire, and `expires` is missing.", f"Add {expiry}.")
    for at, glob in enumerate(listed(spec["tests"])):
        if names_every_test(glob):
            fix = "Name the test, or its file or class, as in 'tests/test_sync.py::*'."
            raise document.mistake([*where, "tests", at], f"`{glob}` would quarantine every test.", fix)


def regexes_of(spec: Spec) -> Iterator[tuple[Where, str]]:
    """Yield each regex of a pattern, with the path to it."""
    holders: list[tuple[Where, Spec]] = [([], spec), (["block"], spec.get("block", {}))]
    holders += [(["context", at], lookup) for at, lookup in enumerate(spec.get("context", ()))]
    for where, holder in holders:
        for key in ("match", "unless", "after", "before", "until"):
            for at, source in enumerate(listed(holder.get(key))):
                yield [*where, key, at], source


def _check_regex(document: yamlfile.Document, where: Where, source: str) -> None:
    if "\n" in source and "(?x" not in source:
        fix = "Write it on one line, in single quotes. To take in other lines, use `context`."
        raise document.mistake(where, "this regex holds a line break, but it sees one line at a time.", fix)
    if _repeats(source) > MOST_REPEATS:
        raise document.mistake(where, f"this regex repeats over {MOST_REPEATS:,} times.", "Use + in place of a count.")
    try:
        regex.compile(source)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        caret = " " * (getattr(error, "pos", None) or 0) + "^"
        cause = f"bad regex: {getattr(error, 'msg', error)}.\n    {source}\n    {caret}"
        raise document.mistake(where, cause, "To match ( ) [ ] * + ? or . itself, put a backslash before it.") from None


def _repeats(source: str) -> int:
    """Return an upper bound on a regex's repeats, by supposing that all its counted groups are nested."""
    counts = [(bool(group), max(int(count), 1)) for group, count in _COUNTED.findall(source)]
    largest = max((count for is_group, count in counts if not is_group), default=1)
    return largest * math.prod(count for is_group, count in counts if is_group)


def _texts(value: Any, where: Where) -> Iterator[tuple[Where, str]]:
    if isinstance(value, str):
        yield where, value
    elif isinstance(value, list | dict):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        for key, item in items:
            yield from _texts(item, [*where, key])


def _check_characters(document: yamlfile.Document, where: Where, text: str) -> None:
    """Refuse control characters, since titles reach terminals as they are. Only text from a log may hold them."""
    is_log = any(key in where for key in ("examples", "counter-examples", "tests"))
    for character in _CONTROL.findall(text):
        if not is_log or character >= "\ud800":
            escape = "\\b" if character == "\b" else ascii(character)[1:-1]
            cause = f"`{escape}` inside double quotes is a control character."
            raise document.mistake(where, cause, "Put the text in single quotes.")
