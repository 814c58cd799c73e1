"""Lines that no pattern knows, by how likely each is to be the failure. A tool we never heard of gets only this."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from . import phrasing
from .failure import Failure, Ledger, Sighting, spanned
from .signature import without_numbers
from .steps import FailedStep

MOST_GUESSES = 3
GAP = 12  # lines; candidates no further apart are one block
LAST_LINES = 8  # of a step, which are part of a guess's signature


@dataclass(frozen=True)
class Guesser:
    step: FailedStep
    sightings: list[Sighting]
    is_familiar: Callable[[str], bool]  # a passing run prints this line too
    is_noise: Callable[[int, str], bool]
    ledger: Ledger

    def guesses(self, after: int = 0) -> list[Failure]:
        """Lines that say what is wrong, the likeliest first."""
        candidates = [each for each in self._candidates() if each.line > after]
        ends = _block_ends(candidates)
        telling = [each for each in candidates if not phrasing.only_sums_up(each.text) or self._is_marked(each)]
        failures = [Failure(each, guess=True, reasons=self._reasons(each, ends[each.line])) for each in telling]
        for failure in failures:
            self.ledger.note(failure.main, "is a less likely guess", failure.score)
        chosen = sorted(failures, key=lambda each: (-each.score, each.main.line))[:MOST_GUESSES]
        if chosen:
            # One line may read the same for two failures, so the rest of what was said must agree too.
            said = [each.text for each in telling if not _is_minor(each.text)]
            said += [text for _, text in self._plain_tail()[-LAST_LINES:]]
            chosen[0].surroundings = (*sorted(set(map(without_numbers, said))), *_introduced_by(chosen[0].main))
        return chosen

    def strays(self, failures: list[Failure]) -> list[Failure]:
        """Alarming lines that none of the step's failures accounts for, the last first."""
        candidates = self._candidates()
        telling = [each for failure in failures for each in failure.sightings]
        telling += [each for each in self.sightings if each.rank not in ("hint", "detail")]
        told = spanned({each.line for each in candidates}, telling)
        return [
            Failure(each, guess=True, stray=True)
            for each in reversed(candidates)
            if each.line not in told and each.rank != "detail" and not each.is_transient and _stands_out(each)
        ]

    def last_words(self) -> Failure | None:
        """With nothing that says what is wrong: a roll-up that names something, else the step's last message."""
        roll_ups = [each for each in self.sightings if each.rank == "roll-up"]
        tools = [each for each in roll_ups if each.category != "runner"]
        named = next((each for each in tools if each.captures.keys() - {"code", "failures"}), None)
        plain, part = self._plain_tail(), self.step.part
        if plain and part and part.tail and not named:
            return Failure(Sighting(*_last_message(plain), part.tail), generic=True, guess=True)
        roll_up = named or next(iter(tools or roll_ups), None)
        return Failure(roll_up, captures=dict(roll_up.captures), generic=True) if roll_up else None

    def _plain_tail(self) -> list[tuple[int, str]]:
        roll_ups = {each.line for each in self.sightings if each.rank == "roll-up"}
        lines = [line for line in self.step.tail[-40:] if line[0] not in roll_ups and not self.is_noise(*line)]
        return [line for line in lines if not self.is_familiar(line[1])] or lines

    def _candidates(self) -> list[Sighting]:
        found = {each.line: each for each in self.sightings if each.rank in ("hint", "detail") or each.is_transient}
        matched, part = {each.line for each in self.sightings}, self.step.part
        for number, text in self.step.tail:
            if number not in matched and part and part.tail:
                stands_out = number in part.errors or phrasing.is_alarming(text) or phrasing.names_place(text)
                if stands_out and not self.is_noise(number, text):
                    found[number] = Sighting(number, text, part.tail)
        candidates = []
        for line in sorted(found):
            if self.is_familiar(found[line].text):
                self.ledger.note(found[line], "is printed by a passing run too")
            else:
                candidates.append(found[line])
        return candidates

    def _is_marked(self, sighting: Sighting) -> bool:
        return bool(self.step.part and sighting.line in self.step.part.errors)

    def _reasons(self, sighting: Sighting, block_end: int) -> dict[str, float]:
        text, end = sighting.text, self.step.end
        reasons = {
            "a catch-all matches": 8.0 * (sighting.match is not None),
            "the runner marked it": 10.0 * self._is_marked(sighting),
            "says something is wrong": 4.0 * (sighting.match is not None or phrasing.is_alarming(text)),
            "names a place": 2.0 * phrasing.names_place(text),
            "is a warning": -7.0 * phrasing.is_warning(text),
            "is a stack frame": -6.0 * phrasing.is_frame(text),
            "is a logger's record": -3.0 * phrasing.is_logged(text),
            "points elsewhere": -6.0 * phrasing.points_elsewhere(text),
            "its block's distance from the end": -round(1.5 * math.log2(1 + max(end - block_end, 0)), 1),
        }
        return {why: points for why, points in reasons.items() if points}


def _block_ends(candidates: list[Sighting]) -> dict[int, int]:
    """For each candidate, where its block ends. Errors come in blocks and in series, and the first is the cause."""
    ends: dict[int, int] = {}
    series: dict[str, int] = {}
    below = None
    for each in reversed(candidates):
        own = ends[below] if below is not None and below - each.line <= GAP else each.line
        shape = phrasing.shape(each.text)
        ends[each.line] = series[shape] = max(own, series.get(shape, 0) if each.match else 0)
        below = each.line
    return ends


def _stands_out(sighting: Sighting) -> bool:
    return (sighting.match is not None or phrasing.is_alarming(sighting.text)) and not _is_minor(sighting.text)


def _is_minor(text: str) -> bool:
    return phrasing.is_warning(text) or phrasing.is_logged(text) or _is_aside(text)


def _is_aside(text: str) -> bool:
    return phrasing.is_frame(text) or phrasing.points_elsewhere(text) or phrasing.only_sums_up(text)


def _last_message(lines: list[tuple[int, str]]) -> tuple[int, str]:
    """The last line that is neither indented nor an aside."""
    telling = [each for each in lines if not _is_aside(each[1])]
    return ([each for each in telling[-GAP:] if not each[1][0].isspace()] or telling or lines)[-1]


def _introduced_by(sighting: Sighting) -> list[str]:
    """A line that ends in a colon says little without those below it."""
    below = [text for number, text in sighting.passage.lines() if number > sighting.line and text.strip()]
    return below[:5] if sighting.text.endswith(":") else []
