"""Where no pattern knows the failure, the likeliest lines. This is all that a tool we never heard of gets."""

import math
import re
from collections.abc import Callable

from .failure import Failure, Ledger, Sighting
from .steps import FailedStep

MOST_GUESSES = 3
CLOSE = 3  # lines; candidates as close as this are one message

_ALARM = re.compile(
    r"(?i)\b(?:errors?|fail(?:s|ed|ure|ures|ing)?|fatal|exception|panic|cannot|can't|could ?n.t|unable|not found"
    r"|no such|missing|invalid|denied|unexpected|expected|undefined|illegal|mismatch|must|should|forbidden|incorrect"
    r"|wrong|broken|out of date|not up.to.date|timed out|not defined|not allowed|unknown|unsupported|violations?)\b"
)
_ALL_CLEAR = re.compile(
    r"(?i)\b(?:0|no|without) (?:errors?|fail\w+)|(?:errors?|fail\w+)\W{1,3}0\b|^\W*(?:ok|pass(?:ed)?)\b|[✓✔]"
)
_PLACE = re.compile(r"[\w-]\.[A-Za-z][\w.]{0,12}(?::\d+|\(\d+[,)]|,? line \d+)")
_WARNING = re.compile(r"(?i)\bwarn(?:ing)?\b|deprecat")
_FRAME = re.compile(r"^\s+(?:at |from |File \")|:in [`']")

Familiar = Callable[[str], bool]  # whether a passing run prints this line too
IsNoise = Callable[[int, str], bool]


def guesses(
    step: FailedStep, sightings: list[Sighting], familiar: Familiar, is_noise: IsNoise, ledger: Ledger
) -> list[Failure]:
    """Lines that say something is wrong, the likeliest first."""
    candidates = []
    for sighting in _candidates(step, sightings, is_noise):
        if familiar(sighting.text):
            ledger.note(sighting, "is printed by a passing run too")
        else:
            candidates.append(Failure(sighting, guess=True, reasons=_reasons(sighting, step)))
    lines = {each.main.line for each in candidates}
    for failure in candidates:
        if lines & set(range(failure.main.line - CLOSE, failure.main.line)):
            failure.reasons["follows another candidate"] = -2
        ledger.note(failure.main, "is a less likely guess", failure.score)
    chosen = sorted(candidates, key=lambda each: (-each.score, each.main.line))[:MOST_GUESSES]
    if chosen:
        # One line may read the same for two failures, so every other alarming line near the end must agree too.
        near = [each.main.text for each in candidates if not step.tail or each.main.line >= step.tail[0][0]]
        chosen[0].surroundings = (*near, *_introduced_by(chosen[0].main))
    return chosen


def last_words(step: FailedStep, sightings: list[Sighting], is_noise: IsNoise) -> Failure | None:
    """With nothing that says what is wrong: the first roll-up, unless other output is nearer the mark."""
    roll_ups = {each.line: each for each in sightings if each.rank == "roll-up"}
    plain = [(number, text) for number, text in step.tail if number not in roll_ups and not is_noise(number, text)]
    named = next((each for each in roll_ups.values() if each.category != "runner"), None)
    if plain and step.part and step.part.tail and not (named and named.captures.keys() - {"code"}):
        return Failure(Sighting(*plain[-1], step.part.tail), generic=True, guess=True)
    if roll_up := named or next(iter(roll_ups.values()), None):
        return Failure(roll_up, captures=dict(roll_up.captures), generic=True)
    return None


def _candidates(step: FailedStep, sightings: list[Sighting], is_noise: IsNoise) -> list[Sighting]:
    found = {each.line: each for each in sightings if each.rank in ("hint", "detail")}
    matched = {each.line for each in sightings}
    for number, text in step.tail:
        if number not in matched and step.part and step.part.tail:
            alarming = number in step.part.errors or (
                (_ALARM.search(text) or _PLACE.search(text)) and not _ALL_CLEAR.search(text)
            )
            if alarming and not is_noise(number, text):
                found[number] = Sighting(number, text, step.part.tail)
    return [found[line] for line in sorted(found)]


def _reasons(sighting: Sighting, step: FailedStep) -> dict[str, float]:
    text, end = sighting.text, step.tail[-1][0] if step.tail else sighting.line
    reasons = {
        "a catch-all matches": 8.0 * (sighting.match is not None),
        "the runner marked it": 10.0 * bool(step.part and sighting.line in step.part.errors),
        "says something is wrong": 4.0 * bool(_ALARM.search(text)),
        "names a place": 2.0 * bool(_PLACE.search(text)),
        "is a warning": -7.0 * bool(_WARNING.search(text)),
        "is a stack frame": -6.0 * bool(_FRAME.search(text)),
        "distance from the end": -round(1.2 * math.log2(1 + max(end - sighting.line, 0)), 1),
    }
    return {why: points for why, points in reasons.items() if points}


def _introduced_by(sighting: Sighting) -> list[str]:
    """A line that ends in a colon says little without those below it."""
    below = [text for number, text in sighting.passage.lines() if number > sighting.line and text.strip()]
    return below[:5] if sighting.text.endswith(":") else []
