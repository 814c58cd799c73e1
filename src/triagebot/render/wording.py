"""Words that the terminal and the comment share."""

import re
from collections import Counter

from ..knowledge import reads_as
from ..model.findings import TEST, Excerpt, Finding, Place
from ..model.report import WORST_FIRST, Cause, JudgedFinding, Link, Report, Ruling
from ..model.text import Safe, code, counted, shorten

MOST_RETRIED = 5
MOST_UNTESTED = 8


def label(ruling: Ruling) -> str:
    return f"{ruling.verdict}, {ruling.confidence}" if ruling.confidence else ruling.verdict


def heading(report: Report) -> str:
    """The answer, in a line. It never says that merging is safe."""
    where = " in this pull request" if report.pull else " in this run" if report.run else ""
    failed = [job for job in report.jobs if job.counts_as_failed]
    if failed and all(job.job.run.queued_pull for job in failed):
        where = " in the merge queue"
    if report.status == "new":
        new = sum(cause.ruling.verdict == "new" for cause in report.causes)
        new += sum(bool(job.ruling and job.ruling.verdict == "new" and not job.findings) for job in failed)
        return f"{counted(max(new, 1), 'cause')} {'looks' if new <= 1 else 'look'} new{where}"
    if report.status == "passing":
        return "No failures"
    if not failed:
        return "No failures so far" if report.status == "pending" else "No failures, but CI is not complete"
    if not is_all_excused(report):
        return "Some failures could not be judged"
    if report.run:
        return _nothing_new(report)
    subject = (
        "This failure is"
        if len(report.causes) == 1 and len(report.causes[0].jobs[0].findings) == 1
        else "These failures are"
    )
    subject = "The failures so far are" if report.status == "pending" else subject
    is_sure = all(job.ruling and job.ruling.confidence != "suspected" for job in failed)
    return f"{subject} {'not' if is_sure else 'probably not'} caused by this change"


def is_all_excused(report: Report) -> bool:
    """Return True if jobs failed, and each is flaky or upstream."""
    failed = [job for job in report.jobs if job.counts_as_failed]
    return bool(failed) and all(job.ruling and job.ruling.excuses for job in failed)


def why_not_green(report: Report) -> str:
    """Return one line for the commit status, which shows no code."""
    if is_all_excused(report) and (work := untested(report)):
        return f"Not this change's failure, but not tested: {work}".replace("`", "")
    return heading(report)


def _nothing_new(report: Report) -> str:
    """For a run of a branch, all of whose failures are excused."""
    rulings = [one.ruling for job in report.jobs if job.counts_as_failed for one in job.findings]
    seems = any(ruling.confidence == "suspected" for ruling in rulings)
    if any(map(report.needs_fixing, rulings)):
        return f"The branch {'seems to have been' if seems else 'was'} broken before this run"
    kind = "flakes" if all(ruling.verdict == "flaky" for ruling in rulings) else "known issues"
    return f"The failures {'may be' if seems else 'look like'} {kind}"


def untested(report: Report) -> str:
    """Return a list of what the excused failures left untested. It is empty if there is nothing."""
    work = list(dict.fromkeys(unmet.what for job in report.jobs for unmet in job.unmet))
    more = f"; and {len(work) - MOST_UNTESTED} more" if len(work) > MOST_UNTESTED else ""
    return f"{'; '.join(work[:MOST_UNTESTED])}{more}." if work else ""


def contributors_step(report: Report) -> str:
    """Return the one thing that a contributor can do about failures that are not theirs, and yet block them."""
    if report.status != "undecided" or report.run or report.accepted or not is_all_excused(report):
        return ""
    rulings = [job.ruling for job in report.jobs if job.counts_as_failed and job.ruling]
    if report.rerunning:
        return "Wait for the re-run."
    if fixed := next((ruling for ruling in rulings if ruling.fixed_upstream), None):
        return fixed.next_step
    if any(ruling.verdict == "flaky" for ruling in rulings):
        return "Re-run the failed jobs. If you cannot, ask a maintainer to comment `/triagebot rerun`."
    step = "Once the base branch is fixed, rebase or merge it."
    return (
        f"{step} To merge sooner, ask a maintainer for `/triagebot accept REASON`." if report.may_be_accepted else step
    )


def accepted(report: Report) -> str:
    if report.accepted is None:
        return ""
    return f"{code(report.accepted.by)} accepted these failures: {code(report.accepted.reason, 300)}."


def queue(report: Report) -> str:
    """The queue tests a commit of its own, so the pull request's checks can be green beside a red comment."""
    failed = [job for job in report.jobs if job.counts_as_failed]
    if not (queued := [job for job in failed if job.job.run.queued_pull]):
        return ""
    subject = "This" if len(queued) == len(failed) else counted(len(queued), "job")
    said = f"{subject} failed in the merge queue, which tests the change on top of those ahead of it."
    if len(queued) == len(failed):
        said += " The pull request's own checks do not show it."
    if others := others_in_queue(report):
        said += f" {counted(len(others), 'other queued pull request')} had the same failure, without this change."
    return said


def others_in_queue(report: Report) -> list[Link]:
    return list({link.label: link for job in report.jobs for link in job.others_in_queue}.values())


def retried(report: Report) -> str:
    jobs = {test: job.job.name for job in report.jobs for test in job.retried_tests}
    names = [f"{code(test)} in {code(job, 60)}" for test, job in jobs.items()]
    more = f", and {len(names) - MOST_RETRIED:,} more" if len(names) > MOST_RETRIED else ""
    return f"Passed only when retried: {', '.join(names[:MOST_RETRIED])}{more}." if names else ""


def brief(finding: Finding) -> str:
    """Its title, for a list. A test goes without its file, since the place stands beside it."""
    title = finding.title
    if finding.test and place_of(finding):
        title = re.sub(r"^`[^`\s]+\.\w+(?:::| [>›] )", "`", title)
    return re.sub(r"`([^`]*)`", lambda part: part[0] if part[1] == finding.file else code(Safe(part[1]), 70), title)


def place_of(finding: Finding) -> Place | None:
    """The project's own line that failed: the innermost of its stack, if it has one. Line 0 is the whole file."""
    file = finding.file if finding.path or not reads_as("library-place", finding.file or "") else None
    own = Place(file, next(iter(finding.file_lines), 0), finding.path) if file else None
    innermost = next(iter(finding.stack), None)
    return innermost if innermost and (innermost.path or not finding.path) else own


def spelled(place: Place, width: int = 200) -> str:
    """A long path loses its start, since its end says more."""
    path: str = place.path or place.file
    if len(path) > width:
        path = "…/" + (path[-width:].partition("/")[2] or path[-width:])
    return f"{path}:{place.line}" if place.line else path


def other_findings(cause: Cause) -> list[JudgedFinding]:
    """Beside a guess, other guesses are other readings of the same failure."""
    others = {one.finding.signature: one for job in cause.jobs for one in job.findings[1:]}.values()
    return [one for one in others if not (one.finding.guess and cause.finding.guess)]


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
    if finding and finding.category == TEST and (ruling.rule, ruling.confidence) == ("in-the-diff", "confirmed"):
        return "Check that edit, and run the test locally."
    advice = finding.advice if finding and (ruling.verdict == "new" or suspected_transient) else ""
    return advice or ruling.next_step or ("Nothing." if ruling.excuses else "Fix it, and push.")


def numbered(excerpt: Excerpt, width: int, around: int) -> list[tuple[bool, str]]:
    """Its lines behind their numbers, which also keep any from reading as a runner's command. True marks the cause."""
    digits, hidden = len(str(excerpt.last)), _runtime_frames(excerpt) - {excerpt.cause}
    kept = [line for line in enumerate(excerpt.lines, excerpt.first) if line[0] not in hidden]
    cause = sum(number < excerpt.cause for number, _ in kept)
    shown: list[tuple[bool, str]] = []
    for number, line in kept[max(cause - around, 0) : cause + around + 1]:
        if shown and number - 1 in hidden:
            shown.append((False, f"  {'':{digits}} | …"))
        is_cause = number == excerpt.cause
        text = f"{'>' if is_cause else ' '} {number:{digits}} | {line if is_cause else shorten(line, width)}"
        shown.append((is_cause, text.rstrip()))
    return shown


def _runtime_frames(excerpt: Excerpt) -> set[int]:
    """The lines of the standard library's and the test runner's frames, which are in any stack."""
    hidden, lines = set[int](), dict(enumerate(excerpt.lines, excerpt.first))
    for number, line in lines.items():
        if reads_as("runtime-frame-line", line):
            hidden.add(number)
            if reads_as("frame-below-its-function", line):
                hidden.add(number - 1)
            below = number + 1
            while reads_as("frame-above-its-source", line) and _indent(lines.get(below, "")) > _indent(line):
                hidden.add(below)
                below += 1
    return hidden


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
