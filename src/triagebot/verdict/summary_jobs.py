"""A summary job is a job that only reports on those before it. It is known by its shape, never by its name."""

import re
from dataclasses import replace
from datetime import datetime

from ..knowledge import reads_as
from ..model.ci import Job
from ..model.findings import Command, Diagnosis, Finding
from ..model.plan import EXPRESSION
from ..model.report import WEAKEST_FIRST, Condition, JudgedFinding, Judgement, Ruling, Unmet
from ..model.text import code
from ..tree.calls import every_command
from .case import Case
from .evidence import Evidence, NotFetched, Policy
from .green.skipped import skipped_steps

_STOPPED = ("failed", "cancelled")
_OF_OTHER_JOBS = re.compile(
    r"(?i)\b(?:jobs?|checks?|needs|needed|results?|required|dependenc(?:y|ies)|upstream|workflows?|matrix|CI|tests)\b"
)


def is_summary_job(job: Job, diagnosis: Diagnosis | None, evidence: Evidence) -> bool:
    """Return True if the job began after another had stopped, had no code to run, and names no specific failure."""
    if diagnosis is None or diagnosis.unread or diagnosis.doubt or job.last.result != "failed" or not job.last.steps:
        return False
    checked_out = diagnosis.checkout.happened or any("checkout" in step.name.lower() for step in job.last.steps)
    if checked_out and not (diagnosis.commands and all(map(_only_compares_results, diagnosis.commands))):
        return False
    if not all(finding.generic or finding.guess for finding in diagnosis.findings):
        return False
    started = job.last.started
    return started is not None and any(_had_stopped(other, started) for other in _beside(job, evidence))


def guarded(summary: Job, evidence: Evidence) -> list[Job]:
    """Return the other jobs of its run that failed or were cancelled, except other summary jobs."""
    stopped = [other for other in _beside(summary, evidence) if other.last.result in _STOPPED]
    return [other for other in stopped if not is_summary_job(other, _read(other, evidence), evidence)]


def judge_summary_job(case: Case, others: list[Judgement], policy: Policy) -> Judgement:
    """Give the summary job the worst verdict among the jobs that it reports on."""
    summary, diagnosis = case.job, case.diagnosis
    rulings = [(other.ruling, other.job) for other in others if other.ruling]
    if not rulings:
        return Judgement(job=summary, state="cancelled", is_summary_job=True)
    worst, job = min(rulings, key=lambda pair: (pair[0].severity, _firmness(pair[0])))
    ruling = replace(worst, reason=f"It only reports that {code(job.name)} failed.")
    may_have_its_own = any(_may_be_its_own(finding, others) for finding in diagnosis.findings)
    unmet: tuple[Unmet, ...] = ()
    if ruling.excuses and may_have_its_own:
        reason = f"It seems only to report that {code(job.name)} failed, but prints an error that may be its own."
        ruling = replace(ruling, confidence="suspected", reason=reason)
    if ruling.excuses and (may_have_its_own or not all(map(_only_reports, diagnosis.commands))):
        unmet = (Unmet(Condition.EVIDENCE, f"whether {code(summary.name)} has a failure of its own"),)
    if ruling.excuses and (skipped := tuple(skipped_steps(case, policy))) and not _every_step_only_reports(case):
        unmet += skipped
    findings = tuple(JudgedFinding(finding, ruling) for finding in diagnosis.findings)
    return Judgement(job=summary, state="failed", ruling=ruling, findings=findings, unmet=unmet, is_summary_job=True)


def _only_reports(command: Command) -> bool:
    """Return True if the failed step does no more than compare, print and exit. An action is known by its name."""
    if command.text is None:
        return reads_as("reads-results", command.step or "")
    return _script_only_reports(command.text)


def _script_only_reports(script: str) -> bool:
    commands = every_command(script)
    return bool(commands) and all(reads_as("only-reports", one) for one in commands)


def _every_step_only_reports(case: Case) -> bool:
    """Return True if the workflow file shows that. A step that was skipped leaves no script in the log."""
    try:
        plans = case.plans()
    except NotFetched:
        return False
    jobs = [job for plan in plans for job in plan.jobs if job.key in plan.keys_of(case.job.name)]
    scripts = [EXPRESSION.sub("value", script or "") for job in jobs for script in job.scripts]
    return bool(scripts) and all(map(_script_only_reports, scripts))


def _only_compares_results(command: Command) -> bool:
    return reads_as("reads-results", command.text or "") and _only_reports(command)


def _firmness(ruling: Ruling) -> int:
    """Return a key that sorts the worst first: the weakest of excuses, or the strongest of blames."""
    return WEAKEST_FIRST.index(ruling.confidence) * (1 if ruling.excuses else -1)


def _may_be_its_own(finding: Finding, others: list[Judgement]) -> bool:
    """Return True if the line is specific, and speaks of no other job."""
    names_one = any(re.search(rf"(?<!\w){re.escape(other.job.name)}(?!\w)", finding.text) for other in others)
    return not (finding.generic or names_one or _OF_OTHER_JOBS.search(finding.text))


def _beside(job: Job, evidence: Evidence) -> list[Job]:
    return [other for other in evidence.jobs_in(job.run) if other.last.id != job.last.id]


def _had_stopped(job: Job, time: datetime) -> bool:
    """Return True if the job stood failed or cancelled at that time. It may have been re-run since."""
    ended = [attempt for attempt in job.attempts if attempt.ended and attempt.ended < time]
    return bool(ended) and ended[-1].result in _STOPPED


def _read(job: Job, evidence: Evidence) -> Diagnosis | None:
    diagnosis = evidence.diagnosis(job.last) if job.last.result == "failed" else None
    return diagnosis if isinstance(diagnosis, Diagnosis) else None
