"""The table of rules, in order. docs/verdicts.md has the same rows, by the same names."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from ..model.ci import Attempt
from ..model.findings import MISSING_SECRET, RUNNER_LOST, SANITIZER, Diagnosis, Finding
from ..model.report import Confidence, Link, Ruling
from ..model.text import Safe, counted
from .case import MANY, Case
from .elsewhere import DAYS
from .evidence import NotFetched, Urgency
from .proofs import Excuse, Likeness, MatchingRun, compare, matching_runs, prove_same, same_among, varies
from .upstream import links_to, upstream

RERUN = "Re-run the job."
READ_THE_LOG = "Read the log, and treat the failure as real until it is shown not to be."
FRESH = timedelta(days=1)  # a base run that is older cannot rule out that a dependency moved

# Stands for a job of which no log tells anything.
WHOLE_JOB = Finding(text=Safe(""), title="", category="unknown", signature="")

Answer = Ruling | Excuse | None


@dataclass(frozen=True)
class Rule:
    name: str
    ask: Callable[[Finding, Case], Answer]
    only_flakes: bool = False  # it is not worth asking about a failure that cannot flake
    despite_gaps: bool = False  # it can decide though an earlier rule's evidence could not be fetched


def decide(finding: Finding, case: Case) -> Ruling | Excuse:
    """By the first rule that holds. An excuse that comes out has passed the first proof, and has two more to face."""
    missed: NotFetched | None = None
    for rule in RULES:
        if (missed and not rule.despite_gaps) or (rule.only_flakes and not finding.can_flake):
            continue
        try:
            answer = rule.ask(finding, case)
            if isinstance(answer, Excuse):
                answer = _within_limits(answer, finding, case)
        except NotFetched as error:
            missed = missed or error
            continue
        if isinstance(answer, Excuse):
            return replace(answer, ruling=replace(answer.ruling, rule=rule.name))
        if answer:
            return _with_expiry(replace(answer, rule=answer.rule or rule.name), finding, case)
    return unproven(f"It could not be judged: {missed}.")


def _with_expiry(ruling: Ruling, finding: Finding, case: Case) -> Ruling:
    if (issue := finding.known_issue) and issue.quarantine and not _is_listed(finding, case):
        said = f"This test's quarantine, `{issue.pattern}`, expired on {issue.expires}."
        return replace(ruling, reason=f"{ruling.reason} {said}")
    return ruling


def _within_limits(excuse: Excuse, finding: Finding, case: Case) -> Excuse | None:
    """Only a job's own re-run can call a compile, type or lint error flaky."""
    if excuse.ruling.verdict == "flaky" and not finding.can_flake:
        return None
    if excuse.ruling.confidence != "confirmed" and (touch := case.edits.touch(finding)) and touch.extent == "perhaps":
        excuse = replace(excuse, ruling=replace(excuse.ruling, confidence="suspected"))
    return prove_same(excuse, finding)


def unknown(reason: str, next_step: str = READ_THE_LOG, evidence: tuple[Link, ...] = ()) -> Ruling:
    return Ruling("unknown", None, reason, next_step, evidence)


def unproven(reason: str, evidence: tuple[Link, ...] = ()) -> Ruling:
    """For want of evidence, or of a proof."""
    return replace(unknown(reason, evidence=evidence), rule="unproven")


def passed_on_rerun(finding: Finding, case: Case) -> Answer:
    if case.job.last.result != "passed":
        return None
    racy = False
    with suppress(NotFetched):
        racy = finding.category == SANITIZER or bool(finding.test and case.edits.touch(finding))
    warning = "This may be a race in the code under change, so look at it before merging." if racy else ""
    failure = next(attempt for attempt in case.job.attempts[-2::-1] if case.evidence.failed(attempt))
    reason = "It failed, and then passed when re-run on the same code."
    return Ruling("flaky", "confirmed", reason, warning, links_to("the attempt that failed", failure))


def runner_lost(finding: Finding, case: Case) -> Answer:
    if finding.category != RUNNER_LOST:
        return None
    if case.edits.edits_workflow():
        return unknown(
            "The runner was lost, and this change edits the job's workflow file.", "Check `runs-on`, then re-run."
        )
    check = "Check whether the job uses up its memory or disk."
    if any(earlier.category == RUNNER_LOST for earlier in case.earlier_findings()):
        return unknown("The runner was lost in two attempts.", check)
    if case.failed_on_last_push(finding):
        return unknown("This job lost its runner on the push before this one too.", check)
    return Excuse(Ruling("flaky", "likely", "The runner was lost, so the job's work was not done.", RERUN))


def could_not_start(finding: Finding, case: Case) -> Answer:
    if case.job.kind != "run":
        return None
    step = "Open the run: GitHub shows the mistake in the workflow file there."
    try:
        if case.edits.edits_workflow():
            return Ruling("new", "likely", "The workflow could not start, and this change edits its file.", step)
    except NotFetched as missed:
        return unknown(f"The workflow could not start, and {missed}.", step)
    return unknown("The workflow could not start, though this change does not edit its file.", step)


def no_log(finding: Finding, case: Case) -> Answer:
    if case.job.kind == "external":
        return unknown("It belongs to another CI, whose log cannot be read.", "Follow its link.")
    if case.no_log:
        return unknown(f"The log could not be read: {case.no_log}.")
    return unknown(f"The log could not be read to its end: {case.diagnosis.unread}.") if case.diagnosis.unread else None


def secret_withheld(finding: Finding, case: Case) -> Answer:
    if finding.category == MISSING_SECRET and (case.evidence.from_fork or case.diagnosis.without_secrets):
        return unknown("The job needs a secret, and runs for a fork get none.", "Ask a maintainer to run this job.")
    return None


def generic(finding: Finding, case: Case) -> Answer:
    if not finding.generic or _is_quarantined(finding, case):
        return None
    if case.baseline.passed:
        reason = "The log names no specific cause, but this job passed on the base."
        return Ruling("new", "suspected", reason, "Read the end of the log.", _base_links(case))
    tested, ending = case.baseline.on_tested, case.diagnosis.ending
    if finding.guess and ending and tested:
        for attempt, read in zip(tested.failures, case.evidence.diagnoses(list(tested.failures)), strict=True):
            if isinstance(read, Diagnosis) and read.ending == ending:
                reason = "The log names no specific cause, but the step ends word for word as it does on the base."
                ruling = Ruling(
                    "upstream", "suspected", reason, "Read the end of the log.", links_to("the base's run", attempt)
                )
                return Excuse(ruling, (MatchingRun(attempt, read, finding, Likeness.SAME),))
    return unknown("The log names no specific cause, so it cannot be compared with other runs.")


def same_on_base(finding: Finding, case: Case) -> Answer:
    baseline = case.baseline
    jobs = [job for run in baseline.tested_runs for job in baseline.this_job(run)]
    jobs.sort(key=lambda job: job.last.result == "passed")
    attempts = (attempt for job in jobs for attempt in job.attempts)
    same = same_among(matching_runs(finding, attempts, case.evidence, case.edits.leaves_alone(finding)))
    if not same:
        return None
    attempt = same[0].attempt
    where = f"the tested base, {attempt.run.sha[:7]}" if attempt.run.url else "the base"
    since = next(job for job in jobs if attempt in job.attempts).last.result
    if since == "pending":
        claim = f"This job failed the same way on {where}, but is being re-run there"
        return Excuse(upstream(finding, baseline, attempt, "suspected", claim), (same[0],))
    if since != "passed":
        return Excuse(
            upstream(finding, baseline, attempt, "confirmed", f"This job fails the same way on {where}"), (same[0],)
        )
    if ((touch := case.edits.touch(finding)) and touch.extent != "perhaps") or not case.is_rare(finding):
        return None
    reason = f"This job failed the same way once on {where}, and passed when re-run."
    return Excuse(Ruling("flaky", "likely", reason, RERUN, links_to("the same failure", attempt)), (same[0],))


def in_the_diff(finding: Finding, case: Case) -> Answer:
    touch = case.edits.touch(finding)
    if not touch or touch.extent == "perhaps" or (touch.extent == "file" and _is_quarantined(finding, case)):
        return None
    return Ruling("new", "confirmed" if touch.extent == "line" else "likely", touch.reason)


def same_near_base(finding: Finding, case: Case) -> Answer:
    for attempts, claim in _near_base(finding, case):
        lines_stand = finding.vague and case.edits.leaves_alone(finding)
        for run in same_among(matching_runs(finding, attempts(), case.evidence, lines_stand))[:1]:
            if not _was_this_change(run.attempt, case):
                said = claim.format(sha=run.attempt.run.sha[:7])
                confidence: Confidence = "likely"
                if _is_at_another_line(finding, run, case):
                    said, confidence = f"{said}, but at another line", "suspected"
                return Excuse(upstream(finding, case.baseline, run.attempt, confidence, said), (run,))
    return None


def _is_at_another_line(finding: Finding, run: MatchingRun, case: Case) -> bool:
    """Than on the tested base, in a file that is as it was there."""
    lines_stand = run.attempt.run in case.baseline.tested_runs and case.edits.leaves_alone(finding)
    return compare(finding, run.finding, lines_stand) is not Likeness.SAME


def _near_base(finding: Finding, case: Case) -> Iterable[tuple[Callable[[], Iterable[Attempt]], str]]:
    """Where to look, in order, and what to say of a failure found there."""
    baseline = case.baseline

    def on_tested_base(names: set[str] | None = None) -> Iterable[Attempt]:
        jobs = (job for run in baseline.tested_runs for job in baseline.all_jobs(run))
        return (job.last for job in jobs if names is None or job.name in names)

    if newest := baseline.newest:
        yield lambda: newest.failures, "This job's newest base run, at {sha}, fails the same way"
    if shards := case.shards_without(finding):
        yield lambda: on_tested_base(shards), "Another shard of this job fails the same way on the tested base, {sha}"
    if not baseline.on_tested:
        if nearest := baseline.nearest:
            yield (
                lambda: nearest.failures,
                "This job did not finish on the tested base, and fails the same way at {sha}",
            )
        yield on_tested_base, "Another job of this workflow fails the same way on the tested base, {sha}"


def _was_this_change(attempt: Attempt, case: Case) -> bool:
    """A change that landed and was reverted is no evidence for itself, however the revert is named."""
    baseline = case.baseline
    tested = baseline.age(baseline.base.tested) if baseline.base else 0
    for age, commit in enumerate(baseline.commits[: baseline.age(attempt.run.sha)]):
        is_revert = "revert" in commit.message.lower()
        if is_revert and age >= tested:  # the tested base may well be rid of the failure
            return True
        if (is_revert or tested <= age < tested + MANY) and case.edits.overlaps(commit.sha):
            return True
    return False


def repeats(finding: Finding, case: Case) -> Answer:
    has_excuse = _is_listed(finding, case) or (finding.transient and finding.can_flake)
    if not case.baseline.passed or has_excuse or not case.repeats(finding):
        return None
    jobs = case.jobs_with(finding)
    extent = counted(jobs, "job") if jobs >= MANY else counted(case.attempts_with(finding), "attempt")
    return _blame(finding, case, "confirmed", f"It failed in {extent} here, and this job passed on the base.")


def flaked_elsewhere(finding: Finding, case: Case) -> Answer:
    confidence: Confidence = "likely"
    runs = _convincing(finding, case.elsewhere.flakes(finding))
    reason = f"It was seen {_times(len(runs))} elsewhere in the last {DAYS} days, and passed when run again."
    if not runs:
        confidence, runs = "suspected", _convincing(finding, case.elsewhere.lone_failures(finding))
        reason = f"It also failed on {len(runs)} commits of the base, and passed before and after each."
        if len(runs) < 2:
            return None
    if not case.is_rare(finding):
        return None
    case.require_run_read()
    reason += "" if same_among(runs) else " Its values differ each time."
    links = links_to("an earlier flake", *(run.attempt for run in runs[:3]))
    return Excuse(Ruling("flaky", confidence, reason, RERUN, links), tuple(runs))


def _convincing(finding: Finding, runs: list[MatchingRun]) -> list[MatchingRun]:
    alike = [run for run in runs if run.likeness is not Likeness.DIFFERENT]
    return same_among(alike) or (alike if varies(finding, alike) else [])


def known_issue(finding: Finding, case: Case) -> Answer:
    if not finding.known_issue or not _is_listed(finding, case):
        return None
    issue = finding.known_issue
    step = RERUN if issue.verdict == "flaky" else "Nothing to fix here. Follow the known issue."
    links = (Link("the known issue", issue.url),) if issue.url else ()
    reason = f"This repository lists it as the known issue `{issue.pattern}`."
    if issue.quarantine and (file := case.edits.may_edit_test(finding)):
        return unproven(f"This test is quarantined, but the diff of {file} does not show which test it edits.", links)
    if issue.quarantine:
        reason = f"This test is quarantined until {issue.expires}, as `{issue.pattern}`."
    return Excuse(Ruling(issue.verdict, "likely", reason, step, links))


def _is_listed(finding: Finding, case: Case) -> bool:
    issue = finding.known_issue
    in_force = issue is not None and not (issue.expires and issue.expires < case.evidence.now.date())
    return in_force and (finding.can_flake or (issue is not None and issue.verdict != "flaky"))


def _is_quarantined(finding: Finding, case: Case) -> bool:
    return finding.known_issue is not None and finding.known_issue.quarantine and _is_listed(finding, case)


def transient(finding: Finding, case: Case) -> Answer:
    if not finding.transient:
        return None
    on_base = case.evidence.diagnoses(list(case.baseline.nearest.failures) if case.baseline.nearest else [])
    theirs = (found for read in on_base if isinstance(read, Diagnosis) for found in read.findings)
    ours = {sign.wording.text for sign in case.diagnosis.signs if sign.owner != finding.signature}
    if any(found.text in ours and not found.transient for found in theirs):
        return unknown("Such an error usually passes by itself, but the step also has the error that fails the base.")
    if case.failed_on_last_push(finding):
        return unknown("Such an error usually passes by itself, but it ended this job on the push before this one too.")
    return Excuse(Ruling("flaky", "suspected", "The step ended on an error that usually passes by itself.", RERUN))


def similar_on_base(finding: Finding, case: Case) -> Answer:
    baseline = case.baseline
    results = [result for result in dict.fromkeys([baseline.nearest, baseline.newest]) if result]
    similar = matching_runs(
        finding,
        (attempt for result in results for attempt in result.failures),
        case.evidence,
        finding.vague and case.edits.leaves_alone(finding),
    )
    if not similar or same_among(similar):
        return None
    with suppress(NotFetched):
        earlier = next(
            baseline.results([run for run in baseline.earlier_runs if run != results[0].run], Urgency.HISTORY), None
        )
        runs = [
            *similar,
            *matching_runs(finding, earlier.failures if earlier else (), case.evidence, urgency=Urgency.HISTORY),
        ]
        if varies(finding, runs) and not any(_was_this_change(run.attempt, case) for run in runs[:1]):
            claim = "This job fails in the same place on the base, with values that differ each time"
            return Excuse(upstream(finding, baseline, similar[0].attempt, "suspected", claim), tuple(runs))
    return _side_by_side(finding, similar[0], "The base fails in the same place, but with other values.")


def similar_elsewhere(finding: Finding, case: Case) -> Answer:
    flakes = case.elsewhere.flakes(finding)
    similar = [run for run in flakes if run.likeness is Likeness.SIMILAR]
    if not similar or same_among(flakes):
        return None
    return _side_by_side(finding, similar[0], "It has flaked in the same place before, but with other values.")


def _side_by_side(finding: Finding, run: MatchingRun, reason: str) -> Ruling:
    pairs = ((finding.wording, run.finding.wording), (finding.reported, run.finding.reported))
    sides = next(
        ((ours.text, theirs.text) for ours, theirs in pairs if ours and theirs and ours.values != theirs.values), None
    )
    step = "Compare the two messages. If this change could have moved the value, treat the failure as real."
    return replace(unknown(reason, step, links_to("the similar failure", run.attempt)), sides=sides)


def not_on_base(finding: Finding, case: Case) -> Answer:
    if case.baseline.nearest is None:
        return None
    how = "passed on the base" if case.baseline.passed else "fails on the base too, but not in this way"
    return _blame(finding, case, "likely", f"This job {how}.")


def no_evidence(finding: Finding, case: Case) -> Answer:
    return _blame(finding, case, "suspected", "There is no run of this job on the base to compare with.")


RULES = (
    Rule("passed-on-rerun", passed_on_rerun),
    Rule("runner-lost", runner_lost),
    Rule("could-not-start", could_not_start),
    Rule("no-log", no_log, despite_gaps=True),
    Rule("secret-withheld", secret_withheld),
    Rule("generic", generic),
    Rule("same-on-base", same_on_base),
    Rule("in-the-diff", in_the_diff, despite_gaps=True),
    Rule("same-near-base", same_near_base),
    Rule("repeats", repeats),
    Rule("flaked-elsewhere", flaked_elsewhere, only_flakes=True),
    Rule("known-issue", known_issue),
    Rule("transient", transient, only_flakes=True),
    Rule("similar-on-base", similar_on_base),
    Rule("similar-elsewhere", similar_elsewhere, only_flakes=True),
    Rule("not-on-base", not_on_base),
    Rule("no-evidence", no_evidence),
)


def with_flake_history(ruling: Ruling, finding: Finding, case: Case) -> Ruling:
    """That a test is known to flake is worth saying, even where it excuses nothing."""
    if finding.test and ruling.rule in ("similar-elsewhere", "not-on-base", "no-evidence", "repeats"):
        with suppress(NotFetched):
            if flakes := [run.attempt for run in case.elsewhere.flakes(finding)]:
                reason = f"{ruling.reason} This test flaked {_times(len(flakes))} in the last {DAYS} days."
                shown = {link.url for link in ruling.evidence}
                links = [link for link in links_to("an earlier flake", *flakes[:3]) if link.url not in shown]
                return replace(ruling, reason=reason, evidence=(*ruling.evidence, *links))
    return ruling


def _blame(finding: Finding, case: Case, confidence: Confidence, reason: str) -> Ruling:
    """Others may have made the same mistake, so their failures are no excuse; but they are a reason not to blame."""
    if len(others := case.elsewhere.other_authors(finding)) > 1:
        reason = f"Pull requests by {len(others)} other authors fail the same way, though the base does not."
        links = links_to("another pull request", *others[:3])
        return replace(unknown(reason, "Compare with their failures.", links), rule="others-fail-too")
    nearest = case.baseline.nearest
    if nearest and case.job.run.created - nearest.run.created > FRESH and not case.edits.could_cause(finding):
        days = counted((case.job.run.created - nearest.run.created).days, "day")
        confidence, reason = (
            "suspected",
            f"{reason} But that was {days} earlier, and a dependency may have moved since.",
        )
    return Ruling("new", confidence, reason, evidence=_base_links(case))


def _base_links(case: Case) -> tuple[Link, ...]:
    result = case.baseline.nearest
    return links_to("the base's run", case.baseline.passing_job(result) or result.run) if result else ()


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"
