"""A request checked against its schema, with every fault placed by a JSON pointer."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from itertools import islice
from typing import Any

from marshmallow import Schema, ValidationError, fields
from marshmallow.exceptions import SCHEMA

from teachd.look_alikes import spelling
from teachd.problems import Problem, pointer_to

LISTED_ERRORS = 20
# Messages and pointers quote the caller's text, which may be of any length.
QUOTED_CHARACTERS = 500
NOT_AN_OBJECT = "Must be an object with named fields."
_PRESET_HINT = ' A preset is written {"preset": "delivery"}.'
_WRONG_TYPE = Schema().error_messages["type"]


def load_request(schema: type[Schema], body: Any) -> dict[str, Any]:
    if not isinstance(body, dict):
        raise Problem.at("", "The request must be an object with named fields.")
    try:
        return _instance(schema).load(body)
    except ValidationError as error:
        faults = _faults(error.messages, "", _instance(schema))
        raise _problem(list(islice(faults, LISTED_ERRORS + 1))) from error


@cache
def _instance(schema: type[Schema]) -> Schema:
    """Building a schema copies all its fields, which costs more than a small request does."""
    return schema()


def _faults(messages: Any, pointer: str, reader: Schema | fields.Field | None) -> Iterator[dict[str, str]]:
    """`reader` is the schema or field that read the value at the pointer."""
    if messages == [_WRONG_TYPE]:
        messages = [NOT_AN_OBJECT + _PRESET_HINT * (pointer == "/domain")]
    if not isinstance(messages, dict):
        for message in messages:
            yield {"pointer": pointer[:QUOTED_CHARACTERS], "detail": str(message)[:QUOTED_CHARACTERS]}
        return
    reader = reader.schema if isinstance(reader, fields.Nested) else reader
    for key, inner in messages.items():
        place = pointer if key == SCHEMA else pointer_to(pointer, key)
        if isinstance(reader, Schema):
            known = {field.data_key or name: field for name, field in reader.fields.items()}
            unknown = inner == [reader.error_messages["unknown"]]
            yield from _faults([_unknown(key, list(known))] if unknown else inner, place, known.get(key))
        elif isinstance(reader, fields.Dict):
            # Marshmallow files an entry's faults under "key" and "value", which the document does not have.
            filed = isinstance(inner, dict) and inner.keys() <= {"key", "value"}
            for part in inner.values() if filed else [inner]:
                yield from _faults(part, place, reader.value_field)
        else:
            yield from _faults(inner, place, getattr(reader, "inner", None))


def _unknown(name: str, known: list[str]) -> str:
    if name.lower() in known:
        return f"Unknown field. Names are in lower case: write `{name.lower()}`."
    if close := get_close_matches(spelling(name[:QUOTED_CHARACTERS]), known, 1):
        return f"Unknown field. Is it `{close[0]}`?"
    return f"Unknown field. There are {', '.join(known)}."


def _problem(faults: list[dict[str, str]]) -> Problem:
    detail = " ".join(Problem.at(fault["pointer"], fault["detail"]).detail for fault in faults[:3])
    if len(faults) > LISTED_ERRORS:
        detail += f" Only the first {LISTED_ERRORS} faults are listed."
    return Problem(422, detail, faults[:LISTED_ERRORS])
