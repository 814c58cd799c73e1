"""What "this job" means in another run."""

import re
from collections.abc import Iterable
from functools import lru_cache

_SHARD = re.compile(
    r"(?i)[ ,_:/-]*(?:(?<![a-z])(?:shard|split|chunk|partition|slice)[ _:=#-]*\d+(?:[ _-]*(?:/|of)[ _-]*\d+)?(?![\d.])"
    r"|(?<![\w./])\d+ *(?:/|of) *\d+(?![\w./]))"
)
_INDEX = r"(?<!\d)(?<!\d\.)((?:(?!\d\.\d)[^\s,()])+)(?!\.?\d)"  # one value, and no part of a version
_LEFT_OVER = re.compile(r" *(?:\(\)|\[\])|(?<=[(\[]), *")


@lru_cache(maxsize=4096)
def family(name: str, shards: tuple[str, ...]) -> str:
    """Return a job's name without its shard, since tests move between shards. `2/4` is a shard, and `3.12` is not.

    `shards` is the setting of that name: job names in which `{shard}` marks the index.
    """
    if found := next(filter(None, (_as_regex(form).fullmatch(name) for form in shards)), None):
        return _LEFT_OVER.sub("", name[: found.start(1)].rstrip(" ,_:/-") + name[found.end(1) :])
    return _LEFT_OVER.sub("", _SHARD.sub("", name))


def _as_regex(form: str) -> re.Pattern[str]:
    before, _, after = (re.escape(part).replace(r"\*", ".*?") for part in form.partition("{shard}"))
    return re.compile(before + _INDEX + after)


def numbered_alike(name: str, names: Iterable[str]) -> set[str]:
    """Return the jobs of its matrix that differ only in a value that counts up from 0 or 1, as shards do."""
    ours, found = _matrix(name), set[str]()
    if len(ours) == 1:
        return found
    others = {other: values for other in names if len(values := _matrix(other)) == len(ours)}
    for at in range(1, len(ours)):
        rest = ours[:at] + ours[at + 1 :]
        numbers = {other: values[at] for other, values in others.items() if values[:at] + values[at + 1 :] == rest}
        if any(set(numbers.values()) == set(map(str, range(first, first + len(numbers)))) for first in (0, 1)):
            found |= numbers.keys() - {name}
    return found


def are_matrix_siblings(one: str, other: str) -> bool:
    """Return True if the names differ only in the values that GitHub puts in brackets after a matrix job's name."""
    return one != other and "(" in one and "(" in other and _matrix(one)[0] == _matrix(other)[0]


def _matrix(name: str) -> list[str]:
    """Split `test (linux, 3.12)` into the job's name and its matrix values."""
    named = re.fullmatch(r"(.+?) \((.+)\)(.*)", name)
    return [named[1] + named[3], *named[2].split(", ")] if named else [name]
