"""Beliefs from constraints, and what to give up when new ones contradict old ones."""

import numpy as np
import scipy

from teachd import progress
from teachd.belief import feasibility
from teachd.belief.belief import Belief
from teachd.belief.cones import EXACT_FEATURES
from teachd.belief.constraints import in_order, tidy
from teachd.belief.estimated_belief import EstimatedBelief
from teachd.belief.exact_belief import ExactBelief
from teachd.cache import Cache

# Up to this many conflicts, trying the choices in turn is quicker than starting a solver.
FEW_CONFLICTS = 6


def belief_of(rows: np.ndarray, seed: int = 0, cache: Cache | None = None) -> Belief | None:
    """None if the constraints leave no area."""
    rows, cache = in_order(tidy(rows)), cache or Cache()
    if rows.shape[1] <= EXACT_FEATURES:
        return cache.get(_exact, rows)
    return cache.get(_estimated, rows, seed)


def _exact(rows: np.ndarray) -> Belief | None:
    return ExactBelief.of(rows)


def _estimated(rows: np.ndarray, seed: int) -> Belief | None:
    return EstimatedBelief.of(rows, seed)


def has_area(rows: np.ndarray) -> bool:
    if rows.shape[1] <= EXACT_FEATURES:
        return ExactBelief.of(in_order(tidy(rows))) is not None
    return not len(rows) or feasibility.interior(rows)[0] is not None


def conflict(rows: np.ndarray) -> np.ndarray | None:
    """The places of a few rows that together leave no area, or None if all of them leave some."""
    if not len(rows):
        return None
    inside, clashing = feasibility.interior(rows)
    if rows.shape[1] > EXACT_FEATURES:
        return clashing if inside is None else None
    # The polygons have the last word, since they will measure what is kept.
    if inside is None and not has_area(rows[clashing]):
        return clashing
    return None if has_area(rows) else np.arange(len(rows))


def to_drop(old: np.ndarray, new: np.ndarray, dear: np.ndarray) -> np.ndarray:
    """Marks as few old rows as will make room for the new, which must have area by themselves.

    Among equally few it spares the dear ones, and then the later ones.
    """
    count = len(old)
    costs = 1 + (dear + np.arange(count) / (count * (count + 1) + 1)) / (count + 1)
    conflicts: list[np.ndarray] = []
    dropped = np.zeros(count, dtype=bool)
    while found := _disjoint_conflicts(old, new, ~dropped):
        progress.report(0)
        conflicts += found
        dropped = _cheapest_cover(conflicts, costs)
    return dropped


def _disjoint_conflicts(old: np.ndarray, new: np.ndarray, kept: np.ndarray) -> list[np.ndarray]:
    conflicts, places = [], np.flatnonzero(kept)
    while len(places) and (clashing := conflict(np.vstack([old[places], new]))) is not None:
        clashing = clashing[clashing < len(places)]
        conflicts.append(places[clashing] if len(clashing) else places)
        places = np.setdiff1d(places, conflicts[-1], assume_unique=True)
    return conflicts


def _cheapest_cover(conflicts: list[np.ndarray], costs: np.ndarray) -> np.ndarray:
    """Marks the cheapest rows of which every conflict holds one."""
    if len(conflicts) <= FEW_CONFLICTS:
        choices: set[frozenset[int]] = {frozenset()}
        for rows in map(set, (some.tolist() for some in conflicts)):
            choices = {
                grown for have in choices for grown in ([have] if have & rows else [have | {r} for r in rows])
            }
            if len(choices) > 500:
                break
        else:
            best = min(map(sorted, choices), key=lambda some: (costs[some].sum(), some))
            return np.isin(np.arange(len(costs)), best)
    holds = scipy.optimize.LinearConstraint(
        [np.isin(np.arange(len(costs)), some) for some in conflicts], lb=1
    )
    return (
        scipy.optimize.milp(
            costs, constraints=holds, integrality=1, bounds=(0, 1), options={"mip_rel_gap": 0}
        ).x
        > 0.5
    )
