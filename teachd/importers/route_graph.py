"""A Nav2 route graph, read from GeoJSON as Nav2's route server reads it.

Points are nodes and lines are one-way edges. An edge runs straight from `startid` to `endid`,
whatever line is drawn for it, and any other geometry is left out.
"""

import math
from typing import Any, NamedTuple

from marshmallow import EXCLUDE, Schema, fields, pre_load

from teachd.problems import Problem
from teachd.schemas.fields import Flag, Name, Number, Vector, Whole
from teachd.validation import load_request

LARGEST_ID = 2**32 - 1


class _LenientSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    @pre_load
    def drop_nulls(self, data: Any, **_: Any) -> Any:
        """Map editors write null into every column that a row does not use."""
        return (
            {key: value for key, value in data.items() if value is not None} if type(data) is dict else data
        )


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
    tags = fields.Dict(data_key="metadata", load_default=dict)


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


class RouteGraph(NamedTuple):
    nodes: dict[int, list[float]]
    """Each node's x and y."""
    edges: list[Edge]


def read_graph(document: Any) -> RouteGraph:
    if not isinstance(document, dict) or not isinstance(document.get("features"), list):
        raise Problem(422, "A route graph is a GeoJSON FeatureCollection, with a list of `features`.")
    nodes = _nodes(_elements(document, _NodeSchema, "Point"))
    edges = _edges(_elements(document, _EdgeSchema, "LineString", "MultiLineString"), nodes)
    return RouteGraph(nodes, edges)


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
        length = math.dist(nodes[start], nodes[end])
        edges[start, end, number] = Edge(
            number, start, end, length, edge["cost"], edge["overridable"], edge["tags"]
        )
    return list(edges.values())
