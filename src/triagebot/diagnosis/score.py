"""Which failure is the headline. A score is a sum of named reasons, so that `--explain` can show them."""

import math

from ..model.findings import TEST
from .candidates import Candidate, Pool

SERIES_GAP = 1_000  # lines; errors further apart come from different commands. Tests take longer


def ranked(pool: Pool) -> list[Candidate]:
    """The shown candidates, best first."""
    for position, (step, candidates) in enumerate(pool.by_step.items()):
        shown = [candidate for candidate in candidates if candidate.shown]
        ends = _series_ends(shown)
        for candidate in shown:
            if not candidate.is_guess:
                candidate.reasons["distance from the end"] = nearness(step.end - ends[candidate])
            if position:
                candidate.reasons["after another failed step"] = -15
            if step.part and step.part.is_cleanup:
                candidate.reasons["in a clean-up step"] = -50
    shown = pool.shown()
    for candidate in shown:
        candidate.reasons = _standing(candidate) | candidate.reasons
    return sorted(shown, key=lambda candidate: -candidate.score)


def nearness(distance: int) -> float:
    return -round(1.5 * math.log2(1 + max(distance, 0)), 1)


def _standing(candidate: Candidate) -> dict[str, float]:
    if candidate.generic:
        return {"generic": 0 if candidate.is_guess or candidate.rank == "roll-up" else 30}
    if candidate.is_guess:
        return {"a guess": 40}
    if not candidate.line:
        return {"only an attachment has it": 65}
    return {f"a {candidate.rank}": 100 if candidate.rank == "cause" else 85}


def _series_ends(failures: list[Candidate]) -> dict[Candidate, int]:
    """A tool's errors are one series. The series that runs nearest the end stopped the step, and its first began it."""
    ends: dict[Candidate, int] = {}
    below: dict[str, Candidate] = {}
    for failure in sorted(failures, key=lambda candidate: -candidate.line):
        own = max(telling.line for telling in failure.tellings)
        following = below.get(failure.category)
        continues = following and (failure.category == TEST or following.line - own <= SERIES_GAP)
        ends[failure] = max(own, ends[following]) if following and continues else own
        below[failure.category] = failure
    return ends
