"""What to give up when constraints contradict each other.

The constraints are taken in order of rank, and each is kept if it leaves room beside those kept before.
So none is dropped needlessly, and the work grows in step with their number.
"""

import numpy as np

from teachd import progress, tolerances
from teachd.belief import feasibility
from teachd.belief.constraints import unit

# Constraints are checked against a known point this many at a time.
BLOCK = 64


def surviving(rows: np.ndarray, certain: int, weights: np.ndarray) -> np.ndarray:
    """Marks the rows that are kept. The highest rank comes first, and the first `certain` rows all stay.

    The weights give the features their scale, by which a gap that rounding has opened is told from room.
    """
    sizes = np.abs(weights)
    room = _Room(rows * np.where(sizes > 0, sizes, sizes.max()))
    room.kept[:certain] = True
    place = certain
    while place < len(rows):
        progress.report(place / len(rows))
        fitting = np.logical_and.accumulate(room.holds_point(slice(place, place + BLOCK))).sum()
        room.kept[place : place + fitting] = True
        place += fitting
        if fitting < BLOCK and place < len(rows):
            room.try_to_keep(place)
            place += 1
    return room.kept


class _Room:
    """The cone of the rows kept so far, and a point well inside it."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows = unit(rows)
        self.kept = np.zeros(len(rows), dtype=bool)
        self._point = np.zeros(rows.shape[1])
        # The few kept rows that have ever been in the way. Only these go to the solver.
        self._binding = np.zeros(0, np.intp)

    def holds_point(self, places: slice) -> np.ndarray:
        return _clear_of(self.rows[places], self._point)

    def try_to_keep(self, place: int) -> None:
        """Look for a new point that the row allows too. Without one, the row contradicts those kept."""
        while True:
            tried = np.append(self._binding, place)
            point = feasibility.interior(self.rows[tried], tolerances.CUT, balanced=True)[0]
            if point is None:
                return
            in_the_way = np.flatnonzero(self.kept[:place] & ~_clear_of(self.rows[:place], point))
            in_the_way = np.setdiff1d(in_the_way, self._binding, assume_unique=True)
            if not len(in_the_way):
                self.kept[place], self._point, self._binding = True, point, self._nearest(tried, point)
                return
            self._binding = np.append(self._binding, self._nearest(in_the_way, point))

    def _nearest(self, places: np.ndarray, point: np.ndarray) -> np.ndarray:
        """A few of the rows: those that the point breaks most, or clears least."""
        return places[np.argsort(self.rows[places] @ point, kind="stable")[: 4 * len(point)]]


def _clear_of(rows: np.ndarray, point: np.ndarray) -> np.ndarray:
    return rows @ point > tolerances.CUT * np.linalg.norm(point)
