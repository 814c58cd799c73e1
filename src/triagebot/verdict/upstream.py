"""Say where an upstream failure began, and whether it has been fixed. Neither can change the verdict."""

from contextlib import suppress

from ..model.ci import Attempt, Run
from ..model.findings import Finding
from ..model.report import Confidence, Link, Ruling
from ..model.text import code
from .baseline import LOOK_BACK, Baseline, Outing
from .evidence import NotFetched, Urgency


def upstream(finding: Finding, baseline: Baseline, witness: Attempt, confidence: Confidence, claim: str) -> Ruling:
    """`claim` says where the same failure was seen, as the start of a sentence."""
    links = links_to("the same failure", witness)
    reason, step, fix = claim, "Nothing to fix here. Once the base branch is fixed, rebase or merge it.", None
    with suppress(NotFetched):
        fix = _fix(baseline, witness.run)
    with suppress(NotFetched):
        reason += _beginning(finding, baseline, witness.run)
    if fix and baseline.base:
        sha = fix.run.sha[:7]
        step = (
            f"It is fixed on {code(baseline.base.branch)}: rebase onto {sha} or later. A re-run would not pick that up."
        )
        links += links_to("the run that passed", fix.run)
    return Ruling("upstream", confidence, f"{reason}.", step, links, fixed_upstream=fix is not None)


def links_to(label: str, *places: Attempt | Run) -> tuple[Link, ...]:
    return tuple(Link(label, each.url) for each in places if each.url)


def _fix(baseline: Baseline, broken: Run) -> Outing | None:
    """The first later pass, among the next few runs and then those that passed whole."""
    later = baseline.runs[: baseline.runs.index(broken)][::-1]
    runs = [*later[:3], *[run for run in later[3:] if run.result == "passed"][:2], *later[3:][-1:]]
    return next((each for each in baseline.outings(runs, Urgency.HISTORY) if each.passed), None)


def _beginning(finding: Finding, baseline: Baseline, broken: Run) -> str:
    first = broken
    for outing in baseline.outings(baseline.runs[baseline.runs.index(broken) + 1 :], Urgency.HISTORY, LOOK_BACK):
        if not baseline.showing(finding, (job.last for job in outing.jobs), Urgency.HISTORY):
            gap = baseline.age(outing.run.sha) - baseline.age(first.sha)
            if gap > 1:
                return f"; it began in {outing.run.sha[:7]}..{first.sha[:7]}"
            return f"; it began at {first.sha[:7]}"
        first = outing.run
    return "" if first is broken else f"; it began at {first.sha[:7]} or earlier"
