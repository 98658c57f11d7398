"""Which points to teach.

Each tile and item is bracketed from both sides, in the simplest numbers. The brackets are then narrowed
until all weights within them take the robot's routes on the domain's own maps, and no further.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from teachd.belief.revision import belief_of
from teachd.design.borrowing import own_choices
from teachd.design.corridors import sharing
from teachd.design.kit import Kit, Mark
from teachd.design.narrowing import finer_offers, narrowed, needed, rows_of, unmet_of
from teachd.design.proof import doubt
from teachd.design.stock import Point, points_of

# A weight counts as bounded on one side if it cannot pass its bracket by more than this factor.
LOOSENESS = 100
# Where the domain's own maps ask for more than plain scenes can teach, nothing harder than this is tried.
MODEST_EFFORT = 3


class Syllabus(NamedTuple):
    points: list[Point]
    limit: np.ndarray
    """The constraints that settle the robot's routes on the domain's own maps."""
    aims: np.ndarray
    """Those, and a bound on each side of each weight: what a learner holds when teaching is done."""
    groundwork: list[Point]
    """Simpler points, for a learner to whom each of `points` would be two things at once."""
    practice: list[Point]
    """Easier calls that follow from `points`, for tests."""


def syllabus(kit: Kit, most_actions: int | None) -> Syllabus:
    kinds, limit = _elementary(kit), own_limit(kit)
    singles = [points_of(kit, sharing(kit, some, len(some)), most_actions) for some in [(), *zip(kinds)]]
    sides = [side for points in singles for side in _by_side(points)]
    closest = [min(side, key=lambda point: (point.rank, point.looseness)) for side in sides]
    brackets = [point for point in closest if not point.idle]
    offers = finer_offers(kit, kinds, [point for side in sides for point in side], limit, most_actions)
    bounds = rows_of(brackets, limit)
    bounds = np.where(bounds * kit.domain.weights > 0, LOOSENESS * bounds, bounds)
    aims = np.vstack([limit, bounds])
    if len(beyond_reach := unmet_of(offers, limit)):
        offers = [point for point in offers if point.effort <= MODEST_EFFORT]
        brackets += _closest_calls(kit, offers, beyond_reach)
    points = needed(narrowed(brackets, offers, aims), aims)
    known = rows_of(points, aims)
    return Syllabus(points, limit, aims, closest, [point for side in sides for point in _easier(side, known)])


def own_limit(kit: Kit) -> np.ndarray:
    """The constraints under which every route of the robot on the domain's own maps is optimal.

    A policy is optimal wherever no single other action improves on it, so one-step rows are enough.
    """
    rows = kit.domain.cache.get(own_choices, kit.domain.family())[2]
    limit = belief_of(rows, cache=kit.domain.cache)
    return rows[:0] if limit is None else limit.rows


def _elementary(kit: Kit) -> list[Mark]:
    """Without tiles that are two others in one, as where zones overlap. The parcel is in every scene."""
    differences = {tile: kit.difference(tile) for tile in kit.tiles}
    sums = np.array([a + b for a, b in combinations(differences.values(), 2) if a.any() and b.any()])
    mixed = [tile for tile, own in differences.items() if len(sums) and np.isclose(sums, own).all(1).any()]
    return [kind for kind in kit.kinds if kind not in (*mixed, Mark(kit.parcel or "", True))]


def _by_side(points: list[Point]) -> list[list[Point]]:
    """The points grouped by the signs of their constraints."""
    sides: dict[tuple[float, ...], list[Point]] = {}
    for point in points:
        sides.setdefault(tuple(np.sign(point.row)), []).append(point)
    return list(sides.values())


def _easier(side: list[Point], known: np.ndarray) -> list[Point]:
    """The smallest real choice on this side that the known rows settle, and the closest one."""
    fair = [point for point in side if not (point.idle or point.is_tie) and point.effort == side[0].effort]
    fair = [point for point in fair if doubt(known, point.row) is None]
    return [fair[0], min(fair, key=lambda point: point.looseness)] if fair else []


def _closest_calls(kit: Kit, offers: list[Point], rows: np.ndarray) -> list[Point]:
    """The tightest plain bracket, against moves, of each feature that the rows weigh."""
    moves, weighed = kit.stride != 0, rows.any(axis=0)
    fair = [point for point in offers if not (point.idle or point.is_tie)]
    fair = [one for one in fair if np.count_nonzero(one.row[~moves]) == 1 and one.row[weighed & ~moves].any()]
    return [min(side, key=lambda point: point.margin) for side in _by_side(fair)]
