"""JSON, read quickly when it is sound and a second time, slowly, to name a fault."""

import json
import math
from contextlib import suppress
from typing import Any

import orjson

from teachd.documents.text import (
    NESTING,
    NOT_FINITE,
    PASTED,
    REPEATED_KEY,
    TOO_DEEP,
    cause_at,
    decode,
    syntax_fault,
)
from teachd.problems import Problem, pointer_to

# What people carry over from JavaScript and Python.
CAUSES = PASTED | {
    r"//|/\*|#": "JSON has no comments",
    r"'": "JSON takes only double quotes",
    r"(True|False|None)\b": "JSON spells these true, false and null",
    r"[A-Za-z_]\w*\s*:": "a key needs double quotes",
}


def parse_json(data: bytes) -> Any:
    text = decode(data)
    try:
        value = orjson.loads(text)
        rewritten = orjson.dumps(value)
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg:
            raise Problem(400, TOO_DEEP) from error
        _name_fault(text)
        raise _explained(error, text) from error
    except orjson.JSONEncodeError as error:
        raise Problem(400, TOO_DEEP) from error
    # A repeated key is dropped in reading, and its colon with it.
    if rewritten.count(b":") != text.count(":"):
        _name_fault(text)
    return value


def _explained(error: orjson.JSONDecodeError, text: str) -> Problem:
    row, column = error.lineno - 1, error.colno - 1
    line = text.split("\n", row + 1)[row]
    return syntax_fault("JSON", line, row, column, cause_at(line, column, CAUSES) or error.msg)


def _name_fault(text: str) -> None:
    try:
        with suppress(json.JSONDecodeError, UnicodeEncodeError):
            _inspect(json.loads(text, object_pairs_hook=tuple, parse_int=float), "", 0)
    except RecursionError as error:
        raise Problem(400, TOO_DEEP) from error


def _inspect(value: Any, pointer: str, depth: int) -> None:
    """Objects arrive as tuples of pairs."""
    if depth > NESTING:
        raise Problem(400, TOO_DEEP)
    if isinstance(value, float) and not math.isfinite(value):
        raise Problem.at(pointer, NOT_FINITE)
    if isinstance(value, list | tuple):
        seen = set()
        for key, member in enumerate(value) if isinstance(value, list) else value:
            str(key).encode()  # half a surrogate pair cannot be quoted in a reply
            if key in seen:
                raise Problem.at(pointer_to(pointer, key), REPEATED_KEY)
            seen.add(key)
            _inspect(member, pointer_to(pointer, key), depth + 1)
