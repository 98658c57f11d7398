"""The places where a robot's logged routes end, as destinations, so that lessons can show those routes."""

from collections import Counter
from typing import Any

from teachd import limits
from teachd.floor_plan import FloorPlan
from teachd.mdp.poses import route_along

Json = dict[str, Any]

# Each destination is one more instance for every call to plan in.
MOST_ADDED = 20


def further_destinations(grid: Json, routes: list[Json]) -> dict[str, list[int]]:
    """The commonest ends of the routes of poses that are not yet destinations. `grid` is a checked one."""
    if not (grid.get("destinations") and (plan := FloorPlan.of(grid))):
        return {}
    poses = (
        route_along(grid, route["poses"])["scenario"]["goal_pose"] for route in routes if "poses" in route
    )
    ends = Counter(tuple(pose) for pose in poses if plan.cell(pose) not in grid["destinations"].values())
    room = limits.STATES // (plan.width * plan.height) - len(grid["destinations"])
    return {
        f"stop at {x:.4g}, {y:.4g}": plan.cell((x, y))
        for (x, y), _ in ends.most_common(min(MOST_ADDED, room))
    }
