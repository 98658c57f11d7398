"""Parts of the floor that count a feature for each metre driven in them."""

from typing import NamedTuple

import numpy as np

from teachd.floor_plan import FloorPlan
from teachd.importers.ros_maps.floor import Floor
from teachd.importers.ros_maps.occupancy import FREE, OCCUPIED, UNKNOWN, Occupancy
from teachd.problems import Problem

Polygon = list[list[float]]
# A speed mask with more limits than this has them grouped, since each becomes a feature.
MOST_SPEED_ZONES = 4
COST_DIGITS = 6


class Zone(NamedTuple):
    name: str
    amounts: np.ndarray
    """(rows, columns) what a metre from each cell counts: 0 outside, and as a rule 1 inside."""
    cost: float = 1.0
    """Unless it is given a weight: what a metre in it adds, in metres of plain floor."""
    called: str = ""
    """In explanations, if not by its name."""


class SpeedFilter(NamedTuple):
    """Nav2's speed filter: a mask value d above 0 gives the limit base + multiplier * d."""

    base: float = 100.0
    multiplier: float = -1.0
    top_speed: float | None = None
    """In m/s. With it limits are in m/s, and without it in percent."""


def drawn_zone(name: str, shapes: list[Occupancy | Polygon], cells: FloorPlan) -> Zone:
    """The cells whose middle is in one of the polygons, or on a pixel of a mask that is above 0."""
    inside = [
        _values(shape, cells) > FREE if isinstance(shape, Occupancy) else _within(shape, cells)
        for shape in shapes
    ]
    return Zone(name, np.any(inside, axis=0).astype(float))


def is_graded(mask: Occupancy, cells: FloorPlan, reachable: np.ndarray) -> bool:
    """Whether the mask has more values above 0 than one, where the robot can go."""
    values = _values(mask, cells)[reachable]
    return len(np.unique(values[values > FREE])) > 1


def soft_keepout(floor: Floor, reachable: np.ndarray) -> list[Zone]:
    """Keepout values below 100 are costs in proportion, and not walls."""
    values = np.max([_values(mask, floor.cells) for mask in floor.keepouts], axis=0, initial=FREE)
    return [Zone("keepout", values / OCCUPIED, called="keepout area")] if np.any(values * reachable) else []


def speed_zones(
    mask: Occupancy, settings: SpeedFilter, cells: FloorPlan, reachable: np.ndarray
) -> list[Zone]:
    """A zone for each limit on the reachable floor. Its cost is the time that the limit adds."""
    values = _values(mask, cells).astype(float)
    limits, top = settings.base + settings.multiplier * values, settings.top_speed or 100
    limited = reachable & (values > FREE) & (limits > 0) & (limits < top)
    if not limited.any():
        raise Problem(422, f"{mask.path} limits the speed nowhere that the robot can go.")
    levels, zones = np.unique(limits[limited]), []
    for group in np.array_split(levels, min(len(levels), MOST_SPEED_ZONES)):
        inside = limited & np.isin(limits, group)
        span = "-".join(dict.fromkeys(f"{limit:g}" for limit in group[[0, -1]]))
        limit = f"{span} m/s" if settings.top_speed else f"{span}%"
        cost = round(float(np.mean(top / limits[inside] - 1)), COST_DIGITS)
        zones.append(Zone(f"{limit} zone", inside.astype(float), cost, f"the {limit} speed zone"))
    return zones


def _values(mask: Occupancy, cells: FloorPlan) -> np.ndarray:
    return mask.at_middles(cells, mask.values, outside=UNKNOWN)


def _within(polygon: Polygon, cells: FloorPlan) -> np.ndarray:
    """A middle is inside if a line from it to the right crosses an odd number of edges."""
    x, y = cells.to_metres(np.arange(cells.width)[None] + 0.5, np.arange(cells.height)[:, None] + 0.5)
    inside = np.zeros(x.shape, dtype=bool)
    for (x0, y0), (x1, y1) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        if y0 != y1:
            inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    return inside
