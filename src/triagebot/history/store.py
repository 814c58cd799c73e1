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
from typing import Any, TypeVar

from .. import paths
from ..model.errors import InputError
from .records import FORMAT, KINDS, OWNER, Kind, decode, encode, redacted, upgraded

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
_INSERT = "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)"
_ANOTHER_FILE = "Name another file with --history."
_START_AFRESH = "Move it away to start afresh, or name another file with --history."


class Unusable(InputError):
    """The history cannot be read or written."""


def chosen_path(given: Path | None) -> Path | None:
    """Return the file that the user named, by option or by variable."""
    variable = os.environ.get("TRIAGEBOT_HISTORY")
    return given or (Path(variable) if variable else None)


def usual_path(api_url: str, repository: str) -> Path:
    server = re.sub(r"[^\w.]+", "-", api_url.partition("://")[2].partition("/")[0].rpartition("@")[2])
    return paths.cache_folder() / "history" / server / f"{repository.lower().replace('/', '+')}.sqlite"


class History:
    """The open file. It is safe to share between threads, and commits each write at once. Methods raise Unusable."""

    def __init__(self, path: Path | None, host: str, repository: int, writable: bool) -> None:
        """Open the file. With no path, the history is kept in memory."""
        self._path, self._lock, self._format = path, threading.RLock(), FORMAT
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

    def get(self, kind: Kind[T], key: object = "") -> T | None:
        return next(iter(self._select(kind, "key = ?", str(key))), None)

    def since(self, kind: Kind[T], time: datetime) -> list[T]:
        """Return the records from that time on, oldest first."""
        return self._select(kind, "time >= ? ORDER BY time, key", time.timestamp())

    def put(self, kind: Kind[T], key: object, value: T) -> T:
        """Store the value, and return it as it will be read back."""
        data = encode(kind, value)
        self._write([_row(kind, str(key), None, data)])
        return decode(kind, data)

    def put_all(self, kind: Kind[T], items: Iterable[tuple[object, datetime, T]]) -> None:
        self._write([_row(kind, str(key), time.timestamp(), encode(kind, value)) for key, time, value in items])

    def _write(self, rows: list[tuple[object, ...]]) -> None:
        with self._guard(), self._database:
            self._database.executemany(_INSERT, rows)

    def _select(self, kind: Kind[T], condition: str, value: object) -> list[T]:
        query = f"SELECT key, value, checksum FROM records WHERE kind = ? AND {condition}"
        with self._guard():
            rows = self._database.execute(query, (kind.name, value)).fetchall()
        with self._sound(kind):
            return [decode(kind, self._data(kind, *row)) for row in rows]

    def _data(self, kind: Kind[Any], key: str, text: str, checksum: int) -> Any:
        """Return a stored record in today's format, so that an older file can be read without being written to."""
        if checksum != _checksum(key, text):
            raise ValueError
        return redacted(kind, upgraded(kind, json.loads(text), self._format))

    @contextmanager
    def _sound(self, kind: Kind[Any]) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, KeyError):
            raise Unusable(f"{self._path}: the history is damaged (a bad {kind.name}).", _START_AFRESH) from None

    def _claim(self, owner: str, writable: bool) -> None:
        if writable:
            self._database.execute("BEGIN IMMEDIATE")  # or two processes could both find the file empty
            if not self._one("SELECT count(*) FROM sqlite_master") and not self._one("PRAGMA application_id"):
                for statement in _SCHEMA:
                    self._database.execute(statement)
        if self._one("PRAGMA application_id") != APPLICATION:
            raise Unusable(f"{self._path}: it is not a triagebot history.", _ANOTHER_FILE)
        self._format = self._one("PRAGMA user_version")
        if not 1 <= self._format <= FORMAT:
            problem = f"{self._path}: the history has format {self._format}, and this triagebot reads up to {FORMAT}."
            raise Unusable(problem, "Upgrade triagebot, or name another file with --history.")
        if writable and self._one("PRAGMA quick_check") != "ok":
            raise Unusable(f"{self._path}: the history is damaged.", _START_AFRESH)
        if self.get(OWNER) not in (owner, None):
            raise Unusable(f"{self._path}: it is the history of another repository.", _ANOTHER_FILE)
        if writable:
            if self._format < FORMAT:
                self._migrate()
            self.put(OWNER, "", owner)

    def _migrate(self) -> None:
        """Convert every record in the open transaction. What today's redaction removes leaves the disk too."""
        self._database.execute("PRAGMA secure_delete = ON")
        rows = []
        for kind in KINDS.values():
            query = "SELECT key, value, checksum, time FROM records WHERE kind = ?"
            with self._sound(kind):
                for key, text, checksum, time in self._database.execute(query, (kind.name,)).fetchall():
                    rows.append(_row(kind, key, time, self._data(kind, key, text, checksum)))
        self._database.execute("DELETE FROM records")
        self._database.executemany(_INSERT, rows)
        self._database.execute(f"PRAGMA user_version = {FORMAT}")
        self._database.commit()
        self._format = FORMAT
        self._database.execute("VACUUM")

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


def _row(kind: Kind[Any], key: str, time: float | None, data: Any) -> tuple[object, ...]:
    text = json.dumps(data, separators=(",", ":"))
    return kind.name, key, time, text, _checksum(key, text)


def _checksum(key: str, text: str) -> int:
    """Return a record's checksum. SQLite does not notice a changed byte in a value, and a verdict may rest on it."""
    return zlib.crc32(f"{key} {text}".encode())


def _fix_for(error: sqlite3.Error) -> str:
    fixes = {
        sqlite3.SQLITE_BUSY: "Wait for the program that has it open.",
        sqlite3.SQLITE_READONLY: "Make it and its folder writable, or name another file with --history.",
        sqlite3.SQLITE_CANTOPEN: "Name a file, in a folder that you can write to.",
        sqlite3.SQLITE_FULL: "Free some space, and run this again.",
    }
    return fixes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _START_AFRESH)
