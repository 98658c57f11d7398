"""Every small map that the arithmetic allows, the plainest first."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from teachd.design.kit import Kit, Mark
from teachd.design.probes import MOST_PROBES, Probes
from teachd.design.recipes import Recipe
from teachd.design.shapes import Cell
from teachd.design.sketches import count_scattered

WIDEST_FRAME = 16
MOST_MARKS = 10
# Maps are sifted by as many probes as this much work allows, and by no fewer than these.
PROBING_WORK, FEWEST_PROBES = 100_000, 3


class Lot(NamedTuple):
    """All the ways to scatter a cast of marks over a frame."""

    cast: tuple[Mark, ...]
    frame: Cell
    probes: int
    work: int
    """Cells to sweep, times probes."""


def lots(
    kit: Kit, probes: Probes, recipes: list[Recipe], size: Sequence[int], thoroughly: bool
) -> Iterator[tuple[tuple[int, int], list[Lot]]]:
    """Each number of marks and of cells, rising, with its lots. `thoroughly` uses every probe on each."""
    fewest = MOST_PROBES if thoroughly else FEWEST_PROBES
    wide, high = (min(side, WIDEST_FRAME) for side in sorted(size, reverse=True))
    frames = sorted(((w, h) for h in range(1, high + 1) for w in range(h, wide + 1)), key=math.prod)
    for marks in range(MOST_MARKS + 1):
        steps = {cast: one.steps or 0 for one in recipes[::-1] for cast in _casts(kit, one, marks)}
        for cells, alike in groupby(frames if steps else [], key=math.prod):
            found = []
            for frame, cast in product(alike, steps):
                layers = 2 ** sum(mark.is_item for mark in cast)
                fits = steps[cast] <= layers * (cells - cast.count(Mark(kit.wall or "")))
                if work := fits * count_scattered(cast, frame) * cells * layers:
                    count = min(len(probes.for_scenes_with(cast)), max(PROBING_WORK // work, fewest))
                    found.append(Lot(cast, frame, count, work * (count if kit.counts_add_up else 1)))
            yield (marks, cells), found


def _casts(kit: Kit, recipe: Recipe, marks: int) -> Iterator[tuple[Mark, ...]]:
    """So many marks: the recipe's, perhaps a goal for each route, and walls for the rest."""
    passed = recipe.taken + recipe.shunned
    # A route that fetches an item and comes back passes the same tiles twice.
    halved = tuple(kind for kind, count in Counter(passed).items() for _ in range((count + 1) // 2))
    goals = tuple(sorted(recipe.goals))
    for tiles in (passed, halved) if any(mark.is_item for mark in passed) else (passed,):
        for ends in (goals, goals * 2) if len(goals) == 1 else (goals,):
            walls = marks - len(tiles) - len(ends)
            if ends and (walls == 0 or (walls > 0 and kit.wall)):
                yield tuple(sorted([*tiles, *ends, *[Mark(kit.wall or "")] * walls]))
