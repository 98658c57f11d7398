"""Goals added beside the zones, so that each zone has a lesson of short routes.

A goal suits a zone if short routes to it change with the zone's weight. The cost of reaching a goal is
linear in that weight while the route stays the same, so three searches tell from where it does not.
"""

from typing import Any

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from teachd import tolerances
from teachd.floor_plan import NOTICEABLE
from teachd.mdp.grid import GridWorld
from teachd.mdp.grid_layouts import FLOOR, family

# Spots are tried this many metres outside a zone and inside it, and so many of each.
SPOT_MARGIN, SPOTS_OUTSIDE, SPOTS_INSIDE = 1.0, 12, 4
# A zone's weight is tried higher and lower by this share.
NUDGE = 0.4
# A goal will do for a zone if it has a decision, or this share of the faint ones that the best spot has.
ENOUGH = 0.1
# A start where the routes differ only faintly counts as this share of a decision.
FAINT = 1e-4
# Routes to a spot on plain floor are easier to read, so one in a zone gets this share of its merit.
IN_A_ZONE = 0.02
# In metres. Searches stop at the cost of a route that goes this far through the zone.
DEEPEST = 3.0


class SpotFinder:
    def __init__(self, spec: dict[str, Any], reachable: np.ndarray) -> None:
        """For a checked domain with no goal yet, whose first feature is the distance."""
        self._grid, self._reachable = spec["grid"], reachable
        self._weights = np.array(spec["weights"])
        world = GridWorld(spec, family(self._grid))
        self._mdp, self._cells = world.mdp, world.cells
        self._costs = -self._mdp.features @ self._weights

    def spot_for(self, feature: int, inside: np.ndarray, goals: list[list[int]]) -> list[int] | None:
        """The best cell for a zone's lesson. None if one of the goals will do, or if no cell would."""
        cells = goals + self._spots(inside, SPOTS_OUTSIDE) + self._spots(~inside, SPOTS_INSIDE)
        decisions = self._decisions(feature, cells)
        if decisions[: len(goals)].max(initial=0) >= min(1, ENOUGH * decisions.max()):
            return None
        on_plain_floor = np.array([self._grid["map"][y][x] == FLOOR for x, y in cells])
        merit = decisions * np.where(on_plain_floor, 1, IN_A_ZONE)
        return cells[len(goals) + merit[len(goals) :].argmax()]

    def _spots(self, part: np.ndarray, count: int) -> list[list[int]]:
        """Cells spread along the outside of a part of the floor, each as far as can be from those before."""
        rings = ndimage.distance_transform_cdt(~(part & self._reachable))
        near = self._reachable & (rings <= max(1, SPOT_MARGIN / self._grid["resolution"]))
        cells = np.argwhere(near & (rings == rings[near].max()))[:, ::-1]
        chosen: list[list[int]] = []
        gaps = np.full(len(cells), np.inf)
        while len(chosen) < min(count, len(cells)):
            chosen.append(cells[gaps.argmax()].tolist())
            gaps = np.minimum(gaps, np.hypot(*(cells - chosen[-1]).T))
        return chosen

    def _decisions(self, feature: int, goals: list[list[int]]) -> np.ndarray:
        """For each goal, from how many starts nearby nudging a weight changes the route noticeably."""
        states = self._cells.searchsorted([y * self._reachable.shape[1] + x for x, y in goals])
        weight, lengths = abs(self._weights[feature]), self._mdp.features[:, 0]
        nudge = NUDGE * np.minimum(self._mdp.features[:, feature] * weight, self._costs)
        vicinity = self._grid["longest_route"] / 2
        limit = vicinity * -self._weights[0] + DEEPEST * weight
        lower, middle, higher = (self._costs_to(states, self._costs + s * nudge, limit) for s in (-1, 0, 1))
        near = np.isfinite(self._costs_to(states, lengths, vicinity)) & np.isfinite(higher)
        bend = np.zeros(near.shape)
        bend[near] = 2 * middle[near] - lower[near] - higher[near]
        noticeable = NUDGE * weight * NOTICEABLE
        return (bend > noticeable).sum(axis=1) + FAINT * (bend > tolerances.TIE * limit).sum(axis=1)

    def _costs_to(self, goals: np.ndarray, costs: np.ndarray, limit: float) -> np.ndarray:
        """(goals, states) the least cost from each state to each goal, or infinity if past the limit."""
        count = len(self._cells)
        moves = sparse.csr_array((costs, self._mdp.graph.target, self._mdp.first_pair), shape=(count, count))
        return csgraph.dijkstra(moves.T, indices=goals, limit=limit)
