"""The places where a robot's logged routes end, as destinations, so that lessons can show those routes."""

from collections import Counter
from typing import Any

from teachd import limits
from teachd.floor_plan import FloorPlan
from teachd.mdp.kind import DomainKind

Json = dict[str, Any]

# Each destination is one more instance for every call to plan in.
MOST_ADDED = 20


def further_destinations(kind: DomainKind, routes: list[Json]) -> dict[str, list[int]]:
    """The commonest ends of the routes of poses that are not yet destinations."""
    if not ((known := kind.destinations()) and (plan := FloorPlan.of(kind.spec["grid"]))):
        return {}
    poses = (
        kind.route_along(route["poses"])["scenario"]["goal_pose"] for route in routes if "poses" in route
    )
    ends = Counter(tuple(pose) for pose in poses if plan.cell(pose) not in known.values())
    room = limits.STATES // (plan.width * plan.height) - len(known)
    return {
        f"stop at {x:.4g}, {y:.4g}": plan.cell((x, y))
        for (x, y), _ in ends.most_common(min(MOST_ADDED, room))
    }
