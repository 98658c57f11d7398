"""The best sets of demonstrations: the fewest that teach everything, and the best within a budget."""

import time
from typing import NamedTuple

import numpy as np
import scipy
from scipy import sparse

from teachd import progress, tolerances
from teachd.belief.cones import Cones
from teachd.belief.constraints import breaks, misalignment
from teachd.belief.exact_belief import ExactBelief, as_polygon
from teachd.belief.polygons import in_space
from teachd.belief.revision import belief_of
from teachd.cache import Cache

# A solver that needs more than this gets the rest of its time as long work.
QUICK_SECONDS = 0.25
# Comparing all cones with each other only prunes the search, and is not worth it for more than these.
MOST_COMPARED = 1_500
# Rows are compared this many at a time, to bound memory.
BLOCK = 64


class Choice(NamedTuple):
    cones: list[int]
    proved: bool


def coverage(cones: Cones, offered: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """(cones, targets) which offered cones hold each row. An edge of an intersection is an edge of a part."""
    gaps = np.column_stack([misalignment(cones.rows, row) for row in targets])
    return cones.any(gaps <= gaps.min(axis=0) + tolerances.CUT) & offered[:, None]


def greedy_cover(covers: np.ndarray) -> list[int]:
    """Brown and Niekum's SCOT: again and again the cone that covers most of what is left."""
    chosen, left = [], covers.any(axis=0)
    while left.any():
        chosen.append(int(covers[:, left].sum(axis=1).argmax()))
        left &= ~covers[chosen[-1]]
    return chosen


def smallest_cover(covers: np.ndarray, seconds: float) -> Choice:
    best = greedy_cover(covers)
    patterns, first = np.unique(covers[:, covers.any(axis=0)], axis=0, return_index=True)
    holds = scipy.optimize.LinearConstraint(sparse.csr_array(patterns.T.astype(float)), lb=1)
    for limit in sorted({min(seconds, QUICK_SECONDS), seconds}):
        if limit > QUICK_SECONDS:
            progress.expect_long()
        solved = scipy.optimize.milp(
            np.ones(len(first)),
            constraints=holds,
            integrality=1,
            bounds=(0, 1),
            options={"time_limit": limit},
        )
        if solved.x is not None and round(solved.fun) <= len(best):
            best = first[solved.x > 0.5].tolist()
        if solved.status == 0:
            return Choice(best, True)
    return Choice(best, False)


def _undominated(belief: ExactBelief, cones: Cones) -> np.ndarray:
    """The cones that, within the belief, contain no other. Of equal ones the first stands for all."""
    if len(cones) > MOST_COMPARED:
        return np.arange(len(cones))
    parts = cones.polygons(belief.shape)
    membership = sparse.csr_array(
        (np.ones(len(parts.cone), bool), (parts.cone, np.arange(len(parts.cone)))),
        shape=(len(cones), len(parts.cone)),
    )
    blocks = np.split(in_space(cones.rows), range(BLOCK, len(cones.rows), BLOCK))
    contains = ~cones.any(np.vstack([(membership @ breaks(rows, parts.points).T).T for rows in blocks]))
    earlier = np.tri(len(cones), k=-1, dtype=bool)
    return np.flatnonzero(~(contains & (~contains.T | earlier)).any(axis=1))


def best_within(belief: ExactBelief, cones: Cones, budget: int, deadline: float, cache: Cache) -> Choice:
    """The set that leaves the least area, by depth-first search. Its first try is the greedy set."""
    best: list[int] = []
    least, proved = np.inf, True

    def explore(now: ExactBelief, chosen: list[int], left: np.ndarray) -> None:
        nonlocal best, least, proved
        some = cones.restricted(left, now.cuts(cones.rows))
        areas = now.fraction * now.shares(some)
        if len(chosen) == budget - 1 or len(left) == 1:
            if areas.min() < least * (1 - tolerances.CUT):
                best, least = [*chosen, int(left[areas.argmin()])], areas.min()
            return
        useful = _undominated(now, some)
        useful = useful[np.argsort(areas[useful], kind="stable")]
        for rank, cone in enumerate(useful):
            if best and time.monotonic() > deadline:
                proved = False
                return
            if not chosen:
                progress.report(rank / len(useful))
            # Cuts overlap, so together they remove no more than the sum of what each removes alone.
            if (
                now.fraction - (now.fraction - areas[useful[rank : rank + budget - len(chosen)]]).sum()
                >= least
            ):
                return
            rest = left[useful[rank + 1 :]] if rank + 1 < len(useful) else left[[cone]]
            explore(
                as_polygon(belief_of(np.vstack([now.rows, some.rows_of(cone)]), 0, cache)),
                [*chosen, int(left[cone])],
                rest,
            )

    explore(belief, [], np.arange(len(cones)))
    return Choice(sorted(set(best)), proved)
