"""Read a user's pattern file, with the checks that a schema cannot express."""

from collections.abc import Iterator

import regex

from .. import yamlfile
from .pattern import Spec, listed
from .schema import SCHEMA

Where = list[str | int]


def read_checked(name: str, content: bytes) -> yamlfile.Document:
    document = yamlfile.read(name, content, SCHEMA)
    for index, spec in enumerate(document.data.get("patterns") or ()):
        for at, lookup in enumerate(spec.get("context", ())):
            if ("after" in lookup) == ("before" in lookup):
                where: Where = ["patterns", index, "context", at]
                raise document.mistake(where, "a context needs `after` or `before`.", "Give exactly one of them.")
        for where, source in regexes_of(spec):
            _check_regex(document, ["patterns", index, *where], source)
    return document


def regexes_of(spec: Spec) -> Iterator[tuple[Where, str]]:
    """Each regex of a pattern, and the path to it."""
    holders: list[tuple[Where, Spec]] = [([], spec), (["block"], spec.get("block", {}))]
    holders += [(["context", at], lookup) for at, lookup in enumerate(spec.get("context", ()))]
    for where, holder in holders:
        for key in ("match", "unless", "after", "before", "until"):
            for at, source in enumerate(listed(holder.get(key))):
                yield [*where, key, at], source


def _check_regex(document: yamlfile.Document, where: Where, source: str) -> None:
    if "\b" in source:
        raise document.mistake(where, "`\\b` inside double quotes is a backspace.", "Put the regex in single quotes.")
    try:
        regex.compile(source)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        caret = " " * (getattr(error, "pos", None) or 0) + "^"
        cause = f"bad regex: {getattr(error, 'msg', error)}.\n    {source}\n    {caret}"
        raise document.mistake(where, cause, "To match ( ) [ ] * + ? or . itself, put a backslash before it.") from None
