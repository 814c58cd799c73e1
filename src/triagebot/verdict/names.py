"""What "this job" means in another run."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache

_SHARD = re.compile(
    r"(?i)\b(?:shard|split|chunk|partition|slice)[ _:=#-]*\d+(?:\s*(?:/|of|,|-)\s*\d+)?\b"
    r"|(?<![\w./])\d+\s*(?:/|of)\s*\d+(?![\w./])"
)


def is_listed(name: str, globs: Iterable[str]) -> bool:
    """`*` is a wildcard. Brackets are not: job names are full of them."""
    return any(fnmatchcase(name, glob.replace("[", "[[]")) for glob in globs)


@lru_cache(maxsize=4096)
def family(name: str) -> str:
    """The name less any shard index, since tests move between shards. `shard 2/4` is one, and `(3.12)` is not."""
    return _SHARD.sub("*", name)
