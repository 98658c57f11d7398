"""Which points to teach.

Each tile and item is bracketed from both sides, in the simplest numbers. The brackets are then narrowed
until all weights within them take the robot's routes on the domain's own maps, and no further.
"""

from typing import NamedTuple

import numpy as np

from teachd import progress
from teachd.belief import feasibility
from teachd.belief.constraints import breaks, unit
from teachd.belief.revision import belief_of
from teachd.design.borrowing import borrowed, own_choices
from teachd.design.corridors import MOST_MARKS
from teachd.design.kit import Kit, Mark
from teachd.design.proof import doubt, is_row
from teachd.design.stock import Point, corridor_points

# A weight counts as bounded on one side if it cannot pass its bracket by more than this factor.
LOOSENESS = 100
# Borrowing is slow, and a domain that needs more of it than this has routes too fine to teach.
MOST_BORROWED = 6
# Every two kinds make corridors of their own, so with more kinds than this each is set against steps alone.
MOST_PAIRED = 5


class Syllabus(NamedTuple):
    points: list[Point]
    aims: np.ndarray
    """The constraints that a learner holds when teaching is precise enough."""
    groundwork: list[Point]
    """Simpler points, for a learner to whom each of `points` would be two things at once."""
    practice: list[Point]
    """Easier calls that follow from `points`, for tests."""


def syllabus(kit: Kit, most_actions: int | None) -> Syllabus:
    singles = [corridor_points(kit, [], 0, most_actions)]
    singles += [corridor_points(kit, [kind], 1, most_actions) for kind in kit.kinds]
    sides = [side for points in singles for side in _by_side(points)]
    closest = [min(side, key=lambda point: (point.rank, point.looseness)) for side in sides]
    brackets, limit = [point for point in closest if not point.idle], own_limit(kit)
    offers = _offers(kit, [point for points in singles for point in points], limit, most_actions)
    aims = np.vstack([limit, *(_loosened(point.row, kit.domain.weights) for point in brackets)])
    points = _needed(_narrowed(brackets, offers, aims), aims)
    known = _rows(points, aims.shape[1])
    return Syllabus(points, aims, closest, [point for side in sides for point in _easier(side, known)])


def own_limit(kit: Kit) -> np.ndarray:
    """The constraints under which every route of the robot on the domain's own maps is optimal.

    A policy is optimal wherever no single other action improves on it, so one-step rows are enough.
    """
    rows = kit.domain.cache.get(own_choices, kit.domain.family())[2]
    limit = belief_of(rows, cache=kit.domain.cache)
    return rows[:0] if limit is None else limit.rows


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


def _loosened(row: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.where(row * weights > 0, LOOSENESS * row, row)


def _rows(points: list[Point], width: int) -> np.ndarray:
    return np.array([point.row for point in points]).reshape(-1, width)


def _unmet(points: list[Point], aims: np.ndarray) -> np.ndarray:
    width = aims.shape[1]
    return aims[feasibility.cutting(unit(_rows(points, width)), aims, np.eye(width))]


def _offers(kit: Kit, offers: list[Point], limit: np.ndarray, most_actions: int | None) -> list[Point]:
    """More points, from ever fuller scenes, until together they imply the limit."""
    for count in range(2, MOST_MARKS + 1):
        progress.report(count / (MOST_MARKS + 1))
        if not len(unmet := _unmet(offers, limit)):
            return offers
        kinds = [kind for kind in kit.kinds if _bears_on(kit, kind, unmet)]
        for some in [kinds] if len(kinds) <= MOST_PAIRED else [[kind] for kind in kinds]:
            offers = offers + corridor_points(kit, some, count, most_actions)
    if len(unmet := _unmet(offers, limit)) <= MOST_BORROWED:
        offers = offers + [point for row in unmet if (point := borrowed(kit, row, most_actions))]
    return offers


def _bears_on(kit: Kit, kind: Mark, rows: np.ndarray) -> bool:
    own = (kit.difference(kind) != 0) & (kit.stride == 0)
    return not own.any() or bool(rows[:, own].any())


def _narrowed(points: list[Point], offers: list[Point], aims: np.ndarray) -> list[Point]:
    """While some weights obey the points and break an aim, add the simplest offer that rules them out."""
    points, rows = list(points), _rows(offers, aims.shape[1])
    ranks = np.array([offer.rank for offer in offers]).reshape(-1, 2)
    beyond_reach = _unmet(offers, aims)
    for aim in (aim for aim in aims if not is_row(beyond_reach, aim).any()):
        left = np.ones(len(offers), dtype=bool)
        while (stray := doubt(_rows(points, aims.shape[1]), aim)) is not None:
            order = np.lexsort([unit(rows) @ stray, ~is_row(rows, aim), *ranks.T[::-1]])
            if not len(order := order[(left & breaks(rows, stray))[order]]):
                break
            left[order[0]] = False
            points.append(offers[order[0]])
    return points


def _needed(points: list[Point], aims: np.ndarray) -> list[Point]:
    """Without each point that the aims can do without, the hardest tried first."""
    unmet = _unmet(points, aims)
    for point in sorted(points, key=lambda point: (point.rank, point.looseness))[::-1]:
        others = [other for other in points if other is not point]
        implied = doubt(_rows(others, aims.shape[1]), point.row) is None
        # Short of the aims, whatever narrows the belief is worth keeping.
        if implied or (not len(unmet) and not len(_unmet(others, aims))):
            points = others
    return points
