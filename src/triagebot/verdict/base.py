"""One job's results on the base branch. `report` and `backtest` read a branch through this too."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ..model.ci import Attempt, Base, Commit, Ending, Job, Run
from ..model.findings import Diagnosis
from ..model.needs import BaseOf, BaseRuns, JobsOf
from ..model.slots import Slot
from .evidence import Evidence, Urgency

LOOK_BACK = 10  # runs searched for one in which the job finished


@dataclass(frozen=True)
class JobResult:
    """What one job did in one run, with all of its shards."""

    run: Run
    jobs: tuple[Job, ...]
    passed: bool
    failures: tuple[Attempt, ...] = ()  # the shards that failed by themselves


class Baseline:
    """One job's runs on the base, fetched as they are needed. Whatever cannot be fetched raises NotFetched."""

    def __init__(self, job: Job, claimed: str | None, evidence: Evidence) -> None:
        self.job, self.evidence, self._claimed = job, evidence, claimed

    @cached_property
    def base(self) -> Base | None:
        return self.evidence.require(BaseOf(self.job.run.sha, self._claimed), Slot.BASE_BRANCH)

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        """Return the workflow's runs on the base, newest first."""
        if self.base is None:
            return ()
        need = BaseRuns(self.job.run.workflow, self.base, self.evidence.family(self.job.name))
        return self.evidence.require(need, f"the runs of {Slot.BASE_BRANCH}") or ()

    @cached_property
    def tested_runs(self) -> list[Run]:
        return [run for run in self.runs if self.base and run.sha == self.base.tested]

    @cached_property
    def earlier_runs(self) -> list[Run]:
        return [run for run in self.runs if self.base and self.age(run.sha) > self.age(self.base.tested)]

    @cached_property
    def on_tested(self) -> JobResult | None:
        return next(self.results(self.tested_runs), None)

    @cached_property
    def nearest(self) -> JobResult | None:
        """Return the result to compare the change with: the tested base's, or else the last one before it."""
        return self.on_tested or next(self.results(self.earlier_runs), None)

    @cached_property
    def newest(self) -> JobResult | None:
        return next(self.results(self.runs), None)

    @property
    def passed(self) -> bool:
        return bool(self.nearest and self.nearest.passed)

    def failed_logs(self) -> list[tuple[Attempt, Diagnosis]]:
        """Return the readable logs of the job's failures in the nearest run."""
        return self.evidence.readable(self.nearest.failures if self.nearest else ())

    def last_pass(self, urgency: Urgency = Urgency.CORE) -> JobResult | None:
        runs = [*self.runs[:LOOK_BACK], *(run for run in self.runs[LOOK_BACK:] if run.result == "passed")]
        return next((result for result in self.results(runs, urgency, LOOK_BACK + 2) if result.passed), None)

    def pass_to_compare_with(self) -> JobResult | None:
        """Return a passing result whose log shows what is usual. One from before the tested base fits best.

        Runs that passed whole are tried first, since each run that is tried costs a request.
        """
        if self.nearest and self.passing_job(self.nearest):
            return self.nearest
        green = [run for run in dict.fromkeys([*self.earlier_runs, *self.runs]) if run.result == "passed"]
        if found := next(filter(self.passing_job, self.results(green)), None):
            return found
        return self.last_pass() if self.evidence.with_history else None

    def passing_job(self, result: JobResult | None) -> Attempt | None:
        """Return the attempt whose log is most like this job's, if that result ran to its end in every shard."""
        ran = [job.last for job in result.jobs if job.last.result != "skipped"] if result else []
        if not all(attempt.result == "passed" or attempt.excused_by_gate for attempt in ran):
            return None
        return next((attempt for attempt in ran if attempt.name == self.job.name), ran[0] if ran else None)

    def results(
        self, runs: Iterable[Run], urgency: Urgency = Urgency.CORE, most: int = LOOK_BACK
    ) -> Iterator[JobResult]:
        """Yield the job's result in each of the first `most` runs, leaving out those in which it did not finish."""
        for run in islice(runs, most):
            jobs = tuple(self.this_job(run, urgency))
            ran = [job.last for job in jobs if job.last.result != "skipped"]
            if ran and all(attempt.result == "passed" and not self.evidence.failed(attempt) for attempt in ran):
                yield JobResult(run, jobs, passed=True)
            elif failures := tuple(filter(self.failed_by_itself, ran)):
                yield JobResult(run, jobs, passed=False, failures=failures)
            else:
                self.evidence.require_endings(ran, f"a job {Slot.ON_BASE}")

    def all_jobs(self, run: Run, urgency: Urgency = Urgency.CORE) -> tuple[Job, ...]:
        return self.evidence.require(JobsOf(run), f"the jobs of {Slot.BASE_RUN}", urgency) or ()

    def this_job(self, run: Run, urgency: Urgency = Urgency.CORE) -> list[Job]:
        """Return this job's shards in that run."""
        return [job for job in self.all_jobs(run, urgency) if self.evidence.are_shards(job.name, self.job.name)]

    def is_lone(self, run: Run, urgency: Urgency = Urgency.HISTORY) -> bool:
        """Return True if the job passed on the commits before and after that run's."""
        if self.age(run.sha) >= len(self.commits):
            return False
        neighbours = [next(self.results(side, urgency), None) for side in self._around(run)]
        return all(result and result.passed for result in neighbours)

    def was_reverted(self, lone: Run, urgency: Urgency = Urgency.HISTORY) -> bool:
        """Return True if a revert came between a lone failure and the next pass, or a later one names its commit."""
        later, _ = self._around(lone)
        recovery, subject = self.age(next(self.results(later, urgency)).run.sha), self.commit(lone.sha).message
        return any(
            commit.is_revert and (age >= recovery or subject in commit.message)
            for age, commit in self.commits_after(lone.sha)
        )

    def age(self, sha: str) -> int:
        """Return how many commits of the branch are newer than that one."""
        return self._ages[sha]

    def commits_after(self, sha: str) -> Iterator[tuple[int, Commit]]:
        """Yield the branch's commits that are newer than that one, each with its age."""
        return enumerate(self.commits[: self.age(sha)])

    def commit(self, sha: str) -> Commit:
        return self.commits[self.age(sha)]

    @property
    def commits(self) -> tuple[Commit, ...]:
        return self.base.commits if self.base else ()

    def _around(self, run: Run) -> list[Iterator[Run]]:
        """Return the runs of later commits and the runs of earlier commits, each with the nearest first."""
        at = [other.id for other in self.runs].index(run.id)
        sides = (self.runs[:at][::-1], self.runs[at + 1 :])
        return [(other for other in side if other.sha != run.sha) for side in sides]

    def failed_by_itself(self, attempt: Attempt) -> bool:
        """Return True if the attempt failed for any reason but a lost runner."""
        results = {step.result for step in attempt.steps}
        # A runner that shuts down fails the job, but only cancels its step.
        shut_down = attempt.result == "failed" and "cancelled" in results and "failed" not in results
        return not shut_down and self.evidence.failed(attempt) and self.evidence.ending(attempt) != Ending.RUNNER_LOST

    @cached_property
    def _ages(self) -> dict[str, int]:
        ages = {commit.sha: age for age, commit in enumerate(self.commits)}
        older = dict.fromkeys(run.sha for run in self.runs if run.sha not in ages)
        # A job that seldom runs has runs older than the listed commits. They get ages that are not adjacent.
        return ages | {sha: len(ages) + 2 * rank for rank, sha in enumerate(older, 1)}
