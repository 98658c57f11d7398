"""An SQLite file that many threads and a few processes share."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from teachd.problems import Problem

VERSION = 1
LOCK_SECONDS = 10
READING, WRITING = "reading", "writing"


class Database:
    """Threads queue for a connection, since SQLite's own waiting sleeps for up to 100 ms at a time.

    Readers have their own, so that they never wait for a write to reach the disk.
    """

    def __init__(self, path: Path, tables: list[str]) -> None:
        self.path = path
        self._tables = tables
        self._locks = {READING: threading.Lock(), WRITING: threading.Lock()}
        self._connections: dict[tuple[int, str], sqlite3.Connection] = {}

    def read(self, query: str, *values: str) -> list[Any]:
        with self._connection(READING) as connection:
            return connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """What is written is on the disk when the block ends."""
        with self._connection(WRITING) as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def create(self) -> None:
        """Make the file if it is missing, and find out whether it can be written."""
        with closing(self), self.transaction():
            pass

    def scrub(self) -> None:
        """Leave no trace of deleted rows, in the file or in its log."""
        with self._connection(WRITING) as connection:
            connection.execute("VACUUM")
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise Problem(503, f"Another program has {self.path} open. Close it, and erase again.")

    def close(self) -> None:
        for use, lock in self._locks.items():
            with lock:
                if connection := self._connections.pop((os.getpid(), use), None):
                    connection.close()

    @contextmanager
    def _connection(self, use: str) -> Iterator[sqlite3.Connection]:
        # A connection must not cross a fork.
        key = (os.getpid(), use)
        with self._locks[use]:
            try:
                if key not in self._connections:
                    self._connections[key] = self._connect()
                yield self._connections[key]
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
