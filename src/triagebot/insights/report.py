"""What is broken and what is flaky in a repository."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

from ..forge import ApiError
from ..model.ci import Ending, Job, Run, Workflow
from ..model.insights import Cell, FailedAttempt, Grid, GridRow, Health, Unrecognised, in_natural_order
from ..model.text import Safe
from ..verdict.names import is_listed
from .broken import Breaks
from .failures import Failures, read_failures
from .flakes import find_flakes, find_quarantines, is_part_of
from .survey import Survey, as_last_finished

GRID_COMMITS = 30
RUNS_OF_A_COMMIT = 2  # of one workflow, which a schedule may run there without end


def health(survey: Survey) -> Health:
    """In the order in which a short quota is best spent."""
    breaks = Breaks(survey)
    failures = read_failures(survey)
    flakes = find_flakes(survey, failures, breaks.found)
    broken = [found for found in breaks.found if not any(is_part_of(found, flake) for flake in flakes)]
    grid, owned = _grid(survey), tuple(map(survey.with_owners, broken))
    return Health(
        coverage=replace(failures.coverage, stopped=survey.archive.stopped),
        branch_known=breaks.known,
        broken=owned,
        unsettled=breaks.unsettled,
        flaky=tuple(flakes),
        quarantined=tuple(find_quarantines(survey, failures)),
        unrecognised=_unrecognised(survey.archive.home.name, failures),
        grid=grid,
    )


def _unrecognised(repository: str, failures: Failures) -> tuple[Unrecognised, ...]:
    """The commonest first."""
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


def _grid(survey: Survey) -> Grid:
    """The default branch's jobs by commit, those in trouble first. A cell shows the job's newest run there."""
    branch = survey.archive.default
    by_commit: dict[tuple[int, Workflow], list[Run]] = defaultdict(list)
    for run in (run for runs in branch.runs.values() for run in runs):
        if run.created >= survey.since or branch.ages[run.sha] == 0:
            by_commit[branch.ages[run.sha], run.workflow].append(run)
    all_ages = sorted({age for age, _ in by_commit})
    ages = all_ages[:GRID_COMMITS]
    shown = [run for (age, _), runs in by_commit.items() if age in ages for run in runs[:RUNS_OF_A_COMMIT]]
    cells: dict[tuple[Workflow, Safe], dict[int, Cell]] = defaultdict(dict)
    unread: dict[tuple[Workflow, int], Cell] = {}
    for run, found in zip(shown, survey.map(partial(_cells, survey), shown), strict=True):
        if found is None:
            unread[run.workflow, branch.ages[run.sha]] = Cell("unread", run.url)
        for name, cell in (found or {}).items():
            cells[run.workflow, name].setdefault(branch.ages[run.sha], cell)
    rows = [
        GridRow(
            workflow.name,
            name,
            tuple(row.get(age) or unread.get((workflow, age)) for age in ages),
            is_listed(name, survey.archive.ignore),
        )
        for (workflow, name), row in cells.items()
    ]
    rows.sort(key=lambda row: (row.workflow, in_natural_order(row.job)))
    rows.sort(key=lambda row: (row.ignored, -sum(cell.is_trouble for cell in row.cells if cell)))
    return Grid(tuple(branch.commits[age] for age in ages), tuple(rows), len(all_ages) - len(ages))


def _cells(survey: Survey, run: Run) -> dict[Safe, Cell] | None:
    try:
        return {job.name: _cell(survey, job) for job in survey.archive.jobs(run)}
    except ApiError:
        return None


def _cell(survey: Survey, job: Job) -> Cell:
    last = as_last_finished(job).last
    if last.result == "passed" and (failure := next(filter(survey.failed, job.attempts), None)):
        return Cell("flaky", failure.url)
    if survey.lost_runner(last):
        return Cell("runner-lost", last.url)
    return Cell("timed-out" if survey.evidence.ending(last) is Ending.TIMED_OUT else last.result, last.url)
