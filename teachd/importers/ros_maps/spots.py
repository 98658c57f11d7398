"""The best place for a goal beside a zone, where no goal is near enough to teach it."""

import numpy as np
from scipy import ndimage

from teachd.importers.ros_maps.decisions import Decisions
from teachd.mdp.grid_layouts import FLOOR

# Spots are tried this many metres outside a zone and inside it, and so many of each.
SPOT_MARGIN, SPOTS_OUTSIDE, SPOTS_INSIDE = 1.0, 12, 4
# Routes to a spot on plain floor are easier to read, so one in a zone gets this share of its merit.
IN_A_ZONE = 0.02


def best_spot(
    decisions: Decisions, feature: int, inside: np.ndarray, reachable: np.ndarray, longest: float
) -> tuple[list[int], float]:
    """A cell, and how many decisions the routes to it have."""
    grid = decisions.grid
    margin = max(1, SPOT_MARGIN / grid["resolution"])
    cells = _along(inside, reachable, margin, SPOTS_OUTSIDE) + _along(
        ~inside, reachable, margin, SPOTS_INSIDE
    )
    counts = decisions.count(feature, cells, longest / 2, longest)
    best = (counts * [1 if grid["map"][y][x] == FLOOR else IN_A_ZONE for x, y in cells]).argmax()
    return cells[best], counts[best]


def _along(part: np.ndarray, reachable: np.ndarray, margin: float, count: int) -> list[list[int]]:
    """Cells spread along the outside of a part of the floor, each as far as can be from those before."""
    rings = ndimage.distance_transform_cdt(~(part & reachable))
    near = reachable & (rings <= margin)
    cells = np.argwhere(near & (rings == rings[near].max()))[:, ::-1]
    chosen: list[list[int]] = []
    gaps = np.full(len(cells), np.inf)
    while len(chosen) < min(count, len(cells)):
        chosen.append(cells[gaps.argmax()].tolist())
        gaps = np.minimum(gaps, np.hypot(*(cells - chosen[-1]).T))
    return chosen
