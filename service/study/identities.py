"""Which person is which participant. It is a file of its own, so that the records can be shared."""

import secrets
from pathlib import Path

import orjson

from service.study import Json
from service.study.database import Database

IDENTITIES = "identities.sqlite"
TABLES = ["identities (handle TEXT PRIMARY KEY, participant TEXT NOT NULL, platform TEXT NOT NULL)"]


def platform_handle(platform_id: str) -> str:
    return f"platform:{platform_id.lower()}"


def code_handle(code: str) -> str:
    return f"code:{code.lower()}"


class Identities:
    """A handle is what someone comes back with: their platform's id, or the code in their own link."""

    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / IDENTITIES, TABLES)

    def participant(self, handle: str) -> str | None:
        with self.database.transaction() as connection:
            row = connection.execute(
                "SELECT participant FROM identities WHERE handle = ?", [handle]
            ).fetchone()
        return row and row[0]

    def register(self, handle: str, platform: Json, participant: str | None) -> str:
        """The handle's participant. A new one gets a random name, unless an invitation has named them."""
        row = (handle, participant or f"p-{secrets.token_hex(5)}", orjson.dumps(platform).decode())
        with self.database.transaction(writes=True) as connection:
            connection.execute("INSERT OR IGNORE INTO identities VALUES (?, ?, ?)", row)
            return connection.execute(
                "SELECT participant FROM identities WHERE handle = ?", [handle]
            ).fetchone()[0]

    def platform_ids(self) -> dict[str, Json]:
        with self.database.transaction() as connection:
            rows = connection.execute("SELECT participant, platform FROM identities").fetchall()
        return {participant: orjson.loads(platform) for participant, platform in rows}

    def erase(self, participant: str) -> bool:
        with self.database.transaction(writes=True) as connection:
            found = connection.execute("DELETE FROM identities WHERE participant = ?", [participant]).rowcount
        self.database.scrub()
        return bool(found)
