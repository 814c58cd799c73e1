"""The only maker of findings."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ..model.attachments import Attachment, Skipped
from ..model.ci import Ending
from ..model.findings import RUNNER_LOST, TIMEOUT, Diagnosis, Finding
from ..model.text import code
from ..redact import redact
from . import attached, ranking
from .circumstances import Circumstances
from .failure import Failure, Ledger
from .findings import finding, place
from .passing import Familiar
from .scan import Scan
from .signature import signature
from .step_failures import StepFailures, hits_in
from .steps import FailedStep, failed_steps

MOST_FINDINGS = 500
MOST_STRAYS = 500


def diagnose(scan: Scan | None, job: Circumstances, explain: bool = False) -> Diagnosis:
    """`scan` is None for a job that never had a log."""
    if scan is None:
        return Diagnosis(findings=tuple(_from_ending(job.ending, ())))
    if scan.outline.passed and not job.failed and not scan.unread and not scan.doubt:
        return Diagnosis(findings=())
    ledger, familiar, steps = Ledger(), Familiar(job.passing), failed_steps(scan, job.steps)
    found = {step: StepFailures(step, scan, job, familiar, ledger) for step in steps}
    ranked = _ranked(found, ledger)
    findings = [finding(occurrences, step) for occurrences, step in ranked]
    hits = [hit for step in steps for hit in hits_in(step, scan)]
    tables = [table for each in found.values() for table in each.tables]
    findings, attachments = attached.merge(findings, job.attachments, tables, hits)
    findings += _from_silent_steps(steps, bool(findings), job.ending)
    findings += _from_ending(job.ending, findings)
    strays = _strays(found)
    return Diagnosis(
        findings=tuple(findings or [_unexplained(None)]),
        strays=strays[:MOST_STRAYS],
        attachments=attachments,
        unread=scan.unread,
        doubt=scan.doubt or _doubt(len(ranked), scan.hints_lost or len(strays) > MOST_STRAYS, job.attachments),
        checkout=scan.outline.checkout,
        without_secrets=scan.outline.without_secrets,
        considered=ledger.entries() if explain else (),
    )


Ranked = list[tuple[list[Failure], FailedStep]]


def _ranked(found: dict[FailedStep, StepFailures], ledger: Ledger) -> Ranked:
    """The occurrences of each distinct failure, best first. More than MOST_FINDINGS means that some were left out."""
    scored = []
    for position, (step, each) in enumerate(found.items()):
        ranking.score(each.failures, step, position)
        scored += [(failure, step) for failure in each.failures]
    scored.sort(key=lambda each: (-each[0].score, each[0].main.line))
    ranked = _distinct(scored, MOST_FINDINGS + 1, ledger)
    if len(ranked) <= MOST_FINDINGS:
        return ranked
    return ranked[: MOST_FINDINGS // 2] + _distinct(scored[::-1], MOST_FINDINGS // 2 + 1, Ledger())[::-1]


def _distinct(scored: list[tuple[Failure, FailedStep]], most: int, ledger: Ledger) -> Ranked:
    distinct: dict[object, tuple[list[Failure], FailedStep]] = {}
    for failure, step in scored:
        occurrences, _ = distinct.setdefault((place(failure), failure.generic and step.name), ([], step))
        outcome = f"repeats line {occurrences[0].main.line}" if occurrences else _account(failure)
        ledger.note(failure.main, outcome, failure.score)
        occurrences.append(failure)
        if len(distinct) == most:
            break
    return list(distinct.values())


def _strays(found: dict[FailedStep, StepFailures]) -> tuple[Finding, ...]:
    """More than MOST_STRAYS means that some were left out."""
    distinct = {stray.signature: (stray, step) for step, each in found.items() for stray in each.strays}
    return tuple(finding([stray], step) for stray, step in islice(distinct.values(), MOST_STRAYS + 1))


def _account(failure: Failure) -> str:
    return "is a finding: " + ", ".join(f"{why} {points:+g}" for why, points in failure.reasons.items())


def _doubt(count: int, strays_lost: bool, attachments: Sequence[Attachment]) -> str | None:
    if count > MOST_FINDINGS:
        return f"it has over {MOST_FINDINGS} distinct failures, so only the first and the last were kept"
    if strays_lost:
        return "it has too many alarming lines to compare them all"
    unread = [each for each in attachments if isinstance(each, Skipped) and each.may_hide_failure]
    return f"{code(unread[0].name)} could not be read" if unread else None


def _from_silent_steps(steps: list[FailedStep], found_any: bool, ending: Ending) -> list[Finding]:
    """Every failed step counts, even one of which the log holds nothing."""
    silent = [step for step in steps if step.part is None or not step.tail]
    return [_unexplained(step) for step in silent] if found_any and ending is Ending.ORDINARY else []


def _unexplained(step: FailedStep | None) -> Finding:
    name = redact(step.name) if step and step.name else None
    title = "Failed without saying why"
    return Finding(
        text=redact(title), title=title, category="unknown", signature=signature("silent", ()), step=name, generic=True
    )


def _from_ending(ending: Ending, found: Sequence[Finding]) -> Iterator[Finding]:
    """What only the CI service saw."""
    if ending is Ending.TIMED_OUT:
        title, advice = (
            "The job ran out of time",
            "Look for what hangs at the end of the log, or raise `timeout-minutes`.",
        )
        mark = signature(TIMEOUT, ())
        yield Finding(text=redact(title), title=title, advice=advice, category=TIMEOUT, signature=mark, generic=True)
    elif ending is Ending.RUNNER_LOST and all(each.category != RUNNER_LOST for each in found):
        title = "The runner was lost, or never came"
        yield Finding(text=redact(title), title=title, category=RUNNER_LOST, signature=signature(RUNNER_LOST, ()))
