"""What is broken, what is flaky, and what no pattern knows."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial

from ..forge import ApiError, Spent
from ..history.archive import Gone
from ..model.ci import Attempt, Job, Run, Workflow
from ..model.findings import DETERMINISTIC, Finding
from ..model.insights import Break, Cell, FailedAttempt, Flake, Grid, GridRow, Health, Recurring, Unrecognised
from ..model.text import Safe, counted
from ..verdict.names import is_listed
from .broken import Breaks
from .survey import Survey, identity, is_troubled, telling

MOST_UNRECOGNISED = 10
GRID_COMMITS = 30
RUNS_OF_A_COMMIT = 2  # of one workflow, which a schedule may run there without end

Failures = dict[FailedAttempt, list[Finding]]  # the headline first


def health(survey: Survey) -> Health:
    """In the order in which a short quota is best spent."""
    breaks = Breaks(survey)
    failures, unread = _failures(survey)
    flakes = _flakes(survey, failures)
    # One failure, of a kind that is known to come and go, is not yet a break.
    flaky = set(map(_identity, flakes))
    blips = {_identity(found) for found in breaks.found if _identity(found) in flaky and _failed_once(survey, found)}
    grid = _grid(survey)
    return Health(
        coverage=survey.coverage(unread),
        branch_known=breaks.known,
        broken=tuple(found for found in breaks.found if _identity(found) not in blips),
        flaky=tuple(replace(flake, failing_now=_identity(flake) in blips) for flake in flakes),
        unrecognised=_unrecognised(survey.archive.home.name, failures),
        grid=grid,
    )


def _identity(problem: Recurring) -> object:
    return identity(problem.finding, problem.failures[0].attempt)


def _failed_once(survey: Survey, found: Break) -> bool:
    if len(found.failures) > 1 or found.last_good is None or not _may_flake(found.finding):
        return False
    last = found.failures[0].attempt
    job = next(job for job in survey.archive.jobs(last.run) if job.last.id == last.id)
    return sum(attempt.result == "failed" for attempt in job.attempts) == 1


# Every failure of the period


def _failures(survey: Survey) -> tuple[Failures, list[Run]]:
    """Oldest first; and the runs that could not be read."""
    runs = [run for run in reversed(survey.runs) if is_troubled(run) and run.result != "pending"]
    doing = f"Reading {counted(len(runs), 'run')} that failed, or that were cancelled or re-run."
    read = survey.map(partial(_of_run, survey), runs, doing)
    failures = sorted((item for found in read for item in (found or {}).items()), key=lambda item: item[0].time)
    return dict(failures), [run for run, found in zip(runs, read, strict=True) if found is None]


def _of_run(survey: Survey, run: Run) -> Failures | None:
    archive = survey.archive
    try:
        jobs = [job for job in archive.jobs(run) if job.kind == "job" and not is_listed(job.name, archive.ignore)]
        return {failure: findings for job in jobs for failure, findings in _of_job(survey, job).items()}
    except ApiError as error:
        return {} if isinstance(error, Gone) else None


def _of_job(survey: Survey, job: Job) -> Failures:
    passing = job.last if job.last.result == "passed" else None
    past = None if job.run.id in survey.archive.default.run_ids else survey.archive.timeline.pull_of.get(job.run.id)
    failures = {}
    # It takes a request to tell a time-out from a cancellation, which is worth it only where a re-run passed.
    for attempt in (attempt for attempt in job.attempts if passing or attempt.result == "failed"):
        try:
            if survey.evidence.failed(attempt) and not survey.is_gate(
                attempt, found := survey.diagnosis(attempt, passing)
            ):
                failure = FailedAttempt(attempt, past.pull.number if past else None, passed_on_rerun=bool(passing))
                failures[failure] = telling(found.findings)
        except ApiError as error:
            if isinstance(error, Spent):
                raise
    return failures


# Flakes. The evidence is a verdict's: a re-run that passed, or else two lone failures on the default branch.


def _flakes(survey: Survey, failures: Failures) -> list[Flake]:
    """Those that hit the most pull requests first."""
    alike: dict[object, dict[FailedAttempt, Finding]] = defaultdict(dict)
    for failure, findings in failures.items():
        for finding in findings:
            alike[identity(finding, failure.attempt)][failure] = finding
    finished = Counter(run.workflow for run in survey.runs if run.result in ("passed", "failed"))
    flakes = [_flake(survey, list(group), [*group.values()][-1], finished) for group in alike.values()]
    return sorted(filter(None, flakes), key=lambda flake: (-len(flake.pulls), -len(flake.failures), -flake.minutes))


def _flake(
    survey: Survey, failures: list[FailedAttempt], finding: Finding, finished: Counter[Workflow]
) -> Flake | None:
    """A job that failed so in attempt after attempt, and never passed, does not count."""
    tries = Counter((failure.attempt.run.id, failure.attempt.name) for failure in failures)
    kept = tuple(
        failure
        for failure in failures
        if failure.passed_on_rerun or (_may_flake(finding) and tries[failure.attempt.run.id, failure.attempt.name] == 1)
    )
    cured = any(failure.passed_on_rerun for failure in kept)
    if not cured and len({failure.attempt.run.sha for failure in kept if _is_lone(survey, failure.attempt)}) < 2:
        return None
    chances = sum(finished[workflow] for workflow in {failure.attempt.run.workflow for failure in kept})
    return Flake(finding=finding, failures=kept, confidence="confirmed" if cured else "suspected", chances=chances)


def _may_flake(finding: Finding) -> bool:
    """Without a re-run that passed. The same generic words may stand for a real break."""
    return not finding.generic and finding.category not in DETERMINISTIC


def _is_lone(survey: Survey, attempt: Attempt) -> bool:
    run, baseline = attempt.run, survey.baseline(attempt)
    try:
        return run.id in survey.archive.default.run_ids and baseline.is_lone(run) and not baseline.was_reverted(run)
    except ApiError:
        return False


def _unrecognised(repository: str, failures: Failures) -> tuple[Unrecognised, ...]:
    alike: dict[str, list[FailedAttempt]] = defaultdict(list)
    for failure, findings in failures.items():
        if findings and findings[0].pattern is None and findings[0].line:
            alike[findings[0].signature].append(failure)
    commonest = []
    for group in sorted(alike.values(), key=len, reverse=True)[:MOST_UNRECOGNISED]:
        finding, log = failures[group[-1]][0], f"repos/{repository}/actions/jobs/{group[-1].attempt.id}/logs"
        command = f"gh api {log} | triagebot patterns new - --line {finding.line}"
        commonest.append(Unrecognised(finding=finding, failures=tuple(group), command=command))
    return tuple(commonest)


# The default branch's jobs by commit


def _grid(survey: Survey) -> Grid:
    """Jobs in trouble first. A cell shows the job's newest run for that commit."""
    branch = survey.archive.default
    by_commit: dict[tuple[int, Workflow], list[Run]] = defaultdict(list)
    for run in (run for runs in branch.runs.values() for run in runs):
        if run.created >= survey.since or branch.ages[run.sha] == 0:
            by_commit[branch.ages[run.sha], run.workflow].append(run)
    ages = sorted({age for age, _ in by_commit})[:GRID_COMMITS]
    shown = [run for (age, _), runs in by_commit.items() if age in ages for run in runs[:RUNS_OF_A_COMMIT]]
    cells: dict[tuple[Workflow, Safe], dict[int, Cell]] = defaultdict(dict)
    whole_runs: dict[tuple[Workflow, int], Cell] = {}
    for run, jobs in zip(shown, survey.map(partial(_jobs_or_cell, survey), shown), strict=True):
        if isinstance(jobs, Cell):
            whole_runs[run.workflow, branch.ages[run.sha]] = jobs
        for job in () if isinstance(jobs, Cell) else jobs:
            cells[run.workflow, job.name].setdefault(branch.ages[run.sha], _cell(job))
    rows = [
        GridRow(workflow.name, name, tuple(row.get(age) or whole_runs.get((workflow, age)) for age in ages))
        for (workflow, name), row in cells.items()
    ]
    rows.sort(
        key=lambda row: (-sum(cell.state in ("failed", "flaky") for cell in row.cells if cell), row.workflow, row.job)
    )
    return Grid(tuple(branch.commits[age] for age in ages), tuple(rows))


def _jobs_or_cell(survey: Survey, run: Run) -> tuple[Job, ...] | Cell:
    """One cell stands for all the jobs of a run where they are not known."""
    try:
        return Cell("pending", run.url) if run.result == "pending" else survey.archive.jobs(run)
    except ApiError:
        return Cell("unread", run.url)


def _cell(job: Job) -> Cell:
    failure = next((attempt for attempt in job.attempts if attempt.result == "failed"), None)
    if failure and job.last.result == "passed":
        return Cell("flaky", failure.url)
    return Cell(job.last.result, job.last.url)
