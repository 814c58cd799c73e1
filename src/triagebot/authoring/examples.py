"""Run a pattern's examples and counter-examples through the real scanner."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..diagnosis import Scanner
from ..logs.stream import NotALog
from ..model.lines import Line
from ..patterns.matcher import Match, Matcher
from ..patterns.pattern import Pattern, Spec
from .lines import matches_in, sample_lines

Where = tuple[str, int]


@dataclass(frozen=True)
class Problem:
    """What `patterns test` finds."""

    kind: str  # one word, such as "missing", "noisy" or "wrong"
    where: tuple[str | int, ...]  # within the pattern
    message: str
    fix: str = ""
    fails: bool = True  # otherwise it is a warning


def examples_of(spec: Spec) -> list[tuple[str, Spec]]:
    """Return each example's log, and the captures that it must give."""
    examples = spec.get("examples", ())
    return [(one, {}) if isinstance(one, str) else (one["log"], one.get("captures", {})) for one in examples]


def check_examples(spec: Spec, scanner: Scanner) -> Iterator[Problem]:
    """Check a pattern's examples. `scanner` holds it among all the others, to reveal any that takes its lines."""
    for at, (log, wanted) in enumerate(examples_of(spec)):
        yield from check_example(spec, log, wanted, scanner, ("examples", at))
    for at, log in enumerate(spec.get("counter-examples", ())):
        if own := [match for match, _ in _matches(spec, log, scanner)]:
            message = f"it matches line {own[0].line} of a counter-example."
            yield Problem("noisy", ("counter-examples", at), message, "Spell out more of the line, or add `unless`.")


def check_example(spec: Spec, log: str, wanted: Spec, scanner: Scanner, where: Where) -> Iterator[Problem]:
    found = _matches(spec, log, scanner)
    winning = [match for match, winner in found if match is winner]
    if not found:
        yield _why_unmatched(spec, log, scanner, where)
    elif not winning:
        yield _hidden(found[0][1], where)
    else:
        for name, value in wanted.items():
            if (got := winning[0].captures.get(name)) != str(value):
                message = f"`{name}` is {'not captured' if got is None else repr(got)}, but should be {str(value)!r}."
                yield Problem("wrong", where, message, f"Correct the group (?P<{name}>...), or the example.")


def _why_unmatched(spec: Spec, log: str, scanner: Scanner, where: Where) -> Problem:
    lines = sample_lines(log)
    for match in _alone(spec, lines):
        for noise in scanner.noise(Matcher(lines.get), match.line, match.text):
            return _hidden(noise, where)
    fix = "A pattern sees each line without colours and timestamps. Put a backslash before a literal ( ) [ ] + * or ?."
    if _alone({"id": spec["id"], "match": spec["match"]}, lines):
        fix = "`match` finds a line, so look at `unless` and `context`."
    return Problem("missing", where, "it matches no line of its example.", fix)


def _alone(spec: Spec, lines: dict[int, Line]) -> list[Match]:
    return matches_in(Pattern(spec, [], "", bundled=False), lines)


def _hidden(winner: Match, where: Where) -> Problem:
    message = f"`{winner.pattern.id}` ({winner.pattern.origin}) takes its line."
    return Problem("hidden", where, message, "Narrow that pattern with `unless`, or join the two.")


def _matches(spec: Spec, log: str, scanner: Scanner) -> list[tuple[Match, Match]]:
    """Return the pattern's matches, each with the one that wins its line."""
    if spec.get("rank") == "noise":
        lines = sample_lines(log)
        noise = [match for at, line in lines.items() for match in scanner.noise(Matcher(lines.get), at, line.text)]
        return [(match, match) for match in noise if match.pattern.id == spec["id"]]
    if spec.get("rank") == "note":  # it counts whichever pattern wins its line
        return [(note, note) for note in _alone(spec, sample_lines(log))]
    try:
        scan = scanner.scan([log.encode()])
    except NotALog:
        return []
    own = [(match, hit.matches) for hit in scan.hits for match in hit.matches if match.pattern.id == spec["id"]]
    return [(match, next(rival for rival in rivals if rival is match or _hides(rival, match))) for match, rivals in own]


def _hides(rival: Match, match: Match) -> bool:
    """Return True if the rival takes the line. A known issue only labels one, and a limited one leaves some jobs."""
    return not (rival.pattern.known_issue or match.pattern.known_issue or rival.pattern.is_limited)
