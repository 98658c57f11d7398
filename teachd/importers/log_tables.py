"""A robot's logs as CSV. The columns say what a file holds: poses, routes, a policy or a Q-table."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from teachd.documents.tables import Table, read_table
from teachd.errors import InputError
from teachd.mdp.kind import DomainKind
from teachd.problems import Problem

Json = dict[str, Any]
Rows = dict[int, dict[str, str]]

# Also as `rostopic echo -p` and PlotJuggler name them, and with a unit of metres.
COORDINATE = r"(?:[\w./]*pos(?:e|ition)?[._/ ])?{}(?:[ _]?[(\[]m[)\]]|_m)?"
ROUTE = r"(?:route|run|episode|trip|trial|trajectory|path)(?:_?(?:id|name|number|no))?"
TIME = r"%?(?:t|_*time|step|(?:time_?)?stamp)(?:_?[(\[]m?s[)\]]|_[mn]?s|_sec)?"
VALUE = r"q|value|q_?value"
MARKER = f"{COORDINATE.format('x')}|state"
COLUMNS = "It needs a header with the columns x and y (in metres), or with the column state."


class Source(NamedTuple):
    """Where an entry of the request came from."""

    name: str
    rows: Sequence[int] = ()


Entry = tuple[str, Json, Source]
"""Whether it belongs in `routes` or `policy`, the entry, and its source."""


def read(path: Path, kind: DomainKind) -> list[Entry]:
    try:
        table = read_table(path, MARKER)
    except Problem as problem:
        raise Problem(422, f"{path}: {COLUMNS}") if "has no column" in problem.detail else problem from None
    sheet = _Sheet(path, table)
    if "state" in table.columns and ("action" in table.columns or not sheet.column(COORDINATE.format("x"))):
        return sheet.routes_of_actions(kind) if sheet.column(ROUTE) else sheet.policies()
    return sheet.routes_of_poses()


class _Sheet:
    def __init__(self, path: Path, table: Table) -> None:
        self.path = path
        self.columns, self.rows = table

    def fault(self, detail: str, row: int | None = None) -> Problem:
        return Problem(422, f"{self.path}{f', row {row}' if row else ''}: {detail}")

    def column(self, pattern: str) -> str | None:
        found = [name for name in self.columns if re.fullmatch(pattern, name)]
        if len(found) > 1 and pattern != TIME:
            raise self.fault(f"Both {found[0]} and {found[1]} could be meant. Keep one of these columns.")
        return found[0] if found else None

    def number(self, row: int, column: str) -> float:
        if (value := _as_number(text := self.rows[row][column])) is None:
            raise self.fault(f"{column} is {text!r}, which is no plain number.", row)
        return value

    def groups(self, column: str | None) -> dict[str, list[int]]:
        """The rows under each name in the column. A blank continues the name above it."""
        groups: dict[str, list[int]] = {}
        name = ""
        for row, cells in self.rows.items():
            name = cells.get(column or "#") or name
            groups.setdefault(name, []).append(row)
        return groups

    def routes(self) -> list[Source]:
        """Each route's rows, in the order of their times where those are numbers."""
        route, time = self.column(ROUTE), self.column(TIME)
        found = []
        for name, rows in self.groups(route).items():
            times = {row: at for row in rows if time and (at := _as_number(self.rows[row][time])) is not None}
            ordered = sorted(rows, key=times.__getitem__) if len(times) == len(rows) else rows
            if ordered != rows and not name:
                row = next(row for before, row in pairwise(rows) if times[row] < times[before])
                raise self.fault(f"The {time} goes back. Sort the rows, or add a column route.", row)
            found.append(Source(f"{self.path}, route {name}" if name else str(self.path), ordered))
        return found

    def routes_of_poses(self) -> list[Entry]:
        x, y = (self.column(COORDINATE.format(axis)) for axis in "xy")
        if not (x and y):
            raise self.fault(COLUMNS)
        # Loggers that merge several topics leave blanks in the rows of the others.
        routes = [
            Source(name, [row for row in rows if self.rows[row][x] or self.rows[row][y]])
            for name, rows in self.routes()
        ]
        return [
            ("routes", {"poses": [[self.number(row, x), self.number(row, y)] for row in source.rows]}, source)
            for source in routes
            if source.rows
        ]

    def routes_of_actions(self, kind: DomainKind) -> list[Entry]:
        if "action" not in self.columns:
            raise self.fault("Routes need the column action beside state, or else the columns x and y.")
        found: list[Entry] = []
        for source in self.routes():
            try:
                found.append(("routes", _route([self.rows[row] for row in source.rows], kind), source))
            except InputError as error:
                raise self.fault(error.detail, source.rows[0]) from error
        return found

    def policies(self) -> list[Entry]:
        return [
            (
                "policy",
                self._policy(rows) | ({"scenario": {"instance": name}} if name else {}),
                Source(str(self.path)),
            )
            for name, rows in self.groups("instance").items()
        ]

    def _policy(self, rows: list[int]) -> Json:
        value = self.column(VALUE)
        table: Json = {}
        actions = [name for name in self.columns if name not in ("state", "instance", "")]
        for row in rows:
            cells = self.rows[row]
            if "action" in cells and value:
                table.setdefault(cells["state"], {})[cells["action"]] = self.number(row, value)
                continue
            entry = (
                cells["action"]
                if "action" in cells
                else {name: self.number(row, name) for name in actions if cells[name]}
            )
            if entry and table.setdefault(cells["state"], entry) != entry:
                detail = f"The state {cells['state']!r} has another row already. Routes need a column route."
                raise self.fault(detail, row)
        return {"actions" if "action" in self.columns and not value else "values": table}


def _as_number(text: str) -> float | None:
    """With a decimal point or comma."""
    try:
        value = float(text.replace("\u2212", "-").replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _route(rows: list[dict[str, str]], kind: DomainKind) -> Json:
    """The last state comes from a row with no action, or from the column next_state."""
    states = [row["state"] for row in rows] + [rows[-1].get("next_state", "")] * bool(rows[-1]["action"])
    actions = [row["action"] for row in rows[: len(states) - 1]]
    instance = {"instance": name} if (name := rows[0].get("instance")) else {}
    scenario = instance | kind.starting_in(states[0])
    return {"scenario": scenario, "actions": actions} | ({"states": states} if all(states) else {})
