"""A belief: the cone of weights that a learner still thinks possible, all of them alike."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from teachd.belief.cones import Cones
from teachd.belief.constraints import unit
from teachd.cache import digest

# Gonzalez's rule picks from a pool of at least this many uniform points.
POOL = 1_024


class Belief(ABC):
    rows: np.ndarray
    """Its minimal constraints, tidy and in order."""
    fraction: float
    """Its share of the sphere, above 0."""
    error: float
    """The standard error of `fraction`."""

    is_exact: ClassVar[bool]
    """Whether its areas are measured, not estimated."""

    @property
    def key(self) -> str:
        return digest(self.rows, self.fraction)

    @abstractmethod
    def centre(self) -> np.ndarray: ...

    def outline(self) -> np.ndarray:
        """With three features, the boundary's corners in order."""
        return self.rows[:0]

    @abstractmethod
    def cuts(self, rows: np.ndarray) -> np.ndarray:
        """Whether each constraint is news. Geometry decides, never a count of samples."""

    @abstractmethod
    def shares(self, cones: Cones) -> np.ndarray:
        """The share of the belief that lies in each distinct cone."""

    @abstractmethod
    def too_small_to_rank(self, shares: np.ndarray) -> np.ndarray:
        """Marks the results of `shares` that are too rough to be compared."""

    def share_left(self, after: "Belief") -> float:
        """The share of this belief that a belief within it keeps."""
        return min(after.fraction / self.fraction, 1.0)

    @abstractmethod
    def share_errors(self, shares: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def sample(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Uniform unit weights."""

    @abstractmethod
    def witness(self, row: np.ndarray) -> np.ndarray:
        """Weights well inside the part that a cutting constraint removes."""

    def spread(self, count: int, seed: int) -> np.ndarray:
        """Weights spread over the belief by Gonzalez's rule: each the farthest from those before."""
        pool = self.sample(max(POOL, 4 * count), np.random.default_rng(seed))
        chosen, gaps = [0], np.full(len(pool), np.inf)
        while len(chosen) < count:
            offsets = pool - pool[chosen[-1]]
            gaps = np.minimum(gaps, np.einsum("ij,ij->i", offsets, offsets))
            chosen.append(int(gaps.argmax()))
        return pool[chosen]


def direction_of(mean: np.ndarray) -> np.ndarray:
    """The whole sphere has no mean direction, and any point is its centre."""
    return unit(mean if mean.any() else -np.ones(len(mean)))
