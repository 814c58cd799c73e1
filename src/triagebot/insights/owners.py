"""The file that a failure belongs to, so that its owners can be named. A retry gives only the test's name."""

import posixpath
import re

from ..model.findings import Finding
from ..model.testnames import parse
from ..tree.paths import Tree, certain_path

_FILE = re.compile(r"(?:^|[>›] )([^\s:]+\.(?:py|[cm]?[jt]sx?|rb|php))(?=[:\s]|$)")
_CLASS_SUFFIXES = ("py", "java", "kt", "scala", "groovy", "cs")


def path_of(finding: Finding, test: str | None, tree: Tree) -> str | None:
    """Return the repository's file that the failure names or, failing that, the one that holds its test."""
    path = certain_path(finding.file, finding, tree) if finding.file else None
    if path or not test:
        return path
    if file := file_named_by(test):
        return certain_path(file, finding, tree)
    parts = parse(test).parts
    return _rust_file(parts, tree) if "::" in test else _class_file(parts, tree)


def file_named_by(test: str) -> str | None:
    found = _FILE.search(test)
    return found[1].removeprefix("./") if found else None


def _class_file(parts: tuple[str, ...], tree: Tree) -> str | None:
    """Find a test's file by its class: `shop.CartTest.total` is in `shop/CartTest.java`."""
    for module in (parts[:-1], parts[:-2]):
        if module and re.search(r"(?i:test|spec)|IT$", module[-1]):
            wanted = [f"{'/'.join(module)}.{suffix}" for suffix in _CLASS_SUFFIXES]
            if files := [file for path in wanted for file in tree.like(path) if file.endswith(path)]:
                return files[0] if len(files) == 1 else None
    return None


def _rust_file(parts: tuple[str, ...], tree: Tree) -> str | None:
    """Find a Rust test's file. nextest names the crate and then the modules, and the innermost with a file has it."""
    crate, modules, crates = parts[0], parts[1:-1], tree.folders_with(["Cargo.toml"])
    folders = crates if len(crates) == 1 else [folder for folder in crates if posixpath.basename(folder) == crate]
    if len(folders) != 1:
        return None
    places = []
    for depth in range(len(modules), 0, -1):
        module = "/".join(modules[:depth])
        places += [f"src/{module}.rs", f"src/{module}/mod.rs", f"tests/{module}.rs", f"tests/{module}/main.rs"]
    paths = (posixpath.join(folders[0], place) for place in (*places, "src/lib.rs", "src/main.rs"))
    return next((path for path in paths if path in tree), None)
