"""Standard output and standard error, either of which a CI runner may be reading for commands."""

import io
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

from ..model.errors import TriageError
from ..redact import redact

T = TypeVar("T")

MANY = 5  # items, from which a progress bar is shown


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show(text: str) -> None:
    sys.stdout.write(_inert(text))


def warn(message: str) -> None:
    lines = (redact(line) for line in f"triagebot: {message}".split("\n"))
    print(_inert("\n".join(lines)), file=sys.stderr)


def error(problem: TriageError) -> None:
    warn(f"error: {problem.problem}" + (f"\n  {problem.fix}" if problem.fix else ""))


def progress(items: Sequence[T], unit: str) -> Iterable[T]:
    if len(items) < MANY or not sys.stderr.isatty():
        return items
    from tqdm import tqdm  # an eighth of a short run's time

    return tqdm(items, unit=unit, leave=False)


def _inert(text: str) -> str:
    """A runner obeys `##[command]` anywhere in a line, and `::command::` at the start of one."""
    return re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1: ", text.replace("##[", "## ["))
