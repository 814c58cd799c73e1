"""From judged jobs to the report: its status, and its causes."""

from collections.abc import Sequence

from ..model.ci import Pull
from ..model.report import WEAKEST_FIRST, Cause, JudgedFinding, Judgement, Report, Status


def summarise(
    jobs: Sequence[Judgement], pull: Pull | None = None, notes: Sequence[str] = (), whole: bool = True
) -> Report:
    """`whole` is False where some of the pull request's jobs could not be listed."""
    return Report(status=_status(jobs, whole), jobs=tuple(jobs), causes=_causes(jobs), pull=pull, notes=tuple(notes))


def _status(jobs: Sequence[Judgement], whole: bool) -> Status:
    counted = [job for job in jobs if not job.ignored]
    if any(job.state == "failed" and job.ruling and job.ruling.verdict == "new" for job in counted):
        return "new"
    if not whole or any(map(_is_undecided, counted)):
        return "undecided"
    if not jobs or any(job.state == "pending" for job in counted):
        return "pending"
    return "excused" if any(job.state == "failed" for job in counted) else "passing"


def _is_undecided(job: Judgement) -> bool:
    if job.state == "failed":
        return not job.ruling or not job.ruling.excuses or job.ruling.confidence == "suspected" or bool(job.not_run)
    return job.state in ("cancelled", "awaiting-approval")


def _causes(jobs: Sequence[Judgement]) -> tuple[Cause, ...]:
    groups: dict[str, list[tuple[JudgedFinding, Judgement]]] = {}
    for job in jobs:
        if job.findings and job.ruling and not job.is_gate and not job.ignored:
            headline = JudgedFinding(job.findings[0].finding, job.ruling)
            groups.setdefault(headline.finding.signature, []).append((headline, job))
    causes = []
    for group in groups.values():
        group.sort(key=lambda each: (each[1].state != "failed", each[0].ruling.severity))
        causes.append(Cause(group[0][0].finding, group[0][0].ruling, tuple(job for _, job in group)))
    return tuple(sorted(causes, key=_importance))


def _importance(cause: Cause) -> tuple[int, ...]:
    return cause.ruling.severity, cause.finding.generic, -WEAKEST_FIRST.index(cause.ruling.confidence), -len(cause.jobs)
