"""What several commands share: their options, and what follows from those."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from ..model.report import Report
from ..render.data import LEAST_CHARS, MAX_CHARS, as_json
from . import console

TOKEN_HELP = (
    "The token is GITHUB_TOKEN or GH_TOKEN, or else what `gh auth token` prints. "
    "For GitHub Enterprise, set GITHUB_API_URL too."
)

_FAILING = {"new": ("new",), "undecided": ("new", "undecided"), "any": ("new", "undecided", "excused")}
_MORE = "For more, raise --max-chars, or run `triagebot log TARGET --job NAME` with --lines A:B or --grep REGEX."
_MORE_OF_FILES = "For more, raise --max-chars, or run `triagebot log FILE` with --lines A:B or --grep REGEX."


def add_report_options(parser: argparse.ArgumentParser) -> None:
    about = "more patterns: a YAML file or a folder (repeatable)"
    parser.add_argument("--patterns", action="append", default=[], type=Path, metavar="PATH", help=about)
    parser.add_argument(
        "--format",
        choices=("text", "json", "markdown", "agent"),
        default="text",
        help="markdown is the comment; agent is JSON that fits a budget (default: text)",
    )
    add_max_chars(parser, "the budget of --format agent")
    parser.add_argument(
        "--fail-on",
        choices=tuple(_FAILING),
        help="exit 1 if a failure is new; if one is new or undecided; or if there is any, even an excused one",
    )


def add_max_chars(parser: argparse.ArgumentParser, what: str) -> None:
    about = f"{what} (default: {MAX_CHARS})"
    parser.add_argument("--max-chars", type=_budget, default=MAX_CHARS, metavar="N", help=about)


def show(
    report: Report, arguments: argparse.Namespace, comment: Callable[[], str] | None = None, target: str | None = None
) -> None:
    """Print the report. `comment` renders it with a repository's own template, and `target` names its subject."""
    match arguments.format:  # only the renderer that is asked for gets imported
        case "agent":
            from ..render.agent import as_agent_json

            console.show(as_agent_json(report, _MORE if target else _MORE_OF_FILES, arguments.max_chars, target))
        case "markdown":
            from ..render.comment import as_comment

            console.show(comment() if comment else as_comment(report))
        case "json":
            console.show(as_json(report))
        case _:
            from ..render.terminal import as_text

            console.show(as_text(report, console.wants_colour()))


def exit_code(report: Report, fail_on: str | None) -> int:
    any_failed = fail_on == "any" and any(job.counts_as_failed for job in report.jobs)
    return int(any_failed or (fail_on is not None and report.status in _FAILING[fail_on]))


def _budget(text: str) -> int:
    if not (text.isdecimal() and int(text) >= LEAST_CHARS):
        raise argparse.ArgumentTypeError(f"give a whole number, {LEAST_CHARS} at least")
    return min(int(text), sys.maxsize)
