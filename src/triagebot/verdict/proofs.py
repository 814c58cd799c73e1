"""The first proof of an excuse: another run has the same failure. `left_over.py` has the second."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..knowledge import reads_as
from ..model.ci import Attempt
from ..model.findings import Diagnosis, Finding
from ..model.known import Unavailable
from ..model.report import Ruling
from ..model.slots import Slot
from .evidence import Evidence, NotFetched, Urgency
from .likeness import Likeness, compare, likeness_of


@dataclass(frozen=True)
class MatchingRun:
    """Another run's failure, beside one of ours."""

    attempt: Attempt
    diagnosis: Diagnosis
    finding: Finding
    likeness: Likeness
    in_job_retry: bool = False  # the test then passed, so this did not fail its step


@dataclass(frozen=True)
class Excuse:
    """What a rule would say, if the proofs hold. A known issue or a transient error has no matching run."""

    ruling: Ruling
    matching: tuple[MatchingRun, ...] = ()
    on_tested_code: bool = False  # the matching run is of the tested base, or stands in for one

    @property
    def failed_logs(self) -> list[Diagnosis]:
        """The logs in which the same failure failed a step."""
        return [run.diagnosis for run in self.matching if not run.in_job_retry]

    def only_suspected(self, why: str) -> "Excuse":
        """Return the same excuse with the lowest confidence. `why` is a sentence to add to its reason."""
        return replace(self, ruling=self.ruling.only_suspected(why))


def find_in(finding: Finding, attempt: Attempt, diagnosis: Diagnosis, lines_stand: bool = False) -> MatchingRun | None:
    """Return the failure of that run that is most like this one, whether or not it is a finding there."""
    runs = [
        MatchingRun(attempt, diagnosis, other, compare(finding, other, lines_stand)) for other in diagnosis.findings
    ]
    if all(run.likeness is not Likeness.SAME for run in runs):
        runs += (MatchingRun(attempt, diagnosis, *found) for found in _as_plain_line(finding, diagnosis))
    return max((run for run in runs if run.likeness), key=lambda run: run.likeness, default=None)


def _as_plain_line(finding: Finding, diagnosis: Diagnosis) -> Iterable[tuple[Finding, Likeness]]:
    """Which of its error lines a log is found to fail on can be chance, so look among that run's other lines too."""
    if finding.printed is None or finding.test:
        return
    # Where the line became a finding there in the same way, comparing the two findings has already said more.
    judged = {other.line for other in diagnosis.findings if other.pattern == finding.pattern}
    for sign in diagnosis.signs.lines:
        is_same_stream = not (sign.stream and finding.streams) or sign.stream in finding.streams
        if sign.line in judged or sign.count < finding.occurrences or not is_same_stream:
            continue
        if sign.hidden and sign.hidden.pattern == finding.pattern:
            yield sign.hidden, compare(finding, sign.hidden)
        elif likeness := likeness_of(finding.printed, sign.wording):
            yield replace(finding, line=sign.line, wording=sign.wording, guess=True), likeness


def matching_runs(
    finding: Finding,
    attempts: Iterable[Attempt],
    evidence: Evidence,
    lines_stand: bool = False,
    urgency: Urgency = Urgency.CORE,
) -> list[MatchingRun]:
    """Return the base's attempts that failed so, the same before the similar. Raise NotFetched if one may be missed."""
    failed = [attempt for attempt in attempts if evidence.failed(attempt)]
    found, unread = [], None
    for attempt, diagnosis in zip(failed, evidence.diagnoses(failed, urgency), strict=True):
        unread = (diagnosis.why if isinstance(diagnosis, Unavailable) else diagnosis.unread) or unread
        if isinstance(diagnosis, Diagnosis) and (run := find_in(finding, attempt, diagnosis, lines_stand)):
            found.append(run)
    if unread and not same_among(found):
        raise NotFetched(f"the log of {Slot.BASE_RUN} could not be read ({unread})")
    return sorted(found, key=lambda run: -run.likeness)


def same_among(runs: Iterable[MatchingRun]) -> list[MatchingRun]:
    return [run for run in runs if run.likeness is Likeness.SAME]


def weighed(excuse: Excuse, finding: Finding) -> Excuse:
    """Lower an excuse to a suspicion if the failure says too little to be told from another."""
    same = same_among(excuse.matching)
    if excuse.ruling.confidence == "suspected":
        return excuse
    if finding.guess or (same and all(run.finding.guess for run in same)):
        return excuse.only_suspected("No pattern recognises the error in both logs, so only its line was compared.")
    if not excuse.matching:  # a maintainer has named it
        return excuse
    if reads_as("exhaustion", finding.message or ""):
        return excuse.only_suspected("But running out of memory or disk can have many causes.")
    if finding.vague and not any(_is_told_apart(finding, run.finding) for run in same):
        return excuse.only_suspected("But the log gives no message that would tell one such failure from another.")
    return excuse


def _is_told_apart(ours: Finding, theirs: Finding) -> bool:
    """Return True if a test whose log has no message still has one in both reports, or fails at the same line."""
    if ours.reported:
        return bool(theirs.reported and ours.message)
    return bool(ours.test and ours.file_lines) and ours.file_lines == theirs.file_lines
