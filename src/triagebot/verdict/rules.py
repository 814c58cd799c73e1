"""The table of rules, in order. docs/reference/verdicts.md has the same rows, by the same names."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from ..model.findings import MISSING_SECRET, Finding
from ..model.report import Link, Ruling
from ..model.slots import Slot
from ..model.text import counted
from .base_rules import generic, same_near_base, same_on_base, similar_on_base
from .blame import blame, under_another_name
from .case import MANY, Case
from .evidence import NotFetched
from .flake_rules import flaked_elsewhere, passed_on_rerun, runner_lost, similar_elsewhere, transient
from .proofs import Excuse, weighed
from .rulings import RERUN, Answer, unknown, unproven


@dataclass(frozen=True)
class Rule:
    name: str
    ask: Callable[[Finding, Case], Answer]
    only_flakes: bool = False  # skip the rule for a failure that cannot flake, such as a compile error
    despite_gaps: bool = False  # it can decide though an earlier rule's evidence could not be fetched


def decide(finding: Finding, case: Case) -> Ruling | Excuse:
    """Return the answer of the first rule that applies. An excuse stands only if `left_over` finds nothing else.

    Once a rule lacks its evidence, only the rules marked `despite_gaps` are still asked, since it might have applied.
    """
    missed: NotFetched | None = None
    for rule in RULES:
        if (missed and not rule.despite_gaps) or (rule.only_flakes and not finding.can_flake):
            continue
        try:
            answer = rule.ask(finding, case)
            if isinstance(answer, Excuse):
                answer = _within_limits(answer, finding, case)
        except NotFetched as error:
            missed = missed or error
            continue
        if isinstance(answer, Excuse):
            return replace(answer, ruling=replace(answer.ruling, rule=rule.name))
        if answer:
            return _with_quarantine_explained(replace(answer, rule=answer.rule or rule.name), finding, case)
    return unproven(f"It could not be judged: {missed}.")


def _with_quarantine_explained(ruling: Ruling, finding: Finding, case: Case) -> Ruling:
    """If a quarantine names the test and yet does not excuse it, add why to the ruling."""
    if finding.why_not_quarantined:
        return ruling.adding(finding.why_not_quarantined)
    if (issue := finding.known_issue) and issue.quarantine and not case.is_known_issue(finding):
        return ruling.adding(f"This test's quarantine, `{issue.pattern}`, expired on {issue.expires}.")
    return ruling


def _within_limits(excuse: Excuse, finding: Finding, case: Case) -> Excuse | None:
    """Drop an excuse that does not fit this kind of failure, or lower its confidence where there is doubt."""
    if excuse.ruling.verdict == "flaky" and not finding.can_flake:  # only the job's own re-run could show that
        return None
    if excuse.ruling.confidence != "confirmed" and (touch := case.edits.touch(finding)) and touch.extent == "perhaps":
        return excuse.only_suspected(f"But {Slot.CHANGE} edits a file with the same name as the failing one.")
    if finding.vague and any((other.test or "").startswith(f"{finding.test}/") for other in case.diagnosis.findings):
        return excuse  # it failed because its subtest did, which is judged by itself
    return weighed(excuse, finding)


def could_not_start(finding: Finding, case: Case) -> Answer:
    if case.job.kind != "run":
        return None
    step = "Open the run: GitHub shows the mistake in the workflow file there."
    try:
        if case.edits.edits_workflow():
            return Ruling("new", "likely", f"The workflow could not start, and {Slot.CHANGE} edits its file.", step)
    except NotFetched as missed:
        return unknown(f"The workflow could not start, and {missed}.", step)
    return unknown(f"The workflow could not start, though {Slot.CHANGE} does not edit its file.", step)


def no_log(finding: Finding, case: Case) -> Answer:
    if case.job.kind == "external":
        return unknown("It is a check of another CI or of a test reporter, and has no log to read.", "Follow its link.")
    if case.no_log:
        return unknown(f"The log could not be read: {case.no_log}.")
    return unknown(f"The log could not be read to its end: {case.diagnosis.unread}.") if case.diagnosis.unread else None


def secret_withheld(finding: Finding, case: Case) -> Answer:
    if finding.category == MISSING_SECRET and (case.evidence.from_fork or case.diagnosis.without_secrets):
        return unknown("The job needs a secret, and runs for a fork get none.", "Ask a maintainer to run this job.")
    return None


def in_the_diff(finding: Finding, case: Case) -> Answer:
    """Blame the change if it edits the failing line, test or file."""
    touch = case.edits.touch(finding)
    if not touch or touch.extent == "perhaps" or (touch.extent == "file" and case.is_quarantined(finding)):
        return None
    with suppress(NotFetched):
        if renamed := under_another_name(finding, case):
            return renamed
    return Ruling("new", "confirmed" if touch.extent == "line" else "likely", touch.reason)


def repeats(finding: Finding, case: Case) -> Answer:
    """Blame the change for a failure that came too often here to be a flake, in a job that passed on the base."""
    has_excuse = case.is_known_issue(finding) or (finding.transient and finding.can_flake)
    if not case.baseline.passed or has_excuse or not case.repeats(finding):
        return None
    jobs = case.jobs_with(finding)
    extent = counted(jobs, "job") if jobs >= MANY else counted(case.attempts_with(finding), "attempt")
    return blame(finding, case, "confirmed", f"It failed in {extent} here, and this job passed {Slot.ON_BASE}.")


def known_issue(finding: Finding, case: Case) -> Answer:
    """Excuse a failure that a maintainer has listed as a known issue, or whose test is quarantined."""
    if not finding.known_issue or not case.is_known_issue(finding):
        return None
    issue = finding.known_issue
    step = RERUN if issue.verdict == "flaky" else "Nothing to fix here. Follow the known issue."
    links = (Link("the known issue", issue.url),) if issue.url else ()
    reason = f"This repository lists it as the known issue `{issue.pattern}`."
    if issue.quarantine and (file := case.edits.may_edit_test(finding)):
        return unproven(f"This test is quarantined, but the diff of {file} does not show which test it edits.", links)
    if issue.quarantine:
        reason = f"This test is quarantined until {issue.expires}, as `{issue.pattern}`."
    return Excuse(Ruling(issue.verdict, "likely", reason, step, links))


def not_on_base(finding: Finding, case: Case) -> Answer:
    if case.baseline.nearest is None:
        return None
    how = f"passed {Slot.ON_BASE}" if case.baseline.passed else f"fails {Slot.ON_BASE} too, but not in this way"
    return blame(finding, case, "likely", f"This job {how}.")


def no_evidence(finding: Finding, case: Case) -> Answer:
    return blame(finding, case, "suspected", f"There is {Slot.NO_BASE_RUN} to compare with.")


RULES = (
    Rule("passed-on-rerun", passed_on_rerun),
    Rule("runner-lost", runner_lost),
    Rule("could-not-start", could_not_start),
    Rule("no-log", no_log, despite_gaps=True),
    Rule("secret-withheld", secret_withheld),
    Rule("generic", generic),
    Rule("same-on-base", same_on_base),
    Rule("in-the-diff", in_the_diff, despite_gaps=True),
    Rule("same-near-base", same_near_base),
    Rule("repeats", repeats),
    Rule("flaked-elsewhere", flaked_elsewhere, only_flakes=True),
    Rule("known-issue", known_issue),
    Rule("transient", transient, only_flakes=True),
    Rule("similar-on-base", similar_on_base),
    Rule("similar-elsewhere", similar_elsewhere, only_flakes=True),
    Rule("not-on-base", not_on_base),
    Rule("no-evidence", no_evidence),
)
