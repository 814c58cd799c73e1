"""Place a log's path among the repository's files. Blame, links and annotations all rest on this."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any

from .. import knowledge
from ..model.findings import Finding, Origin


class Tree:
    """The paths of a repository's files. A folder has no closing slash, and the root is the empty text."""

    def __init__(self, files: Iterable[str], is_whole: bool = True) -> None:
        self._is_whole = is_whole
        self.folder, self.folders_ending = cache(self._folder), cache(self._folders_ending)  # each is a long search
        self._by_name: dict[str, list[str]] = {}
        for file in files:
            self._by_name.setdefault(file.rpartition("/")[2], []).append(file)

    def __contains__(self, path: str) -> bool:
        return path in self._by_name.get(path.rpartition("/")[2], ())

    def like(self, path: str) -> list[str]:
        """Return the files that the path ends with, or that end with the path."""
        return sorted(file for file in self._by_name.get(path.rpartition("/")[2], ()) if may_be(path, file))

    def folders_with(self, names: Iterable[str]) -> list[str]:
        return sorted({posixpath.dirname(file) for name in names for file in self._by_name.get(name, ())})

    def _folders_ending(self, suffix: str) -> list[str]:
        """Return the folders that hold a file whose name ends with the suffix."""
        return self.folders_with(name for name in self._by_name if name.endswith(suffix))

    def _folder(self, named: str | None) -> str | None:
        """Return the folder that a log means. It may have been checked out anywhere, or entered from below the root."""
        if not named or named in self._folders:
            return named
        below = [] if is_absolute(named) else [folder for folder in self._folders if folder.endswith(f"/{named}")]
        if not (self._is_whole or below or is_absolute(named)):
            return named
        above = [folder for folder in self._folders if named.endswith(f"/{folder}")]
        return below[0] if len(below) == 1 else max(above, key=len, default=None)

    @cached_property
    def _folders(self) -> set[str]:
        parents = {posixpath.dirname(file) for files in self._by_name.values() for file in files}
        return {folder for parent in parents for folder in upwards(parent)}


def resolve(path: str, finding: Finding, tree: Tree) -> list[str]:
    """Return the files that a log's path may mean. It may start above the root, or below it."""
    origin, alike = finding.origin, tree.like(path)
    if is_absolute(path):
        return [] if knowledge.reads_as("library-place", path) else sorted(alike, key=len)[-1:]
    if path in origin.rooted and path in alike:
        return [path]
    if "/" not in path and (finding.package or toolchain_of(origin).get("bare-names") or path not in origin.relative):
        return narrowed(_in_package(path, finding, alike, tree), origin, tree)
    if path in origin.relative and (origin.directory is not None or origin.visited or origin.module):
        inside = [posixpath.join(folder, path) for folder in working_directories(origin, tree)]
        if found := [file for file in inside if file in alike]:
            return found
        if stated := tree.folder(origin.directory):  # a file of that name in another package is no match
            return [file for file in alike if _are_related(_start(file, path), stated)]
    return [path] if path in alike else [file for file in alike if file.endswith(path)] or alike


def certain_path(path: str, finding: Finding, tree: Tree | None) -> str | None:
    """Return the path from the root, if it is certain. With no tree, only the log's own word places a file."""
    origin = finding.origin
    if knowledge.reads_as("library-place", path) and (tree is None or path not in tree):
        return None
    if tree is None:
        if path in origin.rooted:
            return path
        is_bare = "/" not in path and toolchain_of(origin).get("bare-names")
        folder = None if is_bare or path not in origin.relative else stated_directory(origin)
        return None if folder is None else posixpath.join(folder, path)
    meant = resolve(path, finding, tree)
    if len(meant) != 1:
        return None
    if is_absolute(path):  # `/app` may be any folder of the repository
        return meant[0] if sum(file.endswith(meant[0]) for file in tree.like(meant[0])) == 1 else None
    if path in origin.rooted:
        return meant[0] if path.endswith(meant[0]) else None
    if path in origin.relative and "/" in path:
        places = [posixpath.join(folder, path) for folder in working_directories(origin, tree)]
        return meant[0] if places == meant or (tree.like(path) == meant and meant[0].endswith(path)) else None
    return meant[0] if meant[0].endswith(path) and ("/" not in path or tree.like(path) == meant) else None


def knows(tree: Tree, finding: Finding) -> bool:
    """Return True if the tree has a file that the finding names or, if it names none, a project for its tool."""
    if named := [*finding.origin.relative, *filter(None, [finding.file])]:
        return any(resolve(path, finding, tree) for path in named)
    return bool(tree.folders_with(toolchain_of(finding.origin).get("manifests", ())))


def working_directories(origin: Origin, tree: Tree) -> list[str]:
    """Return the folders from which the tool's relative paths lead to files, unless the log rules them out."""
    folders: set[str] = set()
    paths = [path for path in origin.relative if "/" in path or not toolchain_of(origin).get("bare-names")]
    for path in paths:
        starts = {_start(file, path) for file in tree.like(path) if file.endswith(path)}
        if not folders:
            folders = starts
        elif folders & starts:
            folders &= starts
    stated = tree.folder(origin.directory)
    if stated is not None:
        if stated in folders:
            return [stated]
        folders = {folder for folder in folders if _are_related(folder, stated)}
    files = {posixpath.join(folder, paths[0]): folder for folder in folders}
    return sorted(files[file] for file in narrowed(list(files), origin, tree))


def stated_directory(origin: Origin) -> str | None:
    """Return the working directory by the log alone. A tool that names `api` and prints `api/a.py` ran above it."""
    folder = origin.directory
    if folder is None or is_absolute(folder):
        return None
    first = origin.relative[0] if origin.relative else ""
    outermost_first = reversed(upwards(folder)[1:])
    return next((above for above in outermost_first if is_within(posixpath.join(above, first), folder)), folder)


def narrowed(paths: list[str], origin: Origin, tree: Tree) -> list[str]:
    """Keep the paths that fit the directory and the module that the log names, unless that leaves none."""
    stated, visited = tree.folder(origin.directory), [tree.folder(folder) for folder in origin.visited]
    module = (origin.module or "").rpartition("/")[2]
    clues: list[Callable[[str], bool]] = [
        lambda path: stated is not None and is_within(path, stated),
        lambda path: f"/{origin.module}/" in f"/{path}/",
        lambda path: module in _project_folders(path),
        lambda path: any(module.endswith(f"-{folder}") for folder in _project_folders(path)),
        # The script may also have run it where it started.
        lambda path: any(folder and is_within(path, folder) for folder in visited) or path in origin.relative,
    ]
    for clue in clues:
        paths = list(filter(clue, paths)) or paths
    return paths


def toolchain_of(origin: Origin) -> dict[str, Any]:
    return knowledge.entries().get(origin.toolchain or "", {})


def may_be(one: str, other: str) -> bool:
    """Return True if either path ends with the other."""
    return bool(one and other) and (f"/{one}".endswith(f"/{other}") or f"/{other}".endswith(f"/{one}"))


def is_absolute(path: str) -> bool:
    return path.startswith("/") or path[1:3] == ":/"


def is_within(path: str, folder: str) -> bool:
    return not folder or f"{path}/".startswith(f"{folder}/")


def upwards(folder: str) -> list[str]:
    """Return the folder and each one above it, ending with the root."""
    parts = folder.split("/") if folder else []
    return ["/".join(parts[:length]) for length in range(len(parts), -1, -1)]


def by_package(folders: Iterable[str], package: str) -> list[str]:
    """Return the folders whose last parts are most like the package's, or none if none is like it at all."""
    wanted = _parts(package)[::-1]
    depths = {folder: len(posixpath.commonprefix([_parts(folder)[::-1], wanted])) for folder in folders}
    best = max(depths.values(), default=0)
    return [folder for folder, depth in depths.items() if best and depth == best]


def _in_package(name: str, finding: Finding, alike: list[str], tree: Tree) -> list[str]:
    """Narrow the files of a bare name to its package, whose last parts are its folders."""
    stem, test = name.partition(".")[0], finding.test or ""
    package = finding.package or (test.partition(f".{stem}")[0].rpartition(" ")[2] if f".{stem}" in test else "")
    if not _parts(package):
        return alike
    if folders := by_package(map(posixpath.dirname, alike), package):
        return [file for file in alike if posixpath.dirname(file) in folders]
    if not finding.package:
        return alike
    return [file for file in alike if "/" not in file or f"{posixpath.dirname(file)}/go.mod" in tree]


def _parts(name: str) -> list[str]:
    return [part for part in re.split(r"[./]", name) if part and not re.fullmatch(r"v\d+", part)]


def _project_folders(path: str) -> list[str]:
    """Return the path's folders above `src`. Those below are packages, which may share a module's name."""
    return f"/{path}/".partition("/src/")[0].strip("/").split("/") if path and not path.startswith("src/") else []


def _start(file: str, path: str) -> str:
    return file.removesuffix(path).rstrip("/") if file.endswith(path) else ""


def _are_related(folder: str, other: str) -> bool:
    return is_within(folder, other) or is_within(other, folder) or may_be(folder, other)
