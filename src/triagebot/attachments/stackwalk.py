"""The crashed thread's stack, from rust-minidump's or Breakpad's stack walker where one is installed."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ..model.attachments import Frame
from ..model.text import Safe
from . import text
from .minidump import Module
from .symbols import SymbolFiles

MOST_FRAMES = 10
TIMEOUT = 20  # seconds

_PLAIN_NAME = re.compile(r"\w[\w .+-]{0,200}")


def stack(dump: bytes, modules: tuple[Module, ...], symbols: SymbolFiles) -> tuple[Frame, ...]:
    """Return the crashed thread's frames, or none if no walker is installed or it fails."""
    for program, flag, frames in (
        ("minidump-stackwalk", "--json", _from_json),
        ("minidump_stackwalk", "-m", _from_rows),
    ):
        if path := shutil.which(program):
            try:
                return tuple(islice(frames(_run([path, flag], dump, modules, symbols)), MOST_FRAMES))
            except (OSError, subprocess.SubprocessError, ValueError, LookupError, TypeError, AttributeError):
                return ()
    return ()


def _run(command: list[str], dump: bytes, modules: tuple[Module, ...], symbols: SymbolFiles) -> str:
    with tempfile.TemporaryDirectory() as folder:
        dump_path, symbols_path = Path(folder, "crash.dmp"), Path(folder, "symbols")
        dump_path.write_bytes(dump)
        _lay_out(symbols, modules, symbols_path)
        # It parses an untrusted file, so it is given no token.
        environment = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
        done = subprocess.run(
            [*command, dump_path, symbols_path], capture_output=True, check=True, timeout=TIMEOUT, env=environment
        )
    return done.stdout.decode(errors="replace")


def _lay_out(symbols: SymbolFiles, modules: tuple[Module, ...], root: Path) -> None:
    root.mkdir()
    for debug_id in {module.debug_id for module in modules if module.debug_id}:
        if (found := symbols.find(debug_id)) and _PLAIN_NAME.fullmatch(found[0]):
            name, file = found
            (root / name / debug_id).mkdir(parents=True)
            with (root / name / debug_id / f"{name.removesuffix('.pdb')}.sym").open("wb") as copy:
                copy.writelines(symbols.unpack(file))


def _from_json(output: str) -> Iterator[Frame]:
    for frame in json.loads(output)["crashing_thread"]["frames"]:
        yield _frame(*(frame.get(key) for key in ("module", "function", "file", "line", "module_offset")))


def _from_rows(output: str) -> Iterator[Frame]:
    rows = [line.split("|") for line in output.splitlines()]
    crashed = next((row[3] for row in rows if row[0] == "Crash"), None)
    for row in rows:
        if len(row) == 7 and row[0] == crashed:
            module, function, file, line, offset = row[2:]
            yield _frame(module, function, file, line, None if function else offset)


def _frame(module: str | None, function: str | None, file: str | None, line: str | None, offset: str | None) -> Frame:
    return Frame(
        module=_shown(module),
        function=_shown(function),
        file=_shown(file),
        line=int(line) if line else None,
        offset=int(offset, 16) if offset else None,
    )


def _shown(name: str | None) -> Safe | None:
    return text.first_line(name, 300) if name else None
