"""The period's flakes, and its quarantines. `verdict/flakes.py` decides what a flake is."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import chain, count
from typing import Literal

from ..forge import ApiError
from ..model.ci import Attempt
from ..model.findings import Finding, KnownIssue
from ..model.insights import Break, FailedAttempt, Flake, Quarantine, Recurring
from ..model.testnames import as_glob, is_named
from ..model.text import Safe
from ..patterns import quarantine
from ..redact import MASK, redact
from ..verdict.base import JobResult
from ..verdict.case import MANY
from ..verdict.evidence import NotFetched
from ..verdict.flakes import LONE_COMMITS, flake_confidence
from .failures import Failures
from .grouping import Group, by_test, cause_of, is_one_test, message_of, with_parameters_joined
from .survey import Survey


def find_flakes(survey: Survey, failures: Failures, breaks: list[Break]) -> list[Flake]:
    """Return the flakes, first those that hit the most pull requests."""
    groups = by_test(failures.seen, survey.archive.shards)
    flaky = [replace(group, findings=kept) for group in groups if (kept := _flaky_part(survey, group.findings))]
    quarantines = find_quarantines(survey, failures)
    flakes = []
    for group in with_parameters_joined(flaky):
        naming = (found for found in quarantines if all(_names(found.tests, test) for test in group.tests))
        listed = min(naming, key=lambda found: found.expired, default=None) if group.test else None
        flake = Flake(
            finding=group.finding,
            failures=tuple(group.findings),
            test=group.test,
            tests=tuple(sorted(group.tests)),
            messages=tuple(Counter(filter(None, map(message_of, group.findings.values()))).most_common()),
            confidence="confirmed" if any(failure.passed_later for failure in group.findings) else "suspected",
            reach=failures.sample.reach(tuple(group.findings)),
            quarantine=listed.issue if listed and not listed.expired else None,
            expired_quarantine=listed.issue if listed and listed.expired else None,
            draft=None if listed and not listed.expired else _draft(survey, group),
        )
        flakes.append(survey.with_owners(_beside_breaks(flake, breaks), group.test))
    return sorted(flakes, key=lambda flake: (-round(flake.reach.pulls_hit), -flake.reach.runs, -flake.minutes))


def _draft(survey: Survey, group: Group) -> str | None:
    """Draft a quarantine, unless the test's name is cut, redacted or too short to name it alone."""
    if not group.test or group.is_ambiguous:
        return None
    covers_all = all(is_named(test, as_glob(group.test)) for test in group.tests)
    names = [group.test] if covers_all else sorted(group.tests)
    if any(MASK in name or name.endswith("…") for name in names):
        return None
    taken = {pattern.id for file in survey.archive.own_patterns for pattern in file.patterns}
    files = [quarantine.as_yaml(_free_id(name, taken), name, survey.archive.now.date()) for name in names]
    return "patterns:\n" + "".join(file.removeprefix("patterns:\n") for file in files)


def _free_id(test: str, taken: set[str]) -> str:
    """Return an unused id. An expired quarantine of the test may still have the usual one."""
    usual = quarantine.propose_id(test)
    return next(name for name in chain([usual], (f"{usual}-{number}" for number in count(2))) if name not in taken)


def _beside_breaks(flake: Flake, breaks: list[Break]) -> Flake:
    real = (found for found in breaks if not is_part_of(found, flake))
    return replace(
        flake,
        failing_now=any(is_part_of(found, flake) for found in breaks),
        broken_now=any(_has_test(flake, test) for found in real for test in found.tests),
    )


def is_part_of(found: Break, flake: Flake) -> bool:
    """Return True if this is one failure of a kind that is known to come and go, and so not yet a break."""
    is_same = all(_has_test(flake, test) for test in found.tests) if found.tests else is_about(flake, found.finding)
    attempt = found.failures[0].attempt
    is_counted = any(failure.attempt == attempt and not failure.retried for failure in flake.failures)
    return len(found.failures) == 1 and found.last_good is not None and is_same and is_counted


def is_about(problem: Recurring, finding: Finding) -> bool:
    if finding.test:
        return _has_test(problem, finding.test)
    return finding.signature == problem.finding.signature or cause_of(finding) == cause_of(problem.finding)


def _has_test(problem: Recurring, test: Safe) -> bool:
    return test in problem.tests or any(is_one_test(test, other) for other in problem.tests)


def find_quarantines(survey: Survey, failures: Failures) -> list[Quarantine]:
    """Return the repository's quarantines, first those that can go."""
    patterns = (pattern for file in survey.archive.own_patterns for pattern in file.patterns)
    issues = [(pattern.known_issue, tuple(map(redact, pattern.texts("tests")))) for pattern in patterns]
    today = survey.archive.now.date()
    found = [_quarantine(issue, tests, failures, today) for issue, tests in issues if issue and issue.quarantine]
    return sorted(found, key=lambda listed: (bool(listed.failures), listed.issue.expires or date.max))


def _quarantine(issue: KnownIssue, tests: tuple[Safe, ...], failures: Failures, today: date) -> Quarantine:
    seen = tuple(failure for failure, failed in failures.tests.items() if any(_names(tests, test) for test in failed))
    unseen: Literal["quiet", "unknown"] = "quiet" if failures.coverage.is_whole else "unknown"
    return Quarantine(
        issue=replace(issue, url=redact(issue.url) if issue.url else None),
        tests=tests,
        failures=seen,
        state="failing" if seen else unseen,
        expired=issue.expires is not None and issue.expires < today,
    )


def _names(globs: Iterable[str], test: str) -> bool:
    return any(is_named(test, glob) for glob in globs)


def _flaky_part(survey: Survey, findings: dict[FailedAttempt, Finding]) -> dict[FailedAttempt, Finding]:
    """Keep the failures that a pass followed, and those that are like them and show no sign of being real."""
    proven = [finding for failure, finding in findings.items() if failure.passed_later]
    unproven = {failure: finding for failure, finding in findings.items() if not failure.passed_later}
    others = [failure for failure, finding in unproven.items() if finding.can_flake and not finding.generic]
    on_branch = {failure for failure in others if failure.attempt.run.id in survey.archive.default.run_ids}
    if not proven and len(on_branch) < LONE_COMMITS:
        return {}
    real = _real_failures(survey, others)
    lone = [(one.attempt.run.sha, findings[one]) for one in on_branch - real if _is_lone(survey, one.attempt)]
    return {
        failure: finding
        for failure, finding in findings.items()
        if failure.passed_later or (failure not in real and flake_confidence(finding, proven, lone))
    }


def _real_failures(survey: Survey, failures: list[FailedAttempt]) -> set[FailedAttempt]:
    """Pick, from failures that no pass followed, those that repeat or belong to a break of the default branch."""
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
            if before and (shared := [on_branch[other] for other in before.failures if other in on_branch]):
                real.update([failure, *shared])
        if attempt in on_branch and _was_reverted(survey, attempt):
            real.add(failure)
    return real


def _code(failure: FailedAttempt) -> object:
    return failure.pull or failure.attempt.run.sha


def _result_before(survey: Survey, attempt: Attempt) -> JobResult | None:
    """Return the job's result on the default branch: at the commit before or, for a pull request, at the tip then."""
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
