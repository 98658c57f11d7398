"""Trying every small map that the arithmetic allows, the plainest first."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, product

from teachd.design.kit import Kit, Mark
from teachd.design.recipes import Recipe
from teachd.design.sieve import Sieve
from teachd.design.sketches import count_scattered, scattered
from teachd.mdp.world import Scenario

# Work is counted in cells swept under one probe, so that size decides and never a clock.
WORK = 2_000_000
# A frame of more cells than this is only tried where it takes little work.
SMALL_FRAME, LITTLE_WORK = 16, 20_000
WIDEST_FRAME = 16
MOST_SCATTERED = 10


def plainer_scenes(
    sieve: Sieve, recipes: list[Recipe], size: Sequence[int], bound: tuple[int, ...] | None
) -> Iterator[list[Scenario]]:
    """Scenes that seem to show the constraint, in groups of equal marks and cells, up to the bound."""
    wide, high = (min(side, WIDEST_FRAME) for side in sorted(size, reverse=True))
    frames = sorted(((w, h) for h in range(1, high + 1) for w in range(h, wide + 1)), key=math.prod)
    work_left = WORK
    for marks in range(MOST_SCATTERED + 1):
        casts = {cast: recipe for recipe in recipes[::-1] for cast in _casts(sieve.kit, recipe, marks)}
        for cells, alike in groupby(frames, key=math.prod):
            if bound and (marks, cells) > bound:
                return
            found = []
            for frame, (cast, recipe) in product(alike, casts.items()):
                layers = 2 ** sum(mark.is_item for mark in cast)
                if (recipe.steps or 0) > layers * (cells - cast.count(Mark(sieve.kit.wall or ""))):
                    continue
                work = count_scattered(cast, frame) * cells * layers * len(sieve.probes(cast))
                if 0 < work <= min(work_left, WORK if cells <= SMALL_FRAME else LITTLE_WORK):
                    work_left -= work
                    found += sieve.showing(scattered(cast, frame))
            yield found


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
