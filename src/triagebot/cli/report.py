"""`triagebot report`: what is broken and what is flaky in a repository."""

import argparse
import os
from contextlib import AbstractContextManager
from pathlib import Path

from .. import api
from ..history.store import chosen_path
from ..insights.report import health
from ..insights.survey import Survey, Watcher
from ..model.errors import InputError
from ..model.insights import Coverage
from ..render import insight_data, insight_pages
from ..render.insight_words import coverage_of
from . import checkout, console, options, references

MOST_DAYS = 400

_BY_SUFFIX = {".json": "json", ".md": "markdown", ".html": "html", ".htm": "html"}
_ANOTHER = "Give --output a file in a folder that you can write to."


def configure(parser: argparse.ArgumentParser) -> None:
    add_survey_options(parser)
    forms = ("text", "json", "markdown", "html")
    parser.add_argument("--format", choices=forms, help="default: by the ending of --output, else text")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write it there, and not to standard output")


def run(arguments: argparse.Namespace) -> int:
    output: Path | None = arguments.output
    form = arguments.format or _BY_SUFFIX.get(output.suffix.lower() if output else "", "text")
    if output:
        _check(output, chosen_path(arguments.history))

    with survey(arguments) as scan:
        found = health(scan)
    text = insight_data.health_json(found) if form == "json" else insight_pages.health_page(found, form)
    if output:
        _write(output, text)
    else:
        console.show(text)
    warn_if_partial(found.coverage)
    return 0


def _check(output: Path, history: Path | None) -> None:
    """Check the output's path before the scan, which may take minutes."""
    if os.path.isdir(output):
        raise InputError(f"{output}: it is a folder.", _ANOTHER)
    if not os.path.isdir(output.parent):
        raise InputError(f"{output}: there is no folder {output.parent}.", _ANOTHER)
    if history and output.resolve() == history.resolve():
        raise InputError(f"{output}: it is the history too, which the report would replace.", "Name another file.")


def _write(output: Path, text: str) -> None:
    try:
        output.write_text(text, encoding="utf-8", errors="replace", newline="\n")
    except OSError as error:
        raise InputError(f"{output}: {error.strerror}.", _ANOTHER) from None
    console.warn(f"Wrote {output}.")


# Shared with `backtest`


def add_survey_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("repository", nargs="?", metavar="OWNER/REPO", help="the repository, or a URL in it (default: this clone's)")
    add("--days", type=_days, default=14, metavar="N", help="how far back to look (default: 14)")
    add("--history", type=Path, metavar="FILE", help="where to keep what is learned (default: in the cache folder)")
    parser.epilog = f"Nothing is written to GitHub. {options.TOKEN_HELP}"


def survey(arguments: argparse.Namespace, look_back: bool = False) -> AbstractContextManager[Survey]:
    remote, watcher = references.repository(arguments.repository), Watcher(console.warn, console.progress)
    return api.survey(remote.name, arguments.days, arguments.history, watcher, look_back, checkout.login(remote.host))


def warn_if_partial(coverage: Coverage) -> None:
    if not coverage.complete:
        console.warn(" ".join(coverage_of(coverage)))


def _days(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_DAYS):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MOST_DAYS}")
    return int(text)
