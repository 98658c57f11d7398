"""What speed limits do to an edge's score in Nav2's DistanceScorer and TimeScorer."""

from collections.abc import Sequence

from teachd.importers.route_graph import Edge
from teachd.problems import Problem
from teachd.schemas.fields import is_number

UNITS = {"share": 1, "percent": 100}
# The TimeScorer's `max_vel`, in metres a second.
DEFAULT_TOP_SPEED = 0.5
# Below this, a limit above 1 is likelier a speed or a factor than a percentage.
LEAST_PERCENT = 5


def _amount(edge: Edge, key: str) -> float | None:
    value = edge.metadata.get(key)
    if value is not None and not is_number(value):
        raise Problem(422, f"Edge {edge.id} has the {key} {value!r}, which is not a number.")
    return value


def _limits(edges: Sequence[Edge]) -> dict[float, Edge]:
    found = {limit: edge for edge in edges if (limit := _amount(edge, "speed_limit")) is not None}
    if found and (least := min(found)) <= 0:
        raise Problem(
            422, f"Edge {found[least].id} has the speed_limit {least}, which is not a number above 0."
        )
    return found


def unit_of_limits(edges: Sequence[Edge]) -> str:
    """Nav2's README gives `speed_limit` in percent, and its sample graph as a share, so both are in use."""
    found = _limits(edges)
    if max(found, default=0) <= 1:
        return "share"
    if min(found) >= LEAST_PERCENT and max(found) <= 100:
        return "percent"
    extremes = " and ".join(
        f"{limit:g} on edge {found[limit].id}" for limit in sorted({min(found), max(found)})
    )
    raise Problem(
        422,
        f"The speed_limit is {extremes}, so it is not clearly a share of top speed (up to 1) or a percentage "
        f"({LEAST_PERCENT} to 100). Say which with --speed-limit-unit. For m/s there is abs_speed_limit.",
    )


def slowdowns(edges: Sequence[Edge], unit: str | None) -> list[float]:
    """How much longer each edge counts: the DistanceScorer divides its length by the share of top speed."""
    _limits(edges)
    whole = UNITS[unit or unit_of_limits(edges)]
    return [edge.length * (whole / (_amount(edge, "speed_limit") or whole) - 1) for edge in edges]


def seconds(edge: Edge, top_speed: float) -> float:
    """The time measured, or else the time at the speed allowed. Values of 0 or less count as missing."""
    if (taken := _amount(edge, "abs_time_taken") or 0) > 0:
        return taken
    allowed = _amount(edge, "abs_speed_limit") or 0
    return edge.length / (allowed if allowed > 0 else top_speed)
