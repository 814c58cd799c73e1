"""`triagebot gate`: run the tests, and pass if only quarantined ones failed."""

import argparse
import os
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO

from .. import api
from ..action.events import request_of
from ..action.runner import read_event
from ..diagnosis import Scanner
from ..forge import ApiError
from ..logs.files import CHUNK, log_files
from ..model.diff import Diff
from ..model.errors import InputError, TriageError
from ..model.known import Absent, Known, Unavailable
from ..model.text import counted
from ..patterns.library import Library, PatternFile, local_paths, read_files
from ..triage import gate
from ..triage.files import read_diff, scan_file
from . import child, console

CANNOT_RUN, NOT_FOUND = 126, 127  # as a shell exits
MOST_OBJECTIONS = 10

_WITH_A_PULL_REQUEST = ("pull_request", "pull_request_target", "merge_group")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [--patterns PATH] [--artifacts DIR] [--passing LOG] [--diff FILE] -- COMMAND..."
    repeatable = partial(parser.add_argument, action="append", default=[], type=Path)
    repeatable("--patterns", metavar="PATH", help="more quarantines: a YAML file or a folder (repeatable)")
    repeatable("--artifacts", metavar="DIR", help="where the command writes test reports or dumps (repeatable)")
    repeatable("--passing", type=str, metavar="LOG", help="its output from a run that passed (repeatable)")
    parser.add_argument("--diff", type=Path, metavar="FILE", help="the change, in place of the pull request's")
    parser.add_argument("command", nargs=argparse.REMAINDER, metavar="COMMAND", help="the tests' command")


def run(arguments: argparse.Namespace) -> int:
    command = arguments.command[arguments.command[:1] == ["--"] :]
    if not command:
        raise InputError("no command was given.", "Try `triagebot gate -- pytest`.")
    before = gate.stamps(arguments.artifacts)
    with tempfile.TemporaryFile(buffering=0) as log:
        try:
            ended = child.run(command, log)
        except OSError as error:
            _say(f"error: `{command[0]}` could not be run: {error.strerror}.\n  For a script, use `sh -c 'SCRIPT'`.")
            return NOT_FOUND if isinstance(error, FileNotFoundError) else CANNOT_RUN
        if ended.exit_code == 0:
            return 0
        decision = _decide(arguments, command, ended, log, before)
    _report(decision, ended.exit_code)
    return 0 if decision.passes else ended.exit_code


def _decide(
    arguments: argparse.Namespace, command: list[str], ended: child.Ended, log: IO[bytes], before: gate.Stamps
) -> gate.Decision:
    """Whatever goes wrong here, the command's own exit code stands."""
    if ended.doubt:
        return gate.Decision(objections=(f"Nothing can be excused: {ended.doubt}.",))
    try:
        files = read_files(local_paths(arguments.patterns))
        issues, diff = _from_github()
        scanner = Scanner(Library([*files, *issues], datetime.now(UTC).date()))
        log.seek(0)
        failed = gate.FailedRun(
            command=command,
            exit_code=ended.exit_code,
            output=iter(partial(log.read, CHUNK), b""),
            attachments=gate.written_since(before, arguments.artifacts),
            job=os.environ.get("GITHUB_JOB"),
            passing=[scan_file(passed, scanner) for name in arguments.passing for passed in log_files(name)],
        )
        return gate.decide(failed, scanner, read_diff(arguments.diff) if arguments.diff else diff)
    except TriageError as error:
        return gate.Decision(objections=(f"Nothing can be excused: {error}",))
    except Exception as error:
        if os.environ.get("TRIAGEBOT_DEBUG"):
            raise
        return gate.Decision(objections=(f"Internal failure ({type(error).__name__}: {error}). Please report it.",))


def _from_github() -> tuple[list[PatternFile], Known[Diff]]:
    """The known issues, and the change. A run that is for no pull request has none."""
    for_pull = os.environ.get("GITHUB_EVENT_NAME") in _WITH_A_PULL_REQUEST
    if not (os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN")):
        return [], Unavailable("the step has no GITHUB_TOKEN") if for_pull else Absent()
    if not os.environ.get("GITHUB_EVENT_NAME"):
        return [], Absent()
    event = read_event()
    project = api.connect(event.repository)
    issues = project.config.known_issues
    for note in project.config.notes:
        _say(note)
    if not for_pull:
        return issues, Absent()
    try:
        request = request_of(event, project)
        return issues, project.repository.diff(request.pulls[0]) if request.pulls else Unavailable(request.why_none)
    except (ApiError, TriageError) as error:
        return issues, Unavailable(str(error).rstrip("."))


def _report(decision: gate.Decision, exit_code: int) -> None:
    if decision.passes:
        lines = [
            f"only {counted(len(decision.excused), 'quarantined test')} failed, so exit code {exit_code} becomes 0."
        ]
    else:
        lines = [f"exit code {exit_code} stands.", *decision.objections[:MOST_OBJECTIONS]]
        lines += [f"And {more} more."] if (more := len(decision.objections) - MOST_OBJECTIONS) > 0 else []
    for judged in decision.excused:
        label = "Excused" if decision.passes else "Quarantined"
        links = "".join(f" {link.url}" for link in judged.ruling.evidence)
        lines.append(f"{label}: {judged.finding.title}\n    {judged.ruling.reason}{links}")
    _say("\n  ".join(lines))


def _say(message: str) -> None:
    """A closed pipe must not change the exit code."""
    with suppress(OSError):
        console.warn(message)
