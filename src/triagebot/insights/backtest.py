"""What the bot would have said of each past failure on a pull request, against what happened."""

from dataclasses import replace
from functools import partial

from ..model.ci import Attempt, Job, Run
from ..model.insights import Backtest, Outcome, Replay
from ..model.past import PastPull
from ..model.report import WORST_FIRST, Judgement
from ..model.text import counted
from ..triage.loop import judge_all
from ..verdict import Evidence, Policy
from .archive import Gone, Postponed
from .as_of import AsOf
from .outcome import Hindsight, rerun_passed
from .outings import Outings, Unread
from .survey import Survey
from .timeline import is_troubled


def backtest(survey: Survey) -> Backtest:
    """Nothing is judged until all the evidence is listed: a verdict from part of it is not the bot's."""
    runs = [
        run
        for run in reversed(survey.runs)
        if survey.is_listed and run.id in survey.timeline.pull_of and run.event != "merge_group"
        if is_troubled(run) or run.result == "pending"
    ]
    doing = f"Replaying {counted(len(runs), 'run')} of pull requests."
    replays = survey.each(partial(_replay_run, survey), runs, doing)
    unread = [run for run, cases in zip(runs, replays, strict=True) if cases is None]
    coverage = survey.coverage(unread if survey.is_listed else survey.runs)
    return Backtest(coverage, tuple(case for cases in replays for case in cases or ()))


def _replay_run(survey: Survey, run: Run) -> list[Replay] | None:
    """None where it has to wait for a later scan."""
    pull, outings = survey.timeline.pull_of[run.id], Outings(survey.archive)
    try:
        failures = [
            (job, attempt)
            for job in outings.jobs(run)
            for attempt in job.attempts
            if attempt.ended and attempt.ended >= pull.created
            if not _superseded(survey, pull, attempt) and outings.failed(attempt)
        ]
        replays = [each for job, attempt in failures if (each := _replay(survey, pull, job, attempt))]
    except Unread as unread:
        return [] if isinstance(unread.why, Gone) else None
    guarded = [case for case, is_gate in replays if not is_gate]
    return [replace(case, outcome=case.outcome or _worst(guarded)) if is_gate else case for case, is_gate in replays]


def _superseded(survey: Survey, pull: PastPull, attempt: Attempt) -> bool:
    """Cancelled after a newer push. Asking whether each of these timed out would cost a request."""
    newer = (run for run in survey.timeline.runs_of[pull.pull.number] if run.sha != attempt.run.sha)
    ended = attempt.ended or survey.now
    return attempt.result == "cancelled" and any(attempt.run.created < run.created <= ended for run in newer)


def _replay(survey: Survey, past: PastPull, job: Job, attempt: Attempt) -> tuple[Replay, bool] | None:
    """The case, and whether the job is a gate."""
    pull, time = past.pull, attempt.ended or survey.now
    source = AsOf(survey, pull, attempt.run, time)
    evidence = Evidence(source.own_jobs(), time, pull.author, pull.from_fork, survey.config.doubt)
    then = [each for each in evidence.jobs if each.last.id == attempt.id]
    judged = next(iter(judge_all(evidence, source, Policy(survey.ignore), jobs=then)), None)
    if judged is None or judged.ruling is None or judged.ignored:
        return None
    outcome = rerun_passed(job) or _hindsight(survey, past, attempt, judged, source)
    if source.postponed:
        raise Unread(Postponed("the quota ran out"))
    case = Replay(pull=pull.number, attempt=attempt, ruling=judged.ruling, headline=judged.headline, outcome=outcome)
    return case, judged.is_gate


def _hindsight(survey: Survey, past: PastPull, attempt: Attempt, judged: Judgement, source: AsOf) -> Outcome | None:
    if judged.is_gate:
        return None
    try:
        return Hindsight(survey, past, attempt, source).outcome([each.finding for each in judged.findings])
    except Unread as unread:
        if isinstance(unread.why, Postponed):
            raise
        return None


def _worst(guarded: list[Replay]) -> Outcome | None:
    """A gate only reports on the other jobs, so it is settled when they are."""
    outcomes = [case.outcome for case in guarded if case.outcome]
    worst = min(outcomes, key=lambda each: WORST_FIRST.index(each.verdict), default=None)
    return worst if worst and (worst.verdict == "new" or len(outcomes) == len(guarded)) else None
