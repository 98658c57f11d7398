"""Which person is which participant. It is a file of its own, so that the records can be shared."""

import secrets
from pathlib import Path

import orjson

from service.study import Json
from service.study.database import Database

IDENTITIES = "identities.sqlite"
TABLES = ["identities (handle TEXT PRIMARY KEY, participant TEXT NOT NULL, platform TEXT NOT NULL)"]
PARTICIPANT = "SELECT participant FROM identities WHERE handle = ?"


def platform_handle(platform_id: str) -> str:
    return f"platform:{platform_id.lower()}"


def code_handle(code: str) -> str:
    return f"code:{code.lower()}"


class Identities:
    """A handle is what someone comes back with: their platform's id, or the code in their own link."""

    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / IDENTITIES, TABLES)

    def participant(self, handle: str) -> str | None:
        rows = self.database.read(PARTICIPANT, handle)
        return rows[0][0] if rows else None

    def register(self, handle: str, platform: Json, participant: str | None) -> str:
        """The handle's participant. A new one gets a random name, unless an invitation has named them."""
        row = (handle, participant or f"p-{secrets.token_hex(5)}", orjson.dumps(platform).decode())
        with self.database.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO identities VALUES (?, ?, ?)", row)
            return connection.execute(PARTICIPANT, [handle]).fetchone()[0]

    def platform_ids(self) -> dict[str, Json]:
        rows = self.database.read("SELECT participant, platform FROM identities")
        return {participant: orjson.loads(platform) for participant, platform in rows}

    def erase(self, participant: str) -> bool:
        with self.database.transaction() as connection:
            found = connection.execute("DELETE FROM identities WHERE participant = ?", [participant]).rowcount
        self.database.scrub()
        return bool(found)
