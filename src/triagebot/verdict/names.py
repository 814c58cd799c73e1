"""What "this job" means in another run."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache

_SHARD = re.compile(
    r"(?i)[ ,_:/-]*(?:(?<![a-z])(?:shard|split|chunk|partition|slice)[ _:=#-]*\d+(?:[ _-]*(?:/|of)[ _-]*\d+)?(?![\d.])"
    r"|(?<![\w./])\d+ *(?:/|of) *\d+(?![\w./]))"
)
_LEFT_OVER = re.compile(r" *(?:\(\)|\[\])|(?<=[(\[]), *")


def is_listed(name: str, globs: Iterable[str]) -> bool:
    """`*` is a wildcard. Brackets are not: job names are full of them."""
    return any(fnmatchcase(name, glob.replace("[", "[[]")) for glob in globs)


@lru_cache(maxsize=4096)
def family(name: str) -> str:
    """The name less any shard index, since tests move between shards. `shard 2/4` is one, and `(3.12)` is not."""
    return _LEFT_OVER.sub("", _SHARD.sub("", name))
