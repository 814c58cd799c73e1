"""Open what the user named: a log, a gzip of one, a zip of many, `gh`'s log of a run, or standard input."""

import atexit
import gzip
import io
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import IO, NoReturn

from ..model.errors import InputError
from .clean import GH_COLUMNS, decoded, has_gh_columns

CHUNK = 256 * 1024
MOST_BYTES = 2 * 1024**3
MOST_MEMBERS = 2_000
OPENING = 8192  # bytes from which the output of `gh` is recognised
GZIP = b"\x1f\x8b"


class BrokenOff(Exception):
    """A source of chunks cannot go on. What came before is still used."""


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
            problem = f"{self.name}: {error.strerror or error}."
            raise InputError(problem, "Check the path and its permissions.") from None


def log_files(argument: str) -> list[LogFile]:
    """Return the logs that an argument names. A zip gives its logs, and `gh run view --log` gives its jobs."""
    if argument == "-":
        return _piped("standard input", sys.stdin.buffer)
    path = Path(argument)
    if path.is_dir():
        raise InputError(f"{argument}: this is a folder.", f"Name the logs in it, such as {path / '*.log'}.")
    whole = LogFile(argument, lambda: path.open("rb"))
    try:
        if path.is_fifo():
            return _piped(argument, path.open("rb"))
        with path.open("rb") as stream:
            if stream.peek(4).startswith(b"PK\x03\x04"):
                return _members(path)
            is_run = _is_run(b"".join(islice(_read(stream), 1)))
    except (OSError, BrokenOff):
        return [whole]  # reading it will say why
    return _jobs(whole) if is_run else [whole]


def _piped(name: str, stream: IO[bytes]) -> list[LogFile]:
    """Return the logs in a pipe, which can be read only once."""
    whole = LogFile(name, lambda: nullcontext(stream))
    return _jobs(whole) if isinstance(stream, io.BufferedReader) and _is_run(_peek(stream)) else [whole]


def _peek(stream: io.BufferedReader) -> bytes:
    opening = stream.peek()
    if opening.startswith(GZIP):
        with suppress(zlib.error):  # reading it will say why
            return zlib.decompressobj(wbits=16 + zlib.MAX_WBITS).decompress(opening, OPENING)
    return opening


def _is_run(opening: bytes) -> bool:
    return has_gh_columns("".join(decoded([opening[:OPENING]])).encode())


def _jobs(run: LogFile) -> list[LogFile]:
    """Split `gh`'s log of a run by job, into temporary files, so that a run of any size is read once."""
    from tempfile import TemporaryDirectory  # like zipfile, it is slow to import and seldom needed

    try:
        folder = TemporaryDirectory(prefix="triagebot-")
        atexit.register(folder.cleanup)
        paths: dict[bytes, Path] = {}
        for job, lines in groupby(_by_job(_save_as_text(run, Path(folder.name, "run"))), key=itemgetter(0)):
            if len(paths) == MOST_MEMBERS and job not in paths:
                raise InputError(f"{run.name}: it holds over {MOST_MEMBERS:,} jobs.", "Choose one with `--job`.")
            with paths.setdefault(job, Path(folder.name, str(len(paths)))).open("ab") as file:
                file.writelines(line for _, line in lines)
    except BrokenOff as broken:  # any job may be missing, or the end of any
        raise InputError(f"{run.name}: {broken}.", "Download it again, or one job with `--job`.") from None
    except OSError as error:
        raise InputError(f"{run.name}: {error.strerror}.", "Set TMPDIR to a folder with room for its jobs.") from None
    return [LogFile(job.decode(errors="replace") or run.name, partial(_open, path)) for job, path in paths.items()]


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _by_job(path: Path) -> Iterator[tuple[bytes, bytes]]:
    """Yield each line, or piece of a long one, with its job. One that names none goes with the lines before it."""
    with path.open("rb") as file:
        job = first[1] if (first := GH_COLUMNS.search(file.read(CHUNK))) else b""
        file.seek(0)
        for line in iter(partial(file.readline, CHUNK), b""):
            if columns := GH_COLUMNS.match(line):
                job = columns[1]
            yield job, line


def _save_as_text(log: LogFile, path: Path) -> Path:
    with path.open("wb") as file:
        for text in decoded(log.chunks()):
            file.write(text.encode())
            if file.tell() > MOST_BYTES:
                raise BrokenOff(f"it is over {MOST_BYTES >> 30} GB")
    return path


def _read(stream: IO[bytes]) -> Iterator[bytes]:
    if isinstance(stream, io.BufferedReader) and stream.peek(2).startswith(GZIP):
        yield from _unzipped(stream)
    else:
        yield from iter(partial(stream.read, CHUNK), b"")


def _unzipped(stream: IO[bytes]) -> Iterator[bytes]:
    try:
        with gzip.open(stream) as unzipped:
            yield from iter(partial(unzipped.read1, CHUNK), b"")
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise BrokenOff("the gzip file is cut short or damaged") from None


def _members(path: Path) -> list[LogFile]:
    import zipfile

    try:
        with zipfile.ZipFile(path) as archive:
            names = [file.filename for file in archive.infolist() if file.file_size and "__MACOSX" not in file.filename]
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
