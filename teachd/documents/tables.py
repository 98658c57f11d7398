"""CSV files as spreadsheets save them: any of the usual separators, encodings and blank rows."""

import csv
import io
import json
import re
from pathlib import Path
from typing import NamedTuple

from teachd.problems import Problem

LONGEST_CELL = 4 * 2**20


class Table(NamedTuple):
    columns: list[str]
    """In lower case, with _ for spaces."""
    rows: dict[int, dict[str, str]]
    """By the row's number in a spreadsheet."""


def read_table(path: Path, marker: str) -> Table:
    return parse_table(_text_of(path), str(path), marker)


def parse_table(text: str, path: str, marker: str) -> Table:
    """The header is the first row with a column that matches `marker`, and it shows the separator."""
    text = text.removeprefix("\ufeff")
    header = re.search(
        rf'(?:^|([,;\t|])) *"?(?:{marker})"? *([,;\t|]|\r?$)', text, re.IGNORECASE | re.MULTILINE
    )
    if not header:
        raise Problem(
            422,
            f"{path} has no column {marker.replace('|', ' or ')}." if text.strip() else f"{path} is empty.",
        )
    csv.field_size_limit(LONGEST_CELL)
    separator = header[1] or header[2].strip("\r") or ","
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        lines = {number: [cell.strip() for cell in cells] for number, cells in enumerate(reader, 1)}
    except csv.Error as error:
        raise Problem(422, f"{path}, line {reader.line_num}: {error}.") from error
    return _under_header(path, {number: cells for number, cells in lines.items() if any(cells)}, marker)


def _under_header(path: str, lines: dict[int, list[str]], marker: str) -> Table:
    table = Table([], {})
    for number, cells in lines.items():
        names = [re.sub(r"[\s-]+", "_", cell.lstrip("\ufeff").lower()) for cell in cells]
        if not table.columns:
            table.columns.extend(names if any(re.fullmatch(marker, name) for name in names) else [])
        elif any(cells[len(table.columns) :]):
            raise Problem(422, f"{path}, row {number} has more cells than the header has columns.")
        # Files that were joined repeat their header.
        elif names != table.columns:
            table.rows[number] = dict(zip(table.columns, cells + [""] * len(table.columns), strict=False))
    if twice := [name for name in table.columns if name and table.columns.count(name) > 1]:
        raise Problem(422, f"{path} has two columns named `{twice[0]}`.")
    return table


def _text_of(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Problem(400, f"{path}: {error.strerror}") from error
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Problem(422, f"{path} is a workbook or an archive. Save it as CSV.")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        # What Excel calls CSV.
        return data.decode("cp1252", errors="replace")
