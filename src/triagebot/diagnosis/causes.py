"""Of the lines that patterns match in one failed step, which are failures, and which only repeat or wrap them."""

import re
from bisect import bisect_left
from collections.abc import Callable

from ..model.findings import CRASH, RUNNER_LOST, SANITIZER, TEST
from . import failed_tests, phrasing
from .failure import Failure, Ledger, Sighting, spanned

NEAR = 30  # lines within which a symptom is taken to follow from the cause above it
RETRY_REACH = 10
_STRENGTH = {"cause": 2, "symptom": 1}
_STANDS_ALONE = (TEST, CRASH, SANITIZER, RUNNER_LOST)  # even in the midst of another failure's output

IsChatter = Callable[[int, str], bool]


def find_causes(
    sightings: list[Sighting], tail: list[tuple[int, str]], is_noise: IsChatter, ledger: Ledger
) -> list[Failure]:
    """`tail` is the step's last lines. Hints and roll-ups are left for when this finds nothing."""
    kept = _without_retried(_without_absorbed(sightings, ledger), ledger)
    strong = [each for each in kept if each.rank in _STRENGTH]
    details = [each for each in sightings if each.rank == "detail" and "test" in each.captures]
    failures = failed_tests.gather((each for each in strong if each.is_test), details)
    for failure in failures:
        for other in failure.others:
            ledger.note(other, f"tells of the same test as line {failure.main.line}")
    failures += [Failure.of(each) for each in strong if not each.is_test]
    failures.sort(key=lambda failure: failure.main.line)
    failures = _settle_transient(failures, sightings, tail, is_noise, ledger)
    return _without_explained(failures, ledger)


def unnamed_tests(sightings: list[Sighting], failures: list[Failure]) -> Failure | None:
    """A runner's own count, where it is more than were recognised: what was missed must not be excused too."""
    counts = [each for each in sightings if re.fullmatch(r"[0-9]{1,9}", each.captures.get("failures", ""))]
    largest = max(counts, key=lambda each: int(each.captures["failures"]), default=None)
    named = sum(failure.main.category in (TEST, CRASH) for failure in failures)
    if largest is None or int(largest.captures["failures"]) <= named:
        return None
    return Failure(largest, captures=dict(largest.captures), generic=True)


def _without_absorbed(sightings: list[Sighting], ledger: Ledger) -> list[Sighting]:
    owners: dict[int, Sighting] = {}
    sighted = {each.line for each in sightings}
    for sighting in sorted(sightings, key=lambda each: _STRENGTH.get(each.rank, 0)):
        if sighting.rank in _STRENGTH:
            owners |= {
                line: sighting
                for line in sighted.intersection(sighting.span)
                if line != sighting.line and sighting.owns(line)
            }
    kept, gone = [], set()
    for sighting in sightings:
        owner = owners.get(sighting.line)
        if owner and owner not in gone and _absorbs(owner, sighting):
            gone.add(sighting)
            ledger.note(sighting, f"is part of the failure at line {owner.line}")
        else:
            kept.append(sighting)
    return kept


def _absorbs(owner: Sighting, inner: Sighting) -> bool:
    if inner.pattern is owner.pattern or inner.rank == "retried":
        return False
    if _STRENGTH.get(inner.rank, 0) > _STRENGTH[owner.rank] or (owner.is_transient and inner.rank == "cause"):
        return False
    if owner.match and inner.line in owner.match.context_lines:
        return not inner.is_test
    return inner.rank != "cause" or inner.category not in _STANDS_ALONE


def less_retried(sightings: list[Sighting]) -> list[Sighting]:
    """A transient error that was retried is not even a guess."""
    kept = set(_without_retried(sightings, Ledger()))
    return [each for each in sightings if each in kept or not each.is_transient]


def _without_retried(sightings: list[Sighting], ledger: Ledger) -> list[Sighting]:
    retries = [each for each in sightings if each.rank == "retried"]
    tests: dict[str, Sighting] = {}
    lines: dict[int, Sighting] = {}
    for retry in retries:
        if "test" in retry.captures:
            tests[failed_tests.name_parts(retry.captures["test"])[-1]] = retry
        else:
            lines |= dict.fromkeys(range(retry.line - RETRY_REACH, retry.line), retry)
    kept = []
    for sighting in sightings:
        if retried := _retry_of(sighting, tests, lines):
            ledger.note(sighting, f"was retried, says line {retried.line}")
        else:
            kept.append(sighting)
    return kept


def _retry_of(sighting: Sighting, tests: dict[str, Sighting], lines: dict[int, Sighting]) -> Sighting | None:
    if sighting.is_transient:
        return lines.get(sighting.line)
    if not sighting.is_test or sighting.rank == "retried":
        return None
    test = sighting.captures["test"]
    retry = tests.get(failed_tests.name_parts(test)[-1])
    return retry if retry and failed_tests.same_test(retry.captures["test"], test) else None


def _settle_transient(
    failures: list[Failure], sightings: list[Sighting], tail: list[tuple[int, str]], is_noise: IsChatter, ledger: Ledger
) -> list[Failure]:
    """A transient error counts only if it ended the step. One that the step lived through is no failure."""
    transient = [each for each in failures if each.main.is_transient]
    if not transient:
        return failures
    *earlier, last = transient
    told = spanned({number for number, _ in tail}, (each for each in sightings if each.rank != "hint"))
    went_on = [
        number
        for number, text in tail
        if number > last.main.line and number not in told and not phrasing.continues_outage(text)
        if not is_noise(number, text)
    ]
    last.ended_step = bool(tail) and tail[0][0] <= last.main.line and not went_on
    for failure in earlier if last.ended_step else transient:
        ledger.note(failure.main, "is transient, but is not what ended the step")
    kept = [each for each in failures if not each.main.is_transient or each.ended_step]
    # The line may be a failure in its own right, such as an exception that happens to be about the network.
    others = [] if last.ended_step else [_not_as_transient(each.main) for each in transient]
    kept += [Failure.of(each) for each in others if each.rank in _STRENGTH]
    return sorted(kept, key=lambda failure: failure.main.line)


def _not_as_transient(sighting: Sighting) -> Sighting:
    return Sighting(sighting.line, sighting.text, sighting.passage, sighting.otherwise)


def _without_explained(failures: list[Failure], ledger: Ledger) -> list[Failure]:
    """A transient cause or a known issue explains only the symptoms that ask for its category."""
    causes = [each.main for each in failures if each.main.rank == "cause"]
    by_category = {cause.category: cause for cause in causes}
    solid = sorted(
        (each for failure in failures for each in failure.sightings if _explains_anything(failure)),
        key=lambda each: each.line,
    )
    lines = [each.line for each in solid]
    kept = []
    for failure in failures:
        main, cause = failure.main, None
        if main.rank == "symptom" and main.pattern and not main.is_transient:
            if wanted := main.pattern.texts("explained-by"):
                cause = next((by_category[category] for category in wanted if category in by_category), None)
            elif (at := bisect_left(lines, main.line - NEAR)) < len(solid):
                cause = solid[at]
        if cause:
            ledger.note(main, f"is a symptom, explained by line {cause.line}")
        else:
            kept.append(failure)
    return kept


def _explains_anything(failure: Failure) -> bool:
    main = failure.main
    return main.rank == "cause" and not (main.is_transient or failure.generic or main.category == RUNNER_LOST)
