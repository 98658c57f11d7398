"""A Nav2 route graph, read from GeoJSON as Nav2's route server reads it.

Points are nodes and lines are one-way edges. An edge runs straight from `startid` to `endid`,
whatever line is drawn for it, and any other geometry is left out.
"""

import math
from typing import Any, NamedTuple

from marshmallow import INCLUDE, Schema, fields, pre_load

from teachd.look_alikes import spelling
from teachd.problems import Problem
from teachd.schemas.fields import Flag, Name, Number, Vector, Whole, fault
from teachd.validation import load_request

LARGEST_ID = 2**32 - 1
LINES = ("LineString", "MultiLineString")
EDGE_PROPERTIES = {"id", "startid", "endid", "cost", "overridable", "metadata", "operations"}


class _LenientSchema(Schema):
    class Meta:
        unknown = INCLUDE

    @pre_load
    def tidy(self, data: Any, **_: Any) -> Any:
        """Map editors write null into every column that a row does not use."""
        if type(data) is not dict:
            return data
        known = self.fields.keys()
        for key in data.keys() - known:
            if spelling(key) in known - data.keys():
                raise fault([key], f"Nav2 reads this only when it is spelled `{spelling(key)}`.")
        return {key: value for key, value in data.items() if value is not None}


class _NodePropertiesSchema(_LenientSchema):
    id = Whole(0, LARGEST_ID, required=True)
    frame = Name(load_default="map")


class _PointSchema(_LenientSchema):
    coordinates = Vector(4, 2, required=True)


class _NodeSchema(_LenientSchema):
    properties = fields.Nested(_NodePropertiesSchema, required=True)
    geometry = fields.Nested(_PointSchema, required=True)


class _EdgePropertiesSchema(_LenientSchema):
    id = Whole(0, LARGEST_ID, required=True)
    startid = Whole(0, LARGEST_ID, required=True)
    endid = Whole(0, LARGEST_ID, required=True)
    cost = Number(load_default=0.0)
    overridable = Flag(load_default=True)
    metadata = fields.Dict(load_default=dict, error_messages={"invalid": "Must be an object, not in quotes."})


class _EdgeSchema(_LenientSchema):
    properties = fields.Nested(_EdgePropertiesSchema, required=True)


class Edge(NamedTuple):
    id: int
    start: int
    end: int
    length: float
    cost: float
    overridable: bool
    metadata: dict[str, Any]
    strays: list[str]
    """The names of its properties that Nav2 does not read."""


class RouteGraph(NamedTuple):
    nodes: dict[int, list[float]]
    """Each node's x and y."""
    edges: list[Edge]


def read_graph(document: Any) -> RouteGraph:
    if not isinstance(document, dict) or not isinstance(document.get("features"), list):
        raise Problem(422, "A route graph is a GeoJSON FeatureCollection, with a list of `features`.")
    _refuse_undrawn_edges(document["features"])
    nodes = _nodes(_elements(document, _NodeSchema, "Point"))
    edges = _edges(_elements(document, _EdgeSchema, *LINES), nodes)
    return RouteGraph(nodes, edges)


def _refuse_undrawn_edges(features: list[Any]) -> None:
    for index, feature in enumerate(features):
        match feature:
            case {"geometry": {"type": kind}} if kind in ("Point", *LINES):
                pass
            case {"properties": {"startid": start, "endid": end}} if None not in (start, end):
                detail = (
                    f"The edge from node {start} to {end} has no {' or '.join(LINES)}, so Nav2 cannot use it."
                )
                raise Problem.at(f"/features/{index}/geometry", f"{detail} Draw its line, or delete it.")


def _elements(document: dict[str, Any], schema: type[Schema], *kinds: str) -> dict[str, dict[str, Any]]:
    """The features with these kinds of geometry, checked, by their pointers."""
    found = {}
    for index, feature in enumerate(document["features"]):
        match feature:
            case {"geometry": {"type": kind}} if kind in kinds:
                found[f"/features/{index}"] = _loaded(schema, feature, f"/features/{index}")
    if not found:
        raise Problem.at("/features", f"None has a geometry of type {' or '.join(kinds)}.")
    return found


def _loaded(schema: type[Schema], feature: dict[str, Any], pointer: str) -> dict[str, Any]:
    try:
        return load_request(schema, feature)
    except Problem as problem:
        raise Problem.at(pointer + problem.errors[0]["pointer"], problem.errors[0]["detail"]) from problem


def _nodes(points: dict[str, dict[str, Any]]) -> dict[int, list[float]]:
    nodes = {}
    for pointer, point in points.items():
        if (node := point["properties"]["id"]) in nodes:
            raise Problem.at(f"{pointer}/properties/id", f"Two nodes have the id {node}.")
        nodes[node] = point["geometry"]["coordinates"][:2]
    if len(frames := {point["properties"]["frame"] for point in points.values()}) > 1:
        detail = f"The nodes lie in several frames ({', '.join(sorted(frames))}). Transform them into one."
        raise Problem.at("/features", detail)
    return nodes


def _edges(lines: dict[str, dict[str, Any]], nodes: dict[int, list[float]]) -> list[Edge]:
    edges = {}
    for pointer, line in lines.items():
        edge = line["properties"]
        for end in ("startid", "endid"):
            if edge[end] not in nodes:
                raise Problem.at(f"{pointer}/properties/{end}", f"There is no node {edge[end]}.")
        number, start, end = edge["id"], edge["startid"], edge["endid"]
        # An id alone may repeat, as it does in the depot graph that ships with Nav2.
        if (start, end, number) in edges:
            raise Problem.at(pointer, f"Edge {number} from node {start} to {end} is listed twice.")
        if not edge["overridable"] and edge["cost"] <= 0:
            detail = "An edge that is not `overridable` needs a cost above 0, or Nav2's planner fails."
            raise Problem.at(f"{pointer}/properties/cost", detail)
        length = math.dist(nodes[start], nodes[end])
        edges[start, end, number] = Edge(
            number,
            start,
            end,
            length,
            edge["cost"],
            edge["overridable"],
            edge["metadata"],
            sorted(edge.keys() - EDGE_PROPERTIES),
        )
    return list(edges.values())
