"""What a large map needs beside its cells: a scale, the names of places, and where the part shown lies."""

import math
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from teachd.pictures.board import WALL, Window
from teachd.pictures.sheet import Panel, stacked
from teachd.pictures.svg import BLUE, INK, LABEL_SIZE, MUTED, label, shortened, tag, text, width_of
from teachd.words import english

Grid = dict[str, Any]
# The longer side of the small map of the whole, in pixels.
LOCATOR = 150


def goal_cells(grid: Grid, rows: list[str]) -> list[list[int]]:
    goals = {symbol for symbol, tile in grid["legend"].items() if tile["goal"]}
    lines = ((y, row) for y, row in enumerate(rows) if any(goal in row for goal in goals))
    return [[x, y] for y, row in lines for x, symbol in enumerate(row) if symbol in goals]


def within_reach(grid: Grid, scenario: dict[str, Any]) -> list[np.ndarray]:
    """The corners of a box that holds every way to the goal within `longest_route`, if there is such a limit.

    Cropping to the robot's own route would give a test's answer away.
    """
    goals = goal_cells(grid, scenario["map"])
    if "longest_route" not in grid or len(goals) != 1:
        return []
    ends, longest = np.array([scenario["agent"], *goals]), grid["longest_route"] / grid.get("resolution", 1)
    apart = np.ptp(ends, axis=0)
    if math.hypot(*apart) > longest:
        return []
    # Such ways lie in an ellipse whose foci are the two ends.
    half = np.sqrt(longest**2 - apart[::-1] ** 2) / 2
    return [np.floor(ends.mean(axis=0) - half), np.ceil(ends.mean(axis=0) + half)]


def place_names(grid: Grid, window: Window, passed: list[list[int]]) -> Iterator[Element]:
    """Each name stands above its place, unless a route or the edge of the picture is in the way."""
    left, top, width = (count * window.cell for count in window[:3])
    gap = max(window.cell / 2, 10) + 8
    for name, cell in grid["destinations"].items():
        if window.holds(cell):
            (x, y), words = window.middle(cell), shortened(name, 20)
            half = width_of(words, LABEL_SIZE + 1) / 2
            middle = max(min(x, left + width - half), left + half)
            crossed = any(
                abs(a - middle) < half and abs(b - y + gap) < 10 for a, b in map(window.middle, passed)
            )
            yield tag("circle", cx=x, cy=y, r=2.5, fill=INK)
            yield label(words, middle, y + gap if crossed or y - gap < top + 8 else y - gap, font_weight=600)


def with_scale_bar(panel: Panel, grid: Grid, window: Window) -> Panel:
    if "resolution" not in grid:
        return panel
    most = panel.width / 3 / window.cell * grid["resolution"]
    metres = max(step for n in (1, 2, 5) if (step := n * 10.0 ** math.floor(math.log10(most))) <= most)
    length = metres / grid["resolution"] * window.cell
    bar = tag("path", d=f"M.5 2v6h{length:.1f}v-6", stroke=INK, fill="none")
    said = text(f"{english.number(metres)} m", length + 6, 10, font_size=LABEL_SIZE)
    return stacked([panel, Panel(tag("g", bar, said), panel.width, 12)], 5)


def locator(grid: Grid, rows: list[str], window: Window) -> Panel:
    """The walls of the whole map, with a frame round the part that is shown."""
    whole = Window(0, 0, len(rows[0]), len(rows), 1)
    walls = np.isin(whole.symbols(rows), [symbol for symbol, tile in grid["legend"].items() if tile["wall"]])
    # Cells are pooled, so that a thin wall stays in sight.
    pool = math.ceil(max(walls.shape) / LOCATOR)
    for axis, count in enumerate(walls.shape):
        walls = np.logical_or.reduceat(walls, np.arange(0, count, pool), axis=axis)
    small = Window(0, 0, walls.shape[1], walls.shape[0], round(LOCATOR / max(walls.shape), 2))
    x, y, width, height = (count * small.cell / pool for count in window[:4])
    frame = tag("rect", x=x, y=y, width=width, height=height, fill=BLUE, fill_opacity=0.2, stroke=BLUE)
    drawing = small.panel(tag("g", small.floor(), small.area(walls, fill=WALL), frame))
    said = text("Where this is", 0, 12, font_size=LABEL_SIZE, fill=MUTED)
    return stacked([Panel(said, width_of("Where this is"), 14), drawing], 4)
