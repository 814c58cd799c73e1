"""Triage of a run that belongs to no pull request. Its base is the previous run, and its change is what came since.

So `new` means that a failure began with this run, and `upstream` that the branch was broken already.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any, Protocol

from ..forge import ApiError, Forge
from ..model.ci import Base, Home, Job, Run, Workflow
from ..model.diff import Comparison, Diff
from ..model.report import Judgement, Ruling
from ..model.text import counted
from ..redact import redact
from ..verdict.names import family
from .chooser import BaseChooser, LogReader

NEAREST_RUNS = 5  # searched for the previous one, before as many that the same event started
OLDER_RUNS = 20  # from before the listed commits, of which a busy branch makes a page in a night or two


class ComparingForge(Forge, Protocol):
    def compare(self, base: str, head: str) -> Comparison: ...


class RunChooser(BaseChooser):
    """Chooses the evidence for a run of a branch. It sees no run that started after the one being judged."""

    def __init__(
        self,
        forge: ComparingForge,
        home: Home,
        run: Run,
        jobs: Sequence[Job],
        read_log: LogReader,
        shards: tuple[str, ...],
    ) -> None:
        super().__init__(forge, home.id, read_log, shards)
        self._compare, self._default_branch, self._run = forge.compare, redact(home.default_branch), run
        self._failed = {
            family(job.name, self._shards) for job in jobs if job.kind == "job" and job.last.result == "failed"
        }

    def base(self, sha: str, claimed: str | None) -> Base:
        return self._once("base", self._find_base)

    def last_result(self, job: Job) -> tuple[Run, bool] | None:
        """Return the nearest earlier run in which that job finished, and whether the job passed."""
        name = family(job.name, self._shards)
        runs = self._base_runs(self._run.workflow, self.base(self._run.sha, None), name)
        last = next((run for run in runs[:NEAREST_RUNS] if self._finished(name, run)), None)
        return (last, "failed" not in self._results(name, last)) if last else None

    def since(self, sha: str) -> Comparison:
        if sha == self._run.sha:
            return Comparison(sha, frozenset(), Diff((), complete=True))
        return self._once(("since", sha), lambda: self._compare(sha, self._run.sha))

    def _find_base(self) -> Base:
        """Return the previous run's commit. A tag or a first push has none, so use where it left the default branch."""
        previous = self._previous()
        if previous and previous.branch:
            branch, tested = previous.branch, previous.sha
        else:
            branch, tested = self._default_branch, self._merge_base(self._default_branch, self._run.sha)
        return Base(branch, tested, tuple(self._forge.commits(tested)))

    def _previous(self) -> Run | None:
        """Return the nearest earlier run in which one of the failed jobs finished, or else simply the nearest."""
        runs = self._branch_runs_before()
        alike = (run for run in self._runs_by_the_same_event() if run not in runs[:NEAREST_RUNS])
        for run in chain(runs[:NEAREST_RUNS], islice(alike, NEAREST_RUNS)):
            if any(self._finished(job, run) for job in self._failed) and self._is_in_history(run):
                return run
        return next(filter(self._is_in_history, runs[:NEAREST_RUNS]), None)

    def _is_in_history(self, run: Run) -> bool:
        """Return True if that run's commit is an ancestor of this one. A force-push may have dropped it."""
        return self._unless_missing(lambda: self.since(run.sha).merge_base) == run.sha

    def _branch_runs_before(self) -> list[Run]:
        return list(filter(self._is_base_run, self._page(self._run.workflow, branch=self._run.branch)))

    def _runs_by_the_same_event(self) -> Iterator[Run]:
        run = self._run
        yield from filter(self._is_of_this_branch, self._page(run.workflow, branch=run.branch, event=run.event))

    def _event_runs_other_tests(self) -> bool:
        """Return True if a job failed for the last event of this kind, but not for the newest run of another kind.

        A job that failed last night, and has passed for pushes since, may well run other tests at night.
        """
        runs = list(filter(self._is_of_this_branch, self._page(self._run.workflow, branch=self._run.branch)))
        if not runs or runs[0].event == self._run.event or not (last := next(self._runs_by_the_same_event(), None)):
            return False
        return any("failed" in self._results(job, last) - self._results(job, runs[0]) for job in self._failed)

    def _is_of_this_branch(self, run: Run) -> bool:
        """Return True for the branch's ordinary runs, and for those started by this run's event, such as a release."""
        is_alike = run.event == self._run.event and not run.event.startswith("pull_request")
        return super()._is_base_run(run) or (is_alike and run.repository == self._repository)

    def _is_base_run(self, run: Run) -> bool:
        is_comparable = run.event == self._run.event or not self._once("other tests", self._event_runs_other_tests)
        return is_comparable and self._is_of_this_branch(run)

    def _runs(self, workflow: Workflow | None = None, **filters: Any) -> Iterator[Run]:
        own = self._run
        return (run for run in super()._runs(workflow, **filters) if (run.created, run.id) < (own.created, own.id))

    def _base_runs(self, workflow: Workflow, base: Base, job: str) -> tuple[Run, ...]:
        runs, listed = super()._base_runs(workflow, base, job), {commit.sha for commit in base.commits}
        if not (last := next((run for run in runs if run.sha == base.tested and self._finished(job, run)), None)):
            return runs
        oldest = min(run.created for run in runs)
        if "failed" not in self._results(job, last):  # then an earlier failure of that commit is no standing break
            runs = tuple(run for run in runs if run.sha != base.tested or run == last)
        older = (run for run in self._branch_runs(workflow, base) if run.sha not in listed and run.created < oldest)
        return (*runs, *islice(older, OLDER_RUNS))

    def _change(self) -> Diff:
        return self.since(self.base(self._run.sha, None).tested).diff

    def _earlier_pushes(self, run: Run) -> tuple[Run, ...]:
        return tuple(self._branch_runs_before())

    def _other_runs(self, workflow: Workflow) -> tuple[Run, ...]:
        return self._runs_elsewhere(workflow, self._run.branch)

    def _holds_change(self, run: Run) -> bool:
        """Return True if the run came after any commit of the change. A pull request is tested on top of the branch."""
        commits = self.since(self.base(self._run.sha, None).tested).commits
        listed = self._once("commits", lambda: self._forge.commits(self._run.sha))
        times = [commit.time for commit in listed if commit.sha in (commits or ())]
        return commits is None or len(times) < len(commits) or any(time <= run.created for time in times)


def for_a_branch(judged: Judgement, chooser: RunChooser) -> Judgement:
    """Adapt a judgement to a branch: say where a new failure began, and that an old one still needs fixing."""

    def adapted(ruling: Ruling) -> Ruling:
        if ruling.is_inherited:
            step = "It is older than this run, and stays until someone fixes it."
            return replace(ruling, next_step=step, fixed_upstream=False)
        if not ruling.excuses and judged.job.kind == "job" and not judged.is_summary_job:
            with suppress(ApiError):
                return _with_beginning(ruling, judged.job, chooser)
        return ruling

    findings = tuple(replace(one, ruling=adapted(one.ruling)) for one in judged.findings)
    return replace(judged, ruling=adapted(judged.ruling), findings=findings) if judged.ruling else judged


def recovery(forge: Forge, run: Run) -> list[str]:
    """Return a note if this run failed but its workflow has passed since."""
    with suppress(ApiError):
        later = forge.runs(run.workflow, branch=run.branch, event=run.event, since=run.created)
        finished = (other for other in later if other.result in ("passed", "failed"))
        newest = next((other for other in finished if other.repository == run.repository), run)
        if run.result == "failed" and newest.result == "passed" and newest.created > run.created:
            return [f"The workflow has passed since, at {newest.sha[:7]}. Later runs were not used as evidence."]
    return []


def _with_beginning(ruling: Ruling, job: Job, chooser: RunChooser) -> Ruling:
    """Add to the reason which commits came since the job last finished, as the failure began among them."""
    if not (result := chooser.last_result(job)):
        return ruling
    (before, passed), sha = result, job.run.sha
    if not passed and ruling.verdict != "new":
        return ruling
    if before.sha == sha:
        why = "That run was of this same commit, so either a dependency or the runner changed, or it is a flake."
        return ruling.only_suspected(why) if ruling.confidence else ruling.adding(why)
    commits = chooser.since(before.sha).commits or ()
    if len(commits) == 1:
        return ruling.adding(f"It began at {sha[:7]}.")
    count = f", which is {counted(len(commits), 'commit')}" if commits else ""
    return ruling.adding(f"It began in {before.sha[:7]}..{sha[:7]}{count}.")
