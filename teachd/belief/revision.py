"""The one place that chooses how a belief is held: as an exact polygon, or by particles."""

import numpy as np

from teachd import progress
from teachd.belief import feasibility
from teachd.belief.belief import Belief
from teachd.belief.cones import EXACT_FEATURES, Cones
from teachd.belief.constraints import in_order, tidy, unit
from teachd.belief.estimated_belief import EstimatedBelief
from teachd.belief.exact_belief import ExactBelief, as_polygon
from teachd.cache import Cache


def belief_of(rows: np.ndarray, seed: int = 0, cache: Cache | None = None) -> Belief | None:
    """The belief that the constraints describe, or None if they leave no area."""
    rows, cache = in_order(tidy(rows)), cache or Cache()
    if can_be_exact(rows.shape[1]):
        return cache.get(_exact, rows)
    # Measuring is the slow part, so it is kept under the rows that matter, whichever idle ones came along.
    needed = cache.get(feasibility.needed, rows)
    return None if needed is None else cache.get(_estimated, needed, seed)


def _exact(rows: np.ndarray) -> Belief | None:
    return ExactBelief.of(rows)


def _estimated(rows: np.ndarray, seed: int) -> Belief | None:
    return EstimatedBelief.of(rows, seed)


def can_be_exact(features: int) -> bool:
    """Whether cones over so many features are polygons, so that all about them can be exact."""
    return features <= EXACT_FEATURES


def implying(cones: Cones, row: np.ndarray) -> np.ndarray:
    """Marks the distinct cones that lie wholly within the constraint."""
    if cones.are_polygons:
        return as_polygon(belief_of(-row[None])).shares(cones) == 0
    each = (unit(cones.rows_of(cone)) for cone in range(len(cones)))
    return np.array([feasibility.outside(rows, row, np.eye(len(row))) is None for rows in each])


def whole_sphere(features: int) -> Belief:
    """The belief of a learner who knows nothing."""
    belief = belief_of(np.zeros((0, features)))
    assert belief is not None
    return belief


def sphere_shares(cones: Cones, seed: int, cache: Cache) -> np.ndarray:
    """Each distinct cone's share of the sphere, however small."""
    if cones.are_polygons:
        return whole_sphere(cones.rows.shape[1]).shares(cones)
    shares = np.zeros(len(cones))
    for cone in range(len(cones)):
        progress.report(cone / len(cones))
        if measured := belief_of(cones.rows_of(cone), seed, cache):
            shares[cone] = measured.fraction
    return shares


def has_area(rows: np.ndarray) -> bool:
    if can_be_exact(rows.shape[1]):
        return ExactBelief.of(in_order(tidy(rows))) is not None
    return not len(rows) or feasibility.middle_of(rows) is not None


def conflict(rows: np.ndarray) -> np.ndarray:
    """A few of these rows, which leave no area, that are enough to leave none."""
    inside, clashing = feasibility.interior(rows)
    return rows[clashing] if inside is None else rows
