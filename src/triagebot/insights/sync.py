"""Bring the history's lists up to date, asking only for what may have changed. Each step raises ApiError."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice, takewhile

from ..forge.github import past
from ..forge.github.client import PAGE
from ..forge.github.repository import Repository
from ..history.records import COMMIT, LISTED, PULL, RUN, TIP, Span
from ..history.store import History
from ..model.ci import Commit
from ..model.past import PastRun

SECOND = timedelta(seconds=1)
LAG = timedelta(minutes=10)  # a run may be listed late, and our clock may not be GitHub's
OVERLAP = timedelta(minutes=1)  # runs that were created together may be listed in any order
MOST_LISTED = 1_000  # by one search
RECHECKED_FAILURES = 2 * PAGE


class Sync:
    def __init__(self, repository: Repository, history: History, now: datetime) -> None:
        self._repository, self._history, self._now = repository, history, now

    def runs(self, since: datetime) -> None:
        """Newest first, so that a scan that is cut short has the recent ones."""
        known = [Span(max(each.start, since), each.end) for each in self._listed("runs") if each.end >= since]
        for gap in reversed(_gaps(known, Span(since, self._now + LAG))):
            self._list(gap)
        if known:
            # A re-run keeps its place in the list. One that failed again changes no count.
            span = Span(known[0].start, known[-1].end)
            failed = past.runs(self._repository, status="failure", created=past.between(span.start, span.end))
            self._keep(islice(failed, RECHECKED_FAILURES))
            held = [each for each in self._history.since(RUN, span.start) if each.run.created <= span.end]
            self._reconcile(span, [each for each in held if not each.deleted])

    def listed_since(self) -> datetime:
        """Every run from then until a few minutes ago is known."""
        spans = self._listed("runs")
        return spans[-1].start if spans and spans[-1].end >= self._now - 2 * LAG else self._now

    def pushes(self, branch: str) -> None:
        """A quiet branch's last runs may be older than the period."""
        self._keep(islice(past.runs(self._repository, branch=branch, event="push"), PAGE))

    def pulls(self, since: datetime) -> None:
        known = next((each for each in self._listed("pulls") if each.start <= since <= each.end), None)
        stop = known.end if known else since
        changed = takewhile(lambda each: each.updated >= stop, past.pulls(self._repository))
        newest = stop
        while page := list(islice(changed, PAGE)):
            self._history.put_all(PULL, ((each.pull.number, each.updated, each) for each in page))
            newest = max(newest, *(each.updated for each in page))
        self._mark("pulls", Span(stop, newest))

    def branch(self, name: str, since: datetime) -> None:
        """Its commits back to that time."""
        tip = self._keep_commits(name)
        self._history.put(TIP, name, tip)
        sha: str | None = tip
        while sha:
            if (found := self._history.get(COMMIT, sha)) is None:
                self._keep_commits(sha)
                found = self._history.get(COMMIT, sha)
            sha = found.parent if found and found.commit.time >= since else None

    def commits(self, branch: str, since: datetime) -> Iterator[Commit]:
        """Newest first, and at least a page. First parents only: a merged branch's commits were never its tip."""
        sha, count = self._history.get(TIP, branch), 0
        while sha and (found := self._history.get(COMMIT, sha)):
            yield found.commit
            count += 1
            sha = found.parent if found.commit.time >= since or count < PAGE else None

    def _keep_commits(self, ref: str) -> str:
        commits = past.commits(self._repository, ref)
        self._history.put_all(COMMIT, ((each.commit.sha, each.commit.time, each) for each in commits))
        return commits[0].commit.sha if commits else ""

    def _list(self, span: Span) -> set[int | str]:
        """A search ends at 1,000 runs, so the next begins where it ended. Returns the ids."""
        seen: set[int | str] = set()
        end = span.end
        while end >= span.start:
            search = islice(past.runs(self._repository, created=past.between(span.start, end)), MOST_LISTED)
            count, oldest = 0, end
            while page := list(islice(search, PAGE)):
                self._keep(page)
                seen.update(each.run.id for each in page)
                count, oldest = count + len(page), page[-1].run.created
                self._mark("runs", Span(oldest + OVERLAP, span.end))
            if count < MOST_LISTED:
                break
            end = oldest + OVERLAP if oldest + OVERLAP < end else min(oldest, end - SECOND)
        self._mark("runs", span)
        return seen

    def _reconcile(self, span: Span, held: list[PastRun]) -> None:
        """Finds the runs that have since finished, passed or been deleted, by halving a span whose counts are off."""
        middle = held[len(held) // 2].run.created if held else span.start
        if len(held) < PAGE or middle <= span.start:
            seen = self._list(span)
            self._keep(replace(each, deleted=True) for each in held if each.run.id not in seen)
        elif not self._counts_agree(span, held):
            self._reconcile(Span(middle, span.end), [each for each in held if each.run.created >= middle])
            self._reconcile(Span(span.start, middle - SECOND), [each for each in held if each.run.created < middle])

    def _counts_agree(self, span: Span, held: list[PastRun]) -> bool:
        results, created = [each.run.result for each in held], past.between(span.start, span.end)
        ours = {"success": results.count("passed"), "completed": len(results) - results.count("pending")}
        return all(past.count_runs(self._repository, status=status, created=created) == ours[status] for status in ours)

    def _keep(self, runs: Iterable[PastRun]) -> None:
        self._history.put_all(RUN, ((each.run.id, each.run.created, each) for each in runs))

    def _listed(self, what: str) -> tuple[Span, ...]:
        return self._history.get(LISTED, what) or ()

    def _mark(self, what: str, span: Span) -> None:
        span = Span(span.start, min(span.end, self._now - LAG))
        if span.start <= span.end:
            self._history.put(LISTED, what, _joined([*self._listed(what), span]))


def _joined(spans: list[Span]) -> tuple[Span, ...]:
    """Oldest first, with none touching another."""
    joined: list[Span] = []
    for span in sorted(spans, key=lambda each: each.start):
        if joined and span.start <= joined[-1].end + SECOND:
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end))
        else:
            joined.append(span)
    return tuple(joined)


def _gaps(known: list[Span], whole: Span) -> list[Span]:
    starts = [whole.start, *(each.end + SECOND for each in known)]
    ends = [*(each.start - SECOND for each in known), whole.end]
    return [Span(start, end) for start, end in zip(starts, ends, strict=True) if start <= end]
