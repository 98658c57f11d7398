"""What the JSON and YAML readers share."""

import json
import re

from teachd.problems import Problem

# The depth at which orjson stops writing.
NESTING = 254
TOO_DEEP = f"The document passes the nesting limit of {NESTING} levels."
NOT_FINITE = "Numbers must be finite: NaN and infinity are not allowed."
REPEATED_KEY = "This key is given twice."

# How much of a faulty line is quoted on each side of the fault.
QUOTED_COLUMNS = 40
# What comes along when text is copied from a word processor or a web page.
PASTED = {
    "```": "this is a fence from Markdown; delete its line, and the one at the end",
    "[\u201c\u201d\u201e\u2018\u2019]": "this quotation mark is curly; type a straight one",
    "[\u2212\u2010-\u2014]": "this dash is not a minus sign; type -",
    "[\u00a0\u2000-\u200b\u202f\ufeff]": "this is a special space; type a plain one",
}


def decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        detail = f"The text is not UTF-8: byte {error.start}, in line {line}, is invalid. Save it as UTF-8."
        raise Problem(400, detail) from error


def cause_at(line: str, column: int, causes: dict[str, str]) -> str | None:
    """The first of these causes whose pattern matches at the column."""
    return next((cause for pattern, cause in causes.items() if re.compile(pattern).match(line, column)), None)


def syntax_fault(language: str, line: str, row: int, column: int, cause: str) -> Problem:
    """The cause, and the line with the place marked. `row` and `column` count from 0."""
    first = max(0, column - QUOTED_COLUMNS)
    excerpt = line.rstrip("\r\n")[first : column + QUOTED_COLUMNS].replace("\t", "\u2192")
    shown = "".join(character if character.isprintable() else "\u00b7" for character in excerpt)
    where = f"line {row + 1}, column {column + 1}"
    return Problem(400, f"Not valid {language} at {where}: {cause}.\n  {shown}\n  {' ' * (column - first)}^")
