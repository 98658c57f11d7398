"""Linear programs with few variables and very many rows."""

import numpy as np
import scipy

SOLVER_NOISE = 1e-7
ROWS_PER_ROUND = 60


def cheapest(
    cost: np.ndarray, rows: np.ndarray, least: np.ndarray | float, box: np.ndarray
) -> np.ndarray | None:
    """The x in the box with rows @ x >= least and the lowest cost. Few of the rows are ever needed."""
    lengths = np.linalg.norm(rows, axis=1)
    rows, floor = rows / lengths[:, None], least / lengths
    used = np.zeros(len(rows), dtype=bool)
    while True:
        found = scipy.optimize.linprog(cost, -rows[used], -floor[used], bounds=box)
        if not found.success:
            return None
        room = np.where(used, 0, rows @ found.x - floor)
        broken = np.flatnonzero(room < -SOLVER_NOISE)
        if not len(broken):
            return found.x
        # Many choices give the same row.
        used[broken[np.unique(room[broken].round(9), return_index=True)[1][:ROWS_PER_ROUND]]] = True
