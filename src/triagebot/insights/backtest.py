"""What the bot would have said of each past failure on a pull request, against what happened."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import islice

from ..forge import ApiError, Spent
from ..history.archive import Gone
from ..history.as_of import AsOf
from ..model.ci import Attempt, Job, PastPull, Run
from ..model.findings import RUNNER_LOST, Diagnosis, Finding
from ..model.insights import Backtest, Outcome, Replay
from ..model.names import is_listed_loosely
from ..model.needs import FindingsOf
from ..model.report import WORST_FIRST, Judgement
from ..model.text import counted
from ..render.slots import filled_ruling
from ..triage.chooser import Chooser
from ..triage.loop import judge_all
from ..triage.pull import head_runs, jobs_of
from ..verdict import Evidence, Policy
from ..verdict.base import JobResult
from ..verdict.rulings import links_to
from .survey import Survey, is_troubled, telling

Occurrence = tuple[str, str | None, int]  # of a signature in a file


def backtest(survey: Survey) -> Backtest:
    """Replay each failed run of a pull request.

    Nothing is judged until all the evidence is listed, since a verdict from part of it would not be the bot's.
    """
    archive = survey.archive
    if not archive.is_listed:
        return Backtest(survey.coverage(survey.runs), ())
    of_pulls = [run for run in reversed(survey.runs) if run.id in archive.timeline.pull_of]
    runs = [run for run in of_pulls if run.event != "merge_group" and _may_fail(run)]
    replays = survey.map(partial(_replay_run, survey), runs, f"Replaying {counted(len(runs), 'run')} of pull requests.")
    unread = [run for run, cases in zip(runs, replays, strict=True) if cases is None]
    return Backtest(survey.coverage(unread), tuple(case for cases in replays if cases for case in cases))


def _may_fail(run: Run) -> bool:
    return is_troubled(run) or run.result == "pending"


def _replay_run(survey: Survey, run: Run) -> list[Replay] | None:
    """Replay the run's failures, or return None if they have to wait for a later scan."""
    past = survey.archive.timeline.pull_of[run.id]
    try:
        failures = [
            (job, attempt)
            for job in survey.archive.jobs(run)
            for attempt in job.attempts
            if attempt.ended and attempt.ended >= past.created
            if not survey.was_superseded(attempt) and survey.evidence.failed(attempt)
        ]
        replays = [replay for job, attempt in failures if (replay := _replay(survey, past, job, attempt))]
    except ApiError as error:
        return [] if isinstance(error, Gone) else None
    guarded = [case for case, is_summary_job in replays if not is_summary_job]
    return [
        replace(case, outcome=case.outcome or _worst(guarded)) if is_summary_job else case
        for case, is_summary_job in replays
    ]


def _replay(survey: Survey, past: PastPull, job: Job, attempt: Attempt) -> tuple[Replay, bool] | None:
    """Return the replayed failure, and whether its job is a summary job."""
    judged, chooser = _judged_as_of(attempt.ended or survey.archive.now, survey, past, attempt)
    if judged is None or judged.ruling is None or judged.ignored:
        return None
    replay = Replay(
        pull=past.pull.number,
        attempt=attempt,
        ruling=filled_ruling(judged.ruling),
        headline=judged.headline,
        outcome=_outcome(survey, past, job, judged, chooser),
        stayed_red=attempt == job.last,
        blockers=_blockers(survey, past, judged) if attempt == job.last and not judged.is_summary_job else (),
    )
    return replay, judged.is_summary_job


def _judged_as_of(time: datetime, survey: Survey, past: PastPull, attempt: Attempt) -> tuple[Judgement | None, Chooser]:
    archive = survey.archive
    forge, pull = AsOf(archive, time), replace(past.pull, head=attempt.run.sha, created=past.created, merged=None)
    runs = [run for run in head_runs(forge, pull) if _may_fail(archive.timeline.by_id[run.id].run)]
    jobs = tuple(job for run in runs for job in jobs_of(forge, run))
    chooser = Chooser(forge, pull, partial(_without_known_issues, survey), shards=archive.shards)
    evidence = Evidence(jobs, time, pull.author, pull.from_fork, archive.config.doubt, archive.shards)
    then = [job for job in jobs if job.last.id == attempt.id]
    judged = next(iter(judge_all(evidence, chooser, Policy.of(archive.config.settings), jobs=then)), None)
    if chooser.ran_out:
        raise Spent("the quota ran out")
    return judged, chooser


def _blockers(survey: Survey, past: PastPull, judged: Judgement) -> tuple[str, ...]:
    """Return what would have kept the job from being green: its verdict, or the conditions that it does not meet."""
    attempt = judged.job.last
    if judged.ruling and judged.ruling.excuses:  # only the end of its run shows what it skipped or cancelled
        ended = max(job.last.ended or attempt.run.created for job in survey.archive.jobs(attempt.run))
        judged = _judged_as_of(ended, survey, past, attempt)[0] or judged
    if judged.ruling and not judged.ruling.excuses:
        return (judged.ruling.verdict,)
    if is_listed_loosely(attempt.name, survey.archive.config.settings.never_excuse):
        return ("never-excuse",)
    return tuple(dict.fromkeys(unmet.condition.value for unmet in judged.unmet))


def _without_known_issues(survey: Survey, need: FindingsOf) -> Diagnosis:
    """Diagnose the job without today's known issues, which were written with hindsight."""
    diagnosis = survey.archive.diagnosis(need)
    return replace(diagnosis, findings=tuple(replace(finding, known_issue=None) for finding in diagnosis.findings))


def _outcome(survey: Survey, past: PastPull, job: Job, judged: Judgement, chooser: Chooser) -> Outcome | None:
    if job.last.result == "passed":
        return Outcome("flaky", "It passed when re-run on the same code.", links_to("the re-run", job.last))
    findings = [item.finding for item in judged.findings if item.finding.category != RUNNER_LOST]
    if not findings or judged.is_summary_job:
        return None
    try:
        return _Aftermath(survey, past, judged.job.last, chooser).outcome(findings)
    except Spent:
        raise
    except ApiError:
        return None


def _worst(guarded: list[Replay]) -> Outcome | None:
    """Return a summary job's outcome, which is the worst of the outcomes of the jobs that it reports on."""
    outcomes = [case.outcome for case in guarded if case.outcome]
    worst = min(outcomes, key=lambda outcome: WORST_FIRST.index(outcome.verdict), default=None)
    return worst if worst and (worst.verdict == "new" or len(outcomes) == len(guarded)) else None


class _Aftermath:
    """What a failure that no re-run cured turned out to be. Unlike a verdict, this looks at what came after."""

    def __init__(self, survey: Survey, past: PastPull, attempt: Attempt, chooser: Chooser) -> None:
        self._survey, self._pull, self._attempt, self._chooser = survey, past.pull, attempt, chooser
        self._branch = survey.archive.branch(chooser.base_branch())
        self._base_runs, self._merge = self._branch.runs[attempt.run.workflow], self._branch.merge_of(past)

    def outcome(self, findings: list[Finding]) -> Outcome | None:
        diagnosis, sha = self._survey.diagnosis(self._attempt), self._attempt.run.sha
        if diagnosis.unread:
            return None
        own, shared = _occurrences(findings), set[Occurrence]()
        base = self._chooser.base(sha, diagnosis.checkout.base if diagnosis.checkout.head == sha else None)
        for result in self._around(base.tested):
            if result.failures and all(finding.generic for finding in findings):
                return None  # nothing tells whether the two failures are one
            shared |= self._failures_in(result)
            if own <= shared:
                reason = f"The base failed the same way at {result.run.sha[:7]}, without this change."
                return Outcome("upstream", reason, links_to("the base's run", *result.failures[:1]))
        return self._later(own - shared, shared)

    def _around(self, tested: str) -> Iterator[JobResult]:
        """Yield the job's result on the tested base or before it, and in base runs on each side of the failure."""
        runs, ages, created = self._base_runs, self._branch.ages, self._attempt.run.created
        yield from self._first(runs[self._index(ages[tested]) :])
        newer = runs[: bisect_right(runs, ages[tested], key=lambda run: ages[run.sha])]
        without = [run for run in newer if self._merge is None or ages[run.sha] > self._merge]
        yield from self._first(run for run in without if run.created <= created)
        yield from self._first(run for run in reversed(without) if run.created > created)

    def _later(self, own: set[Occurrence], shared: set[Occurrence]) -> Outcome | None:
        """Follow the failure through the author's pushes, and then into the base."""
        first = last = self._attempt.run
        pushes = (
            run
            for run in self._survey.archive.timeline.runs_of[self._pull.number]
            if (run.workflow, run.event) == (first.workflow, first.event)
            if run.created > first.created and run.sha != first.sha
        )
        for result in self._survey.results(self._attempt, pushes):
            failures = self._failures_in(result)
            if not failures & own:
                return self._fixed(last, result) if failures <= shared else None
            last = result.run
        return self._reached_base(own)

    def _fixed(self, broken: Run, result: JobResult) -> Outcome | None:
        """Return the outcome of a failure that a push removed. An empty commit only starts CI again, and is no fix."""
        push = self._survey.archive.comparison(broken.sha, result.run.sha, result.run.created)
        if not push.diff.files and push.merge_base == broken.sha:
            return None
        place = self._survey.baseline(self._attempt).passing_job(result) or result.run
        reason = f"It was gone after the author's push of {result.run.sha[:7]}."
        return Outcome("new", reason, links_to("the run after that push", place))

    def _reached_base(self, own: set[Occurrence]) -> Outcome | None:
        if self._merge is None:
            return None
        at = self._index(self._merge + 1)
        before, after = (next(self._first(side), None) for side in (self._base_runs[at:], self._base_runs[:at][::-1]))
        if not before or not after or not (own & self._failures_in(after)) - self._failures_in(before):
            return None
        reason = f"It reached the base at {after.run.sha[:7]}, when this pull request was merged."
        return Outcome("new", reason, links_to("the base's run", *after.failures[:1]))

    def _failures_in(self, result: JobResult) -> set[Occurrence]:
        diagnoses = [self._survey.diagnosis(attempt) for attempt in result.failures]
        if why := next((diagnosis.unread for diagnosis in diagnoses if diagnosis.unread), None):
            raise ApiError(why)
        return {occurrence for diagnosis in diagnoses for occurrence in _occurrences(diagnosis.findings)}

    def _first(self, runs: Iterable[Run]) -> Iterator[JobResult]:
        return islice(self._survey.results(self._attempt, runs), 1)

    def _index(self, age: int) -> int:
        """Return the index of the first base run whose commit is at least that old."""
        return bisect_left(self._base_runs, age, key=lambda run: self._branch.ages[run.sha])


def _occurrences(findings: Iterable[Finding]) -> set[Occurrence]:
    """Number the repeats of each failure, so that one set contains another only if it has as many in each file."""
    told = telling(list(findings))
    return {(finding.signature, finding.file, count) for finding in told for count in range(finding.occurrences)}
