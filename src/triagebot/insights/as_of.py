"""Answers a verdict's questions with only what existed at one past moment."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import Any, TypeVar

from ..forge.github.budget import ApiError, Spent
from ..forge.github.client import PAGE
from ..model import needs
from ..model.ci import Base, Job, Pull, Run, Workflow
from ..model.findings import Diagnosis
from ..model.known import Absent, Known, Unavailable
from ..model.past import Comparison
from ..redact import redact
from .archive import Postponed
from .moment import jobs_at, rerun_at
from .outings import Unread
from .survey import Survey
from .timeline import Branch, is_troubled

T = TypeVar("T")


class AsOf:
    """The source for one run of a pull request. Every run and job leaves it through `_run` or `_jobs`."""

    def __init__(self, survey: Survey, pull: Pull, run: Run, time: datetime) -> None:
        self._survey, self._archive, self._timeline = survey, survey.archive, survey.timeline
        self._pull, self._own, self._time = pull, run, time
        self._originals: dict[int | str, Run] = {}
        self.postponed = False  # something was not fetched that the bot would have had

    def fetch(self, need: needs.Need[Any]) -> Known[Any]:
        try:
            return self._answer(need)
        except Unread as unread:
            return unread.why

    def own_jobs(self) -> tuple[Job, ...]:
        """Of each workflow's newest run for this commit. Raises Unread."""
        runs = self._timeline.runs_of[self._pull.number]
        same = [run for run in runs if run.sha == self._own.sha and run.created <= self._time]
        newest = {(run.workflow, run.event): run for run in (*same, self._own)}.values()
        bearing = [run for run in newest if is_troubled(run) or run.result == "pending"]
        return tuple(job for run in bearing for job in self._jobs(self._run(run)))

    def branch(self) -> Branch:
        """A stacked pull request's base branch may have no runs of its own. Raises Unread."""
        name = self._pull.base_branch
        if self._timeline.first_base_run.get(name, self._survey.now) > self._time:
            return self._survey.default
        try:
            return self._survey.branch(name)
        except Spent as spent:
            self._archive.stopped, self.postponed = str(spent), True
            raise Unread(Postponed(str(spent))) from None
        except ApiError as refusal:
            raise Unread(Unavailable(str(refusal))) from None

    def base(self, claimed: str | None) -> Base:
        """Raises Unread."""
        branch = self.branch()
        tip = branch.tip_at(self._time)
        is_on_branch = claimed and branch.ages.get(claimed, -1) >= tip
        tested = claimed if claimed and is_on_branch else self._ahead(branch, self._own).merge_base
        if (age := branch.ages.get(tested, -1)) < tip:
            raise Unread(Unavailable("the tested commit is not in the history"))
        return Base(redact(branch.name), tested, branch.commits[tip : max(tip, age) + PAGE])

    def _answer(self, need: needs.Need[Any]) -> object:
        match need:
            case needs.Change():
                return self._change().diff
            case needs.FindingsOf():
                return _without_known_issues(self._have(self._archive.diagnosis(need)))
            case needs.EndingOf(attempt):
                return self._have(self._archive.ending(attempt))
            case needs.BaseOf(_, claimed):
                return self.base(claimed)
            case needs.BaseRuns(workflow, base):
                return self._base_runs(workflow, base)
            case needs.JobsOf(run):
                return self._jobs(run)
            case needs.OtherRuns(workflow):
                return self._other_runs(workflow)
            case needs.HoldsChange(run):
                return self._holds_change(run)
        return Absent()

    def _run(self, run: Run) -> Run:
        self._originals[run.id] = run
        if run.result != "pending" and self._timeline.updated[run.id] <= self._time:
            return run
        if run.attempts == 1:
            return replace(run, result="pending")
        return rerun_at(run, self._have(self._archive.jobs(run)), self._time)

    def _runs(self, runs: Iterable[Run]) -> tuple[Run, ...]:
        return tuple(self._run(run) for run in runs if run.created <= self._time)

    def _jobs(self, run: Run) -> tuple[Job, ...]:
        return jobs_at(self._have(self._archive.jobs(self._originals[run.id])), run, self._time)

    def _base_runs(self, workflow: Workflow, base: Base) -> tuple[Run, ...]:
        branch = self.branch()
        runs, newest, oldest = branch.runs[workflow], base.commits[0].sha, base.commits[-1].sha
        start = bisect_left(runs, branch.ages[newest], key=lambda run: branch.ages[run.sha])
        end = bisect_right(runs, branch.ages[oldest], key=lambda run: branch.ages[run.sha])
        return self._runs(runs[start:end])

    def _other_runs(self, workflow: Workflow) -> tuple[Run, ...]:
        """One page of them, as the bot reads."""
        runs = self._timeline.pull_runs[workflow]
        end = bisect_right(runs, self._time, key=lambda run: run.created)
        page = reversed(runs[max(end - PAGE, 0) : end])
        return self._runs(
            run for run in page if (run.branch, run.repository) != (self._own.branch, self._own.repository)
        )

    def _holds_change(self, run: Run) -> bool:
        other = self._timeline.pull_of.get(run.id)
        if other and any(each.number == other.pull.number for each in self._stacked()):
            return True
        own, theirs = self._change().commits, self._ahead(self._survey.default, run).commits
        if own is None or theirs is None:
            raise Unread(Unavailable("there are too many commits to compare"))
        return bool(own & theirs)

    def _stacked(self) -> list[Pull]:
        stack = [self._pull]
        for pull in islice(stack, PAGE):
            above = () if pull.from_fork else self._timeline.by_base.get(pull.branch, ())
            stack += [each.pull for each in above if each.created <= self._time and each.pull not in stack]
        return stack

    def _change(self) -> Comparison:
        """The pull request as it was at this push. Its list of files would tell of later ones."""
        branch = self.branch()
        if branch.name == self._pull.base_branch:
            return self._ahead(branch, self._own)
        return self._have(self._archive.comparison(self._pull.base_sha, self._own))

    def _ahead(self, branch: Branch, run: Run) -> Comparison:
        tip = branch.tip_at(run.created)
        if tip >= len(branch.commits):
            raise Unread(Unavailable("the base branch of that time is not in the history"))
        return self._have(self._archive.comparison(branch.commits[tip].sha, run))

    def _have(self, answer: T | Unavailable) -> T:
        self.postponed |= isinstance(answer, Postponed)
        if isinstance(answer, Unavailable):
            raise Unread(answer)
        return answer


def _without_known_issues(diagnosis: Diagnosis) -> Diagnosis:
    """Today's known issues were written with hindsight."""
    return replace(diagnosis, findings=tuple(replace(each, known_issue=None) for each in diagnosis.findings))
