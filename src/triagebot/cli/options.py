"""What several commands share: their options, and what follows from those."""

import argparse
import os
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from ..model.errors import InputError
from ..model.report import Report
from ..render.comment import as_comment
from ..render.data import as_json
from ..render.terminal import as_text
from . import console

_FAILING = {"new": ("new",), "undecided": ("new", "undecided"), "any": ("new", "undecided", "excused")}


def parse_reference(reference: str, form: re.Pattern[str], what: str, example: str) -> re.Match[str]:
    """A repository or a pull request, as people name one: in short, or by its URL."""
    parts = form.fullmatch(reference.strip())
    if not parts:
        raise InputError(f"`{reference}` does not name {what}.", f"Write {example}, or give its URL.")
    host = urlsplit(reference).hostname
    if host not in (None, "github.com", "www.github.com") and not os.environ.get("GITHUB_API_URL"):
        raise InputError(f"{host} is not github.com.", f"Set GITHUB_API_URL, probably to https://{host}/api/v3.")
    return parts


def add_report_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--patterns",
        action="append",
        default=[],
        type=Path,
        metavar="PATH",
        help="more patterns: a YAML file or a folder (repeatable)",
    )
    parser.add_argument(
        "--format", choices=("text", "json", "markdown"), default="text", help="markdown is the comment (default: text)"
    )
    parser.add_argument(
        "--fail-on",
        choices=tuple(_FAILING),
        help="exit 1 if a failure is new; if one is new or undecided; or if there is any, even an excused one",
    )


def show(report: Report, form: str, comment: Callable[[], str] | None = None) -> None:
    """`comment` renders it with a repository's own links and template."""
    if form == "markdown":
        console.show(comment() if comment else as_comment(report))
    else:
        console.show(as_json(report) if form == "json" else as_text(report, console.wants_colour()))


def exit_code(report: Report, fail_on: str | None) -> int:
    any_failed = fail_on == "any" and any(job.counts_as_failed for job in report.jobs)
    return int(any_failed or (fail_on is not None and report.status in _FAILING[fail_on]))
