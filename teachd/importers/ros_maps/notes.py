"""What a user should know about how their map was read."""

from collections.abc import Iterator

import numpy as np

from teachd.importers.ros_maps.coverage import SHORT_ROUTE, Coverage
from teachd.importers.ros_maps.doors import closed_doors
from teachd.importers.ros_maps.floor import Floor
from teachd.importers.ros_maps.occupancy import FREE, Occupancy
from teachd.importers.ros_maps.zones import is_graded

LISTED_DOORS = 8


def on_floor(floor: Floor, reachable: np.ndarray) -> Iterator[str]:
    if yaw := floor.cells.origin[2]:
        yield f"The origin has a yaw of {yaw:g}. Poses are turned by it, though parts of ROS ignore it."
    if doors := closed_doors(floor, reachable):
        places = "; ".join(f"{x:.2f},{y:.2f}" for x, y in doors[:LISTED_DOORS])
        more = f" and {len(doors) - LISTED_DOORS} more" * (len(doors) > LISTED_DOORS)
        yield (
            f"Cells of {floor.cell:g} m close a door or passage that is open on the map, at {places}{more}. "
            "No route will use it. Try smaller cells if the robot does."
        )


def on_masks(zone_masks: list[Occupancy], floor: Floor, reachable: np.ndarray) -> Iterator[str]:
    for mask in zone_masks:
        if is_graded(mask, floor.cells, reachable):
            yield f"{mask.path} has several values, and all count alike. `--speed` makes a zone of each."
    for mask in floor.keepouts:
        if not mask.touched(floor.cells, mask.values > FREE).any():
            yield f"{mask.path} keeps the robot out of no part of the map. It spans {mask.pixels.extent()}."


def on_goals(given: dict[str, list[float]], cells: dict[str, list[int]], floor: Floor) -> Iterator[str]:
    for name, cell in cells.items():
        pose = "{:g},{:g}".format(*floor.cells.pose(cell))
        if name not in given:
            yield f"Added the goal {name!r} at {pose}, to teach a zone with short routes."
        elif cell != floor.cells.cell(given[name]):
            yield f"Moved the goal {name!r} to {pose}, since its own cell touches a wall."


def on_coverage(coverage: Coverage, asked: float | None, floor: Floor) -> Iterator[str]:
    longest = coverage.longest_route
    if longest != (asked or SHORT_ROUTE):
        yield (
            f"No zone decides a route of {SHORT_ROUTE:g} m to a goal, so routes may be {longest:g} m long. "
            "For shorter lessons, add a `--goal` beside each zone, or `--spots`."
        )
    if coverage.missed:
        places = "; ".join(
            "{} near {:g},{:g}".format(name, *floor.cells.pose(cell))
            for name, cell in coverage.missed.items()
        )
        yield (
            f"Some zones decide no route of {longest:g} m to a goal, and are taught loosely or not at all. "
            f"Add a `--goal` that the learner knows for each ({places}), or `--spots` to have those added."
        )


def on_weights(given: dict[str, float], weights: dict[str, float]) -> Iterator[str]:
    if assumed := [f"{name} {weight:.3g}" for name, weight in weights.items() if name not in given]:
        yield f"Weights that were not given, for a metre: {', '.join(assumed)}."
