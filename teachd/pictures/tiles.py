"""How a grid's tiles look, on the map and in the key."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from teachd.pictures import marks, textures
from teachd.pictures.board import GOAL, WALL, Window
from teachd.pictures.sheet import Key, square
from teachd.pictures.svg import GREEN, INK, at, label, tag
from teachd.words import worth
from teachd.words.phrases import tile_name

Tile = dict[str, Any]
PITS = re.compile(r"\b(?:hole|pit|cliff|trap)s?\b", re.IGNORECASE)
COUNTING = {"enter", "leave", "step", "slip", "name"}


class Tiles:
    """A layer is a tile's symbol, or the name of a zone, which several tiles may share."""

    def __init__(self, spec: dict[str, Any], weights: list[float] | None) -> None:
        self.legend: dict[str, Tile] = spec["grid"]["legend"]
        self.names = {symbol: tile_name(symbol, tile) for symbol, tile in self.legend.items()}
        goals = [symbol for symbol, tile in self.legend.items() if tile["goal"]]
        self.pits = [symbol for symbol in goals if PITS.search(self.names[symbol])]
        self.goals = [symbol for symbol in goals if symbol not in self.pits]
        # One of several endings may be a bad one, so none of them gets the look of a prize.
        self.endings = self.goals if len(self.goals) > 1 else []
        self.layers: dict[str, list[str]] = {}
        for symbol, tile in self.legend.items():
            for layer in tile.get("zones") or [symbol] * self._is_marked(symbol):
                self.layers.setdefault(layer, []).append(symbol)
        colours = {layer: textures.colour_named(self._name(layer)) for layer in self.layers}
        self.textures = textures.assigned(colours, next(filter(self._is_a_way, self.layers), None))
        crowded = len(self.layers) > len(textures.HATCHES)
        self.lettered = [s for s in self.layers if s in self.endings or (crowded and s in self.legend)]
        self.worths = {} if weights is None else worth.of_tiles(spec, weights)

    def _is_marked(self, symbol: str) -> bool:
        tile = self.legend[symbol]
        special = tile["wall"] or tile["goal"] or (symbol == "." and not tile.keys() & COUNTING - {"name"})
        return symbol in self.endings or (not special and bool(tile.keys() & COUNTING))

    def _is_a_way(self, layer: str) -> bool:
        """A tile that only changes what a move counts is something to travel on, such as a path."""
        tile = self.legend[self.layers[layer][0]]
        return "step" in tile and not tile.keys() & {"enter", "leave", "zones"}

    def _name(self, layer: str) -> str:
        return self.names[layer] if self.layers[layer] == [layer] else layer

    def drawn(self, window: Window, symbols: np.ndarray) -> Iterator[Element]:
        yield window.floor()
        covered = np.zeros(symbols.shape, dtype=bool)
        shown = set(np.unique(symbols).tolist())
        for layer, members in self.layers.items():
            if shown.isdisjoint(members):
                continue
            here, fill = np.isin(symbols, members), self.textures[layer].fill
            # Where zones overlap, each shows through the one above it.
            for part, look in ((here & ~covered, {}), (here & covered, {"opacity": 0.55})):
                yield from [window.area(part, fill=fill, data_tile=layer, **look)] if part.any() else []
            covered |= here
        walls = [symbol for symbol, tile in self.legend.items() if tile["wall"]]
        yield window.area(np.isin(symbols, self.goals) & ~covered, fill=GOAL)
        yield from window.ruling()
        yield window.area(np.isin(symbols, walls), fill=WALL)
        yield from self._signs(window, symbols)

    def _signs(self, window: Window, symbols: np.ndarray) -> Iterator[Element]:
        goals, pits = (window.cells(np.isin(symbols, some)) for some in (self.goals, self.pits))
        # A lone goal must be found on any map. A field of them only has to fit its cells.
        radius = max(window.cell / 3, 9 if len(goals) <= len(self.goals) else 0)
        yield from (at(*window.middle(cell), self._ring(radius)) for cell in goals)
        yield from (at(*window.middle(cell), marks.pit(window.cell * 0.4)) for cell in pits)
        for symbol in [*self.lettered, *self.worths] if window.is_roomy else []:
            for x, y in window.cell * np.reshape(window.cells(symbols == symbol), (-1, 2)):
                if symbol in self.lettered:
                    yield label(symbol, x + 8, y + 9, font_weight=600)
                if self.worths.get(symbol):
                    yield marks.price(self.worths[symbol], x + window.cell - 3, y + window.cell - 8)

    def _ring(self, radius: float) -> Element:
        return marks.target(radius, INK if self.endings else GREEN)

    def keys(self, shown: set[str]) -> Iterator[Key]:
        for layer, members in self.layers.items():
            if shown.intersection(members):
                swatch = tag("g", square(self.textures[layer].fill), *[self._ring(6)] * (layer in self.goals))
                unsaid = layer in self.lettered and layer not in self._name(layer).split()
                yield Key(swatch, self._priced(layer, self._name(layer) + f" ({layer})" * unsaid))
        plain = {
            self._priced(symbol, self.names[symbol]): symbol
            for symbol, tile in self.legend.items()
            if symbol in shown and symbol not in self.layers and (tile["wall"] or tile["goal"])
        }
        yield from (Key(self._swatch(symbol), name) for name, symbol in plain.items())

    def _swatch(self, symbol: str) -> Element:
        if symbol in self.pits:
            return marks.pit(9)
        return tag("g", square(GOAL), self._ring(6)) if symbol in self.goals else square(WALL)

    def _priced(self, symbol: str, name: str) -> str:
        return f"{name}: {worth.verdict(self.worths[symbol])}" if symbol in self.worths else name
