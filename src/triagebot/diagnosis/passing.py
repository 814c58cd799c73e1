"""What a passing run prints too, and so is no failure."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from .failure import Failure, Ledger, Sighting
from .scan import Scan
from .signature import normalise


class Familiar:
    def __init__(self, passing: Sequence[Scan]) -> None:
        self._passing = passing

    def has_line(self, text: str) -> bool:
        return bool(self._passing) and normalise(text) in self._lines

    def without(self, sightings: list[Sighting], ledger: Ledger) -> list[Sighting]:
        """Sightings of one failure go only if a passing run has as many. One more may be the real thing."""
        alike: dict[tuple[str, str], list[Sighting]] = {}
        for each in sightings if self._passing else ():
            if each.rank in ("cause", "symptom"):
                alike.setdefault(_identity(each), []).append(each)
        dropped = {each for key, group in alike.items() if len(group) <= self._sightings[key] for each in group}
        for each in dropped:
            ledger.note(each, "is printed by a passing run too")
        return [each for each in sightings if each not in dropped]

    @cached_property
    def _lines(self) -> set[str]:
        texts = {hit.matches[0].text for scan in self._passing for hit in scan.hits}
        tails = [step.tail for scan in self._passing for step in scan.outline.steps if step.tail]
        return set(map(normalise, texts | {text for tail in tails for _, text in tail.lines()}))

    @cached_property
    def _sightings(self) -> Counter[tuple[str, str]]:
        most: Counter[tuple[str, str]] = Counter()
        for scan in self._passing:
            sightings = (Sighting(m.line, m.text, hit.passage, m) for hit in scan.hits for m in hit.matches)
            most |= Counter(_identity(each) for each in sightings if each.rank in ("cause", "symptom"))
        return most


def _identity(sighting: Sighting) -> tuple[str, str]:
    return Failure.of(sighting).signature, normalise(sighting.captures.get("file", ""))
