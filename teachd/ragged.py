"""Lists of unequal length, held as one flat array and the bounds between them."""

import numpy as np

_MIX = np.uint64(0x9E3779B97F4A7C15)
# Of a float's 52 bits of mantissa 34 count: numbers about 6e-11 apart get one fingerprint.
_NOISE_BITS = 18


def bounds_of(sizes: np.ndarray) -> np.ndarray:
    bounds = np.zeros(len(sizes) + 1, dtype=np.intp)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def spans(bounds: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The items of the chosen lists: for each, its list's place in `chosen`, and its flat position."""
    first = bounds[chosen]
    sizes = bounds[chosen + 1] - first
    which = np.repeat(np.arange(len(chosen)), sizes)
    return which, np.arange(len(which)) + np.repeat(first - bounds_of(sizes)[:-1], sizes)


def run_starts(ordered: np.ndarray) -> np.ndarray:
    """Marks the first of each run of equal values."""
    marks = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=marks[1:])
    return marks


def sorted_set(values: np.ndarray) -> np.ndarray:
    """Like np.unique, which is several times slower on whole numbers."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each distinct key first stands, in order of key, and each key's place in that list."""
    order = np.argsort(keys)
    marks = run_starts(keys[order])
    place = np.empty(len(keys), dtype=np.intp)
    place[order] = np.cumsum(marks) - 1
    return np.minimum.reduceat(order, np.flatnonzero(marks)), place


def fingerprints(rows: np.ndarray) -> np.ndarray:
    """64 bits for each row of floats, the same for rows that differ by rounding noise."""
    bits = (np.ascontiguousarray(rows) + 0.0).view(np.uint64)
    bits = (bits + np.uint64(1 << (_NOISE_BITS - 1))) >> np.uint64(_NOISE_BITS)
    prints = np.ones(len(rows), dtype=np.uint64)
    for column in bits.T:
        for word in (column, np.uint64(0)):
            prints = (prints ^ word) * _MIX
            prints ^= prints >> np.uint64(32)
    return prints
