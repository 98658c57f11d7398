"""Goals added beside the zones, so that each zone has a lesson of short routes.

A goal suits a zone if short routes to it change with the zone's weight. The cost of reaching a goal is
linear in that weight while the route stays the same, so three searches tell from where it does not.
"""

from typing import Any

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from teachd.floor_plan import NOTICEABLE
from teachd.mdp.grid import GridWorld
from teachd.mdp.grid_layouts import family

SPOTS_TRIED = 16
# In metres. Spots are tried this far outside a zone, where a route may cross it or go round.
SPOT_MARGIN = 1.0
# A zone's weight is tried higher and lower by this share.
NUDGE = 0.4
# A goal will do for a zone if it has this share of the decisions that the best spot has.
ENOUGH = 0.1
# The searches reach this share of the longest route, which leaves room for the way round.
REACH = 0.6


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
        cells = goals + self._spots(inside & self._reachable)
        decisions = self._decisions(feature, cells)
        if decisions[: len(goals)].max(initial=0) >= ENOUGH * decisions.max():
            return None
        return cells[decisions.argmax()]

    def _spots(self, inside: np.ndarray) -> list[list[int]]:
        """Cells spread along the outside of a zone, each as far as can be from those before."""
        rings = ndimage.distance_transform_cdt(~inside)
        near = self._reachable & (rings <= max(1, SPOT_MARGIN / self._grid["resolution"]))
        cells = np.argwhere(near & (rings == rings[near].max()))[:, ::-1]
        chosen: list[list[int]] = []
        gaps = np.full(len(cells), np.inf)
        while len(chosen) < min(SPOTS_TRIED, len(cells)):
            chosen.append(cells[gaps.argmax()].tolist())
            gaps = np.minimum(gaps, np.hypot(*(cells - chosen[-1]).T))
        return chosen

    def _decisions(self, feature: int, goals: list[list[int]]) -> np.ndarray:
        """For each goal, from how many starts nearby nudging a weight changes the route noticeably."""
        states = self._cells.searchsorted([y * self._reachable.shape[1] + x for x, y in goals])
        nudge = NUDGE * np.minimum(self._mdp.features[:, feature] * abs(self._weights[feature]), self._costs)
        lower, middle, higher = (self._costs_to(states, self._costs + sign * nudge) for sign in (-1, 0, 1))
        least = NUDGE * abs(self._weights[feature]) * NOTICEABLE / 2
        with np.errstate(invalid="ignore"):  # beyond the reach of a search, costs are infinite
            return np.count_nonzero(np.isfinite(higher) & (2 * middle - lower - higher > least), axis=1)

    def _costs_to(self, goals: np.ndarray, costs: np.ndarray) -> np.ndarray:
        count = len(self._cells)
        moves = sparse.csr_array((costs, self._mdp.graph.target, self._mdp.first_pair), shape=(count, count))
        limit = REACH * self._grid["longest_route"] * -self._weights[0]
        return csgraph.dijkstra(moves.T, indices=goals, limit=limit)
