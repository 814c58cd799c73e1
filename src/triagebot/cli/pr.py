"""`triagebot pr`: triage a pull request, and perhaps write its comment."""

import argparse
import re
from pathlib import Path

from .. import api
from ..forge import ApiError
from ..patterns.library import read_files
from . import console, options

_REFERENCE = re.compile(r"(?:https?://[^/]+/)?(?P<repository>[\w.-]+/[\w.-]+)(?:#|/pull/)(?P<number>\d+)(?:[/?#].*)?")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pull", metavar="OWNER/REPO#N", help="the pull request, or its URL")
    parser.add_argument("--post", action="store_true", help="write the comment; without this, nothing is written")
    parser.add_argument("--history", type=Path, metavar="FILE", help="a history that `report` wrote; it is only read")
    options.add_report_options(parser)
    parser.epilog = "The token is GITHUB_TOKEN or GH_TOKEN. For GitHub Enterprise, set GITHUB_API_URL too."


def run(arguments: argparse.Namespace) -> int:
    named = options.parse_reference(arguments.pull, _REFERENCE, "a pull request", "'OWNER/REPO#123'")
    name, number = named["repository"], int(named["number"])
    patterns = read_files(arguments.patterns)
    project = api.connect(name)
    pull = project.pull(number)
    report = api.triage(project, pull, console.warn, patterns=patterns, history=arguments.history)
    options.show(report, arguments.format, lambda: api.comment(project, report))
    if arguments.post:
        try:
            console.warn(api.post(project, pull, report))
        except ApiError as error:
            console.warn(f"No comment was written: {error}. The token needs `pull-requests: write`.")
    return options.exit_code(report, arguments.fail_on)
