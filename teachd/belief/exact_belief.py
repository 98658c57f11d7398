"""A belief over two or three features: a polygon, measured exactly."""

from dataclasses import dataclass

import numpy as np

from teachd.belief import polygons
from teachd.belief.belief import Belief, direction_of
from teachd.belief.cones import Cones
from teachd.belief.constraints import breaks, unit
from teachd.ragged import bounds_of, fingerprints

# Rows are compared this many at a time, to bound memory.
BLOCK = 512


@dataclass
class ExactBelief(Belief):
    rows: np.ndarray
    fraction: float
    shape: polygons.Polygons
    error: float = 0.0
    is_exact = True

    @classmethod
    def of(cls, rows: np.ndarray) -> "ExactBelief | None":
        scrambled, bounds = np.argsort(fingerprints(rows), kind="stable"), np.array([0, len(rows)])
        shape = polygons.cut(polygons.SPHERE, polygons.in_space(rows), scrambled, bounds)
        if not (fraction := float(polygons.fractions(shape, 1)[0])) > 0:
            return None
        kept = np.unique(shape.edge[shape.edge >= 0])
        if len(kept) < len(rows):
            # Starting again makes the area the same to the last bit whichever idle constraints came along.
            return cls.of(rows[kept])
        return cls(rows, fraction if len(rows) else 1.0, shape)

    def _features(self, points: np.ndarray) -> np.ndarray:
        return points[..., : self.rows.shape[1]]

    def centre(self) -> np.ndarray:
        return direction_of(self._features(polygons.mean_direction(self.shape)) * bool(len(self.rows)))

    def outline(self) -> np.ndarray:
        """A lune's or a hemisphere's outline has points along its edges too."""
        corners = polygons.generators(self.shape, self.rows)
        points = corners.points[corners.edge >= 0]
        if not len(points):
            return points
        centre = self.centre()
        across = np.cross(centre, points[0])
        return points[np.argsort(np.arctan2(points @ across, points @ np.cross(across, centre)))]

    def cuts(self, rows: np.ndarray) -> np.ndarray:
        corners = self._features(self.shape.points)
        blocks = [
            breaks(rows[at : at + BLOCK], corners).any(axis=1) for at in range(0, len(rows) or 1, BLOCK)
        ]
        return np.concatenate(blocks)

    def shares(self, cones: Cones) -> np.ndarray:
        cutting = self.cuts(cones.rows)[cones.members]
        sizes = np.bincount(cones.cone_of_member[cutting], minlength=len(cones))
        cut = np.flatnonzero(sizes)
        parts = polygons.cut(
            self.shape, polygons.in_space(cones.rows), cones.members[cutting], bounds_of(sizes[cut])
        )
        shares = np.ones(len(cones))
        shares[cut] = np.minimum(polygons.fractions(parts, len(cut)) / self.fraction, 1)
        return shares

    def too_small_to_rank(self, shares: np.ndarray) -> np.ndarray:
        return np.zeros(len(shares), dtype=bool)

    def share_errors(self, shares: np.ndarray) -> np.ndarray:
        return np.zeros(len(shares))

    def sample(self, count: int, rng: np.random.Generator) -> np.ndarray:
        return unit(self._features(polygons.sample(self.shape, count, rng)))

    def _part(self, row: np.ndarray) -> polygons.Polygons:
        return polygons.clip(
            self.shape, polygons.in_space(row[None]), np.zeros(len(self.shape.points), np.intp)
        )

    def witness(self, row: np.ndarray) -> np.ndarray:
        return unit(self._features(polygons.mean_direction(self._part(-row))))

    def middle_of_edge(self, row: np.ndarray) -> np.ndarray:
        """A point within the edge that one of the belief's own constraints makes."""
        edge = np.flatnonzero((self.rows == row).all(axis=1))[0]
        return unit(self._features(polygons.middle_of_edge(self.shape, edge)))


def as_polygon(belief: Belief | None) -> ExactBelief:
    """For work that only exact cones lead to, and so only with two or three features."""
    assert isinstance(belief, ExactBelief)
    return belief
