"""The verdict table for one finding, a function for each row. docs/verdicts.md has the same rows.

Rows 1, 3 and 4 are about a whole job, and are in `jobs`.
"""

from collections.abc import Callable
from dataclasses import replace

from ..model.ci import Attempt
from ..model.findings import DETERMINISTIC, MISSING_SECRET, RUNNER_LOST, Finding
from ..model.report import Confidence, Link, Ruling
from ..model.text import counted
from .case import Case, edits_workflow
from .elsewhere import DAYS
from .evidence import NotFetched
from .spread import MANY_JOBS
from .upstream import links_to, upstream

RERUN = "Re-run the job."
READ_THE_LOG = "Read the log, and treat the failure as real until it is shown not to be."

Row = Callable[[Finding, Case], Ruling | None]


def rule(finding: Finding, case: Case) -> Ruling:
    """The first row that holds. Once evidence has been missed, only the diff can still decide."""
    missed: NotFetched | None = None
    for row in ROWS:
        if missed and row is not in_the_diff:
            continue
        try:
            ruling = row(finding, case)
        except NotFetched as error:
            missed = missed or error
            continue
        if ruling and _may_stand(ruling, finding):
            return replace(ruling, confidence="suspected") if ruling.excuses and finding.guess else ruling
    return unknown(f"It could not be judged: {missed}.")


def unknown(reason: str, next_step: str = READ_THE_LOG, evidence: tuple[Link, ...] = ()) -> Ruling:
    return Ruling("unknown", None, reason, next_step, evidence)


def runner_lost(finding: Finding, case: Case) -> Ruling | None:
    """Row 2."""
    if finding.category != RUNNER_LOST:
        return None
    if edits_workflow(case.job, case.evidence):
        return unknown(
            "The runner was lost, and this change edits the job's workflow file.", "Check `runs-on`, then re-run."
        )
    if any(each.category == RUNNER_LOST for each in case.spread.earlier_findings()):
        return unknown("The runner was lost in two attempts.", "Check whether the job uses up its memory or disk.")
    return Ruling("flaky", "likely", "The runner was lost, so the job's work was not done.", RERUN)


def secret_withheld(finding: Finding, case: Case) -> Ruling | None:
    """A limit on blame."""
    if finding.category == MISSING_SECRET and case.lacks_secrets:
        return unknown("The job needs a secret, and runs for a fork get none.", "Ask a maintainer to run this job.")
    return None


def generic(finding: Finding, case: Case) -> Ruling | None:
    """Row 5."""
    if not finding.generic:
        return None
    if case.baseline.passed:
        reason = "The log names no specific cause, but this job passed on the base."
        return Ruling("new", "suspected", reason, "Read the end of the log.", _base_links(case))
    return unknown("The log names no specific cause, so it cannot be compared with other runs.")


def on_the_tested_base(finding: Finding, case: Case) -> Ruling | None:
    """Row 6."""
    baseline = case.baseline
    jobs = [job for run in baseline.tested_runs for job in baseline.this_job(run)]
    jobs.sort(key=lambda job: job.last.result == "passed")
    witness = baseline.showing(finding, (attempt for job in jobs for attempt in job.attempts))
    if witness is None:
        return None
    where = f"the tested base, {witness.run.sha[:7]}" if witness.run.url else "the base"
    if next(job for job in jobs if witness in job.attempts).last.result != "passed":
        return upstream(finding, baseline, witness, "confirmed", f"This job fails the same way on {where}")
    if finding.category in DETERMINISTIC or case.touch(finding) or case.spread.is_wide(finding):
        return None
    case.spread.require_narrow(finding)
    reason = f"This job failed the same way once on {where}, and passed when re-run."
    return Ruling("flaky", "likely", reason, RERUN, links_to("the same failure", witness))


def in_the_diff(finding: Finding, case: Case) -> Ruling | None:
    """Row 7."""
    touch = case.touch(finding)
    return Ruling("new", "confirmed" if touch.exact else "likely", touch.reason) if touch else None


def elsewhere_on_the_base(finding: Finding, case: Case) -> Ruling | None:
    """Row 8."""
    baseline = case.baseline
    if baseline.newest and (witness := baseline.showing(finding, (job.last for job in baseline.newest.jobs))):
        claim = f"This job's newest base run, at {witness.run.sha[:7]}, fails the same way"
        return upstream(finding, baseline, witness, "likely", claim)
    if baseline.on_tested:
        return None
    if baseline.nearest and (witness := baseline.showing(finding, (job.last for job in baseline.nearest.jobs))):
        claim = f"This job did not finish on the tested base, and fails the same way at {witness.run.sha[:7]}"
        return upstream(finding, baseline, witness, "likely", claim)
    if witness := baseline.showing(
        finding, (job.last for run in baseline.tested_runs for job in baseline.all_jobs(run))
    ):
        claim = f"Another job of this workflow fails the same way on the tested base, {witness.run.sha[:7]}"
        return upstream(finding, baseline, witness, "likely", claim)
    return None


def repeats_here(finding: Finding, case: Case) -> Ruling | None:
    """Row 9."""
    if not case.baseline.passed or _excused_by_pattern(finding, case) or not case.spread.is_wide(finding):
        return None
    jobs = case.spread.jobs(finding)
    extent = counted(jobs, "job") if jobs >= MANY_JOBS else counted(case.spread.attempts(finding), "attempt")
    return _blame(finding, case, "confirmed", f"It struck {extent} here, and this job passed on the base.")


def intermittent(finding: Finding, case: Case) -> Ruling | None:
    """Row 10."""
    if finding.category in DETERMINISTIC:
        return None
    confidence: Confidence = "likely"
    witnesses: list[Attempt] = case.elsewhere.passed_on_retry(finding)
    reason = f"It was seen {_times(len(witnesses))} elsewhere in the last {DAYS} days, and passed when re-run."
    if not witnesses:
        confidence, witnesses = "suspected", case.elsewhere.lone_failures(finding)
        reason = f"It struck {len(witnesses)} lone base commits between passes in {DAYS} days."
        if len(witnesses) < 2:
            return None
    if case.spread.is_wide(finding):
        return None
    case.spread.require_narrow(finding)
    case.spread.require_run_read()
    return Ruling("flaky", confidence, reason, RERUN, links_to("an earlier flake", *witnesses[:3]))


def known_issue(finding: Finding, case: Case) -> Ruling | None:
    """Row 11."""
    issue = finding.known_issue
    if issue is None or (issue.expires and issue.expires < case.evidence.now.date()):
        return None
    step = RERUN if issue.verdict == "flaky" else "Nothing to fix here. Follow the known issue."
    links = (Link("the known issue", issue.url),) if issue.url else ()
    return Ruling(
        issue.verdict, "likely", f"This repository lists it as the known issue `{issue.pattern}`.", step, links
    )


def transient(finding: Finding, case: Case) -> Ruling | None:
    """Row 12."""
    if not finding.transient:
        return None
    return Ruling("flaky", "suspected", "The step ended on an error that usually passes by itself.", RERUN)


def base_differs(finding: Finding, case: Case) -> Ruling | None:
    """Row 13."""
    if case.baseline.nearest is None:
        return None
    how = "passed on the base" if case.baseline.passed else "fails on the base too, but not in this way"
    return _blame(finding, case, "likely", f"This job {how}.")


def nothing_to_compare(finding: Finding, case: Case) -> Ruling:
    """Row 14."""
    return _blame(finding, case, "suspected", "There is no run of this job on the base to compare with.")


ROWS: tuple[Row, ...] = (
    runner_lost,
    secret_withheld,
    generic,
    on_the_tested_base,
    in_the_diff,
    elsewhere_on_the_base,
    repeats_here,
    intermittent,
    known_issue,
    transient,
    base_differs,
    nothing_to_compare,
)


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"


def _may_stand(ruling: Ruling, finding: Finding) -> bool:
    """Only the job's own re-run can call a compile, type or lint error flaky."""
    return ruling.verdict != "flaky" or finding.category not in DETERMINISTIC


def _excused_by_pattern(finding: Finding, case: Case) -> bool:
    return any((ruling := row(finding, case)) and _may_stand(ruling, finding) for row in (known_issue, transient))


def _blame(finding: Finding, case: Case, confidence: Confidence, reason: str) -> Ruling:
    """Others may have made the same mistake, so their failures are no excuse; but they are a reason not to blame."""
    if len(others := case.elsewhere.other_authors(finding)) > 1:
        reason = f"Pull requests by {len(others)} other authors fail the same way, though the base does not."
        return unknown(reason, "Compare with their failures.", links_to("another pull request", *others[:3]))
    return Ruling("new", confidence, reason, evidence=_base_links(case))


def _base_links(case: Case) -> tuple[Link, ...]:
    outing = case.baseline.nearest
    return links_to("the base's run", case.baseline.passing_job(outing) or outing.run) if outing else ()
