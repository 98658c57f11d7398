"""A route over the cells of a map."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import groupby, pairwise
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from teachd.pictures import marks
from teachd.pictures.board import Window
from teachd.pictures.sheet import Key
from teachd.pictures.svg import (
    LABEL_SIZE,
    MUTED,
    PAPER,
    at,
    label,
    polyline,
    shortened,
    tag,
    width_of,
    worded,
)

Cell = tuple[int, int]
# A route keeps to its right, so that the way back does not hide the way there.
LANE = 6
# How far a word may stick out beside the map.
OVERHANG = 8
# Where cells are too small for an arrow each, the pixels between arrowheads.
ARROW_SPACING = 60


class Deed(NamedTuple):
    """An action, as people read it, and the cell that it aims at if it is a move."""

    name: str
    heading: Cell | None


class Track:
    def __init__(self, cells: list[Cell], deeds: list[Deed], slippery: bool) -> None:
        self.cells = cells
        self.notes: list[tuple[Cell, str]] = []
        """What happens at a cell that no arrow shows, such as "pick up"."""
        self.misses: dict[tuple[Cell, Deed], None] = {}
        """The moves that chance turned another way."""
        for (here, there), deed in zip(pairwise(cells), deeds, strict=True):
            move = (there[0] - here[0], there[1] - here[1])
            if deed.heading is None:
                self.notes += [(here, deed.name)] * (here == there)
            elif deed.heading != move and slippery:
                self.misses[here, deed] = None
            elif deed.heading != move:
                self.notes.append((here, "bump" if here == there else deed.name))

    def drawn(self, window: Window, first: bool) -> Element:
        drawing = _route(window, self.cells, self.notes, marks.pen(first))
        for cell, deed in self.misses if window.is_roomy else ():
            assert deed.heading
            mark = _aim(deed.heading, window.cell * 0.3, marks.pen(first)["stroke"])
            drawing.append(at(*window.middle(cell), worded("title", f"tried {deed.name}"), mark))
        return drawing


def keys_for(tracks: Iterable[Track]) -> list[Key]:
    missed = any(track.misses for track in tracks)
    return [Key(at(-3, 9, _aim((1, 0), 0, MUTED)), "aimed here, but slipped")] * missed


def _aim(heading: Cell, reach: float, colour: str) -> Element:
    """A small open arrow, beside the line that a move that way would take."""
    turn = math.degrees(math.atan2(heading[1], heading[0]))
    arrow = tag("path", d="M-3 0H9M5-4L9 0L5 4", fill="none", stroke=colour, stroke_width=1.5)
    return tag("g", at(reach - 4 * bool(reach), -max(reach * 0.8, 9), arrow), transform=f"rotate({turn:g})")


def _route(window: Window, cells: list[Cell], notes: list[tuple[Cell, str]], pen: dict[str, Any]) -> Element:
    drawing = tag("g", data_route="")
    moves = dict.fromkeys(move for move in pairwise(cells) if move[0] != move[1])
    if window.is_roomy:
        for here, there in moves:
            drawing.extend(_arrow(window, here, there, LANE * ((there, here) in moves), pen))
    else:
        drawing.extend(_line([window.middle(cell) for cell, _ in groupby(cells)], pen))
    rows = Counter[Cell]()
    for (cell, note), count in Counter(notes).items():
        words = shortened(note, 20) + f" \u00d7{count}" * (count > 1)
        half, left = width_of(words, LABEL_SIZE) / 2 - OVERHANG, window.left * window.cell
        x, y = _clear_spot(window, cell, moves, half)
        x = max(min(x, left + window.columns * window.cell - half), left + half)
        drawing.append(label(words, x, y - LABEL_SIZE * rows[cell], fill=pen["stroke"], font_weight=600))
        rows[cell] += 1
    return drawing


def _clear_spot(window: Window, cell: Cell, moves: Collection[Any], half: float) -> tuple[float, float]:
    """Low in the cell, or high and clear of the items' corner if an arrow passes below."""
    (x, y), below, scale = window.middle(cell), (cell[0], cell[1] + 1), window.mark_scale
    if (cell, below) in moves or (below, cell) in moves:
        return x - 3 - half, y - 19 * scale
    return x, y + 20 * scale


def _arrow(window: Window, here: Cell, there: Cell, lane: float, pen: dict[str, Any]) -> list[Element]:
    (x, y), cells, scale = window.middle(here), math.dist(here, there), window.mark_scale
    dx, dy, length = (there[0] - here[0]) / cells, (there[1] - here[1]) / cells, cells * window.cell
    tail, neck, tip = (
        (x + dx * far - dy * lane * scale, y + dy * far + dx * lane * scale)
        for far in (7 * scale, length - 14 * scale, length - 7 * scale)
    )
    halo = polyline([tail, neck], stroke=PAPER, stroke_width=6)
    return [halo, polyline([tail, neck], **pen), marks.arrowhead(tip, tail, pen["stroke"], 11 * scale)]


def _line(points: list[tuple[float, float]], pen: dict[str, Any]) -> list[Element]:
    parts, since = [polyline(points, stroke=PAPER, stroke_width=6), polyline(points, **pen)], 0.0
    for step, (here, there) in enumerate(pairwise(points), 2):
        since += math.dist(here, there)
        if since >= ARROW_SPACING or step == len(points):
            parts.append(marks.arrowhead(there, here, pen["stroke"], 11))
            since = 0
    return parts
