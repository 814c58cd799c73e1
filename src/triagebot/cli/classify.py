"""`triagebot classify`: what broke in these logs."""

import argparse
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import webencodings

from .. import paths
from ..diagnosis import Scan, Scanner
from ..logs.clean import without_colours
from ..logs.files import LogFile, log_files
from ..model.attachments import Attachment
from ..model.diff import Diff, parse_diff
from ..model.errors import InputError
from ..patterns.library import Library, local_paths, read_files
from ..triage.files import Given, classify, scan_file
from . import console, reporting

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
    add("--explain", action="store_true", help="list every candidate line, and why the winner won")
    add("--example", action="store_true", help="triage the bundled example instead")
    reporting.add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.logs and not arguments.example:
        raise InputError("no log was named.", "Try `triagebot classify build.log`, or `triagebot classify --example`.")
    if arguments.example:
        _use_example(arguments)
    scanner = Scanner(Library(read_files(local_paths(arguments.patterns)), datetime.now(UTC).date()))
    given = Given(
        base=_scans(arguments.base, scanner),
        passing=_scans(arguments.passing, scanner),
        diff=_read_diff(arguments.diff) if arguments.diff else None,
        attachments=_read_artifacts(arguments.artifacts, arguments.symbols),
        explain=arguments.explain,
    )
    logs = [log for argument in arguments.logs for log in _logs_or_error(argument, short_name=arguments.example)]
    report, errors = classify(console.progress(logs, "log"), scanner, given)
    reporting.show(report, arguments.format)
    if arguments.format == "text" and report.status == "new" and not (arguments.base or arguments.diff):
        console.warn("to tell a new failure from an inherited one, add --base LOG and --diff FILE.")
    for error in errors:
        console.error(error)
    return InputError.exit_code if errors else reporting.exit_code(report, arguments.fail_on)


def _use_example(arguments: argparse.Namespace) -> None:
    if arguments.logs or arguments.base or arguments.diff:
        raise InputError("--example brings its own logs and diff.", "Leave it out to classify yours.")
    folder = paths.bundled("examples")
    arguments.logs = [str(path) for path in sorted((folder / "change").glob("*.log"))]
    arguments.base = [str(path) for path in sorted((folder / "base").glob("*.log"))]
    arguments.diff = folder / "change.diff"


def _logs_or_error(argument: str, short_name: bool) -> list[LogFile]:
    """What cannot be opened still takes its place in the report, and fails when it is read."""
    try:
        logs = log_files(argument)
    except InputError as error:
        return [LogFile.unreadable(argument, error)]
    return [LogFile(Path(log.name).stem, log.opener) for log in logs] if short_name else logs


def _scans(arguments: list[str], scanner: Scanner) -> list[Scan]:
    return [scan_file(log, scanner) for argument in arguments for log in log_files(argument)]


def _read_artifacts(artifacts: list[Path], symbols: list[Path]) -> tuple[Attachment, ...]:
    if not artifacts and not symbols:
        return ()
    if not artifacts:
        raise InputError("--symbols was given with no dumps to use them on.", "Name the dumps with --artifacts DIR.")
    from ..attachments.members import at_path
    from ..attachments.read import read_attachments

    files, symbol_files = (
        [each for path in dict.fromkeys(paths) for each in at_path(path)] for paths in (artifacts, symbols)
    )
    return read_attachments(files, symbol_files)


def _read_diff(path: Path) -> Diff:
    fix = "Make one with `git diff main...HEAD > change.diff`."
    try:
        text, _ = webencodings.decode(path.read_bytes(), "utf-8")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.", fix) from None
    diff = parse_diff(without_colours(text.encode()).decode().replace("\r\n", "\n"))
    if text.strip() and not diff.files:
        raise InputError(f"{path}: this is not a unified diff.", fix)
    return diff
