"""The change under test."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_HUNK = re.compile(r"@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


@dataclass(frozen=True)
class ChangedFile:
    path: str
    former_path: str | None = None  # it was removed or renamed, so nothing is at this path now
    lines: frozenset[int] = frozenset()  # added or edited, by their new numbers
    text: str | None = ""  # the lines added and removed; None where they were withheld


@dataclass(frozen=True)
class Diff:
    files: tuple[ChangedFile, ...]
    complete: bool = True  # False at GitHub's cap, where any other file may have changed too


def changed_file(path: str, former_path: str | None, patch: str | None) -> ChangedFile:
    """From the hunks of one file."""
    if patch is None:
        return ChangedFile(path, former_path, text=None)
    numbers, text, number = set(), [], 0
    for line in patch.split("\n"):
        if hunk := _HUNK.match(line):
            number = int(hunk[2])
            continue
        if line.startswith(("+", "-")):
            text.append(line[1:])
        if line.startswith("+"):
            numbers.add(number)
        number += not line.startswith(("-", "\\"))
    return ChangedFile(path, former_path, frozenset(numbers), "\n".join(text))


def parse_diff(text: str) -> Diff:
    """A unified diff, as `git diff`, `git format-patch` or `diff -u` writes it."""
    files: list[ChangedFile] = []
    old = new = ""
    lines = iter(text.split("\n"))
    for line in lines:
        if names := re.match(r'diff --git "?\w/(.+?)"? "?\w/(.+?)"?$', line):
            files.append(ChangedFile(names[2], names[1] if names[1] != names[2] else None))
        elif line.startswith("--- "):
            old = _path(line)
        elif line.startswith("+++ "):
            new = _path(line)
        elif hunk := _HUNK.match(line):
            patch = "\n".join([line, *_hunk_body(lines, int(hunk[1] or 1), int(hunk[3] or 1))])
            files.append(changed_file(new or old, old if old and old != new else None, patch))
    return Diff(tuple(_merged(files)))


def _path(header: str) -> str:
    path = header[4:].partition("\t")[0].strip().strip('"')
    return "" if path == "/dev/null" else re.sub(r"^[abiwco]/", "", path)


def _hunk_body(lines: Iterator[str], old: int, new: int) -> Iterator[str]:
    """Counted out, since a removed line may itself begin with two dashes."""
    while (old > 0 or new > 0) and (line := next(lines, None)) is not None:
        old -= not line.startswith(("+", "\\"))
        new -= not line.startswith(("-", "\\"))
        yield line


def _merged(pieces: Iterable[ChangedFile]) -> Iterator[ChangedFile]:
    by_path: dict[str, list[ChangedFile]] = {}
    for piece in pieces:
        by_path.setdefault(piece.path, []).append(piece)
    for path, parts in by_path.items():
        former = next((each.former_path for each in parts if each.former_path), None)
        lines = frozenset(number for each in parts for number in each.lines)
        yield ChangedFile(path, former, lines, "\n".join(each.text or "" for each in parts))
