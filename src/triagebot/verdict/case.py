"""Everything that bears on one job, each part fetched only when a rule asks for it."""

from collections.abc import Iterable, Iterator

from ..model.ci import Attempt, Job
from ..model.findings import Diagnosis, Finding
from ..model.known import Unavailable
from ..model.needs import EarlierPushes, JobsOf, PlanOf
from ..model.plan import Plan
from .base import Baseline
from .change import Edits
from .elsewhere import Elsewhere
from .evidence import Evidence, NotFetched, Urgency
from .names import are_matrix_siblings, numbered_alike

MANY = 3  # jobs, or times without a pass, from which a failure is no flake
MOST_PUSHES = 4  # looked back through


class Case:
    """Whatever cannot be fetched raises NotFetched."""

    def __init__(self, job: Job, diagnosis: Diagnosis | Unavailable, evidence: Evidence) -> None:
        self.job, self.evidence = job, evidence
        self.no_log = diagnosis.why if isinstance(diagnosis, Unavailable) else None
        self.diagnosis = diagnosis if isinstance(diagnosis, Diagnosis) else Diagnosis(findings=())
        self.baseline = Baseline(job, self._claimed_base() if self.diagnosis.findings else None, evidence)
        self.passing: Attempt | None = None  # beside whose log it was diagnosed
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
        """Return the other jobs of this job's matrix. Where it names them itself, only the workflow's file tells."""
        name = self.job.name
        others = [job for job in jobs if self.evidence.family(job.name) != self.evidence.family(name)]
        if "(" in name or not others:
            return [job for job in others if are_matrix_siblings(name, job.name)]
        plans = [plan for plan in self.plans(urgency) if len(plan.keys_of(name)) == 1 and " / " not in name]
        return [job for job in others if any(plan.keys_of(job.name) == plan.keys_of(name) for plan in plans)]

    def jobs_with(self, finding: Finding) -> int:
        """How many of the pull request's jobs failed so. Shards count as one."""
        return len(self._failures.get(_kind(finding), set()) | {_identity(self.job, self.evidence)})

    def attempts_with(self, finding: Finding) -> int:
        return 1 + sum(isinstance(read, Diagnosis) and _has(read, finding) for read in self._earlier_attempts())

    def repeats(self, finding: Finding) -> bool:
        return self.jobs_with(finding) >= MANY or self.attempts_with(finding) > 1

    def is_rare(self, finding: Finding) -> bool:
        """Whether it failed few enough times here to be a flake. Unread logs may hold it too."""
        if self.repeats(finding):
            return False
        if self.jobs_with(finding) + len({_identity(job, self.evidence) for job in self._unread}) >= MANY:
            raise NotFetched("the logs of other failed jobs could not be read")
        self.earlier_findings()
        same_jobs = {job for job in self._failures.get(_kind(finding), ()) if job[0] == self.job.run.workflow}
        earlier = sum(self._times_pushed(finding, name) for _, name in same_jobs | {_identity(self.job, self.evidence)})
        return self.jobs_with(finding) + earlier < MANY

    def failed_on_last_push(self, finding: Finding) -> bool:
        """With a fault of the same kind."""
        last = next(self._pushes(self.evidence.family(self.job.name)), [])
        return any(found.category == finding.category for read in last for found in read.findings)

    def require_run_read(self) -> None:
        if any(job.run.id == self.job.run.id for job in self._unread):
            raise NotFetched("the log of another failed job could not be read")

    def earlier_findings(self) -> list[Finding]:
        """Of all this job's earlier attempts."""
        self.evidence.require_endings(self.job.attempts[:-1], "an earlier attempt")
        return [found for read in _whole(self._earlier_attempts(), "an earlier attempt") for found in read.findings]

    def shards_without(self, finding: Finding) -> set[str]:
        """Jobs that are numbered as this one's shards would be, and that finished here without that test failing.

        A number may also be a version. But then the test runs in both jobs, and would have failed in both.
        """
        jobs = self.evidence.jobs_in(self.job.run) if finding.test else []
        names = numbered_alike(self.job.name, (job.name for job in jobs))
        siblings = [job for job in jobs if job.name in names]
        failing = self._failures.get(_kind(finding), set()) if siblings else set()
        finished = [job for job in siblings if job.last.result in ("passed", "failed") and job not in self._unread]
        return {job.name for job in finished if _identity(job, self.evidence) not in failing}

    def _times_pushed(self, finding: Finding, name: str) -> int:
        """In that job, on earlier pushes since the last whose tests all ran without it."""
        times = 0
        for attempts in self._pushes(name):
            count = sum(_has(read, finding) for read in attempts)
            ran_whole = all(read.tallies and not read.not_run for read in attempts)
            if (times := times + count) >= MANY or (ran_whole and not count):
                break
        return times

    def _pushes(self, name: str) -> Iterator[list[Diagnosis]]:
        """That job's failed attempts on each earlier push, the newest first, back to one on which it passed."""
        evidence, history = self.evidence, Urgency.HISTORY
        for run in (evidence.require(EarlierPushes(self.job.run), "the earlier pushes", history) or ())[:MOST_PUSHES]:
            if run.result == "passed":
                return
            jobs = [
                job
                for job in evidence.require(JobsOf(run), "an earlier push", history) or ()
                if self.evidence.family(job.name) == name
            ]
            if jobs and all(job.last.result == "passed" for job in jobs):
                return
            if failed := [attempt for job in jobs for attempt in job.attempts if evidence.failed(attempt)]:
                yield _whole(evidence.diagnoses(failed, history), "an earlier push")

    def _earlier_attempts(self) -> list[Diagnosis | Unavailable]:
        return self.evidence.diagnoses([attempt for attempt in self.job.attempts[:-1] if self.evidence.failed(attempt)])

    @property
    def _failures(self) -> dict[str, set[tuple[object, str]]]:
        return self.evidence.derived(Case, lambda: _tally(self.evidence))[0]

    @property
    def _unread(self) -> list[Job]:
        return self.evidence.derived(Case, lambda: _tally(self.evidence))[1]

    def _claimed_base(self) -> str | None:
        """A job with no checkout of its own was run for the same merge as the others of its run."""
        checkouts, run = [self.diagnosis.checkout], self.job.run
        if not self.diagnosis.checkout.happened:
            others: list[Attempt] = [job.last for job in self.evidence.jobs_in(run) if job.last.result == "failed"]
            checkouts = [read.checkout for read in self.evidence.diagnoses(others) if isinstance(read, Diagnosis)]
        return next((checkout.base for checkout in checkouts if checkout.head == run.sha), None)


def _tally(evidence: Evidence) -> tuple[dict[str, set[tuple[object, str]]], list[Job]]:
    """The pull request's jobs by each failure that they have, and those whose failures are not all known."""
    jobs = [job for job in evidence.jobs if job.kind == "job"]
    failed = [job for job in jobs if evidence.failed(job.last)]
    failures: dict[str, set[tuple[object, str]]] = {}
    unread = [
        job for job in jobs if job.last.result == "cancelled" and isinstance(evidence.ending(job.last), Unavailable)
    ]
    for job, read in zip(failed, evidence.diagnoses([job.last for job in failed]), strict=True):
        for finding in read.findings if isinstance(read, Diagnosis) else ():
            failures.setdefault(_kind(finding), set()).add(_identity(job, evidence))
        if not _is_whole(read):
            unread.append(job)
    return failures, unread


def _kind(finding: Finding) -> str:
    """A failure whose values vary from job to job still repeats."""
    return finding.wording.shape if finding.wording else finding.signature


def _has(diagnosis: Diagnosis, finding: Finding) -> bool:
    return _kind(finding) in map(_kind, diagnosis.findings)


def _is_whole(diagnosis: Diagnosis | Unavailable) -> bool:
    return isinstance(diagnosis, Diagnosis) and not diagnosis.unread and not diagnosis.doubt


def _whole(diagnoses: Iterable[Diagnosis | Unavailable], of: str) -> list[Diagnosis]:
    if not all(map(_is_whole, diagnoses := list(diagnoses))):
        raise NotFetched(f"the log of {of} could not be read")
    return [read for read in diagnoses if isinstance(read, Diagnosis)]


def _identity(job: Job, evidence: Evidence) -> tuple[object, str]:
    return job.run.workflow, evidence.family(job.name)
