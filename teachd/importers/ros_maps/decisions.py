"""Where a zone's weight decides the route to a goal.

The cost of reaching a goal is linear in that weight while the route stays the same, so three searches
tell from where it does not.
"""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from teachd import tolerances
from teachd.floor_plan import NOTICEABLE
from teachd.mdp.grid import GridWorld
from teachd.mdp.grid_layouts import family

# A zone's weight is tried higher and lower by this share.
NUDGE = 0.4
# The weight of distance is raised by this share, too little to change a route, to measure that route.
PROBE = 1e-6
# A start where the routes differ only faintly counts as this share of a decision.
FAINT = 1e-4
# In metres. Searches stop at the cost of a route that goes this far through the zone.
DEEPEST = 3.0


class Decisions:
    def __init__(self, spec: dict[str, Any]) -> None:
        """For a checked domain with no goal yet, whose first feature is the distance."""
        self.grid, self._weights = spec["grid"], np.array(spec["weights"])
        world = GridWorld(spec, family(self.grid))
        self._mdp, self._cells = world.mdp, world.cells
        self._costs = -self._mdp.features @ self._weights

    def count(self, feature: int, goals: list[list[int]], vicinity: float, longest: float) -> np.ndarray:
        """For each goal, from how many starts in its vicinity nudging the weight changes a short route."""
        states = self._cells.searchsorted([y * len(self.grid["map"][0]) + x for x, y in goals])
        plain, weight, lengths = -self._weights[0], abs(self._weights[feature]), self._mdp.features[:, 0]
        nudge = NUDGE * np.minimum(self._mdp.features[:, feature] * weight, self._costs)
        limit = vicinity * plain + DEEPEST * weight
        lower, middle, higher, probed = (
            self._costs_to(states, self._costs + change, limit)
            for change in (-nudge, 0, nudge, PROBE * plain * lengths)
        )
        near = np.isfinite(self._costs_to(states, lengths, vicinity) + higher + probed)
        near[near] = probed[near] - middle[near] <= PROBE * plain * longest
        bend = np.zeros(near.shape)
        bend[near] = 2 * middle[near] - lower[near] - higher[near]
        noticeable = NUDGE * weight * NOTICEABLE
        return (bend > noticeable).sum(axis=1) + FAINT * (bend > tolerances.TIE * limit).sum(axis=1)

    def _costs_to(self, goals: np.ndarray, costs: np.ndarray, limit: float) -> np.ndarray:
        """(goals, states) the least cost from each state to each goal, or infinity if past the limit."""
        count = len(self._cells)
        moves = sparse.csr_array((costs, self._mdp.graph.target, self._mdp.first_pair), shape=(count, count))
        return csgraph.dijkstra(moves.T, indices=goals, limit=limit)
