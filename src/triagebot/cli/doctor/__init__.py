"""`triagebot doctor`: check a repository's set-up, as GitHub has it. It only reads."""

import argparse
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import islice

from jinja2 import Environment, TemplateSyntaxError

from ... import api
from ...authoring.review import WrittenFile, review
from ...diagnosis import Scanner
from ...forge import NOT_THE_COMMITS, PAGE, ApiError, other_ci_run
from ...forge.github.client import unreadable
from ...forge.github.config import TEMPLATE, Config
from ...forge.github.issues import KNOWN_LABEL
from ...forge.github.logs import JobLogs
from ...forge.github.repository import Repository
from ...model.ci import Attempt, Home
from ...model.errors import InputError
from ...model.needs import FindingsOf
from ...model.text import code, counted
from ...patterns.library import REPOSITORY_FOLDER, Library
from ...redact import redact
from ...settings import parse_settings
from .. import checkout, console, options, references
from . import bot_workflow, green
from .check import Check, WorkflowFiles, mistaken

RUNS_TRIED = 3  # for a log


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
    workflow_files = WorkflowFiles(repository)
    sections = {
        "Your token (the workflow has its own)": _token(repository, home),
        "Settings and patterns": _own_files(repository, config),
        "The workflow": bot_workflow.checks(repository, workflow_files, config, home),
        "Can a failure that the base has too go green?": green.checks(workflow_files, config.settings, home),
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
            lines += f"{'To allow it' if check.outcome == 'no' else 'Fix'}: {check.fix}".split("\n")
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
            yield mistaken(mistake)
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
            yield mistaken(mistake)
    remarks = list(review(files, [], datetime.now(UTC).date())) if files else []
    for remark in remarks:
        text = f"{remark.file}:{remark.line}: {remark.subject}: {remark.problem.message}"
        yield Check("FAIL" if remark.problem.fails else "warn", " ".join(text.split()), remark.problem.fix)
    if files and not any(remark.problem.fails for remark in remarks):
        count = sum(len(written.file.patterns) for written in files)
        yield Check("ok", f"{counted(count, 'pattern')} passed `triagebot patterns test`.")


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
