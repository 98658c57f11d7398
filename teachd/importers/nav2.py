"""A Nav2 route graph as a domain: one instance for each goal, with nodes for states and edges for actions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from teachd import limits
from teachd.importers.edge_features import Columns, EdgeFeatures, check_feature_count
from teachd.importers.route_graph import Edge, RouteGraph
from teachd.importers.speeds import unit_of_limits
from teachd.problems import Problem
from teachd.schemas.fields import is_number

Json = dict[str, Any]

WORDING = {
    "length": {"singular": "travel", "unit": "m", "more": "drive {} further", "less": "save {}"},
    "slowdown": {"singular": "delay by speed limits", "unit": "m"},
    "time": {"singular": "driving time", "unit": "s"},
    "edges": {"singular": "edge"},
    "cost": {"singular": "unit of fixed cost", "plural": "units of fixed cost"},
}
UNCOUNTED = {
    "time": "an abs_speed_limit or abs_time_taken, which steers Nav2 only through its TimeScorer",
    "listed_cost": "a cost that is overridable, which Nav2 ignores while it has any scorer",
}


def domain_of(
    graph: RouteGraph, goals: Sequence[int], features: EdgeFeatures, choices: Sequence[str], weights: Json
) -> tuple[Json, list[str]]:
    """The domain, and notes for its user on what was read, added or left out."""
    added = _always_counted(features, choices)
    columns: Columns = {}
    for choice in ("length", *choices, *added):
        columns |= features.columns(choice)
    check_feature_count(len(columns))
    _check_trade_off(features, columns)
    _check_weights(weights, list(columns))
    transitions = _transitions(graph.edges, columns)
    domain = {
        "description": f"A Nav2 route graph of {len(graph.nodes)} nodes and {len(graph.edges)} edges",
        "features": list(columns),
        "weights": list((dict.fromkeys(columns, -1.0) | weights).values()),
        "aim": "Drive along the graph's edges to the goal.",
        "wording": {feature: WORDING[feature] for feature in columns if feature in WORDING},
        "tabular": {
            "instances": [_instance(graph, goal, transitions) for goal in _checked_goals(graph, goals)]
        },
    }
    return domain, list(_notes(features, columns, added))


def _always_counted(features: EdgeFeatures, choices: Sequence[str]) -> list[str]:
    """What steers Nav2's planner as it is set up by default, and is not among the choices."""
    steering = {
        "slowdown": features.used("slowdown") and not {"speed_limit", "metadata.speed_limit"} & set(choices),
        "cost": len(features.scored) < len(features.edges),
    }
    return [feature for feature, steers in steering.items() if steers and feature not in choices]


def _check_trade_off(features: EdgeFeatures, columns: Columns) -> None:
    if "cost" in columns and "metadata.cost" in features.offered() and not any(columns["cost"]):
        detail = "No edge has a fixed `cost`. For the one in the edges' metadata, choose metadata.cost."
        raise Problem(422, f"--feature: {detail}")
    if len(counted := [feature for feature, counts in columns.items() if any(counts)]) < 2:
        offered = ", ".join(choice for choice in features.offered() if choice not in columns)
        advice = (
            f"Add --feature with what the graph offers: {offered}."
            if offered
            else "The graph offers nothing else. Give its edges metadata, such as a penalty or a speed_limit."
        )
        raise Problem(
            422, f"Only {''.join(counted) or 'length'} counts, so there is no trade-off to teach. {advice}"
        )


def _notes(features: EdgeFeatures, columns: Columns, added: list[str]) -> Iterator[str]:
    for feature in added:
        yield f"The feature {feature} was added, since it steers Nav2 on this graph."
    for feature, counts in columns.items():
        if not any(counts):
            yield f"The feature {feature} is 0 on every edge, so its weight cannot be taught."
    if (
        "slowdown" in columns
        and not features.speed_limit_unit
        and unit_of_limits(features.scored) == "percent"
    ):
        yield (
            "speed_limit was read in percent. Nav2's DistanceScorer divides by the number as it stands, "
            "and so prefers these edges; to teach that, give --speed-limit-unit share."
        )
    for feature, what in UNCOUNTED.items():
        if feature in features.offered() and feature not in columns:
            yield f"Edges have {what}. To count that, add --feature {feature}."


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
