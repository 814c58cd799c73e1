"""Run a pattern's examples and counter-examples through the real scanner."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ..diagnosis import Scanner
from ..logs.stream import NotALog
from ..patterns.matcher import Match, Matcher
from ..patterns.pattern import Spec


@dataclass(frozen=True)
class Problem:
    kind: Literal["missing", "noisy", "wrong", "hidden"]
    where: tuple[str | int, ...]  # within the pattern
    message: str


def check_examples(spec: Spec, scanner: Scanner) -> Iterator[Problem]:
    """`scanner` holds the pattern among all the others, so that one which hides it shows."""
    for at, example in enumerate(spec.get("examples", ())):
        log, wanted = (example, {}) if isinstance(example, str) else (example["log"], example.get("captures", {}))
        yield from _check_example(spec, log, wanted, scanner, ("examples", at))
    for at, log in enumerate(spec.get("counter-examples", ())):
        if own := [match for match, _ in _matches(spec, log, scanner)]:
            yield Problem("noisy", ("counter-examples", at), f"it matches line {own[0].line} of a counter-example")


def _check_example(spec: Spec, log: str, wanted: Spec, scanner: Scanner, where: tuple[str, int]) -> Iterator[Problem]:
    found = _matches(spec, log, scanner)
    speaking = [match for match, winner in found if match is winner or match.pattern.known_issue]
    if not found:
        yield Problem("missing", where, "it matches no line of its example, or a noise pattern does too")
    elif not speaking:
        yield Problem("hidden", where, f"`{found[0][1].pattern.id}` takes the line of its example")
    else:
        for name, value in wanted.items():
            if (got := speaking[0].captures.get(name)) != str(value):
                yield Problem("wrong", where, f"`{name}` is {got!r}, not {str(value)!r}")


def _matches(spec: Spec, log: str, scanner: Scanner) -> list[tuple[Match, Match]]:
    """The pattern's matches, each with the one that speaks for its line."""
    if spec.get("rank") == "noise":
        lines = dict(enumerate(log.split("\n"), 1))
        noise = [scanner.is_noise(Matcher(lines.get), number, text) for number, text in lines.items()]
        return [(match, match) for match in noise if match and match.pattern.id == spec["id"]]
    try:
        hits = scanner.scan([log.encode()]).hits
    except NotALog:
        return []
    return [(match, hit.matches[0]) for hit in hits for match in hit.matches if match.pattern.id == spec["id"]]
