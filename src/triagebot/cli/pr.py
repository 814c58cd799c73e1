"""`triagebot pr`: triage a pull request, and perhaps write its comment."""

import argparse
import re
from pathlib import Path

from ..patterns.library import read_files
from . import console, references, reporting

_REFERENCE = re.compile(r"(?:https?://[^/]+/)?(?P<repository>[\w.-]+/[\w.-]+)(?:#|/pull/)(?P<number>\d+)(?:[/?#].*)?")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pull", metavar="OWNER/REPO#N", help="the pull request, or its URL")
    parser.add_argument("--post", action="store_true", help="write the comment; without this, nothing is written")
    parser.add_argument("--history", type=Path, metavar="FILE", help="a history that `report` wrote; it is only read")
    reporting.add_options(parser)
    parser.epilog = "The token is GITHUB_TOKEN or GH_TOKEN. For GitHub Enterprise, set GITHUB_API_URL too."


def run(arguments: argparse.Namespace) -> int:
    named = references.parse(arguments.pull, _REFERENCE, "a pull request", "'OWNER/REPO#123'")
    name, number = named["repository"], int(named["number"])
    patterns = read_files(arguments.patterns)

    from ..forge.github.budget import ApiError
    from ..triage.pull import Triage, connect, fetch_pull

    repository = connect(name)
    triage = Triage(repository, fetch_pull(repository, number), patterns, arguments.history)
    report = triage.report(console.warn)
    reporting.show(report, arguments.format, lambda: triage.comment(report))
    if arguments.post:
        try:
            console.warn(triage.post(report))
        except ApiError as refusal:
            console.warn(f"No comment was written: {refusal}. The token needs `pull-requests: write`.")
    return reporting.exit_code(report, arguments.fail_on)
