"""How jobs fared in past runs, as far as the archive can tell."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from ..model.ci import Attempt, Ending, Job, Run
from ..model.findings import RUNNER_LOST, Diagnosis, Finding
from ..model.known import Unavailable
from ..model.needs import FindingsOf
from ..verdict import Evidence, gates
from ..verdict.evidence import ended_oddly
from ..verdict.names import family
from .archive import Archive
from .moment import jobs_at

LOOK_PAST = 10  # runs in a row in which a job did not finish, before the search for it ends

Mark = tuple[str, str | None, int]  # one occurrence of a signature in a file


class Unread(Exception):
    """What was asked rests on something that could not be fetched."""

    def __init__(self, why: Unavailable) -> None:
        self.why = why


@dataclass(frozen=True)
class Outing:
    """A job in one run in which it finished: all of its shards."""

    run: Run
    failed: tuple[Attempt, ...]  # the last attempts that did
    passed: Attempt | None  # one that did


class Outings:
    """Each method raises Unread."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive

    def jobs(self, run: Run) -> tuple[Job, ...]:
        jobs = self._archive.jobs(run)
        if isinstance(jobs, Unavailable):
            raise Unread(jobs)
        return jobs

    def ending(self, attempt: Attempt) -> Ending:
        is_job = isinstance(attempt.id, int)
        ending = self._archive.ending(attempt) if is_job and ended_oddly(attempt) else Ending.ORDINARY
        if isinstance(ending, Unavailable):
            raise Unread(ending)
        return ending

    def failed(self, attempt: Attempt) -> bool:
        """GitHub calls a time-out cancelled."""
        return (
            self.ending(attempt) is not Ending.ORDINARY if attempt.result == "cancelled" else attempt.result == "failed"
        )

    def diagnosis(self, attempt: Attempt, passing: Attempt | None = None) -> Diagnosis:
        """Beside a passing log only where there are several findings, so that one may be noise: it costs a download."""
        if not isinstance(attempt.id, int):
            raise Unread(Unavailable("the workflow could not start"))
        need = FindingsOf(attempt, self.ending(attempt))
        diagnosis = self._archive.diagnosis(need)
        if isinstance(diagnosis, Unavailable):
            raise Unread(diagnosis)
        if passing and len(telling(diagnosis)) > 1:
            refined = self._archive.diagnosis(FindingsOf(attempt, need.ending, passing))
            return refined if isinstance(refined, Diagnosis) else diagnosis
        return diagnosis

    def marks(self, outing: Outing) -> set[Mark]:
        diagnoses = [self.diagnosis(each) for each in outing.failed]
        if why := next((each.unread for each in diagnoses if each.unread), None):
            raise Unread(Unavailable(why))
        return marks_of(finding for each in diagnoses for finding in telling(each))

    def is_gate(self, attempt: Attempt, diagnosis: Diagnosis) -> bool:
        ended = attempt.ended or attempt.run.created
        jobs = jobs_at(self.jobs(attempt.run), attempt.run, ended)
        job = next((each for each in jobs if each.last.id == attempt.id), None)
        return job is not None and gates.is_gate(job, diagnosis, Evidence(jobs, ended))

    def of(self, name: str, runs: Iterable[Run]) -> Iterator[Outing]:
        """Of those runs in which the job passed, or failed by itself. A lost runner says nothing of the code."""
        waiting = iter(runs)
        while outing := next(filter(None, (self._outing(name, run) for run in islice(waiting, LOOK_PAST))), None):
            yield outing

    def _outing(self, name: str, run: Run) -> Outing | None:
        if run.result == "pending":
            return None
        ran = [job.last for job in self.jobs(run) if family(job.name) == family(name) and job.last.result != "skipped"]
        failed = tuple(each for each in ran if self.failed(each) and not self._was_lost(each))
        passed = [each for each in ran if each.result == "passed"]
        return Outing(run, failed, next(iter(passed), None)) if failed or (ran and passed == ran) else None

    def _was_lost(self, attempt: Attempt) -> bool:
        if not isinstance(attempt.id, int) or not ended_oddly(attempt):
            return False
        diagnosis = self._archive.diagnosis(FindingsOf(attempt, self.ending(attempt)))
        return isinstance(diagnosis, Diagnosis) and all(each.category == RUNNER_LOST for each in telling(diagnosis))


def telling(diagnosis: Diagnosis) -> list[Finding]:
    """Its specific findings, or else its first."""
    return [each for each in diagnosis.findings if not each.generic] or list(diagnosis.findings[:1])


def marks_of(findings: Iterable[Finding]) -> set[Mark]:
    """So that one set of failures holds another only if it has as many in each file."""
    return {(each.signature, each.file, count) for each in findings for count in range(each.occurrences)}


def identity(finding: Finding, attempt: Attempt) -> tuple[object, ...]:
    """An exit code or a time-out in one job is not the same failure as in another."""
    return (finding.signature, attempt.run.workflow, family(attempt.name)) if finding.generic else (finding.signature,)
