"""Yes-or-no questions about cones in any dimension, as linear feasibility problems.

Farkas's lemma turns each into non-negative least squares, which scipy solves in microseconds
where `linprog` takes milliseconds. The residual is the witness, and it is checked before it is believed.
"""

import numpy as np
import scipy

from teachd import tolerances
from teachd.belief import volume
from teachd.belief.constraints import breaks, unit

# A thin cone is widened by up to the inverse of this before it is called flat.
STRETCH = 1e-5
# Trying one proof on all rows costs about as much as solving for this many.
ROWS_PER_PRODUCT = 8


def _nearest_sum(rows: np.ndarray, target: np.ndarray) -> np.ndarray:
    return scipy.optimize.nnls(rows.T, target, maxiter=50 * sum(rows.shape))[0] if len(rows) else np.zeros(0)


def interior(
    rows: np.ndarray, clearance: float = tolerances.ON_PLANE, balanced: bool = False
) -> tuple[np.ndarray | None, np.ndarray]:
    """A point clear of every plane or, failing that, the places of rows that contradict each other.

    Unless the columns are `balanced` already, each is scaled to its largest entry, so units do not matter.
    """
    width = rows.shape[1]
    sizes = np.ones(width) if balanced else np.abs(unit(rows)).max(axis=0)
    sizes[sizes == 0] = 1
    basis, level = np.diag(1 / sizes), unit(rows / sizes)
    for _ in range(2):
        seen = unit(rows @ basis)
        amounts = _nearest_sum(np.column_stack([seen, np.ones(len(rows))]), np.eye(width + 1)[-1])
        point = basis @ (amounts @ seen)
        # A gap that only the smallest entries open is rounding noise, however clear it looks by itself.
        wide = (level @ (point * sizes)).min() > clearance * np.linalg.norm(point * sizes)
        if wide and breaks(-rows, point, clearance).all():
            return point, np.zeros(0, np.intp)
        pinching = np.vstack([np.sqrt(amounts)[:, None] * seen, STRETCH * np.eye(width)])
        basis = basis @ np.linalg.inv(np.linalg.qr(pinching, mode="r"))
    return None, np.flatnonzero(amounts > tolerances.CUT * amounts.max())


def _escape(cone: np.ndarray, row: np.ndarray) -> np.ndarray | None:
    """A point of the cone that breaks the row, or None if the cone implies it. All rows have length 1."""
    residual = _nearest_sum(cone, row) @ cone - row
    return residual if residual @ residual > tolerances.CUT**2 else None


def outside(cone: np.ndarray, row: np.ndarray, basis: np.ndarray) -> np.ndarray | None:
    """Weights in the cone that clearly break the row, if there are any.

    `cone` holds unit rows in the coordinates of `basis`, in which it should be round.
    """
    escape = _escape(cone, unit(row @ basis))
    return basis @ escape if escape is not None and breaks(row, basis @ escape) else None


def cutting(cone: np.ndarray, rows: np.ndarray, basis: np.ndarray) -> np.ndarray:
    """Whether `outside` finds weights for each row.

    The few of the cone's rows that imply one row often imply many, which one product shows.
    """
    seen, marks = unit(rows @ basis), np.zeros(len(rows), dtype=bool)
    waiting, credit = np.arange(len(rows)), 4 * ROWS_PER_PRODUCT
    while len(waiting):
        row, waiting = waiting[0], waiting[1:]
        amounts = _nearest_sum(cone, seen[row])
        residual = amounts @ cone - seen[row]
        if residual @ residual > tolerances.CUT**2:
            marks[row] = breaks(rows[row], basis @ residual)
        elif credit > 0 and len(waiting) > ROWS_PER_PRODUCT:
            implied = _sums_of(cone[amounts > 0], seen[waiting])
            waiting, credit = waiting[~implied], credit + implied.sum() - ROWS_PER_PRODUCT
    return marks


def _sums_of(parts: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Marks the rows that are positive sums of these independent ones."""
    residuals = np.maximum(rows @ np.linalg.pinv(parts), 0) @ parts - rows
    return np.einsum("ij,ij->i", residuals, residuals) <= tolerances.CUT**2


def middle_of(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """`volume.rounding` of the cone, or None if it has no area that can be measured."""
    inside = interior(rows)[0]
    return None if inside is None else volume.rounding(rows, inside)


def needed(rows: np.ndarray) -> np.ndarray | None:
    """The rows that the others do not imply, or None if together they leave no area."""
    if not len(rows):
        return rows
    if (middle := middle_of(rows)) is None:
        return None
    centre, basis = middle
    seen = unit(rows @ basis)
    kept: list[int] = []
    # Those nearest to the centre go first, as likeliest to stay.
    for row in np.argsort(rows @ centre / np.linalg.norm(rows @ basis, axis=1), kind="stable").tolist():
        if _escape(seen[kept], seen[row]) is not None:
            kept.append(row)
    for row in kept[::-1]:
        others = [other for other in kept if other != row]
        if _escape(seen[others], seen[row]) is None:
            kept = others
    return rows[sorted(kept)]
