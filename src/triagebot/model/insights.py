"""What `report` and `backtest` found."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from math import prod
from typing import Literal

from .ci import Attempt, Commit, Home, Result
from .findings import Finding, KnownIssue
from .report import EXCUSES, Confidence, Link, Ruling, Verdict
from .text import Safe

GRID_COMMITS = 30

WhyUnsettled = Literal["runner-lost", "ignored", "continue-on-error", "running", "cancelled"]


def in_natural_order(name: str) -> str:
    """Return a sort key that puts shard 2 before shard 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name)


@dataclass(frozen=True, kw_only=True)
class Sampled:
    """How far the jobs that passed were read, for the tests that were retried in them."""

    logs: int = 0
    unread_logs: int = 0  # in the runs whose jobs were listed
    unlisted_runs: int = 0
    unread_jobs: tuple[Safe, ...] = ()  # the jobs of which no log at all was read

    @property
    def is_whole(self) -> bool:
        return not self.unread_logs and not self.unlisted_runs


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """The period that was asked for, and how much of it was read."""

    home: Home
    since: datetime
    until: datetime
    covered_since: datetime  # every run from then on was read
    runs: int
    unread_logs: int = 0
    sampled: Sampled = Sampled()
    stopped: str | None = None  # why the scan ended early
    notes: tuple[str, ...] = ()

    @property
    def complete(self) -> bool:
        return not self.stopped and self.covered_since <= self.since

    @property
    def is_whole(self) -> bool:
        """Return True if every failed job was read, so that a failure that was not seen did not happen."""
        return self.complete and self.runs > 0 and not self.unread_logs


@dataclass(frozen=True)
class FailedAttempt:
    attempt: Attempt
    pull: int | None = None
    passed_on_rerun: bool = False  # or in a later run of the same commit
    retried: bool = False  # the test failed and then passed within the job, so it did not fail the job

    @property
    def passed_later(self) -> bool:
        return self.passed_on_rerun or self.retried

    @property
    def time(self) -> datetime:
        return self.attempt.ended or self.attempt.run.created

    @property
    def minutes(self) -> float:
        started, ended = self.attempt.started, self.attempt.ended
        return max((ended - started).total_seconds() / 60, 0) if started and ended and not self.retried else 0


@dataclass(frozen=True, kw_only=True)
class Recurring:
    """A finding, and the attempts that had it."""

    finding: Finding
    failures: tuple[FailedAttempt, ...]  # oldest first
    tests: tuple[Safe, ...] = ()  # all that it stands for: one test, its parameters, or those that one cause fails
    path: Safe | None = None  # its file in the repository, if that is certain
    owners: tuple[str, ...] = ()  # of that path

    @property
    def jobs(self) -> list[Safe]:
        return sorted({failure.attempt.name for failure in self.failures}, key=in_natural_order)

    @property
    def pulls(self) -> list[int]:
        return sorted({failure.pull for failure in self.failures if failure.pull})


@dataclass(frozen=True, kw_only=True)
class Break(Recurring):
    since: Commit  # the first commit that is known to fail this way
    last_good: Commit | None = None  # the nearest commit before it that is known not to
    suspects: tuple[Commit, ...] = ()  # the commits after `last_good` up to `since`, newest first
    merged: tuple[tuple[str, tuple[int, ...]], ...] = ()  # suspects, with the pull requests that brought them
    unfinished: bool = False  # the run of its newest failure goes on, or is being re-run

    @property
    def passed_before(self) -> bool:
        """Return True if an earlier run of the same commit was free of it, so that no commit is to blame."""
        return self.last_good == self.since


@dataclass(frozen=True, kw_only=True)
class Reach:
    """How widely a flake hits. What happened in the runs that were not read is estimated from those that were."""

    runs: float
    chances: float  # the runs in which one of its jobs ran
    pulls: Mapping[int, float]  # by number: 1 if it was seen there, or else how likely it is to have been hit
    sample: tuple[int, int] | None = None  # if `runs` is an estimate: it was retried in so many logs of so many
    chances_are_estimated: bool = False

    @property
    def rate(self) -> float:
        return self.runs / self.chances

    @property
    def pulls_hit(self) -> float:
        return sum(self.pulls.values())

    @property
    def is_estimate(self) -> bool:
        return self.sample is not None or self.chances_are_estimated


@dataclass(frozen=True, kw_only=True)
class Flake(Recurring):
    """One flaky test, whatever its messages, or one flaky failure that names no test."""

    test: Safe | None
    messages: tuple[tuple[Safe, int], ...]  # with the times that each was seen, the commonest first
    confidence: Confidence
    reach: Reach
    failing_now: bool = False  # once, on the default branch
    broken_now: bool = False  # its test also has a real break there, which a quarantine would hide
    quarantine: KnownIssue | None = None  # the one that is in force
    expired_quarantine: KnownIssue | None = None
    draft: str | None = None  # a pattern file that would quarantine it

    @property
    def retries(self) -> int:
        return sum(failure.retried for failure in self.failures)

    @property
    def minutes(self) -> float:
        return sum(failure.minutes for failure in self.failures)


@dataclass(frozen=True, kw_only=True)
class Quarantine:
    issue: KnownIssue
    tests: tuple[Safe, ...]  # globs
    failures: tuple[FailedAttempt, ...]  # of those tests, oldest first
    state: Literal["failing", "quiet", "unknown"]  # in the period
    expired: bool


@dataclass(frozen=True, kw_only=True)
class Unrecognised(Recurring):
    command: str  # drafts a pattern for it


@dataclass(frozen=True)
class Unsettled:
    """A job on the default branch whose newest attempt neither passed nor counts as a break."""

    attempt: Attempt
    why: WhyUnsettled


@dataclass(frozen=True)
class Cell:
    state: Result | Literal["flaky", "retried", "timed-out", "runner-lost", "unread"]
    url: str | None = None
    failures: tuple[Safe, ...] = ()  # the tests, or else the lines

    @property
    def is_trouble(self) -> bool:
        return self.state in ("failed", "flaky", "retried", "timed-out", "runner-lost")


@dataclass(frozen=True)
class GridRow:
    workflow: Safe
    job: Safe
    cells: tuple[Cell | None, ...]  # one for each commit
    ignored: bool = False


@dataclass(frozen=True)
class Grid:
    commits: tuple[Commit, ...]  # newest first
    rows: tuple[GridRow, ...]
    older: int = 0  # commits of the period that are left out


@dataclass(frozen=True, kw_only=True)
class Health:
    coverage: Coverage
    branch_known: bool  # the default branch has recent runs, and they could be read
    other_ci_unread: str | None  # why it is not known what other services say of its newest commit
    broken: tuple[Break, ...]
    unsettled: tuple[Unsettled, ...]
    flaky: tuple[Flake, ...]
    earlier: tuple[Recurring, ...]  # the default branch's other failures in the period, newest first
    quarantined: tuple[Quarantine, ...]
    unrecognised: tuple[Unrecognised, ...]
    grid: Grid

    @property
    def flakes_known(self) -> bool:
        """Return True if the number of flakes means something: some were found, or everything was read."""
        return bool(self.flaky) or self.coverage.is_whole

    @property
    def minutes_lost(self) -> float:
        """Return the minutes of the jobs that flakes failed. A job that two flakes hit counts once."""
        lost = (failure for flake in self.flaky for failure in flake.failures if not failure.retried)
        return sum({failure.attempt.id: failure.minutes for failure in lost}.values())

    @property
    def pulls_hit(self) -> float:
        """Estimate how many pull requests flakes hit. One that two flakes hit counts once."""
        odds = [flake.reach.pulls for flake in self.flaky]
        return sum(1 - prod(1 - each.get(pull, 0) for each in odds) for pull in set().union(*odds))


@dataclass(frozen=True)
class Outcome:
    """What a failure turned out to be."""

    verdict: Literal["new", "flaky", "upstream"]
    reason: str
    evidence: tuple[Link, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Replay:
    """One past failure: what the bot would have said, and what happened."""

    pull: int
    attempt: Attempt
    ruling: Ruling
    headline: Finding | None
    outcome: Outcome | None
    stayed_red: bool = False  # it was not re-run
    blockers: tuple[str, ...] = ()  # what kept it from being green: a verdict, or the names of conditions

    @property
    def is_wrong_excuse(self) -> bool:
        return self.ruling.verdict in EXCUSES and self.outcome is not None and self.outcome.verdict == "new"


@dataclass(frozen=True)
class Agreement:
    verdict: Verdict
    cases: int
    agreed: int
    disagreed: int
    unsettled: int


@dataclass(frozen=True)
class Backtest:
    coverage: Coverage
    cases: tuple[Replay, ...]  # newest first

    @property
    def wrong_excuses(self) -> list[Replay]:
        return [case for case in self.cases if case.is_wrong_excuse]

    @property
    def red_pulls(self) -> dict[int, set[str]]:
        """Return what blocked each red pull request, on the last of its pushes that stayed red."""
        red = sorted((case for case in self.cases if case.stayed_red), key=lambda case: case.attempt.run.created)
        last_push = {case.pull: case.attempt.run.sha for case in red}
        blockers: dict[int, set[str]] = {pull: set() for pull in last_push}
        for case in red:
            if case.attempt.run.sha == last_push[case.pull]:
                blockers[case.pull].update(case.blockers)
        return blockers

    @property
    def unblocked(self) -> int:
        return sum(not blockers for blockers in self.red_pulls.values())

    @property
    def blocked_by(self) -> dict[str, int]:
        """Count the pull requests that each thing blocked, the commonest first. A new failure outweighs the rest."""
        each = (["new"] if "new" in blockers else sorted(blockers) for blockers in self.red_pulls.values())
        return dict(Counter(blocker for blockers in each for blocker in blockers).most_common())

    def agreement(self, verdict: Verdict) -> Agreement:
        """Compare one verdict with the outcomes. `unknown` claims nothing, so it neither agrees nor disagrees."""
        outcomes = [case.outcome for case in self.cases if case.ruling.verdict == verdict]
        settled = [outcome.verdict for outcome in outcomes if outcome]
        agreed = sum(outcome == verdict for outcome in settled)
        disagreed = 0 if verdict == "unknown" else len(settled) - agreed
        return Agreement(verdict, len(outcomes), agreed, disagreed, len(outcomes) - len(settled))
