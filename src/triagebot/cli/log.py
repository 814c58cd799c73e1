"""`triagebot log`: part of a job's log, cleaned and redacted."""

import argparse
import os

from ..logs.page import Query
from ..triage.reading import page_of_file
from . import console, options


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    forms = "as for `pr` or `run`, a job's URL, or a log file (default: the current branch's pull request)"
    add("source", nargs="?", metavar="PR-OR-RUN", help=forms)
    add("--job", metavar="NAME", help="its name, or part of it (default: the only one that failed)")
    add("--lines", metavar="A:B", help="these lines, numbered as in reports; either end may be left out")
    add("--grep", metavar="REGEX", help="only lines that match; start it with (?i) to ignore case")
    add("--context", type=int, default=0, metavar="N", help="lines to show on each side of a match")
    options.add_max_chars(parser, "the most that is printed")
    parser.epilog = f"With neither --lines nor --grep, the end of the log is shown. {options.TOKEN_HELP}"


def run(arguments: argparse.Namespace) -> int:
    source, query = arguments.source, Query.parse(arguments.lines, arguments.grep, arguments.context)
    if source and _is_file(source):
        console.show(page_of_file(source, arguments.job, query, arguments.max_chars))
    else:
        from . import references  # it loads GitHub's client, which takes longer than reading most logs

        console.show(references.pull_or_run(source).page_of_log(arguments.job, query, arguments.max_chars))
    return 0


def _is_file(source: str) -> bool:
    """Return True for a file, or what is meant as one. A folder, such as `docs`, may be named like a branch."""
    is_path = source == "-" or source.startswith((".", "/")) or source.endswith((".log", ".txt", ".gz", ".zip"))
    return is_path or (os.path.exists(source) and not os.path.isdir(source))
