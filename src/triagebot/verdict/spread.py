"""How widely a failure struck in this pull request."""

from dataclasses import dataclass, field

from ..model.ci import Job
from ..model.findings import Diagnosis, Finding
from ..model.known import Unavailable
from .evidence import Evidence, NotFetched
from .names import family

MANY_JOBS = 3


@dataclass
class _Tally:
    families: dict[str, set[object]] = field(default_factory=dict)  # by signature; shards count as one
    unread: list[Job] = field(default_factory=list)


class Spread:
    def __init__(self, job: Job, evidence: Evidence) -> None:
        self._job, self._evidence = job, evidence

    def jobs(self, finding: Finding) -> int:
        return len(self._tally.families.get(finding.signature, set()) | {_identity(self._job)})

    def attempts(self, finding: Finding) -> int:
        read = [each for each in self._earlier() if isinstance(each, Diagnosis)]
        return 1 + sum(any(other.signature == finding.signature for other in each.findings) for each in read)

    def is_wide(self, finding: Finding) -> bool:
        return self.jobs(finding) >= MANY_JOBS or self.attempts(finding) > 1

    def require_narrow(self, finding: Finding) -> None:
        """Before a failure is called a flake for having struck once: the unread logs may hold it too."""
        if self.jobs(finding) + len(set(map(_identity, self._tally.unread))) >= MANY_JOBS:
            raise NotFetched("the logs of other failed jobs could not be read")
        self.earlier_findings()

    def require_run_read(self) -> None:
        if any(job.run.id == self._job.run.id for job in self._tally.unread):
            raise NotFetched("the log of another failed job could not be read")

    def earlier_findings(self) -> list[Finding]:
        """Of all this job's earlier attempts. Raises NotFetched if any may be missing."""
        self._evidence.require_endings(self._job.attempts[:-1], "an earlier attempt")
        diagnoses = self._earlier()
        if not all(map(_is_whole, diagnoses)):
            raise NotFetched("the log of an earlier attempt could not be read")
        return [finding for each in diagnoses if isinstance(each, Diagnosis) for finding in each.findings]

    def _earlier(self) -> list[Diagnosis | Unavailable]:
        return self._evidence.diagnoses([each for each in self._job.attempts[:-1] if self._evidence.failed(each)])

    @property
    def _tally(self) -> _Tally:
        return self._evidence.derived(_Tally, lambda: _count(self._evidence))


def _count(evidence: Evidence) -> _Tally:
    tally = _Tally()
    jobs = [job for job in evidence.jobs if job.kind == "job"]
    failed = [job for job in jobs if evidence.failed(job.last)]
    for job, diagnosis in zip(failed, evidence.diagnoses([job.last for job in failed]), strict=True):
        for finding in diagnosis.findings if isinstance(diagnosis, Diagnosis) else ():
            tally.families.setdefault(finding.signature, set()).add(_identity(job))
        if not _is_whole(diagnosis):
            tally.unread.append(job)
    cancelled = [job for job in jobs if job.last.result == "cancelled"]
    tally.unread += [job for job in cancelled if isinstance(evidence.ending(job.last), Unavailable)]
    return tally


def _is_whole(diagnosis: Diagnosis | Unavailable) -> bool:
    return isinstance(diagnosis, Diagnosis) and not diagnosis.unread and not diagnosis.doubt


def _identity(job: Job) -> object:
    return job.run.workflow, family(job.name)
