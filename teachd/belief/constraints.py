"""Constraints as rows: c means c . w >= 0, whatever its scale."""

import math
from fractions import Fraction
from functools import lru_cache, reduce

import numpy as np

from teachd import tolerances

LARGEST_WHOLE = 1_000_000


def largest(rows: np.ndarray) -> np.ndarray:
    """Each row's largest entry. Column by column is many times faster than max(axis=1) on narrow arrays."""
    return reduce(np.maximum, rows.T)


def scaled(rows: np.ndarray) -> np.ndarray:
    """Rows (none all zero) with a largest entry of size 1. Whole multiples come out the same to the bit."""
    rows = rows / largest(np.abs(rows))[:, None]
    rows[np.abs(rows) < tolerances.NEGLIGIBLE] = 0
    return rows


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


def breaks(rows: np.ndarray, points: np.ndarray, tolerance: float = tolerances.CUT) -> np.ndarray:
    """(rows, points) whether the point lies outside the constraint."""
    return rows @ points.T < -tolerance * (np.abs(rows) @ np.abs(points).T)


def heights(rows: np.ndarray, points: np.ndarray, tolerance: float) -> np.ndarray:
    """How far each point lies inside its own row: negative outside, and zero on the plane."""
    terms, ones = points * rows, np.ones(points.shape[1])
    height = terms @ ones
    height[np.abs(height) <= tolerance * (np.abs(terms) @ ones)] = 0
    return height


def touches(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Whether each row's plane holds the weights: a tie."""
    return np.abs(rows @ weights) <= tolerances.GRADE * (np.abs(rows) @ np.abs(weights))


def misalignment(rows: np.ndarray, row: np.ndarray) -> np.ndarray:
    """How far each row's direction is from `row`'s, from 0 to 2."""
    return np.linalg.norm(unit(scaled(rows)) - unit(scaled(row[None])), axis=1)


@lru_cache(maxsize=8_192)
def _whole(row: tuple[float, ...]) -> tuple[float, ...]:
    denominator = 1
    for entry in row:
        exact = entry * denominator
        if abs(exact - round(exact)) > tolerances.COUNT_NOISE * abs(exact):
            near = Fraction(exact).limit_denominator(LARGEST_WHOLE // denominator)
            if abs(float(near) - exact) > tolerances.COUNT_NOISE * abs(exact):
                return row
            denominator *= near.denominator
    whole = [round(entry * denominator) for entry in row]
    return tuple(entry / math.gcd(*whole) for entry in whole)


def tidy(rows: np.ndarray) -> np.ndarray:
    """The rows in the form that callers see: no zero rows, and small whole numbers where there are such."""
    rows = scaled(rows[rows.any(axis=1)])
    return np.array([_whole(tuple(row)) for row in rows.tolist()], dtype=float).reshape(rows.shape)


def in_order(rows: np.ndarray) -> np.ndarray:
    """Sorted and without repeats, so that nothing depends on the order in which they came."""
    return np.array(sorted(set(map(tuple, rows.tolist()))), dtype=float).reshape(-1, rows.shape[1])
