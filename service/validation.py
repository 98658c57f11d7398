"""A request checked against its schema, with every fault placed by a JSON pointer."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from marshmallow import Schema, ValidationError
from marshmallow.exceptions import SCHEMA

from service.problems import Problem, pointer_to

LISTED_ERRORS = 20
# Messages and pointers quote the caller's text, which may be of any length.
QUOTED_CHARACTERS = 500


def load_request(schema: type[Schema], body: Any) -> dict[str, Any]:
    if not isinstance(body, dict):
        raise Problem.at("", "The request must be an object with named fields.")
    try:
        return _instance(schema).load(body)
    except ValidationError as error:
        raise _problem(list(islice(_faults(error.messages, ""), LISTED_ERRORS + 1))) from error


@cache
def _instance(schema: type[Schema]) -> Schema:
    """Building a schema copies all its fields, which costs more than a small request does."""
    return schema()


def _faults(messages: Any, pointer: str) -> Iterator[dict[str, str]]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _faults(inner, pointer if key == SCHEMA else pointer_to(pointer, key))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, pointer)
    else:
        yield {"pointer": pointer[:QUOTED_CHARACTERS], "detail": str(messages)[:QUOTED_CHARACTERS]}


def _problem(faults: list[dict[str, str]]) -> Problem:
    detail = " ".join(Problem.at(fault["pointer"], fault["detail"]).detail for fault in faults[:3])
    if len(faults) > LISTED_ERRORS:
        detail += f" Only the first {LISTED_ERRORS} faults are listed."
    return Problem(422, detail, faults[:LISTED_ERRORS])
