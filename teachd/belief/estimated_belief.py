"""A belief over more than three features. Its size is estimated; what cuts it is not."""

from dataclasses import dataclass

import numpy as np

from teachd.belief import feasibility, volume
from teachd.belief.belief import Belief, direction_of
from teachd.belief.cones import Cones
from teachd.belief.constraints import breaks, unit
from teachd.belief.volume import PARTICLES

# Rows are handled this many at a time, to bound memory.
BLOCK = 4_096
# A share of the particles below this is too few to rank by.
THIN = 0.02


@dataclass
class EstimatedBelief(Belief):
    rows: np.ndarray
    fraction: float
    error: float
    particles: np.ndarray
    """Uniform unit weights."""
    basis: np.ndarray
    """Coordinates in which the cone is round."""
    is_exact = False

    @classmethod
    def of(cls, rows: np.ndarray, seed: int) -> "EstimatedBelief | None":
        """The belief of these minimal constraints, or None if it is too thin to measure."""
        rng, width = np.random.default_rng(seed), rows.shape[1]
        if not len(rows):
            return cls(rows, 1.0, 0.0, unit(rng.standard_normal((PARTICLES, width))), np.eye(width))
        if (middle := feasibility.middle_of(rows)) is None:
            return None
        centre, basis = middle
        return cls(rows, *volume.estimate(rows, centre, basis, rng), basis)

    def centre(self) -> np.ndarray:
        return direction_of(self.particles.mean(axis=0) * bool(len(self.rows)))

    def cuts(self, rows: np.ndarray) -> np.ndarray:
        # A particle outside proves a cut. Finding none proves nothing, so those rows are solved for.
        cutting = np.count_nonzero(breaks(rows, self.particles[:128]), axis=1) > 0
        cutting[~cutting] = feasibility.cutting(unit(self.rows @ self.basis), rows[~cutting], self.basis)
        return cutting

    def shares(self, cones: Cones) -> np.ndarray:
        blocks = np.split(cones.rows, range(BLOCK, len(cones.rows), BLOCK))
        outside = np.vstack([np.packbits(block @ self.particles.T < 0, axis=1) for block in blocks]).view(
            np.uint64
        )
        spans = zip(cones.bounds, cones.bounds[1:], strict=False)
        lost = [
            np.bitwise_count(np.bitwise_or.reduce(outside[cones.members[a:b]], axis=0)).sum()
            for a, b in spans
        ]
        return 1 - np.array(lost) / PARTICLES

    def too_small_to_rank(self, shares: np.ndarray) -> np.ndarray:
        return shares < THIN

    def share_left(self, after: Belief) -> float:
        # For a small cut, counting particles is steadier than the ratio of two estimates.
        share = float((after.rows @ self.particles.T >= 0).all(axis=0).mean())
        return min(share, 1 - 0.5 / PARTICLES) if share > 0.5 else super().share_left(after)

    def share_errors(self, shares: np.ndarray) -> np.ndarray:
        return sampling_errors(shares, PARTICLES)

    def sample(self, count: int, rng: np.random.Generator) -> np.ndarray:
        return self.particles[rng.choice(PARTICLES, count, replace=count > PARTICLES)]

    def witness(self, row: np.ndarray) -> np.ndarray:
        if (removed := breaks(row, self.particles)).any():
            return unit(self.particles[removed].mean(axis=0))
        edge = feasibility.outside(unit(self.rows @ self.basis), row, self.basis)
        assert edge is not None
        # Halfway from the belief's boundary to the constraint's plane.
        centre = self.centre()
        return unit(edge - centre * (row @ edge) / (2 * row @ centre))


def sampling_errors(shares: np.ndarray, draws: int) -> np.ndarray:
    """Agresti and Coull's error for a share of draws, which is not 0 when none or all hit."""
    adjusted = (shares * draws + 2) / (draws + 4)
    return np.sqrt(adjusted * (1 - adjusted) / (draws + 4))
