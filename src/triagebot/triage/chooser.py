"""The one choice of evidence: which runs, commits and logs answer a verdict's questions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import chain, islice
from typing import Any

from ..forge import NOT_THE_COMMITS, OTHER_CI, PAGE, ApiError, Forge, Once, Spent, is_base_run, other_ci_run
from ..model import needs
from ..model.ci import Attempt, Base, Job, Pull, Run, Workflow
from ..model.diff import Diff
from ..model.findings import Diagnosis
from ..model.known import Absent, Known, Unavailable
from ..redact import redact
from ..verdict.names import family

LogReader = Callable[[needs.FindingsOf], Diagnosis]  # raises ApiError
RetryFinder = Callable[[str, datetime], list[Attempt]]  # by test, since a time; oldest first

OTHER_CI_COMMITS = 4  # looked at from the tested base back; each costs a request
DEEPEST_STACK = 20
RUNS_SEARCHED = 20  # for one that did not skip the job: the nearest, and then failed ones further back
FAILED_RUNS_SEARCHED = 11  # how many of RUNS_SEARCHED may be failed ones further back
OLDER_RUNS = 5  # kept behind a run from before the listed commits, so that a passing log can be found


class BaseChooser(ABC):
    """A Source that finds the base's runs. A subclass says what is being judged, and so what its base is."""

    def __init__(self, forge: Forge, repository: int, read_log: LogReader, shards: tuple[str, ...]) -> None:
        self._forge, self._repository, self._read_log, self._once = forge, repository, read_log, Once()
        self._shards = shards
        self.ran_out = False  # something was not fetched for want of requests

    def fetch(self, need: needs.Need[Any]) -> Known[Any]:
        """Return the answer to a need. A request that fails gives Unavailable, never Absent."""
        try:
            return self._answer(need)
        except ApiError as error:
            self.ran_out |= isinstance(error, Spent)
            return Unavailable(str(error))

    def _answer(self, need: needs.Need[Any]) -> object:  # noqa: C901  (a table)
        match need:
            case needs.Change():
                return self._change()
            case needs.ChangeOf(sha):
                return self._forge.commit_diff(sha)
            case needs.FilesOf(sha):
                return self._forge.paths(sha)
            case needs.PlanOf(workflow, sha):
                return self._unless_missing(lambda: self._forge.plan(workflow.path, sha))
            case needs.ScriptsOf(path, sha):
                return self._unless_missing(lambda: self._forge.package_scripts(path, sha))
            case needs.FindingsOf():
                return self._read_log(need)
            case needs.EndingOf(attempt):
                return self._forge.ending(attempt)
            case needs.BaseOf(sha, claimed):
                return self.base(sha, claimed)
            case needs.BaseRuns(workflow, base, job):
                return _other_ci_runs(base) if workflow == OTHER_CI else self._base_runs(workflow, base, job)
            case needs.JobsOf(run):
                return self._jobs(run)
            case needs.OtherRuns(workflow) if workflow != OTHER_CI:
                return self._other_runs(workflow)
            case needs.EarlierPushes(run) if run.workflow != OTHER_CI:
                return self._earlier_pushes(run)
            case needs.HoldsChange(run):
                return self._holds_change(run)
        return Absent()

    @staticmethod
    def _unless_missing(request: Callable[[], object]) -> object:
        """Return the request's answer, or Absent if GitHub says that there is no such thing."""
        try:
            return request()
        except ApiError as error:
            if error.status == 404:
                return Absent()
            raise

    @abstractmethod
    def base(self, sha: str, claimed: str | None) -> Base: ...

    @abstractmethod
    def _change(self) -> Diff: ...

    @abstractmethod
    def _earlier_pushes(self, run: Run) -> tuple[Run, ...]: ...

    @abstractmethod
    def _other_runs(self, workflow: Workflow) -> tuple[Run, ...]: ...

    @abstractmethod
    def _holds_change(self, run: Run) -> bool: ...

    # Runs to compare with

    def _base_runs(self, workflow: Workflow, base: Base, job: str) -> tuple[Run, ...]:
        """Return the base's runs, newest commit first, back to one in which the job finished if there is one."""
        ages = {commit.sha: age for age, commit in enumerate(base.commits)}
        listed = {run.id: run for run in self._listed_runs(workflow, base, job) if run.sha in ages}
        runs = sorted(listed.values(), key=lambda run: (ages[run.sha], -run.created.timestamp()))
        tested = [run for run in runs if run.sha == base.tested]
        if any(self._finished(job, run) for run in tested):
            return tuple(runs)
        earlier = [run for run in runs if ages[run.sha] > ages[base.tested]]
        before = max([base.commits[ages[base.tested]].time, *(run.created for run in tested)])
        unlisted = (run for run in self._branch_runs(workflow, base) if run.id not in listed and run.created <= before)
        if nearest := self._back_to_last_finished(job, base, earlier, unlisted):
            return (*runs[: len(runs) - len(earlier)], *nearest)
        return tuple(runs)

    def _listed_runs(self, workflow: Workflow, base: Base, job: str) -> list[Run]:
        """Return the base's recent runs of the workflow, and make sure that none of the tested commit is missed."""
        found = [*self._page(workflow, branch=base.branch), *self._page(event="merge_group")]

        def at_tested() -> list[Run]:
            return [run for run in found if run.sha == base.tested and is_wanted(run)]

        def is_wanted(run: Run) -> bool:
            return run.workflow == workflow and self._is_base_run(run)

        if not any(run.result == "passed" and self._finished(job, run) for run in at_tested()):
            found += self._page(workflow, sha=base.tested)  # of any workflow, it would bring the bot's own runs too
        if not at_tested() and any(run.workflow == workflow and run.result == "failed" for run in found):
            found += self._page(workflow)  # a filtered list can omit a run, and an older failure would then excuse
        return list(filter(is_wanted, found))

    def _back_to_last_finished(self, job: str, base: Base, earlier: list[Run], unlisted: Iterator[Run]) -> list[Run]:
        """Search back for a run in which the job finished, and return it with the runs around it. Return [] if none is.

        Newer runs that passed without the job are left out. Each run costs a request, and some jobs never run on the
        base, so the search goes on past a checkpoint only if an old run shows that it will end.
        """
        listed, unfinished = {commit.sha for commit in base.commits}, list[Run]()
        checkpoint = RUNS_SEARCHED - min(sum(run.result == "failed" for run in earlier), FAILED_RUNS_SEARCHED)
        runs = chain(earlier, unlisted)
        for count, run in enumerate(runs):
            if count == checkpoint and not self._finished_long_ago(job, base, run):
                break
            if self._finished(job, run) and (run.sha in listed or self._is_ancestor(run.sha, base.tested)):
                rest = earlier[count + 1 :] if count < len(earlier) else islice(runs, OLDER_RUNS)
                return [*unfinished, run, *rest]
            if run.result != "passed" or (run.sha in listed and self._results(job, run) - {"skipped"}):
                unfinished.append(run)
        return []

    def _finished_long_ago(self, job: str, base: Base, since: Run) -> bool:
        """Return True if the job finished in an old failed run. Those are few, and only a failure could excuse."""
        runs = self._page(since.workflow, branch=base.branch)
        if len(runs) == PAGE:
            runs = self._page(since.workflow, branch=base.branch, only_failed=True)
        older = (
            run for run in runs if run.result == "failed" and run.created <= since.created and self._is_base_run(run)
        )
        return any(self._finished(job, run) for run in islice(older, FAILED_RUNS_SEARCHED))

    def _branch_runs(self, workflow: Workflow, base: Base) -> Iterator[Run]:
        """Yield the branch's runs, newest first. Later pages are fetched only when they are reached."""
        first = self._page(workflow, branch=base.branch)
        rest = islice(self._runs(workflow, branch=base.branch), PAGE, None) if len(first) == PAGE else ()
        yield from filter(self._is_base_run, chain(first, rest))

    def _finished(self, job: str, run: Run) -> bool:
        return bool(self._results(job, run) & {"passed", "failed"})

    def _results(self, job: str, run: Run) -> set[str]:
        """Return the results of the job's shards in that run."""
        return {shard.last.result for shard in self._jobs(run) if family(shard.name, self._shards) == job}

    def _is_base_run(self, run: Run) -> bool:
        return is_base_run(run, self._repository)

    def _is_ancestor(self, sha: str, tip: str) -> bool:
        return self._unless_missing(lambda: self._merge_base(tip, sha)) == sha

    def _runs_elsewhere(self, workflow: Workflow, base: str | None) -> tuple[Run, ...]:
        """Return this workflow's runs for pull requests, and re-runs of other workflows, which may share tests.."""
        newest = self._page()
        if len(newest) == PAGE and any(run.event in NOT_THE_COMMITS for run in newest):  # the bot's own crowd it
            newest = [*newest, *self._page(event="pull_request"), *self._page(event="push", branch=base)]
        retried = [
            run
            for run in dict.fromkeys(newest)
            if run.attempts > 1 and run.workflow != workflow
            if run.event == "pull_request" or (self._is_base_run(run) and run.branch == base)
        ]
        return (*self._page(workflow, event="pull_request"), *retried)

    # Requests that several answers share

    def _runs(self, workflow: Workflow | None = None, **filters: Any) -> Iterator[Run]:
        return self._forge.runs(workflow, **filters)

    def _page(self, workflow: Workflow | None = None, **filters: Any) -> list[Run]:
        return self._once((workflow, *filters.items()), lambda: list(islice(self._runs(workflow, **filters), PAGE)))

    def _jobs(self, run: Run) -> tuple[Job, ...]:
        if run.workflow == OTHER_CI:
            return tuple(job for job in self._forge.statuses(run) if job.kind == "job")
        return self._once(run, lambda: self._forge.jobs(run))

    def _merge_base(self, base: str, head: str) -> str:
        return self._once((base, head), lambda: self._forge.merge_base(base, head))


class Chooser(BaseChooser):
    """Chooses the evidence for a pull request. `pr`, the Action and `backtest` differ only in its forge."""

    def __init__(
        self,
        forge: Forge,
        pull: Pull,
        read_log: LogReader,
        retries: RetryFinder | None = None,
        shards: tuple[str, ...] = (),
    ) -> None:
        super().__init__(forge, pull.repository, read_log, shards)
        self._pull, self._retries = pull, retries

    def _answer(self, need: needs.Need[Any]) -> object:
        if not (isinstance(need, needs.RetriesOf) and self._retries):
            return super()._answer(need)
        # Anyone can make a fork's job print a retry. The merge queue may hold this change, as may a later run.
        merged = self._pull.merged
        return tuple(
            attempt
            for attempt in reversed(self._retries(need.test, need.since))
            if attempt.run.event != "merge_group" and not _is_for(attempt.run, self._pull)
            if attempt.run.repository == self._pull.repository
            if not merged or attempt.run.created < merged - timedelta(minutes=1)
        )

    def base_branch(self) -> str:
        """Return the branch to compare with.

        A stacked pull request's base may have no runs, and then it is the default.
        """
        pull = self._pull
        if pull.base_branch == pull.default_branch or any(map(self._is_base_run, self._page(branch=pull.base_branch))):
            return pull.base_branch
        return pull.default_branch

    def base(self, sha: str, claimed: str | None) -> Base:
        """Return the base that CI tested: the commit that the log claims, if it is on the branch, or the merge base."""
        forge, branch = self._forge, self.base_branch()
        tip = self._pull.base_sha if self._pull.merged else branch  # once it is merged, the branch holds its code
        commits = self._once("commits", lambda: forge.commits(tip))
        recent = {commit.sha for commit in commits}
        is_on_branch = claimed and (claimed in recent or self._is_ancestor(claimed, tip))
        tested = claimed if claimed and is_on_branch else self._merge_base(tip, sha)
        older = [] if tested in recent else [commit for commit in forge.commits(tested) if commit.sha not in recent]
        return Base(redact(branch), tested, (*commits, *older))

    def _change(self) -> Diff:
        return self._forge.diff(self._pull)

    def _earlier_pushes(self, run: Run) -> tuple[Run, ...]:
        """Return the newest run of each earlier push, less those of an older pull request with this branch name."""
        pull, newest = self._pull, dict[str, Run]()
        for other in self._page(run.workflow, branch=pull.branch, event=run.event):
            is_earlier = other.created < run.created and other.sha != run.sha and _is_for(other, pull)
            if is_earlier and (other.created >= (pull.created or run.created) or other.sha in self._own_commits()):
                newest.setdefault(other.sha, other)
        return tuple(newest.values())

    def _other_runs(self, workflow: Workflow) -> tuple[Run, ...]:
        """Return other pull requests' runs, and the base's re-runs unless it has merged this change."""
        runs = self._runs_elsewhere(workflow, None if self._pull.merged else self._pull.base_branch)
        return tuple(run for run in runs if not _is_for(run, self._pull))

    def _holds_change(self, run: Run) -> bool:
        """Return True if the run is for a pull request that is stacked on this one, or that has any of its commits."""
        if any(_is_for(run, pull) for pull in self._once("stack", self._stacked)):
            return True
        return bool(self._own_commits() & self._forge.commits_ahead(self._pull.default_branch, run.sha))

    def _stacked(self) -> list[Pull]:
        """Return this pull request and all that are stacked on it, directly or not."""
        stack = [self._pull]
        for pull in stack:
            if len(stack) > DEEPEST_STACK:
                raise ApiError("too many pull requests are stacked on this one")
            if not pull.from_fork:
                known = {below.number for below in stack}
                stack += [above for above in self._forge.pulls_onto(pull.branch) if above.number not in known]
        return stack

    def _own_commits(self) -> frozenset[str]:
        return self._once("own commits", lambda: self._forge.pull_commits(self._pull))


def _is_for(run: Run, pull: Pull) -> bool:
    same_repository = run.repository == pull.head_repository or None in (run.repository, pull.head_repository)
    return run.branch in (pull.branch, None) and same_repository


def _other_ci_runs(base: Base) -> tuple[Run, ...]:
    at = [commit.sha for commit in base.commits].index(base.tested)
    commits = dict.fromkeys([base.commits[0], *base.commits[at : at + OTHER_CI_COMMITS]])
    return tuple(other_ci_run(commit.sha, commit.time) for commit in commits)
