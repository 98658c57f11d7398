"""Probes: weights on a constraint's plane, at which the two routes of a scene for it would tie."""

from collections.abc import Collection

import numpy as np

from teachd import tolerances
from teachd.belief.constraints import unit
from teachd.design.kit import Kit, Mark

# About what a nudge across the plane changes between two routes.
NUDGE = 2.0**-8
# Where the plane leaves a choice of probes, up to so many are spread over it, out of so many drawn.
MOST_PROBES = 16
DRAWS = 512
# Probes whose cosine is above this are as good as one.
ALIKE = 0.9995


class Probes:
    def __init__(self, kit: Kit, row: np.ndarray, steps: float) -> None:
        """The more `steps` two routes differ by, the nearer lie the planes of other constraints."""
        self._kit = kit
        counts = [kit.stride, kit.handling, *kit.endings.values(), *map(kit.difference, kit.kinds)]
        sizes = np.abs(counts).max(axis=0)
        # In these units every feature's counts are about 1, so that one nudge suits them all.
        self._units = np.where(sizes > 0, sizes, 1)
        self._across = unit(row / self._units)
        self._nudges = np.outer([1, 0, -1], self._across) * NUDGE / max(steps, 1)
        self._drawn: dict[frozenset[Mark], np.ndarray] = {}
        self.truth = unit(kit.domain.weights * self._units) / self._units
        """The robot's weights, on the probes' scale."""

    def for_scenes_with(self, marks: Collection[Mark]) -> np.ndarray:
        """(probes, 3, features) weights just inside the plane, on it, and just outside."""
        if (kinds := frozenset(marks).intersection(self._kit.kinds)) not in self._drawn:
            self._drawn[kinds] = (
                _spread(self._without_paying_loops(sorted(kinds)))[:, None] + self._nudges
            ) / self._units
        return self._drawn[kinds]

    def _without_paying_loops(self, kinds: list[Mark]) -> np.ndarray:
        """Weights on the plane under which walking to and fro does not pay, ever further from the truth."""
        kit, across = self._kit, self._across
        endings, carried = list(kit.endings.values()), list(filter(kit.is_carried, kinds))
        varying = [kit.stride, *map(kit.difference, kinds), *(ending - endings[0] for ending in endings)]
        span = np.vstack([np.array(varying + [kit.handling] * bool(carried)) / self._units, across])
        # Weights differ only in what such scenes count, so that no two probes are the same to them.
        along = np.linalg.pinv(span) @ span - np.outer(across, across)
        if round(np.trace(along)) == 0:
            return np.zeros((1, len(across)))
        noise = np.random.default_rng(0).normal(size=(DRAWS, len(across)))
        drawn = unit((self.truth * self._units + np.geomspace(0.01, 8, DRAWS)[:, None] * noise) @ along)
        loops = [kit.stride, *(kit.stride + kit.difference(item) for item in carried)]
        loops += [2 * kit.stride + kit.difference(tile) for tile in kinds if not tile.is_item]
        return drawn[(drawn @ (loops / self._units).T <= tolerances.CUT).all(axis=1)]


def _spread(points: np.ndarray) -> np.ndarray:
    """The first point, then each time one that is far from those before, though not at the very edge."""
    chosen = [0][: len(points)]
    while 0 < len(chosen) < MOST_PROBES:
        likeness = np.maximum((points @ points[chosen].T).max(axis=1), -1)
        if not (unlike := int((likeness < ALIKE).sum())):
            break
        chosen.append(int(np.argsort(likeness, kind="stable")[unlike // 16]))
    return points[chosen]
