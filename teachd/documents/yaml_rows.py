"""Rows of symbols that YAML would read, without complaint, as another map than the one typed."""

import re
from typing import Any

ROW_FIELDS = ("map", "backdrop")
MAP_OR_ROW = re.compile(rf"/(?:{'|'.join(ROW_FIELDS)}|pictures/[^/]+)(?P<row>/\d+)?\Z")
SPACED_SYMBOLS = re.compile(r"\S( +\S)*")
HASH_ENTRY = re.compile(r"(?P<indent> *)#: +(?P<tile>\{.*\})")

KEY_COMMENTED = 'a # starts a comment, so this tile would stay a wall; write "#" in quotes'
JOINED = "these rows would be joined into one; put a bar after the colon above them, as in `map: |`"
COMMENTED = "a # here starts a comment, so the row is cut short; put the row in quotes"
ROW_COMMENTED = "a row that starts with # is a comment; put a bar after the colon, as in `map: |`"


def misreading(scalar: Any, pointer: str, lines: list[str]) -> str | None:
    """Why this scalar event does not hold the rows that its lines show, or None if it does."""
    if not (place := MAP_OR_ROW.search(pointer)):
        return None
    if not place["row"] and scalar.style != "|" and len(scalar.value.strip().splitlines()) <= 1:
        return _lost_rows(scalar, lines)
    if place["row"] and not scalar.style:
        rest = lines[scalar.end_mark.line][scalar.end_mark.column :].strip()
        is_cut = not scalar.value or SPACED_SYMBOLS.fullmatch(f"{scalar.value} {rest}")
        return COMMENTED if rest.startswith("#") and is_cut else None
    return None


def lost_legend_line(lines: list[str], first: int, last: int, column: int) -> int | None:
    """The line, in or just around a legend, that gives `#` a meaning other than wall but is a comment."""
    while first and lines[first - 1].lstrip().startswith("#"):
        first -= 1
    for number in range(first, min(last + 1, len(lines))):
        entry = HASH_ENTRY.match(lines[number])
        if entry and len(entry["indent"]) == column and "wall" not in entry["tile"]:
            return number
    return None


def _lost_rows(scalar: Any, lines: list[str]) -> str | None:
    first, last = scalar.start_mark.line, scalar.end_mark.line
    typed = lines[first + 1 : last] if scalar.style == ">" else lines[first : last + 1]
    if sum(bool(line.strip()) for line in typed) > 1:
        return JOINED
    neighbours = [line.strip() for line in lines[max(first - 1, 0) : first + 2]]
    walls = [line for line in neighbours if line.startswith("#")]
    is_alone = not scalar.value or scalar.value in neighbours
    lost = any(len(line) == len(scalar.value) or not scalar.value for line in walls)
    return ROW_COMMENTED if is_alone and lost else None
