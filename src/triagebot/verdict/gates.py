"""A gate is a job that only reports on those before it. It is known by its shape, never by its name."""

from dataclasses import replace

from ..model.ci import Job
from ..model.findings import Diagnosis
from ..model.report import WEAKEST_FIRST, JudgedFinding, Judgement, Ruling
from ..model.text import code
from .evidence import Evidence


def is_gate(job: Job, diagnosis: Diagnosis | None, evidence: Evidence) -> bool:
    if diagnosis is None or diagnosis.unread or diagnosis.doubt or job.last.result != "failed" or not job.last.steps:
        return False
    checked_out = diagnosis.checkout.happened or any("checkout" in step.name.lower() for step in job.last.steps)
    if checked_out or not all(each.generic or each.guess for each in diagnosis.findings):
        return False
    endings = [each.last.ended for each in _stopped_beside(job, evidence)]
    return any(ended and job.last.started and ended <= job.last.started for ended in endings)


def guarded(gate: Job, evidence: Evidence) -> list[Job]:
    """The other jobs of its run that failed or were cancelled, gates aside."""
    return [each for each in _stopped_beside(gate, evidence) if not is_gate(each, _read(each, evidence), evidence)]


def judge_gate(gate: Job, diagnosis: Diagnosis, others: list[Judgement]) -> Judgement:
    """It takes the verdict of the worst of them."""
    rulings = [(each.ruling, each.job) for each in others if each.ruling]
    if not rulings:
        return Judgement(job=gate, state="cancelled", is_gate=True)
    worst, job = min(rulings, key=lambda each: (each[0].severity, _firmness(each[0])))
    ruling = replace(worst, reason=f"It only reports that {code(job.name)} failed.")
    findings = tuple(JudgedFinding(each, ruling) for each in diagnosis.findings)
    return Judgement(job=gate, state="failed", ruling=ruling, findings=findings, is_gate=True)


def _firmness(ruling: Ruling) -> int:
    """The worst excuse is the weakest, and the worst blame the strongest."""
    return WEAKEST_FIRST.index(ruling.confidence) * (1 if ruling.excuses else -1)


def _stopped_beside(job: Job, evidence: Evidence) -> list[Job]:
    others = (each for each in evidence.jobs if each.run.id == job.run.id and each is not job)
    return [each for each in others if each.last.result in ("failed", "cancelled")]


def _read(job: Job, evidence: Evidence) -> Diagnosis | None:
    diagnosis = evidence.diagnosis(job.last) if job.last.result == "failed" else None
    return diagnosis if isinstance(diagnosis, Diagnosis) else None
