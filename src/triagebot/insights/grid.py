"""The default branch's jobs by commit."""

from collections import defaultdict

from ..model.ci import Job, Run, Workflow
from ..model.insights import Cell, Grid, GridRow
from ..model.known import Unavailable
from ..model.text import Safe
from .survey import Survey

COMMITS = 30
RUNS_OF_A_COMMIT = 2  # of one workflow, which a schedule may run there without end

_TROUBLE = ("failed", "flaky")


def grid_of(survey: Survey) -> Grid:
    """Jobs in trouble first. A cell shows the job's newest run for that commit."""
    branch = survey.default
    by_commit: dict[tuple[int, Workflow], list[Run]] = defaultdict(list)
    for run in (run for runs in branch.runs.values() for run in runs):
        if run.created >= survey.since or branch.ages[run.sha] == 0:
            by_commit[branch.ages[run.sha], run.workflow].append(run)
    ages = sorted({age for age, _ in by_commit})[:COMMITS]
    shown = [run for (age, _), runs in by_commit.items() if age in ages for run in runs[:RUNS_OF_A_COMMIT]]
    listings = survey.each(lambda run: () if run.result == "pending" else survey.archive.jobs(run), shown)
    cells: dict[tuple[Workflow, Safe], dict[int, Cell]] = defaultdict(dict)
    whole_runs: dict[tuple[Workflow, int], Cell] = {}  # for runs whose jobs are not known
    for run, jobs in zip(shown, listings, strict=True):
        if isinstance(jobs, Unavailable) or run.result == "pending":
            whole_runs[run.workflow, branch.ages[run.sha]] = Cell("unread" if jobs else "pending", run.url)
        for job in () if isinstance(jobs, Unavailable) else jobs:
            cells[run.workflow, job.name].setdefault(branch.ages[run.sha], _cell(job))
    rows = [
        GridRow(workflow.name, name, tuple(row.get(age) or whole_runs.get((workflow, age)) for age in ages))
        for (workflow, name), row in cells.items()
    ]
    rows.sort(
        key=lambda row: (-sum(bool(each and each.state in _TROUBLE) for each in row.cells), row.workflow, row.job)
    )
    return Grid(tuple(branch.commits[age] for age in ages), tuple(rows))


def _cell(job: Job) -> Cell:
    failure = next((each for each in job.attempts if each.result == "failed"), None)
    if failure and job.last.result == "passed":
        return Cell("flaky", failure.url)
    return Cell(job.last.result, job.last.url)
