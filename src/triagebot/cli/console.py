"""Standard output and standard error, either of which a CI runner may be reading for commands."""

import io
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TextIO, TypeVar

from ..model.errors import InputError, TriageError

T = TypeVar("T")

MANY = 5  # items, from which a progress bar is shown

lost_output: list[TriageError] = []  # why standard output could not be written


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show(text: str) -> None:
    """Write to standard output. If that fails, the command goes on, so that its exit code still tells the truth."""
    try:
        sys.stdout.write(_inert(text))
        sys.stdout.flush()
    except OSError as error:
        _discard(sys.stdout)
        if not isinstance(error, BrokenPipeError):  # a reader that has had enough, such as `head`, is no fault
            lost_output.append(InputError(f"the output could not be written: {error.strerror}.", "Write it elsewhere."))


def warn(message: str, prefix: str = "triagebot") -> None:
    from ..redact import redact  # `--version` and `--help` need none of its tables

    lines = (redact(line) for line in f"{prefix}: {message}".split("\n"))
    _to_standard_error(_inert("\n".join(lines)))


def annotate(message: str) -> None:
    """Have the Actions runner attach a notice to the job. Escaped line breaks keep the message from adding commands."""
    escaped = _inert(message).replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
    _to_standard_error(f"::notice title=triagebot gate::{escaped}")


def _to_standard_error(line: str) -> None:
    try:
        print(line, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Point a broken stream at nothing. Python would otherwise try it again as it exits, and change the exit code."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def error(problem: TriageError) -> None:
    warn(f"error: {problem.problem}" + (f"\n  {problem.fix}" if problem.fix else ""))


def progress(items: Sequence[T], unit: str) -> Iterable[T]:
    if len(items) < MANY or not sys.stderr.isatty():
        return items
    from tqdm import tqdm  # an eighth of a short run's time

    return tqdm(items, unit=unit, leave=False)


def _inert(text: str) -> str:
    """Defuse runner commands: `##[command]` anywhere in a line, and `::command::` at the start of one."""
    return re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1: ", text.replace("##[", "## ["))
