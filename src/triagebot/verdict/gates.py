"""A gate is a job that only reports on those before it. It is known by its shape, never by its name."""

import re
from dataclasses import replace
from datetime import datetime

from ..model.ci import Job
from ..model.findings import Diagnosis, Finding
from ..model.report import WEAKEST_FIRST, JudgedFinding, Judgement, Ruling
from ..model.text import code
from .evidence import Evidence

_STOPPED = ("failed", "cancelled")
_OF_OTHER_JOBS = re.compile(
    r"(?i)\b(?:jobs?|checks?|needs|needed|results?|required|dependenc(?:y|ies)|upstream|workflows?|matrix|CI|tests)\b"
)


def is_gate(job: Job, diagnosis: Diagnosis | None, evidence: Evidence) -> bool:
    if diagnosis is None or diagnosis.unread or diagnosis.doubt or job.last.result != "failed" or not job.last.steps:
        return False
    checked_out = diagnosis.checkout.happened or any("checkout" in step.name.lower() for step in job.last.steps)
    if checked_out or not all(each.generic or each.guess for each in diagnosis.findings):
        return False
    started = job.last.started
    return started is not None and any(_had_stopped(each, started) for each in _beside(job, evidence))


def guarded(gate: Job, evidence: Evidence) -> list[Job]:
    """The other jobs of its run that failed or were cancelled, gates aside."""
    stopped = [each for each in _beside(gate, evidence) if each.last.result in _STOPPED]
    return [each for each in stopped if not is_gate(each, _read(each, evidence), evidence)]


def judge_gate(gate: Job, diagnosis: Diagnosis, others: list[Judgement]) -> Judgement:
    """It takes the verdict of the worst of them."""
    rulings = [(each.ruling, each.job) for each in others if each.ruling]
    if not rulings:
        return Judgement(job=gate, state="cancelled", is_gate=True)
    worst, job = min(rulings, key=lambda each: (each[0].severity, _firmness(each[0])))
    ruling = replace(worst, reason=f"It only reports that {code(job.name)} failed.")
    if ruling.excuses and any(_may_be_its_own(each, others) for each in diagnosis.findings):
        ruling = replace(
            ruling, confidence="suspected", reason=f"It seems only to report that {code(job.name)} failed."
        )
    findings = tuple(JudgedFinding(each, ruling) for each in diagnosis.findings)
    return Judgement(job=gate, state="failed", ruling=ruling, findings=findings, is_gate=True)


def _firmness(ruling: Ruling) -> int:
    """The worst excuse is the weakest, and the worst blame the strongest."""
    return WEAKEST_FIRST.index(ruling.confidence) * (1 if ruling.excuses else -1)


def _may_be_its_own(finding: Finding, others: list[Judgement]) -> bool:
    """A line that no pattern knows, and that speaks of no other job."""
    names_one = any(re.search(rf"(?<!\w){re.escape(each.job.name)}(?!\w)", finding.text) for each in others)
    return not (finding.generic or names_one or _OF_OTHER_JOBS.search(finding.text))


def _beside(job: Job, evidence: Evidence) -> list[Job]:
    return [each for each in evidence.jobs if each.run.id == job.run.id and each.last.id != job.last.id]


def _had_stopped(job: Job, time: datetime) -> bool:
    """As things stood then: it may have been re-run since."""
    ended = [each for each in job.attempts if each.ended and each.ended < time]
    return bool(ended) and ended[-1].result in _STOPPED


def _read(job: Job, evidence: Evidence) -> Diagnosis | None:
    diagnosis = evidence.diagnosis(job.last) if job.last.result == "failed" else None
    return diagnosis if isinstance(diagnosis, Diagnosis) else None
