"""Sifting sketches for the starts that show a constraint.

A constraint c bounds a start's cone if, at some weights p with c . p = 0, the best route changes as p
crosses that plane, and the route on the inner side is also the robot's. The best reward V is convex in the
weights, so both can be read off it: V has a kink at p, and V(p + w) = V(p) + V(w) for the true weights w.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from teachd.belief.constraints import unit
from teachd.design.kit import PLAIN, Kit, Mark
from teachd.design.sketches import Sketches, sketches_of
from teachd.design.sweeps import Layer, Sweeps
from teachd.mdp.world import Scenario

# About what a nudge across the plane changes between the two routes, and the share of that which is more than rounding.
NUDGE = 2.0**-8
NOISE = 0.02
# Where the plane leaves a choice of probes, so many are spread over it, out of so many drawn.
PROBES = 4
DRAWS = 256
# Sketches are swept in batches of about this many cells, which stay in the processor's cache.
BATCH_CELLS = 24_000
# Sketches of one cast and size are equally plain, so a few starts of each layer are enough.
MOST_STARTS = 12


class Sieve:
    def __init__(self, kit: Kit, row: np.ndarray, steps: float) -> None:
        """The more `steps` two routes differ by, the nearer lie the planes of other constraints."""
        self.kit, self._nudge = kit, NUDGE / max(steps, 1)
        counts = [
            kit.stride,
            kit.handling,
            *kit.endings.values(),
            *map(kit.difference, kit.kinds),
        ]
        sizes = np.abs(counts).max(axis=0)
        # In these units every feature's counts are about 1, so that one nudge suits them all.
        self._units = np.where(sizes > 0, sizes, 1)
        self._row, self._weights = row / self._units, kit.domain.weights * self._units
        self._probes: dict[frozenset[Mark], np.ndarray] = {}

    def probes(self, cast: Sequence[Mark]) -> np.ndarray:
        """(probes, 3, features) weights just inside the plane, on it, and just outside."""
        if (kinds := frozenset(cast) - {Mark(self.kit.wall or "")}) not in self._probes:
            nudges = np.outer([self._nudge, 0, -self._nudge], unit(self._row))
            self._probes[kinds] = (self._on_plane(sorted(kinds))[:, None] + nudges) / self._units
        return self._probes[kinds]

    def _on_plane(self, kinds: list[Mark]) -> np.ndarray:
        """Weights under which walking to and fro does not pay, the nearest to the robot's first."""
        kit, across = self.kit, unit(self._row)
        endings = list(kit.endings.values())
        varying = [kit.stride, *(ending - endings[0] for ending in endings), self._row * self._units]
        varying += [kit.difference(kind) for kind in kinds if kind not in kit.goals]
        varying += [kit.handling] * any(map(kit.is_carried, kinds))
        span = np.array(varying) / self._units
        seen = np.linalg.pinv(span) @ span
        along = seen - np.outer(across, across)
        rng, weights = np.random.default_rng(0), unit(self._weights @ seen)
        drawn = weights + np.geomspace(0.01, 4, DRAWS)[:, None] * rng.normal(size=(DRAWS, len(across)))
        if (freedom := round(np.trace(along))) == 0:
            return np.zeros((1, len(across)))
        drawn = unit(drawn @ along)
        tiles = [kind for kind in kinds if kind in kit.tiles]
        loops = [kit.stride, *(2 * kit.stride + kit.difference(tile) for tile in tiles)]
        loops += [kit.stride + kit.difference(kind) for kind in kinds if kit.is_carried(kind)]
        sound = drawn[(drawn @ (loops / self._units).T <= 1e-9).all(axis=1)]
        chosen = list(sound[:1])
        while chosen and len(chosen) < (PROBES if freedom > 1 else 2):
            likeness = (sound @ np.transpose(chosen)).max(axis=1)
            if likeness.min() > 0.999:
                break
            chosen.append(sound[np.argsort(likeness)[(likeness < 0.999).sum() // 4]])
        return np.array(chosen).reshape(-1, len(across))

    def showing(self, sketches: Sketches, most: int | None = MOST_STARTS) -> list[Scenario]:
        """Starts that seem to show the constraint: the first few, or one for each map."""
        cast = [*sketches.palette, *(Mark(name, True) for name in sketches.items)]
        probes = self.probes([mark for mark in cast if mark != PLAIN])
        step, found = max(BATCH_CELLS // (len(sketches.tiles) * max(len(probes), 1)), 1), []
        for first in range(0, sketches.tiles.shape[1] if len(probes) else 0, step):
            batch = sketches.some(slice(first, first + step))
            for layer, cells, maps in self._hits(batch, probes):
                on_floor = np.array([tile == PLAIN for tile in batch.palette])[batch.tiles[cells, maps]]
                order = np.argsort(~on_floor, kind="stable")
                order = order[:most] if most else order[np.unique(maps[order], return_index=True)[1]]
                found += [batch.scene(self.kit, maps[n], int(cells[n]), list(layer[1])) for n in order]
            if most and len(found) >= 4 * most:
                break
        return found

    def _hits(self, sketches: Sketches, probes: np.ndarray) -> Iterator[tuple[Layer, np.ndarray, np.ndarray]]:
        """For each layer that a scene can start in, the cells and maps that pass both tests."""
        sweeps, truth = Sweeps(self.kit, sketches, np.vstack(probes)), unit(self._weights) / self._units
        for layer in self._first_layers(sketches):
            values = sweeps.values(layer).reshape(*sketches.tiles.shape, len(probes), 3)
            with np.errstate(invalid="ignore"):  # a cell with no way to an end
                kinked = values[..., 0] + values[..., 2] - 2 * values[..., 1] > NOISE * NUDGE
            for name in layer[0]:
                if not self.kit.is_carried(Mark(name, True)):
                    kinked[sketches.items[name], np.arange(kinked.shape[1])] = False
            if not len(maps := np.flatnonzero(kinked.any(axis=(0, 2)))):
                continue
            joint = Sweeps(self.kit, sketches.some(maps), np.vstack([truth, truth + probes[:, 0]])).values(
                layer
            )
            with np.errstate(invalid="ignore"):
                shared = joint[..., :1] + values[..., 0][:, maps] - joint[..., 1:] < NOISE * NUDGE
            cells, places = np.nonzero((kinked[:, maps] & shared).any(axis=2))
            yield layer, cells, maps[places]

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
        return [one for items, some in groups.items() for one in self.showing(sketches_of(some, items), None)]
