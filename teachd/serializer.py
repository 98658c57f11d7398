"""The one encoding of requests and results. The module itself is RQ's serializer, in place of pickle."""

from collections.abc import Mapping, Sequence
from typing import Any

import orjson

from teachd.problems import Problem, pointer_to

loads = orjson.loads

# Deeper than any request, and so reached only by a value that holds itself.
SEARCHED_DEPTH = 20


def dumps(value: Any) -> bytes:
    # orjson hands arrays that are not contiguous to `default`.
    return orjson.dumps(value, default=lambda array: array.tolist(), option=orjson.OPT_SERIALIZE_NUMPY)


class PlainJson(dict[str, Any]):
    """A dictionary that holds JSON values alone and never changes, so that it needs no copying."""


def plain_request(request: Any) -> dict[str, Any]:
    """A Python caller's request as JSON values. It may hold tuples, arrays and teachd's own objects."""
    if not isinstance(request, Mapping):
        raise Problem.at("", "The request must be an object with named fields.")
    return {
        str(name): value if isinstance(value, PlainJson) else plain(value, pointer_to("", name))
        for name, value in request.items()
    }


def plain(value: Any, pointer: str) -> Any:
    try:
        return loads(_encoded(value))
    except TypeError:
        raise _unsendable(value, pointer) from None


def _encoded(value: Any) -> bytes:
    return orjson.dumps(value, default=_simpler, option=orjson.OPT_NON_STR_KEYS)


def _simpler(value: Any) -> Any:
    for method in ("as_dict", "tolist"):
        if hasattr(value, method):
            return getattr(value, method)()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, tuple | range):
        return list(value)
    raise TypeError


def _unsendable(value: Any, pointer: str) -> Problem:
    """The fault, at the innermost value that is not JSON."""
    if (
        isinstance(value, Mapping | Sequence)
        and not isinstance(value, str)
        and pointer.count("/") < SEARCHED_DEPTH
    ):
        for key, member in value.items() if isinstance(value, Mapping) else enumerate(value):
            try:
                _encoded(member)
            except TypeError:
                return _unsendable(member, pointer_to(pointer, key))
    return Problem.at(pointer, f"This {type(value).__name__} cannot be written as JSON.")
