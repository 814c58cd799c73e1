"""A command line as the script of a step: what it runs, in order, seen through `sh -c` and shell script files."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ..knowledge import reads_as
from ..model.known import Absent

DEEPEST = 4  # scripts that run scripts
LONGEST = 64 * 1024  # bytes of one

_HERE_DOCUMENT = re.compile(r"<<-? *[\"']?(\w+)[\"']?([^\n]*)\n.*?^\s*\1$", re.DOTALL | re.MULTILINE)
_PIECE = re.compile(
    r"""(?P<comment>(?<!\S)#[^\n]*)|"(?:\\.|[^"\\])*"|'[^']*'|\\.|[<>]&|&>|(?P<between>[;&|\n]+)|.""", re.S
)
_SHEBANG = re.compile(rb"#![^\n]*\b(?:ba|da|z|k)?sh\b")


def commands_of(words: Sequence[str], depth: int = 0) -> list[str]:
    """Raises ValueError for a script that cannot be followed."""
    if (script := _script_run_by(words)) is None:
        return [shlex.join(words).replace("\n", " ")]
    if depth == DEEPEST or len(script) > LONGEST:
        raise ValueError("it is too long, or runs scripts too deeply")
    commands: list[str] = []
    for command in _split(script):
        inner = [] if reads_as("trivial-command", command) else shlex.split(command)
        commands += [command] if _script_run_by(inner) is None else commands_of(inner, depth + 1)
    return commands


def read_file(path: str | Path) -> str | Absent:
    return _opening(Path(path)).decode(errors="replace") or Absent()


def _split(script: str) -> Iterator[str]:
    command = ""
    for piece in _PIECE.finditer(_HERE_DOCUMENT.sub(r"\2", script.replace("\r\n", "\n")).replace("\\\n", " ") + "\n"):
        if piece["between"]:
            yield from filter(None, [command.strip().replace("\n", " ")])
            command = ""
        elif not piece["comment"]:
            command += piece[0]


def _script_run_by(words: Sequence[str]) -> str | None:
    """The shell may come after a wrapper, as in `timeout 600 sh -c ...`."""
    for at, word in enumerate(words):
        if reads_as("shell", word):
            arguments = words[at + 1 :]
            flag = next((at for at, text in enumerate(arguments[:-1]) if re.fullmatch(r"-[a-z]*c[a-z]*", text)), None)
            if flag is not None:
                return arguments[flag + 1]
            if file := next((Path(text) for text in arguments if os.path.isfile(text)), None):
                return None if reads_as("launcher", file.as_posix()) else _opening(file).decode(errors="replace")
        elif "/" in word and not reads_as("launcher", word) and _SHEBANG.match(opening := _opening(Path(word))):
            return opening.decode(errors="replace")
    return None


def _opening(path: Path) -> bytes:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(LONGEST + 1)
    return b""
