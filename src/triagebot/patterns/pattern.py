"""One pattern, as the engine uses it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from ..model.findings import TEST, KnownIssue
from ..model.names import is_listed
from ..model.testnames import is_named
from .literals import spelled_out

Spec = Mapping[str, Any]  # as the schema describes it

_PRECEDENCE = ("note", "hint", "roll-up", "symptom", "cause", "detail", "retried")


def listed(value: Any) -> tuple[Any, ...]:
    """Return a YAML value that may be absent, one item or a list, as a tuple."""
    if value is None:
        return ()
    return tuple(value) if isinstance(value, list) else (value,)


@dataclass(frozen=True)
class Lookup:
    """A search of the lines on one side of a match."""

    regexes: tuple[str, ...]
    direction: int
    within: int
    until: tuple[str, ...]
    takes_all: bool
    presence: str
    shared: bool

    @classmethod
    def of(cls, spec: Spec) -> "Lookup":
        return cls(
            regexes=listed(spec.get("after") or spec["before"]),
            direction=1 if "after" in spec else -1,
            within=spec.get("within", 10),
            until=listed(spec.get("until")),
            takes_all=spec.get("all", False),
            presence=spec.get("presence", "optional"),
            shared=spec.get("shared", False),
        )


class Pattern:
    """A pattern. Most meet no line of a given log, so little is worked out before it is asked for."""

    def __init__(self, spec: Spec, literals: list[list[str] | None], origin: str, bundled: bool) -> None:
        self.spec, self.origin, self.bundled = spec, origin, bundled
        self.id: str = spec["id"]
        self.tool = self.id.partition(".")[0]
        self.regexes: tuple[str, ...] = listed(spec.get("match"))
        self.literals = literals  # for each regex
        self.rank: str = spec.get("rank", "cause")
        self.category: str = spec.get("category", "other")
        self.transient: bool = spec.get("transient", False)
        self.is_quarantine = "tests" in spec
        self.is_exact: bool = spec.get("exact", False)
        self.generic: bool = spec.get("generic", self.rank == "roll-up")

    def __repr__(self) -> str:
        return f"Pattern({self.id})"

    def texts(self, key: str) -> tuple[str, ...]:
        """Return the value of a key that takes one text or several."""
        return listed(self.spec.get(key))

    @cached_property
    def unless(self) -> tuple[str, ...]:
        return self.texts("unless")

    @cached_property
    def lookups(self) -> tuple[Lookup, ...]:
        return tuple(map(Lookup.of, self.spec.get("context", ())))

    @cached_property
    def known_issue(self) -> KnownIssue | None:
        if "verdict" not in self.spec:
            return None
        expires = date.fromisoformat(self.spec["expires"]) if "expires" in self.spec else None
        return KnownIssue(self.id, self.spec["verdict"], self.spec.get("url"), expires, self.is_quarantine)

    @cached_property
    def precedence(self) -> tuple[tuple[int, ...], ...]:
        """Return a sort key for each regex. Of the patterns that match one line, the greatest wins it.

        A failed test comes before a transient error: a test that fails with a network error is still that test.
        """
        rank = _PRECEDENCE.index(self.rank) if self.rank in _PRECEDENCE else len(_PRECEDENCE)
        is_test = self.category == TEST and self.rank in ("cause", "detail", "retried")
        kind = (not self.bundled, self.rank in ("noise", "retried"), is_test, self.transient, rank)
        return tuple((*kind, spelled_out(source)) for source in self.regexes)

    @cached_property
    def is_note(self) -> bool:
        """Return True if it says how far a tool got, whatever else it says."""
        return self.rank == "note" or "not-run" in self.spec or bool(self.spec.get("tally"))

    @property
    def is_limited(self) -> bool:
        return "jobs" in self.spec or "steps" in self.spec

    def names(self, test: str) -> bool:
        return any(is_named(test, glob, self.is_exact) for glob in self.texts("tests"))

    def applies(self, job: str | None, step: str | None) -> bool:
        return _allows(self.texts("jobs"), job) and _allows(self.texts("steps"), step)


def _allows(globs: tuple[str, ...], name: str | None) -> bool:
    return not globs or (name is not None and is_listed(name, globs))
