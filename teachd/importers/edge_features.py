"""Features of a route graph's edges: one count for each edge, by the feature's name.

Nav2 takes the `cost` of an edge that is not `overridable` in place of every score, and ignores the `cost` of
any other. So a fixed edge counts its `cost` and nothing else, and the other edges count everything else.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import orjson

from teachd import limits
from teachd.importers import speeds
from teachd.importers.route_graph import Edge
from teachd.look_alikes import spelling
from teachd.problems import Problem
from teachd.schemas.fields import is_number

Columns = dict[str, list[float]]

LOOKS_LIKE_A_NUMBER = re.compile(r"\s*[-+\u2212]?[\d.,]*\d[\d.,]*\s*")
LISTED = 30
# The metadata that each built-in feature reads.
READS = {"slowdown": ["speed_limit"], "time": ["abs_speed_limit", "abs_time_taken"]}


@dataclass(frozen=True)
class EdgeFeatures:
    edges: list[Edge]
    speed_limit_unit: str | None = None
    top_speed: float = speeds.DEFAULT_TOP_SPEED

    @cached_property
    def scored(self) -> list[Edge]:
        """The edges that have no fixed cost."""
        return [edge for edge in self.edges if edge.overridable]

    @cached_property
    def keys(self) -> list[str]:
        return sorted({key for table in self._metadata for key in table})

    @cached_property
    def _metadata(self) -> list[dict[str, Any]]:
        return [dict(_flattened(edge.metadata)) for edge in self.edges]

    @cached_property
    def _scores(self) -> dict[str, Callable[[], list[float]]]:
        """The built-in features of the scored edges."""
        return {
            "length": lambda: [edge.length for edge in self.scored],
            "edges": lambda: [1] * len(self.scored),
            "slowdown": lambda: speeds.slowdowns(self.scored, self.speed_limit_unit),
            "time": lambda: [speeds.seconds(edge, self.top_speed) for edge in self.scored],
            "listed_cost": lambda: [edge.cost for edge in self.scored],
        }

    def columns(self, choice: str) -> Columns:
        """`choice` is a built-in feature, KEY or KEY=VALUE. A key with text gives one for each value."""
        if choice == "cost":
            return {choice: [0 if edge.overridable else edge.cost for edge in self.edges]}
        # A graph that has its own `time` means that one.
        if choice in self._scores and not (choice == "time" and choice in self.keys):
            for key in READS.get(choice, []):
                self._refuse_misplaced(key)
            scores = iter(self._scores[choice]())
            return {choice: [next(scores) if edge.overridable else 0 for edge in self.edges]}
        return {
            name: [count if edge.overridable else 0 for edge, count in zip(self.edges, counts, strict=True)]
            for name, counts in self._metadata_columns(choice).items()
        }

    def used(self, feature: str) -> list[Edge]:
        """The scored edges with metadata that this built-in feature reads, however it is spelled."""
        keys = set(READS[feature])
        return [edge for edge in self.scored if keys & set(map(spelling, [*edge.metadata, *edge.strays]))]

    def offered(self) -> list[str]:
        """The choices that would count something on this graph, beside its length."""
        built_in = [feature for feature in READS if self.used(feature)]
        built_in += ["listed_cost"] * any(edge.cost for edge in self.scored)
        built_in += ["cost"] * (len(self.scored) < len(self.edges))
        keys = sorted({key for edge in self.scored for key, _ in _flattened(edge.metadata)})[:LISTED]
        return built_in + [f"metadata.{key}" if key in (*self._scores, "cost") else key for key in keys]

    def _metadata_columns(self, choice: str) -> Columns:
        key, equals, wanted = choice.partition("=")
        values = self._values(key.removeprefix("metadata."))
        if equals:
            return {choice: _marks(values, key, wanted)}
        if all(isinstance(value, str | None) for value in values):
            _refuse_quoted_numbers(self.edges, values, key)
            texts = sorted(set(values) - {None})
            check_feature_count(1 + len(texts))
            return {f"{key}={text}": _marks(values, key, text) for text in texts}
        for edge, value in zip(self.edges, values, strict=True):
            if not (is_number(value) or isinstance(value, bool | None)):
                raise Problem(422, f"Edge {edge.id} has {value!r} for {key!r}, which is not a number.")
        return {key: [float(value or 0) for value in values]}

    def _values(self, key: str) -> list[Any]:
        self._refuse_misplaced(key)
        if key not in self.keys:
            choices = ", ".join([*self.offered(), "edges"])
            raise Problem(422, f"No edge has {key!r} in its metadata. Choose from: {choices}.")
        return [table.get(key) for table in self._metadata]

    def _refuse_misplaced(self, key: str) -> None:
        """Such an edge would count 0, as it does in Nav2, which its author cannot have meant."""
        for edge, table in zip(self.edges, self._metadata, strict=True):
            if key in table:
                continue
            if twin := _look_alike(key, table):
                raise Problem(422, f"Edge {edge.id} has {twin!r}, which Nav2 does not take for {key!r}.")
            if key in edge.strays or _look_alike(key, edge.strays):
                raise Problem(
                    422, f"Edge {edge.id} has {key!r} outside `metadata`, where Nav2 does not look."
                )


def check_feature_count(count: int) -> None:
    if count > limits.FEATURES:
        detail = f"These choices make {count} features; the limit is {limits.FEATURES}."
        raise Problem(422, f"{detail} Choose single values with --feature KEY=VALUE.")


def _look_alike(name: str, others: Iterable[str]) -> str | None:
    return next((other for other in others if other != name and spelling(other) == spelling(name)), None)


def _flattened(metadata: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in metadata.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif value is not None:
            yield prefix + key, value


def _as_typed(value: Any) -> str:
    return value if isinstance(value, str) else orjson.dumps(value).decode().removesuffix(".0")


def _marks(values: list[Any], key: str, wanted: str) -> list[float]:
    texts = [None if value is None else _as_typed(value) for value in values]
    found = sorted({text for text in texts if text is not None})
    if wanted not in found:
        choices = ", ".join(found[:LISTED])
        raise Problem(422, f"No edge has the value {wanted!r} for {key!r}. Choose from: {choices}.")
    if twin := _look_alike(wanted, found):
        raise Problem(422, f"Edges have both {wanted!r} and {twin!r} for {key!r}. Spell them alike.")
    return [int(text == wanted) for text in texts]


def _refuse_quoted_numbers(edges: list[Edge], values: list[Any], key: str) -> None:
    for edge, value in zip(edges, values, strict=True):
        if value and LOOKS_LIKE_A_NUMBER.fullmatch(value):
            raise Problem(
                422,
                f"Edge {edge.id} has the text {value!r} for {key!r}. For an amount, write it as a number; "
                f"for a category, choose {key}={value}.",
            )
