"""`triagebot pr`: triage a pull request, and perhaps write its comment."""

import argparse
from pathlib import Path

from .. import api
from ..forge import ApiError
from ..model.errors import InputError
from ..model.report import Report
from ..patterns.library import read_files
from . import console, options, references


def configure(parser: argparse.ArgumentParser) -> None:
    forms = "OWNER/REPO#N, or the URL of it or of a run or job; in a clone, N or BRANCH (default: the current branch)"
    parser.add_argument("pull", nargs="?", metavar="PULL-REQUEST", help=forms)
    parser.add_argument("--post", action="store_true", help="write the comment; without this, nothing is written")
    add_triage_options(parser)


def run(arguments: argparse.Namespace) -> int:
    target = references.pull(arguments.pull)
    if arguments.post and not target.pull:
        raise InputError("that run belongs to no pull request, so there is nowhere to post.", "Leave out --post.")
    report = show_triage(target, arguments)
    if arguments.post and target.pull:
        try:
            console.warn(api.post(target.project, target.pull, report))
        except ApiError as error:
            console.warn(f"No comment was written: {error}. The token needs `pull-requests: write`.")
    return options.exit_code(report, arguments.fail_on)


# Shared with `run`


def add_triage_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--history", type=Path, metavar="FILE", help="a history that `report` wrote; it is only read")
    options.add_report_options(parser)
    parser.epilog = options.TOKEN_HELP


def show_triage(target: api.Target, arguments: argparse.Namespace) -> Report:
    report = target.triage(console.warn, patterns=read_files(arguments.patterns), history=arguments.history)
    options.show(report, arguments, lambda: api.comment(target.project, report), target.reference)
    return report
