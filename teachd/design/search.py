"""The plainest scene that shows one constraint.

Every way to scatter the marks that it needs is tried, the plainest first, as far as a fixed amount of work
reaches. Beyond that the scene is a corridor, folded to fit and simplified. Last come the domain's own maps.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice

import numpy as np

from teachd.design import shapes
from teachd.design.borrowing import own_scenes
from teachd.design.corridors import LONGEST_TRIED, MOST_MARKS, SPARE_FLOOR, corridors, of_any_kinds
from teachd.design.kit import Kit
from teachd.design.plainness import Judge, plainness, simplified
from teachd.design.probes import Probes
from teachd.design.proof import Prover
from teachd.design.recipes import MOST_STEPS, Recipe, recipes
from teachd.design.scattering import Lot, lots
from teachd.design.sieve import Sieve
from teachd.design.sketches import scattered
from teachd.design.stock import points_of
from teachd.mdp.world import Scenario

# So many of the shortest corridors are folded, each in so many ways.
FOLDED, FOLDS = 2, 8
# So many scenes of a lot are kept, and so many proved at a time.
KEPT, PROVED = 64, 12
# Work is counted in cells swept under one probe, so that size decides and never a clock.
WORK = 1_500_000
# Up to this much, scattering is quicker than finding the corridor that may spare it.
QUICK_WORK = 150_000
# Before a refusal, a search that may have missed a scene is made again with every probe.
THOROUGH_WORK = 12_000_000
# Where the sieve does not apply, every map is built and planned.
UNSIFTED_WORK = 3_000
# A frame of more cells than this is only tried where it takes little work.
SMALL_FRAME, LITTLE_WORK = 16, 20_000


class Search:
    def __init__(self, kit: Kit, row: np.ndarray, size: Sequence[int]) -> None:
        self.kit, self.row, self.size = kit, row, size
        self.recipes = recipes(kit, row)
        # Where any number of moves can make the row, as with a ride, its own numbers say how many.
        self._reach = float(np.clip(np.abs(row).sum(), LONGEST_TRIED, MOST_STEPS))
        steps = [self._reach if some.steps is None else some.steps for some in self.recipes]
        probes = Probes(kit, row, min(steps, default=1))
        self._sieve, self.prover = Sieve(kit, probes), Prover(kit, row, probes)
        self.too_large: Scenario | None = None
        """A scene that shows the constraint and does not fit."""

    @cached_property
    def _corridor(self) -> Scenario | None:
        return self._first_fitting(self._corridors())

    def plainest(self, quickly: bool = False) -> Scenario | None:
        """`quickly` gives up on all but the maps that take little work to try."""
        most_work = QUICK_WORK if quickly else WORK
        scene = self._scattered(most_work if self.kit.counts_add_up else UNSIFTED_WORK)
        if scene is None and not quickly and (self.recipes or not self.kit.counts_add_up):
            scene = self._first_fitting(iter([own_scenes(self.prover)]))
        if scene is None and not quickly and self._has_choice_of_probes():
            scene = self._scattered(THOROUGH_WORK, thoroughly=True)
        if scene is None:
            return None
        return shapes.readable(simplified(self.kit, [scene], self._surely), self.size)

    def _has_choice_of_probes(self) -> bool:
        choices = (self._sieve.probes.for_scenes_with(some.taken + some.shunned) for some in self.recipes)
        return self.kit.counts_add_up and any(len(probes) > 1 for probes in choices)

    def _corridors(self) -> Iterator[list[Scenario]]:
        """Corridors that seem to show the constraint, in groups with ever more marks."""
        kit, row = self.kit, self.row
        if kit.counts_add_up:
            for _, alike in groupby(self.recipes, key=lambda recipe: recipe.marks):
                tried = [
                    one
                    for some in alike
                    for one in corridors(kit, some.taken, some.shunned, _floors(some, self._reach))
                ]
                yield self._sieve.judge(tried)
            return
        kinds = [kind for kind in kit.kinds if (kit.difference(kind) * row).any()]
        for count in range(MOST_MARKS + 1):
            yield [point.scene for point in points_of(kit, of_any_kinds(kit, kinds, count), None, only=row)]

    def _first_fitting(self, groups: Iterator[list[Scenario]]) -> Scenario | None:
        for scenes in groups:
            scenes = self.prover.proved(sorted(scenes, key=self._order)[:PROVED])[:FOLDED]
            scene = self._fitted(scenes, self._seeming)
            if scene and scene not in scenes and not self.prover.proved([scene]):
                scene = self._fitted(scenes, self.prover.proved)
            if scene and shapes.turned_to_fit(scene, self.size):
                return scene
            self.too_large = self.too_large or scene or next(iter(scenes), None)
        return None

    def _fitted(self, scenes: list[Scenario], judge: Judge) -> Scenario | None:
        """The scenes simplified, and corridors first folded if they are too long."""
        seeds = [one for one in scenes if len(one["map"]) > 1 or shapes.turned_to_fit(one, self.size)]
        for corridor in (one for one in scenes if one not in seeds):
            folds = shapes.foldings(corridor, self.kit.wall, self.size)
            seeds += judge(sorted(folds, key=self._order)[:FOLDS])
        return simplified(self.kit, seeds, judge) if seeds else None

    def _scattered(self, most_work: int, thoroughly: bool = False) -> Scenario | None:
        """The first scattered scene that is proved, unless the corridor is plainer."""
        spent, has_skipped = 0, False
        for level, some in lots(self.kit, self._sieve.probes, self.recipes, self.size, thoroughly):
            found: list[Scenario] = []
            for lot in some:
                has_spare_marks = level[0] > self.recipes[0].marks + 1
                is_slow = has_skipped or (has_spare_marks and spent + lot.work > QUICK_WORK)
                if is_slow and self._corridor and self._order(self._corridor)[:2] < level:
                    return self._corridor
                if lot.work > min(most_work - spent, most_work if level[1] <= SMALL_FRAME else LITTLE_WORK):
                    has_skipped = True
                    continue
                spent += lot.work
                found += self._showing(lot)
            found.sort(key=self._order)
            for first in range(0, len(found), PROVED):
                if good := self.prover.proved(found[first : first + PROVED]):
                    return good[0]
        return self._corridor

    def _showing(self, lot: Lot) -> list[Scenario]:
        sketches = scattered(lot.cast, lot.frame)
        if self.kit.counts_add_up:
            return list(islice(self._sieve.showing(sketches, lot.probes), KEPT))
        return self.prover.anywhere(sketches.scenes(self.kit))

    def _seeming(self, scenes: list[Scenario]) -> list[Scenario]:
        """Judges maps from whichever start, as quickly as the domain allows."""
        return self._sieve.judge(scenes) if self.kit.counts_add_up else self.prover.anywhere(scenes)

    def _surely(self, scenes: list[Scenario]) -> list[Scenario]:
        """Misses no scene. The sieve misses none only where the plane leaves it no choice of probes."""
        probes = (self._sieve.probes.for_scenes_with(self.kit.kinds_in(scene)) for scene in scenes)
        is_sure = self.kit.counts_add_up and all(len(some) <= 1 for some in probes)
        return self.prover.proved(self._sieve.judge(scenes) if is_sure else scenes)

    def _order(self, scene: Scenario) -> tuple[int, ...]:
        return plainness(self.kit, scene)


def _floors(recipe: Recipe, reach: float) -> range:
    """The lengths of floor at which a corridor can make the recipe's difference in moves."""
    if recipe.steps is None:
        return range(1, int(reach) + SPARE_FLOOR)
    marks = len(recipe.taken) + len(recipe.shunned)
    there_and_back = any(mark.is_item for mark in recipe.taken + recipe.shunned)
    least = recipe.steps // (2 if there_and_back else 1) - marks - 1
    return range(max(int(least), 1), math.ceil(recipe.steps) + marks + SPARE_FLOOR)
