"""What a passing run prints too, and so is no failure."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from .failure import Failure, Sighting
from .scan import Scan
from .signature import normalise


class Familiar:
    def __init__(self, passing: Sequence[Scan]) -> None:
        self._passing = passing

    def has_line(self, text: str) -> bool:
        return bool(self._passing) and normalise(text) in self._lines

    def has_all(self, alike: list[Sighting]) -> bool:
        """Sightings of one failure are familiar only if a passing run has as many. One more may be the real thing."""
        return len(alike) <= self._sightings[identity(alike[0])]

    def __bool__(self) -> bool:
        return bool(self._passing)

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
            most |= Counter(identity(each) for each in sightings if each.rank in ("cause", "symptom"))
        return most


def identity(sighting: Sighting) -> tuple[str, str]:
    return Failure.of(sighting).signature, normalise(sighting.captures.get("file", ""))
