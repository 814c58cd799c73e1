"""What the Action does for the default branch: a summary of a run that failed and, if asked for, the issues."""

from .. import api
from ..model.ci import Run
from ..render import wording
from . import runner
from .events import Request
from .runner import Say


def handle_branch(project: api.Project, request: Request, say: Say) -> None:
    """Update the issues, and then summarise the run. In the other order, the summary could spend the quota."""
    run = request.branch_run
    try:
        if project.config.settings.issues:
            from .issues import keep_issues  # slow to import, and no pull request needs it

            keep_issues(api.connect(project.repository.name), project.config.settings, run, say)
        elif not run:
            say(f"Nothing to do: {request.why_none}.")
    finally:
        if run:
            _summarise(project, run, say)


def _summarise(project: api.Project, run: Run, say: Say) -> None:
    if run.result == "passed":
        say("The run of the default branch passed.")
        runner.add_to_summary(f"The run of {run.sha[:7]} on the default branch passed.")
        return
    report = api.triage_run(project, run, say)
    runner.add_to_summary(api.comment(project, report, with_template=False))
    say(f"{wording.heading(report)}. As of {run.sha[:7]}, {wording.tally(report)}.")
