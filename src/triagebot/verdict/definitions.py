"""Which functions and tests a diff's changed lines are in, as far as its few lines of context show."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..knowledge import find, reads_as
from ..model.diff import ChangedFile

_DECORATOR = ("@", "#[", "[")
_BRACKETS = re.compile(r"[{)}\]]")  # a line that starts with one is still part of what is above it
_LONG_QUOTE = re.compile("\"{3}|'{3}|`")
_END_OF_A_CALL = re.compile(r"\]?\)\]?")
_PLACEHOLDER = re.compile(r"%[sdifjop#]|\$\{[^}]*\}|#\{[^}]*\}|\$\w+")


class _Definition(NamedTuple):
    indent: int
    name: str | None  # None for a test whose first line does not spell out its title


def edited_definitions(file: ChangedFile) -> Iterator[tuple[str, ...] | None]:
    """Yield the names of the definitions around each changed line, and then None if the hunk may not show all."""
    for hunk in file.hunks:
        heading, *lines = hunk.split("\n")
        yield from _in_hunk(heading.rpartition("@@")[2].strip(), [line for line in lines if line[:1] != "\\"])


def is_spelled(name: str, test: str) -> bool:
    """Return True if a name in the source is that test's. The name may be a template, as `adds %i items` is."""
    fixed = _PLACEHOLDER.split(name)
    is_title = " " in name and test.endswith(f" {name}")  # RSpec and Mocha put the group's title before it
    return (
        name == test
        or is_title
        or (1 < len(fixed) <= 4 and bool(re.fullmatch(".+".join(map(re.escape, fixed)), test[:200])))
    )


def _in_hunk(heading: str, lines: list[str]) -> Iterator[tuple[str, ...] | None]:
    # Git heads a hunk with the last line above that is not indented. Of a method, that is only its class.
    around = [_Definition(0, defined_by(heading))] if defined_by(heading) or reads_as("test-call", heading) else []
    least = 0 if around else None  # the least indentation of a statement so far; no unseen definition reaches past it
    decorated, in_text = _decorated(lines), False  # a string of several lines need not be indented
    for at, line in enumerate(lines):
        text = line[1:].strip()
        if not text:
            continue
        indent, name = _indent(line), defined_by(text)
        if name or not (in_text or _BRACKETS.match(text) or text.startswith(("#", "//"))):
            around = [definition for definition in around if definition.indent < indent]
            least = indent if least is None else min(least, indent)
        if line[0] != "-" and len(_LONG_QUOTE.findall(text)) % 2 == 1:
            in_text = not in_text
        if name:
            around.append(_Definition(indent, name))
        elif line[0] != "+" and reads_as("test-call", text):  # one that the change adds did not fail on the base
            around.append(_Definition(indent, None))
        if line[0] in "+-":
            names = (*(definition.name for definition in around if definition.name), *decorated.get(at, ()))
            yield names
            is_placed = bool(names) or least == 0 or not indent
            if not is_placed or not all(definition.name for definition in around):
                yield None


def _decorated(lines: list[str]) -> dict[int, tuple[str]]:
    """Map each line of a decorator, which may be a long list of cases, to the name of what it decorates."""
    found = {}
    for at, line in enumerate(lines):
        name, is_open = defined_by(line[1:]), False  # open: between a decorator's brackets
        if not name:
            continue
        for above in reversed(range(at)):
            text, indent = lines[above][1:].strip(), _indent(lines[above]) - _indent(line)
            if indent == 0 and (text.startswith(_DECORATOR) or _END_OF_A_CALL.fullmatch(text)):
                is_open = not text.startswith(_DECORATOR)
            elif not (is_open and (indent > 0 or not text)):
                break
            found[above] = (name,)
    return found


def defined_by(text: str) -> str | None:
    return found["name"].strip("`") if (found := find("definition", text)) else None


def _indent(line: str) -> int:
    return len(line) - 1 - len(line[1:].lstrip())
