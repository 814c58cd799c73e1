"""What is known of tools besides their errors: word lists, stack formats and masks, from `patterns/knowledge/`."""

import json
import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from . import cache as disk_cache
from .paths import bundled


def read_bundled(paths: Sequence[Path], prepare: Callable[[Any], Any] | None = None, version: bytes = b"") -> list[Any]:
    """Parse YAML files of our own, unchecked, since the tests have checked them.

    Parsing takes longer than scanning most logs, so the result is cached as JSON. `prepare` is applied to each file
    before that, and `version` must change whenever its work does.
    """
    contents = [path.read_bytes() for path in paths]
    parsed = disk_cache.read([version, *contents])
    if parsed is None:
        import yaml  # slow to import, and not needed once the cache is warm

        files = [yaml.load(content, getattr(yaml, "CSafeLoader", yaml.SafeLoader)) for content in contents]
        parsed = json.dumps([prepare(file) for file in files] if prepare else files).encode()
        disk_cache.write([version, *contents], parsed)
    return list(json.loads(parsed))


@cache
def entries() -> dict[str, dict[str, Any]]:
    """Return the entries by name, in the order of their files."""
    files = read_bundled(sorted((bundled("patterns") / "knowledge").glob("*.yml")))
    return {name: entry for file in files for name, entry in file.items()}


@cache
def regexes(name: str) -> tuple[re.Pattern[str], ...]:
    sources = entries()[name]["match"]
    return tuple(map(re.compile, [sources] if isinstance(sources, str) else sources))


def find(name: str, text: str) -> re.Match[str] | None:
    """Return the match of the first of that entry's regexes that has one."""
    for regex in regexes(name):
        if found := regex.search(text):
            return found
    return None


@lru_cache(maxsize=65_536)  # several passes ask about each line, and logs that are compared share most of theirs
def reads_as(name: str, text: str) -> bool:
    return find(name, text) is not None
