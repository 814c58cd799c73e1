"""What is broken, what is flaky, and what no pattern knows."""

from collections import defaultdict
from dataclasses import replace

from ..model.findings import DETERMINISTIC
from ..model.insights import Break, Health, Problem, Unrecognised
from .broken import Breaks
from .failures import Failure, failures_of
from .flakes import Flakes
from .grid import grid_of
from .outings import Outings, identity
from .survey import Survey

MOST_UNRECOGNISED = 10


def health(survey: Survey) -> Health:
    """In the order in which a short quota is best spent."""
    breaks = Breaks(survey)
    failures, unread = failures_of(survey)
    flakes = Flakes(survey).among(failures)
    # One failure, of a kind that is known to come and go, is not yet a break.
    flaky = set(map(_identity, flakes))
    blips = {_identity(each) for each in breaks.found if _identity(each) in flaky and _struck_once(survey, each)}
    grid = grid_of(survey)
    return Health(
        coverage=survey.coverage(unread),
        branch_known=breaks.known,
        broken=tuple(each for each in breaks.found if _identity(each) not in blips),
        flaky=tuple(replace(each, failing_now=_identity(each) in blips) for each in flakes),
        unrecognised=_unrecognised(survey.home.name, failures),
        grid=grid,
    )


def _identity(problem: Problem) -> object:
    return identity(problem.finding, problem.hits[0].attempt)


def _struck_once(survey: Survey, found: Break) -> bool:
    attempt = found.hits[0].attempt
    if (
        len(found.hits) > 1
        or found.last_good is None
        or found.finding.generic
        or found.finding.category in DETERMINISTIC
    ):
        return False
    job = next(each for each in Outings(survey.archive).jobs(attempt.run) if each.last.id == attempt.id)
    return sum(each.result == "failed" for each in job.attempts) == 1


def _unrecognised(repository: str, failures: list[Failure]) -> tuple[Unrecognised, ...]:
    alike: dict[str, list[Failure]] = defaultdict(list)
    for failure in failures:
        if failure.findings and failure.findings[0].pattern is None and failure.findings[0].line:
            alike[failure.findings[0].signature].append(failure)
    commonest = sorted(alike.values(), key=len, reverse=True)[:MOST_UNRECOGNISED]
    return tuple(
        Unrecognised(
            finding=group[-1].findings[0],
            hits=tuple(each.hit for each in group),
            command=_command(repository, group[-1]),
        )
        for group in commonest
    )


def _command(repository: str, failure: Failure) -> str:
    log = f"repos/{repository}/actions/jobs/{failure.hit.attempt.id}/logs"
    return f"gh api {log} | triagebot patterns new - --line {failure.findings[0].line}"
