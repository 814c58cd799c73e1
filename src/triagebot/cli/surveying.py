"""What `report` and `backtest` share: their arguments, and the scan."""

import argparse
import re
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from ..model.insights import Coverage
from ..render.insight_words import coverage_of
from . import console, references

if TYPE_CHECKING:
    from ..insights.survey import Survey

MOST_DAYS = 400

_REPOSITORY = re.compile(r"(?:https?://[^/]+/)?(?P<name>[\w-]+/(?!\.+/?$)[\w.-]+?)(?:\.git)?/?", re.ASCII)


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("repository", metavar="OWNER/REPO", help="the repository, or its URL")
    add("--days", type=_days, default=14, metavar="N", help="how far back to look (default: 14)")
    add("--history", type=Path, metavar="FILE", help="where to keep what is learned (default: in the cache folder)")
    parser.epilog = "Nothing is written to GitHub. The token is GITHUB_TOKEN or GH_TOKEN."


def start(arguments: argparse.Namespace, look_back: bool = False) -> AbstractContextManager["Survey"]:
    name = _name(arguments.repository)

    from ..insights.survey import Watcher, survey

    return survey(name, arguments.days, arguments.history, Watcher(console.warn, console.progress), look_back)


def warn_if_partial(coverage: Coverage) -> None:
    if not coverage.complete:
        console.warn(" ".join(coverage_of(coverage)))


def _name(reference: str) -> str:
    return references.parse(reference, _REPOSITORY, "a repository", "OWNER/REPO")["name"]


def _days(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_DAYS):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MOST_DAYS}")
    return int(text)
