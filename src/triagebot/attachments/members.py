"""The files in an artifact, a zip or a folder. None is ever written to disk under its own name."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import IO, TypedDict

from ..model.attachments import Skipped
from ..model.errors import InputError
from ..model.text import Safe
from . import limits, text
from .limits import MB, Unreadable

HEAD = 4096  # bytes from which a file's kind is told
_ZIP, _EMPTY_ZIP, _ZIP_ENTRY = b"PK\x03\x04", b"PK\x05\x06", b"PK\x01\x02"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError, OSError)
_ESCAPING = re.compile(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)")


class Provenance(TypedDict):
    """The fields that every attachment has."""

    name: Safe
    artifact: Safe | None
    url: str | None


@dataclass(frozen=True)
class Member:
    origin: Provenance
    size: int
    opener: Callable[[], IO[bytes]]

    @cached_property
    def head(self) -> bytes:
        return next(self.chunks(HEAD), b"")

    def chunks(self, size: int = MB) -> Iterator[bytes]:
        """Yield the file's bytes. A file in a zip gives no more than the size that it declared."""
        try:
            with self.opener() as stream:
                yield from iter(partial(stream.read, size), b"")
        except PermissionError:
            raise Unreadable("permission was denied") from None
        except _DAMAGE:
            raise Unreadable("it is damaged or encrypted") from None


Listing = list[Member | Skipped]


def in_artifact(name: str, data: bytes, url: str | None, may_hold_report: bool) -> Listing:
    """List an artifact, which is a zip or one file that was uploaded as it is."""
    origin = Provenance(name=_shown(name), artifact=_shown(name), url=url)
    whole = Member(origin, len(data), partial(io.BytesIO, data))
    return _in_zip(whole, may_hold_report) if data.startswith((_ZIP, _EMPTY_ZIP)) else [whole]


def at_path(path: Path) -> Listing:
    """List a folder, a zip or one file. Zips in a folder are opened, since downloaded artifacts are zips."""
    if not (path.is_dir() or path.is_file()):
        raise InputError(f"{path}: there is no such folder or file.", "Name a folder, or an artifact's .zip.")
    files = list(islice(_walk(path), limits.MOST_MEMBERS + 1)) if path.is_dir() else [path]
    if len(files) > limits.MOST_MEMBERS:
        return [_too_many(_local(path), may_hold_report=True)]
    return [member for file in files for member in _in_file(file)]


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders.sort()
        yield from (path for name in sorted(names) if (path := Path(parent, name)).is_file())


def _in_file(path: Path) -> Listing:
    whole = Member(_local(path), path.stat().st_size, lambda: path.open("rb"))
    return _in_zip(whole, may_hold_report=True) if path.suffix.lower() == ".zip" else [whole]


def _in_zip(whole: Member, may_hold_report: bool) -> Listing:
    if whole.size > limits.LARGEST_ARTIFACT:
        why = f"it is over {limits.LARGEST_ARTIFACT // MB} MB"
        return [Skipped(**whole.origin, why=why, may_hide_failure=may_hold_report)]
    try:
        data = b"".join(whole.chunks(limits.LARGEST_ARTIFACT))
        if data.count(_ZIP_ENTRY) > limits.MOST_MEMBERS:  # counted first, as opening a zip lists it all in memory
            return [_too_many(whole.origin, may_hold_report)]
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (Unreadable, *_DAMAGE):
        return [Skipped(**whole.origin, why="the zip is cut short or damaged", may_hide_failure=True)]
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
    return [_entry(archive, entry, whole.origin) for entry in entries]


def _entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, holder: Provenance) -> Member | Skipped:
    origin = Provenance(name=_shown(entry.filename), artifact=holder["artifact"], url=holder["url"])
    if _ESCAPING.search(entry.filename):
        return Skipped(**origin, why="its name leads out of the zip", may_hide_failure=True)
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack without a bound
        return Skipped(**origin, why="it is not compressed with deflate", may_hide_failure=True)
    return Member(origin, entry.file_size, partial(archive.open, entry))


def _too_many(origin: Provenance, may_hold_report: bool) -> Skipped:
    return Skipped(**origin, why=f"it holds over {limits.MOST_MEMBERS:,} files", may_hide_failure=may_hold_report)


def _local(path: Path) -> Provenance:
    return Provenance(name=_shown(str(path)), artifact=None, url=None)


def _shown(name: str) -> Safe:
    return text.first_line(name.replace("\\", "/").replace("\n", " "), 400)
