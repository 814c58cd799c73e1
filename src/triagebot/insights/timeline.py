"""A repository's runs, and which branch or pull request each was for."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from ..forge.github.listing import NOT_THE_COMMITS
from ..forge.github.source import BASE_EVENTS
from ..model.ci import Commit, Run, Workflow
from ..model.past import Home, PastPull, PastRun

MERGING = timedelta(minutes=1)  # a merge may be recorded after its commit is on the branch


class Branch:
    """Its commits and their runs. Both are newest first, so a lower index is later."""

    def __init__(self, name: str, commits: Sequence[Commit], runs: Iterable[Run], home: Home) -> None:
        self.name, self.commits = name, tuple(commits)
        self.ages = {commit.sha: age for age, commit in enumerate(commits)}
        own = [run for run in runs if run.sha in self.ages and _is_base_run(run, home)]
        own.sort(key=lambda run: (self.ages[run.sha], -run.created.timestamp()))
        self.runs: dict[Workflow, list[Run]] = defaultdict(list)
        for run in own:
            self.runs[run.workflow].append(run)
        self.run_ids = {run.id for run in own}
        self.landed = _landings(commits, [run for run in own if run.event == "push" and run.branch == name])

    def tip_at(self, time: datetime) -> int:
        """The age of the commit that was its newest then."""
        return bisect_left(self.landed, -time.timestamp(), key=lambda landed: -landed.timestamp())

    def merge_of(self, past: PastPull) -> int | None:
        """The age of the oldest commit that may hold the pull request."""
        if not past.pull.merged:
            return None
        return self.ages.get(past.became or "", self.tip_at(past.pull.merged - MERGING) - 1)

    def commit(self, run: Run) -> Commit:
        return self.commits[self.ages[run.sha]]


class Timeline:
    def __init__(self, home: Home, runs: Iterable[PastRun], pulls: Iterable[PastPull]) -> None:
        records = [each for each in runs if each.run.event not in NOT_THE_COMMITS]
        self.home = home
        self.runs = [each.run for each in records]  # oldest first
        self.updated = {each.run.id: each.updated for each in records}
        self.pulls = {each.pull.number: each for each in sorted(pulls, key=lambda each: each.created)}
        self.by_branch: dict[str | None, list[PastPull]] = defaultdict(list)
        self.by_base: dict[str, list[PastPull]] = defaultdict(list)
        for each in self.pulls.values():
            self.by_branch[each.pull.branch].append(each)
            self.by_base[each.pull.base_branch].append(each)
        self.first_base_run = {str(run.branch): run.created for run in reversed(self.runs) if _is_base_run(run, home)}
        self.pull_of = {run.id: pull for run in self.runs if (pull := self._pull_of(run))}
        self.runs_of: dict[int, list[Run]] = defaultdict(list)  # a pull request's pushes, without the merge queue
        self.pull_runs: dict[Workflow, list[Run]] = defaultdict(list)
        for run in self.runs:
            if run.id in self.pull_of and run.event != "merge_group":
                self.runs_of[self.pull_of[run.id].pull.number].append(run)
            if run.event == "pull_request":
                self.pull_runs[run.workflow].append(run)

    def _pull_of(self, run: Run) -> PastPull | None:
        """A run's own `pull_requests` is empty for a fork, and after a merge. Branch names get reused."""
        if run.event == "merge_group":
            entry = re.search(r"/pr-(\d+)-", run.branch or "")
            return self.pulls.get(int(entry[1])) if entry else None
        if not run.event.startswith("pull_request") and (run.event != "push" or run.branch == self.home.default_branch):
            return None
        fitting = [
            each
            for each in self.by_branch.get(run.branch, ())
            if each.pull.head_repository in (run.repository, None) and (not each.closed or run.created <= each.closed)
        ]
        return min(fitting, key=lambda each: each.pull.head_repository != run.repository, default=None)


def is_troubled(run: Run) -> bool:
    """Whether a job of it may have failed. Listing the jobs of all the others would cost most of the quota."""
    return run.attempts > 1 or run.result in ("failed", "cancelled")


def _is_base_run(run: Run, home: Home) -> bool:
    return run.event in BASE_EVENTS and run.repository == home.id


def _landings(commits: Sequence[Commit], pushes: Iterable[Run]) -> list[datetime]:
    """When each commit reached the branch: a commit may be made long before it is pushed, but its run is not."""
    pushed = {run.sha: run.created for run in sorted(pushes, key=lambda run: run.created, reverse=True)}
    times: list[datetime] = []
    for commit in commits:
        times.append(min([pushed.get(commit.sha, commit.time), *times[-1:]]))
    return times
