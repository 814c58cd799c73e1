"""Which failures the report lists as one: those of one test, and the tests that one cause fails."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from ..model.findings import Finding
from ..model.insights import FailedAttempt
from ..model.testnames import parse, same_test
from ..model.text import Safe, code, counted
from ..verdict.sameness import identity
from .failures import Seen
from .owners import file_named_by

MANY_TESTS = 10  # when this many tests fail together, it is not each test's own doing

# How runners other than pytest and JUnit write parameters: a Go subtest, .NET's arguments, and PHPUnit's data set.
_OTHER_PARAMETERS = re.compile(r"((?:\S+\.)?Test\w+)/[^\s:]+|([\w.+]+\.\w+)\(.+\)|(\S+) with data set .+")


@dataclass
class Group:
    test: Safe | None = None  # by its fullest name
    is_ambiguous: bool = False  # that name fits several tests
    findings: dict[FailedAttempt, Finding] = field(default_factory=dict)  # oldest first
    tests: set[Safe] = field(default_factory=set)  # all that failed, as under a test's parameters

    @property
    def finding(self) -> Finding:
        """The newest finding that says how it failed."""
        newest = max(reversed(self.findings.values()), key=lambda finding: finding.wording is not None)
        if self.test or not self.tests:
            return newest
        return for_several_tests([replace(newest, file=None)], len(self.tests))


def by_test(seen: Seen, shards: tuple[str, ...]) -> list[Group]:
    """Make a group of each test, of each failure that names no test, and of each cause that fails many at once."""
    names, ambiguous = _fullest_names(seen)
    groups: dict[object, Group] = {}
    shapes: dict[object, object] = {}  # failures that differ only in their values have one shape
    for failure, findings in seen.items():
        sharing = Counter(cause_of(finding) for finding in findings if finding.test and finding.message)
        for finding in findings:
            if not finding.test:
                kind: object = identity(finding, failure.attempt, shards)
                if finding.wording and not finding.generic:
                    kind = shapes.setdefault(kind, finding.wording.shape)
                group = groups.setdefault(("failure", kind), Group())
            elif sharing[cause_of(finding)] >= MANY_TESTS and not failure.retried:
                group = groups.setdefault(("cause", cause_of(finding)), Group())
            else:
                test = names[finding.test]
                group = groups.setdefault(("test", test), Group(test, test in ambiguous))
            group.findings.setdefault(failure, finding)
            if finding.test:
                group.tests.add(names[finding.test])
    return list(groups.values())


def with_parameters_joined(groups: list[Group]) -> list[Group]:
    """Join a test's parameters into one group if two of them fail alike, since the trouble is then the test's."""
    families: dict[object, list[Group]] = defaultdict(list)
    for group in groups:
        families[_without_parameters(group.test) if group.test else id(group)].append(group)
    joined = []
    for family in families.values():
        causes = Counter(cause for group in family for cause in set(map(cause_of, group.findings.values())))
        if len(family) == 1 or (max(causes.values()) == 1 and "" not in causes):  # a retry may not say how it failed
            joined += family
            continue
        findings = sorted((item for group in family for item in group.findings.items()), key=lambda item: item[0].time)
        tests = {test for group in family for test in group.tests}
        is_ambiguous = any(group.is_ambiguous for group in family)
        joined.append(Group(_without_parameters(min(tests)), is_ambiguous, dict(findings), tests))
    return joined


def cause_of(finding: Finding) -> str:
    """Return what a failure says, less what differs from test to test: numbers, and the test's own name."""
    if not finding.test:
        return re.sub(r"\d+", "#", finding.text)
    said, name = message_of(finding) or "", parse(finding.test)
    for own in filter(None, (name.parts[-1], name.parameters.strip("[]"))):
        said = re.sub(rf"(?<![^\W_]){re.escape(own)}(?![^\W_])", "0", said)
    return re.sub(r"0x[0-9a-f]+|\d+", "#", said)


def message_of(finding: Finding) -> Safe | None:
    """Return how it failed. A retried test with no wording has only the line that says that it passed."""
    return finding.message if finding.wording or not finding.test else None


def for_several_tests(findings: list[Finding], count: int) -> Finding:
    """Make one finding that stands for that many tests, and is headed by what they say."""
    first, tests = findings[0], counted(count, "test")
    file = first.file if all(other.file == first.file for other in findings) else None
    if first.message and len(set(map(cause_of, findings))) == 1:
        return replace(first, test=None, file=file, text=first.message, title=f"{tests} fail: {code(first.message)}")
    return replace(first, test=None, file=file, title=f"{tests} began to fail together")


def is_one_test(one: str, other: str) -> bool:
    """Return True if both name one test. `tests/a.py::x` is not short for `cart/tests/a.py::x`."""
    return same_test(one, other) and len({file_named_by(one), file_named_by(other)} - {None}) < 2


def _without_parameters(test: Safe) -> Safe:
    if (parameters := parse(test).parameters).endswith("]"):
        return Safe(test.removesuffix(parameters))
    found = _OTHER_PARAMETERS.fullmatch(test)
    return Safe(next(filter(None, found.groups()))) if found else test


def _fullest_names(seen: Seen) -> tuple[dict[Safe, Safe], set[Safe]]:
    """Return each test's fullest name, since a log and a report may differ, and the names that fit several tests."""
    sources: dict[Safe, set[str | None]] = defaultdict(set)  # the patterns that gave it: none names a test in two ways
    for findings in seen.values():
        for finding in findings:
            if finding.test:
                sources[finding.test].add(finding.pattern)

    names, ambiguous = {}, set()
    known: dict[str, list[Safe]] = defaultdict(list)
    for test in sorted(sources, key=lambda test: (-len(parse(test).parts), -len(test), test)):
        alike = known[parse(test).last_word]
        fitting = [other for other in alike if " ".join(parse(other).parts) == " ".join(parse(test).parts)]
        if not fitting:
            fitting = [other for other in alike if is_one_test(test, other) and not sources[test] & sources[other]]
        names[test] = fitting[0] if len(fitting) == 1 else test
        if len(fitting) > 1:
            ambiguous.add(test)
        elif not fitting:
            alike.append(test)
    return names, ambiguous
