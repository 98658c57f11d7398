"""CSV files in which a spreadsheet finds nothing to run."""

import csv
import io
import json
import re
from collections.abc import Iterable
from typing import Any

from service.study import Json

# A spreadsheet runs a cell that begins with one of these, or with its full-width form, as a formula.
FORMULA = re.compile("[\\s=+\\-@\uff1d\uff0b\uff0d\uff20]")


def csv_text(columns: list[str], rows: Iterable[Json]) -> str:
    """It begins with a byte order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows([columns, *([_cell(row.get(name)) for name in columns] for row in rows)])
    return "\ufeff" + text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        return "'" + value if FORMULA.match(value) and not re.fullmatch(r"-\d+\.\d+", value) else value
    return int(value) if isinstance(value, bool) else value
