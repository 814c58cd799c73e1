"""`triagebot patterns backtest`."""

import argparse
import os
from dataclasses import replace
from pathlib import Path

from ...authoring.backtest import Trial
from ...authoring.lines import all_matches, finder, may_match_in, without
from ...diagnosis import Scanner
from ...logs.files import LogFile
from ...model.errors import InputError
from ...patterns.library import Library, PatternFile, is_expired, local_paths, read_files, repository_folder, yaml_files
from ...triage.files import scan_file
from .. import console
from .shared import judged, rereadable_logs, show, today


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("logs", nargs="+", metavar="LOG", help="a log as for `classify`, or a folder of them")
    about = "try only these, on top of the repository's others (repeatable; default: all the repository's)"
    add("--patterns", action="append", default=[], type=Path, metavar="PATH", help=about)


def run(arguments: argparse.Namespace) -> int:
    paths = yaml_files(arguments.patterns or local_paths())
    if not paths:
        folder = arguments.patterns[0] if arguments.patterns else repository_folder()
        raise InputError(f"there are no patterns in {folder}.", "Draft one with `triagebot patterns new LOG`.")
    tried, others = read_files(paths), read_files(yaml_files([*paths, *local_paths()])[len(paths) :])
    patterns = [pattern for file in tried for pattern in file.patterns]
    for pattern in patterns:
        if is_expired(pattern, today()):
            console.warn(f"`{pattern.id}` has expired, so it changes nothing.")
    before = Scanner(Library(others, today()))
    after = Scanner(Library([*others, *map(_in_every_job, tried)], today()))
    backtest, matching, unreadable = Trial(patterns), finder(patterns), False
    # Other changes can matter to any log: a quarantine, and a pattern that is turned off or replaced.
    only_adds = set(before.patterns) <= set(after.patterns) and not any(pattern.is_quarantine for pattern in patterns)
    for log in console.progress([log for argument in arguments.logs for log in _logs(argument)], "log"):
        try:
            if only_adds and not may_match_in(log.chunks(), patterns):
                backtest.add_untouched(log.name)
                continue
            scan = scan_file(log, matching)
            backtest.add(log.name, judged(log, before), judged(log, after), all_matches(scan))
        except InputError as error:
            console.warn(f"skipped {error.problem}")
            unreadable |= log.name in arguments.logs  # a folder may well hold other files
        else:
            if cut := scan.unread or scan.doubt:
                console.warn(f"{log.name}: {cut}.")
    show(backtest.report())
    return InputError.exit_code if unreadable else 0


def _in_every_job(file: PatternFile) -> PatternFile:
    """Drop the patterns' `jobs` and `steps`. A file has no job's name, so they would make a risky one look harmless."""
    return replace(file, patterns=tuple(without(pattern, "jobs", "steps") for pattern in file.patterns))


def _logs(argument: str) -> list[LogFile]:
    if not os.path.isdir(argument):
        return _opened(argument)
    inside = (path for path in Path(argument).rglob("*") if path.is_file())
    files = sorted(path for path in inside if not any(part[0] == "." for part in path.relative_to(argument).parts))
    if not files:
        raise InputError(f"{argument}: this folder holds no files.", "Name a folder of logs.")
    return [log for path in files for log in _opened(str(path))]


def _opened(name: str) -> list[LogFile]:
    try:
        logs = rereadable_logs(name)
    except InputError as error:
        return [LogFile.unreadable(name, error)]
    return [log if name in (log.name, "-") else replace(log, name=f"{name}/{log.name}") for log in logs]
