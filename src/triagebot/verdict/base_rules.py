"""The rules that look for the same failure on the base."""

import re
from contextlib import suppress
from dataclasses import replace

from ..model.ci import Attempt
from ..model.findings import CRASH, Diagnosis, Finding
from ..model.report import Ruling
from ..model.slots import Slot
from .blame import blame
from .case import Case
from .evidence import NotFetched, Urgency
from .flakes import passed_on_same_code
from .likeness import Likeness, compare, differing_values, is_far_beyond, varies_by_itself
from .proofs import Excuse, MatchingRun, matching_runs, same_among
from .rulings import RERUN, Answer, links_to, side_by_side, sides_of, unknown
from .stand_ins import SHA, nearby_runs
from .upstream import upstream

UNNAMED_REVERTS = 3  # commits, from the tested base back, whose diffs are read in case one is a revert

_VERSION = re.compile(r"\d+\.\d+\.\d+")


def generic(finding: Finding, case: Case) -> Answer:
    """Judge a failure that names no cause, such as a bare exit code. It can give no more than a suspicion."""
    if not finding.generic or case.is_quarantined(finding):
        return None
    if case.baseline.passed:
        reason = f"The log names no specific cause, but this job passed {Slot.ON_BASE}."
        return blame(finding, case, "suspected", reason, "Read the end of the log.")
    tested = case.baseline.on_tested
    can_be_compared = case.diagnosis.ending or finding.test or _has_a_cause(case.diagnosis)
    failures = tested.failures if tested and can_be_compared else ()
    for attempt, theirs in case.evidence.readable(failures):
        if why := _why_alike(finding, case.diagnosis, theirs):
            ruling = Ruling("upstream", "suspected", why, "Read the log.", links_to(Slot.BASE_RUN, attempt))
            return Excuse(ruling, (MatchingRun(attempt, theirs, finding, Likeness.SAME),))
    return unknown("The log names no specific cause, so it cannot be compared with other runs.")


def _why_alike(finding: Finding, ours: Diagnosis, theirs: Diagnosis) -> str | None:
    """Return a reason to believe that the base failed in the same way, though neither log names a cause."""
    if finding.test and any(other.generic and other.test == finding.test for other in theirs.findings):
        return f"The same test fails {Slot.ON_BASE}, though neither log says how."
    same = (other for other in theirs.findings if (other.signature, other.step) == (finding.signature, finding.step))
    is_further_line = finding.line and finding.category != CRASH and _has_a_cause(ours)  # two crashes may differ
    if is_further_line and any(other.occurrences >= finding.occurrences for other in same):
        return f"This line names no cause, but the job prints it {Slot.ON_BASE} too."
    if ours.ending and ours.ending == theirs.ending and all(other.generic or other.guess for other in theirs.findings):
        return f"The log names no specific cause, but the step ends word for word as it does {Slot.ON_BASE}."
    return None


def _has_a_cause(diagnosis: Diagnosis) -> bool:
    return any(not finding.generic for finding in diagnosis.findings)


def same_on_base(finding: Finding, case: Case) -> Answer:
    """Excuse a failure that this job had on the tested base. Its later attempts there decide how firmly."""
    baseline = case.baseline
    jobs = [job for run in reversed(baseline.tested_runs) for job in baseline.this_job(run)]
    attempts = [attempt for job in jobs for attempt in job.attempts]
    attempts.sort(key=lambda attempt: attempt.started or case.evidence.now)
    same = same_among(matching_runs(finding, attempts, case.evidence, case.edits.leaves_alone(finding)))
    if not same:
        return None
    match = max(same, key=lambda run: attempts.index(run.attempt))
    attempt = match.attempt
    since = [later for later in attempts[attempts.index(attempt) + 1 :] if later.name == attempt.name]
    where = f"{Slot.ON_TESTED_BASE}, {attempt.run.sha[:7]}" if attempt.run.url else Slot.ON_BASE

    if any(passed_on_same_code(attempt, later) for later in since):
        touch = case.edits.touch(finding)
        if (touch and touch.extent != "perhaps") or not case.is_rare(finding):
            return None
        reason = f"This job failed the same way once {where}, and passed when run again."
        return Excuse(Ruling("flaky", "likely", reason, RERUN, links_to("the same failure", attempt)), (match,))
    if any(later.result == "pending" and later.run.id == attempt.run.id for later in since):
        claim = f"This job failed the same way {where}, but is being re-run there"
        return Excuse(upstream(finding, baseline, attempt, "suspected", claim), (match,))
    if any(later.result in ("passed", "failed") for later in since):
        claim = f"This job failed the same way {where}, but not in its last run there"
        return Excuse(upstream(finding, baseline, attempt, "likely", claim), (match,))
    claim = f"This job fails the same way {where}"
    return Excuse(upstream(finding, baseline, attempt, "confirmed", claim), (match,), on_tested_code=True)


def same_near_base(finding: Finding, case: Case) -> Answer:
    """Excuse a failure that a run near the tested base has too: another shard, a sibling job, or another commit."""
    lines_stand = case.edits.lines_tell_apart(finding)
    for nearby in nearby_runs(finding, case):
        same = same_among(matching_runs(finding, nearby.attempts, case.evidence, lines_stand))
        # Nothing that landed since a stand-in can have mended the job, so no revert of this change did.
        if not same or (not nearby.stands_in and _may_have_held_this_change(same[0].attempt, case)):
            continue
        match = same[0]
        claim = nearby.claim.replace(SHA, match.attempt.run.sha[:7])
        excuse = Excuse(upstream(finding, case.baseline, match.attempt, "likely", claim), (match,), nearby.stands_in)
        is_of_same_code = nearby.stands_in or match.attempt.run in case.baseline.tested_runs
        if is_of_same_code and _is_at_another_line(finding, match, case):
            return excuse.only_suspected("But it fails at another line there.")
        return excuse
    return None


def _is_at_another_line(finding: Finding, run: MatchingRun, case: Case) -> bool:
    """Return True if the change leaves the test's file alone, and the other run failed on another line of it."""
    is_same_file = bool(finding.test) and case.edits.leaves_alone(finding)
    return is_same_file and compare(finding, run.finding, lines_stand=True) is not Likeness.SAME


def _may_have_held_this_change(attempt: Attempt, case: Case) -> bool:
    """Return True if that run of the base may have failed because this very change landed once, and was reverted."""
    baseline = case.baseline
    tested = baseline.age(baseline.base.tested) if baseline.base else 0
    for age, commit in baseline.commits_after(attempt.run.sha):
        if commit.is_revert and age >= tested:  # the tested base has the revert, so it may be rid of the failure
            return True
        # A revert need not say so. It shows by changing the same lines as this change.
        is_just_before_tested = tested <= age < tested + UNNAMED_REVERTS
        if (commit.is_revert or is_just_before_tested) and case.edits.overlaps(commit.sha):
            return True
    return False


def similar_on_base(finding: Finding, case: Case) -> Answer:
    """Judge a failure that the base has with other values. Only values that vary anyway give a suspected excuse."""
    baseline = case.baseline
    results = [result for result in dict.fromkeys([baseline.nearest, baseline.newest]) if result]
    failures = [attempt for result in results for attempt in result.failures]
    similar = matching_runs(finding, failures, case.evidence, case.edits.lines_tell_apart(finding))
    if same_among(similar):
        return None
    # If another of our findings is exactly the base's failure, then this finding is a different one.
    ours = case.diagnosis.findings
    similar = [run for run in similar if all(compare(one, run.finding) is not Likeness.SAME for one in ours)]
    if not similar:
        return None
    match = similar[0]
    if _has_only_varied(finding, match, case) and not _may_have_held_this_change(match.attempt, case):
        claim = f"This job fails in the same place {Slot.ON_BASE}, with values that may differ from run to run"
        ruling = upstream(finding, baseline, match.attempt, "suspected", claim)
        return Excuse(replace(ruling, sides=sides_of(finding, match.finding)), (match,))
    return side_by_side(finding, match, f"{Slot.BASE} fails in the same place, but with other values.")


def _has_only_varied(finding: Finding, match: MatchingRun, case: Case) -> bool:
    """Return True if the values that differ from the base's are of a kind that varies, or did vary on the base."""
    pairs = differing_values(finding, match.finding)
    if is_far_beyond(pairs):
        return False
    if finding.guess and finding is not case.diagnosis.findings[0]:
        return True  # it is only one more line that might tell of the headline's failure
    if not pairs:
        return False
    # An error often names the version that was being built. In a test's message, a version is a result.
    versions = [pair for pair in pairs if not finding.test and all(map(_VERSION.fullmatch, pair))]
    if all(varies_by_itself(pair) or pair in versions for pair in pairs):
        return True
    varied = _values_that_varied(finding, match, case)
    return all(theirs in varied for _, theirs in pairs)


def _values_that_varied(finding: Finding, match: MatchingRun, case: Case) -> set[str]:
    """Return the values of the base's failure that were different when the base failed this way before."""
    with suppress(NotFetched):
        runs = [run for run in case.baseline.earlier_runs if run != match.attempt.run]
        earlier = next(case.baseline.results(runs, Urgency.HISTORY), None)
        if earlier and (before := matching_runs(finding, earlier.failures, case.evidence, urgency=Urgency.HISTORY)):
            return {value for value, _ in differing_values(match.finding, before[0].finding)}
    return set()
