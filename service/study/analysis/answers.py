"""Rows of answers from CSV files and study folders, each checked and placed."""

import math
import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from service.study import Json, columns
from service.study.export import STATUSES, Export
from service.study.folder import LINKS, MATERIALS, Study, open_study
from service.study.identities import Identities
from service.study.records import COMPLETED
from service.study.store import RECORDS, Store
from service.study.study_file import RATINGS, VERSION
from teachd.documents.tables import Table, parse_table, read_table
from teachd.problems import Problem
from teachd.schemas.tests import BANDS

LISTED_FAULTS = 10
TRUTHS = {"true": 1, "false": 0, "yes": 1, "no": 0}
# What an export holds beside the answers.
OTHER_TABLES = (
    columns.PARTICIPANT_COLUMNS,
    columns.EVENT_COLUMNS,
    columns.PLATFORM_COLUMNS,
    columns.LINK_COLUMNS,
)


def _number(least: float, most: float, whole: bool = False) -> Callable[[str], float]:
    def parse(text: str) -> float:
        # No column reaches a thousand but the times, so a comma is a decimal one.
        plain = re.fullmatch(r"\+?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", text, re.IGNORECASE)
        value = float(text.replace(",", ".")) if plain else math.nan
        if not least <= value <= most or (whole and not value.is_integer()):
            raise ValueError(f"a {'whole ' * whole}number from {least:g} to {most:g}")
        return int(value) if whole else value

    return parse


def _flag(text: str) -> float:
    return TRUTHS[text.lower()] if text.lower() in TRUTHS else _number(0, 1, whole=True)(text)


def _word(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if not text or (choices and text.lower() not in choices):
            raise ValueError(f"one of {', '.join(choices)}" if choices else "filled in")
        return text.lower()

    return parse


REQUIRED: dict[str, Callable[[str], Any]] = {
    "version": _number(1, VERSION, whole=True),
    **dict.fromkeys(["study", "participant", "arm", "domain"], _word()),
    **dict.fromkeys(["counterfactual_scaffolding", "feature_scaffolding", "optimal"], _flag),
    "test": _number(0, 10**6, whole=True),
    "tier": _word(*BANDS),
    "overlap": _number(0, 1 + 1e-9),
}
# With what version 1 means by not having the column.
OPTIONAL: dict[str, tuple[Callable[[str], Any], Any]] = {
    "simulated": (_flag, 0),
    "status": (_word(*STATUSES), COMPLETED),
    "teaching": (_word("curriculum", "lesson"), "curriculum"),
    "scenes": (_word("family", "designed"), "family"),
    "tests_planned": (_number(1, 10**6, whole=True), None),
    "scale_points": (_number(2, 11, whole=True), 5),
    "p_correct": (_number(0, 1 + 1e-9), None),
    "p_person": (_number(0, 1), None),
    "teaching_seconds": (_number(0, 1e9), None),
    "teaching_steps": (_number(0, 10**6, whole=True), None),
    "lesson_end": (_word(), None),
    "actions": (str, None),
}


@dataclass
class Sources:
    rows: list[Json] = field(default_factory=list)
    """Each has its `ratings`, and the `place` that it was read from."""
    people: list[Json] = field(default_factory=list)
    """Everyone in a folder's records, with or without answers."""
    study: Study | None = None
    notes: list[str] = field(default_factory=list)


def read_sources(paths: list[Path]) -> Sources:
    sources, tables = Sources(), dict[str, Table]()
    for path in paths:
        if (path / MATERIALS).exists():
            tables |= _records_in(path, sources)
        tables |= {str(file): read_table(file, "participant") for file in _files_at(path)}
    faults: list[str] = []
    for name, table in tables.items():
        if any(table.columns == [column.lower() for column in other] for other in OTHER_TABLES):
            continue
        if not table.rows and not name.endswith(RECORDS):
            sources.notes.append(f"{name} has a header and no answers.")
        sources.rows += _rows(name, table, faults)
    if faults:
        more = [f"And {len(faults) - LISTED_FAULTS} more."] * (len(faults) > LISTED_FAULTS)
        raise Problem(422, "\n".join(faults[:LISTED_FAULTS] + more))
    if not sources.rows:
        raise Problem(422, f"There are no answers in {', '.join(map(str, paths))}.")
    return sources


def _records_in(folder: Path, sources: Sources) -> dict[str, Table]:
    """By way of the export, so that a folder and its export cannot give different results."""
    sources.study = open_study(folder)
    if not (folder / RECORDS).exists():
        return {}
    store, name = Store(folder), str(folder / RECORDS)
    with closing(store.database):
        export = Export(sources.study, store, Identities(folder))
        sources.people += export.participants()
        return {name: parse_table(export.file("answers.csv"), name, "participant")}


def _files_at(path: Path) -> list[Path]:
    """A folder's own CSV files, and those in its `results`. What teachd wrote there is not read again."""
    if not path.is_dir():
        return [path]
    found = [
        file for folder in (path, path / "results") if folder.is_dir() for file in sorted(folder.iterdir())
    ]
    return [
        file
        for file in found
        if file.suffix.lower() == ".csv" and file.name != LINKS and file.name[0] not in ".~"
    ]


def _rows(name: str, table: Table, faults: list[str]) -> list[Json]:
    if missing := [column for column in REQUIRED if column not in table.columns]:
        faults.append(f"{name} has no column {', '.join(missing)}.")
        return []
    rated = [column for column in table.columns if column.startswith(columns.OWN_RATING) or column in RATINGS]
    return [_row(f"{name}, row {number}", cells, rated, faults) for number, cells in table.rows.items()]


def _row(place: str, cells: dict[str, str], rated: list[str], faults: list[str]) -> Json:
    def read(column: str, parse: Callable[[str], Any]) -> Any:
        try:
            return parse(cells[column])
        except ValueError as error:
            faults.append(f"{place}: {column} must be {error}, not {cells[column][:40]!r}.")

    row = {column: read(column, parse) for column, parse in REQUIRED.items()}
    row |= {
        name: read(name, parse) if cells.get(name) else absent for name, (parse, absent) in OPTIONAL.items()
    }
    scale = _number(1, row["scale_points"] or 11, whole=True)
    ratings = {
        name.removeprefix(columns.OWN_RATING): read(name, scale) if cells[name] else None for name in rated
    }
    return row | {"ratings": ratings, "place": place}
