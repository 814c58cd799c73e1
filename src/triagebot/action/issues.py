"""With `issues: true`: keep an issue for each break of the default branch, and for each costly flake."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import islice

from .. import api
from ..forge import PAGE, ApiError, is_base_run
from ..forge.github.issues import Issues
from ..forge.github.writes import ACTIONS_BOT
from ..insights.issues import LONG_AGO, MOST_IN_A_DAY, QUIET, awaits_its_end, is_alike, plan_for_breaks, plan_for_flakes
from ..insights.survey import Survey
from ..model.ci import Run
from ..model.errors import TriageError
from ..model.issues import IssuePlan, OwnIssue, Statement
from ..model.text import counted
from ..render.announcements import Announcement, began, ended
from ..render.insight_issues import issue_text, issue_title
from ..settings import Settings
from . import runner
from .runner import Say

SCAN_REQUESTS = 500  # for the daily scan: half of a workflow token's hourly quota
WRITE_RESERVE = 30

_REFUSALS = {
    403: "No issue was written, since the token cannot. Give the job `issues: write`: run `triagebot init --force`.",
    410: "No issue was written, since this repository has issues turned off.",
}


def keep_issues(project: api.Project, settings: Settings, just_ended: Run | None, say: Say) -> None:
    """Bring the issues of breaks up to date, and on a schedule those of flakes too.

    Every call covers all workflows, since GitHub drops a waiting run when another joins its concurrency group.
    """

    def tell(sentence: str) -> None:
        say(sentence)
        runner.add_to_summary(sentence + "\n")

    issues = Issues(project.repository, runner.given("comment-author") or ACTIONS_BOT)
    now = datetime.now(UTC)
    news: list[Announcement] = []
    try:
        known = issues.open()
        breaks = (issue for issue in (*known, *issues.last_closed()) if awaits_its_end(issue, now))
        if just_ended and not any(breaks) and _is_green(project, just_ended):
            return
        known += _closed(issues, now, only_breaks=just_ended is not None)

        budget = project.repository.client.budget
        budget.requests = max(settings.max_requests, 0 if just_ended else SCAN_REQUESTS) + WRITE_RESERVE
        budget.seconds = settings.max_seconds
        with budget.reserving(WRITE_RESERVE), api.survey_for_issues(project, QUIET, say, just_ended) as survey:
            if doubt := survey.archive.config.doubt:
                raise ApiError(doubt)
            plans = [plan_for_breaks(survey, known)]
            if just_ended is None:
                plans.append(plan_for_flakes(survey, known))
        if survey.archive.stopped:
            tell(f"Not everything was read, because {survey.archive.stopped}.")
        for plan in plans:
            news.extend(_carry_out(plan, issues, survey, tell))
    except ApiError as error:
        if not error.for_permission and error.status != 410:
            raise TriageError(f"the issues could not be kept up to date: {error}.", "Try again later.") from None
        tell(_REFUSALS[error.status])
    finally:  # what was written will not be news next time, even if a later write failed
        runner.write_break_outputs(news)


def _closed(issues: Issues, now: datetime, only_breaks: bool) -> Iterator[OwnIssue]:
    """Yield the closed issues. Asking who closed one costs a request, so it is done only where it can matter."""
    for issue in issues.closed():
        if issue.subject.kind == "break" or not only_breaks:
            is_recent = issue.closed is not None and issue.closed > now - LONG_AGO
            yield issues.with_closer(issue) if is_recent and not issue.subject.resolved else issue


def _is_green(project: api.Project, just_ended: Run) -> bool:
    """Return True if every workflow's newest run on the branch passed. That is usual, and costs one request."""
    recent = project.repository.runs(branch=just_ended.branch, since=datetime.now(UTC) - timedelta(days=1))
    newest: dict[object, Run] = {}
    for run in islice(recent, PAGE):
        if is_base_run(run, just_ended.repository or 0) and run.result != "pending":
            newest.setdefault((run.workflow, run.event), run)
    return all(run.result in ("passed", "skipped") for run in (just_ended, *newest.values()))


def _carry_out(plan: IssuePlan, issues: Issues, survey: Survey, say: Say) -> Iterator[Announcement]:
    """Write the issues, and yield each break that began or ended."""
    home = survey.archive.home
    for statement in plan.statements:
        issue = _write(statement, issues, survey, say)
        if statement.began:
            yield began(statement.began, issue, home)
    for issue in plan.to_close:
        issues.close(issue, _why_closed(issue))
        say(f"Marked {issue.url} as over." if issue.closed else f"Closed {issue.url}.")
        if issue.subject.kind == "break":
            yield ended(issue, home)
    if plan.held_back:
        say(f"{counted(plan.held_back, 'issue')} must wait: at most {MOST_IN_A_DAY} of a kind are opened in a day.")


def _write(statement: Statement, issues: Issues, survey: Survey, say: Say) -> OwnIssue:
    home, shards = survey.archive.home, survey.archive.shards
    issue, subject = statement.issue, statement.subject
    title, text = issue_title(statement, home), issue_text(statement, home)
    if issue is None:
        issue = issues.create(subject, title, text, partial(is_alike, subject, shards=shards))
        say(f"Opened {issue.url}.")
    elif issues.update(issue, subject, title, text):
        say(f"{'Reopened' if issue.closed else 'Edited'} {issue.url}.")
    return issue


def _why_closed(issue: OwnIssue) -> str:
    if issue.subject.kind == "break":
        return f"Its jobs have passed since, were removed or ignored, or have been in no run for {QUIET.days} days."
    quiet = f"It has not been seen for {QUIET.days} days."
    return f"{quiet} Its quarantine has ended." if issue.is_known_issue else quiet
