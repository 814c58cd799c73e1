"""Which failure is the headline. A score is a sum of named reasons, so that `--explain` can show them."""

import math

from ..model.findings import CRASH, DETERMINISTIC, SANITIZER, TEST
from .failure import Failure
from .steps import FailedStep

_TELLING_CATEGORIES = {TEST, CRASH, SANITIZER, *DETERMINISTIC}


def score(failures: list[Failure], step: FailedStep, position: int) -> None:
    """`position` counts the failed steps before this one, whose knock-on it may be."""
    end = step.tail[-1][0] if step.tail else 0
    # A tool's errors are one series. The series that runs nearest the end stopped the step, and its first began it.
    series_end = {_series(each): max(s.line for s in each.sightings) for each in sorted(failures, key=_last_line)}
    for failure in failures:
        reasons = failure.reasons
        if failure.generic:
            reasons["generic"] = 0
        elif failure.guess:
            reasons["a guess"] = 40
        else:
            reasons[f"a {failure.main.rank}"] = 100 if failure.main.rank == "cause" else 85
        if not failure.guess:
            if failure.main.category in _TELLING_CATEGORIES:
                reasons[f"of the category {failure.main.category}"] = 8
            distance = max(end - series_end[_series(failure)], 0)
            reasons["distance from the end"] = -round(1.5 * math.log2(1 + distance), 1)
        if position:
            reasons["after another failed step"] = -15
        if step.part and step.part.is_cleanup:
            reasons["in a clean-up step"] = -50


def _series(failure: Failure) -> str:
    return failure.main.category


def _last_line(failure: Failure) -> int:
    return max(each.line for each in failure.sightings)
