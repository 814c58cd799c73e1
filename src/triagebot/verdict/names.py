"""What "this job" means in another run."""

import re
from functools import lru_cache

_SHARD = re.compile(
    r"(?i)\b(?:shard|split|chunk|partition|slice)[ _:=#-]*\d+(?:\s*(?:/|of|,|-)\s*\d+)?\b"
    r"|(?<![\w./])\d+\s*(?:/|of)\s*\d+(?![\w./])"
)


@lru_cache(maxsize=4096)
def family(name: str) -> str:
    """The name less any shard index, since tests move between shards. `shard 2/4` is one, and `(3.12)` is not."""
    return _SHARD.sub("*", name)
