"""Walls and zones as a grid's `map` and `legend`: one tile for each way in which zones overlap."""

from collections.abc import Iterator
from itertools import chain
from string import ascii_letters, digits
from typing import Any

import numpy as np

from teachd.importers.ros_maps.zones import Zone
from teachd.mdp.grid_layouts import FLOOR, rows_of

DISTANCE = "distance"
GOAL, WALL = "G", "#"
# Printable characters without a gap, for when letters and digits run out.
MORE_SYMBOLS = range(0x4E00, 0xA000)


def map_and_legend(open_cells: np.ndarray, zones: list[Zone]) -> dict[str, Any]:
    legend: dict[str, Any] = {
        WALL: {"name": "wall", "wall": True},
        FLOOR: {},
        GOAL: {"name": "goal", "goal": True},
    }
    mixture = np.zeros(np.count_nonzero(open_cells), dtype=np.intp)
    for zone in zones:
        levels, level = np.unique(zone.amounts[open_cells], return_inverse=True)
        mixture = np.unique(mixture * len(levels) + level, return_inverse=True)[1]
    examples = np.flatnonzero(open_cells)[np.unique(mixture, return_index=True)[1]]
    places = []
    for cell in examples:
        amounts = {zone.name: amount for zone in zones if (amount := zone.amounts.item(cell))}
        name = " + ".join(amounts)
        symbol = next(one for one in _symbols(name) if one not in legend) if amounts else FLOOR
        if amounts:
            legend[symbol] = {"name": name, "zones": list(amounts), "step": {DISTANCE: 1} | amounts}
        places.append(list(legend).index(symbol))
    tiles = np.zeros(open_cells.shape, dtype=np.intp)
    tiles[open_cells] = np.array(places)[mixture]
    return {"map": rows_of({"legend": legend}, tiles), "legend": legend}


def _symbols(name: str) -> Iterator[str]:
    """By preference the name's own initial."""
    plain = ascii_letters + digits
    return chain((letter for letter in name[:1] if letter in plain), plain, map(chr, MORE_SYMBOLS))
