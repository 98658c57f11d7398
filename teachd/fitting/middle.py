"""One set of weights from all that explain the logs equally well.

The likeliest weights hug whichever bound the logs repeat least. The middle is right more often elsewhere.
"""

import math

import numpy as np

from teachd.belief.constraints import unit
from teachd.belief.revision import belief_of
from teachd.cache import Cache
from teachd.fitting.linear_programs import cheapest
from teachd.fitting.ranges import MOST_PLANS, Region

SAMPLES = 512
NEAREST_ROWS = 300
# Shares of a range, by angle: what a weight keeps clear of at each end, and how far rounding may move it.
CLEARANCE = 0.1
ROUNDING = 0.02
# How far off a weight that a Q-table implies is taken to be, which decides how it is rounded.
IMPLIED_ERROR = 0.5


def middle_of(region: Region, ranges: np.ndarray, implied: np.ndarray, cache: Cache) -> np.ndarray:
    """In the domain's units, and without the digits that the logs do not settle.

    A weight that a Q-table implies (else NaN) is taken wherever it explains the choices.
    """
    unit_size = implied[region.unit] * region.inside[region.unit]
    implied = implied / region.factors / (unit_size if unit_size > 0 else np.nan)
    order = np.diff(np.arctan(ranges)).ravel().argsort(kind="stable")
    weights = region.inside * region.factors
    for _ in range(MOST_PLANS):
        rows, box = region.constraints(), region.box.copy()
        aims = np.where(~rows.any(axis=0), 0, _medians(region, rows, cache))
        # The most certain weight goes first, and each keeps to what the earlier ones leave.
        for index in order[order != region.unit]:
            low, high = (cheapest(sign * np.eye(len(box))[index], rows, 0, box) for sign in (1, -1))
            if low is None or high is None:
                return region.inside * region.factors
            aim, least, most = aims[index], low[index], high[index]
            if (room := min(implied[index] - least, most - implied[index], IMPLIED_ERROR)) > 0:
                aim, least, most = implied[index], implied[index] - room, implied[index] + room
            weights[index] = _short_number(aim, least, most, region.factors[index])
            box[index] = weights[index] / region.factors[index]
        if not region.choices.plan(weights / region.factors):
            break
    return weights


def _medians(region: Region, rows: np.ndarray, cache: Cache) -> np.ndarray:
    """Each weight's median over the region. NaN if the region is flat, as it is when routes tie."""
    rows = np.unique(unit(rows).round(9), axis=0)
    belief = belief_of(rows[(rows @ region.inside).argsort(kind="stable")[:NEAREST_ROWS]], 0, cache)
    if belief is None:
        return np.full(len(region.inside), np.nan)
    drawn = belief.sample(SAMPLES, np.random.default_rng(0))
    return np.median(drawn / np.abs(drawn[:, [region.unit]]), axis=0)


def _short_number(aim: float, low: float, high: float, factor: float) -> float:
    """The factor times a number well inside the range and near the aim, or with no aim near the middle."""
    first, last = math.atan(low), math.atan(high)
    width = max(last - first, 0)
    angle = first + width / 2 if math.isnan(aim) else math.atan(aim)
    angle = min(max(angle, first + CLEARANCE * width), last - CLEARANCE * width)
    least, exact, most = (factor * math.tan(angle + share * width) for share in (-ROUNDING, 0, ROUNDING))
    noise = 1e-13 * max(abs(exact), factor)
    short = (0.0, *(float(f"{exact:.{digits}e}") for digits in range(17)))
    return next(number for number in short if least - noise <= number <= most + noise)
