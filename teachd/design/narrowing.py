"""Narrowing brackets with as few and as simple points as imply some constraints, the aims."""

from itertools import combinations

import numpy as np

from teachd import progress
from teachd.belief import feasibility
from teachd.belief.constraints import breaks, unit
from teachd.design.borrowing import borrowed
from teachd.design.corridors import MOST_MARKS, sharing
from teachd.design.gallery import states_in
from teachd.design.kit import Kit, Mark
from teachd.design.proof import doubt, is_row
from teachd.design.stock import Point, points_of
from teachd.mdp.world import Scenario

# Corridors with several marks are planned up to this many states in all.
MOST_STATES = 120_000
# Own maps that need more borrowing than this have routes too finely balanced to teach.
MOST_BORROWED = 6


def rows_of(points: list[Point], aims: np.ndarray) -> np.ndarray:
    return np.array([point.row for point in points]).reshape(-1, aims.shape[1])


def unmet_of(points: list[Point], aims: np.ndarray) -> np.ndarray:
    return aims[feasibility.cutting(unit(rows_of(points, aims)), aims, np.eye(aims.shape[1]))]


def finer_offers(
    kit: Kit, kinds: list[Mark], offers: list[Point], aims: np.ndarray, most_actions: int | None
) -> list[Point]:
    """The offers and more, from ever fuller scenes, until together they imply the aims."""
    states_left = MOST_STATES
    for count in range(2, MOST_MARKS + 1):
        progress.report(count / (MOST_MARKS + 1))
        if not len(unmet := unmet_of(offers, aims)):
            return offers
        scenes: list[Scenario] = []
        for some in (*zip(kinds), *combinations(kinds, 2)):
            if _bear_on(kit, some, unmet):
                more = sharing(kit, some, count)
                if (states := sum(states_in(kit, scene) for scene in more)) <= states_left:
                    scenes, states_left = scenes + more, states_left - states
        offers = offers + points_of(kit, scenes, most_actions)
    unmet = unmet_of(offers, aims)
    # On a floor plan the last differences are centimetres, which nobody can see.
    if len(unmet) <= MOST_BORROWED and "resolution" not in kit.grid:
        offers = offers + [point for row in unmet if (point := borrowed(kit, row, most_actions))]
    return offers


def _bear_on(kit: Kit, kinds: tuple[Mark, ...], rows: np.ndarray) -> bool:
    """Whether one of the rows weighs each of these kinds."""
    own = np.array([(kit.difference(kind) != 0) & (kit.stride == 0) for kind in kinds])
    return bool((((rows != 0) @ own.T) | ~own.any(axis=1)).all(axis=1).any())


def narrowed(points: list[Point], offers: list[Point], aims: np.ndarray) -> list[Point]:
    """While some weights obey the points and break an aim, add the simplest offer that rules them out."""
    points, rows = list(points), rows_of(offers, aims)
    ranks, left = np.array([offer.rank for offer in offers]), np.ones(len(offers), dtype=bool)
    beyond_reach = unmet_of(offers, aims)
    for aim in (aim for aim in aims if not is_row(beyond_reach, aim).any()):
        while (stray := doubt(rows_of(points, aims), aim)) is not None:
            order = np.lexsort([unit(rows) @ stray, ~is_row(rows, aim), ranks])
            if not len(order := order[(left & breaks(rows, stray))[order]]):
                break
            left[order[0]] = False
            points.append(offers[order[0]])
    return points


def needed(points: list[Point], aims: np.ndarray) -> list[Point]:
    """Without each point that the aims can do without, the hardest tried first."""
    # Short of the aims, whatever narrows the belief is worth keeping.
    falls_short = len(unmet_of(points, aims)) > 0
    for point in sorted(points, key=lambda point: (point.rank, point.looseness))[::-1]:
        others = [other for other in points if other is not point]
        if not len(unmet_of(others, point.row[None] if falls_short else aims)):
            points = others
    return points
