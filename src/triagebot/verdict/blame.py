"""Blame needs evidence too. These are the reasons to blame a change less, or not at all."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from ..model.findings import Finding
from ..model.report import Confidence, Link, Ruling
from ..model.slots import Slot
from ..model.text import Safe, code, counted
from .case import Case
from .elsewhere import DAYS
from .evidence import NotFetched, Urgency
from .likeness import Likeness
from .proofs import Excuse, MatchingRun
from .rulings import links_to, times, unknown

FRESH = timedelta(days=1)  # a base run that is older cannot rule out that a dependency moved

# The author of a fork cannot re-run a job.
_RERUN_FIRST = "Re-run the job, or push again. If it fails again, treat the failure as real."


def blame(finding: Finding, case: Case, confidence: Confidence, reason: str, next_step: str = "") -> Ruling:
    """Return the ruling for a failure that nothing excuses, and that the diff does not touch."""
    # Others may have made the same mistake, so their failures are no excuse. But they are a reason not to blame.
    if not finding.generic and len(others := case.elsewhere.other_authors(finding)) > 1:
        reason = f"Pull requests by {len(others)} other authors fail the same way, though {Slot.BASE} does not."
        links = links_to("another pull request", *others[:3])
        return replace(unknown(reason, "Compare with their failures.", links), rule="others-fail-too")
    if case.edits.is_only_prose(finding):
        reason = f"{reason} But {Slot.CHANGE} edits only prose, and nothing ties the failure to that."
        step = _RERUN_FIRST if finding.can_flake else "Check whether a dependency or a tool has a new release."
        return replace(unknown(reason, step, base_links(case)), rule="only-prose")

    ruling = Ruling("new", confidence, reason, next_step, base_links(case))
    age = case.job.run.created - case.baseline.nearest.run.created if case.baseline.nearest else timedelta()
    if age > FRESH and not case.edits.could_cause(finding):
        days = counted(age.days, "day")
        return ruling.only_suspected(f"But that was {days} earlier, and a dependency may have moved since.")
    if confidence != "suspected" and (sibling := _sibling_that_passed(finding, case)):
        why = f"But the test failed only once, {code(sibling)} passed, and the failure names no changed file."
        return replace(ruling.only_suspected(why), next_step=_RERUN_FIRST)
    return ruling


def _sibling_that_passed(finding: Finding, case: Case) -> Safe | None:
    """Return a job of the same matrix that passed, if this test failed once and the diff is not near it."""
    is_once = case.jobs_with(finding) == 1 and case.attempts_with(finding) == 1
    if not finding.test or not finding.can_flake or not is_once or case.edits.files_named_by(finding):
        return None
    passed = [job for job in case.evidence.jobs_in(case.job.run) if job.last.result == "passed"]
    shards = case.shards_without(finding)  # those did not run this test
    passed = [job for job in passed if job.name not in shards]
    # GitHub names a step after its command, so a step of that name shows the same tests without a matrix.
    steps = {command.step for command in case.diagnosis.commands if command.step == f"Run {command.text}"}
    ran_the_same = [
        job for job in passed if any(step.name in steps and step.result == "passed" for step in job.last.steps)
    ]
    siblings = ran_the_same or case.siblings_among(passed, Urgency.HISTORY)
    return siblings[0].name if siblings else None


def under_another_name(finding: Finding, case: Case) -> Excuse | None:
    """Excuse a test that the change only renamed or added, if it has the base's own error from the same place."""
    if (
        not (case.baseline.nearest and finding.test and finding.wording)
        or finding.vague
        or not case.edits.adds_test(finding)
    ):
        return None
    for attempt, diagnosis in case.baseline.failed_logs():
        for other in diagnosis.findings:
            if other.test and _is_same_error(finding, other):
                reason = f"{Slot.CHANGE} only renames or adds this test."
                reason += f" {Slot.ON_BASE}, {code(other.test)} has the same error."
                ruling = Ruling("upstream", "suspected", reason, "", links_to("the same failure", attempt))
                return Excuse(ruling, (MatchingRun(attempt, diagnosis, other, Likeness.SIMILAR),))
    return None


def _is_same_error(ours: Finding, theirs: Finding) -> bool:
    def place(finding: Finding) -> str | None:
        return finding.stack[0].file if finding.stack else finding.file

    same_message = ours.wording and theirs.wording and ours.wording.text == theirs.wording.text
    return bool(same_message and place(ours) and place(ours) == place(theirs) and ours.test != theirs.test)


def with_history(ruling: Ruling, finding: Finding, case: Case) -> Ruling:
    """Add that the test is known to flake, or that others had this failure lately, even where that excuses nothing."""
    if finding.generic or ruling.rule in ("passed-on-rerun", "flaked-elsewhere", "others-fail-too", "no-log"):
        return ruling
    with suppress(NotFetched):
        blames = ruling.rule in ("similar-elsewhere", "not-on-base", "no-evidence", "repeats", "only-prose")
        if blames and finding.test and (flakes := [run.attempt for run in case.elsewhere.flakes(finding)]):
            said = f"This test flaked {times(len(flakes))} in the last {DAYS} days."
            return _with(ruling, said, links_to("an earlier flake", *flakes[:3]))
        if seen := case.elsewhere.sightings(finding):
            newest = max((run.attempt for run in seen), key=lambda attempt: attempt.run.created)
            where = f"A run of {Slot.BASE_BRANCH}" if newest.run in case.baseline.runs else "Another pull request"
            said = f"{where} had this failure too, on {newest.run.created:%Y-%m-%d}, at {newest.run.sha[:7]}."
            return _with(ruling, said, links_to("that failure", newest))
    return ruling


def _with(ruling: Ruling, said: str, links: tuple[Link, ...]) -> Ruling:
    shown = {link.url for link in ruling.evidence}
    new_links = [link for link in links if link.url not in shown]
    return replace(ruling.adding(said), evidence=(*ruling.evidence, *new_links))


def base_links(case: Case) -> tuple[Link, ...]:
    result = case.baseline.nearest
    return links_to(Slot.BASE_RUN, case.baseline.passing_job(result) or result.run) if result else ()
