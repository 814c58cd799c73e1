"""What `triagebot gate` does once its command has failed: gather the evidence, decide, and say why."""

import argparse
import os
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING

from ..attachments.members import at_path
from ..attachments.read import read_attachments
from ..diagnosis import Scanner
from ..logs.files import CHUNK
from ..model import gate as marks
from ..model.diff import Diff
from ..model.errors import InputError, TriageError
from ..model.known import Absent, Known, Unavailable
from ..model.text import counted
from ..patterns.library import Library, local_paths, read_files
from ..redact import redact
from ..render.slots import fill
from ..triage.files import Files, Given, read_diff
from ..triage.gate import Decision, FailedRun, Upstream, decide, logs_to_compare
from . import console
from .child import Ended

if TYPE_CHECKING:
    from ..action.gate import GitHubJob

MOST_OBJECTIONS = 10

_FOR_A_CHANGE = ("pull_request", "merge_group")


def is_excused(
    arguments: argparse.Namespace, command: list[str], ended: Ended, log: IO[bytes], written: list[Path]
) -> bool:
    """Whatever goes wrong here, the command's own exit code stands."""
    try:
        if ended.doubt:
            raise TriageError(f"{ended.doubt}.")
        decision = _decide(arguments, command, ended, log, written)
    except TriageError as error:
        decision = Decision(objections=(f"Nothing can be excused: {error}",))
    except Exception as error:
        if os.environ.get("TRIAGEBOT_DEBUG"):
            raise
        decision = Decision(objections=(f"Internal failure ({type(error).__name__}: {error}). Please report it.",))
    _report(decision, ended.exit_code)
    return decision.passes


def _decide(
    arguments: argparse.Namespace, command: list[str], ended: Ended, log: IO[bytes], written: list[Path]
) -> Decision:
    if missing := [path for path in arguments.artifacts if not path.exists()]:
        raise InputError(f"{missing[0]}: the command wrote no such folder or file.", "Check --artifacts.")
    event, today = os.environ.get("GITHUB_EVENT_NAME"), datetime.now(UTC).date()
    files = read_files(local_paths(arguments.patterns))
    scanner, github = Scanner(Library(files, today)), _github_job()

    # The base itself must stay red, or nobody would mend it.
    may_use_base = event is None or event in _FOR_A_CHANGE
    base = logs_to_compare(arguments.base, scanner) if may_use_base else []
    on_disk = Files(Given(base, logs_to_compare(arguments.passing, scanner), checkout=Path()), datetime.now(UTC))
    upstream, hints = Upstream.on_disk(on_disk, command), []
    if (arguments.upstream or arguments.base) and not may_use_base:
        hints.append(f"The base's failures are excused only for a pull request or the merge queue, not on `{event}`.")
    elif base and github:
        github.refuse_if_never_excused(arguments.job)
    elif arguments.upstream and github:
        upstream = github.upstream(scanner, arguments.job, arguments.wait, bool(arguments.artifacts))
    elif arguments.upstream and not base:
        hints.append("--upstream needs GITHUB_TOKEN in a step of GitHub Actions. Elsewhere, give --base LOG.")

    failed = FailedRun(
        command=command,
        exit_code=ended.exit_code,
        output=lambda: _whole_lines(log),
        attachments=read_attachments([member for file in written for member in at_path(file)]),
        job=os.environ.get("GITHUB_JOB"),
        passing=on_disk.passing,
        diff=_diff(arguments.diff, github, event),
        only_tests=arguments.only_tests,
    )
    decision = decide(failed, scanner, upstream)
    if not decision.passes and github and (issues := github.known_issues()):  # they cost requests, so they come last
        decision = decide(failed, Scanner(Library([*files, *issues], today)), upstream)
    if not decision.passes and github and github.chooser:
        hints += filter(None, [github.chooser.what_would_help()])
    return decision if decision.passes else replace(decision, objections=(*hints, *decision.objections))


def _diff(file: Path | None, github: "GitHubJob | None", event: str | None) -> Known[Diff]:
    if file:
        return read_diff(file)
    if github:
        return github.diff()
    is_for_a_change = event in (*_FOR_A_CHANGE, "pull_request_target")
    return Unavailable("the step has no GITHUB_TOKEN") if is_for_a_change else Absent()


def _github_job() -> "GitHubJob | None":
    has_token = os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN")
    if not (has_token and os.environ.get("GITHUB_EVENT_NAME")):
        return None
    from ..action.gate import GitHubJob  # PyGithub is slow to import

    return GitHubJob(console.warn)


def _whole_lines(log: IO[bytes]) -> Iterator[bytes]:
    with open(log.fileno(), "rb", closefd=False) as buffered:
        buffered.seek(0)
        while chunk := buffered.read(CHUNK):
            yield chunk + buffered.readline(CHUNK)


def _report(decision: Decision, exit_code: int) -> None:
    """Every line starts alike, so that the bot can tell it from the tests' own output in the job's log."""
    if decision.passes:
        lines = [f"exit code {exit_code} becomes 0, with {counted(len(decision.excused), 'failure')} excused."]
    else:
        lines = [f"exit code {exit_code} stands.", *decision.objections[:MOST_OBJECTIONS]]
        if len(decision.objections) > MOST_OBJECTIONS:
            lines.append(f"And {len(decision.objections) - MOST_OBJECTIONS} more.")
    for judged in decision.excused:
        links = "".join(f" {link.url}" for link in judged.ruling.evidence[:1])
        lines.append(f"{'Excused' if decision.passes else 'Would be excused'}: {judged.finding.title}")
        lines.append(f"  {judged.ruling.reason}{links}")
    for line in lines:
        console.warn(fill(line), prefix="triagebot gate")
    if decision.passes and os.environ.get("GITHUB_ACTIONS") == "true":
        console.annotate(
            marks.annotation(
                [_named(judged.finding.test or judged.finding.text, judged.ruling.rule) for judged in decision.excused]
            )
        )


def _named(failure: str, rule: str) -> str:
    return (marks.QUARANTINED if rule == "known-issue" else marks.UPSTREAM) + redact(failure)
