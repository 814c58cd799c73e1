"""Flakes, by test, and the quarantines. The evidence is a verdict's: a pass on the same code, or lone failures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date

from ..forge import ApiError
from ..model.ci import Attempt
from ..model.findings import Finding, KnownIssue
from ..model.insights import Break, FailedAttempt, Flake, Quarantine
from ..model.testnames import is_named, parse, same_test
from ..model.text import Safe
from ..patterns import quarantine
from ..redact import redact
from ..verdict.base import JobResult
from ..verdict.case import MANY
from ..verdict.evidence import NotFetched
from ..verdict.flakes import flake_confidence
from .failures import Failures
from .survey import Survey, identity

Group = dict[FailedAttempt, Finding]  # oldest first


def find_flakes(survey: Survey, failures: Failures, breaks: list[Break]) -> list[Flake]:
    """Those that hit the most pull requests first."""
    finished = Counter(run.workflow for run in survey.runs if run.result in ("passed", "failed"))
    in_force = [found for found in find_quarantines(survey, failures) if not found.expired]
    flakes = []
    for test, group in _by_test(failures, survey.archive.shards):
        if not (kept := _flaky_part(survey, group)):
            continue
        finding = max(reversed(kept.values()), key=lambda finding: finding.wording is not None)
        listed = next((found.issue for found in in_force if test and _names(found.tests, test)), None)
        flake = Flake(
            finding=finding,
            failures=tuple(kept),
            test=test,
            messages=tuple(Counter(filter(None, map(_message, kept.values()))).most_common()),
            confidence="confirmed" if any(map(_passed_later, kept)) else "suspected",
            chances=sum(finished[workflow] for workflow in {failure.attempt.run.workflow for failure in kept}),
            quarantine=listed,
            draft=quarantine.draft(test, survey.archive.now.date()) if test and not listed else None,
        )
        flakes.append(survey.with_owners(replace(flake, failing_now=any(is_part_of(found, flake) for found in breaks))))
    return sorted(flakes, key=lambda flake: (-len(flake.pulls), -len(flake.failures), -flake.minutes))


def is_part_of(found: Break, flake: Flake) -> bool:
    """One failure, of a kind that is known to come and go, is not yet a break."""
    attempt, test = found.failures[0].attempt, found.finding.test
    is_same = same_test(test, flake.test) if test and flake.test else found.finding.signature == flake.finding.signature
    is_counted = any(failure.attempt == attempt and not failure.retried for failure in flake.failures)
    return len(found.failures) == 1 and found.last_good is not None and is_same and is_counted


def find_quarantines(survey: Survey, failures: Failures) -> list[Quarantine]:
    """Those that can go come first."""
    patterns = (pattern for file in survey.archive.own_patterns for pattern in file.patterns)
    found = [
        _quarantine(
            pattern.known_issue, tuple(map(redact, pattern.texts("tests"))), failures, survey.archive.now.date()
        )
        for pattern in patterns
        if pattern.known_issue and pattern.known_issue.quarantine
    ]
    return sorted(found, key=lambda listed: (bool(listed.failures), listed.issue.expires or date.max))


def _quarantine(issue: KnownIssue, tests: tuple[Safe, ...], failures: Failures, today: date) -> Quarantine:
    seen = tuple(failure for failure, failed in failures.tests.items() if any(_names(tests, test) for test in failed))
    return Quarantine(
        issue=replace(issue, url=issue.url and redact(issue.url)),
        tests=tests,
        failures=seen,
        state="failing" if seen else "quiet" if failures.coverage.is_whole else "unknown",
        expired=issue.expires is not None and issue.expires < today,
    )


def _names(globs: Iterable[str], test: str) -> bool:
    return any(is_named(test, glob) for glob in globs)


def _by_test(failures: Failures, shards: tuple[str, ...]) -> Iterator[tuple[Safe | None, Group]]:
    names = _fullest_names({finding.test for found in failures.seen.values() for finding in found if finding.test})
    groups: dict[tuple[Safe | None, object], Group] = defaultdict(dict)
    shapes: dict[object, object] = {}  # failures that differ only in their values have one shape
    for failure, findings in failures.seen.items():
        for finding in findings:
            kind: object = identity(finding, failure.attempt, shards)
            if finding.wording and not finding.generic:
                kind = shapes.setdefault(kind, finding.wording.shape)
            key = (names[finding.test], None) if finding.test else (None, kind)
            groups[key].setdefault(failure, finding)
    return ((test, group) for (test, _), group in groups.items())


def _fullest_names(tests: set[Safe]) -> dict[Safe, Safe]:
    """A log and a report may name one test differently. A short name that fits two tests is neither's."""
    names: dict[Safe, Safe] = {}
    known: dict[str, list[Safe]] = defaultdict(list)
    for test in sorted(tests, key=lambda test: (-len(parse(test).parts), -len(test), test)):
        alike = known[parse(test).last_word]
        fitting = [other for other in alike if same_test(test, other)]
        names[test] = fitting[0] if len(fitting) == 1 else test
        if not fitting:
            alike.append(test)
    return names


def _message(finding: Finding) -> Safe | None:
    return finding.message if finding.wording or not finding.test else None  # else the log says only that it passed


def _passed_later(failure: FailedAttempt) -> bool:
    return failure.passed_on_rerun or failure.retried


def _flaky_part(survey: Survey, group: Group) -> Group:
    """The failures that are proven flaky, and those that are like them and show no sign of being real."""
    proven = {failure: finding for failure, finding in group.items() if _passed_later(failure)}
    others = {
        failure: finding
        for failure, finding in group.items()
        if failure not in proven and finding.can_flake and not finding.generic
    }
    on_branch = {failure for failure in others if failure.attempt.run.id in survey.archive.default.run_ids}
    if not proven and len(on_branch) < 2:
        return {}
    real = _real_failures(survey, list(others))
    lone = [
        (failure.attempt.run.sha, others[failure]) for failure in on_branch - real if _is_lone(survey, failure.attempt)
    ]
    models = list(proven.values())
    return {
        failure: finding
        for failure, finding in group.items()
        if failure in proven or (failure in others and failure not in real and flake_confidence(finding, models, lone))
    }


def _real_failures(survey: Survey, failures: list[FailedAttempt]) -> set[FailedAttempt]:
    """Of failures that no pass followed: those that repeat, and those of a break on the default branch."""
    in_job = Counter((_code(failure), failure.attempt.run.workflow, failure.attempt.name) for failure in failures)
    in_all = Counter(map(_code, failures))
    real = {
        failure
        for failure in failures
        if in_all[_code(failure)] >= MANY
        or in_job[_code(failure), failure.attempt.run.workflow, failure.attempt.name] > 1
    }
    branch = survey.archive.default
    on_branch = {failure.attempt: failure for failure in failures if failure.attempt.run.id in branch.run_ids}
    jobs = {(attempt.run.workflow, survey.evidence.family(attempt.name)) for attempt in on_branch}
    for failure in failures:
        attempt = failure.attempt
        if (attempt.run.workflow, survey.evidence.family(attempt.name)) in jobs:
            before = _result_before(survey, attempt)
            if shared := [on_branch[other] for other in (before.failures if before else ()) if other in on_branch]:
                real.update([failure, *shared])
        if attempt in on_branch and _was_reverted(survey, attempt):
            real.add(failure)
    return real


def _code(failure: FailedAttempt) -> object:
    return failure.pull or failure.attempt.run.sha


def _result_before(survey: Survey, attempt: Attempt) -> JobResult | None:
    """The job on the default branch: at the commit before its own or, for a pull request, at the tip of its time."""
    branch, run = survey.archive.default, attempt.run
    age = branch.ages[run.sha] + 1 if run.id in branch.run_ids else branch.tip_at(run.created)
    earlier = (other for other in branch.runs[run.workflow] if branch.ages[other.sha] >= age)
    with suppress(ApiError, NotFetched):
        return next(survey.results(attempt, earlier), None)
    return None


def _is_lone(survey: Survey, attempt: Attempt) -> bool:
    with suppress(ApiError, NotFetched):
        return survey.baseline(attempt).is_lone(attempt.run)
    return False


def _was_reverted(survey: Survey, attempt: Attempt) -> bool:
    try:
        return _is_lone(survey, attempt) and survey.baseline(attempt).was_reverted(attempt.run)
    except (ApiError, NotFetched):
        return True
