"""What is broken and what is flaky in a repository."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from ..forge import ApiError
from ..model.findings import Finding
from ..model.insights import Break, FailedAttempt, Health, Recurring, Unrecognised, Unsettled
from ..model.names import is_listed
from ..model.text import Safe, code
from .broken import Breaks
from .failures import Failures, read_failures
from .flakes import find_flakes, find_quarantines, is_about, is_part_of
from .grid import grid
from .grouping import by_test
from .survey import Survey


def health(survey: Survey) -> Health:
    """Gather the report. The steps are in the order in which a short quota is best spent."""
    breaks = Breaks(survey)
    failed_elsewhere, unsettled_elsewhere, other_ci_unread = _in_other_ci(survey)
    failures = read_failures(survey)
    flakes = find_flakes(survey, failures, breaks.found)
    broken = [found for found in breaks.found if not any(is_part_of(found, flake) for flake in flakes)]
    jobs, owned = grid(survey, failures.seen, breaks.found), [survey.with_owners(found) for found in broken]
    return Health(
        coverage=replace(failures.coverage, stopped=survey.archive.stopped),
        branch_known=breaks.known,
        other_ci_unread=other_ci_unread,
        broken=(*owned, *failed_elsewhere),
        unsettled=(*breaks.unsettled, *unsettled_elsewhere),
        flaky=tuple(flakes),
        earlier=_earlier(survey, failures, [*broken, *flakes]),
        quarantined=tuple(find_quarantines(survey, failures)),
        unrecognised=_unrecognised(survey.archive.home.name, failures),
        grid=jobs,
    )


def _in_other_ci(survey: Survey) -> tuple[list[Break], list[Unsettled], str | None]:
    """Return what other services say of the newest commit, and why some of that could not be read."""
    archive = survey.archive
    jobs, unread = [], None
    for read in (archive.statuses, archive.checks):
        try:
            jobs += read()
        except ApiError as error:
            unread = unread or str(error)
    broken, unsettled = [], []
    for attempt in (job.last for job in jobs):
        if is_listed(attempt.name, archive.ignore):
            if attempt.result == "failed":
                unsettled.append(Unsettled(attempt, "ignored"))
        elif attempt.result == "failed":
            text, title = Safe(f"{attempt.name} failed in another CI"), f"{code(attempt.name)} failed in another CI"
            finding = Finding(text=text, title=title, category="unknown", signature="other-ci", generic=True)
            broken.append(Break(finding=finding, failures=(FailedAttempt(attempt),), since=archive.default.commits[0]))
        elif attempt.result in ("pending", "cancelled"):
            unsettled.append(Unsettled(attempt, "running" if attempt.result == "pending" else "cancelled"))
    return broken, unsettled, unread


def _earlier(survey: Survey, failures: Failures, listed: Iterable[Recurring]) -> tuple[Recurring, ...]:
    """Return the default branch's failures that are neither a break now nor a flake, the newest first."""
    holding: dict[FailedAttempt, list[Recurring]] = defaultdict(list)
    for problem in listed:
        for failure in problem.failures:
            holding[FailedAttempt(failure.attempt)].append(problem)
    rest = {
        failure: [finding for finding in findings if not any(is_about(one, finding) for one in holding[failure])]
        for failure, findings in failures.seen.items()
        if failure.attempt.run.id in survey.archive.default.run_ids and not failure.passed_later
    }
    found = (
        Recurring(finding=group.finding, failures=tuple(group.findings), tests=tuple(sorted(group.tests)))
        for group in by_test(rest, survey.archive.shards)
    )
    return tuple(sorted(found, key=lambda problem: problem.failures[-1].time, reverse=True))


def _unrecognised(repository: str, failures: Failures) -> tuple[Unrecognised, ...]:
    """Return the failures that no pattern knows, the commonest first."""
    alike: dict[str, list[FailedAttempt]] = defaultdict(list)
    for failure, findings in failures.seen.items():
        if findings and findings[0].pattern is None and findings[0].line and not failure.retried:
            alike[findings[0].signature].append(failure)
    found = []
    for group in sorted(alike.values(), key=len, reverse=True):
        finding, log = failures.seen[group[-1]][0], f"repos/{repository}/actions/jobs/{group[-1].attempt.id}/logs"
        command = f"gh api {log} | triagebot patterns new - --line {finding.line}"
        found.append(Unrecognised(finding=finding, failures=tuple(group), command=command))
    return tuple(found)
