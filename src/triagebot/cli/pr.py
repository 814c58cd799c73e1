"""`triagebot pr`: triage a pull request, and perhaps write its comment."""

import argparse
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from ..model.errors import InputError
from ..patterns.library import read_files
from . import console, reporting

_REFERENCE = re.compile(r"(?:https?://[^/]+/)?(?P<repository>[\w.-]+/[\w.-]+)(?:#|/pull/)(?P<number>\d+)(?:[/?#].*)?")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pull", metavar="OWNER/REPO#N", help="the pull request, or its URL")
    parser.add_argument("--post", action="store_true", help="write the comment; without this, nothing is written")
    parser.add_argument("--history", type=Path, metavar="FILE", help="a history that `report` wrote; it is only read")
    reporting.add_options(parser)
    parser.epilog = "The token is GITHUB_TOKEN or GH_TOKEN. For GitHub Enterprise, set GITHUB_API_URL too."


def run(arguments: argparse.Namespace) -> int:
    name, number = _parse(arguments.pull)
    patterns = read_files(arguments.patterns)

    from ..github.budget import Refused
    from ..triage.pull import Triage, connect, fetch_pull

    repository = connect(name)
    triage = Triage(repository, fetch_pull(repository, number), patterns, arguments.history)
    report = triage.report(console.warn)
    reporting.show(report, arguments.format, lambda: triage.comment(report))
    if arguments.post:
        try:
            console.warn(triage.post(report))
        except Refused as refusal:
            console.warn(f"No comment was written: {refusal}. The token needs `pull-requests: write`.")
    return reporting.exit_code(report, arguments.fail_on)


def _parse(reference: str) -> tuple[str, int]:
    parts = _REFERENCE.fullmatch(reference.strip())
    if not parts:
        raise InputError(f"`{reference}` does not name a pull request.", "Write 'OWNER/REPO#123', or give its URL.")
    host = urlsplit(reference).hostname
    if host not in (None, "github.com", "www.github.com") and not os.environ.get("GITHUB_API_URL"):
        raise InputError(f"{host} is not github.com.", f"Set GITHUB_API_URL, probably to https://{host}/api/v3.")
    return parts["repository"], int(parts["number"])
