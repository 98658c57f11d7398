"""Participants' records, in the study's folder. Nothing here says who a participant is."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from service.study.database import Database
from service.study.records import Record

RECORDS = "records.sqlite"
TABLES = [
    """participants (participant TEXT PRIMARY KEY, arm TEXT NOT NULL, slot INTEGER NOT NULL,
    sequence TEXT NOT NULL, step TEXT NOT NULL, since REAL NOT NULL, began REAL NOT NULL,
    events INTEGER NOT NULL, outcome TEXT)""",
    """events (participant TEXT NOT NULL, number INTEGER NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (participant, number))""",
]
STANDINGS = "SELECT participant, arm, slot, began, since, events, outcome FROM participants ORDER BY rowid"
# One row, because Python lets other threads in between rows while this one holds the connection.
RECORD = """SELECT participant, arm, slot, sequence, step, since,
    (SELECT group_concat('[' || number || ',' || data || ']') FROM events WHERE participant = one.participant)
    FROM participants AS one WHERE participant = ?"""


class Standing(NamedTuple):
    """How far a participant has come."""

    participant: str
    arm: str
    slot: int
    began: float
    since: float
    events: int
    outcome: str | None


class Store:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / RECORDS, TABLES)

    @classmethod
    def count_in(cls, folder: Path) -> int:
        if not (folder / RECORDS).exists():
            return 0
        store = cls(folder)
        with closing(store.database):
            return len(store.standings())

    def standings(self) -> list[Standing]:
        return [Standing(*row) for row in self.database.read(STANDINGS)]

    def record(self, participant: str) -> Record | None:
        return _record(self.database.read(RECORD, participant))

    def records(self) -> list[Record]:
        """One at a time, so that an export never holds up a participant."""
        return [record for one in self.standings() if (record := self.record(one.participant))]

    def enrol(self, participant: str, begin: Callable[[list[Standing]], Record]) -> Record:
        """`begin` places the newcomer. Nobody else is placed meanwhile, and nobody is placed twice."""
        with self.database.transaction() as connection:
            if known := _record(connection.execute(RECORD, [participant]).fetchall()):
                return known
            record = begin([Standing(*row) for row in connection.execute(STANDINGS).fetchall()])
            order, step, now = _text(record.order), _text(record.step), record.since
            row = (participant, record.arm, record.slot, order, step, now, now, len(record.events))
            connection.execute("INSERT INTO participants VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)", row)
            _insert_last_event(connection, record)
            return record

    def save(self, record: Record) -> Record | None:
        """Store the last event, unless another request stored that step first. Returns what stands."""
        with self.database.transaction() as connection:
            count = len(record.events)
            moved = connection.execute(
                "UPDATE participants SET step = ?, since = ?, outcome = ?, events = ? "
                "WHERE participant = ? AND events = ?",
                (
                    _text(record.step),
                    record.since,
                    record.step.get("outcome"),
                    count,
                    record.participant,
                    count - 1,
                ),
            )
            if not moved.rowcount:
                return _record(connection.execute(RECORD, [record.participant]).fetchall())
            _insert_last_event(connection, record)
            return record

    def erase(self, participant: str) -> bool:
        with self.database.transaction() as connection:
            connection.execute("DELETE FROM events WHERE participant = ?", [participant])
            found = connection.execute(
                "DELETE FROM participants WHERE participant = ?", [participant]
            ).rowcount
        self.database.scrub()
        return bool(found)


def _text(value: Any) -> str:
    return orjson.dumps(value).decode()


def _insert_last_event(connection: sqlite3.Connection, record: Record) -> None:
    event = record.events[-1]
    row = (record.participant, len(record.events) - 1, event["kind"], _text(event))
    connection.execute("INSERT INTO events VALUES (?, ?, ?, ?)", row)


def _record(rows: list[Any]) -> Record | None:
    if not rows:
        return None
    participant, arm, slot, order, step, since, numbered = rows[0]
    events = [event for _, event in sorted(orjson.loads(f"[{numbered}]"))]
    return Record(participant, arm, slot, orjson.loads(order), orjson.loads(step), since, events)
