"""The arithmetic of a scene: how many of each tile and item two routes must differ by."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from teachd import tolerances
from teachd.design.corridors import Arm
from teachd.design.kit import Kit, Mark

MOST_KINDS = 5
MOST_OF_A_KIND = 30
MOST_STEPS = 100
# For each choice of kinds, about so many mixtures are tried.
MIXTURES = 5_000
MOST_RECIPES = 8


class Recipe(NamedTuple):
    taken: Arm
    """What only the robot's route passes. Anything to carry stands here too."""
    shunned: Arm
    """What only the other route passes."""
    goals: frozenset[Mark]
    """Where the two end."""
    steps: float | None
    """By how many moves they differ, if the constraint settles that."""

    @property
    def marks(self) -> int:
        return len(self.taken) + len(self.shunned) + len(self.goals)


def recipes(kit: Kit, row: np.ndarray) -> list[Recipe]:
    """The simplest differences that are a positive multiple of the row."""
    if not kit.counts_add_up:
        return _guesses(kit, row)
    found: list[Recipe] = []
    kinds = _relevant(kit, row)
    for count in range(min(len(kinds), MOST_KINDS) + 1):
        if not found or count < min(recipe.marks for recipe in found) + 1:
            found += [recipe for some in combinations(kinds, count) for recipe in _mix(kit, row, some)]
    return sorted(dict.fromkeys(found), key=lambda one: (one.marks, one.steps or 0))[:MOST_RECIPES]


def _guesses(kit: Kit, row: np.ndarray) -> list[Recipe]:
    """With a discount or chance no arithmetic leads to a scene. It may take one of each kind in the row."""
    kinds = tuple(kind for kind in kit.kinds if (kit.difference(kind) * row)[kit.stride == 0].any())
    endings = (goals for count in (1, 2) for goals in combinations(kit.goals, count))
    return [Recipe(kinds, (), frozenset(goals), None) for goals in endings][:MOST_RECIPES]


def _relevant(kit: Kit, row: np.ndarray) -> list[Mark]:
    """Without the kinds that count a feature which the row lacks and nothing else could cancel."""
    kinds = kit.kinds
    counted = np.array([kit.difference(kind) for kind in kinds]).reshape(len(kinds), len(row)) != 0
    elsewhere = np.array([row, kit.stride, kit.handling, *kit.endings.values()]).any(axis=0)
    stray = ~elsewhere & (counted.sum(axis=0) == 1)
    return [kind for kind, own in zip(kinds, counted, strict=True) if not (own & stray).any()]


def _mix(kit: Kit, row: np.ndarray, kinds: tuple[Mark, ...]) -> Iterator[Recipe]:
    carried = tuple(filter(kit.is_carried, kinds))
    counted = [kind for kind in kinds if kind not in carried]
    # Moves, and handling, come in any amount. With no marks at all, the row may be about idle handling.
    free = [kit.stride, *map(kit.difference, carried), *[kit.handling] * bool(carried or not kinds)]
    parts = np.array([kit.difference(kind) for kind in counted]).reshape(len(counted), len(row))
    if not _within_span(row, np.array([*free, *parts, *kit.endings.values()])):
        return
    amounts = _amounts(counted)
    for (goal, ending), (other_goal, other_ending) in product(kit.endings.items(), repeat=2):
        goals = frozenset(one for one in (goal, other_goal) if one is not None)
        fitting, steps = _fitting(row, np.array(free), amounts @ parts + ending - other_ending)
        if len(free) == 1 and not kit.grid["diagonal"]:
            fitting &= ~(np.abs(steps - steps.round()) > tolerances.CUT * MOST_STEPS)
        for some, moves in zip(amounts[fitting].tolist(), steps[fitting].tolist(), strict=True):
            taken, shunned = (
                tuple(kind for kind, net in zip(counted, some, strict=True) for _ in range(sign * net))
                for sign in (1, -1)
            )
            if not moves > MOST_STEPS:
                yield Recipe(carried + taken, shunned, goals, None if np.isnan(moves) else moves)


def _amounts(kinds: list[Mark]) -> np.ndarray:
    """(mixtures, kinds) how many more of each kind the robot's route passes. None is zero."""
    tiles = sum(not kind.is_item for kind in kinds)
    most = min(MOST_OF_A_KIND, int(MIXTURES ** (1 / max(tiles, 1)) / 2))
    options = [np.r_[-top:0, 1 : top + 1] for top in (1 if kind.is_item else most for kind in kinds)]
    return (
        np.stack(np.meshgrid(*options), axis=-1).reshape(-1, len(kinds)) if kinds else np.zeros((1, 0), int)
    )


def _beyond(vectors: np.ndarray, span: np.ndarray) -> np.ndarray:
    """What is left of the vectors outside the span of some rows, without rounding noise."""
    left = vectors - vectors @ np.linalg.pinv(span) @ span
    return np.where(np.abs(left) > tolerances.ON_PLANE * np.abs(vectors).max(axis=-1, keepdims=True), left, 0)


def _within_span(row: np.ndarray, span: np.ndarray) -> bool:
    return not _beyond(row, span).any()


def _fitting(row: np.ndarray, free: np.ndarray, sums: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Marks the sums that some amount of the free counts makes a multiple of the row, and that amount."""
    wanted, given = _beyond(row, free), _beyond(sums, free)
    if not wanted.any():
        return np.count_nonzero(given, axis=1) == 0, np.full(len(sums), np.nan)
    multiples = given @ wanted / (wanted @ wanted)
    fitting = (multiples > 0) & ~_beyond(given, wanted[None]).any(axis=1)
    return fitting, np.abs((np.outer(multiples, row) - sums) @ np.linalg.pinv(free)).sum(axis=1)
