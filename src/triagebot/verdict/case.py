"""Everything that bears on one failed job, each part fetched only when a rule asks for it."""

from ..model.ci import Job
from ..model.diff import Diff
from ..model.findings import Diagnosis, Finding
from ..model.needs import Change
from . import change
from .base import Baseline
from .elsewhere import Elsewhere
from .evidence import Evidence, NotFetched
from .spread import Spread


class Case:
    def __init__(self, job: Job, diagnosis: Diagnosis, evidence: Evidence) -> None:
        self.job, self.evidence = job, evidence
        self.lacks_secrets = evidence.from_fork or diagnosis.without_secrets
        self.baseline = Baseline(job, _claimed_base(job, diagnosis, evidence), evidence)
        self.spread = Spread(job, evidence)
        self.elsewhere = Elsewhere(self.baseline)

    def touch(self, finding: Finding) -> change.Touch | None:
        if (diff := _diff(self.evidence)) is None:
            return None
        found = change.touch(finding, diff)
        if found is None and change.may_be_touched(finding, diff):
            raise NotFetched("the diff is too large for GitHub to list whole")
        return found


def edits_workflow(job: Job, evidence: Evidence) -> bool:
    diff = _diff(evidence)
    if diff and change.edits(job.run.workflow.path, diff):
        return True
    if diff and not diff.complete:
        raise NotFetched("the diff is too large for GitHub to list whole")
    return False


def _diff(evidence: Evidence) -> Diff | None:
    return evidence.require(Change(), "the diff")


def _claimed_base(job: Job, diagnosis: Diagnosis, evidence: Evidence) -> str | None:
    """A job with no checkout of its own was run for the same merge as the others of its run."""
    checkouts = [diagnosis.checkout]
    if not diagnosis.checkout.happened:
        others = [each.last for each in evidence.jobs if each.run.id == job.run.id and each.last.result == "failed"]
        checkouts = [each.checkout for each in evidence.diagnoses(others) if isinstance(each, Diagnosis)]
    return next((each.base for each in checkouts if each.head == job.run.sha), None)
