"""One job's record on the base branch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ..model.ci import Attempt, Base, Commit, Ending, Job, Run
from ..model.findings import Diagnosis, Finding
from ..model.known import Unavailable
from ..model.needs import BaseOf, BaseRuns, JobsOf
from .evidence import Evidence, NotFetched, Urgency
from .names import family

LOOK_BACK = 10  # runs searched for one in which the job finished


@dataclass(frozen=True)
class Outing:
    """The job in one run: all of its shards."""

    run: Run
    jobs: tuple[Job, ...]
    passed: bool


class Baseline:
    """Whatever cannot be fetched raises NotFetched."""

    def __init__(self, job: Job, claimed: str | None, evidence: Evidence) -> None:
        self.job, self.evidence, self._claimed = job, evidence, claimed

    @cached_property
    def base(self) -> Base | None:
        return self.evidence.require(BaseOf(self.job.run.sha, self._claimed), "the base branch")

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        """Newest first."""
        need = self.base and BaseRuns(self.job.run.workflow, self.base)
        return (need and self.evidence.require(need, "the base's runs")) or ()

    @cached_property
    def tested_runs(self) -> list[Run]:
        return [run for run in self.runs if self.base and run.sha == self.base.tested]

    @cached_property
    def earlier_runs(self) -> list[Run]:
        return [run for run in self.runs if self.base and self.age(run.sha) > self.age(self.base.tested)]

    @cached_property
    def on_tested(self) -> Outing | None:
        return next(self.outings(self.tested_runs), None)

    @cached_property
    def nearest(self) -> Outing | None:
        """What the change is compared with: the tested base or, if the job did not finish there, the run before."""
        return self.on_tested or next(self.outings(self.earlier_runs), None)

    @cached_property
    def newest(self) -> Outing | None:
        return next(self.outings(self.runs), None)

    @property
    def passed(self) -> bool:
        return bool(self.nearest and self.nearest.passed)

    def last_pass(self, urgency: Urgency = Urgency.CORE) -> Outing | None:
        runs = [*self.runs[:LOOK_BACK], *(run for run in self.runs[LOOK_BACK:] if run.result == "passed")]
        return next((each for each in self.outings(runs, urgency, LOOK_BACK + 2) if each.passed), None)

    def last_green(self) -> Outing | None:
        """In a run that passed whole, where nothing was skipped because of a failure."""
        green = self.outings(run for run in self.runs if run.result == "passed")
        return next((each for each in green if each.passed), None)

    def twin(self, outing: Outing | None) -> Attempt | None:
        """The attempt of a passing outing whose log is most like this job's."""
        passed = [job.last for job in outing.jobs if job.last.result == "passed"] if outing and outing.passed else []
        return min(passed, key=lambda attempt: attempt.name != self.job.name, default=None)

    def outings(self, runs: Iterable[Run], urgency: Urgency = Urgency.CORE, most: int = LOOK_BACK) -> Iterator[Outing]:
        """Of those runs in which the job finished."""
        for run in islice(runs, most):
            jobs = tuple(self.this_job(run, urgency))
            ran = [job.last for job in jobs if job.last.result != "skipped"]
            if ran and all(each.result == "passed" for each in ran):
                yield Outing(run, jobs, passed=True)
            elif any(map(self._failed_by_itself, ran)):
                yield Outing(run, jobs, passed=False)
            else:
                self.evidence.require_endings(ran, "a job on the base")

    def all_jobs(self, run: Run, urgency: Urgency = Urgency.CORE) -> tuple[Job, ...]:
        return self.evidence.require(JobsOf(run), "the base's jobs", urgency) or ()

    def this_job(self, run: Run, urgency: Urgency = Urgency.CORE) -> list[Job]:
        return [job for job in self.all_jobs(run, urgency) if family(job.name) == family(self.job.name)]

    def showing(self, finding: Finding, attempts: Iterable[Attempt], urgency: Urgency = Urgency.CORE) -> Attempt | None:
        """The first of these that failed with the finding, as many times in its file."""
        failed = [each for each in attempts if self.evidence.failed(each)]
        unread = None
        for attempt, diagnosis in zip(failed, self.evidence.diagnoses(failed, urgency), strict=True):
            if isinstance(diagnosis, Unavailable):
                unread = diagnosis.why
            elif _covers(diagnosis, finding):
                return attempt
            else:
                unread = diagnosis.unread or unread
        if unread:
            raise NotFetched(f"the base's log could not be read ({unread})")
        return None

    def age(self, sha: str) -> int:
        """How many commits of the branch are newer."""
        return self._ages[sha]

    def commit(self, sha: str) -> Commit:
        return self.commits[self.age(sha)]

    @property
    def commits(self) -> tuple[Commit, ...]:
        return self.base.commits if self.base else ()

    def _failed_by_itself(self, attempt: Attempt) -> bool:
        """And not for want of a runner. One that shuts down fails the job, but cancels its step."""
        results = {step.result for step in attempt.steps}
        shut_down = attempt.result == "failed" and "cancelled" in results and "failed" not in results
        return not shut_down and self.evidence.failed(attempt) and self.evidence.ending(attempt) != Ending.RUNNER_LOST

    @cached_property
    def _ages(self) -> dict[str, int]:
        return {commit.sha: age for age, commit in enumerate(self.commits)}


def _covers(diagnosis: Diagnosis, finding: Finding) -> bool:
    alike = (
        each
        for each in diagnosis.findings + diagnosis.strays
        if (each.signature, each.file) == (finding.signature, finding.file)
    )
    return any(each.occurrences >= finding.occurrences for each in alike)
