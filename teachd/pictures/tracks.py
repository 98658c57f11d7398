"""A route over the cells of a map."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from teachd.pictures import marks
from teachd.pictures.board import Window
from teachd.pictures.edge_labels import box, overlap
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
OVERHANG = 6
MOST_NOTES = 40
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
    drawing.extend(_labels(window, notes, moves, pen["stroke"]))
    return drawing


def _labels(
    window: Window, notes: list[tuple[Cell, str]], moves: Collection[Any], colour: str
) -> list[Element]:
    """Each note takes the first spot by its cell that is clear of other notes and of the items' corner."""
    labels, boxes = [], list[np.ndarray]()
    for (cell, note), count in Counter(notes).most_common(MOST_NOTES):
        words = shortened(note, 20) + f" \u00d7{count}" * (count > 1)
        width, corner = width_of(words, LABEL_SIZE + 1), 16 * window.mark_scale
        taken = np.array([box(np.add(window.middle(cell), (corner, -corner)), 14, 14), *boxes])
        spots = [box(spot, width, LABEL_SIZE - 2) for spot in _spots(window, cell, moves, width / 2)]
        boxes.append(min(spots, key=lambda spot: overlap(spot, taken)))
        labels.append(label(words, *boxes[-1].reshape(2, 2).mean(axis=0), fill=colour, font_weight=600))
    return labels


def _spots(window: Window, cell: Cell, moves: Collection[Any], half: float) -> Iterator[np.ndarray]:
    """Low in the cell, unless an arrow passes there; then high; then a line or two further off."""
    (x, y), below, reach = window.middle(cell), (cell[0], cell[1] + 1), 20 * window.mark_scale
    left, top, width, height = (count * window.cell for count in window[:4])
    low, high = (x, y + reach), (x - half, y - reach)
    crossed = (cell, below) in moves or (below, cell) in moves
    for shift in (0, LABEL_SIZE + 1, 2 * LABEL_SIZE + 2):
        for across, down in ((high[0], high[1] - shift), (low[0], low[1] + shift))[:: 1 if crossed else -1]:
            across = max(min(across, left + width - half + OVERHANG), left + half - OVERHANG)
            yield np.array([across, min(max(down, top + 4), top + height - 2)])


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
