"""`triagebot report`: what is broken and what is flaky in a repository."""

import argparse
import os
from pathlib import Path

from ..history.store import chosen_path
from ..insights.report import health
from ..model.errors import InputError
from ..render import insight_data, insight_pages
from . import console, options

_BY_SUFFIX = {".json": "json", ".md": "markdown", ".html": "html", ".htm": "html"}
_ANOTHER = "Give --output a file in a folder that you can write to."


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_survey_options(parser)
    forms = ("text", "json", "markdown", "html")
    parser.add_argument("--format", choices=forms, help="default: by the ending of --output, else text")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write it there, and not to standard output")


def run(arguments: argparse.Namespace) -> int:
    output: Path | None = arguments.output
    form = arguments.format or _BY_SUFFIX.get(output.suffix.lower() if output else "", "text")
    if output:
        _check(output, chosen_path(arguments.history))

    with options.survey(arguments) as survey:
        found = health(survey)
    text = insight_data.health_json(found) if form == "json" else insight_pages.health_page(found, form)
    if output:
        _write(output, text)
    else:
        console.show(text)
    options.warn_if_partial(found.coverage)
    return 0


def _check(output: Path, history: Path | None) -> None:
    """Before the scan, which may take minutes."""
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
