"""`triagebot patterns list`."""

import argparse
from pathlib import Path

from ...model.errors import InputError
from ...model.text import counted
from ...patterns.library import Library, bundled_patterns, is_expired, local_paths, read_files
from ...patterns.pattern import Pattern
from ...yamlfile import suggest
from .shared import show, today


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", nargs="?", default="", metavar="TEXT", help="only those with this in their id, title, regex or tests")
    add("--category", help="only those of this category")
    add("--patterns", action="append", default=[], type=Path, metavar="PATH", help="more patterns (repeatable)")


def run(arguments: argparse.Namespace) -> int:
    files = read_files(local_paths(arguments.patterns))
    in_force = {pattern.id: pattern for pattern in Library(files, today()).patterns}
    patterns = [*(pattern for file in files for pattern in file.patterns), *bundled_patterns()]
    categories = sorted({pattern.category for pattern in patterns})
    if arguments.category not in (None, *categories):
        fix = suggest(arguments.category, categories)
        raise InputError(f"no pattern has the category `{arguments.category}`.", fix)
    rows = []
    for pattern in patterns:
        if arguments.category in (None, pattern.category) and _mentions(pattern, arguments.text):
            title = ", ".join(pattern.texts("tests")) or next(iter(pattern.texts("title")), "")
            rows.append((pattern.id, pattern.category, _kind(pattern), _origin(pattern, in_force), title))
    show([*_table(rows), counted(len(rows), "pattern") + "."])
    return 0


def _mentions(pattern: Pattern, text: str) -> bool:
    places = [pattern.id, pattern.origin, *pattern.texts("title"), *pattern.regexes, *pattern.texts("tests")]
    if pattern.known_issue:
        places.append(_kind(pattern))
    return any(text.casefold() in place.casefold() for place in places)


def _kind(pattern: Pattern) -> str:
    if pattern.is_quarantine:
        return f"quarantine until {pattern.spec['expires']}"
    if pattern.known_issue:
        return f"known {pattern.known_issue.verdict}"
    return "transient" if pattern.transient else pattern.rank


def _origin(pattern: Pattern, in_force: dict[str, Pattern]) -> str:
    if not pattern.bundled:
        return f"{pattern.origin} (expired)" if is_expired(pattern, today()) else pattern.origin
    if pattern.id not in in_force:
        return f"bundled {pattern.origin} (disabled)"
    return f"bundled {pattern.origin}" + ("" if in_force[pattern.id].bundled else " (replaced)")


def _table(rows: list[tuple[str, str, str, str, str]]) -> list[str]:
    rows = [("ID", "CATEGORY", "KIND", "FROM", "TITLE"), *rows] if rows else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
