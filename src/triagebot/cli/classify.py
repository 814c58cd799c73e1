"""`triagebot classify`: what broke in these logs."""

import argparse
from pathlib import Path
from typing import Any

from .. import paths
from ..logs.files import LogFile, log_files
from ..model.errors import InputError
from ..triage.files import classify  # `api.classify`, less the quarter of a second that loading GitHub takes
from . import console, options

INTERMIXED = True


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("logs", nargs="*", metavar="LOG", help="a log, a .gz of one, GitHub's .zip of logs, or - for standard input")
    add("--base", action="append", default=[], metavar="LOG", help="this job's log on the base branch (repeatable)")
    add("--passing", action="append", default=[], metavar="LOG", help="its log from any run that passed (repeatable)")
    add("--diff", type=Path, metavar="FILE", help="the change, as a unified diff")
    repeatable_folder: dict[str, Any] = {"action": "append", "default": [], "type": Path, "metavar": "DIR"}
    add("--artifacts", **repeatable_folder, help="a folder or zip of dumps, error logs or JUnit XML (repeatable)")
    add("--symbols", **repeatable_folder, help="a folder or zip of Breakpad symbol files (repeatable)")
    add("--only-tests", action="store_true", help="your word that the failed steps do nothing after their tests")
    add("--explain", action="store_true", help="list every candidate line, and why the winner won")
    add("--example", action="store_true", help="triage the bundled example instead")
    options.add_report_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.logs and not arguments.example:
        raise InputError("no log was named.", "Try `triagebot classify build.log`, or `triagebot classify --example`.")
    if arguments.example:
        _use_example(arguments)
    logs = [log for argument in arguments.logs for log in _logs_or_error(argument, short_name=arguments.example)]
    report, errors = classify(
        console.progress(logs, "log"),
        base=arguments.base,
        passing=arguments.passing,
        diff=arguments.diff,
        artifacts=arguments.artifacts,
        symbols=arguments.symbols,
        patterns=arguments.patterns,
        explain=arguments.explain,
        only_tests=arguments.only_tests,
        checkout=None if arguments.example else Path(),
    )
    options.show(report, arguments)
    if arguments.format == "text" and report.status == "new" and not (arguments.base or arguments.diff):
        console.warn("to tell a new failure from an inherited one, add --base LOG and --diff FILE.")
    for error in errors:
        console.error(error)
    return InputError.exit_code if errors else options.exit_code(report, arguments.fail_on)


def _use_example(arguments: argparse.Namespace) -> None:
    if arguments.logs or arguments.base or arguments.diff:
        raise InputError("--example brings its own logs and diff.", "Leave it out to classify yours.")
    folder = paths.bundled("examples")
    arguments.logs = [str(path) for path in sorted((folder / "change").glob("*.log"))]
    arguments.base = [str(path) for path in sorted((folder / "base").glob("*.log"))]
    arguments.diff = folder / "change.diff"


def _logs_or_error(argument: str, short_name: bool) -> list[LogFile]:
    """Return the argument's logs. One that cannot be opened keeps its place in the report, and fails when read."""
    try:
        logs = log_files(argument)
    except InputError as error:
        return [LogFile.unreadable(argument, error)]
    return [LogFile(Path(log.name).stem, log.opener) for log in logs] if short_name else logs
