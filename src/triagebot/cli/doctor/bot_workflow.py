"""Checks of the workflow that runs the bot."""

import re
from collections.abc import Iterator
from itertools import islice

from ...forge import PAGE
from ...forge.github import workflows
from ...forge.github.config import Config
from ...forge.github.hosts import is_enterprise_server
from ...forge.github.owners import Owners
from ...forge.github.repository import Repository
from ...forge.github.workflows import WorkflowFile
from ...model.ci import Home
from ...model.text import code
from ...redact import redact
from ...settings import Settings
from ..init import PLACEHOLDER, WAITING_MINUTES
from .check import Check, WorkflowFiles, mistaken

INIT_AGAIN = "Run `triagebot init --force`, and merge the result."
START_AFRESH = "Delete the file, run `triagebot init --uses OWNER/REPO@REF`, and merge the result."
UNFOLLOW = "Remove that entry from `workflows`."


def checks(repository: Repository, workflow_files: WorkflowFiles, config: Config, home: Home) -> Iterator[Check]:
    files, mistakes = workflow_files.read
    yield from map(mistaken, mistakes)
    bots = [file for file in files if file.bot_jobs]
    if not bots:
        text = f"No workflow on {home.default_branch} runs triagebot."
        yield Check("FAIL", text, "Run `triagebot init --uses OWNER/REPO@REF`, and merge the file that it writes.")
    elif config.settings.issues:
        yield from _issues(repository, bots)
    for bot in bots:
        problems = [
            *_following(bot, [file for file in files if file not in bots], config.settings),
            *_shared_schedule(repository, bot),
            *(problem for job in bot.bot_jobs for problem in _job(bot, job, config.settings, home)),
            *_action(repository, bot),
            *_last_run(repository, bot),
        ]
        yield from dict.fromkeys(problems)
        if all(problem.outcome != "FAIL" for problem in problems):
            yield Check("ok", f"{bot.path} fits this repository's workflows and settings.")


def _issues(repository: Repository, bots: list[WorkflowFile]) -> Iterator[Check]:
    keepers = [(bot, job) for bot in bots for job in bot.bot_jobs if _keeps_issues(bot, job)]
    events = {event for bot, _ in keepers for event in bot.events}
    if "workflow_run" not in events:
        fix = f"{INIT_AGAIN} If you removed the job `branch`, delete the file first."
        yield Check("FAIL", "`issues: true` is set, but no job runs the bot for the default branch.", fix)
    elif "schedule" not in events:
        yield Check("warn", "`issues: true` is set, but with no schedule flakes get no issue.", INIT_AGAIN)
    if not all(bot.gives_a_token(job) for bot, job in keepers) and Owners.on_default_branch(repository).names_a_team:
        fix = "Post the Action's `break` outputs in the team's chat, or give it a personal token with `read:org`."
        yield Check("warn", "CODEOWNERS names teams, and an issue written with a workflow's token notifies none.", fix)


def _following(bot: WorkflowFile, others: list[WorkflowFile], settings: Settings) -> Iterator[Check]:
    if bot.is_only_scheduled:
        return
    if "workflow_run" not in bot.events:
        if bot.runs_for_pulls:
            yield Check("warn", f"{bot.path} cannot comment on a fork's pull request.", "Use `triagebot init` instead.")
        else:
            yield Check("FAIL", f"Nothing starts {bot.path} when a pull request's CI ends.", START_AFRESH)
        return
    for file in others:
        name = code(redact(file.name))
        if file.runs_for_pulls and not bot.follows(file.name):
            yield Check("FAIL", f"It does not follow {name}, which runs for pull requests.", INIT_AGAIN)
        elif settings.issues and file.runs_for_a_branch and not bot.follows(file.name):
            yield Check("warn", f"It does not follow {name}, whose breaks get no issue.", INIT_AGAIN)
    for entry in bot.followed:
        if entry == bot.name:
            yield Check("FAIL", "It follows itself, so GitHub rejects it.", UNFOLLOW)
        elif not any(workflows.matches(entry, file.name) for file in others):
            yield Check("warn", f"It follows {code(redact(entry))}, which matches no workflow's name.", UNFOLLOW)


def _shared_schedule(repository: Repository, bot: WorkflowFile) -> Iterator[Check]:
    if "schedule" in bot.events and not bot.is_only_scheduled and not repository.is_private():
        text = f"{bot.path} has a schedule, so GitHub turns all of it off after 60 days without activity."
        yield Check("FAIL", text, "Move the schedule to a file of its own, as `triagebot init --force` does.")


def _job(bot: WorkflowFile, job: str, settings: Settings, home: Home) -> Iterator[Check]:
    name, needed = code(redact(job)), _permissions_needed(bot, job, settings)
    granted = {permission: bot.level(job, permission) for permission in needed}
    lacking = ", ".join(f"`{key}: {level}`" for key, level in needed.items() if granted[key] not in (level, "write"))
    if bot.gives_a_token(job):
        writes = ", ".join(f"`{key}: write`" for key, level in needed.items() if level == "write")
        text = f"The job {name} is given a token, whose permissions cannot be seen from here."
        yield Check("warn", text, f"Make sure that it has {writes}." if writes else "")
    elif None in granted.values():
        text = f"The job {name} names no permissions, and by default may only read."
        yield Check("warn", text, f"Give it {lacking}.")
    elif lacking:
        fix = f"{INIT_AGAIN} If you have edited its `permissions`, add that by hand."
        yield Check("FAIL", f"The job {name} lacks {lacking}.", fix)
    if needed.get("statuses") == "write" and (minutes := bot.minutes_allowed(job)) and minutes < WAITING_MINUTES // 2:
        text = f"The job {name} has only {minutes} minutes to wait for a re-run, so the status may stay pending."
        yield Check("warn", text, f"Set its `timeout-minutes` to {WAITING_MINUTES}.")
    if is_enterprise_server(home.host.removeprefix("api.")) and str(bot.jobs[job].get("runs-on")).endswith("-latest"):
        text = "It asks for one of GitHub's own runners, and Enterprise Server has none."
        yield Check("warn", text, "Put the label of a runner of yours in `runs-on`.")


def _permissions_needed(bot: WorkflowFile, job: str, settings: Settings) -> dict[str, str]:
    needed = dict.fromkeys(("actions", "checks", "contents", "issues", "pull-requests"), "read")
    if settings.issues and _keeps_issues(bot, job):
        needed["issues"] = "write"
    if _is_for_the_branch(bot, job):
        return needed
    takes_commands = "/triagebot" in str(bot.jobs[job].get("if"))
    return needed | {
        "actions": "write" if settings.rerun or takes_commands else "read",
        "checks": "write" if settings.annotations else "read",
        "pull-requests": "write",
        "statuses": "write" if settings.status else "read",
    }


def _is_for_the_branch(bot: WorkflowFile, job: str) -> bool:
    return bot.is_only_scheduled or "== github.event.repository.default_branch" in str(bot.jobs[job].get("if"))


def _keeps_issues(bot: WorkflowFile, job: str) -> bool:
    """Return True if the job runs when the default branch's CI ends, as one does that asks for no pull request."""
    takes_all = not re.search(r"pull_request|/triagebot", str(bot.jobs[job].get("if")))
    return bool({"workflow_run", "schedule"} & bot.events.keys()) and (takes_all or _is_for_the_branch(bot, job))


def _action(repository: Repository, bot: WorkflowFile) -> Iterator[Check]:
    fix = "Run `triagebot init --force --uses OWNER/REPO@REF`, and merge the result."
    for uses in bot.actions_used:
        place, _, ref = uses.partition("@")
        if uses == PLACEHOLDER:
            yield Check("FAIL", f"It still holds the placeholder {PLACEHOLDER}.", fix)
        elif ref and not Repository(repository.client, "/".join(place.split("/")[:2])).has_commit(ref):
            yield Check("warn", f"The Action {code(redact(uses))} does not exist, or your token cannot see it.", fix)


def _last_run(repository: Repository, bot: WorkflowFile) -> Iterator[Check]:
    workflow, state = repository.workflow(bot.path) or (None, "active")
    if state != "active":
        why = ", after 60 days without activity" if state == "disabled_inactivity" else ""
        yield Check("FAIL", f"{bot.path} is disabled{why}.", "Enable it in the Actions tab.")
    if workflow and "workflow_run" in bot.events:
        runs = islice(repository.runs(workflow), PAGE)
        last = next((run for run in runs if run.result in ("passed", "failed")), None)
        if last and last.result == "failed":
            yield Check("FAIL", "Its last run failed.", f"Read why at {last.url}")
