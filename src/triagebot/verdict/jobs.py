"""A job's verdict, which is the worst of its findings'; and the report's status, which is the worst of its jobs'."""

from collections.abc import Sequence
from dataclasses import replace

from ..model.ci import Job, Pull
from ..model.findings import RUNNER_LOST, Diagnosis, Finding, NotRun
from ..model.known import Unavailable
from ..model.needs import Change
from ..model.report import WEAKEST_FIRST, Cause, JudgedFinding, Judgement, Report, Ruling, Status
from ..model.text import code
from . import proofs, summary_jobs
from .case import Case
from .evidence import Evidence, NotFetched, Policy, Wanted
from .names import is_listed
from .proofs import Excuse
from .rules import WHOLE_JOB, decide, unproven, with_flake_history

MOST_LEFT_OVER = 3  # that are shown
MOST_NOTES = 5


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
        return (
            _by_rules(Case(job, Unavailable("it has none"), evidence))
            if last.result == "failed"
            else Judgement(job=job, state=last.result)
        )
    if last.result == "passed":
        if failure := next((attempt for attempt in job.attempts[-2::-1] if evidence.failed(attempt)), None):
            return _by_rules(Case(job, evidence.diagnosis(failure), evidence))
        return _plain_pass(job, evidence)
    if not evidence.failed(last):
        ending = evidence.ending(last)
        doubt = isinstance(ending, Unavailable) and unproven(f"It may have timed out or been cancelled ({ending.why}).")
        return Judgement(job=job, state=last.result, ruling=doubt or None)
    evidence.want([evidence.findings_need(last), Change()])
    diagnosis = evidence.diagnosis(last)
    if isinstance(diagnosis, Diagnosis) and summary_jobs.is_summary_job(job, diagnosis, evidence):
        return summary_jobs.judge_summary_job(
            job, diagnosis, [_judge(other, evidence) for other in summary_jobs.guarded(job, evidence)]
        )
    case = Case(job, diagnosis, evidence)
    case.diagnosis = _less_what_passes(case)
    return _by_rules(case)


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
        result = baseline.nearest if baseline.passed else baseline.last_green() or baseline.last_pass()
    except NotFetched as missed:
        return replace(diagnosis, doubt=diagnosis.doubt or str(missed))
    if (passing := baseline.passing_job(result)) is None:
        return diagnosis
    refined = case.evidence.get(case.evidence.findings_need(case.job.last, passing))
    if isinstance(refined, Unavailable):
        return replace(diagnosis, doubt=diagnosis.doubt or f"the base's passing log could not be read ({refined.why})")
    case.passing = passing
    return refined if isinstance(refined, Diagnosis) else diagnosis


def _by_rules(case: Case) -> Judgement:
    """Each finding goes through the table. Only if every one is excused do the second and third proofs matter."""
    diagnosis = case.diagnosis
    findings = diagnosis.findings or (WHOLE_JOB,)
    # Any finding may stop the judging to ask for more. Those before it need not be decided again.
    answers: list[Ruling | Excuse] = case.evidence.derived((_by_rules, case.job.run.id, case.job), list)
    for finding in findings[len(answers) :]:
        answers.append(_unless_in_doubt(decide(finding, case), case))
    judged = [JudgedFinding(finding, _ruling(answer)) for finding, answer in zip(findings, answers, strict=True)]
    excuses = [answer for answer in answers if isinstance(answer, Excuse)]
    if len(excuses) == len(answers):
        judged += _left_over(excuses, case)
    judged.sort(key=_worst_first)
    headline, ruling = judged[0].finding, judged[0].ruling
    if ruling.excuses:
        weakest = min((one.ruling.confidence for one in judged), key=WEAKEST_FIRST.index)
        warning = next((one.ruling.next_step for one in judged if one.ruling.next_step), "")
        fixed = all(one.ruling.fixed_upstream for one in judged)
        ruling = replace(ruling, confidence=weakest, fixed_upstream=fixed, next_step=warning)
    else:
        ruling = with_flake_history(ruling, headline, case)
    judgement = Judgement(
        job=case.job,
        state="passed" if case.job.last.result == "passed" else "failed",
        ruling=ruling,
        findings=tuple(judged) if diagnosis.findings else (),
        not_run=_not_run(excuses, case) if excuses and ruling.excuses else (),
    )
    return _of_log(judgement, diagnosis)


def _not_run(excuses: list[Excuse], case: Case) -> tuple[NotRun, ...]:
    """The step's scripts cost requests, so they are read only when nothing else keeps the job from going green."""
    if found := proofs.not_run(case.diagnosis, excuses, case.baseline):
        return found
    read = case.evidence.get(replace(case.evidence.findings_need(case.job.last, case.passing), with_scripts=True))
    return read.not_run if isinstance(read, Diagnosis) else (NotRun("the rest of the step's scripts"),)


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


def _left_over(excuses: list[Excuse], case: Case) -> list[JudgedFinding]:
    """What no excuse accounts for becomes a finding. An old failure must not carry a new one through."""
    on_base: list[Diagnosis] = []
    if not all(excuse.failed_logs for excuse in excuses):
        try:
            failures = list(case.baseline.nearest.failures) if case.baseline.nearest else []
        except NotFetched:
            failures = []
        on_base = [read for read in case.evidence.diagnoses(failures) if isinstance(read, Diagnosis)]
    others = [*(log for excuse in excuses for log in excuse.failed_logs), *on_base]
    links = excuses[0].ruling.evidence[:1]
    found = sorted(
        proofs.left_over(case.diagnosis, excuses, on_base), key=lambda left: (left.finding.guess, bool(left.doubt))
    )
    judged = []
    for left in found[:MOST_LEFT_OVER]:
        doubt, sides = left.doubt, left.sides
        if not doubt and left.finding.guess and (theirs := proofs.nearly_printed(left.finding, others)):
            doubt, sides = "The other run has this line, but with another word", (left.finding.text, theirs)
        ruling = None if doubt else _ruling(decide(left.finding, case))
        if ruling is None or ruling.excuses:  # an excuse of its own would need the proofs over again
            doubt = doubt or "It is not in the run that they match"
            reason = f"The step's other failures look unrelated, but this is not accounted for. {doubt}."
            ruling = replace(unproven(reason, links), sides=sides)
        elif left.finding.guess and ruling.confidence == "likely" and ruling.rule != "in-the-diff":
            ruling = replace(ruling, confidence="suspected")
        judged.append(JudgedFinding(left.finding, ruling))
    return judged


def _worst_first(judged: JudgedFinding) -> tuple[int, bool]:
    """Of several new failures, one that is confirmed says the most. Otherwise the log's own ranking stands."""
    return judged.ruling.severity, (judged.ruling.verdict, judged.ruling.confidence) != ("new", "confirmed")


def summarise(
    jobs: Sequence[Judgement], pull: Pull | None = None, notes: Sequence[str] = (), whole: bool = True
) -> Report:
    """`whole` is False where some of the pull request's jobs could not be listed."""
    doubts = [
        f"{code(job.job.name)} may have more failures than are shown: {job.doubt}."
        for job in jobs
        if job.doubt and job.ruling and job.doubt not in job.ruling.reason
    ]
    overlooked = [
        f"{code(job.job.name)} passed, but its report {code(job.attachments[0].name)} holds a failed test."
        for job in jobs
        if job.state == "passed" and not job.ruling and job.attachments
    ]
    all_notes = (*notes, *doubts[:MOST_NOTES], *overlooked[:MOST_NOTES])
    return Report(status=_status(jobs, whole), jobs=tuple(jobs), causes=_causes(jobs), pull=pull, notes=all_notes)


def _status(jobs: Sequence[Judgement], whole: bool) -> Status:
    counted = [job for job in jobs if not job.ignored]
    if any(job.state == "failed" and job.ruling and job.ruling.verdict == "new" for job in counted):
        return "new"
    if not whole or any(map(_is_undecided, counted)):
        return "undecided"
    if not jobs or any(job.state == "pending" for job in counted):
        return "pending"
    return "excused" if any(job.state == "failed" for job in counted) else "passing"


def _is_undecided(job: Judgement) -> bool:
    if job.state == "failed":
        return not job.ruling or not job.ruling.excuses or job.ruling.confidence == "suspected" or bool(job.not_run)
    return job.state in ("cancelled", "awaiting-approval")


def _causes(jobs: Sequence[Judgement]) -> tuple[Cause, ...]:
    groups: dict[str, list[tuple[Finding, Ruling, Judgement]]] = {}
    headlines: dict[frozenset[str], str] = {}  # workers print the same failures in any order, which must not split them
    for job in jobs:
        if job.headline and job.ruling and not job.is_summary_job and not job.ignored:
            worst = frozenset(one.finding.signature for one in job.findings if one.ruling.verdict == job.ruling.verdict)
            signature = headlines.setdefault(worst, job.headline.signature)
            groups.setdefault(signature, []).append((job.headline, job.ruling, job))
    causes = []
    for group in groups.values():
        group.sort(key=lambda entry: (entry[2].state != "failed", entry[1].severity))
        causes.append(Cause(group[0][0], group[0][1], tuple(job for _, _, job in group)))
    return tuple(sorted(causes, key=_importance))


def _importance(cause: Cause) -> tuple[int, ...]:
    return cause.ruling.severity, cause.finding.generic, -WEAKEST_FIRST.index(cause.ruling.confidence), -len(cause.jobs)
