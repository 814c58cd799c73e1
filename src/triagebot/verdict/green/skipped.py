"""The sixth condition: the failure skipped or cancelled nothing. Names are not guessed at."""

from collections.abc import Iterator

from ...model.names import is_listed
from ...model.report import Condition, Unmet
from ...model.text import Safe, code
from ..case import Case
from ..evidence import NotFetched, Policy

_POST_STEPS = {"Set up job": "Complete job", "Initialize containers": "Stop containers"}
_USE_GATE = "Run the tests with `triagebot gate --upstream`"


def skipped_steps(case: Case, policy: Policy) -> Iterator[Unmet]:
    attempt = case.job.last
    if attempt.url and not attempt.steps:
        yield Unmet(Condition.NOTHING_SKIPPED, f"any later steps of {code(attempt.name)}, which its CI does not list")
    names = _steps_after_failure(case) if attempt.steps else case.diagnosis.later_steps
    for name in names:
        if not is_listed(name, policy.may_skip):
            yield Unmet(Condition.NOTHING_SKIPPED, f"the step {code(name, 200)}", may_skip(name))


def _steps_after_failure(case: Case) -> list[Safe]:
    attempt = case.job.last
    first_failed = min((step.number for step in attempt.steps if step.result in ("failed", "cancelled")), default=0)
    # Only an action that ran has a post step. Any other step named "Post ..." is the workflow's own.
    scripts = {command.step for command in case.diagnosis.commands if command.text is not None}
    may_be_actions = (step.name for step in attempt.steps if step.result != "skipped" and step.name not in scripts)
    post_steps = {_POST_STEPS.get(name, f"Post {name}") for name in may_be_actions}
    later = (step for step in attempt.steps if step.number > first_failed and step.name not in post_steps)
    return [step.name for step in later if step.result not in ("passed", "failed")]


def skipped_jobs(case: Case, policy: Policy) -> Iterator[Unmet]:
    """Yield the run's cancelled jobs, and its skipped jobs unless the workflow shows that they need no failed one."""
    jobs = case.evidence.jobs_in(case.job.run)
    counted = [job for job in jobs if not policy.may_go_without(job.name)]
    for job in counted:
        if job.last.result == "cancelled" and not case.evidence.failed(job.last):
            remedy = f"{_USE_GATE}, or set `fail-fast: false`."
            yield Unmet(Condition.NOTHING_SKIPPED, f"the cancelled job {code(job.name, 200)}", remedy)

    skipped = [job.name for job in counted if job.last.result == "skipped"]
    stopped = [job.name for job in jobs if job.last.result in ("failed", "cancelled") and not job.last.excused_by_gate]
    if not skipped or case.job.run.result == "passed":  # then no failure held anything back
        return
    try:
        plans = case.plans()
    except NotFetched:
        plans = []
    for name in skipped:
        if not plans or any(plan.may_wait_for(name, stopped) for plan in plans):
            yield Unmet(Condition.NOTHING_SKIPPED, f"the job {code(name, 200)}", may_skip(name))


def may_skip(name: Safe) -> str:
    """Return the advice for a step or a job that a failure skips."""
    return f"{_USE_GATE}. Or, if {code(name, 200)} checks nothing, list it under `may-skip`."
