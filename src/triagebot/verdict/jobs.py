"""A job's verdict: the worst of its findings', and what holds of a job as a whole."""

from contextlib import suppress
from dataclasses import replace

from ..model.ci import Job
from ..model.findings import RUNNER_LOST, SANITIZER, Diagnosis, Finding
from ..model.known import Unavailable
from ..model.needs import Change
from ..model.report import WEAKEST_FIRST, JudgedFinding, Judgement, Ruling
from . import gates
from .case import Case, edits_workflow
from .evidence import Evidence, NotFetched, Policy, Wanted
from .hidden_work import not_run
from .names import is_listed
from .table import rule, unknown
from .upstream import links_to


def judge(job: Job, evidence: Evidence, policy: Policy) -> Judgement | Wanted:
    try:
        judgement = _judge(job, evidence)
    except Wanted as wanted:
        return wanted
    cannot_fail_its_run = job.run.result == "passed" and judgement.state in ("failed", "cancelled")
    return replace(judgement, ignored=cannot_fail_its_run or is_listed(job.name, policy.ignore))


def _judge(job: Job, evidence: Evidence) -> Judgement:
    last = job.last
    if job.kind != "job":
        return Judgement(
            job=job, state=last.result, ruling=_without_jobs(job, evidence) if last.result == "failed" else None
        )
    if last.result == "passed":
        return _passed(job, evidence)
    if not evidence.failed(last):
        ending = evidence.ending(last)
        doubt = isinstance(ending, Unavailable) and unknown(f"It may have timed out or been cancelled ({ending.why}).")
        return Judgement(job=job, state=last.result, ruling=doubt or None)
    evidence.want([evidence.findings_need(last), Change()])
    diagnosis = evidence.diagnosis(last)
    if isinstance(diagnosis, Unavailable):
        return Judgement(job=job, state="failed", ruling=unknown(f"The log could not be read: {diagnosis.why}."))
    if gates.is_gate(job, diagnosis, evidence):
        return gates.judge_gate(job, diagnosis, [_judge(other, evidence) for other in gates.guarded(job, evidence)])
    return _by_findings(job, diagnosis, evidence)


def _passed(job: Job, evidence: Evidence) -> Judgement:
    """Row 1."""
    failure = next((each for each in job.attempts[-2::-1] if evidence.failed(each)), None)
    if failure is None:
        return Judgement(job=job, state="passed")
    diagnosis = evidence.diagnosis(failure)
    found = diagnosis if isinstance(diagnosis, Diagnosis) else Diagnosis(findings=())
    racy = any(_may_be_race(finding, Case(job, found, evidence)) for finding in found.findings)
    warning = "This may be a race in the code under change, so look at it before merging." if racy else ""
    reason = "It failed, and then passed when re-run on the same code."
    ruling = Ruling("flaky", "confirmed", reason, warning, links_to("the attempt that failed", failure))
    findings = tuple(JudgedFinding(finding, ruling) for finding in found.findings)
    return Judgement(job=job, state="passed", ruling=ruling, findings=findings, attachments=found.attachments)


def _may_be_race(finding: Finding, case: Case) -> bool:
    with suppress(NotFetched):
        return finding.category == SANITIZER or bool(finding.test and case.touch(finding))
    return False


def _without_jobs(job: Job, evidence: Evidence) -> Ruling:
    """Row 3, and another CI's failure."""
    if job.kind == "external":
        return unknown("It belongs to another CI, whose log cannot be read.", "Follow its link.")
    step = "Open the run: GitHub shows the mistake in the workflow file there."
    try:
        if edits_workflow(job, evidence):
            return Ruling("new", "likely", "The workflow could not start, and this change edits its file.", step)
    except NotFetched as missed:
        return unknown(f"The workflow could not start, and {missed}.", step)
    return unknown("The workflow could not start, though this change does not edit its file.", step)


def _by_findings(job: Job, diagnosis: Diagnosis, evidence: Evidence) -> Judgement:
    case = Case(job, diagnosis, evidence)
    diagnosis = _less_what_passes(case, diagnosis)
    judged = [JudgedFinding(each, _within_limits(each, diagnosis, case)) for each in diagnosis.findings]
    if all(each.ruling.excuses for each in judged):
        judged += _unexcused_strays(diagnosis, case)
    judged.sort(key=_worst_first)
    ruling = judged[0].ruling
    if ruling.excuses:
        weakest = min((each.ruling.confidence for each in judged), key=WEAKEST_FIRST.index)
        fixed = all(each.ruling.fixed_upstream for each in judged)
        ruling = replace(ruling, confidence=weakest, fixed_upstream=fixed)
    return Judgement(
        job=job,
        state="failed",
        ruling=ruling,
        findings=tuple(judged),
        attachments=diagnosis.attachments,
        not_run=not_run(case, diagnosis) if ruling.excuses else (),
        considered=diagnosis.considered,
    )


def _worst_first(judged: JudgedFinding) -> tuple[int, bool]:
    """Of several new failures, one that is confirmed says the most. Otherwise the log's own ranking stands."""
    return judged.ruling.severity, (judged.ruling.verdict, judged.ruling.confidence) != ("new", "confirmed")


def _unexcused_strays(diagnosis: Diagnosis, case: Case) -> list[JudgedFinding]:
    """An old failure that a pattern knows must not carry through a new one that none does.

    An outage or a known issue has no witness to compare with, and the lines around it are its own.
    """
    if any(each.transient or each.known_issue or each.category == RUNNER_LOST for each in diagnosis.findings):
        return []
    judged = (JudgedFinding(each, rule(each, case)) for each in diagnosis.strays)
    return [each for each in judged if not each.ruling.excuses][:3]


def _less_what_passes(case: Case, diagnosis: Diagnosis) -> Diagnosis:
    """Diagnosed again beside the base's passing log. Without that log, a finding may be only noise."""
    if all(each.generic or each.category == RUNNER_LOST for each in diagnosis.findings):
        return diagnosis
    baseline = case.baseline
    try:
        twin = baseline.passing_job(
            baseline.nearest if baseline.passed else baseline.last_green() or baseline.last_pass()
        )
    except NotFetched as missed:
        return replace(diagnosis, doubt=str(missed))
    if twin is None:
        return diagnosis
    refined = case.evidence.get(case.evidence.findings_need(case.job.last, twin))
    if isinstance(refined, Unavailable):
        return replace(diagnosis, doubt=f"the base's passing log could not be read ({refined.why})")
    return refined if isinstance(refined, Diagnosis) else diagnosis


def _within_limits(finding: Finding, diagnosis: Diagnosis, case: Case) -> Ruling:
    """Row 4, and the rule that missing data never improves a verdict."""
    if diagnosis.unread:
        return unknown(f"The log could not be read to its end: {diagnosis.unread}.")
    ruling = rule(finding, case)
    doubt = diagnosis.doubt or case.evidence.doubt
    if isinstance(ending := case.evidence.ending(case.job.last), Unavailable):
        doubt = f"it is not known how the job ended ({ending.why})"
    if ruling.excuses and doubt:
        return unknown(f"It looks {ruling.verdict}, but cannot be excused: {doubt}.", evidence=ruling.evidence)
    return ruling
