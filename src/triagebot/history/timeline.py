"""A repository's runs, and which branch or pull request each was for."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import takewhile

from ..forge import NOT_THE_COMMITS, Once, is_base_run
from ..model.ci import Commit, Home, PastPull, PastRun, Run, Workflow

MERGING = timedelta(minutes=1)  # a merge may be recorded after its commit is on the branch


class Branch:
    """A branch's commits and their runs. Both are newest first, so a lower index is later."""

    def __init__(self, name: str, commits: Sequence[Commit], runs: Sequence[Run], home: Home) -> None:
        """Index the branch. `runs` are the whole repository's, oldest first."""
        self.name, self.commits = name, tuple(commits)
        self.ages = {commit.sha: age for age, commit in enumerate(commits)}
        own = [run for run in reversed(runs) if run.sha in self.ages and is_base_run(run, home.id)]
        own.sort(key=lambda run: self.ages[run.sha])
        self.runs: dict[Workflow, list[Run]] = defaultdict(list)
        for run in own:
            self.runs[run.workflow].append(run)
        self.run_ids = {run.id for run in own}
        self.landed = _landings(commits, [run for run in own if run.event == "push" and run.branch == name])

    def tip_at(self, time: datetime) -> int:
        """Return the age of the commit that was the branch's newest then."""
        return bisect_left(self.landed, -time.timestamp(), key=lambda landed: -landed.timestamp())

    def merge_of(self, past: PastPull) -> int | None:
        """Return the age of the oldest commit that may hold the pull request."""
        if not past.pull.merged:
            return None
        return self.ages.get(past.became or "", self.tip_at(past.pull.merged - MERGING) - 1)

    def commit(self, run: Run) -> Commit:
        return self.commits[self.ages[run.sha]]


class Timeline:
    def __init__(self, home: Home, runs: Iterable[PastRun], pulls: Iterable[PastPull]) -> None:
        self.home, self._once = home, Once()
        self.by_id = {past.run.id: past for past in runs}
        self.runs = [past.run for past in self.by_id.values() if past.run.event not in NOT_THE_COMMITS]  # oldest first
        self.pulls = {past.pull.number: past for past in sorted(pulls, key=lambda past: past.created)}
        self.by_branch: dict[str | None, list[PastPull]] = defaultdict(list)
        self.by_base: dict[str, list[PastPull]] = defaultdict(list)
        for past in self.pulls.values():
            self.by_branch[past.pull.branch].append(past)
            self.by_base[past.pull.base_branch].append(past)
        self.first_base_run = {str(run.branch): run.created for run in reversed(self.runs) if is_base_run(run, home.id)}
        self.pull_of = {run.id: pull for run in self.runs if (pull := self._pull_of(run))}
        self.runs_of: dict[int, list[Run]] = defaultdict(list)  # a pull request's pushes, without the merge queue
        for run in self.runs:
            if run.id in self.pull_of and run.event != "merge_group":
                self.runs_of[self.pull_of[run.id].pull.number].append(run)

    def later_runs(self, run: Run) -> list[Run]:
        """Return the runs of that workflow and commit that were created after this one."""
        runs = self.runs_until(self.runs[-1].created, workflow=run.workflow, sha=run.sha)
        return list(takewhile(lambda other: other.id != run.id, runs))

    def runs_until(self, time: datetime, **filters: object) -> Iterator[Run]:
        """Yield runs, newest first. Each filter that is given is the value of one of a run's fields."""
        given = {field: value for field, value in filters.items() if value}

        def index() -> dict[tuple[object, ...], list[Run]]:
            grouped = defaultdict(list)
            for past in self.by_id.values():
                grouped[tuple(getattr(past.run, field) for field in given)].append(past.run)
            return grouped

        runs = self._once(tuple(given), index).get(tuple(given.values()), [])
        return (runs[at] for at in reversed(range(bisect_right(runs, time, key=lambda run: run.created))))

    def _pull_of(self, run: Run) -> PastPull | None:
        """Find the run's pull request by its branch. A run's own list is empty for a fork, and after a merge."""
        if run.queued_pull:
            return self.pulls.get(run.queued_pull)
        if not run.event.startswith("pull_request") and (run.event != "push" or run.branch == self.home.default_branch):
            return None
        fitting = [
            past
            for past in self.by_branch.get(run.branch, ())
            if past.pull.head_repository in (run.repository, None) and (not past.closed or run.created <= past.closed)
        ]
        return min(fitting, key=lambda past: past.pull.head_repository != run.repository, default=None)


def _landings(commits: Sequence[Commit], pushes: Iterable[Run]) -> list[datetime]:
    """Return when each commit reached the branch. It may be made long before it is pushed, but its run is not."""
    pushed = {run.sha: run.created for run in sorted(pushes, key=lambda run: run.created, reverse=True)}
    times: list[datetime] = []
    for commit in commits:
        times.append(min([pushed.get(commit.sha, commit.time), *times[-1:]]))
    return times
