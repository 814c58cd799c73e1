"""Everything that bears on one job, each part fetched only when a rule asks for it."""

from collections.abc import Iterable, Iterator

from ..model.ci import Attempt, Job, Workflow
from ..model.findings import Diagnosis, Finding
from ..model.known import Unavailable
from ..model.needs import EarlierPushes, JobsOf, PlanOf
from ..model.plan import Plan
from .base import Baseline
from .change import Edits
from .elsewhere import Elsewhere
from .evidence import Evidence, NotFetched, Urgency
from .names import are_matrix_siblings, numbered_alike
from .sameness import kind_of

MANY = 3  # a failure in this many jobs, or this many times without a pass, is no flake
MOST_PUSHES = 4  # earlier ones that are searched for a failure

_JobKey = tuple[Workflow, str]  # a job's workflow, and its name without any shard


class Case:
    """One job and the evidence about it. Whatever cannot be fetched raises NotFetched."""

    def __init__(self, job: Job, diagnosis: Diagnosis | Unavailable, evidence: Evidence) -> None:
        self.job, self.evidence = job, evidence
        self.no_log = diagnosis.why if isinstance(diagnosis, Unavailable) else None
        self.diagnosis = diagnosis if isinstance(diagnosis, Diagnosis) else Diagnosis(findings=())
        self.baseline = Baseline(job, self._claimed_base() if self.diagnosis.findings else None, evidence)
        self.passing: Attempt | None = None  # the base's passing attempt, if this log was compared with its log
        self.edits = Edits(job, evidence)
        self.elsewhere = Elsewhere(self.baseline, self.edits)

    def is_known_issue(self, finding: Finding) -> bool:
        """Return True if a known issue or a quarantine that has not expired names the failure."""
        issue = finding.known_issue
        if issue is None or (issue.expires and issue.expires < self.evidence.now.date()):
            return False
        return finding.can_flake or issue.verdict != "flaky"

    def is_quarantined(self, finding: Finding) -> bool:
        return finding.known_issue is not None and finding.known_issue.quarantine and self.is_known_issue(finding)

    def versions_of(self, path: str) -> list[str]:
        """Return the commits whose copies of a file CI may have used. It tests a merge, which cannot be read."""
        base, run = self.baseline.base, self.job.run
        if base is None or not run.event.startswith("pull_request"):
            return [run.sha]
        return [base.tested, run.sha] if self.edits.may_edit(path) else [base.tested]

    def plans(self, urgency: Urgency = Urgency.CORE) -> list[Plan]:
        """Return what the job's workflow file says, in each version that may have run. Empty if it cannot be read."""
        workflow = self.job.run.workflow
        if not workflow.path:
            return []
        answers = [self.evidence.get(PlanOf(workflow, sha), urgency) for sha in self.versions_of(workflow.path)]
        if any(isinstance(answer, Unavailable) for answer in answers):
            return []
        return [answer for answer in answers if isinstance(answer, Plan)]

    def siblings_among(self, jobs: Iterable[Job], urgency: Urgency = Urgency.CORE) -> list[Job]:
        """Return the other jobs of this job's matrix."""
        name = self.job.name
        others = [job for job in jobs if not self.evidence.are_shards(job.name, name)]
        in_brackets = [job for job in others if are_matrix_siblings(name, job.name)]
        if in_brackets or not others:  # GitHub puts a matrix's values in brackets after the job's name
            return in_brackets
        # A matrix that names its jobs itself shows only in the workflow's file.
        plans = [plan for plan in self.plans(urgency) if plan.names_from_matrix(name)]
        return [job for job in others if any(plan.keys_of(job.name) == plan.keys_of(name) for plan in plans)]

    def jobs_with(self, finding: Finding) -> int:
        """Return how many of the pull request's jobs have this failure. A job's shards count as one."""
        return len(self._failing(finding))

    def attempts_with(self, finding: Finding) -> int:
        return 1 + sum(isinstance(read, Diagnosis) and _has(read, finding) for read in self._earlier_attempts())

    def repeats(self, finding: Finding) -> bool:
        return self.jobs_with(finding) >= MANY or self.attempts_with(finding) > 1

    def is_rare(self, finding: Finding) -> bool:
        """Return True if the failure came seldom enough in this pull request, over all its pushes, to be a flake."""
        if self.repeats(finding):
            return False
        if self.jobs_with(finding) + len({_key(job, self.evidence) for job in self._unread}) >= MANY:
            raise NotFetched("the logs of other failed jobs could not be read")
        self.earlier_findings()  # raises if the log of an earlier attempt, which may have it too, is unread
        names = [name for workflow, name in self._failing(finding) if workflow == self.job.run.workflow]
        earlier = sum(self._failures_on_earlier_pushes(finding, name) for name in names)
        return self.jobs_with(finding) + earlier < MANY

    def failed_on_last_push(self, finding: Finding) -> bool:
        """Return True if this job had a failure of the same category on the previous push."""
        last = next(self._pushes(self.evidence.family(self.job.name)), [])
        return any(found.category == finding.category for read in last for found in read.findings)

    def require_run_read(self) -> None:
        """Raise NotFetched if another failed job of this run has a log that could not be read."""
        if any(job.run.id == self.job.run.id for job in self._unread):
            raise NotFetched("the log of another failed job could not be read")

    def earlier_findings(self) -> list[Finding]:
        """Return the failures of all this job's earlier attempts."""
        self.evidence.require_endings(self.job.attempts[:-1], "an earlier attempt")
        return [found for read in _whole(self._earlier_attempts(), "an earlier attempt") for found in read.findings]

    def shards_without(self, finding: Finding) -> set[str]:
        """Return the names of jobs that seem to be this job's shards, and that finished without this test failing.

        They differ from this job only by a number. If that were a version, the test would have failed in them too.
        """
        jobs = self.evidence.jobs_in(self.job.run) if finding.test else []
        names = numbered_alike(self.job.name, (job.name for job in jobs))
        siblings = [job for job in jobs if job.name in names]
        failing = self._failures.get(kind_of(finding), set()) if siblings else set()
        finished = [job for job in siblings if job.last.result in ("passed", "failed") and job not in self._unread]
        return {job.name for job in finished if _key(job, self.evidence) not in failing}

    def _failing(self, finding: Finding) -> set[_JobKey]:
        return self._failures.get(kind_of(finding), set()) | {_key(self.job, self.evidence)}

    def _failures_on_earlier_pushes(self, finding: Finding, name: str) -> int:
        """Count that job's failures of this kind on earlier pushes, back to one that ran every test without it."""
        times = 0
        for diagnoses in self._pushes(name):
            count = sum(_has(diagnosis, finding) for diagnosis in diagnoses)
            ran_every_test = all(diagnosis.tallies and not diagnosis.not_run for diagnosis in diagnoses)
            times += count
            if times >= MANY or (ran_every_test and not count):
                break
        return times

    def _pushes(self, name: str) -> Iterator[list[Diagnosis]]:
        """Yield that job's failed logs for each earlier push, the newest first, back to a push on which it passed."""
        evidence, history = self.evidence, Urgency.HISTORY
        pushes = evidence.require(EarlierPushes(self.job.run), "the earlier pushes", history) or ()
        for run in pushes[:MOST_PUSHES]:
            if run.result == "passed":
                return
            all_jobs = evidence.require(JobsOf(run), "an earlier push", history) or ()
            jobs = [job for job in all_jobs if evidence.family(job.name) == name]
            if jobs and all(job.last.result == "passed" for job in jobs):
                return
            if failed := [attempt for job in jobs for attempt in job.attempts if evidence.failed(attempt)]:
                yield _whole(evidence.diagnoses(failed, history), "an earlier push")

    def _earlier_attempts(self) -> list[Diagnosis | Unavailable]:
        return self.evidence.diagnoses([attempt for attempt in self.job.attempts[:-1] if self.evidence.failed(attempt)])

    @property
    def _failures(self) -> dict[str, set[_JobKey]]:
        return self.evidence.derived(Case, lambda: _tally(self.evidence))[0]

    @property
    def _unread(self) -> list[Job]:
        return self.evidence.derived(Case, lambda: _tally(self.evidence))[1]

    def _claimed_base(self) -> str | None:
        """Return the commit of the base that the log says was merged with the change, if it says."""
        checkouts, run = [self.diagnosis.checkout], self.job.run
        if not self.diagnosis.checkout.happened:  # then it ran for the same merge as the other jobs of its run
            others = [job.last for job in self.evidence.jobs_in(run) if job.last.result == "failed"]
            checkouts = [diagnosis.checkout for _, diagnosis in self.evidence.readable(others)]
        return next((checkout.base for checkout in checkouts if checkout.head == run.sha), None)


def _tally(evidence: Evidence) -> tuple[dict[str, set[_JobKey]], list[Job]]:
    """Return the pull request's jobs by each kind of failure, and the jobs whose failures are not all known."""
    jobs = [job for job in evidence.jobs if job.kind == "job"]
    failed = [job for job in jobs if evidence.failed(job.last)]
    failures: dict[str, set[_JobKey]] = {}
    unread = [
        job for job in jobs if job.last.result == "cancelled" and isinstance(evidence.ending(job.last), Unavailable)
    ]
    for job, read in zip(failed, evidence.diagnoses([job.last for job in failed]), strict=True):
        if isinstance(read, Diagnosis):
            for finding in read.findings:
                failures.setdefault(kind_of(finding), set()).add(_key(job, evidence))
        if not _is_whole(read):
            unread.append(job)
    return failures, unread


def _has(diagnosis: Diagnosis, finding: Finding) -> bool:
    return kind_of(finding) in map(kind_of, diagnosis.findings)


def _is_whole(diagnosis: Diagnosis | Unavailable) -> bool:
    return isinstance(diagnosis, Diagnosis) and not diagnosis.unread and not diagnosis.doubt


def _whole(diagnoses: list[Diagnosis | Unavailable], of: str) -> list[Diagnosis]:
    """Return the diagnoses, or raise NotFetched if any log was not read whole."""
    if not all(map(_is_whole, diagnoses)):
        raise NotFetched(f"the log of {of} could not be read")
    return [read for read in diagnoses if isinstance(read, Diagnosis)]


def _key(job: Job, evidence: Evidence) -> _JobKey:
    return job.run.workflow, evidence.family(job.name)
