"""Why a constraint has no scene."""

import numpy as np

from teachd.belief.constraints import misalignment, touches
from teachd.design import shapes
from teachd.design.corridors import of_any_kinds
from teachd.design.kit import Kit
from teachd.design.recipes import MOST_OF_A_KIND, MOST_STEPS
from teachd.design.search import Search
from teachd.design.stock import points_of
from teachd.errors import DomainError, InputError
from teachd.mdp.routes import plain_numbers
from teachd.teaching.knowledge import false_rows

COUNT_FIELDS = ("step", "enter", "leave", "handling", "exit", "delivered")


def check_teachable(kit: Kit, row: np.ndarray) -> None:
    """Refuse what no map of any size can show."""
    if "observed" in kit.domain.spec:
        detail = "The real robot was never seen in a designed scene. Leave this out to teach the weights."
        raise DomainError(detail, "observed")
    if false_rows(row[None], kit.domain.weights)[0]:
        why = "The robot's weights break this constraint"
        if touches(row, kit.domain.weights):
            why = "The robot's weights tie on this constraint, and its tie rule takes the other route"
        opposite = plain_numbers(0 - row)
        raise InputError(f"{why}, so no map can show it. The robot obeys {opposite}.", "constraint")
    parts = (kit.grid, *kit.grid["legend"].values(), *kit.grid["items"].values())
    counted = np.any([kit.counts(part, field) for part in parts for field in COUNT_FIELDS], axis=0)
    if len(uncounted := np.flatnonzero((row != 0) & ~counted)):
        name = kit.domain.features[uncounted[0]]
        raise InputError(f"No tile, item or move counts {name!r}, so no map can show this.", "constraint")


def no_scene(search: Search) -> InputError:
    refusal = "No map of at most {} x {} was found that can show this constraint.".format(*search.size)
    if search.too_large:
        return InputError("{} One of {} x {} can.".format(refusal, *shapes.size_of(search.too_large)), "size")
    return InputError(f"{refusal} {_cause(search)}", "constraint")


def _cause(search: Search) -> str:
    kit = search.kit
    if kit.counts_add_up and search.recipes:
        return "Wherever two routes differed by it, a third was better than one of them."
    if kit.counts_add_up:
        return (
            "No two routes differ in this proportion by whole numbers of items, tiles "
            f"(up to {MOST_OF_A_KIND} of a kind) and moves (up to {MOST_STEPS})."
        )
    cause = f"With {'chance' if kit.has_chance else 'a discount'}, counts are seldom whole."
    plain = of_any_kinds(kit, kit.kinds, 0) + of_any_kinds(kit, kit.kinds, 1)
    if not (rows := [point.row for point in points_of(kit, plain, None)]):
        return cause
    nearest = rows[misalignment(np.array(rows), search.row).argmin()]
    return f"{cause} The nearest constraint of a plain corridor is {plain_numbers(nearest)}."
