"""Fit the weights of guesses on labelled logs, and print them as `GUESS_WEIGHTS` for diagnosis/score.py.

.venv/bin/python benchmarks/fit.py CORPUS

CORPUS holds `logs/ID.log.gz`, and `logs.jsonl`, whose rows have `id`, `project` and `lines`: the ranges that explain
the failure. Each log is read twice, once without the tools' own patterns, since few logs need a guess with them.
The model is a conditional logit: of a step's guesses, one in a marked range should have the highest score.
"""

import argparse
import gzip
import hashlib
import json
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from triagebot.diagnosis import Circumstances, Scanner, reduce
from triagebot.diagnosis.pool import Pool
from triagebot.diagnosis.score import GUESS_WEIGHTS
from triagebot.diagnosis.steps import failed_steps
from triagebot.patterns.library import Library, PatternFile, bundled_patterns

FOLDS = 5
POINTS = 4  # of score for each unit of log-odds, which keeps guesses between symptoms and generic failures
PULL = 10.0  # towards the priors
REAL = 4  # what a step that needs a guess even with all patterns counts for, since those are what users meet
ROUNDS, STEP = 50, 0.3

# What each trait was thought to be worth. The labels seldom test some, such as the runner's marks.
PRIORS = dict.fromkeys(GUESS_WEIGHTS, 0.0) | {
    "the runner marked it": 10,
    "a catch-all matches": 8,
    "says something is wrong": 4,
    "names a file": 2,
    "is a warning": -7,
    "is a stack frame": -6,
    "is a logger's record": -3,
    "points elsewhere": -6,
    "says that work goes on": -6,
    "its block's distance from the end": -1.5,
}

Weights = Sequence[float]


@dataclass(frozen=True)
class Choice:
    """The guesses of one failed step."""

    project: str
    with_patterns: bool
    traits: list[list[float]]
    right: list[bool]

    def scores(self, weights: Weights) -> list[float]:
        return [sum(map(float.__mul__, traits, weights)) for traits in self.traits]

    def is_won(self, weights: Weights) -> bool:
        scores = self.scores(weights)
        return self.right[scores.index(max(scores))]


def bucket(name: str, of: int) -> int:
    return int(hashlib.sha256(name.lower().encode()).hexdigest(), 16) % of


def choices(corpus: Path, rows: list[dict]) -> Iterator[Choice]:
    tools = tuple(pattern.id for pattern in bundled_patterns() if not pattern.id.startswith(("general.", "runner.")))
    for disabled in ((), tools):
        scanner = Scanner(Library([PatternFile((), disabled)]), compared=False)
        for row in rows:
            scan = scanner.scan([gzip.decompress((corpus / "logs" / f"{row['id']}.log.gz").read_bytes())])
            pool = Pool(scan, Circumstances(), failed_steps(scan, ())[:1])
            reduce.reduce(pool)
            guesses = [candidate for candidate in pool if GUESS_WEIGHTS.keys() <= candidate.traits.keys()]
            if guesses and all(shown.is_guess or shown.generic for shown in pool.shown()):
                traits = [[float(guess.traits[name]) for name in GUESS_WEIGHTS] for guess in guesses]
                right = [any(first <= guess.line <= last for first, last in row["lines"]) for guess in guesses]
                yield Choice(row["project"], not disabled, traits, right)


def fit(training: list[Choice]) -> Weights:
    """By AdaGrad. A project's logs are much alike, so together they count as the root of their number."""
    training = [choice for choice in training if any(choice.right) and not all(choice.right)]
    logs = Counter((choice.project, choice.with_patterns) for choice in training)
    worth = [
        (REAL if choice.with_patterns else 1) / logs[choice.project, choice.with_patterns] ** 0.5 for choice in training
    ]
    priors = [prior / POINTS for prior in PRIORS.values()]
    weights, squares = list(priors), [1e-9] * len(priors)
    for _ in range(ROUNDS):
        slopes = [2 * PULL * (prior - weight) for prior, weight in zip(priors, weights, strict=True)]
        for choice, counts in zip(training, worth, strict=True):
            odds = [math.exp(score) for score in choice.scores(weights)]
            of_all, of_right = sum(odds), sum(odd for odd, right in zip(odds, choice.right, strict=True) if right)
            for traits, odd, right in zip(choice.traits, odds, choice.right, strict=True):
                share = (odd * right / of_right - odd / of_all) * counts
                slopes = [slope + share * trait for slope, trait in zip(slopes, traits, strict=True)]
        for at, slope in enumerate(slopes):
            squares[at] += slope**2
            weights[at] += STEP * slope / math.sqrt(squares[at])
    return [weight * POINTS for weight in weights]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    rows = [row for row in map(json.loads, (corpus / "logs.jsonl").read_text().splitlines()) if row.get("lines")]
    # A third of the projects are set aside, to measure the whole tool on. So is a third of PyTorch's many logs.
    rows = [row for row in rows if bucket(row["id" if row.get("set") == "pytorch" else "project"], 3)]
    found = list(choices(corpus, rows))
    folds = [fit([choice for choice in found if bucket(choice.project, FOLDS) != fold]) for fold in range(FOLDS)]
    measures: dict[str, Callable[[Choice], bool]] = {
        "with the priors": lambda step: step.is_won(list(PRIORS.values())),
        "fitted on other projects": lambda step: step.is_won(folds[bucket(step.project, FOLDS)]),
        "at best": lambda step: any(step.right),
    }
    for patterns, with_patterns in (("With all patterns", True), ("Without the tools' own", False)):
        steps = [choice for choice in found if choice.with_patterns == with_patterns]
        logs = Counter(step.project for step in steps)
        print(f"{patterns}, of {len(steps)} steps in {len(logs)} projects, the best guess is right in")
        for name, is_right in measures.items():
            right = list(filter(is_right, steps))
            share = sum(1 / logs[step.project] for step in right) / len(logs)
            print(f"{len(right):5} ({share:.0%} for the mean project) {name}")
    for name, weight in zip(GUESS_WEIGHTS, fit(found), strict=True):
        print(f'    "{name}": {weight:.1f},')


if __name__ == "__main__":
    main()
