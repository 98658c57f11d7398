"""A map, its zones and its goals, put together as a domain."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from teachd import limits
from teachd.importers.ros_maps import notes
from teachd.importers.ros_maps import zones as zoning
from teachd.importers.ros_maps.coverage import Survey
from teachd.importers.ros_maps.decisions import Decisions
from teachd.importers.ros_maps.floor import Floor
from teachd.importers.ros_maps.goals import goal_cell
from teachd.importers.ros_maps.occupancy import Occupancy, read_map
from teachd.importers.ros_maps.tiles import DISTANCE, map_and_legend
from teachd.importers.ros_maps.zones import Polygon, SpeedFilter, Zone
from teachd.problems import Problem
from teachd.schemas.domains import DomainSchema
from teachd.validation import load_request

NEAR_WALL = "near wall"
# In metres: the margin that a map with no other zone gets, since a lesson needs two things to weigh.
DEFAULT_MARGIN = 0.5

Shapes = dict[str, list[Occupancy | Polygon]]


@dataclass(frozen=True)
class Building:
    """What `teachd import map` is told. Lengths are in metres, and poses in the map's frame."""

    map: Path
    cell: float
    longest_route: float | None = None
    goals: dict[str, list[float]] = field(default_factory=dict)
    zones: dict[str, list[Path | Polygon]] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    keepouts: tuple[Path, ...] = ()
    speed: Path | None = None
    speed_filter: SpeedFilter = field(default_factory=SpeedFilter)
    radius: float = 0.0
    margin: float | None = None
    diagonal: bool = True
    spots: bool = False


class Imported(NamedTuple):
    domain: dict[str, Any]
    notes: list[str]
    """What the user should know about how the map was read."""


def domain_of(building: Building) -> Imported:
    floor = Floor(read_map(building.map), [*map(read_map, building.keepouts)], building.cell, building.radius)
    goals = {name: goal_cell(floor, name, pose) for name, pose in building.goals.items()}
    reachable = floor.connected_to(list(goals.values()))
    shapes = {
        name: [read_map(one) if isinstance(one, Path) else one for one in some]
        for name, some in building.zones.items()
    }
    zones = _zones(building, shapes, floor, reachable)
    weights = _weights(building.weights, zones, floor.open)
    domain: dict[str, Any] = {
        "features": list(weights),
        "weights": list(weights.values()),
        "prior": [row.tolist() for row in np.diag(np.sign(list(weights.values())).astype(int)) if row.any()],
        "wording": {zone.name: {"singular": zone.called} for zone in zones if zone.called},
        "grid": {
            "resolution": building.cell,
            "origin": floor.cells.origin,
            "diagonal": building.diagonal,
            "blocked_moves": "unavailable",
            "step": {DISTANCE: 1},
        }
        | map_and_legend(floor.open, zones),
    }
    _check_size(floor, len(goals))
    survey = Survey(Decisions(load_request(DomainSchema, domain)), zones, reachable)
    cover = survey.with_spots if building.spots or not goals else survey.of_goals
    coverage = cover(goals, building.longest_route)
    if not coverage.destinations:
        raise Problem(422, "Give a `--goal`: no spot was found at which a zone changes a short route.")
    domain["grid"] = {
        "destinations": coverage.destinations,
        "longest_route": coverage.longest_route,
        "vicinity": coverage.vicinity,
    } | domain["grid"]
    masks = [one for some in shapes.values() for one in some if isinstance(one, Occupancy)]
    said = [
        *notes.on_floor(floor, reachable),
        *notes.on_masks(masks, floor, reachable),
        *notes.on_goals(building.goals, coverage.destinations, floor),
        *notes.on_coverage(coverage, building.longest_route, floor),
        *notes.on_weights(building.weights, weights),
    ]
    return Imported(domain, said)


def _zones(building: Building, shapes: Shapes, floor: Floor, reachable: np.ndarray) -> list[Zone]:
    zones = [zoning.drawn_zone(name, some, floor.cells) for name, some in shapes.items()]
    zones += zoning.soft_keepout(floor, reachable) if floor.keepouts else []
    if building.speed:
        zones += zoning.speed_zones(read_map(building.speed), building.speed_filter, floor.cells, reachable)
    if building.margin or not zones or NEAR_WALL in building.weights.keys() - building.zones.keys():
        margin = building.margin or max(DEFAULT_MARGIN, 2 * floor.cell) + floor.radius
        zones.append(
            Zone(NEAR_WALL, floor.nearer_to_a_wall_than(margin).astype(float), called="floor near a wall")
        )
    names = [DISTANCE]
    for zone in zones:
        if zone.name in names:
            raise Problem(422, f"The import makes a feature {zone.name!r} itself. Rename that zone.")
        if not zone.amounts[reachable].any():
            raise Problem(
                422,
                f"The zone {zone.name!r} covers the middle of no cell that the robot can reach. "
                f"The map spans {floor.map.pixels.extent()}. In a mask, dark is inside.",
            )
        names.append(zone.name)
    return zones


def _weights(given: dict[str, float], zones: list[Zone], open_cells: np.ndarray) -> dict[str, float]:
    plain = given.get(DISTANCE, -1.0)
    weights = {DISTANCE: plain} | {zone.name: plain * zone.cost for zone in zones}
    if unknown := [name for name in given if name not in weights]:
        raise Problem(422, f"There is no feature {unknown[0]!r} to weigh. There are: {', '.join(weights)}.")
    weights |= given
    rewards = np.where(open_cells, plain + sum(weights[zone.name] * zone.amounts for zone in zones), -np.inf)
    if plain >= 0 or rewards.max() >= 0:
        where = [zone.name for zone in zones if plain < 0 and zone.amounts.item(rewards.argmax())]
        raise Problem(
            422,
            f"A metre of {' + '.join(where) or 'plain floor'} must cost something, or the robot would circle "
            f"there for ever. A cost is a negative weight, and a zone's adds to that of {DISTANCE}.",
        )
    return weights


def _check_size(floor: Floor, goals: int) -> None:
    if (states := goals * floor.open.size) > limits.STATES:
        size = f"{goals} goals on {floor.open.size:,} cells make {states:,} states"
        raise Problem(422, f"{size}; the limit is {limits.STATES:,}. Give fewer goals or larger cells.")
