"""The sentences and phrases that the comment, the terminal and the commit status share."""

import re
from collections import Counter
from collections.abc import Iterable

from ..knowledge import reads_as
from ..model.findings import Finding, Place
from ..model.report import WORST_FIRST, Judgement, Link, Report, Ruling
from ..model.testnames import without_file
from ..model.text import Safe, at_most, code, counted
from .slots import filled

MOST_RETRIED = 5
MOST_UNTESTED = 8


# Whose failure is it?


def heading(report: Report) -> str:
    """Return the answer in one line. It follows from the verdicts alone, and never says that merging is safe."""
    if report.status == "new":
        return _new_causes(report)
    if report.status == "passing":
        return "No failures"
    if not report.failed:
        return "No failures so far" if report.status == "pending" else "No failures, but CI is not complete"
    if not report.is_all_excused:
        return "Some failures could not be judged"
    return _not_this_runs(report) if report.run else _not_this_changes(report)


def _new_causes(report: Report) -> str:
    count = sum(cause.ruling.verdict == "new" for cause in report.causes)
    count += sum(job.verdict == "new" and not job.findings for job in report.failed)
    said = f"{count:,} causes look new" if count > 1 else "1 cause looks new"
    if all(job.job.run.queued_pull for job in report.failed):
        return f"{said} in the merge queue"
    if report.pull:
        return f"{said} in this pull request"
    return f"{said} in this run" if report.run else said


def _not_this_changes(report: Report) -> str:
    if report.status == "pending":
        subject = "The failures so far are"
    elif len(report.causes) == 1 and len(report.causes[0].jobs[0].findings) == 1:
        subject = "This failure is"
    else:
        subject = "These failures are"
    is_sure = all(job.ruling and job.ruling.confidence != "suspected" for job in report.failed)
    return f"{subject} {'not' if is_sure else 'probably not'} caused by this change"


def _not_this_runs(report: Report) -> str:
    rulings = [one.ruling for job in report.failed for one in job.findings]
    is_sure = all(ruling.confidence != "suspected" for ruling in rulings)
    if any(ruling.is_inherited for ruling in rulings):
        return f"The branch {'was' if is_sure else 'seems to have been'} broken before this run"
    kind = "flakes" if all(ruling.verdict == "flaky" for ruling in rulings) else "known issues"
    return f"The failures {'look like' if is_sure else 'may be'} {kind}"


def tally(report: Report) -> str:
    """Count the jobs, as in "20 jobs failed: 18 new, 1 flaky, 1 unknown; 2 still running"."""
    jobs = [job for job in report.jobs if not job.ignored]
    states, verdicts = Counter(job.state for job in jobs), Counter(job.verdict for job in report.failed)
    kinds = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in WORST_FIRST if verdicts[verdict])
    first = (
        f"{counted(states['failed'], 'job')} failed: {kinds}" if kinds else f"{counted(states['passed'], 'job')} passed"
    )
    others = {
        "still running": states["pending"],
        "cancelled": states["cancelled"],
        "awaiting approval": states["awaiting-approval"],
        "only after a re-run": 0 if kinds else sum(job.state == "passed" and job.ruling is not None for job in jobs),
        "let pass by the gate": sum(bool(job.job.last.excused_by_gate) for job in jobs),
        "failed but ignored": sum(job.ignored and job.state == "failed" for job in report.jobs),
    }
    return "; ".join([first, *(f"{count} {what}" for what, count in others.items() if count)])


# May the change merge?


def untested(jobs: Iterable[Judgement]) -> list[str]:
    """Return a short list of the work that the jobs' excused failures left untested."""
    return at_most(list(dict.fromkeys(unmet.what for job in jobs for unmet in job.unmet)), MOST_UNTESTED)


def why_not_green(report: Report) -> str:
    """Return one line for the commit status, which cannot show code."""
    if report.is_all_excused and (work := untested(filled(report).jobs)):
        return f"Not this change's failure, but not tested: {'; '.join(work)}.".replace("`", "")
    return heading(report)


def contributors_step(report: Report) -> str:
    """Return the one thing that a contributor can do if none of the failures is theirs, or else an empty string."""
    # A job that `gate` let pass blocks nobody.
    rulings = [job.ruling for job in report.failed if job.ruling and not job.job.last.excused_by_gate]
    if not rulings or not report.is_all_excused:
        return ""
    if report.rerunning:
        return "Wait for the re-run."
    if fixed := next((ruling for ruling in rulings if ruling.fixed_upstream), None):
        return fixed.next_step
    if any(ruling.verdict == "flaky" for ruling in rulings):
        ask = " If you cannot, ask a maintainer to comment `/triagebot rerun`." if report.pull else ""
        return f"Re-run the failed jobs.{ask}"
    ask = " To merge sooner, ask a maintainer for `/triagebot accept REASON`." if report.may_be_accepted else ""
    return f"Once the base branch is fixed, rebase or merge it.{ask}"


def accepted(report: Report) -> str:
    if report.accepted is None:
        return ""
    return f"{code(report.accepted.by)} accepted these failures: {code(report.accepted.reason, 300)}."


# Further remarks


def queue(report: Report) -> str:
    """Say which failures are the merge queue's, since the pull request's own checks can be green beside them."""
    queued = [job for job in report.failed if job.job.run.queued_pull]
    if not queued:
        return ""
    where = "in the merge queue, which tests the change on top of those ahead of it"
    if len(queued) == len(report.failed):
        said = f"This failed {where}. The pull request's own checks do not show it."
    else:
        said = f"{counted(len(queued), 'job')} failed {where}."
    if others := others_in_queue(report):
        said += f" {counted(len(others), 'other queued pull request')} had the same failure, without this change."
    return said


def others_in_queue(report: Report) -> list[Link]:
    return list({link.label: link for job in report.jobs for link in job.others_in_queue}.values())


def retried(report: Report) -> str:
    jobs = {test: job.job.name for job in report.jobs for test in job.retried_tests}
    names = [f"{code(test)} in {code(job, 60)}" for test, job in jobs.items()]
    return f"Passed only when retried: {', '.join(at_most(names, MOST_RETRIED))}." if names else ""


# One failure


def label(ruling: Ruling) -> str:
    return f"{ruling.verdict}, {ruling.confidence}" if ruling.confidence else ruling.verdict


def brief(finding: Finding) -> str:
    """Shorten the finding's title for a list. A test loses its file, since the list shows the place beside it."""

    def shortened(quoted: re.Match[str]) -> str:
        text = quoted[1]
        if quoted.start() == 0 and finding.test and place_of(finding):
            text = without_file(text)
        return quoted[0] if text == finding.file else code(Safe(text), 70)

    return re.sub(r"`([^`]*)`", shortened, finding.title)


def place_of(finding: Finding) -> Place | None:
    """Return the project's own line that failed, which is the innermost of any stack. Line 0 is the whole file."""
    if finding.stack and (finding.stack[0].path or not finding.path):
        return finding.stack[0]
    if not finding.file or (not finding.path and reads_as("library-place", finding.file)):
        return None
    return Place(finding.file, next(iter(finding.file_lines), 0), finding.path)


def spelled(place: Place, width: int = 200) -> str:
    """Return `path:line`. A long path loses its start, since its end says more."""
    path: str = place.path or place.file
    if len(path) > width:
        path = "…/" + (path[-width:].partition("/")[2] or path[-width:])
    return f"{path}:{place.line}" if place.line else path


def side_by_side(ruling: Ruling) -> list[str]:
    """Return the lines of this run's message, and below them those of another run's similar message."""
    if ruling.sides is None:
        return []
    here, there = (text.replace("\n", "\n       ") for text in ruling.sides)
    return f"here:  {here}\nthere: {there}".split("\n")
