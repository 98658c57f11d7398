"""Why a constraint has no scene."""

import math
from collections.abc import Sequence

import numpy as np

from teachd.belief.constraints import misalignment, touches
from teachd.design import shapes
from teachd.design.kit import Kit
from teachd.design.recipes import recipes
from teachd.design.search import LARGEST_SIDE, plainest_scene
from teachd.design.stock import corridor_points
from teachd.errors import InputError
from teachd.mdp.routes import plain_numbers
from teachd.teaching.knowledge import false_rows

# To say what size would do, a refused constraint is tried once more at this one.
ROOMY = (LARGEST_SIDE, LARGEST_SIDE)


def check_teachable(kit: Kit, row: np.ndarray) -> None:
    """Refuse what no map of any size can show."""
    if false_rows(row[None], kit.domain.weights)[0]:
        why = (
            "The robot's weights tie on this constraint, and its tie rule takes the other route"
            if touches(row, kit.domain.weights)
            else "The robot's weights break this constraint"
        )
        raise InputError(
            f"{why}, so no map can show it. Its opposite is {plain_numbers(-row + 0)}.", "constraint"
        )
    parts = (kit.grid, *kit.grid["legend"].values(), *kit.grid["items"].values())
    fields = ("step", "enter", "leave", "handling", "exit", "delivered")
    counted = np.any([kit.counts(part, field) for part in parts for field in fields], axis=0)
    for feature in np.flatnonzero((row != 0) & ~counted):
        name = kit.domain.features[feature]
        raise InputError(f"No tile, item or move counts {name!r}, so no map can show this.", "constraint")


def no_scene(kit: Kit, row: np.ndarray, size: Sequence[int]) -> InputError:
    refusal = "No map of at most {} x {} was found that can show this constraint.".format(*size)
    if min(size) < LARGEST_SIDE and (scene := plainest_scene(kit, row, ROOMY)):
        return InputError("{} One of {} x {} can.".format(refusal, *shapes.size_of(scene)), "size")
    return InputError(f"{refusal} {_cause(kit, row)}", "constraint")


def _cause(kit: Kit, row: np.ndarray) -> str:
    if kit.counts_add_up:
        if recipes(kit, row, math.prod(ROOMY)):
            return "A third route is always better than one of the two, or the two are too long."
        return "No two routes differ by whole numbers of tiles, items and moves in this proportion."
    cause = "chance" if kit.has_chance else "a discount"
    offers = [point.row for point in corridor_points(kit, [*kit.tiles, *kit.items], 1, None)]
    offers += [point.row for point in corridor_points(kit, [], 0, None)]
    nearest = plain_numbers(offers[misalignment(np.array(offers), row).argmin()]) if offers else None
    return f"With {cause}, counts are seldom whole." + (
        f" A near one that has a scene is {nearest}." * bool(nearest)
    )
