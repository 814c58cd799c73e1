"""Bring the history's lists up to date, asking only for what may have changed. Each step raises ApiError."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice, takewhile

from ..forge import PAGE
from ..forge.github.repository import Repository
from ..forge.github.shapes import stamp
from ..model.ci import Commit, PastRun, Run
from .records import COMMIT, LISTED, PULL, RUN, TIP, Span
from .store import History

SECOND = timedelta(seconds=1)
LAG = timedelta(minutes=10)  # a run may be listed late, and our clock may not be GitHub's
OVERLAP = timedelta(minutes=1)  # runs that were created together may be listed in any order
MOST_LISTED = 1_000  # by one search
RECHECKED_FAILURES = 2 * PAGE
MOST_OF_A_BRANCH = 5 * PAGE  # for each event


class Sync:
    def __init__(self, repository: Repository, history: History, now: datetime) -> None:
        self._repository, self._history, self._now = repository, history, now

    def runs(self, since: datetime) -> None:
        """List the runs, newest first, so that a scan that is cut short has the recent ones."""
        known = [Span(max(span.start, since), span.end) for span in self._listed("runs") if span.end >= since]
        for gap in reversed(_gaps(known, Span(since, self._now + LAG))):
            self._list(gap)
        if known:
            # A re-run keeps its place in the list. One that failed again changes no count.
            span = Span(known[0].start, known[-1].end)
            failed = self._repository.past_runs(status="failure", created=_between(span.start, span.end))
            self._keep(islice(failed, RECHECKED_FAILURES))
            held = [past for past in self._history.since(RUN, span.start) if past.run.created <= span.end]
            self._reconcile(span, [past for past in held if not past.deleted])

    def listed_since(self) -> datetime:
        """Return the time from which every run is known, up to a few minutes ago."""
        spans = self._listed("runs")
        return spans[-1].start if spans and spans[-1].end >= self._now - 2 * LAG else self._now

    def pushes(self, branch: str) -> None:
        """List the branch's last pushes, which on a quiet branch may be older than the period."""
        self._keep(islice(self._repository.past_runs(branch=branch, event="push"), PAGE))

    def branch_runs(self, branch: str, since: datetime, ended: Run) -> None:
        """List one branch's runs, in place of `runs` where only that branch matters."""
        for event in ("push", "schedule", "workflow_dispatch"):
            runs = islice(self._repository.past_runs(branch=branch, event=event), MOST_OF_A_BRANCH)
            while page := list(islice(runs, PAGE)):
                self._keep(page)
                if page[-1].run.created < since:
                    break
        listed = self._history.get(RUN, ended.id)
        is_running = listed and listed.run.attempts == ended.attempts and listed.run.result == "pending"
        if not listed or listed.run.attempts < ended.attempts or is_running:  # the list lags behind the event
            self._keep([PastRun(ended, self._now)])

    def pulls(self, since: datetime) -> None:
        known = next((span for span in self._listed("pulls") if span.start <= since <= span.end), None)
        stop = known.end if known else since
        changed = takewhile(lambda past: past.updated >= stop, self._repository.past_pulls())
        newest = stop
        while page := list(islice(changed, PAGE)):
            self._history.put_all(PULL, ((past.pull.number, past.updated, past) for past in page))
            newest = max(newest, *(past.updated for past in page))
        self._mark("pulls", Span(stop, newest))

    def branch(self, name: str, since: datetime) -> None:
        """List the branch's commits back to that time."""
        tip = self._keep_commits(name)
        self._history.put(TIP, name, tip)
        sha: str | None = tip
        while sha:
            if (found := self._history.get(COMMIT, sha)) is None:
                self._keep_commits(sha)
                found = self._history.get(COMMIT, sha)
            sha = found.parent if found and found.commit.time >= since else None

    def commits(self, branch: str, since: datetime) -> Iterator[Commit]:
        """Yield at least a page of commits, newest first. Only first parents were ever the branch's tip."""
        sha, count = self._history.get(TIP, branch), 0
        while sha and (found := self._history.get(COMMIT, sha)):
            yield found.commit
            count += 1
            sha = found.parent if found.commit.time >= since or count < PAGE else None

    def _keep_commits(self, ref: str) -> str:
        commits = self._repository.past_commits(ref)
        self._history.put_all(COMMIT, ((past.commit.sha, past.commit.time, past) for past in commits))
        return commits[0].commit.sha if commits else ""

    def _list(self, span: Span) -> set[int | str]:
        """List the span's runs, and return their ids. A search ends at 1,000, so the next begins where it ended."""
        seen: set[int | str] = set()
        end = span.end
        while end >= span.start:
            search = islice(self._repository.past_runs(created=_between(span.start, end)), MOST_LISTED)
            count, oldest = 0, end
            while page := list(islice(search, PAGE)):
                self._keep(page)
                seen.update(past.run.id for past in page)
                count, oldest = count + len(page), page[-1].run.created
                self._mark("runs", Span(oldest + OVERLAP, span.end))
            if count < MOST_LISTED:
                break
            end = oldest + OVERLAP if oldest + OVERLAP < end else min(oldest, end - SECOND)
        self._mark("runs", span)
        return seen

    def _reconcile(self, span: Span, held: list[PastRun]) -> None:
        """Find the runs that have since finished, passed or been deleted, by halving a span whose counts are off."""
        middle = held[len(held) // 2].run.created if held else span.start
        if len(held) < PAGE or middle <= span.start:
            seen = self._list(span)
            self._keep(replace(past, deleted=True) for past in held if past.run.id not in seen)
        elif not self._counts_agree(span, held):
            self._reconcile(Span(middle, span.end), [past for past in held if past.run.created >= middle])
            self._reconcile(Span(span.start, middle - SECOND), [past for past in held if past.run.created < middle])

    def _counts_agree(self, span: Span, held: list[PastRun]) -> bool:
        results, created = [past.run.result for past in held], _between(span.start, span.end)
        ours = {"success": results.count("passed"), "completed": len(results) - results.count("pending")}
        return all(self._repository.count_runs(status=status, created=created) == ours[status] for status in ours)

    def _keep(self, runs: Iterable[PastRun]) -> None:
        self._history.put_all(RUN, ((past.run.id, past.run.created, past) for past in runs))

    def _listed(self, what: str) -> tuple[Span, ...]:
        return self._history.get(LISTED, what) or ()

    def _mark(self, what: str, span: Span) -> None:
        span = Span(span.start, min(span.end, self._now - LAG))
        if span.start <= span.end:
            self._history.put(LISTED, what, _joined([*self._listed(what), span]))


def _joined(spans: list[Span]) -> tuple[Span, ...]:
    """Join the spans that touch, and return them oldest first."""
    joined: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if joined and span.start <= joined[-1].end + SECOND:
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end))
        else:
            joined.append(span)
    return tuple(joined)


def _gaps(known: list[Span], whole: Span) -> list[Span]:
    starts = [whole.start, *(span.end + SECOND for span in known)]
    ends = [*(span.start - SECOND for span in known), whole.end]
    return [Span(start, end) for start, end in zip(starts, ends, strict=True) if start <= end]


def _between(start: datetime, end: datetime) -> str:
    """Return a value for the `created` filter. Both ends count."""
    return f"{stamp(start)}..{stamp(end)}"
