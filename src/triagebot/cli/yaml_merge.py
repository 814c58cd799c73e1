"""A three-way merge of YAML mappings, made on their lines, so that comments and layout stay as they were written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import yaml

_COMMENT = re.compile(r"(?<!\S)#.*")


@dataclass
class Entry:
    """One key and its value. An entry that a file lacks has no lines, and None for its value."""

    value: Any = None
    lines: list[str] = field(default_factory=list)
    indent: int = 0
    above: list[str] = field(default_factory=list)  # blank lines and comments; for a first child, its parent's key too
    children: dict[str, "Entry"] = field(default_factory=dict)  # of a mapping that is written as a block

    def __getitem__(self, key: str) -> "Entry":
        return self.children.get(key, Entry())

    def text(self, indent: int = 0) -> str:
        """Return the entry's lines, moved to that depth."""
        moved = (" " * indent + line.removeprefix(" " * self.indent) if line.strip() else line for line in self.lines)
        return "".join(moved)


def parse(text: str) -> Entry:
    """Return a whole document as one entry. Raises YAMLError."""
    lines = f"{text.rstrip()}\n".splitlines(keepends=True)
    root = Entry(yaml.load(text, yaml.BaseLoader), lines)
    _add_children(root, yaml.compose(text, yaml.BaseLoader), start=0)
    return root


def _add_children(parent: Entry, node: yaml.Node | None, start: int) -> None:
    """Split a mapping into its entries. `start` is the number of the parent's first line."""
    # An alias has the marks of its anchor, which lies before `start`.
    if not isinstance(node, yaml.MappingNode) or node.flow_style or node.start_mark.line < start:
        return
    if len(node.value) != len(parent.value):  # a key is repeated, so its entries cannot be told apart
        return
    firsts = [key.start_mark.line - start for key, _ in node.value]
    done = 0
    for (key, value), first, following in zip(node.value, firsts, [*firsts[1:], len(parent.lines)], strict=True):
        indent, lines = key.start_mark.column, parent.lines[first:following]
        while not lines[-1].strip() or "#" in lines[-1][: indent + 1]:
            lines.pop()
        child = Entry(parent.value[key.value], lines, indent, above=parent.lines[done:first])
        _add_children(child, value, start + first)
        parent.children[key.value] = child
        done = first + len(lines)


@dataclass
class Merge:
    """A merge that applies to an edited file the changes between its original and a new version."""

    conflicts: dict[str, str] = field(default_factory=dict)  # the new text, by key, where an edit was kept instead

    def of(self, original: Entry, edited: Entry, new: Entry, indent: int = 0, path: tuple[str, ...] = ()) -> str:
        if new.value in (original.value, edited.value):
            return "".join(edited.lines)
        if original.children and edited.children and new.children:
            return "".join(self._of_children(original, edited, new, path))
        if edited.value != original.value:
            self.conflicts[".".join(path)] = new.text()
            return "".join(edited.lines)
        comments = (comment for comment in _COMMENT.findall(edited.text()) if comment not in original.text())
        return "".join(f"{' ' * indent}{comment}\n" for comment in comments) + new.text(indent)

    def _of_children(self, original: Entry, edited: Entry, new: Entry, path: tuple[str, ...]) -> Iterator[str]:
        keys = list(edited.children)
        for before, key in pairwise(["", *new.children]):
            if key not in keys:
                keys.insert(keys.index(before) + 1 if before else len(keys), key)
        indent = edited[keys[0]].indent
        for key in keys:
            text = self.of(original[key], edited[key], new[key], indent, (*path, key))
            if text and not edited[key].lines:
                yield from (line for line in new[key].above if not line.strip())
            yield from (*edited[key].above, text)
        used = sum(len(child.above) + len(child.lines) for child in edited.children.values())
        yield from edited.lines[used:]
