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
from .rules import decide
from .rulings import unproven

MOST_LEFT_OVER = 3  # lines that are shown as further findings

# It takes a finding's place for a job that has none, as when its log is gone.
_WHOLE_JOB = Finding(text=Safe(""), title="", category="unknown", signature="")


def judge(job: Job, evidence: Evidence, policy: Policy) -> Judgement | Wanted:
    """Return the job's judgement, or else the evidence that must be fetched before it is judged again."""
    try:
        return _with_policy(_judge(job, evidence, policy), evidence, policy)
    except Wanted as wanted:
        return wanted


def _with_policy(judged: Judgement, evidence: Evidence, policy: Policy) -> Judgement:
    """Mark the job if the workflow or the settings say that its failure or its cancellation does not count."""
    job = judged.job
    if job.run.result == "passed" and judged.state in ("failed", "cancelled") and not job.last.excused_by_gate:
        return replace(judged, ignored=True, unmet=())  # the workflow lets it fail, with `continue-on-error`
    if is_listed(job.name, policy.ignore):
        # Its failure does not count, but the jobs that it kept from running do.
        case = Case(job, Unavailable("it is ignored"), evidence)
        unmet = tuple(skipped_jobs(case, policy)) if judged.state == "failed" else ()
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
        if failure := evidence.earlier_failure(job):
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
    case = Case(job, diagnosis, evidence)
    if isinstance(diagnosis, Diagnosis) and summary_jobs.is_summary_job(job, diagnosis, evidence):
        guarded = [_judge(other, evidence, policy) for other in summary_jobs.guarded(job, evidence)]
        return summary_jobs.judge_summary_job(case, guarded, policy)
    case.diagnosis = _without_usual_noise(case)
    return _by_rules(case, policy)


def _let_pass_by_gate(job: Job) -> Judgement:
    """Return the judgement that the gate's annotation records. The gate has already checked the conditions."""
    findings, outcome = [], "so `triagebot gate` let the job pass."
    for line in job.last.excused_by_gate:
        test = Safe(line.partition(": ")[2])
        if line.startswith(UPSTREAM):
            ruling = Ruling("upstream", "confirmed", f"It fails {Slot.ON_BASE} too, {outcome}")
        else:
            ruling = Ruling("flaky", "likely", f"It is quarantined, {outcome}")
        finding = Finding(
            text=test, title=f"{code(test)} failed", category=TEST, signature=fingerprint(test, 16), test=test
        )
        findings.append(JudgedFinding(finding, replace(ruling, rule="gate")))
    findings.sort(key=_headline_first)
    return Judgement(job=job, state="failed", ruling=findings[0].ruling, findings=tuple(findings))


def _plain_pass(job: Job, evidence: Evidence) -> Judgement:
    """Return the judgement for a job that passed. Its log is not worth a request, but is used if it is at hand."""
    diagnosis = evidence.facts.get(evidence.findings_need(job.last))
    judgement = Judgement(job=job, state="passed")
    return _with_details(judgement, diagnosis) if isinstance(diagnosis, Diagnosis) else judgement


def _without_usual_noise(case: Case) -> Diagnosis:
    """Diagnose the log again beside a passing log of the base, which shows the lines that are only noise.

    If that log could not be fetched, the first diagnosis comes back with a doubt, which forbids an excuse.
    """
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
    """Put each finding through the table of rules. If all are excused, go on to check that nothing else failed."""
    diagnosis = case.diagnosis
    findings = diagnosis.findings or (_WHOLE_JOB,)
    # Deciding any finding may raise Wanted, and then the job is judged anew. So the answers so far are kept.
    answers: list[Ruling | Excuse] = case.evidence.derived((_by_rules, case.job.run.id, case.job), list)
    for finding in findings[len(answers) :]:
        answers.append(_unless_in_doubt(decide(finding, case), case))
    judged = [JudgedFinding(finding, _ruling_in(answer)) for finding, answer in zip(findings, answers, strict=True)]
    judged.sort(key=_headline_first)
    state: Result = "passed" if case.job.last.result == "passed" else "failed"
    judgement = Judgement(job=case.job, state=state, ruling=_ruling_of_job(judged), findings=tuple(judged))

    excuses = [answer for answer in answers if isinstance(answer, Excuse)]
    if len(excuses) == len(answers):
        judgement = _if_nothing_else_failed(judgement, excuses, case, policy)
    if not diagnosis.findings:
        return _with_details(replace(judgement, findings=()), diagnosis)
    assert judgement.ruling and judgement.headline
    ruling = judgement.ruling
    if judgement.findings[0].ruling.verdict != "upstream":  # then its reason already names the base
        ruling = with_history(ruling, judgement.headline, case)
    unread = 0 if ruling.excuses else len(case.elsewhere.unread)
    return _with_details(replace(judgement, ruling=ruling, unread_elsewhere=unread), diagnosis)


def _if_nothing_else_failed(judgement: Judgement, excuses: list[Excuse], case: Case, policy: Policy) -> Judgement:
    """Keep the job excused only if its log shows no further failure, and then add what keeps it from being green.

    An error line that neither the excuses nor the other runs' logs account for becomes a finding of its own.
    """
    unmatched = without_matching_run(case.diagnosis, excuses)
    others = list({id(log): log for excuse in excuses for log in excuse.failed_logs}.values())
    if unmatched:  # a known issue or a transient error has no matching run, so the base's log stands in
        others += _failed_logs_of_base(case)
    left = list(left_over(case.diagnosis, unmatched, others))
    ruling = _weakest([one.ruling for one in judgement.findings])

    if unexplained := [one for one in left if not one.only_doubt]:
        unexplained.sort(key=lambda one: one.finding.guess)
        added = [_judged_left_over(one, ruling, case) for one in unexplained[:MOST_LEFT_OVER]]
        # Only a failure that a pattern knows may take the headline. A left-over line follows the real failure.
        blamed = [one for one in added if one.ruling.verdict == "new"]
        findings = (*blamed, *judgement.findings, *(one for one in added if one not in blamed))
        return replace(judgement, ruling=(blamed or added)[0].ruling, findings=findings)
    if left:
        ruling = replace(ruling.only_suspected(f"But {left[0].why}."), sides=left[0].sides)
    return replace(judgement, ruling=ruling, unmet=unmet_conditions(case, excuses, others, left, policy))


def _failed_logs_of_base(case: Case) -> list[Diagnosis]:
    try:
        return [diagnosis for _, diagnosis in case.baseline.failed_logs()]
    except NotFetched:
        return []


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
    """Judge a line that no excuse accounts for. It can be new or unknown, but never excused."""
    if left.finding.pattern and not left.sides:
        ruling = _ruling_in(decide(left.finding, case))
        if ruling.verdict == "new":  # an excuse of its own would need the proofs over again
            return JudgedFinding(left.finding, ruling)
    ruling = unproven(f"{excuse.reason} But {left.why}.", excuse.evidence[:1])
    step = f"Look at line {left.finding.line} of the log." if left.finding.line else ruling.next_step
    return JudgedFinding(left.finding, replace(ruling, next_step=step, sides=left.sides))


def _with_details(judgement: Judgement, diagnosis: Diagnosis) -> Judgement:
    """Add what the report shows of a log besides its findings."""
    return replace(
        judgement,
        step_ends=diagnosis.step_ends,
        attachments=diagnosis.attachments,
        retried_tests=tuple(test.test for test in diagnosis.retried if test.test),
        doubt=diagnosis.unread or diagnosis.doubt,
        considered=diagnosis.considered,
    )


def _ruling_in(answer: Ruling | Excuse) -> Ruling:
    return answer.ruling if isinstance(answer, Excuse) else answer


def _unless_in_doubt(answer: Ruling | Excuse, case: Case) -> Ruling | Excuse:
    """Turn an excuse into an unknown verdict if some of the job's own evidence is missing."""
    if not isinstance(answer, Excuse):
        return answer
    doubt = case.diagnosis.unread or case.diagnosis.doubt or case.evidence.doubt
    if isinstance(ending := case.evidence.ending(case.job.last), Unavailable):
        doubt = f"it is not known how the job ended ({ending.why})"
    ruling = answer.ruling
    return unproven(f"It looks {ruling.verdict}, but cannot be excused: {doubt}.", ruling.evidence) if doubt else answer


def _headline_first(judged: JudgedFinding) -> int:
    """Return a key that puts firm blame first and excuses last. Between those, the diagnosis's order stands."""
    ruling = judged.ruling
    if ruling.excuses:
        return ruling.severity
    if ruling.verdict == "new" and ruling.confidence != "suspected":
        return -WEAKEST_FIRST.index(ruling.confidence)
    return 0


def _ruling_of_job(judged: list[JudgedFinding]) -> Ruling:
    """Return the worst ruling. If that is not the headline's, its reason tells of both failures."""
    headline, worst = judged[0], min(judged, key=lambda one: one.ruling.severity)
    if worst is headline:
        return headline.ruling
    reason = f"{headline.ruling.reason} Another of its failures may be new: {worst.finding.title}."
    return replace(headline.ruling, verdict="new", confidence="suspected", reason=reason, rule=worst.ruling.rule)
