"""The default branch's jobs by commit."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from ..forge import ApiError
from ..model.ci import Ending, Job, Run, Workflow
from ..model.insights import GRID_COMMITS, Break, Cell, FailedAttempt, Grid, GridRow, in_natural_order
from ..model.names import is_listed
from ..model.text import Safe
from .failures import Seen
from .survey import Survey, as_last_finished

RUNS_OF_A_COMMIT = 2  # of one workflow, which a schedule may run there without end


def grid(survey: Survey, seen: Seen, breaks: Sequence[Break]) -> Grid:
    """Build the grid, with the jobs in trouble first. A cell shows the job's newest run on that commit."""
    branch = survey.archive.default
    by_commit: dict[tuple[int, Workflow], list[Run]] = defaultdict(list)
    for run in chain.from_iterable(branch.runs.values()):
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
            continue
        for name, cell in found.items():
            cells[run.workflow, name].setdefault(branch.ages[run.sha], cell)

    for failure, names in _named(seen, breaks):
        run = failure.attempt.run
        row = cells.get((run.workflow, failure.attempt.name), {})
        if run.id in branch.run_ids and (age := branch.ages[run.sha]) in row:
            row[age] = _with_failure(row[age], failure, names)

    rows = []
    for (workflow, name), row in cells.items():
        in_order = tuple(row.get(age) or unread.get((workflow, age)) for age in ages)
        rows.append(GridRow(workflow.name, name, in_order, is_listed(name, survey.archive.ignore)))
    rows.sort(key=lambda row: (row.workflow, in_natural_order(row.job)))
    rows.sort(key=lambda row: (row.ignored, not _fails_now(row), -sum(cell.is_trouble for cell in row.cells if cell)))
    return Grid(tuple(branch.commits[age] for age in ages), tuple(rows), len(all_ages) - len(ages))


def _fails_now(row: GridRow) -> bool:
    return any(cell and cell.state in ("failed", "timed-out") for cell in row.cells[:1])


def _named(seen: Seen, breaks: Sequence[Break]) -> Iterator[tuple[FailedAttempt, Sequence[Safe]]]:
    """Yield each failure with its tests or lines. A failure in an unfinished run is known only to its break."""
    for failure, findings in seen.items():
        yield failure, [finding.test or finding.text for finding in findings]
    for found in breaks:
        yield from ((failure, found.tests or [found.finding.text]) for failure in found.failures if failure not in seen)


def _with_failure(cell: Cell, failure: FailedAttempt, names: Sequence[Safe]) -> Cell:
    failures = tuple(dict.fromkeys((*cell.failures, *names)))
    if cell.state in ("passed", "retried") and failure.passed_later:
        return Cell("retried" if failure.retried else "flaky", failure.attempt.url, failures)
    return replace(cell, failures=failures)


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
