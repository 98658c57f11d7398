"""A table's backdrop and the pictures of its states, drawn by its legend."""

from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from teachd.pictures import marks, textures
from teachd.pictures.board import CELL, GOAL, WALL, Window
from teachd.pictures.sheet import Key
from teachd.pictures.svg import GREEN, INK, at, tag

# From a cell's top left corner, in cells.
SIDES = {"left": (0, 0, 0, 1), "right": (1, 0, 1, 1), "up": (0, 0, 1, 0), "down": (0, 1, 1, 1)}
MOVERS = ("agent", "vehicle")


class Symbols:
    def __init__(self, legend: dict[str, dict[str, Any]]) -> None:
        self.legend = legend
        tiles = {symbol: entry for symbol, entry in legend.items() if entry.get("look") == "tile"}
        self.textures = textures.assigned(
            {
                s: entry.get("color") or textures.colour_named(entry.get("name", ""))
                for s, entry in tiles.items()
            }
        )

    def look(self, symbol: str) -> str:
        return self.legend.get(symbol, {}).get("look", "floor")

    def drawn(self, window: Window, backdrop: list[str], picture: list[str]) -> Iterator[Element]:
        """The ground of both layers, and then what stands on it."""
        width, height = (window.left + window.columns, window.top + window.rows)
        layers = [
            window.symbols([row.ljust(width) for row in rows + [""] * (height - len(rows))])
            for rows in (backdrop, picture)
        ]
        shown = ((symbol, layer) for layer in layers for symbol in np.unique(layer).tolist())
        found = [(symbol, layer == symbol) for symbol, layer in shown if symbol in self.legend]
        yield window.floor()
        for symbol, marked in found:
            if fill := self._ground(symbol, bare=symbol in layers[0]):
                yield window.area(marked, fill=fill)
        yield from window.ruling()
        for symbol, marked in found:
            yield from self._standing(symbol, window, marked)

    def _ground(self, symbol: str, bare: bool) -> str | None:
        """A goal covers the ground only where it is part of the backdrop."""
        look, colour = self.look(symbol), self.legend[symbol].get("color")
        if look == "tile":
            return self.textures[symbol].fill
        return {"floor": colour, "wall": colour or WALL, "goal": GOAL if bare else None}.get(look)

    def _standing(self, symbol: str, window: Window, marked: np.ndarray) -> Iterator[Element]:
        mark, walls = self.mark(symbol, window.cell), self.legend[symbol].get("walls", [])
        for x, y in window.cells(marked) if walls or mark is not None else []:
            yield from [] if mark is None else [at(*window.middle((x, y)), mark)]
            for side in walls:
                ends = window.cell * np.add(SIDES[side], (x, y, x, y))
                d = "M{:g} {:g}L{:g} {:g}".format(*ends)
                yield tag("path", d=d, stroke=WALL, stroke_width=4, stroke_linecap="round")

    def mark(self, symbol: str, cell: float) -> Element | None:
        """What stands on the symbol's cell, centred on the origin."""
        colour, scale = self.legend[symbol].get("color"), round(min(cell / 40, 1), 2)
        match self.look(symbol):
            case "goal":
                return marks.target(cell * 0.36, colour or GREEN)
            case "hazard":
                return marks.pit(cell * 0.4, colour)
            case "agent":
                return tag("g", marks.small(marks.robot(), scale), fill=colour or INK)
            case "vehicle":
                return marks.small(marks.vehicle(colour), round(min(cell / 44, 1), 2))
            case "item":
                return marks.disc(symbol, colour)
        return None

    def keys(self, pictures: Iterable[list[str]]) -> list[Key]:
        """Symbols with one name stand in the key once."""
        shown = {symbol for rows in pictures for row in rows for symbol in row}
        named: dict[str, str] = {}
        for symbol, entry in self.legend.items():
            if symbol in shown and "name" in entry:
                named.setdefault(entry["name"], symbol)
        swatch = Window(0, 0, 1, 1, CELL / 2.8)
        corner = -swatch.cell / 2
        return [
            Key(at(corner, corner, *self.drawn(swatch, [symbol], [])), name) for name, symbol in named.items()
        ]
