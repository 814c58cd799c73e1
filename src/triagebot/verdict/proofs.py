"""An excuse needs three proofs: it is the same failure, nothing else went wrong, and the rest of the job ran.

A rule can only offer an `Excuse`. `prove_same`, `left_over` and `not_run` decide what becomes of it.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import combinations

from ..knowledge import reads_as
from ..model.ci import Attempt, Job
from ..model.findings import RUNNER_LOST, Diagnosis, Excerpt, Finding, NotRun, Sign, Tally, Wording
from ..model.known import Unavailable
from ..model.report import Ruling
from ..model.text import Safe, code, counted, shorten
from .base import Baseline
from .evidence import Evidence, NotFetched, Urgency

FAR_BEYOND = 10  # times the largest value seen elsewhere, from which a value has not just varied
OFTEN = 3  # times, from which a line is a loop's, and its count says nothing
MOST_OF_THE_TESTS = 0.9  # a change may remove a few


class Likeness(IntEnum):
    DIFFERENT = 0
    SIMILAR = 1  # only values in the message differ
    SAME = 2


@dataclass(frozen=True)
class MatchingRun:
    """Another run's failure, beside one of ours."""

    attempt: Attempt
    diagnosis: Diagnosis
    finding: Finding
    likeness: Likeness
    in_job_retry: bool = False  # the test then passed, so this did not fail its step


@dataclass(frozen=True)
class Excuse:
    """What a rule would say, if the proofs hold. A known issue or a transient error has no matching run."""

    ruling: Ruling
    matching: tuple[MatchingRun, ...] = ()

    @property
    def failed_logs(self) -> list[Diagnosis]:
        """Those in which the same failure failed a step."""
        return [run.diagnosis for run in self.matching if not run.in_job_retry]


# It is the same failure.


def compare(ours: Finding, theirs: Finding, lines_stand: bool = False) -> Likeness:
    """`lines_stand` says that the file is the same in both runs, so that another line is another statement."""
    if not (ours.wording and theirs.wording) or ours.file != theirs.file:
        return Likeness.DIFFERENT
    if ours.streams and theirs.streams and not set(ours.streams) <= set(theirs.streams):
        return Likeness.DIFFERENT  # the same words, but from another package or container
    likeness = _likeness(ours.wording, theirs.wording)
    if ours.reported and theirs.reported and _likeness(ours.reported, theirs.reported) is not Likeness.SAME:
        likeness = min(likeness, _likeness(ours.reported, theirs.reported) if ours.vague else Likeness.SIMILAR)
    if lines_stand and ours.test and ours.file_lines and theirs.file_lines:
        return likeness if set(ours.file_lines) <= set(theirs.file_lines) else Likeness.DIFFERENT
    return likeness if ours.occurrences <= theirs.occurrences else Likeness.DIFFERENT


def _likeness(ours: Wording, theirs: Wording) -> Likeness:
    if ours.shape != theirs.shape:
        return Likeness.DIFFERENT
    return Likeness.SAME if ours.values == theirs.values else Likeness.SIMILAR


def find_in(finding: Finding, attempt: Attempt, diagnosis: Diagnosis, lines_stand: bool = False) -> MatchingRun | None:
    """The failure there that is most like it, shown or not."""
    others = [*diagnosis.findings, *(sign.hidden for sign in diagnosis.signs if sign.hidden)]
    if finding.guess:  # which of its alarming lines a log is guessed to fail on is chance
        others += [
            as_finding(sign)
            for sign in diagnosis.signs
            if finding.wording and sign.wording.shape == finding.wording.shape
        ]
    runs = (MatchingRun(attempt, diagnosis, other, compare(finding, other, lines_stand)) for other in others)
    return max((run for run in runs if run.likeness), key=lambda run: run.likeness, default=None)


def matching_runs(
    finding: Finding,
    attempts: Iterable[Attempt],
    evidence: Evidence,
    lines_stand: bool = False,
    urgency: Urgency = Urgency.CORE,
) -> list[MatchingRun]:
    """The base's attempts that failed so, the same before the similar. Raises NotFetched if one may be missed."""
    failed = [attempt for attempt in attempts if evidence.failed(attempt)]
    found, unread = [], None
    for attempt, diagnosis in zip(failed, evidence.diagnoses(failed, urgency), strict=True):
        unread = (diagnosis.why if isinstance(diagnosis, Unavailable) else diagnosis.unread) or unread
        if isinstance(diagnosis, Diagnosis) and (run := find_in(finding, attempt, diagnosis, lines_stand)):
            found.append(run)
    if unread and not same_among(found):
        raise NotFetched(f"the base's log could not be read ({unread})")
    return sorted(found, key=lambda run: -run.likeness)


def same_among(runs: Iterable[MatchingRun]) -> list[MatchingRun]:
    return [run for run in runs if run.likeness is Likeness.SAME]


def varies(finding: Finding, runs: Sequence[MatchingRun]) -> bool:
    """Whether two of the runs differ from each other in all the values in which this one differs from them."""
    ours = _values(finding, finding)
    seen = [values for run in runs if len(values := _values(run.finding, finding)) == len(ours)]
    return any(
        all(
            here == one or (one != other and not _is_far_beyond(here, one, other))
            for here, one, other in zip(ours, *pair, strict=True)
        )
        for pair in combinations(seen, 2)
        if pair[0] != pair[1]
    )


def _values(finding: Finding, like: Finding) -> tuple[str, ...]:
    wordings = (finding.wording, finding.reported if like.reported else None)
    return tuple(value for wording in wordings if wording for value in wording.values)


def _is_far_beyond(value: str, *seen: str) -> bool:
    try:
        here, *there = (abs(float(text.rstrip("nuµmskKMGiB "))) for text in (value, *seen))
    except ValueError:
        return False
    return here > FAR_BEYOND * max(*there, 0.1)


def prove_same(excuse: Excuse, finding: Finding) -> Excuse | None:
    """The first proof. What is too little to tell two failures apart leaves the excuse only suspected."""
    same = same_among(excuse.matching)
    if excuse.matching and not same and not varies(finding, excuse.matching):
        return None
    reports_agree = finding.reported is not None and any(run.finding.reported for run in same)
    is_named = finding.known_issue is not None and not excuse.matching
    by_line = bool(finding.test and finding.file_lines) and any(
        run.finding.file_lines == finding.file_lines for run in same
    )
    is_told_apart = (reports_agree and finding.message) or (by_line and not finding.reported)
    says_too_little = (finding.vague and not is_told_apart) or reads_as("exhaustion", finding.message or "")
    weak = (excuse.matching and not same) or finding.guess or (says_too_little and not is_named)
    ruling = replace(excuse.ruling, confidence="suspected") if weak else excuse.ruling
    return Excuse(ruling, tuple(same) or excuse.matching)


# Nothing else went wrong.


@dataclass(frozen=True)
class LeftOver:
    """A sign of failure that no excuse accounts for."""

    finding: Finding
    doubt: str | None = None  # why it cannot be blamed either
    sides: tuple[Safe, Safe] | None = None


def left_over(diagnosis: Diagnosis, excuses: Sequence[Excuse], on_base: Sequence[Diagnosis]) -> Iterator[LeftOver]:
    """The second proof. `on_base` stands in for the failed log of an excuse that has none."""
    pairs = zip(diagnosis.findings, excuses, strict=True)
    unmatched = {finding.signature for finding, excuse in pairs if not excuse.failed_logs}
    matched = list({id(log): log for excuse in excuses for log in excuse.failed_logs}.values())
    others = [*matched, *(on_base if unmatched else ())]
    known: dict[str, list[Sign]] = {}
    for sign in (sign for other in others for sign in other.signs):
        known.setdefault(sign.wording.shape, []).append(sign)
    # With no log to compare, an outage is never green, and only an error that a pattern knows stands in its way.
    is_outage = any(finding.transient or finding.category == RUNNER_LOST for finding in diagnosis.findings)
    compares_lines = bool(others) or diagnosis.has_passing_log or not is_outage
    excused = sum(finding.occurrences for finding in diagnosis.findings)

    for sign in diagnosis.signs:
        alike = [other for other in known.get(sign.wording.shape, []) if _may_be_one_stream(sign, other)]
        if sign.hidden and not _has_hidden(sign, others):
            yield LeftOver(sign.hidden)
        elif sign.hidden or sign.kind == "part" or sign.owner in unmatched or not compares_lines:
            continue
        elif sign.kind != "summary":
            yield from filter(None, [_unmatched_line(sign, alike)])
        elif not unmatched and (not alike or sign.failures > max(excused, *(other.failures for other in alike))):
            yield LeftOver(as_finding(sign), "The step ends otherwise than in the run that fails the same way")
    for exit_code in _other_exit_codes(diagnosis, others, excused, matched=not unmatched):
        title = f"The step exited with code {exit_code}"
        finding = Finding(
            text=Safe(title), title=title, category="unknown", signature=f"exit-{exit_code}", generic=True
        )
        yield LeftOver(finding, "They would give another exit code")


def _may_be_one_stream(ours: Sign, theirs: Sign) -> bool:
    return not (ours.stream and theirs.stream) or ours.stream == theirs.stream


def _other_exit_codes(diagnosis: Diagnosis, runs: Sequence[Diagnosis], failures: int, matched: bool) -> Iterator[int]:
    """Some runners exit with their number of failures. With no matching run, a runner's own code is expected too."""
    theirs = {exit_code for other in runs for exit_code in other.exit_codes}
    runners = {tally.tool.partition(".")[0] for tally in diagnosis.tallies}
    can_tell = theirs if matched else runners and not diagnosis.not_run
    for exit_code in sorted(set(diagnosis.exit_codes) - theirs - {failures}) if can_tell else ():
        if matched or not any(reads_as("tests-failed", f"{runner} {exit_code}") for runner in runners):
            yield exit_code


def _has_hidden(sign: Sign, others: Sequence[Diagnosis]) -> bool:
    def count(other: Diagnosis) -> int:
        theirs = [(found, found.occurrences) for found in other.findings]
        theirs += [(their.hidden, their.count) for their in other.signs if their.hidden]
        # A line that is part of a failure there is no candidate of its own.
        parts = sum(their.count for their in other.signs if their.owner and their.wording == sign.wording)
        return parts + sum(
            times for found, times in theirs if sign.hidden and compare(sign.hidden, found) is Likeness.SAME
        )

    return any(count(other) >= sign.count for other in others)


def _unmatched_line(sign: Sign, alike: list[Sign]) -> LeftOver | None:
    values = sign.wording.values
    same = [other for other in alike if not values or other.wording.values == values]
    if same:
        theirs = sum(other.count for other in same)
        is_repeated = sign.kind == "error" and not sign.owner and sign.count > theirs and theirs < OFTEN
        return (
            LeftOver(as_finding(sign), "This error is printed more often than in the other run")
            if is_repeated
            else None
        )
    seen = [*(other.wording for other in alike), *filter(None, [sign.in_passing])]
    if sign.in_passing and len({wording.values for wording in seen}) > 1:  # harmless, and its values vary by themselves
        return None
    if seen:
        return LeftOver(
            as_finding(sign), "The other run has this line, but with other values", (sign.wording.text, seen[0].text)
        )
    return LeftOver(
        as_finding(sign), None if sign.kind == "error" and not sign.owner else "The other run does not have this line"
    )


def nearly_printed(finding: Finding, others: Iterable[Diagnosis]) -> Safe | None:
    """A line there that differs from it in one word, as two lines that name a worker or a container do."""
    words = finding.text.split()
    for sign in (sign for other in others for sign in other.signs) if len(words) > 3 else ():
        theirs = sign.wording.text.split()
        if len(theirs) == len(words) and sum(one != other for one, other in zip(words, theirs, strict=True)) == 1:
            return sign.wording.text
    return None


def as_finding(sign: Sign) -> Finding:
    text = Safe(shorten(sign.wording.text, 500))
    return Finding(
        text=text,
        title=code(text),
        category="unknown",
        signature=sign.wording.shape,
        line=sign.line,
        excerpt=Excerpt(sign.line, (text,), sign.line),
        step=sign.step,
        wording=sign.wording,
        guess=True,
    )


# The rest of the job ran.


def not_run(diagnosis: Diagnosis, excuses: Sequence[Excuse], baseline: Baseline) -> tuple[NotRun, ...]:
    """The third proof: what the failure kept from running. It holds only if this is empty."""
    job = baseline.job
    if any(found.category == RUNNER_LOST for found in diagnosis.findings):
        return (NotRun(code(job.name, 300)),)
    skipped = [NotRun(code(name, 300)) for name in _skipped(baseline)]
    if job.last.url and not job.last.steps:  # the service does not say which steps there were
        skipped.append(NotRun(f"any later steps of {code(job.name)}"))
    same_job = (run for excuse in excuses for run in excuse.matching if run.attempt.name == job.name)
    expected = [*diagnosis.passing_tallies, *(tally for run in same_job for tally in run.diagnosis.tallies)]
    uncounted = [] if diagnosis.not_run else _uncounted(diagnosis.tallies, expected)
    return tuple(dict.fromkeys([*diagnosis.not_run, *uncounted, *skipped]))


def _uncounted(ours: Sequence[Tally], expected: Iterable[Tally]) -> Iterator[NotRun]:
    by_tool = {(tally.tool, tally.suite): tally for tally in ours}
    for theirs in expected:
        tool, tally = code(Safe(theirs.tool.partition(".")[0])), by_tool.get((theirs.tool, theirs.suite))
        if theirs.suite and not tally:
            yield NotRun(f"the tests of {code(theirs.suite)}")
        elif not tally or tally.runs < theirs.runs:
            yield NotRun(f"a run of {tool} to its end")
        elif 0 < tally.tests < MOST_OF_THE_TESTS * theirs.tests:
            yield NotRun(
                f"{theirs.tests - tally.tests:,} of the {counted(theirs.tests, 'test')} that {tool} runs on the base"
            )


def _skipped(baseline: Baseline) -> list[Safe]:
    """Later steps and jobs. What the base's last passing run skipped too would not have run anyway."""
    job = baseline.job
    steps = _skipped_steps(job.last, after_failure=True)
    jobs = _skipped_jobs(other for other in baseline.evidence.jobs if other.run.id == job.run.id)
    with suppress(NotFetched):
        if jobs and (green := baseline.last_green()):
            jobs = [name for name in jobs if name not in _skipped_jobs(baseline.all_jobs(green.run))]
        if jobs and (broken := baseline.on_tested) and not broken.passed:  # what ran there does not wait for this job
            ran = {other.name for other in baseline.all_jobs(broken.run) if other.last.result in ("passed", "failed")}
            jobs = [name for name in jobs if name not in ran]
        if steps and (passing := baseline.passing_job(baseline.last_pass())):
            steps = [name for name in steps if name not in _skipped_steps(passing, after_failure=False)]
    return [name for name in (*steps, *jobs) if not reads_as("reporting-step", name)]


def _skipped_steps(attempt: Attempt, after_failure: bool) -> list[Safe]:
    start = min((step.number for step in attempt.steps if step.result == "failed" and after_failure), default=0)
    return [
        step.name
        for step in attempt.steps
        if step.number > start and step.result == "skipped" and not reads_as("reporting-step", step.name)
    ]


def _skipped_jobs(jobs: Iterable[Job]) -> list[Safe]:
    return [job.name for job in jobs if job.last.result == "skipped"]
