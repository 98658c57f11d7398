"""The totals x = gains + steps @ x of a chain with chance."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import bicgstab, splu

from teachd import tolerances

# A map's states can be listed so that each leads only to those within about the root of their number.
# Where they lead this many times further, elimination fills the matrix up, and iterating is far quicker.
TANGLED = 6
FEWEST_TANGLED = 600
MOST_ITERATIONS = 150
REFINEMENTS = 4


def totals_of(steps: sparse.sparray, gains: np.ndarray) -> np.ndarray:
    """Solved to rounding error, with every total that is zero exactly zero."""
    steps = steps.tocsr()
    iterated = _by_iteration(steps, gains) if _is_tangled(steps) else None
    return _by_elimination(steps, gains) if iterated is None else iterated


def _is_tangled(steps: sparse.csr_array) -> bool:
    count = steps.shape[0]
    if count < FEWEST_TANGLED:
        return False
    source, target = steps.nonzero()
    if np.abs(source - target).max(initial=0) <= TANGLED * count**0.5:
        return False
    place = np.argsort(reverse_cuthill_mckee(steps))
    return bool(np.abs(place[source] - place[target]).max(initial=0) > TANGLED * count**0.5)


def _by_iteration(steps: sparse.csr_array, gains: np.ndarray) -> np.ndarray | None:
    """By Krylov's method, again and again on what is left. None unless every equation then holds."""
    system = sparse.eye_array(steps.shape[0], format="csr") - steps
    totals, sizes = gains.astype(float), np.abs(gains)
    for _ in range(REFINEMENTS + 1):
        left = gains - system @ totals
        unmet = np.abs(left) > tolerances.RESIDUAL * (sizes + steps @ np.abs(totals))
        if not unmet.any():
            return totals
        for column in np.flatnonzero(unmet.any(axis=0)):
            scale = np.abs(left[:, column]).max()
            with np.errstate(all="ignore"):
                change = bicgstab(system, left[:, column] / scale, rtol=1e-9, maxiter=MOST_ITERATIONS)[0]
            if not np.abs(change).max() < tolerances.LONGEST_RUN:
                return None
            totals[:, column] += scale * change
    return None


def _by_elimination(steps: sparse.csr_array, gains: np.ndarray) -> np.ndarray:
    """By a sparse LU factorisation.

    Weights that reward wandering find policies that end only after astronomically many steps. Their matrix
    is singular in floats, which can crash SuperLU. A slight leak prevents that, and a second solve takes
    the leak's effect out again.
    """
    system = sparse.eye_array(steps.shape[0], format="csr") - (1 - 1 / tolerances.LONGEST_RUN) * steps
    # Diagonal pivots are stable on this matrix, and keep a count that is zero exactly zero.
    factors = splu(system.T, diag_pivot_thresh=0, relax=1, panel_size=1)
    totals = np.ascontiguousarray(factors.solve(gains, trans="T"))
    totals += factors.solve(steps @ totals / tolerances.LONGEST_RUN, trans="T")
    return totals
