"""An SQLite file that many threads and a few processes share."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from teachd.problems import Problem

VERSION = 1
LOCK_SECONDS = 10


class Database:
    """Threads queue for one connection, since SQLite's own waiting sleeps for up to 100 ms at a time."""

    def __init__(self, path: Path, tables: list[str]) -> None:
        self.path = path
        self._tables = tables
        self._lock = threading.Lock()
        self._connections: dict[int, sqlite3.Connection] = {}

    def read(self, query: str, *values: str) -> list[Any]:
        with self._connection() as connection:
            return connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """What is written is on the disk when the block ends."""
        with self._connection() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def scrub(self) -> None:
        """Leave no trace of deleted rows, in the file or in its log."""
        with self._connection() as connection:
            connection.execute("VACUUM")
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise Problem(503, f"Another program has {self.path} open. Close it, and erase again.")

    def close(self) -> None:
        with self._lock:
            if connection := self._connections.pop(os.getpid(), None):
                connection.close()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                # A connection must not cross a fork.
                if os.getpid() not in self._connections:
                    self._connections[os.getpid()] = self._connect()
                yield self._connections[os.getpid()]
            except (sqlite3.DatabaseError, OSError) as error:
                raise Problem(503, f"{self.path.name}: {error}.") from error

    def _connect(self) -> sqlite3.Connection:
        if not self.path.exists():
            self.path.touch(0o600)
        connection = sqlite3.connect(self.path, LOCK_SECONDS, isolation_level=None, check_same_thread=False)
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise Problem(422, f"{self.path} was written by a later teachd.")
        if version < VERSION:
            connection.execute("PRAGMA journal_mode = WAL")
            tables = "".join(f"CREATE TABLE IF NOT EXISTS {table};" for table in self._tables)
            connection.executescript(f"BEGIN IMMEDIATE; {tables} PRAGMA user_version = {VERSION}; COMMIT;")
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;")
        return connection
