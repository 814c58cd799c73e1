"""What several commands share: their options, and what follows from those."""

import argparse
import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from urllib.parse import urlsplit

from .. import api
from ..insights.survey import Survey, Watcher
from ..model.errors import InputError
from ..model.insights import Coverage
from ..model.report import Report
from ..render.comment import as_comment
from ..render.data import as_json
from ..render.insight_words import coverage_of
from ..render.terminal import as_text
from . import console

MOST_DAYS = 400

_REPOSITORY = re.compile(r"(?:https?://[^/]+/)?(?P<name>[\w-]+/(?!\.+/?$)[\w.-]+?)(?:\.git)?/?", re.ASCII)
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


# `classify` and `pr`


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


# `report` and `backtest`


def add_survey_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("repository", metavar="OWNER/REPO", help="the repository, or its URL")
    add("--days", type=_days, default=14, metavar="N", help="how far back to look (default: 14)")
    add("--history", type=Path, metavar="FILE", help="where to keep what is learned (default: in the cache folder)")
    parser.epilog = "Nothing is written to GitHub. The token is GITHUB_TOKEN or GH_TOKEN."


def survey(arguments: argparse.Namespace, look_back: bool = False) -> AbstractContextManager[Survey]:
    name = parse_reference(arguments.repository, _REPOSITORY, "a repository", "OWNER/REPO")["name"]
    return api.survey(name, arguments.days, arguments.history, Watcher(console.warn, console.progress), look_back)


def warn_if_partial(coverage: Coverage) -> None:
    if not coverage.complete:
        console.warn(" ".join(coverage_of(coverage)))


def _days(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_DAYS):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MOST_DAYS}")
    return int(text)
