"""`triagebot gate`: run the tests, and pass if every failure is excused.

Every green job pays for this module's imports. What only a failure needs is in `gate_failure.py`.
"""

import argparse
import os
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from ..model.errors import InputError
from . import child, console

CANNOT_RUN, NOT_FOUND = 126, 127  # as a shell exits


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [--upstream] [--base LOG] [--job NAME] [--wait MINUTES] [--only-tests] [...] -- COMMAND..."
    add, repeatable = parser.add_argument, partial(parser.add_argument, action="append", default=[], type=Path)
    add("--upstream", action="store_true", help="also excuse what fails the same way on the tested base")
    repeatable("--base", type=str, metavar="LOG", help="the base's log, in place of GitHub's (repeatable)")
    add("--job", metavar="NAME", help="this job's name on the base (default: found from the runner)")
    add("--wait", type=_minutes, default=0, metavar="MINUTES", help="how long to wait for the base's job (default: 0)")
    add("--only-tests", action="store_true", help="your word that the command does nothing after its tests")
    repeatable("--patterns", metavar="PATH", help="more quarantines: a YAML file or a folder (repeatable)")
    repeatable("--artifacts", metavar="DIR", help="where the command writes test reports or dumps (repeatable)")
    repeatable("--passing", type=str, metavar="LOG", help="its output from a run that passed (repeatable)")
    add("--diff", type=Path, metavar="FILE", help="the change, in place of the pull request's")
    add("command", nargs=argparse.REMAINDER, metavar="COMMAND", help="the tests' command")


def run(arguments: argparse.Namespace) -> int:
    command = arguments.command[1:] if arguments.command[:1] == ["--"] else arguments.command
    if not command:
        raise InputError("no command was given.", "Try `triagebot gate -- pytest`.")
    before = _stamps(arguments.artifacts)
    with tempfile.TemporaryFile(buffering=0) as log:
        try:
            ended = child.run(command, log)
        except OSError as error:
            console.warn(
                f"error: `{command[0]}` could not be run: {error.strerror}.\n  For a script, use `sh -c 'SCRIPT'`."
            )
            return NOT_FOUND if isinstance(error, FileNotFoundError) else CANNOT_RUN
        if ended.exit_code == 0:
            return 0
        from .gate_failure import is_excused

        # A report that an earlier run left says nothing of this one.
        written = sorted(file for file, stamp in _stamps(arguments.artifacts).items() if stamp != before.get(file))
        return 0 if is_excused(arguments, command, ended, log, written) else ended.exit_code


def _stamps(paths: Iterable[Path]) -> dict[Path, tuple[int, ...]]:
    """Return a stamp for every file there, which changes when the file is written."""
    found: dict[Path, tuple[int, ...]] = {}
    for path in paths:
        for file in [path, *(Path(folder, name) for folder, _, names in os.walk(path) for name in names)]:
            if os.path.isfile(file):
                status = file.stat()
                found[file] = (status.st_ino, status.st_size, status.st_mtime_ns)
    return found


def _minutes(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal():
        raise argparse.ArgumentTypeError("give a number of minutes, such as 10")
    return float(text)
