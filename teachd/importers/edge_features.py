"""Features of a route graph's edges: one count for each edge, by the feature's name."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import orjson

from teachd.importers.route_graph import Edge
from teachd.problems import Problem
from teachd.schemas.fields import is_number

Columns = dict[str, list[float]]

LOOKS_LIKE_A_NUMBER = re.compile(r"\s*[-+]?[\d.,]*\d[\d.,]*\s*")


def _slowdown(edge: Edge) -> float:
    """What Nav2's DistanceScorer adds to the length: it divides by `speed_limit`, a share of top speed."""
    limit = edge.metadata.get("speed_limit", 1)
    if not is_number(limit) or limit <= 0:
        raise Problem(422, f"Edge {edge.id} has the speed_limit {limit!r}, which is not a number above 0.")
    return edge.length / limit - edge.length


BUILT_IN: dict[str, Callable[[Edge], float]] = {
    "length": lambda edge: edge.length,
    "edges": lambda edge: 1,
    "slowdown": _slowdown,
    "cost": lambda edge: edge.cost,
}


def columns_of(edges: list[Edge], choice: str) -> Columns:
    """`choice` is a built-in feature, KEY or KEY=VALUE. A key with text gives a feature for each value."""
    if choice in BUILT_IN:
        return {choice: list(map(BUILT_IN[choice], edges))}
    key, equals, wanted = choice.partition("=")
    values = _values(edges, key.removeprefix("metadata."))
    if equals:
        return {choice: _marks(values, key, wanted)}
    if all(isinstance(value, str | None) for value in values):
        _refuse_quoted_numbers(edges, values, key)
        return {f"{key}={text}": _marks(values, key, text) for text in sorted(set(values) - {None})}
    for edge, value in zip(edges, values, strict=True):
        if not (is_number(value) or isinstance(value, bool | None)):
            raise Problem(422, f"Edge {edge.id} has {value!r} for {key!r}, which is not a number.")
    return {key: [float(value or 0) for value in values]}


def _flattened(metadata: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in metadata.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif value is not None:
            yield prefix + key, value


def _values(edges: list[Edge], key: str) -> list[Any]:
    tables = [dict(_flattened(edge.metadata)) for edge in edges]
    if key not in (known := {name for table in tables for name in table}):
        choices = ", ".join([*BUILT_IN, *sorted(known)[:30]])
        raise Problem(422, f"No edge has {key!r} in its metadata. Choose from: {choices}.")
    return [table.get(key) for table in tables]


def _as_typed(value: Any) -> str:
    return value if isinstance(value, str) else orjson.dumps(value).decode().removesuffix(".0")


def _marks(values: list[Any], key: str, wanted: str) -> list[float]:
    texts = [None if value is None else _as_typed(value) for value in values]
    if wanted not in texts:
        found = ", ".join(sorted({text for text in texts if text is not None})[:30])
        raise Problem(422, f"No edge has the value {wanted!r} for {key!r}. Choose from: {found}.")
    return [int(text == wanted) for text in texts]


def _refuse_quoted_numbers(edges: list[Edge], values: list[Any], key: str) -> None:
    for edge, value in zip(edges, values, strict=True):
        if value and LOOKS_LIKE_A_NUMBER.fullmatch(value):
            raise Problem(
                422,
                f"Edge {edge.id} has the text {value!r} for {key!r}. For an amount, write it as a number; "
                f"for a category, choose {key}={value}.",
            )
