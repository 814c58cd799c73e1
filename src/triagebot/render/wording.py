"""Words that the terminal and the comment share."""

from collections import Counter

from ..model.findings import Excerpt, Finding
from ..model.report import WORST_FIRST, Report, Ruling
from ..model.text import counted, shorten

MOST_UNTESTED = 8


def label(ruling: Ruling) -> str:
    return f"{ruling.verdict}, {ruling.confidence}" if ruling.confidence else ruling.verdict


def heading(report: Report) -> str:
    """The answer, in a line. It never says that merging is safe."""
    where = " in this pull request" if report.pull else " in this run" if report.run else ""
    failed = [job for job in report.jobs if job.counts_as_failed]
    if report.status == "new":
        new = sum(cause.ruling.verdict == "new" for cause in report.causes)
        new += sum(bool(job.ruling and job.ruling.verdict == "new" and not job.findings) for job in failed)
        return f"{counted(max(new, 1), 'cause')} {'looks' if new <= 1 else 'look'} new{where}"
    if report.status == "passing":
        return "No failures"
    if not failed:
        return "No failures so far" if report.status == "pending" else "No failures, but CI is not complete"
    if report.run and all(job.ruling and job.ruling.excuses for job in failed):
        return _nothing_new(report)
    if report.status == "undecided":
        if untested(report) and all(job.ruling and job.ruling.excuses for job in failed):
            surely = all(job.ruling and job.ruling.confidence != "suspected" for job in failed)
            subject = "This failure" if len(report.causes) == 1 else "These failures"
            verb = "may not be" if not surely else "is not" if len(report.causes) == 1 else "are not"
            return f"{subject} {verb} yours, but your change was not fully tested"
        if all(job.ruling and job.ruling.excuses for job in failed):
            return "The failures may be unrelated, but that is not settled"
        return "Some failures could not be judged"
    return f"The failures {'so far ' if report.status == 'pending' else ''}look unrelated to this change"


def _nothing_new(report: Report) -> str:
    """For a run of a branch, all of whose failures are excused."""
    rulings = [one.ruling for job in report.jobs if job.counts_as_failed for one in job.findings]
    seems = any(ruling.confidence == "suspected" for ruling in rulings)
    if any(map(report.needs_fixing, rulings)):
        return f"The branch {'seems to have been' if seems else 'was'} broken before this run"
    kind = "flakes" if all(ruling.verdict == "flaky" for ruling in rulings) else "known issues"
    return f"The failures {'may be' if seems else 'look like'} {kind}"


def untested(report: Report) -> str:
    """What excused failures kept from running, and what would let it run."""
    work = list(dict.fromkeys(work for job in report.jobs if job.counts_as_failed for work in job.not_run))
    names = list(dict.fromkeys(undone.what for undone in work))
    more = f"; and {len(names) - MOST_UNTESTED} more" if len(names) > MOST_UNTESTED else ""
    flags = list(dict.fromkeys(undone.keep_going for undone in work if undone.keep_going))[:2]
    return " ".join([f"Did not run: {'; '.join(names[:MOST_UNTESTED])}{more}.", *flags]) if work else ""


def side_by_side(ruling: Ruling) -> list[str]:
    """The message here, and the similar one of another run."""
    sides = zip(("here: ", "there:"), ruling.sides or (), strict=False)
    return [
        f"{name if at == 0 else ' ' * 6} {line}" for name, text in sides for at, line in enumerate(text.split("\n"))
    ]


def tally(report: Report) -> str:
    """Such as "20 jobs failed: 18 new, 1 flaky, 1 unknown; 2 still running"."""
    jobs = [job for job in report.jobs if not job.ignored]
    verdicts = Counter(job.ruling.verdict for job in jobs if job.state == "failed" and job.ruling)
    states = Counter(job.state for job in jobs)
    kinds = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in WORST_FIRST if verdicts[verdict])
    parts = [
        f"{counted(states['failed'], 'job')} failed: {kinds}" if kinds else f"{counted(states['passed'], 'job')} passed"
    ]
    others = {
        "still running": states["pending"],
        "cancelled": states["cancelled"],
        "awaiting approval": states["awaiting-approval"],
        "only after a re-run": 0 if kinds else sum(job.state == "passed" and job.ruling is not None for job in jobs),
        "failed but ignored": sum(job.ignored and job.state == "failed" for job in report.jobs),
    }
    return "; ".join(parts + [f"{count} {what}" for what, count in others.items() if count])


def what_to_do(finding: Finding | None, ruling: Ruling) -> str:
    """A pattern's advice is for whoever must fix the failure, so an excuse gives only its own next step."""
    suspected_transient = finding and finding.transient and ruling.confidence == "suspected"
    advice = finding.advice if finding and (ruling.verdict == "new" or suspected_transient) else ""
    return advice or ruling.next_step or ("Nothing." if ruling.excuses else "Fix it, and push.")


def numbered(excerpt: Excerpt, width: int, around: int) -> list[tuple[bool, str]]:
    """Its lines behind their numbers, which also keep any from reading as a runner's command. True marks the cause."""
    digits = len(str(excerpt.last))
    return [
        (number == excerpt.cause, f"{'>' if number == excerpt.cause else ' '} {number:{digits}} | {shown}".rstrip())
        for number, line in enumerate(excerpt.lines, excerpt.first)
        if abs(number - excerpt.cause) <= around
        for shown in [line if number == excerpt.cause else shorten(line, width)]
    ]
