"""What several commands share: their options, and what follows from those."""

import argparse
from collections.abc import Callable
from pathlib import Path

from ..model.report import Report
from ..render.comment import as_comment
from ..render.data import as_json
from ..render.terminal import as_text
from . import console

_FAILING = {"new": ("new",), "undecided": ("new", "undecided"), "any": ("new", "undecided", "excused")}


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
