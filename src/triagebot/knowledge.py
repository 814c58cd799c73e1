"""What is known of tools besides their errors: word lists, stack formats and masks, from `patterns/knowledge/`."""

import re
from functools import cache, lru_cache
from typing import Any

import yaml

from .paths import bundled


@cache
def entries() -> dict[str, dict[str, Any]]:
    """By name, in the order of their files."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    files = (yaml.load(path.read_bytes(), loader) for path in sorted((bundled("patterns") / "knowledge").glob("*.yml")))
    return {name: entry for file in files for name, entry in file.items()}


@cache
def regexes(name: str) -> tuple[re.Pattern[str], ...]:
    sources = entries()[name]["match"]
    return tuple(map(re.compile, [sources] if isinstance(sources, str) else sources))


def find(name: str, text: str) -> re.Match[str] | None:
    """The match of the first of that entry's regexes that has one."""
    for regex in regexes(name):
        if found := regex.search(text):
            return found
    return None


@lru_cache(maxsize=4096)  # logs repeat their lines, and several passes ask about each
def reads_as(name: str, text: str) -> bool:
    return find(name, text) is not None
