"""The change under test."""

import re
from contextlib import suppress
from dataclasses import dataclass

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchedFile, PatchSet


@dataclass(frozen=True)
class ChangedFile:
    path: str
    former_path: str | None = None  # it was removed or renamed, so nothing is at this path now
    lines: frozenset[int] = frozenset()  # added or edited, by their new numbers
    text: str | None = ""  # the lines added and removed; None if they were withheld
    hunks: tuple[str, ...] = ()  # each with its heading and context, as a patch has it


@dataclass(frozen=True)
class Diff:
    files: tuple[ChangedFile, ...]
    complete: bool = True  # False at GitHub's cap, where any other file may have changed too


@dataclass(frozen=True)
class Comparison:
    """What one commit has that another lacks."""

    merge_base: str
    commits: frozenset[str] | None  # None if there are too many to list
    diff: Diff


def changed_file(path: str, former_path: str | None, patch: str | None) -> ChangedFile:
    """Read the hunks of one file. Hunks that cannot be read count as withheld."""
    if patch is not None:
        with suppress(UnidiffParseError):
            return _changed(path, former_path, PatchSet(f"--- a\n+++ b\n{patch}\n"))
    return ChangedFile(path, former_path, text=None)


def parse_diff(text: str) -> Diff:
    """Read a unified diff, as `git diff`, `git format-patch` or `diff -u` writes it. Raises UnidiffParseError."""
    by_path: dict[str, list[PatchedFile]] = {}  # a series of patches may change a file more than once
    for patch in PatchSet(text + "\n\n\n"):  # in place of blank lines of context, which editors trim from the end
        by_path.setdefault(_path(patch.target_file) or _path(patch.source_file), []).append(patch)
    return Diff(tuple(_changed(path, _former_path(patches), patches) for path, patches in by_path.items()))


def _changed(path: str, former_path: str | None, patches: list[PatchedFile]) -> ChangedFile:
    lines = [line for patch in patches for hunk in patch for line in hunk if line.is_added or line.is_removed]
    numbers = frozenset(line.target_line_no for line in lines if line.target_line_no)
    hunks = tuple(str(hunk) for patch in patches for hunk in patch)
    return ChangedFile(path, former_path, numbers, "\n".join(line.value.removesuffix("\n") for line in lines), hunks)


def _former_path(patches: list[PatchedFile]) -> str | None:
    names = ((_path(patch.source_file), _path(patch.target_file)) for patch in patches)
    return next((old for old, new in names if old and old != new), None)


def _path(header: str) -> str:
    path = header.strip()
    if path.startswith('"'):  # git quotes an unusual name, and escapes its bytes as C does
        escaped = path[1:-1].encode()
        path = escaped.decode("unicode_escape", "replace").encode("latin-1", "replace").decode(errors="replace")
    return "" if path == "/dev/null" else re.sub(r"^[abiwco]/", "", path)
