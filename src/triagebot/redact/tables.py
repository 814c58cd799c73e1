"""The rules of `patterns/knowledge/secrets.yml`, which are read and compiled only when a line needs them."""

import re
from functools import cache
from typing import Any

from .. import knowledge

Rule = dict[str, Any]

_CUED_TABLES = ("secret-shapes", "secret-arguments", "name-cues")
_COMMONEST_LAST = "xwkvybh_gfmup-:.d/clrnioaste $"  # of the characters in logs


def rules(table: str) -> list[Rule]:
    found: list[Rule] = knowledge.entries()[table]["rules"]
    return found


@cache
def regex(source: str) -> re.Pattern[str]:
    """Compile a regex that may name shared parts, as in `{quote}`."""
    return re.compile(_expanded(source))


def _expanded(source: str) -> str:
    parts = knowledge.entries()["secret-parts"]["parts"]
    return re.sub(r"\{([a-z-]+)\}", lambda part: _expanded(parts[part[1]]), source)


def cued_rules(text: str) -> set[tuple[str, int]]:
    """Return the table and the index of each rule that has a cue in this line. Most lines have none."""
    lowered, any_cue, at = text.lower(), _any_cue(), 0
    tails: set[str] = set()
    while tail := any_cue.search(lowered, at):
        tails.add(tail[0])
        at = tail.start() + 1  # cues may overlap
    return {rule for tail in tails for cue, rule in _cues_within(tail) if cue in lowered}


def one_of(cues: list[str]) -> str:
    """Return a regex that finds any of these cues, and matches it from its rarest character on.

    `re` skips quickly over characters that start no alternative, so this is much faster than a plain list.
    """
    endings: dict[str, list[str]] = {}
    for cue in sorted(set(cues), key=lambda cue: (-len(_tail(cue)), cue)):
        tail = _tail(cue)
        whole = f"(?<={re.escape(cue.rstrip('$'))})" if tail != cue else ""
        endings.setdefault(tail[0], []).append(re.escape(tail[1:]) + whole)
    choices = (f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in endings.items())
    return "|".join(choices).replace(r"\$", "(?![a-z])")


def _tail(cue: str) -> str:
    rarest = min(cue, key=_COMMONEST_LAST.find)
    return cue[cue.index(rarest) :]


@cache
def _cues() -> list[tuple[str, tuple[str, int]]]:
    numbered = ((table, index, rule) for table in _CUED_TABLES for index, rule in enumerate(rules(table)))
    return [(cue, (table, index)) for table, index, rule in numbered for cue in rule["cues"]]


@cache
def _any_cue() -> re.Pattern[str]:
    return re.compile(one_of([cue for cue, _ in _cues()]))


@cache
def _cues_within(tail: str) -> list[tuple[str, tuple[str, int]]]:
    """Return the cues that may be where this tail was found. The regex reports only the longest."""
    return [(cue.rstrip("$"), rule) for cue, rule in _cues() if tail.startswith(_tail(cue).rstrip("$"))]
