"""Open what the user named: a log, a gzip of one, a zip of many, or standard input."""

import io
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, NoReturn

from ..model.errors import InputError

CHUNK = 256 * 1024
MOST_MEMBERS = 2_000


class BrokenOff(Exception):
    """A source of chunks raises this where it cannot go on. What came before is still used."""


@dataclass(frozen=True)
class LogFile:
    name: str
    opener: Callable[[], AbstractContextManager[IO[bytes]]]

    @classmethod
    def unreadable(cls, name: str, error: InputError) -> "LogFile":
        def fail() -> NoReturn:
            raise error

        return cls(name, fail)

    def chunks(self) -> Iterator[bytes]:
        try:
            with self.opener() as stream:
                yield from _read(stream)
        except OSError as error:
            raise InputError(
                f"{self.name}: {error.strerror or error}.", "Check the path and its permissions."
            ) from None


def log_files(argument: str) -> list[LogFile]:
    """A zip counts as its logs."""
    if argument == "-":
        return [LogFile("standard input", lambda: nullcontext(sys.stdin.buffer))]
    path = Path(argument)
    if path.is_dir():
        raise InputError(f"{argument}: this is a folder.", f"Name the logs in it, such as {path / '*.log'}.")
    whole = LogFile(argument, lambda: path.open("rb"))
    return _members(path) if path.is_file() and _is_zip(path) else [whole]


def _read(stream: IO[bytes]) -> Iterator[bytes]:
    if isinstance(stream, io.BufferedReader) and stream.peek(2).startswith(b"\x1f\x8b"):
        yield from _unzipped(stream)
    else:
        yield from iter(partial(stream.read, CHUNK), b"")


def _unzipped(stream: IO[bytes]) -> Iterator[bytes]:
    import gzip

    try:
        with gzip.open(stream) as unzipped:
            yield from iter(partial(unzipped.read1, CHUNK), b"")
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise BrokenOff("the gzip file is cut short or damaged") from None


def _is_zip(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            return stream.read(4) == b"PK\x03\x04"
    except OSError:
        return False  # reading it will say why


def _members(path: Path) -> list[LogFile]:
    import zipfile

    try:
        with zipfile.ZipFile(path) as archive:
            names = [each.filename for each in archive.infolist() if each.file_size and "__MACOSX" not in each.filename]
    except zipfile.BadZipFile:
        raise InputError(f"{path}: the zip is cut short or damaged.", "Download it again.") from None
    # GitHub's zip holds each job's log at the top, and sometimes the same lines again in a folder of steps.
    jobs = [name for name in names if re.fullmatch(r"-?\d+_[^/]+\.txt", name)]
    names = jobs or [name for name in names if not name.endswith("/system.txt")]
    if not 0 < len(names) <= MOST_MEMBERS:
        raise InputError(f"{path}: the zip holds {len(names):,} logs.", f"Give one with 1 to {MOST_MEMBERS:,}.")
    return [LogFile(re.sub(r"^-?\d+_(.+)\.txt$", r"\1", name), partial(_member, path, name)) for name in names]


@contextmanager
def _member(path: Path, name: str) -> Iterator[IO[bytes]]:
    import zipfile

    try:
        with zipfile.ZipFile(path) as archive, archive.open(name) as stream:
            yield stream
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):  # the last is an encrypted member
        raise BrokenOff("the zip is damaged or encrypted") from None
