"""What no demonstration can teach: directions along which the weights change no route's rank."""

import numpy as np
from scipy.linalg import null_space, qr

from teachd import tolerances
from teachd.belief.constraints import scaled, tidy


def blind_directions(rows: np.ndarray) -> np.ndarray:
    """A basis of the directions that no row constrains, each with as few features as elimination gives."""
    if not len(rows):
        return np.eye(rows.shape[1])
    sizes = np.abs(rows).max(axis=0)
    sizes[sizes == 0] = 1
    basis = null_space(np.linalg.qr(scaled(rows / sizes), mode="r"), rcond=tolerances.CUT).T
    if not len(basis):
        return basis
    pivots = np.sort(qr(basis, pivoting=True)[2][: len(basis)])
    basis = np.linalg.solve(basis[:, pivots], basis)
    basis[np.abs(basis) < tolerances.CUT] = 0
    return tidy(basis / sizes)
