"""`triagebot patterns test`."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ...authoring.review import Remark, WrittenFile, review
from ...model.errors import FileMistake, InputError
from ...model.text import counted
from ...patterns.library import local_paths, read_bytes, repository_folder, yaml_files
from ...redact import redact
from ...settings import FILE_NAMES, parse_settings
from .. import console
from .shared import show, today

T = TypeVar("T")


def configure(parser: argparse.ArgumentParser) -> None:
    about = "a YAML file or a folder (default: the repository's .github/triagebot)"
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help=about)


def run(arguments: argparse.Namespace) -> int:
    top = repository_folder().parent
    given = [path for path in arguments.paths if path.name in FILE_NAMES and path.absolute().parent.name == top.name]
    settings = given or [path for path in (top / name for name in FILE_NAMES) if path.is_file()]
    broken_settings = [_load(path, parse_settings) for path in settings].count(None)
    named = [path for path in yaml_files(arguments.paths or local_paths()) if path not in given]
    if given and not named:
        show([f"{given[0]}: {'the settings cannot be used' if broken_settings else 'the settings are sound'}."])
        return InputError.exit_code if broken_settings else 0
    if not named and arguments.paths:
        raise InputError(f"{arguments.paths[0]}: there is no .yml or .yaml file here.", "Name a file of patterns.")
    if not named:
        show([f"There are no patterns in {repository_folder()}. `triagebot patterns new LOG` drafts one."])
        return InputError.exit_code if broken_settings else 0
    sources = {path: _load(path, WrittenFile.read) for path in yaml_files([*named, *local_paths()])}
    tested = [source for path, source in sources.items() if source and path in named]
    others = [source.file for path, source in sources.items() if source and path not in named]
    remarks = list(review(tested, others, today()))
    for remark in remarks:
        _report(remark)
    unloaded = list(sources.values()).count(None) + broken_settings
    failures = sum(remark.problem.fails for remark in remarks)
    show([_tally(tested, failures, len(remarks) - failures, unloaded)])
    return InputError.exit_code if unloaded else int(failures > 0)


def _load(path: Path, read: Callable[[str, bytes], T]) -> T | None:
    try:
        return read(str(path), read_bytes(path))
    except InputError as error:
        console.error(error)
        if isinstance(error, FileMistake):
            _annotate("error", error.file, error.line, f"{error.cause}\n{error.fix}")
        return None


def _report(remark: Remark) -> None:
    problem = remark.problem
    level = "error" if problem.fails else "warning"
    message = f"{remark.subject} [{problem.kind}]: {problem.message}\n  {problem.fix}"
    show([f"{remark.file}:{remark.line}: {level}: {message}"])
    _annotate(level, remark.file, remark.line, message)


def _tally(tested: list[WrittenFile], failures: int, warnings: int, unloaded: int) -> str:
    specs = [pattern.spec for source in tested for pattern in source.file.patterns]
    examples = sum(len(spec.get(key, ())) for spec in specs for key in ("examples", "counter-examples"))
    troubles = {"error": failures, "warning": warnings, "unreadable file": unloaded}
    outcome = ", ".join(counted(count, what) for what, count in troubles.items() if count) or "all passed"
    return f"{counted(len(specs), 'pattern')}, {counted(examples, 'example')}: {outcome}."


def _annotate(level: str, file: str, line: int, message: str) -> None:
    """Have the Actions runner mark the line. This goes round `console`, which defuses such commands."""
    if os.environ.get("GITHUB_ACTIONS") == "true":
        path = Path(os.path.relpath(file, os.environ.get("GITHUB_WORKSPACE") or ".")).as_posix()
        name = _escaped(path).replace(":", "%3A").replace(",", "%2C")
        sys.stdout.write(f"::{level} file={name},line={line}::{_escaped(message)}\n")


def _escaped(text: str) -> str:
    return "%0A".join(redact(line).replace("%", "%25").replace("##[", "## [") for line in text.split("\n"))
