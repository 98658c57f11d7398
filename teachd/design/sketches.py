"""Many small maps of one size as arrays, and every way to scatter some marks over a frame."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from teachd.design import shapes
from teachd.design.kit import PLAIN, Kit, Mark
from teachd.mdp.world import Scenario

NOWHERE = -1


class Sketches(NamedTuple):
    """Maps without a start. Cells are numbered row by row."""

    size: shapes.Cell
    palette: list[Mark]
    tiles: np.ndarray
    """(cells, maps) places in the palette, or NOWHERE in the margin of a smaller map."""
    items: dict[str, np.ndarray]
    """(maps,) the cell of each item."""

    def some(self, maps: slice | np.ndarray) -> "Sketches":
        items = {name: cells[maps] for name, cells in self.items.items()}
        return self._replace(tiles=self.tiles[:, maps], items=items)

    def scene(self, kit: Kit, number: int, agent: int, in_hand: Collection[str]) -> Scenario:
        width = self.size[0]
        rows = self.tiles[:, number].reshape(-1, width).tolist()
        lying = {name: int(cells[number]) for name, cells in self.items.items() if name not in in_hand}
        return {
            "map": ["".join(self.palette[t].name for t in row if t >= 0) for row in rows if row[0] >= 0],
            "agent": [agent % width, agent // width],
            "items": {name: [cell % width, cell // width] for name, cell in lying.items()},
            "carrying": [name for name in kit.grid["items"] if name in in_hand],
        }

    def scenes(self, kit: Kit) -> list[Scenario]:
        """Each map with a start in each cell that is no wall or goal, since those may divide it."""
        is_open = [not (kit.entry(tile)["wall"] or kit.entry(tile)["goal"]) for tile in self.palette]
        in_hand = [name for name in kit.at_start if name not in self.items]
        starts = np.argwhere(np.array(is_open)[self.tiles]).tolist()
        return [self.scene(kit, number, cell, in_hand) for cell, number in starts]


def sketches_of(scenes: list[Scenario], items: Sequence[str]) -> Sketches:
    """Scenes that each hold all of these items, lying or in hand."""
    width, height = (max(sides) for sides in zip(*map(shapes.size_of, scenes), strict=True))
    symbols = sorted({symbol for scene in scenes for row in scene["map"] for symbol in row})
    place = {symbol: number for number, symbol in enumerate(symbols)}
    tiles = np.full((len(scenes), height, width), NOWHERE, dtype=np.int16)
    for own, scene in zip(tiles, scenes, strict=True):
        rows = [[place[symbol] for symbol in row] for row in scene["map"]]
        own[: len(rows), : len(rows[0])] = rows
    cells = {
        name: np.array([scene["items"].get(name, scene["agent"]) for scene in scenes]) @ [1, width]
        for name in items
    }
    return Sketches((width, height), list(map(Mark, symbols)), tiles.reshape(len(scenes), -1).T, cells)


def count_scattered(cast: Sequence[Mark], size: shapes.Cell) -> int:
    """How many maps `scattered` gives."""
    if not cast or len(cast) > (cells := math.prod(size)):
        return int(not cast)
    _, *others = _rarest_first(cast)
    repeats = math.prod(map(math.factorial, Counter(others).values()))
    return len(_corner(size)) * math.perm(cells - 1, len(others)) // repeats


def scattered(cast: Sequence[Mark], size: shapes.Cell) -> Sketches:
    """Every map of the size with these marks, each in a cell of its own. Most mirror images are left out."""
    marks, every = _rarest_first(cast), np.arange(math.prod(size))
    cells = _corner(size)[None] if marks else np.zeros((0, 1), np.intp)
    for number in range(1, len(marks)):
        free = (cells[:, :, None] != every).all(axis=0)
        if number > 1 and marks[number] == marks[number - 1]:
            free &= every > cells[-1, :, None]
        earlier, cell = np.nonzero(free)
        cells = np.vstack([cells[:, earlier], cell])
    palette = list(dict.fromkeys([PLAIN, *(mark for mark in marks if not mark.is_item)]))
    tiles, items = np.zeros((len(every), cells.shape[1]), dtype=np.int16), {}
    for mark, places in zip(marks, cells, strict=True):
        if mark.is_item:
            items[mark.name] = places
        else:
            tiles[places, np.arange(len(places))] = palette.index(mark)
    return Sketches(size, palette, tiles, items)


def _rarest_first(cast: Sequence[Mark]) -> list[Mark]:
    return sorted(cast, key=lambda mark: (cast.count(mark), mark))


def _corner(size: shapes.Cell) -> np.ndarray:
    """Cells of which every cell is a turn or a mirror image."""
    width, height = size
    y, x = np.divmod(np.arange(width * height), width)
    return np.flatnonzero((2 * x < width) & (2 * y < height) & ((y <= x) | (width != height)))
