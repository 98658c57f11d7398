"""Value iteration on thousands of sketches at once, for domains with neither discount nor chance.

It is far quicker than building them as worlds, and only sifts: it takes an item put down to be gone, and
the parcel never to be put down early. The real planner proves whatever it finds.
"""

import math
from collections.abc import Callable

import numpy as np

from teachd.design.kit import Kit
from teachd.design.sketches import Sketches
from teachd.floor_plan import MOVES, STRAIGHT_MOVES

NEVER = np.float32(-np.inf)
# Added where a loop pays. Infinity would not survive being added to NEVER.
ENDLESS = np.float32(1e6)
# A loop pays if a round of it gains more than this.
LEAST_GAIN = 5e-5

Layer = tuple[frozenset[str], frozenset[str]]
"""The items that still lie where they did at first, and those in hand."""


class Sweeps:
    """Arrays are (cells, maps, weights). A border of cells that cannot be entered spares all edge tests."""

    def __init__(self, kit: Kit, sketches: Sketches, weights: np.ndarray) -> None:
        self.kit, self.sketches, self.weights = kit, sketches, weights
        width, height = sketches.size
        self._pitch = width + 1
        self._cells = (np.arange(height)[:, None] * self._pitch + np.arange(width)).ravel()
        self._tiles = np.full((height * self._pitch - 1, sketches.tiles.shape[1]), -1)
        self._tiles[self._cells] = sketches.tiles
        self._entries = [kit.entry(tile) for tile in sketches.palette]
        self._solved: dict[Layer, np.ndarray] = {}

    def values(self, layer: Layer) -> np.ndarray:
        """The best reward from each cell. Where a loop pays, it is about ENDLESS."""
        return self._layer(layer)[self._cells]

    def _per_cell(self, counts: list[np.ndarray], allowed: list[bool]) -> np.ndarray:
        """The rewards of what each tile of the palette counts."""
        table = np.full((len(counts) + 1, len(self.weights)), NEVER)
        table[:-1][allowed] = (np.array(counts) @ self.weights.T)[allowed]
        return table.take(self._tiles, axis=0)

    def _layer(self, layer: Layer) -> np.ndarray:
        if layer not in self._solved:
            self._solved[layer] = self._solve(*layer)
        return self._solved[layer]

    def _solve(self, lying: frozenset[str], in_hand: frozenset[str]) -> np.ndarray:
        kit, entries, palette = self.kit, self._entries, self.sketches.palette
        barred = {symbol for name in in_hand for symbol in kit.grid["items"][name].get("forbids", [])}
        open_to = [
            not (one["wall"] or tile.name in barred) for tile, one in zip(palette, entries, strict=True)
        ]
        acting = [not one["wall"] and not (one["goal"] and kit.parcel is None) for one in entries]
        moves = [kit.move(tile, in_hand) for tile in palette]
        leaves = [kit.counts(entry, "leave") for entry in entries]
        entering = self._per_cell([kit.counts(entry, "enter") for entry in entries], open_to)
        leaving = [
            self._per_cell([length * move + leave for move, leave in zip(moves, leaves, strict=True)], acting)
            for length in (1, math.sqrt(2))[: 1 + kit.grid["diagonal"]]
        ]
        values = self._ending_here(in_hand, acting)
        for name in in_hand - {kit.parcel}:
            np.maximum(
                values, self._layer((lying, in_hand - {name})) + self._reward(kit.handling), out=values
            )
        for name in lying:
            at = self._cells[self.sketches.items[name]], np.arange(values.shape[1])
            item = kit.grid["items"][name]
            after = self._layer((lying - {name}, in_hand | {name} if item["carry"] else in_hand))[at]
            gain = kit.handling if item["carry"] else kit.counts(item, "enter") + kit.counts(item, "leave")
            values[at] = np.maximum(values[at], after + self._reward(gain))
            if not item["carry"]:
                # Nobody passes such an item without using it up.
                values[at] = after + self._reward(gain)
                for table in leaving:
                    table[at] = NEVER
        return self._spread(values, entering, leaving) + ENDLESS * self._idling_pays(entering, moves, acting)

    def _reward(self, counts: np.ndarray) -> np.ndarray:
        return (self.weights @ counts).astype(np.float32)

    def _ending_here(self, in_hand: frozenset[str], acting: list[bool]) -> np.ndarray:
        kit, entries = self.kit, self._entries
        may_end = kit.parcel is None or kit.parcel in in_hand
        values = self._per_cell([kit.delivery] * len(entries), [one["goal"] and may_end for one in entries])
        if None in kit.endings:
            np.maximum(values, self._per_cell([kit.endings[None]] * len(entries), acting), out=values)
        return values

    def _bordered(self, values: np.ndarray) -> Callable[[int, int], np.ndarray]:
        """For each move, a view of a copy of the values as seen from the cell that it starts from."""
        margin = self._pitch + 1
        padded = np.full((len(values) + 2 * margin, *values.shape[1:]), NEVER)
        padded[margin:-margin] = values
        return lambda dx, dy: padded[margin + dy * self._pitch + dx :][: len(values)]

    def _spread(self, values: np.ndarray, entering: np.ndarray, leaving: list[np.ndarray]) -> np.ndarray:
        """Sweep until no move improves a value."""
        beside = self._bordered(entering)
        slants = [move for move in MOVES.values() if all(move) and len(leaving) > 1]
        corners = [np.where(beside(dx, 0) + beside(0, dy) > NEVER, leaving[1], NEVER) for dx, dy in slants]
        here, neighbours = beside(0, 0), [beside(*move) for move in STRAIGHT_MOVES.values()]
        moved = np.empty_like(values)
        for _ in range(len(self._cells) + 1):
            np.add(values, entering, out=here)
            np.maximum(neighbours[0], neighbours[1], out=moved)
            for neighbour in neighbours[2:]:
                np.maximum(moved, neighbour, out=moved)
            moved += leaving[0]
            for slant, corner in zip(slants, corners, strict=True):
                np.maximum(moved, beside(*slant) + corner, out=moved)
            if not (moved > values).any():
                return values
            values, moved = np.maximum(values, moved, out=moved), values
        return values + ENDLESS * (values > moved + LEAST_GAIN).any(axis=0)

    def _idling_pays(self, entering: np.ndarray, moves: list[np.ndarray], acting: list[bool]) -> np.ndarray:
        """(maps, weights) whether a bump or an idle pickup pays, which is a loop too."""
        grid, pays = self.kit.grid, np.zeros(entering.shape[1:], dtype=bool)
        if grid["idle_handling"] == "stay" and any(item["carry"] for item in grid["items"].values()):
            pays |= self._reward(self.kit.handling) > LEAST_GAIN
        if grid["blocked_moves"] == "stay" and (self._reward(np.transpose(moves)) > LEAST_GAIN).any():
            beside = self._bordered(entering)
            hemmed = sum(beside(*move) for move in STRAIGHT_MOVES.values()) == NEVER
            pays |= (hemmed & (self._per_cell(moves, acting) > LEAST_GAIN)).any(axis=0)
        return pays
