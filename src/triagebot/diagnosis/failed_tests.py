"""Runners tell of one failed test in several places. Gather those into one failure."""

import re
from collections.abc import Iterable

from .failure import Failure, Sighting

_SEPARATOR = re.compile(r"::|[./\\#]|\s+[>›»]\s+")


def name_parts(test: str) -> list[str]:
    """`a/b.py::Suite::test[x.y]` is a, b, py, Suite and `test[x.y]`."""
    name, bracket, parameters = test.partition("[")
    parts = [part.strip() for part in _SEPARATOR.split(name.removesuffix("()"))]
    return [*parts[:-1], parts[-1] + bracket + parameters]


def same_test(one: str, other: str) -> bool:
    """One may be written more fully than the other."""
    if one == other:
        return True
    return all(a == b for a, b in zip(reversed(name_parts(one)), reversed(name_parts(other)), strict=False))


def gather(sightings: Iterable[Sighting], details: Iterable[Sighting]) -> list[Failure]:
    groups: dict[str, list[list[Sighting]]] = {}
    for sighting in sightings:
        alike = groups.setdefault(name_parts(sighting.captures["test"])[-1], [])
        if group := _best_fit(alike, sighting):
            group.append(sighting)
        else:
            alike.append([sighting])
    for detail in details:
        for group in groups.get(name_parts(detail.captures["test"])[-1], ())[:_MOST_ALIKE]:
            if same_test(group[0].captures["test"], detail.captures["test"]):
                group.append(detail)
    return sorted((_failure(group) for alike in groups.values() for group in alike), key=lambda each: each.main.line)


_MOST_ALIKE = 50  # keeps a log that repeats one name from taking quadratic time


def _best_fit(groups: list[list[Sighting]], sighting: Sighting) -> list[Sighting] | None:
    """Where two tests share a name, each telling goes to the first that its pattern has not yet told of."""
    fitting = [group for group in groups[-_MOST_ALIKE:] if all(_agree(sighting, each) for each in group[:4])]
    return min(fitting, key=lambda group: any(each.pattern is sighting.pattern for each in group[:4]), default=None)


def _agree(one: Sighting, other: Sighting) -> bool:
    """One pattern that gives two messages or files for a name has seen two failures."""
    if not same_test(one.captures["test"], other.captures["test"]):
        return False
    shared = {"file", "message", "detail"} & one.captures.keys() & other.captures.keys()
    return one.pattern is not other.pattern or all(one.captures[key] == other.captures[key] for key in shared)


def _failure(group: list[Sighting]) -> Failure:
    main = max((each for each in group if each.rank != "detail"), key=_telling)
    failure = Failure.of(main)
    failure.others = [each for each in group if each is not main]
    for other in failure.others:
        _add_captures(failure.captures, other)
    if said := [each.captures["message"] for each in group if each.rank == "detail" and "message" in each.captures]:
        failure.captures["message"] = main.captures.get("message") or "\n".join(dict.fromkeys(said))
    return failure


def _telling(sighting: Sighting) -> tuple[bool, bool]:
    """The best line names the test and says what went wrong; the next best has that below it."""
    from_context = sighting.match.from_context if sighting.match else ()
    return "message" in sighting.captures, not {"test", "message"} & set(from_context)


def _add_captures(captures: dict[str, str], other: Sighting) -> None:
    elsewhere = not same_test(captures.get("file", ""), other.captures.get("file", "")) and "file" in captures
    for name, value in other.captures.items():
        is_cut = name == "message" and captures.get(name, "").endswith("...") and value.startswith(captures[name][:-3])
        if is_cut or (name not in captures and not (name in ("line", "column") and elsewhere)):
            captures[name] = value
