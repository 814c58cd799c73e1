"""Say where an upstream failure began, and whether it has been fixed. Neither can change the verdict."""

from bisect import bisect_left
from contextlib import suppress
from itertools import islice, takewhile

from ..model.ci import Attempt, Run
from ..model.findings import Finding
from ..model.report import Confidence, Ruling
from ..model.slots import Slot
from ..model.text import code
from .base import Baseline, JobResult
from .evidence import NotFetched, Urgency
from .proofs import matching_runs
from .rulings import links_to


def upstream(finding: Finding, baseline: Baseline, matching: Attempt, confidence: Confidence, claim: str) -> Ruling:
    """Return an upstream ruling. `claim` starts its reason, and says where the same failure was seen."""
    links = links_to("the same failure", matching)
    reason, step, fix = claim, f"Nothing to fix here. Once {Slot.BASE_BRANCH} is fixed, rebase or merge it.", None
    with suppress(NotFetched):
        fix = _fix(baseline, matching.run)
    with suppress(NotFetched):
        reason += _beginning(finding, baseline, matching.run)
    if fix and baseline.base:
        branch, sha = code(baseline.base.branch), fix.run.sha[:7]
        step = f"The failure is fixed on {branch}: rebase onto {sha} or later. A re-run would not pick up the fix."
        links += links_to("the run that passed", fix.run)
    return Ruling("upstream", confidence, f"{reason}.", step, links, fixed_upstream=fix is not None)


def _fix(baseline: Baseline, broken: Run) -> JobResult | None:
    """Return a later pass of the job. To save requests, try only the next runs, two green ones and the newest."""
    later = baseline.runs[: baseline.runs.index(broken)][::-1]
    nearest, rest = later[:3], later[3:]
    green = [run for run in rest if run.result == "passed"]
    runs = [*nearest, *green[:2], *rest[-1:]]
    return next((result for result in baseline.results(runs, Urgency.HISTORY) if result.passed), None)


def _beginning(finding: Finding, baseline: Baseline, broken: Run) -> str:
    """Return a clause that says at which commit the base began to fail this way, or nothing if that is not known."""

    def differs(result: JobResult) -> bool:
        return not matching_runs(finding, result.failures, baseline.evidence, urgency=Urgency.HISTORY)

    earlier = baseline.runs[baseline.runs.index(broken) + 1 :]
    failures = list(takewhile(lambda result: not result.passed, baseline.results(earlier, Urgency.HISTORY)))
    # Each log costs a request. Usually even the oldest failure in the row is the same, and only if not is it bisected.
    alike = bisect_left(failures, True, key=differs) if failures and differs(failures[-1]) else len(failures)
    first = failures[alike - 1].run if alike else broken
    before = next(islice(baseline.results(earlier, Urgency.HISTORY), alike, None), None)
    if before is None:
        return f"; it began at {first.sha[:7]} or earlier" if alike else ""
    if before.run.sha == first.sha:
        return f"; it began on {first.created:%Y-%m-%d}, between two runs of {first.sha[:7]}, so no commit brought it"
    if baseline.age(before.run.sha) - baseline.age(first.sha) > 1:
        return f"; it began in {before.run.sha[:7]}..{first.sha[:7]}"
    return f"; it began at {first.sha[:7]}"
