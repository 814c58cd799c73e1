"""A failure while it is being worked out: the matched lines that tell of it, and what became of the others."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from ..logs.stream import Passage
from ..model.findings import TEST, Considered, KnownIssue
from ..patterns import fill
from ..patterns.matcher import Match
from ..patterns.pattern import Pattern
from ..redact import redact
from .signature import signature, without_numbers
from .sites import locate

# Captures that say where a failure is, or what to show with it, and not which failure it is.
_INCIDENTAL = frozenset({"file", "line", "column", "frame", "failures"})


@dataclass(eq=False)
class Sighting:
    """One line, and the pattern that speaks for it. A guess has none."""

    line: int
    text: str
    passage: Passage
    match: Match | None = None
    otherwise: Match | None = None  # what the line is, should it prove not to be transient

    @property
    def pattern(self) -> Pattern | None:
        return self.match.pattern if self.match else None

    @property
    def rank(self) -> str:
        return self.match.pattern.rank if self.match else "hint"

    @property
    def category(self) -> str:
        return self.match.pattern.category if self.match else "other"

    @property
    def captures(self) -> dict[str, str]:
        return self.match.captures if self.match else {}

    @property
    def span(self) -> range:
        return range(self.match.first, self.match.last + 1) if self.match else range(self.line, self.line + 1)

    def owns(self, line: int) -> bool:
        return self.match.owns(line) if self.match else line == self.line

    @property
    def is_transient(self) -> bool:
        return bool(self.match and self.match.pattern.transient)

    @property
    def is_test(self) -> bool:
        return self.category == TEST and "test" in self.captures


def spanned(lines: set[int], sightings: Iterable[Sighting]) -> set[int]:
    """Those of the lines that belong to one of the sightings. All the lines of them all can be very many."""
    return {line for each in sightings for line in each.span if line in lines and each.owns(line)}


@dataclass(eq=False)
class Failure:
    main: Sighting
    others: list[Sighting] = field(default_factory=list)  # the same failure, told elsewhere in the step
    captures: dict[str, str] = field(default_factory=dict)
    surroundings: tuple[str, ...] = ()  # more text that tells it from others
    frames: tuple[str, ...] = ()
    generic: bool = False
    guess: bool = False
    stray: bool = False
    ended_step: bool = False
    lived_through: bool = False  # the step went on long after it
    known_issue: KnownIssue | None = None
    reasons: dict[str, float] = field(default_factory=dict)  # what makes up its score

    @classmethod
    def of(cls, main: Sighting) -> "Failure":
        site = locate(main.captures, main.category)
        return cls(
            main,
            captures=site.captures,
            surroundings=site.identity,
            frames=site.frames,
            generic=bool(main.pattern and main.pattern.generic) and not site.identity,
            guess=main.rank == "hint",
        )

    @property
    def sightings(self) -> list[Sighting]:
        return [self.main, *self.others]

    @property
    def score(self) -> float:
        return sum(self.reasons.values())

    @cached_property
    def signature(self) -> str:
        pattern = self.main.pattern
        if self.stray:
            return signature("stray", [without_numbers(self.main.text)])
        if pattern is None or self.guess:
            return signature("guess", [self.main.text, *self.surroundings])
        if "signature" in pattern.spec:
            parts = fill.plain(pattern.spec["signature"], self.captures).split("\n")
        elif self.main.is_test:
            parts = [part for key in ("test", "message", "detail") for part in self.captures.get(key, "").split("\n")]
        else:
            parts = [self._without_place(), *self._from_other_lines()]
        return signature(TEST if self.main.is_test else pattern.id, [*parts, *self.surroundings])

    def _without_place(self) -> str:
        text = self.main.text
        for name in ("file", "line", "column"):
            if name in self.captures and self.main.match and name not in self.main.match.from_context:
                text = text.replace(self.captures[name], "", 1)
        return text

    def _from_other_lines(self) -> list[str]:
        names = sorted(set(self.main.match.from_context if self.main.match else ()) - _INCIDENTAL)
        return [part for name in names for part in self.captures[name].split("\n")]


class Ledger:
    """Why each candidate line was set aside, for `--explain`."""

    def __init__(self) -> None:
        self._entries: list[tuple[Sighting, str, float | None]] = []

    def note(self, sighting: Sighting, outcome: str, score: float | None = None) -> None:
        self._entries.append((sighting, outcome, score))

    def entries(self) -> tuple[Considered, ...]:
        latest = {sighting.line: (sighting, outcome, score) for sighting, outcome, score in self._entries}
        return tuple(
            Considered(line, redact(each.text), each.pattern.id if each.pattern else None, outcome, score)
            for line, (each, outcome, score) in sorted(latest.items())
        )
