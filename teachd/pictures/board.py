"""The part of a map of cells that a picture shows, and its ground."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from teachd import limits
from teachd.errors import InputError
from teachd.pictures.sheet import Panel
from teachd.pictures.svg import INK, RULE, Point, at, tag

CELL = 56
TALLEST = 10 * CELL
WALL, FLOOR, GOAL = "#3e4852", "#fbfcfd", "#dff3ea"
# A map with a longer side is cropped to what happens on it, and never to less than this.
WHOLE_SIDE, SMALLEST_CROP = 16, (14, 10)
# Cells from this size up get lines between them, and from the larger an arrow and a word each.
RULED, ROOMY = 9, 28
MOST_STRIPS = 100_000


class Window(NamedTuple):
    """Columns and rows of a map. Drawing is in the whole map's pixels, wherever the window lies."""

    left: int
    top: int
    columns: int
    rows: int
    cell: float

    @property
    def is_roomy(self) -> bool:
        return self.cell >= ROOMY

    @property
    def mark_scale(self) -> float:
        """Marks shrink with the cells, but stay large enough to be found."""
        return round(min(max(self.cell / CELL, 0.65), 1), 2)

    def middle(self, cell: Point) -> tuple[float, float]:
        return (cell[0] + 0.5) * self.cell, (cell[1] + 0.5) * self.cell

    def holds(self, cell: Point) -> bool:
        return 0 <= cell[0] - self.left < self.columns and 0 <= cell[1] - self.top < self.rows

    def symbols(self, rows: Sequence[str]) -> np.ndarray:
        """(rows, columns) the symbols in the window."""
        shown = [row[self.left : self.left + self.columns] for row in rows[self.top : self.top + self.rows]]
        return np.array(shown, dtype=f"U{self.columns}").view("U1").reshape(self.rows, self.columns)

    def cells(self, marked: np.ndarray) -> list[tuple[int, int]]:
        """The map's cells that are marked in the window."""
        if (count := np.count_nonzero(marked)) > limits.PICTURE_PLACES:
            raise InputError(
                f"The map has {count:,} marks of one kind; a picture holds {limits.PICTURE_PLACES:,}."
            )
        return [(x + self.left, y + self.top) for y, x in np.argwhere(marked).tolist()]

    def area(self, marked: np.ndarray, **look: object) -> Element:
        """The marked cells as one shape, made of a strip for each run in a row."""
        y, x = np.nonzero(np.diff(marked, axis=1, prepend=False, append=False))
        if len(x) > 2 * MOST_STRIPS:
            raise InputError(f"The map is too finely broken to draw: over {MOST_STRIPS:,} strips.")
        corners = np.column_stack([x[::2] + self.left, y[::2] + self.top, x[1::2] - x[::2]]) * self.cell
        strips = (f"M{x:g} {y:g}h{long:g}v{self.cell:g}h-{long:g}z" for x, y, long in corners.tolist())
        return tag("path", d="".join(strips), **look)

    def floor(self) -> Element:
        x, y, width, height = (count * self.cell for count in self[:4])
        return tag("rect", x=x, y=y, width=width, height=height, fill=FLOOR, stroke=RULE)

    def ruling(self) -> list[Element]:
        x, y, width, height = (count * self.cell for count in self[:4])
        lines = [f"M{x + n * self.cell:g} {y:g}v{height:g}" for n in range(self.columns + 1)]
        lines += [f"M{x:g} {y + n * self.cell:g}h{width:g}" for n in range(self.rows + 1)]
        faint = {"stroke": INK, "opacity": 0.2 if self.is_roomy else 0.06}
        return [tag("path", d="".join(lines), fill="none", **faint)] * (self.cell >= RULED)

    def panel(self, board: Element) -> Panel:
        drawing = at(-self.left * self.cell, -self.top * self.cell, board)
        return Panel(drawing, self.columns * self.cell, self.rows * self.cell)


def window_on(
    rows: Sequence[str], room: float, around: Iterable[Point] = (), margin: int = 3, cell: float = CELL
) -> Window:
    """A small map whole, and of a large one the cells `around` some places, if there are any."""
    size, places = np.array([len(rows[0]), len(rows)]), np.array(list(around), dtype=int)
    corner, span = np.zeros(2, dtype=int), size
    if len(places) and size.max() > WHOLE_SIDE:
        low, high = places.min(axis=0), places.max(axis=0) + 1
        span = np.minimum(np.maximum(high - low + 2 * margin, SMALLEST_CROP), size)
        corner = np.clip((low + high - span) // 2, 0, size - span)
    fitting = min(cell, room / span[0], TALLEST / span[1])
    # Whole pixels keep the edges of cells sharp.
    side = math.floor(fitting) if fitting >= RULED else max(math.floor(fitting * 8) / 8, 0.125)
    return Window(*corner.tolist(), *span.tolist(), side)  # type: ignore[call-arg]
