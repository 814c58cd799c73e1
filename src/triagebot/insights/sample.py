"""A sample of the runs and jobs that passed, and what it says of those that were not read."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from zlib import crc32

from ..forge import ApiError
from ..model.ci import Attempt, Run, Workflow
from ..model.findings import Diagnosis
from ..model.insights import GRID_COMMITS, FailedAttempt, Reach, Sampled, in_natural_order
from ..model.names import is_listed
from ..model.text import Safe, counted
from .survey import Survey, is_troubled

GREEN_RUNS = 100  # whose jobs are listed
GREEN_LOGS = 120
LOGS_OF_A_JOB = 30
LOGS_OF_RETRYING_JOBS = 60  # drawn next, to sharpen their figures
LOGS_FOR_THE_GRID = 60

JobKey = tuple[Workflow, Safe]


class Sample:
    """The sampled jobs. With `sample_green` off it makes no request, and knows only the runs that had trouble."""

    def __init__(self, survey: Survey, sample_green: bool) -> None:
        self._survey = survey
        self._runs = _shuffled(run for run in survey.runs if run.result in ("passed", "failed", "cancelled"))
        quiet = [run for run in self._runs if not is_troubled(run)][: GREEN_RUNS if sample_green else 0]
        listed = [*filter(is_troubled, self._runs), *quiet]
        listings = zip(listed, survey.map(partial(_finished_attempts, survey), listed), strict=True)
        self._finished = {run.id: attempts for run, attempts in listings if attempts is not None}
        self._passed = [attempt for run in self._runs for attempt in self._passed_in(run)]

        self.diagnoses: dict[Attempt, Diagnosis] = {}  # of every job that passed and was read
        self._drawn: set[Attempt] = set()  # those that were chosen blindly, and so can stand for the rest
        if sample_green:
            drawn = _draw(self._passed, GREEN_LOGS)
            self._read(drawn, f"Reading {counted(len(drawn), 'job')} that passed, for tests that were retried.")
            self._read(self._with_recorded_retries())
            retrying = {_job(attempt) for attempt, diagnosis in self.diagnoses.items() if diagnosis.retried}
            more = _draw([attempt for attempt in self._passed if _job(attempt) in retrying], LOGS_OF_RETRYING_JOBS)
            self._read(more)
            self._drawn = self.diagnoses.keys() & {*drawn, *more}
            self._read(self._for_the_grid(retrying))

    @property
    def extent(self) -> Sampled:
        read = set(map(_job, self.diagnoses))
        unread = [attempt for attempt in self._passed if attempt not in self.diagnoses]
        missed = {attempt.name for attempt in unread if _job(attempt) not in read}
        return Sampled(
            logs=len(self.diagnoses),
            unread_logs=len(unread),
            unlisted_runs=sum(run.id not in self._finished and not is_troubled(run) for run in self._runs),
            unread_jobs=tuple(sorted(missed, key=in_natural_order)),
        )

    def reach(self, failures: Sequence[FailedAttempt]) -> Reach:
        """Work out how many runs and pull requests a flake hit, and in how many runs it could have."""
        jobs, hit = {_job(failure.attempt) for failure in failures}, {failure.attempt.run.id for failure in failures}
        workflows = {workflow for workflow, _ in jobs}
        runs = [run for run in self._runs if run.workflow in workflows]
        chances = self._chances(runs, jobs) | dict.fromkeys(hit, 1.0)

        retried = {failure.attempt for failure in failures if failure.retried}
        drawn: dict[Run, bool] = {}  # whether it was retried there
        unread = []
        for run in runs:
            passed = [attempt for attempt in self._passed_in(run) if _job(attempt) in jobs]
            if looked_at := self._drawn.intersection(passed):
                drawn[run] = bool(looked_at & retried)
            elif run.id not in self._finished or (passed and self.diagnoses.keys().isdisjoint(passed)):
                unread.append(run)

        # A flake that fails its job is seen every time. Only retries hide in the logs that were not read.
        share = _share_among(drawn, lambda run: (run.workflow, run.event), default=0)
        odds = {run: chances[run.id] * share(run) for run in unread if retried and run.id not in hit}
        sightings = sum(drawn.values())
        # Any rare flake may be drawn once by luck, and should not outrank one that is known to do harm.
        pulls = self._odds_by_pull(odds) if sightings > 1 else {}
        return Reach(
            runs=len(hit) + sum(odds.values()),
            chances=sum(chances.values()),
            pulls=pulls | {failure.pull: 1 for failure in failures if failure.pull},
            sample=(sightings, len(drawn)) if any(chances[run.id] for run in odds) else None,
            chances_are_estimated=any(chances[run.id] < 1 for run in runs if run.id not in self._finished),
        )

    def _chances(self, runs: list[Run], jobs: set[JobKey]) -> dict[int | str, float]:
        """Return, for each run, how likely it is that one of the jobs ran in it."""
        family = self._survey.evidence.family
        families = {(workflow, family(name)) for workflow, name in jobs}
        ran = {
            run: any((run.workflow, family(attempt.name)) in families for attempt in self._finished[run.id])
            for run in runs
            if run.id in self._finished
        }
        share = _share_among(ran, lambda run: (run.workflow, run.event, is_troubled(run)), default=1)
        return {run.id: ran[run] if run in ran else share(run) for run in runs}

    def _odds_by_pull(self, odds: dict[Run, float]) -> dict[int, float]:
        spared: dict[int, float] = {}
        for run, chance in odds.items():
            if pull := self._survey.pull_of(run):
                spared[pull] = spared.get(pull, 1) * (1 - chance)
        return {pull: 1 - chance for pull, chance in spared.items()}

    def _passed_in(self, run: Run) -> list[Attempt]:
        return [attempt for attempt in self._finished.get(run.id, ()) if attempt.result == "passed"]

    def _with_recorded_retries(self) -> list[Attempt]:
        """Return the jobs in which an earlier scan found a retry. They cost no download."""
        archive = self._survey.archive
        recorded = archive.with_retries(self._survey.since)
        return [job for job in recorded if job.result == "passed" and not is_listed(job.name, archive.ignore)]

    def _for_the_grid(self, retrying: set[JobKey]) -> list[Attempt]:
        """Return the default branch's newest passes of the jobs that retry, which would else look like plain ones."""
        survey = self._survey
        workflows = {workflow for workflow, _ in retrying}
        newest = (run for workflow in workflows for run in survey.archive.default.runs[workflow][:GRID_COMMITS])
        runs = [run for run in newest if run.created >= survey.since]
        runs.sort(key=lambda run: run.created, reverse=True)
        attempts = (job for listing in survey.map(partial(_finished_attempts, survey), runs) for job in listing or ())
        return [job for job in attempts if job.result == "passed" and _job(job) in retrying][:LOGS_FOR_THE_GRID]

    def _read(self, attempts: list[Attempt], doing: str = "") -> None:
        diagnoses = self._survey.map(partial(_diagnosis, self._survey), attempts, doing)
        self.diagnoses |= {attempt: read for attempt, read in zip(attempts, diagnoses, strict=True) if read}


def _shuffled(runs: Iterable[Run]) -> list[Run]:
    """Order the runs so that each workflow and event gets its turn. The next scan's order is much the same."""
    turns: Counter[Hashable] = Counter()

    def turn(run: Run) -> int:
        turns[run.workflow, run.event] += 1
        return turns[run.workflow, run.event]

    return sorted(sorted(runs, key=lambda run: crc32(str(run.id).encode())), key=turn)


def _draw(passed: list[Attempt], most: int) -> list[Attempt]:
    """Choose one log of every job, and then more in proportion to its length, since tests take longer than lint."""
    by_job: dict[JobKey, list[Attempt]] = defaultdict(list)
    for attempt in passed:
        by_job[_job(attempt)].append(attempt)
    order: dict[Attempt, tuple[float, float]] = {}
    for attempts in by_job.values():
        minutes = max(0.1, *(FailedAttempt(attempt).minutes for attempt in attempts))
        order |= {attempt: (turn / minutes, -minutes) for turn, attempt in enumerate(attempts[:LOGS_OF_A_JOB])}
    return sorted(order, key=order.__getitem__)[:most]


def _share_among(known: dict[Run, bool], kind: Callable[[Run], Hashable], default: float) -> Callable[[Run], float]:
    """Return a function that gives the share of true answers among the runs of a run's kind, or else among all."""
    answers, yes = Counter(map(kind, known)), Counter(kind(run) for run, answer in known.items() if answer)
    overall = yes.total() / len(known) if known else default
    return lambda run: yes[kind(run)] / answers[kind(run)] if kind(run) in answers else overall


def _job(attempt: Attempt) -> JobKey:
    return attempt.run.workflow, attempt.name


def _finished_attempts(survey: Survey, run: Run) -> list[Attempt] | None:
    with suppress(ApiError):
        return [each for job in survey.jobs(run) for each in job.attempts if each.result in ("passed", "failed")]
    return None


def _diagnosis(survey: Survey, attempt: Attempt) -> Diagnosis | None:
    with suppress(ApiError):
        return survey.diagnosis(attempt)
    return None
