"""Whether other pull requests in the merge queue had a failure too. It is said, but changes no verdict."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from itertools import islice

from ..forge import PAGE, ApiError, Forge
from ..model.ci import Attempt, Pull, Run
from ..model.findings import Diagnosis
from ..model.needs import FindingsOf, HoldsChange, JobsOf, Source
from ..model.report import Judgement, Link
from ..verdict.elsewhere import DAYS

MOST_RUNS = 3  # of other pull requests, for each workflow
MOST_LOGS = 4


def with_others_in_queue(jobs: Iterable[Judgement], pull: Pull, forge: Forge, source: Source) -> list[Judgement]:
    fetch, logs = cache(source.fetch), set[Attempt]()

    @cache
    def recent() -> list[Run]:
        try:
            return list(islice(forge.runs(event="merge_group", only_failed=True), PAGE))
        except ApiError:
            return []

    def has_it(attempt: Attempt, signature: str) -> bool:
        if len(logs) < MOST_LOGS:
            logs.add(attempt)
        read = fetch(FindingsOf(attempt, with_attachments=False)) if attempt in logs else None
        return isinstance(read, Diagnosis) and any(found.signature == signature for found in read.findings)

    def others(job: Judgement) -> tuple[Link, ...]:
        if not (job.job.run.queued_pull and job.counts_as_failed and job.headline) or job.headline.generic:
            return ()
        links = []
        for run in _ahead_of(job.job.run, pull, recent()):
            listed = fetch(JobsOf(run))
            attempts = [other.last for other in listed] if isinstance(listed, tuple) else []
            failed = [attempt for attempt in attempts if attempt.result == "failed"]
            failed = [attempt for attempt in failed if attempt.name == job.job.name] or failed[:1]
            same = next((attempt for attempt in failed if has_it(attempt, job.headline.signature)), None)
            if same and same.url and fetch(HoldsChange(run)) is False:
                links.append(Link(f"pull request {run.queued_pull}", same.url))
        return tuple(links)

    return [replace(job, others_in_queue=others(job)) for job in jobs]


def _ahead_of(own: Run, pull: Pull, runs: list[Run]) -> list[Run]:
    """The newest of each other pull request. One that was queued behind this one was tested with its code."""
    first = min(run.created for run in (own, *runs) if run.queued_pull == pull.number and run.created >= _since(own))
    newest: dict[int | None, Run] = {}
    for run in sorted(runs, key=lambda run: run.created, reverse=True):
        if run.workflow == own.workflow and run.result == "failed" and _since(own) <= run.created < first:
            newest.setdefault(run.queued_pull, run)
    return [run for number, run in newest.items() if number][:MOST_RUNS]


def _since(own: Run) -> datetime:
    return own.created - timedelta(days=DAYS)
