"""Sifting sketches for the starts that show a constraint.

A constraint bounds a start's cone if the best route changes as some probe p crosses its plane, and the
route on the inner side is also the robot's. The best reward V is convex in the weights, so both can be read
off it: V has a kink at p, and V(p + w) = V(p) + V(w) for the true weights w.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from teachd.design.kit import PLAIN, Kit, Mark
from teachd.design.probes import NUDGE, Probes
from teachd.design.sketches import Sketches, sketches_of
from teachd.design.sweeps import ENDLESS, Layer, Sweeps
from teachd.mdp.world import Scenario

# A difference in reward below this is rounding.
NOISE = NUDGE / 50
# Sketches are swept in batches of about this many cells and probes, which stay in the processor's cache.
BATCH = 16_000
# So many probes judge scenes that were made for the constraint, and so are likely to show it widely.
JUDGING_PROBES = 6


class Sieve:
    def __init__(self, kit: Kit, probes: Probes) -> None:
        self.kit, self.probes = kit, probes

    def showing(self, sketches: Sketches, most_probes: int) -> Iterator[Scenario]:
        """For each map that seems to show the constraint a start, on floor if it can be."""
        marks = [*sketches.palette, *(Mark(name, True) for name in sketches.items)]
        if not len(probes := self.probes.for_scenes_with(marks)[:most_probes]):
            return
        step = max(BATCH // (len(sketches.tiles) * len(probes)), 1)
        is_floor = np.array([tile == PLAIN for tile in sketches.palette])
        is_goal = np.array([self.kit.entry(tile)["goal"] for tile in sketches.palette])
        for first in range(0, sketches.tiles.shape[1], step):
            batch = sketches.some(slice(first, first + step))
            sweeps = Sweeps(self.kit, batch, probes.reshape(-1, probes.shape[-1]))
            for layer in self._first_layers(batch):
                cells, maps = self._hits(batch, probes, sweeps.values(layer), layer)
                beneath = batch.tiles[cells, maps]
                order = np.argsort(~is_floor[beneath], kind="stable")
                order = order[~is_goal[beneath[order]]]
                for hit in order[np.unique(maps[order], return_index=True)[1]]:
                    yield batch.scene(self.kit, maps[hit], int(cells[hit]), layer[1])

    def _hits(
        self, sketches: Sketches, probes: np.ndarray, values: np.ndarray, layer: Layer
    ) -> tuple[np.ndarray, np.ndarray]:
        """The cells and maps that pass both tests."""
        inside, on, outside = (values[..., side::3] for side in range(3))
        with np.errstate(invalid="ignore"):  # from some cells no end is within reach
            kinked = (inside + outside - 2 * on > NOISE) & (on < ENDLESS / 2)
            for name in layer[0]:
                if not self.kit.is_carried(Mark(name, True)):
                    kinked[sketches.items[name], np.arange(kinked.shape[1])] = False
            if not len(maps := np.flatnonzero(kinked.any(axis=0).any(axis=1))):
                return maps, maps
            weights = self.probes.truth + np.vstack([np.zeros_like(probes[0, 0]), probes[:, 0]])
            joint = Sweeps(self.kit, sketches.some(maps), weights).values(layer)
            shared = (joint[..., :1] + inside[:, maps] - joint[..., 1:] < NOISE) & (
                joint[..., :1] < ENDLESS / 2
            )
        cells, places = np.nonzero((kinked[:, maps] & shared).any(axis=2))
        return cells, maps[places]

    def _first_layers(self, sketches: Sketches) -> Iterator[Layer]:
        """An item to carry may lie on the map or be in hand."""
        items, parcel = frozenset(sketches.items), frozenset(self.kit.at_start)
        loose = [name for name in sorted(items - parcel) if self.kit.is_carried(Mark(name, True))]
        for held in product(*[((), (name,)) for name in loose]):
            in_hand = frozenset(sum(held, ()))
            yield items - in_hand, in_hand | (parcel - items)

    def judge(self, scenes: list[Scenario]) -> list[Scenario]:
        """A start for each of the maps that seem to show the constraint."""
        groups: dict[tuple[str, ...], list[Scenario]] = {}
        for scene in scenes:
            items = {*scene["items"], *(set(scene["carrying"]) - {self.kit.parcel})}
            groups.setdefault(tuple(sorted(items)), []).append(scene)
        stacks = (sketches_of(some, items) for items, some in groups.items())
        return [scene for stack in stacks for scene in self.showing(stack, JUDGING_PROBES)]
