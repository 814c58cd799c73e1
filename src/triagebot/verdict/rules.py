"""The table of rules, in order. docs/reference/verdicts.md has the same rows, by the same names."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ..model.ci import Attempt
from ..model.findings import MISSING_SECRET, RUNNER_LOST, SANITIZER, Diagnosis, Finding
from ..model.report import Link, Ruling
from ..model.slots import Slot
from ..model.text import Safe, counted
from .base import is_revert
from .blame import blame, under_another_name
from .case import MANY, Case
from .elsewhere import DAYS
from .evidence import NotFetched, Urgency
from .flakes import flake_confidence, matching_flakes, passed_on_same_code
from .likeness import Likeness, compare, differing_values, is_far_beyond, varies_by_itself
from .proofs import Excuse, MatchingRun, matching_runs, same_among, weighed
from .rulings import RERUN, links_to, times, unknown, unproven
from .stand_ins import SHA, stand_in
from .upstream import upstream

_VERSION = re.compile(r"\d+\.\d+\.\d+")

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
    """Judge by the first rule that holds. An excuse that comes out has yet to face the second proof."""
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
            return _with_word_of_quarantine(replace(answer, rule=answer.rule or rule.name), finding, case)
    return unproven(f"It could not be judged: {missed}.")


def _with_word_of_quarantine(ruling: Ruling, finding: Finding, case: Case) -> Ruling:
    """Say why a quarantine that names the test does not excuse it."""
    if finding.why_not_quarantined:
        return replace(ruling, reason=f"{ruling.reason} {finding.why_not_quarantined}")
    if (issue := finding.known_issue) and issue.quarantine and not case.is_known_issue(finding):
        said = f"This test's quarantine, `{issue.pattern}`, expired on {issue.expires}."
        return replace(ruling, reason=f"{ruling.reason} {said}")
    return ruling


def _within_limits(excuse: Excuse, finding: Finding, case: Case) -> Excuse | None:
    """Only a job's own re-run can call a compile, type or lint error flaky."""
    if excuse.ruling.verdict == "flaky" and not finding.can_flake:
        return None
    if excuse.ruling.confidence != "confirmed" and (touch := case.edits.touch(finding)) and touch.extent == "perhaps":
        return excuse.only_suspected(f"But {Slot.CHANGE} edits a file of the same name as the one where it fails.")
    return weighed(excuse, finding)


def passed_on_rerun(finding: Finding, case: Case) -> Answer:
    if case.job.last.result != "passed":
        return None
    racy = False
    with suppress(NotFetched):
        racy = finding.category == SANITIZER or bool(finding.test and case.edits.touch(finding))
    warning = "This may be a race in the code that was just changed, so look into it." if racy else ""
    failure = next(attempt for attempt in case.job.attempts[-2::-1] if case.evidence.failed(attempt))
    reason = "It failed, and then passed when re-run on the same code."
    return Ruling("flaky", "confirmed", reason, warning, links_to("the attempt that failed", failure))


def runner_lost(finding: Finding, case: Case) -> Answer:
    if finding.category != RUNNER_LOST:
        return None
    if case.edits.edits_workflow():
        return unknown(
            f"The runner was lost, and {Slot.CHANGE} edits the job's workflow file.", "Check `runs-on`, then re-run."
        )
    check = "Check whether the job uses up its memory or disk."
    if any(earlier.category == RUNNER_LOST for earlier in case.earlier_findings()):
        return unknown("The runner was lost in two attempts.", check)
    if case.failed_on_last_push(finding):
        return unknown(f"This job lost its runner {Slot.ON_LAST_PUSH} too.", check)
    return Excuse(Ruling("flaky", "likely", "The runner was lost, so the job's work was not done.", RERUN))


def could_not_start(finding: Finding, case: Case) -> Answer:
    if case.job.kind != "run":
        return None
    step = "Open the run: GitHub shows the mistake in the workflow file there."
    try:
        if case.edits.edits_workflow():
            return Ruling("new", "likely", f"The workflow could not start, and {Slot.CHANGE} edits its file.", step)
    except NotFetched as missed:
        return unknown(f"The workflow could not start, and {missed}.", step)
    return unknown(f"The workflow could not start, though {Slot.CHANGE} does not edit its file.", step)


def no_log(finding: Finding, case: Case) -> Answer:
    if case.job.kind == "external":
        return unknown("It is a check of another CI or of a test reporter, and has no log to read.", "Follow its link.")
    if case.no_log:
        return unknown(f"The log could not be read: {case.no_log}.")
    return unknown(f"The log could not be read to its end: {case.diagnosis.unread}.") if case.diagnosis.unread else None


def secret_withheld(finding: Finding, case: Case) -> Answer:
    if finding.category == MISSING_SECRET and (case.evidence.from_fork or case.diagnosis.without_secrets):
        return unknown("The job needs a secret, and runs for a fork get none.", "Ask a maintainer to run this job.")
    return None


def generic(finding: Finding, case: Case) -> Answer:
    if not finding.generic or case.is_quarantined(finding):
        return None
    if case.baseline.passed:
        reason = f"The log names no specific cause, but this job passed {Slot.ON_BASE}."
        return blame(finding, case, "suspected", reason, "Read the end of the log.")
    tested = case.baseline.on_tested
    failures = list(tested.failures) if tested and (case.diagnosis.ending or finding.test) else []
    for attempt, theirs in zip(failures, case.evidence.diagnoses(failures), strict=True):
        if isinstance(theirs, Diagnosis) and (why := _why_alike(finding, case.diagnosis, theirs)):
            ruling = Ruling("upstream", "suspected", why, "Read the log.", links_to(Slot.BASE_RUN, attempt))
            return Excuse(ruling, (MatchingRun(attempt, theirs, finding, Likeness.SAME),))
    return unknown("The log names no specific cause, so it cannot be compared with other runs.")


def _why_alike(finding: Finding, ours: Diagnosis, theirs: Diagnosis) -> str | None:
    """Return the reason to take a failure that names no cause for the base's, if there is one."""
    if finding.test and any(other.generic and other.test == finding.test for other in theirs.findings):
        return f"The same test fails {Slot.ON_BASE}, though neither log says how."
    if ours.ending and ours.ending == theirs.ending and all(other.generic or other.guess for other in theirs.findings):
        return f"The log names no specific cause, but the step ends word for word as it does {Slot.ON_BASE}."
    return None


def same_on_base(finding: Finding, case: Case) -> Answer:
    baseline = case.baseline
    jobs = [job for run in reversed(baseline.tested_runs) for job in baseline.this_job(run)]
    attempts = [attempt for job in jobs for attempt in job.attempts]
    attempts.sort(key=lambda attempt: attempt.started or case.evidence.now)
    same = same_among(matching_runs(finding, attempts, case.evidence, case.edits.leaves_alone(finding)))
    if not same:
        return None
    match = max(same, key=lambda run: attempts.index(run.attempt))
    attempt = match.attempt
    since = [later for later in attempts[attempts.index(attempt) + 1 :] if later.name == attempt.name]
    where = f"{Slot.ON_TESTED_BASE}, {attempt.run.sha[:7]}" if attempt.run.url else Slot.ON_BASE

    if any(passed_on_same_code(attempt, later) for later in since):
        touch = case.edits.touch(finding)
        if (touch and touch.extent != "perhaps") or not case.is_rare(finding):
            return None
        reason = f"This job failed the same way once {where}, and passed when run again."
        return Excuse(Ruling("flaky", "likely", reason, RERUN, links_to("the same failure", attempt)), (match,))
    if any(later.result == "pending" and later.run.id == attempt.run.id for later in since):
        claim = f"This job failed the same way {where}, but is being re-run there"
        return Excuse(upstream(finding, baseline, attempt, "suspected", claim), (match,))
    if any(later.result in ("passed", "failed") for later in since):
        claim = f"This job failed the same way {where}, but not in its last run there"
        return Excuse(upstream(finding, baseline, attempt, "likely", claim), (match,))
    claim = f"This job fails the same way {where}"
    return Excuse(upstream(finding, baseline, attempt, "confirmed", claim), (match,), on_tested_code=True)


def in_the_diff(finding: Finding, case: Case) -> Answer:
    touch = case.edits.touch(finding)
    if not touch or touch.extent == "perhaps" or (touch.extent == "file" and case.is_quarantined(finding)):
        return None
    with suppress(NotFetched):
        if renamed := under_another_name(finding, case):
            return renamed
    return Ruling("new", "confirmed" if touch.extent == "line" else "likely", touch.reason)


def same_near_base(finding: Finding, case: Case) -> Answer:
    lines_stand = finding.vague and case.edits.leaves_alone(finding)
    for attempts, claim, on_tested_code in _near_base(finding, case):
        same = same_among(matching_runs(finding, attempts, case.evidence, lines_stand))
        if not same or _was_this_change(same[0].attempt, case):
            continue
        match = same[0]
        ruling = upstream(
            finding, case.baseline, match.attempt, "likely", claim.replace(SHA, match.attempt.run.sha[:7])
        )
        excuse = Excuse(ruling, (match,), on_tested_code)
        is_of_same_code = on_tested_code or match.attempt.run in case.baseline.tested_runs
        if is_of_same_code and _is_at_another_line(finding, match, case):
            return excuse.only_suspected("But it fails at another line there.")
        return excuse
    return None


def _is_at_another_line(finding: Finding, run: MatchingRun, case: Case) -> bool:
    """Return True if the change leaves the test's file alone, and the other run failed on another line of it."""
    is_same_file = bool(finding.test) and case.edits.leaves_alone(finding)
    return is_same_file and compare(finding, run.finding, lines_stand=True) is not Likeness.SAME


def _near_base(finding: Finding, case: Case) -> Iterator[tuple[Iterable[Attempt], str, bool]]:
    """Yield where to look, what to say of a failure found there, and whether that speaks for the tested base."""
    baseline = case.baseline

    def on_tested_base() -> list[Attempt]:
        return [job.last for run in baseline.tested_runs for job in baseline.all_jobs(run)]

    if shards := case.shards_without(finding):
        attempts = [attempt for attempt in on_tested_base() if attempt.name in shards]
        claim = f"Another shard of this job fails the same way {Slot.ON_TESTED_BASE}, {SHA}"
        yield attempts, claim, len(baseline.tested_runs) == 1
    other = stand_in(case)
    if other and (not other.afterwards or same_among(matching_runs(finding, other.afterwards, case.evidence))):
        yield other.attempts, other.claim, True
    if newest := baseline.newest:
        yield newest.failures, f"{Slot.NEWEST_BASE_RUN}, at {SHA}, fails the same way", False
    if not baseline.on_tested:
        if nearest := baseline.nearest:
            yield (
                nearest.failures,
                f"This job did not finish {Slot.ON_TESTED_BASE}, and fails the same way at {SHA}",
                False,
            )
        yield on_tested_base(), f"Another job of this workflow fails the same way {Slot.ON_TESTED_BASE}, {SHA}", False


def _was_this_change(attempt: Attempt, case: Case) -> bool:
    """A change that landed and was reverted is no evidence for itself, however the revert is named."""
    baseline = case.baseline
    tested = baseline.age(baseline.base.tested) if baseline.base else 0
    for age, commit in enumerate(baseline.commits[: baseline.age(attempt.run.sha)]):
        if is_revert(commit) and age >= tested:  # the tested base may well be rid of the failure
            return True
        if (is_revert(commit) or tested <= age < tested + MANY) and case.edits.overlaps(commit.sha):
            return True
    return False


def repeats(finding: Finding, case: Case) -> Answer:
    has_excuse = case.is_known_issue(finding) or (finding.transient and finding.can_flake)
    if not case.baseline.passed or has_excuse or not case.repeats(finding):
        return None
    jobs = case.jobs_with(finding)
    extent = counted(jobs, "job") if jobs >= MANY else counted(case.attempts_with(finding), "attempt")
    return blame(finding, case, "confirmed", f"It failed in {extent} here, and this job passed {Slot.ON_BASE}.")


def flaked_elsewhere(finding: Finding, case: Case) -> Answer:
    if finding.known_issue and finding.known_issue.verdict == "flaky" and case.is_known_issue(finding):
        return None  # the maintainer's word says the same, and costs no request
    lines_stand = finding.vague and case.edits.leaves_alone(finding)
    runs = case.elsewhere.flakes(finding)
    confidence = flake_confidence(finding, [run.finding for run in runs], lines_stand=lines_stand)
    was_rerun = confidence is not None
    if not was_rerun:
        runs = case.elsewhere.lone_failures(finding)
        confidence = flake_confidence(finding, [], [(run.attempt.run.sha, run.finding) for run in runs], lines_stand)
    if confidence is None or not case.is_rare(finding):
        return None
    case.require_run_read()

    matching = matching_flakes(finding, [run.finding for run in runs], lines_stand)
    runs = [run for run in runs if run.finding in matching]
    if was_rerun:
        reason = f"It was seen {times(len(runs))} elsewhere in the last {DAYS} days, and passed when run again."
    else:
        reason = f"It also failed on {len(runs)} commits of {Slot.BASE_BRANCH}, each between two that passed."
        reason += " None was re-run."
    if not same_among(runs):
        reason += " Its message had other values then."
    links = links_to("an earlier flake", *(run.attempt for run in runs[:3]))
    return Excuse(Ruling("flaky", confidence, reason, RERUN, links), tuple(same_among(runs) or runs))


def known_issue(finding: Finding, case: Case) -> Answer:
    if not finding.known_issue or not case.is_known_issue(finding):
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


def transient(finding: Finding, case: Case) -> Answer:
    if not finding.transient:
        return None
    on_base = case.evidence.diagnoses(list(case.baseline.nearest.failures) if case.baseline.nearest else [])
    theirs = (found for read in on_base if isinstance(read, Diagnosis) for found in read.findings)
    ours = {sign.wording.text for sign in case.diagnosis.signs.lines if sign.owner != finding.signature}
    if any(found.text in ours and not found.transient for found in theirs):
        return unknown(
            f"Such an error usually passes by itself, but the step also has the error that fails {Slot.BASE}."
        )
    if case.failed_on_last_push(finding):
        return unknown(f"Such an error usually passes by itself, but it ended this job {Slot.ON_LAST_PUSH} too.")
    return Excuse(
        Ruling(
            "flaky",
            "suspected",
            "The step ended on an error that usually passes by itself, though no other run shows that yet.",
            RERUN,
        )
    )


def similar_on_base(finding: Finding, case: Case) -> Answer:
    baseline = case.baseline
    results = [result for result in dict.fromkeys([baseline.nearest, baseline.newest]) if result]
    failures = [attempt for result in results for attempt in result.failures]
    similar = matching_runs(finding, failures, case.evidence, finding.vague and case.edits.leaves_alone(finding))
    if same_among(similar):
        return None
    # A failure of the base that this run has exactly, too, cannot also be this one with other values.
    ours = case.diagnosis.findings
    similar = [run for run in similar if all(compare(one, run.finding) is not Likeness.SAME for one in ours)]
    if not similar:
        return None
    match = similar[0]
    if _has_only_varied(finding, match, case) and not _was_this_change(match.attempt, case):
        claim = f"This job fails in the same place {Slot.ON_BASE}, with values that may differ from run to run"
        ruling = upstream(finding, baseline, match.attempt, "suspected", claim)
        return Excuse(replace(ruling, sides=_sides(finding, match.finding)), (match,))
    return _side_by_side(finding, match, f"{Slot.BASE} fails in the same place, but with other values.")


def _has_only_varied(finding: Finding, match: MatchingRun, case: Case) -> bool:
    """Return True if the values that differ from the base's are of a kind that varies, or did vary on the base."""
    pairs = differing_values(finding, match.finding)
    if is_far_beyond(pairs):
        return False
    is_further_guess = finding.guess and finding is not case.diagnosis.findings[0]
    # An error often names the version that was being built. In a test's message, a version is a result.
    pairs_of_versions = [pair for pair in pairs if not finding.test and all(map(_VERSION.fullmatch, pair))]
    if is_further_guess or (pairs and all(varies_by_itself(pair) or pair in pairs_of_versions for pair in pairs)):
        return True
    with suppress(NotFetched):
        runs = [run for run in case.baseline.earlier_runs if run != match.attempt.run]
        earlier = next(case.baseline.results(runs, Urgency.HISTORY), None)
        for run in matching_runs(finding, earlier.failures if earlier else (), case.evidence, urgency=Urgency.HISTORY):
            varied = {value for value, _ in differing_values(match.finding, run.finding)}
            return bool(pairs) and all(theirs in varied for _, theirs in pairs)
    return False


def similar_elsewhere(finding: Finding, case: Case) -> Answer:
    flakes = case.elsewhere.flakes(finding)
    similar = [run for run in flakes if run.likeness is Likeness.SIMILAR]
    if not similar or same_among(flakes):
        return None
    return _side_by_side(finding, similar[0], "It has flaked in the same place before, but with other values.")


def _side_by_side(finding: Finding, run: MatchingRun, reason: str) -> Ruling:
    step = f"Compare the two messages. If {Slot.CHANGE} could have moved the value, treat the failure as real."
    ruling = unknown(reason, step, links_to("the similar failure", run.attempt))
    return replace(ruling, sides=_sides(finding, run.finding))


def _sides(ours: Finding, theirs: Finding) -> tuple[Safe, Safe] | None:
    """Return the two messages, from the log or else from the test reports, where they differ."""
    pairs = ((ours.wording, theirs.wording), (ours.reported, theirs.reported))
    return next(((here.text, there.text) for here, there in pairs if here and there and here.text != there.text), None)


def not_on_base(finding: Finding, case: Case) -> Answer:
    if case.baseline.nearest is None:
        return None
    how = f"passed {Slot.ON_BASE}" if case.baseline.passed else f"fails {Slot.ON_BASE} too, but not in this way"
    return blame(finding, case, "likely", f"This job {how}.")


def no_evidence(finding: Finding, case: Case) -> Answer:
    return blame(finding, case, "suspected", f"There is {Slot.NO_BASE_RUN} to compare with.")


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
