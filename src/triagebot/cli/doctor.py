"""`triagebot doctor`: check a repository's set-up, as GitHub has it. It only reads."""

import argparse
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import Literal

from jinja2 import Environment, TemplateSyntaxError

from .. import api
from ..authoring.review import WrittenFile, review
from ..diagnosis import Scanner
from ..forge import NOT_THE_COMMITS, PAGE, ApiError, other_ci_run
from ..forge.github import workflows
from ..forge.github.client import unreadable
from ..forge.github.config import TEMPLATE, Config
from ..forge.github.hosts import is_enterprise_server
from ..forge.github.issues import KNOWN_LABEL
from ..forge.github.logs import JobLogs
from ..forge.github.owners import Owners
from ..forge.github.repository import Repository
from ..forge.github.workflows import WorkflowFile
from ..model.ci import Attempt, Home
from ..model.errors import InputError
from ..model.needs import FindingsOf
from ..model.text import code, counted
from ..patterns.library import REPOSITORY_FOLDER, SUFFIXES, Library
from ..redact import redact
from ..settings import Settings, parse_settings
from . import checkout, console, options, references
from .init import PLACEHOLDER, WAITING_MINUTES

INIT_AGAIN = "Run `triagebot init --force`, and merge the result."
START_AFRESH = "Delete the file, run `triagebot init --uses OWNER/REPO@REF`, and merge the result."
UNFOLLOW = "Remove that entry from `workflows`."
RUNS_TRIED = 3  # for a log


@dataclass(frozen=True)
class Check:
    outcome: Literal["ok", "FAIL", "warn"]
    text: str
    fix: str = ""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repository", nargs="?", metavar="OWNER/REPO", help="or its URL (default: this clone's)")
    parser.epilog = f"It exits 1 if a check fails. {options.TOKEN_HELP}"


def run(arguments: argparse.Namespace) -> int:
    remote = references.repository(arguments.repository)
    project = api.connect(remote.name, checkout.login(remote.host))
    repository, config = project.repository, project.config
    try:
        home = repository.home()
    except ApiError as error:
        raise unreadable(remote.name, error, "contents: read") from None
    console.show(redact(f"Checking {home.name}, as it is on {home.default_branch}.") + "\n")
    sections = {
        "Your token (the workflow has its own)": _token(repository, home),
        "Settings and patterns": _own_files(repository, config),
        "The workflow": _workflow(repository, config, home),
        "Logs": _log(repository),
    }
    outcomes = [outcome for title, checks in sections.items() for outcome in _show(title, checks)]
    troubles = {"failed check": outcomes.count("FAIL"), "warning": outcomes.count("warn")}
    tally = ", ".join(counted(count, what) for what, count in troubles.items() if count)
    console.show(f"\n{tally or 'All is well'}. Nothing was written, so writing was not tried.\n")
    return int("FAIL" in outcomes)


def _show(title: str, checks: Iterator[Check]) -> Iterator[str]:
    """Print each check as it is made, and yield its outcome. A request that fails ends its section."""
    console.show(f"\n{title}\n")
    while True:
        try:
            check = next(checks, None)
        except ApiError as error:
            fix = "Correct the token, as above." if error.for_permission else unreadable(title, error, "").fix
            check = Check("FAIL", f"This could not be checked: {error}.", fix)
        if check is None:
            return
        lines = check.text.split("\n")
        if check.fix:
            lines.append(f"Fix: {check.fix}")
        console.show(f"  {check.outcome:4}  " + "\n        ".join(map(redact, lines)) + "\n")
        yield check.outcome


def _token(repository: Repository, home: Home) -> Iterator[Check]:
    tip = other_ci_run(home.default_branch, datetime.now(UTC))
    probes: dict[str, tuple[str, Callable[[], object]]] = {
        "runs": ("actions: read", lambda: repository.count_runs()),
        "pull requests": ("pull-requests: read", lambda: next(repository.pulls(state="open"), None)),
        "commits": ("contents: read", lambda: repository.commits(home.default_branch)),
        "issues": ("issues: read", lambda: repository.open_issues(KNOWN_LABEL)),
        "statuses": ("statuses: read", lambda: repository.statuses(tip)),
        "checks": ("checks: read", lambda: repository.check_runs(tip.sha)),
    }
    readable = []
    for what, (permission, probe) in probes.items():
        try:
            probe()
            readable.append(what)
        except ApiError as error:
            if error.status == 409:  # an empty repository
                yield Check("warn", f"There are no {what} yet.")
            elif what != "issues" or error.status not in (404, 410):  # they are turned off
                fix = "Use another token." if "fine-grained" in str(error) else unreadable(what, error, permission).fix
                yield Check("FAIL", f"It cannot read {what}: {error}.", fix)
    if readable:
        yield Check("ok", f"It can read {', '.join(readable)}.")


def _own_files(repository: Repository, config: Config) -> Iterator[Check]:
    if path := config.settings_path:
        try:
            parse_settings(path, repository.file(path))
            yield Check("ok", f"{path} is sound.")
        except InputError as mistake:
            yield _mistaken(mistake)
    elif config.is_sound:
        yield Check("ok", "There are no settings, so the defaults hold.")
    yield from _patterns(repository, config.pattern_paths)
    try:
        Environment().parse(config.template or "")
    except TemplateSyntaxError as error:
        yield Check("FAIL", f"{REPOSITORY_FOLDER}/{TEMPLATE}:{error.lineno}: {error.message}", "Correct the template.")
    for note in config.notes:
        yield Check("FAIL", note, "Correct the token, as above, or try again later.")
    config.notes.clear()
    if config.known_issues:
        yield Check("ok", f"{counted(len(config.known_issues), 'known issue')} in force.")
    for note in config.notes:
        yield Check("warn", note, f"Look at the open issues labelled {KNOWN_LABEL}.")


def _patterns(repository: Repository, paths: list[str]) -> Iterator[Check]:
    files = []
    for path in paths:
        try:
            files.append(WrittenFile.read(path, repository.file(path)))
        except InputError as mistake:
            yield _mistaken(mistake)
    remarks = list(review(files, [], datetime.now(UTC).date())) if files else []
    for remark in remarks:
        text = f"{remark.file}:{remark.line}: {remark.subject}: {remark.problem.message}"
        yield Check("FAIL" if remark.problem.fails else "warn", " ".join(text.split()), remark.problem.fix)
    if files and not any(remark.problem.fails for remark in remarks):
        count = sum(len(written.file.patterns) for written in files)
        yield Check("ok", f"{counted(count, 'pattern')} passed `triagebot patterns test`.")


def _mistaken(mistake: InputError) -> Check:
    return Check("FAIL", mistake.problem, mistake.fix or "Correct it.")


def _workflow(repository: Repository, config: Config, home: Home) -> Iterator[Check]:
    files = []
    for path in _workflow_paths(repository):
        try:
            files.append(WorkflowFile.read(path, repository.file(path)))
        except InputError as mistake:
            yield _mistaken(mistake)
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


def _workflow_paths(repository: Repository) -> list[str]:
    try:
        return [f"{workflows.FOLDER}/{name}" for name in repository.folder(workflows.FOLDER) if name.endswith(SUFFIXES)]
    except ApiError as error:
        if error.status != 404:
            raise
        return []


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
        if file.runs_for_pulls and not bot.follows(file.name):
            yield Check(
                "FAIL", f"It does not follow {code(redact(file.name))}, which runs for pull requests.", INIT_AGAIN
            )
        elif settings.issues and file.runs_for_a_branch and not bot.follows(file.name):
            yield Check("warn", f"It does not follow {code(redact(file.name))}, whose breaks get no issue.", INIT_AGAIN)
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
        yield Check("warn", text, writes and f"Make sure that it has {writes}.")
    elif None in granted.values():
        yield Check(
            "warn", f"The job {name} names no permissions, and by default may only read.", f"Give it {lacking}."
        )
    elif lacking:
        yield Check(
            "FAIL",
            f"The job {name} lacks {lacking}.",
            f"{INIT_AGAIN} If you have edited its `permissions`, add that by hand.",
        )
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
    """A job whose condition does not ask for a pull request also runs when the default branch's CI ends."""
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
        last = next(
            (run for run in islice(repository.runs(workflow), PAGE) if run.result in ("passed", "failed")), None
        )
        if last and last.result == "failed":
            yield Check("FAIL", "Its last run failed.", f"Read why at {last.url}")


def _log(repository: Repository) -> Iterator[Check]:
    """Read one log: a failed job's if there is one, since that also shows what is made of it."""
    runs = [run for run in islice(repository.runs(), PAGE) if run.event not in NOT_THE_COMMITS]
    runs = sorted((run for run in runs if run.result in ("failed", "passed")), key=lambda run: run.result != "failed")
    logs, problem = JobLogs(repository, lambda: Scanner(Library([]))), None
    for run in runs[:RUNS_TRIED]:
        ended = [job.last for job in repository.jobs(run) if job.kind == "job" and job.last.result == run.result]
        if attempt := max(ended, key=lambda attempt: bool(attempt.steps), default=None):
            try:
                yield _read(logs, attempt)
                return
            except ApiError as error:
                problem = Check("FAIL", f"The log of {attempt.url} could not be read: {error}.", _log_fix(error))
    yield problem or Check("warn", "No job has ended lately, so no log was tried.", "Run CI once, and then this again.")


def _read(logs: JobLogs, attempt: Attempt) -> Check:
    diagnosis, name = logs.diagnosis(FindingsOf(attempt, with_attachments=False)), code(attempt.name)
    if diagnosis.unread:
        raise ApiError(diagnosis.unread)
    findings = diagnosis.findings if attempt.result == "failed" else ()
    found = f" It failed with {code(findings[0].text, limit=100)}." if findings else ""
    return Check("ok", f"The log of {name} was downloaded and read.{found}")


def _log_fix(error: ApiError) -> str:
    if error.for_permission:
        return "Give the token the permission `actions: read`."
    if error.status in (404, 410):
        return "Run CI once, and then this again. If logs expire early, keep them longer in the repository's settings."
    return "Logs come from another host than the API. Let it through your proxy or firewall, or try again later."
