"""A job's verdict, which is the worst of its findings'."""

from dataclasses import replace

from ..model.ci import Job, Result
from ..model.findings import RUNNER_LOST, TEST, Diagnosis, Finding
from ..model.gate import UPSTREAM
from ..model.known import Unavailable
from ..model.lines import fingerprint
from ..model.names import is_listed
from ..model.needs import Change, FindingsOf
from ..model.report import WEAKEST_FIRST, JudgedFinding, Judgement, Ruling
from ..model.slots import Slot
from ..model.text import Safe, code
from . import summary_jobs
from .blame import with_history
from .case import Case
from .evidence import Evidence, NotFetched, Policy, Wanted
from .green import unmet_conditions
from .green.skipped import skipped_jobs
from .left_over import LeftOver, left_over, without_matching_run
from .proofs import Excuse
from .rules import WHOLE_JOB, decide
from .rulings import unproven

MOST_LEFT_OVER = 3  # that are shown


def judge(job: Job, evidence: Evidence, policy: Policy) -> Judgement | Wanted:
    try:
        return _with_policy(_judge(job, evidence, policy), evidence, policy)
    except Wanted as wanted:
        return wanted


def _with_policy(judged: Judgement, evidence: Evidence, policy: Policy) -> Judgement:
    job = judged.job
    cannot_fail_its_run = job.run.result == "passed" and judged.state in ("failed", "cancelled")
    cannot_fail_its_run &= not job.last.excused_by_gate
    if cannot_fail_its_run or is_listed(job.name, policy.ignore):
        # Its failure does not count, but the jobs that it kept from running do.
        case = Case(job, Unavailable("it is ignored"), evidence)
        unmet = tuple(skipped_jobs(case, policy)) if judged.state == "failed" and not cannot_fail_its_run else ()
        return replace(judged, ignored=True, unmet=unmet)
    is_plainly_cancelled = job.kind == "job" and job.last.result == "cancelled" and judged.ruling is None
    return replace(judged, may_be_cancelled=is_plainly_cancelled and is_listed(job.name, policy.may_skip))


def _judge(job: Job, evidence: Evidence, policy: Policy) -> Judgement:
    last = job.last
    if job.kind != "job":
        if last.result == "failed":
            return _by_rules(Case(job, Unavailable("it has none"), evidence), policy)
        return Judgement(job=job, state=last.result)
    if last.excused_by_gate:
        return _let_pass_by_gate(job)
    if last.result == "passed":
        if failure := next((attempt for attempt in job.attempts[-2::-1] if evidence.failed(attempt)), None):
            return _by_rules(Case(job, evidence.diagnosis(failure), evidence), policy)
        return _plain_pass(job, evidence)
    if not evidence.failed(last):
        ending = evidence.ending(last)
        if isinstance(ending, Unavailable):
            ruling = unproven(f"It may have timed out or been cancelled ({ending.why}).")
            return Judgement(job=job, state=last.result, ruling=ruling)
        return Judgement(job=job, state=last.result)
    evidence.want([evidence.findings_need(last), Change()])
    diagnosis = evidence.diagnosis(last)
    if isinstance(diagnosis, Diagnosis) and summary_jobs.is_summary_job(job, diagnosis, evidence):
        guarded = [_judge(other, evidence, policy) for other in summary_jobs.guarded(job, evidence)]
        return summary_jobs.judge_summary_job(job, diagnosis, guarded)
    case = Case(job, diagnosis, evidence)
    case.diagnosis = _less_what_passes(case)
    return _by_rules(case, policy)


def _let_pass_by_gate(job: Job) -> Judgement:
    """The gate has checked the conditions from inside the job, and all that follows the tests has really run."""
    findings = []
    for line in job.last.excused_by_gate:
        test = Safe(line.partition(": ")[2])
        if line.startswith(UPSTREAM):
            ruling = Ruling(
                "upstream", "confirmed", f"It fails {Slot.ON_BASE} too, so `triagebot gate` let the job pass."
            )
        else:
            ruling = Ruling("flaky", "likely", "It is quarantined, so `triagebot gate` let the job pass.")
        finding = Finding(
            text=test, title=f"{code(test)} failed", category=TEST, signature=fingerprint(test, 16), test=test
        )
        findings.append(JudgedFinding(finding, replace(ruling, rule="gate")))
    findings.sort(key=_worst_first)
    return Judgement(job=job, state="failed", ruling=findings[0].ruling, findings=tuple(findings))


def _plain_pass(job: Job, evidence: Evidence) -> Judgement:
    """Its log is not worth a request, but may be at hand."""
    diagnosis = evidence.facts.get(evidence.findings_need(job.last))
    return (
        _of_log(Judgement(job=job, state="passed"), diagnosis)
        if isinstance(diagnosis, Diagnosis)
        else Judgement(job=job, state="passed")
    )


def _less_what_passes(case: Case) -> Diagnosis:
    """Diagnosed again beside the base's passing log. Without that log, a finding may be only noise."""
    diagnosis, baseline = case.diagnosis, case.baseline
    if all((found.generic and not found.known_issue) or found.category == RUNNER_LOST for found in diagnosis.findings):
        return diagnosis
    try:
        result = baseline.pass_to_compare_with()
    except NotFetched as missed:
        return replace(diagnosis, doubt=diagnosis.doubt or str(missed))
    if (passing := baseline.passing_job(result)) is None:
        return diagnosis
    case.evidence.get(FindingsOf(passing))  # it costs no further request, and shows whether `gate` let that job pass
    refined = case.evidence.get(case.evidence.findings_need(case.job.last, passing))
    if isinstance(refined, Unavailable):
        return replace(
            diagnosis, doubt=diagnosis.doubt or f"the log of a passing run could not be read ({refined.why})"
        )
    case.passing = passing
    return refined if isinstance(refined, Diagnosis) else diagnosis


def _by_rules(case: Case, policy: Policy) -> Judgement:
    """Put each finding through the table of rules. Only if every one is excused does the second proof matter."""
    diagnosis = case.diagnosis
    findings = diagnosis.findings or (WHOLE_JOB,)
    # Any finding may stop the judging to ask for more. Those before it need not be decided again.
    answers: list[Ruling | Excuse] = case.evidence.derived((_by_rules, case.job.run.id, case.job), list)
    for finding in findings[len(answers) :]:
        answers.append(_unless_in_doubt(decide(finding, case), case))
    judged = [JudgedFinding(finding, _ruling(answer)) for finding, answer in zip(findings, answers, strict=True)]
    judged.sort(key=_worst_first)
    state: Result = "passed" if case.job.last.result == "passed" else "failed"
    judgement = Judgement(job=case.job, state=state, ruling=judged[0].ruling, findings=tuple(judged))

    excuses = [answer for answer in answers if isinstance(answer, Excuse)]
    if len(excuses) == len(answers):
        judgement = _if_nothing_else_failed(judgement, excuses, case, policy)
    if not diagnosis.findings:
        return _of_log(replace(judgement, findings=()), diagnosis)
    assert judgement.ruling and judgement.headline
    ruling = judgement.ruling
    if judgement.findings[0].ruling.verdict != "upstream":  # then its reason already names the base
        ruling = with_history(ruling, judgement.headline, case)
    unread = 0 if ruling.excuses else len(case.elsewhere.unread)
    return _of_log(replace(judgement, ruling=ruling, unread_elsewhere=unread), diagnosis)


def _if_nothing_else_failed(judgement: Judgement, excuses: list[Excuse], case: Case, policy: Policy) -> Judgement:
    """Apply the second proof, so that an old failure cannot carry a new one through. Then ask if it may be green."""
    unmatched = without_matching_run(case.diagnosis, excuses)
    others = list({id(log): log for excuse in excuses for log in excuse.failed_logs}.values())
    if unmatched:
        others += _failed_logs_of_base(case)
    left = list(left_over(case.diagnosis, unmatched, others))
    ruling = _weakest([one.ruling for one in judgement.findings])

    if unexplained := sorted((one for one in left if not one.only_doubt), key=lambda one: one.finding.guess):
        added = [_judged_left_over(one, ruling, case) for one in unexplained[:MOST_LEFT_OVER]]
        # Only a failure that a pattern knows may take the headline. A left-over line follows the real failure.
        blamed = [one for one in added if one.ruling.verdict == "new"]
        findings = (*blamed, *judgement.findings, *(one for one in added if one not in blamed))
        return replace(judgement, ruling=(blamed or added)[0].ruling, findings=findings)
    if left:
        reason = f"{ruling.reason} But {left[0].why}."
        ruling = replace(ruling, confidence="suspected", reason=reason, sides=left[0].sides)
    return replace(judgement, ruling=ruling, unmet=unmet_conditions(case, excuses, others, left, policy))


def _failed_logs_of_base(case: Case) -> list[Diagnosis]:
    """A known issue or a transient error has no matching run, so the base's log stands in."""
    try:
        nearest = case.baseline.nearest
    except NotFetched:
        return []
    diagnoses = case.evidence.diagnoses(list(nearest.failures) if nearest else [])
    return [diagnosis for diagnosis in diagnoses if isinstance(diagnosis, Diagnosis)]


def _weakest(rulings: list[Ruling]) -> Ruling:
    """Return the first ruling, with the lowest confidence of them all and the reason for that."""
    first = rulings[0]
    weakest = min(rulings, key=lambda ruling: WEAKEST_FIRST.index(ruling.confidence))
    reason = first.reason
    if weakest.confidence != first.confidence:
        reason += f" Another of its failures is less certain: {weakest.reason}"
    return replace(
        first,
        confidence=weakest.confidence,
        reason=reason,
        fixed_upstream=all(ruling.fixed_upstream for ruling in rulings),
        next_step=next((ruling.next_step for ruling in rulings if ruling.next_step), ""),
    )


def _judged_left_over(left: LeftOver, excuse: Ruling, case: Case) -> JudgedFinding:
    if left.finding.pattern and not left.sides:
        ruling = _ruling(decide(left.finding, case))
        if ruling.verdict == "new":  # an excuse of its own would need the proofs over again
            return JudgedFinding(left.finding, ruling)
    ruling = unproven(f"{excuse.reason} But {left.why}.", excuse.evidence[:1])
    step = f"Look at line {left.finding.line} of the log." if left.finding.line else ruling.next_step
    return JudgedFinding(left.finding, replace(ruling, next_step=step, sides=left.sides))


def _of_log(judgement: Judgement, diagnosis: Diagnosis) -> Judgement:
    return replace(
        judgement,
        step_ends=diagnosis.step_ends,
        attachments=diagnosis.attachments,
        retried_tests=tuple(test.test for test in diagnosis.retried if test.test),
        doubt=diagnosis.unread or diagnosis.doubt,
        considered=diagnosis.considered,
    )


def _ruling(answer: Ruling | Excuse) -> Ruling:
    return answer.ruling if isinstance(answer, Excuse) else answer


def _unless_in_doubt(answer: Ruling | Excuse, case: Case) -> Ruling | Excuse:
    """Missing data never improves a verdict."""
    if not isinstance(answer, Excuse):
        return answer
    doubt = case.diagnosis.unread or case.diagnosis.doubt or case.evidence.doubt
    if isinstance(ending := case.evidence.ending(case.job.last), Unavailable):
        doubt = f"it is not known how the job ended ({ending.why})"
    ruling = answer.ruling
    return unproven(f"It looks {ruling.verdict}, but cannot be excused: {doubt}.", ruling.evidence) if doubt else answer


def _worst_first(judged: JudgedFinding) -> tuple[int, bool]:
    """Sort by verdict. Of several new failures, one that is confirmed says the most. Then the log's ranking stands."""
    return judged.ruling.severity, (judged.ruling.verdict, judged.ruling.confidence) != ("new", "confirmed")
