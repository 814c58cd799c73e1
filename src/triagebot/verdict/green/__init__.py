"""Whether a job whose failures are all excused may be green. The status, `gate` and `backtest` all ask here."""

from collections.abc import Iterator, Sequence

from ...model.findings import Diagnosis, Finding
from ...model.report import Condition, Unmet
from ...model.slots import Slot
from ...model.text import code
from ..case import Case
from ..evidence import NotFetched, Policy
from ..left_over import LeftOver, lines_not_in, without_matching_run
from ..proofs import Excuse
from .command import calls_of, unknown_work
from .finished import unfinished
from .skipped import skipped_jobs, skipped_steps

ACCEPT = "If it is harmless, comment `/triagebot accept REASON`."


def unmet_conditions(
    case: Case, excuses: Sequence[Excuse], others: Sequence[Diagnosis], doubts: Sequence[LeftOver], policy: Policy
) -> tuple[Unmet, ...]:
    """Return all that keeps the job from being green, so it is green only if this is empty.

    `excuses` has one for each finding, `others` are the failed logs that those were matched with, and `doubts` are the
    error lines that those logs have only with other values.
    """
    calls = calls_of(case)
    unmet = [
        *_unfitting_evidence(case, excuses),
        *_edited_checks(case),
        *_new_output(case, excuses, others, doubts),
        *unknown_work(case, calls, policy),
        *unfinished(case, calls, excuses, policy),
        *skipped_steps(case, policy),
        *skipped_jobs(case, policy),
    ]
    return tuple(dict.fromkeys(unmet))


def _unfitting_evidence(case: Case, excuses: Sequence[Excuse]) -> Iterator[Unmet]:
    """The evidence must be about this code: a maintainer's word, or the same failure on the tested base."""
    job = code(case.job.name)
    for finding, excuse in zip(case.diagnosis.findings, excuses, strict=True):
        is_firm = excuse.on_tested_code and excuse.ruling.confidence != "suspected"
        if is_firm or case.is_known_issue(finding):
            continue
        if excuse.ruling.verdict == "flaky":
            what = f"whether {job} passes when it is run again"
            yield Unmet(Condition.EVIDENCE, what, "Set `rerun: true`, or quarantine the test.")
        elif excuse.ruling.confidence == "suspected":
            yield Unmet(Condition.EVIDENCE, f"whether the failure in {job} is just the one {Slot.ON_BASE}", ACCEPT)
        else:
            what = f"whether {job} fails on the very commit that {Slot.CHANGE} was tested on"
            yield Unmet(
                Condition.EVIDENCE, what, f"Run the job on every push to {Slot.BASE_BRANCH}, and let it finish."
            )


def _edited_checks(case: Case) -> Iterator[Unmet]:
    """A check that fails anyway says nothing of an edit to it."""
    try:
        edits = [_edit_to(finding, case) for finding in case.diagnosis.findings]
        if not any(edits):
            edits = [case.edits.edited_among(case.diagnosis.places)]
    except NotFetched as missed:
        yield Unmet(Condition.UNTOUCHED, f"whether {Slot.CHANGE} edits the failing check, since {missed}", ACCEPT)
        return
    for edit in filter(None, edits):
        yield Unmet(Condition.UNTOUCHED, f"the edit to {edit}, which fails without that edit too", ACCEPT)


def _edit_to(finding: Finding, case: Case) -> str | None:
    edits = case.edits
    if edits.edits_failing_code(finding):
        return code(finding.test or finding.file or finding.text)
    return (edits.may_edit_test(finding) if finding.test else None) or edits.edited_as_a_whole(finding)


def _new_output(
    case: Case, excuses: Sequence[Excuse], others: Sequence[Diagnosis], doubts: Sequence[LeftOver]
) -> Iterator[Unmet]:
    """The failures' own output, and all from the runner's summary onwards, must be as in the other logs."""
    diagnosis = case.diagnosis
    pairs = zip(diagnosis.findings, excuses, strict=True)
    if any(excuse.ruling.verdict == "flaky" and not case.is_known_issue(finding) for finding, excuse in pairs):
        return  # a flake goes green only by passing, whatever it printed
    if not diagnosis.output.is_whole:
        yield Unmet(Condition.SAME_OUTPUT, f"the output of {code(case.job.name)}, which is too long to compare", ACCEPT)
    exempt = without_matching_run(diagnosis, excuses) | {
        finding.signature for finding in diagnosis.findings if case.is_quarantined(finding)
    }
    new = [
        (sign.line, sign.wording.text)
        for sign, _ in lines_not_in(diagnosis.output, [other.output for other in others])
        if sign.owner not in exempt and not (exempt and sign.kind == "harmless")
    ]
    new += [(doubt.finding.line or 0, doubt.finding.text) for doubt in doubts]
    if new:
        line, text = min(new)
        remedy = ACCEPT if others or diagnosis.has_passing_log else "The log of a passing run may explain it."
        yield Unmet(Condition.SAME_OUTPUT, f"whatever made line {line} print {code(text, 80)}", remedy)
