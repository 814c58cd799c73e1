"""Whether other pull requests in the merge queue had a failure too. It is said, but changes no verdict."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from functools import cache, cached_property
from itertools import islice

from ..forge import PAGE, ApiError, Forge
from ..model.ci import Attempt, Pull, Run
from ..model.findings import Diagnosis
from ..model.needs import FindingsOf, HoldsChange, JobsOf, Source
from ..model.report import Judgement, Link
from ..verdict.elsewhere import DAYS

MOST_RUNS = 3  # of other pull requests, for each workflow
MOST_LOGS = 3


def with_others_in_queue(jobs: Iterable[Judgement], pull: Pull, forge: Forge, source: Source) -> list[Judgement]:
    queue = _Queue(pull, forge, source)
    return [replace(job, others_in_queue=queue.others_with_failure_of(job)) for job in jobs]


class _Queue:
    """Searches the merge queue's other turns for a failure. What cannot be fetched is passed over."""

    def __init__(self, pull: Pull, forge: Forge, source: Source) -> None:
        self._pull, self._forge, self._read = pull, forge, set[Attempt]()
        self._fetch, self._merge_base = cache(source.fetch), cache(forge.merge_base)

    def others_with_failure_of(self, job: Judgement) -> tuple[Link, ...]:
        own, headline, links = job.job.run, job.headline, []
        if not (own.queued_pull and job.counts_as_failed and headline) or headline.generic:
            return ()
        for run in self._nearest(own):
            same = next((one for one in self._failures(run, job.job.name) if self._has(one, headline.signature)), None)
            if same and same.url and not self._holds_change(run, own):
                links.append(Link(f"pull request {run.queued_pull}", same.url))
        return tuple(links)

    @cached_property
    def _failed_runs(self) -> list[Run]:
        try:
            runs = islice(self._forge.runs(event="merge_group", only_failed=True), PAGE)
            return [run for run in runs if run.queued_pull and run.result == "failed"]
        except ApiError:
            return []

    def _nearest(self, own: Run) -> list[Run]:
        """Return a failed run for each of a few other pull requests, the nearest in time first."""
        nearest: dict[int | None, Run] = {}
        for run in sorted(self._failed_runs, key=lambda run: abs(run.created - own.created)):
            is_near = abs(run.created - own.created) <= timedelta(days=DAYS)
            if is_near and run.workflow == own.workflow and run.queued_pull != self._pull.number:
                nearest.setdefault(run.queued_pull, run)
        return list(nearest.values())[:MOST_RUNS]

    def _failures(self, run: Run, name: str) -> list[Attempt]:
        """Return the failure of the job of that name in the run, or else of one other job."""
        jobs = self._fetch(JobsOf(run))
        failed = [job.last for job in jobs if job.last.result == "failed"] if isinstance(jobs, tuple) else []
        return [attempt for attempt in failed if attempt.name == name] or failed[:1]

    def _has(self, attempt: Attempt, signature: str) -> bool:
        """Return True if the attempt has that failure. Only a few logs are ever read."""
        if len(self._read) < MOST_LOGS:
            self._read.add(attempt)
        read = self._fetch(FindingsOf(attempt, with_attachments=False)) if attempt in self._read else None
        return isinstance(read, Diagnosis) and any(found.signature == signature for found in read.findings)

    def _holds_change(self, run: Run, own: Run) -> bool:
        """Return True if the run may hold this change, as a turn that was queued behind it does, even if squashed."""
        turns = [turn for turn in (own, *self._failed_runs) if turn.queued_pull == self._pull.number]
        before = max(
            (turn for turn in turns if turn.created <= run.created), key=lambda turn: turn.created, default=None
        )
        try:
            if before and self._merge_base(before.sha, run.sha) == before.sha:
                return True
        except ApiError:
            return True
        return self._fetch(HoldsChange(run)) is not False
