"""The plainest scene that shows one constraint.

A corridor, folded to fit and simplified, gives a first scene. Then every plainer way to scatter the same
kinds of mark is tried, as far as a fixed amount of work reaches: size decides, never a clock.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

import numpy as np

from teachd.design import shapes
from teachd.design.borrowing import own_scenes
from teachd.design.corridors import LONGEST_TRIED, SPARE_FLOOR, arm_pairs, corridors
from teachd.design.kit import Kit, Mark
from teachd.design.plainness import Judge, plainness, simplified
from teachd.design.proof import proved, proved_anywhere
from teachd.design.recipes import Recipe, recipes
from teachd.design.sieve import Sieve
from teachd.design.sketches import count_scattered, scattered
from teachd.design.stock import points_of
from teachd.design.syllabus import MOST_MARKS
from teachd.mdp.world import Scenario

# No scene is larger, whatever size is allowed.
LARGEST_SIDE = 24
LONGEST_CORRIDOR = 100
# Work is counted in cells swept under one probe. All of it takes about a tenth of a second.
WORK = 2_000_000
# A frame of more cells than this is only tried where it takes little work.
SMALL_FRAME, LITTLE_WORK = 16, 20_000
# So many of the shortest corridors are folded, and so many scenes proved at a time.
FOLDED, PROVED = 3, 16


def plainest_scene(kit: Kit, row: np.ndarray, size: Sequence[int]) -> Scenario | None:
    size = [min(side, LARGEST_SIDE) for side in size]
    scene = _by_sifting(kit, row, size) if kit.counts_add_up else _by_trying(kit, row, size)
    if scene is None:
        scene = _fitted(kit, own_scenes(kit, row), size, partial(proved_anywhere, kit, row))
    if scene is None:
        return None
    ways = [way for way in shapes.orientations(scene) if shapes.fits(way, size)]
    # Lying flat, and with the agent where reading begins.
    return min(ways, key=lambda way: (len(way["map"]), sum(way["agent"]), way["agent"][1], way["map"]))


def _fitted(kit: Kit, scenes: list[Scenario], size: Sequence[int], judge: Judge) -> Scenario | None:
    """Scenes that show the constraint, simplified and, if they are corridors, folded into the size."""
    scenes = sorted(scenes, key=lambda scene: plainness(kit, scene))
    folds = [
        fold
        for scene in [scene for scene in scenes if len(scene["map"]) == 1][:FOLDED]
        for fold in shapes.foldings(scene, kit.wall, size)
    ]
    straight = [fold for fold in folds if 1 in shapes.size_of(fold)]
    seeds = [scene for scene in scenes if len(scene["map"]) > 1] + (straight or judge(folds))
    return shapes.turned_to_fit(simplified(kit, seeds, judge), size) if seeds else None


def _by_trying(kit: Kit, row: np.ndarray, size: Sequence[int]) -> Scenario | None:
    """With a discount or chance no arithmetic leads to a scene, so corridors are tried in turn."""
    kinds = [kind for kind in (*kit.tiles, *kit.items) if (kit.difference(kind) * row).any()]
    for count in range(MOST_MARKS + 1):
        tried = [scene for arms in arm_pairs(kinds, count) for scene in corridors(kit, *arms)]
        scenes = proved(kit, row, [point.scene for point in points_of(kit, tried, None, only=row)])
        if scene := _fitted(kit, scenes, size, partial(proved_anywhere, kit, row)):
            return scene
    return None


def _by_sifting(kit: Kit, row: np.ndarray, size: Sequence[int]) -> Scenario | None:
    sieve, mixtures = Sieve(kit, row), recipes(kit, row, math.prod(size))
    best = _from_corridors(kit, row, sieve, mixtures, size)
    for blocks in _plainer_blocks(kit, sieve, mixtures, size, best):
        found = [scene for cast, frame in blocks for scene in sieve.showing(scattered(cast, frame))]
        found = sorted(found, key=lambda scene: plainness(kit, scene))
        for first in range(0, len(found), PROVED):
            if good := proved(kit, row, found[first : first + PROVED]):
                scene = min(good[0], best or good[0], key=lambda scene: plainness(kit, scene))
                return shapes.turned_to_fit(scene, size)
    return best


def _from_corridors(
    kit: Kit, row: np.ndarray, sieve: Sieve, mixtures: list[Recipe], size: Sequence[int]
) -> Scenario | None:
    longest = min(math.prod(size), LONGEST_CORRIDOR)
    for _, equally_simple in groupby(mixtures, key=lambda recipe: recipe.marks):
        tried = [
            scene
            for recipe in equally_simple
            for scene in corridors(kit, recipe.taken, recipe.shunned, _floors(recipe))
            if len(scene["map"][0]) <= longest + 1
        ]
        seeds = sieve.judge(tried)
        scene = _fitted(kit, seeds, size, sieve.judge)
        if scene and proved(kit, row, [scene]):
            return scene
        if scene and (
            scene := _fitted(kit, proved(kit, row, seeds), size, partial(proved_anywhere, kit, row))
        ):
            return scene
    return None


def _floors(recipe: Recipe) -> range:
    if recipe.steps is None:
        return range(1, 2 * LONGEST_TRIED)
    marks = len(recipe.taken) + len(recipe.shunned)
    return range(max(int(recipe.steps) // 2 - marks, 1), math.ceil(recipe.steps) + marks + SPARE_FLOOR)


def _plainer_blocks(
    kit: Kit, sieve: Sieve, mixtures: list[Recipe], size: Sequence[int], best: Scenario | None
) -> Iterator[list[tuple[tuple[Mark, ...], shapes.Cell]]]:
    """Casts and frames to scatter them over, in groups that are equally plain, the plainest first."""
    wide, high = sorted(size, reverse=True)
    frames = sorted(((w, h) for h in range(1, high + 1) for w in range(h, wide + 1)), key=math.prod)
    bound, work_left = plainness(kit, best)[:2] if best else (SMALL_FRAME, 0), WORK
    for marks in range(bound[0] + 1):
        casts = list(dict.fromkeys(cast for recipe in mixtures for cast in _casts(kit, recipe, marks)))
        for cells, alike in groupby(frames, key=math.prod):
            if (marks, cells) > bound:
                break
            blocks = []
            for cast, frame in [(cast, frame) for frame in alike for cast in casts]:
                layers = 2 ** sum(mark.is_item for mark in cast)
                work = count_scattered(cast, frame) * cells * layers * len(sieve.probes(cast))
                if 0 < work <= min(work_left, WORK if cells <= SMALL_FRAME else LITTLE_WORK):
                    work_left -= work
                    blocks.append((cast, frame))
            yield blocks


def _casts(kit: Kit, recipe: Recipe, marks: int) -> Iterator[tuple[Mark, ...]]:
    """So many marks: the recipe's, perhaps a goal for each route, and walls for the rest."""
    passed = recipe.taken + recipe.shunned
    # A route that fetches an item and comes back passes the same tiles twice.
    halved = tuple(kind for kind, count in Counter(passed).items() for _ in range((count + 1) // 2))
    goals = tuple(sorted(recipe.goals))
    for tiles in (passed, halved) if any(mark.is_item for mark in passed) else (passed,):
        for ends in (goals, goals * 2) if len(goals) == 1 else (goals,):
            walls = marks - len(tiles) - len(ends)
            if walls == 0 or (walls > 0 and kit.wall):
                yield tuple(sorted([*tiles, *ends, *[Mark(kit.wall or "")] * walls]))
