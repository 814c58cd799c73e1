"""The history file: one table of checksummed records. A file that is not ours, or not sound, is never written to."""

import json
import os
import re
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar, cast

from .. import paths
from ..model.errors import InputError
from .codec import decode, encode
from .records import FORMAT, Kind

T = TypeVar("T")

APPLICATION = int.from_bytes(b"trgb")
WAIT = 2  # seconds, for another process's lock

_SCHEMA = (
    "CREATE TABLE records (kind TEXT NOT NULL, key TEXT NOT NULL, time REAL, value TEXT NOT NULL,"
    " checksum INTEGER NOT NULL, PRIMARY KEY (kind, key))",
    "CREATE INDEX records_by_time ON records (kind, time)",
    f"PRAGMA application_id = {APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)
_OWNER: Kind[str] = Kind("owner", str)
_ANOTHER_FILE = "Name another file with --history."
_START_AFRESH = "Move it away to start afresh, or name another file with --history."


class Unusable(InputError):
    """The history cannot be read or written."""


def chosen_path(given: Path | None) -> Path | None:
    """The file that the user named, by option or by variable."""
    variable = os.environ.get("TRIAGEBOT_HISTORY")
    return given or (Path(variable) if variable else None)


def usual_path(api_url: str, repository: str) -> Path:
    server = re.sub(r"[^\w.]+", "-", api_url.partition("://")[2].partition("/")[0].rpartition("@")[2])
    return paths.cache_folder() / "history" / server / f"{repository.lower().replace('/', '+')}.sqlite"


class History:
    """Safe to share between threads. Each write is committed at once. Every method raises Unusable."""

    def __init__(self, path: Path | None, host: str, repository: int, writable: bool) -> None:
        """With no path, nothing outlasts the process."""
        self._path, self._lock = path, threading.RLock()
        with self._guard():
            self._database = _connect(path, writable)
        try:
            with self._guard():
                self._claim(f"{host} {repository}", writable)
        except Unusable:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def get(self, kind: Kind[T], key: object = "", shared: object = None) -> T | None:
        return next(iter(self._select(kind, "key = ?", str(key), shared)), None)

    def since(self, kind: Kind[T], time: datetime) -> list[T]:
        """Oldest first."""
        return self._select(kind, "time >= ? ORDER BY time, key", time.timestamp())

    def put(self, kind: Kind[T], key: object, value: T, shared: object = None) -> None:
        self.put_all(kind, [(key, None, value)], shared)

    def put_all(self, kind: Kind[T], items: Iterable[tuple[object, datetime | None, T]], shared: object = None) -> None:
        rows = [
            (kind.name, str(key), time and time.timestamp(), text, _checksum(str(key), text))
            for key, time, value in items
            for text in [json.dumps(encode(value, shared), separators=(",", ":"))]
        ]
        with self._guard(), self._database:
            self._database.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)", rows)

    def _select(self, kind: Kind[T], condition: str, value: object, shared: object = None) -> list[T]:
        query = f"SELECT key, value, checksum FROM records WHERE kind = ? AND {condition}"
        with self._guard():
            rows = self._database.execute(query, (kind.name, value)).fetchall()
        try:
            if any(checksum != _checksum(key, text) for key, text, checksum in rows):
                raise ValueError
            return [cast(T, decode(kind.type, json.loads(text), shared)) for _, text, _ in rows]
        except (ValueError, TypeError):
            raise Unusable(f"{self._path}: the history is damaged (a bad {kind.name}).", _START_AFRESH) from None

    def _claim(self, owner: str, writable: bool) -> None:
        if writable:
            self._database.execute("BEGIN IMMEDIATE")  # or two processes could both find the file empty
            if not self._one("SELECT count(*) FROM sqlite_master") and not self._one("PRAGMA application_id"):
                for statement in _SCHEMA:
                    self._database.execute(statement)
        if self._one("PRAGMA application_id") != APPLICATION:
            raise Unusable(f"{self._path}: it is not a triagebot history.", _ANOTHER_FILE)
        if (version := self._one("PRAGMA user_version")) != FORMAT:
            problem = f"{self._path}: the history has format {version}, and this triagebot reads format {FORMAT}."
            raise Unusable(problem, "Upgrade triagebot, or name another file with --history.")
        if writable and self._one("PRAGMA quick_check") != "ok":
            raise Unusable(f"{self._path}: the history is damaged.", _START_AFRESH)
        if self.get(_OWNER) not in (owner, None):
            raise Unusable(f"{self._path}: it is the history of another repository.", _ANOTHER_FILE)
        if writable:
            self.put(_OWNER, "", owner)

    def _one(self, query: str) -> Any:
        return self._database.execute(query).fetchone()[0]

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except OSError as error:
            raise Unusable(f"{self._path}: its folder cannot be made ({error.strerror}).", _ANOTHER_FILE) from None
        except sqlite3.Error as error:
            raise Unusable(f"{self._path}: the history cannot be used ({error}).", _fix_for(error)) from None


def _connect(path: Path | None, writable: bool) -> sqlite3.Connection:
    if path and writable:
        path.parent.mkdir(parents=True, exist_ok=True)
    address = f"{path.absolute().as_uri()}?mode={'rwc' if writable else 'ro'}" if path else ":memory:"
    return sqlite3.connect(address, timeout=WAIT, check_same_thread=False, uri=True)


def _checksum(key: str, text: str) -> int:
    """SQLite does not notice a changed byte inside a value, and a verdict may rest on that value."""
    return zlib.crc32(f"{key} {text}".encode())


def _fix_for(error: sqlite3.Error) -> str:
    fixes = {
        sqlite3.SQLITE_BUSY: "Wait for the program that has it open.",
        sqlite3.SQLITE_READONLY: "Make it and its folder writable, or name another file with --history.",
        sqlite3.SQLITE_CANTOPEN: "Name a file, in a folder that you can write to.",
        sqlite3.SQLITE_FULL: "Free some space, and run this again.",
    }
    return fixes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _START_AFRESH)
