"""Judge every job, fetching evidence only when a rule asks for it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..model.ci import Job
from ..model.needs import Need, Source
from ..model.report import Judgement
from ..verdict import Evidence, Policy, Wanted, judge

Mapper = Callable[[Callable[[Need[Any]], Any], list[Need[Any]]], Iterable[Any]]


def judge_all(
    evidence: Evidence, source: Source, policy: Policy, mapper: Mapper = map, jobs: Sequence[Job] | None = None
) -> list[Judgement]:
    """Return the judgements of `jobs`, or of all the jobs, in order.

    Each round judges what it can, and then fetches only the most urgent of what the other jobs want. So if requests run
    out, it is the history that goes unread.
    """
    jobs = evidence.jobs if jobs is None else jobs
    judged: dict[int, Judgement] = {}
    while len(judged) < len(jobs):
        waiting: list[Wanted] = []
        for index, job in enumerate(jobs):
            if index not in judged:
                outcome = judge(job, evidence, policy)
                if isinstance(outcome, Wanted):
                    waiting.append(outcome)
                else:
                    judged[index] = outcome
        urgency = min((wanted.urgency for wanted in waiting), default=None)
        needs = list(dict.fromkeys(need for wanted in waiting if wanted.urgency == urgency for need in wanted.needs))
        evidence.facts.update(zip(needs, mapper(source.fetch, needs), strict=True))
    return [judged[index] for index in sorted(judged)]
