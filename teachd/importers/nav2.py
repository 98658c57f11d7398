"""A Nav2 route graph as a domain: one instance for each goal, with nodes for states and edges for actions."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from teachd import limits
from teachd.importers.edge_features import Columns, columns_of
from teachd.importers.route_graph import Edge, RouteGraph
from teachd.problems import Problem
from teachd.schemas.fields import is_number

Json = dict[str, Any]


def domain_of(graph: RouteGraph, goals: Sequence[int], choices: Sequence[str], weights: Json) -> Json:
    columns: Columns = {}
    for choice in ("length", *choices):
        columns |= columns_of(graph.edges, choice)
    costs = dict.fromkeys(columns, -1.0)
    if len(columns) == 1:
        # A domain needs two features. With no weight on this one, the robot still takes the shortest way.
        columns, costs = columns | columns_of(graph.edges, "edges"), costs | {"edges": 0.0}
    if len(columns) > limits.FEATURES:
        detail = f"These choices make {len(columns)} features; the limit is {limits.FEATURES}."
        raise Problem(422, f"{detail} Choose single values with --feature KEY=VALUE.")
    _check_weights(weights, list(columns))
    transitions = _transitions(graph.edges, columns)
    return {
        "description": f"A Nav2 route graph of {len(graph.nodes)} nodes and {len(graph.edges)} edges",
        "features": list(columns),
        "weights": list((costs | weights).values()),
        "tabular": {
            "instances": [_instance(graph, goal, transitions) for goal in _checked_goals(graph, goals)]
        },
    }


def _check_weights(weights: Json, features: list[str]) -> None:
    for feature, weight in weights.items():
        if feature not in features:
            raise Problem(422, f"--weight: {feature!r} is not one of the features ({', '.join(features)}).")
        if not is_number(weight):
            raise Problem(422, f"--weight: {weight!r} is not a number.")


def _checked_goals(graph: RouteGraph, goals: Sequence[int]) -> list[int]:
    entered = {edge.end for edge in graph.edges if edge.start != edge.end}
    for goal in goals:
        if goal not in entered:
            why = "No edge leads to" if goal in graph.nodes else "The graph has no"
            raise Problem(422, f"--goal: {why} node {goal}.")
    chosen = list(dict.fromkeys(goals)) or sorted(entered)
    if len(chosen) * len(graph.edges) > limits.TRANSITIONS:
        size = f"{len(chosen):,} goals times {len(graph.edges):,} edges"
        raise Problem(
            422, f"{size} pass the limit of {limits.TRANSITIONS:,} transitions. Name fewer with --goal."
        )
    return chosen


def _transitions(edges: list[Edge], columns: Columns) -> list[Json]:
    parallel = Counter((edge.start, edge.end) for edge in edges)
    traps = sorted({edge.end for edge in edges} - {edge.start for edge in edges})
    return [
        {
            "state": str(edge.start),
            "action": f"to {edge.end}"
            + (f" by edge {edge.id}" if parallel[edge.start, edge.end] > 1 else ""),
            "next_state": str(edge.end),
            "features": counts,
        }
        for edge, *counts in zip(edges, *columns.values(), strict=True)
    ] + [
        {"state": str(node), "action": "stay", "next_state": str(node), "features": [0] * len(columns)}
        for node in traps
    ]


def _instance(graph: RouteGraph, goal: int, transitions: list[Json]) -> Json:
    coordinates = {str(node): place for node, place in graph.nodes.items()}
    return {
        "name": f"goal {goal}",
        "terminals": [str(goal)],
        "coordinates": coordinates,
        "transitions": transitions,
    }


def unused_costs(graph: RouteGraph, choices: Sequence[str]) -> list[str]:
    """What steers Nav2 on this graph and is not among the features."""
    fixed = sum(not edge.overridable for edge in graph.edges)
    limited = sum("speed_limit" in edge.metadata for edge in graph.edges)
    notes = []
    if fixed and "cost" not in choices:
        notes.append(f"Edges with a fixed cost: {fixed}. To count it, add --feature cost.")
    if limited and not {"slowdown", "speed_limit"} & set(choices):
        notes.append(f"Edges with a speed_limit: {limited}. To count it, add --feature slowdown.")
    return notes
