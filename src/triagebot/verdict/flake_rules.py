"""The rules that look for signs that a failure comes and goes."""

from contextlib import suppress

from ..model.findings import RUNNER_LOST, SANITIZER, Finding
from ..model.report import Ruling
from ..model.slots import Slot
from .case import Case
from .elsewhere import DAYS
from .evidence import NotFetched
from .flakes import flake_confidence, matching_flakes
from .likeness import Likeness
from .proofs import Excuse, same_among
from .rulings import RERUN, Answer, links_to, side_by_side, times, unknown


def passed_on_rerun(finding: Finding, case: Case) -> Answer:
    if case.job.last.result != "passed":
        return None
    racy = False
    with suppress(NotFetched):
        racy = finding.category == SANITIZER or bool(finding.test and case.edits.touch(finding))
    warning = "This may be a race in the code that was just changed, so look into it." if racy else ""
    failure = case.evidence.earlier_failure(case.job)
    assert failure
    reason = "It failed, and then passed when re-run on the same code."
    return Ruling("flaky", "confirmed", reason, warning, links_to("the attempt that failed", failure))


def runner_lost(finding: Finding, case: Case) -> Answer:
    if finding.category != RUNNER_LOST:
        return None
    if case.edits.edits_workflow():
        return unknown(
            f"The runner was lost, and {Slot.CHANGE} edits the job's workflow file.", "Check `runs-on`, then re-run."
        )
    check = "Check whether the job uses up its memory or disk."
    if any(earlier.category == RUNNER_LOST for earlier in case.earlier_findings()):
        return unknown("The runner was lost in two attempts.", check)
    if case.failed_on_last_push(finding):
        return unknown(f"This job lost its runner {Slot.ON_LAST_PUSH} too.", check)
    return Excuse(Ruling("flaky", "likely", "The runner was lost, so the job's work was not done.", RERUN))


def flaked_elsewhere(finding: Finding, case: Case) -> Answer:
    """Excuse a failure that is rare here, and has come and gone on code without this change."""
    if finding.known_issue and finding.known_issue.verdict == "flaky" and case.is_known_issue(finding):
        return None  # the maintainer's word says the same, and costs no request
    lines_stand = case.edits.lines_tell_apart(finding)
    runs = case.elsewhere.flakes(finding)
    confidence = flake_confidence(finding, [run.finding for run in runs], lines_stand=lines_stand)
    was_rerun = confidence is not None
    if not was_rerun:
        runs = case.elsewhere.lone_failures(finding)
        confidence = flake_confidence(finding, [], [(run.attempt.run.sha, run.finding) for run in runs], lines_stand)
    if confidence is None or not case.is_rare(finding):
        return None
    case.require_run_read()

    matching = matching_flakes(finding, [run.finding for run in runs], lines_stand)
    runs = [run for run in runs if run.finding in matching]
    if was_rerun:
        reason = f"It also failed elsewhere {times(len(runs))} in the last {DAYS} days, and passed when run again."
    else:
        reason = f"It also failed on {len(runs)} commits of {Slot.BASE_BRANCH}, each between two that passed."
        reason += " None was re-run."
    if not same_among(runs):
        reason += " Its message had other values then."
    links = links_to("an earlier flake", *(run.attempt for run in runs[:3]))
    return Excuse(Ruling("flaky", confidence, reason, RERUN, links), tuple(same_among(runs) or runs))


def transient(finding: Finding, case: Case) -> Answer:
    """Suspect a flake where the step ended on an error that usually goes away, such as a lost connection."""
    if not finding.transient:
        return None
    theirs = (found for _, diagnosis in case.baseline.failed_logs() for found in diagnosis.findings)
    ours = {sign.wording.text for sign in case.diagnosis.signs.lines if sign.owner != finding.signature}
    usual = "Such an error usually goes away by itself"
    if any(found.text in ours and not found.transient for found in theirs):
        return unknown(f"{usual}, but the step also has the error that fails {Slot.BASE}.")
    if case.failed_on_last_push(finding):
        return unknown(f"{usual}, but it ended this job {Slot.ON_LAST_PUSH} too.")
    reason = "The step ended on an error that usually goes away by itself, though no other run shows that yet."
    return Excuse(Ruling("flaky", "suspected", reason, RERUN))


def similar_elsewhere(finding: Finding, case: Case) -> Answer:
    """Leave undecided a failure that has flaked before only with values too different to excuse this one."""
    flakes = case.elsewhere.flakes(finding)
    similar = [run for run in flakes if run.likeness is Likeness.SIMILAR]
    if not similar or same_among(flakes):
        return None
    return side_by_side(finding, similar[0], "It has flaked in the same place before, but with other values.")
