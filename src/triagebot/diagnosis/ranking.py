"""Which failure is the headline. A score is a sum of named reasons, so that `--explain` can show them."""

import math

from ..model.findings import CRASH, DETERMINISTIC, SANITIZER, TEST
from .failure import Failure
from .steps import FailedStep

SERIES_GAP = 1_000  # lines; errors further apart come from different commands. Tests take longer

_TELLING_CATEGORIES = {TEST, CRASH, SANITIZER, *DETERMINISTIC}


def score(failures: list[Failure], step: FailedStep, position: int) -> None:
    """`position` counts the failed steps before this one, whose knock-on it may be."""
    ends = _series_ends(failures)
    for failure in failures:
        reasons = failure.reasons
        reasons |= _standing(failure)
        if not failure.guess:
            if failure.main.category in _TELLING_CATEGORIES:
                reasons[f"of the category {failure.main.category}"] = 8
            reasons["distance from the end"] = -round(1.5 * math.log2(1 + max(step.end - ends[failure], 0)), 1)
        if position:
            reasons["after another failed step"] = -15
        if step.part and step.part.is_cleanup:
            reasons["in a clean-up step"] = -50


def _standing(failure: Failure) -> dict[str, float]:
    if failure.generic:
        return {"generic": 0 if failure.guess or failure.main.rank == "roll-up" else 30}
    if failure.guess:
        return {"a guess": 40}
    if failure.lived_through:
        return {"a symptom that the step lived through": 55}
    return {f"a {failure.main.rank}": 100 if failure.main.rank == "cause" else 85}


def _series_ends(failures: list[Failure]) -> dict[Failure, int]:
    """A tool's errors are one series. The series that runs nearest the end stopped the step, and its first began it."""
    ends: dict[Failure, int] = {}
    below: dict[str, Failure] = {}
    for failure in sorted(failures, key=lambda each: -each.main.line):
        category, own = failure.main.category, max(each.line for each in failure.sightings)
        following = below.get(category)
        continues = following and (category == TEST or following.main.line - own <= SERIES_GAP)
        ends[failure] = max(own, ends[following]) if following and continues else own
        below[category] = failure
    return ends
