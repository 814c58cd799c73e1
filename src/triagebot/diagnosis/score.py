"""Which failure is the headline. A score is a sum of named reasons, so that `--explain` can show them."""

import math
from collections import Counter
from collections.abc import Mapping

from ..model.findings import DETERMINISTIC, RUNNER, TEST
from .candidates import Candidate
from .pool import Pool

SERIES_GAP = 1_000  # lines; errors further apart come from different commands. Tests take longer
FLOOD = 30  # symptoms of one pattern; a program that prints so many survives them

# A step that runs after a failure to gather logs or to report it does not fail in these ways.
_OWN_WORK = (TEST, *DETERMINISTIC)

# Set by hand: they put kinds of evidence in order, and few labelled logs have two kinds that compete.
WEIGHTS = {
    "a cause": 100,
    "a symptom": 85,
    "only an attachment has it": 65,
    "a guess": 35,
    "generic": 30,
    "distance from the end": -1.5,
    "after another failed step": -15,
    "may follow from an earlier step's failure": -100,
    "the step lived through it": -30,
    "one of a flood": -30,
    "the step said that it went on": -70,
}

# For lines that no pattern knows. `benchmarks/fit.py` fits these on labelled logs, and prints this table.
GUESS_WEIGHTS = {
    "the runner marked it": 9.4,
    "a catch-all matches": 8.3,
    "says something is wrong": 1.5,
    "names a file": 4.0,
    "heads indented lines": 4.4,
    "is a wrapper": -1.2,
    "is a warning": -6.2,
    "is a stack frame": -6.1,
    "is a logger's record": -3.9,
    "points elsewhere": -6.0,
    "says that work goes on": -6.1,
    "its block's distance from the end": -0.5,
}


def ranked(pool: Pool) -> list[Candidate]:
    """Return the shown candidates, best first."""
    earlier: list[Candidate] = []
    for step, candidates in pool.by_step.items():
        shown = [candidate for candidate in candidates if candidate.shown]
        ends = _series_ends(shown)
        symptoms = Counter(candidate.pattern for candidate in shown if candidate.rank == "symptom")
        for candidate in shown:
            candidate.traits["one of a flood"] = symptoms[candidate.pattern] > FLOOD
            if not candidate.is_guess:
                candidate.traits["distance from the end"] = doublings(step.end - ends[candidate])
            candidate.traits["the step said that it went on"] = candidate.outlived
            candidate.traits["after another failed step"] = bool(earlier)
            if candidate.category not in _OWN_WORK and any(failure.category != RUNNER for failure in earlier):
                candidate.traits["may follow from an earlier step's failure"] = 1
        if step.ends_in_failure:
            earlier += shown[:1]
    shown = pool.shown()
    for candidate in shown:
        candidate.reasons = weighed(_standing(candidate) | candidate.traits) | candidate.reasons
    for wrapper in shown:
        if (reason := wrapper.wraps) and reason.score <= wrapper.score:
            wrapper.reasons[f"only passes on line {reason.line}"] = round(reason.score - wrapper.score - 1, 1)
    return sorted(shown, key=lambda candidate: -candidate.score)


def weighed(traits: Mapping[str, float]) -> dict[str, float]:
    weights = WEIGHTS | GUESS_WEIGHTS
    return {trait: round(weights[trait] * amount, 1) for trait, amount in traits.items() if amount}


def doublings(count: int) -> float:
    """Put a count on a logarithmic scale, since the hundredth line matters less than the second."""
    return math.log2(1 + max(count, 0))


def _standing(candidate: Candidate) -> dict[str, float]:
    if candidate.generic:
        return {"generic": not (candidate.is_guess or candidate.rank == "roll-up")}
    if candidate.is_guess:
        return {"a guess": 1}
    if not candidate.line:
        return {"only an attachment has it": 1}
    return {"a cause" if candidate.rank == "cause" else "a symptom": 1}


def _series_ends(failures: list[Candidate]) -> dict[Candidate, int]:
    """Map each failure to the last line of its series, which is a run of nearby failures of one category.

    The series that ends nearest the step's end stopped the step, and its first failure is the cause.
    """
    ends: dict[Candidate, int] = {}
    below: dict[str, Candidate] = {}
    for failure in sorted(failures, key=lambda candidate: -candidate.line):
        own = max(mention.line for mention in failure.mentions)
        following = below.get(failure.category)
        if following and (failure.category == TEST or following.line - own <= SERIES_GAP):
            own = max(own, ends[following])
        ends[failure] = own
        below[failure.category] = failure
    return ends
