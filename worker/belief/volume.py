"""A cone's share of the sphere in any dimension, however thin the cone.

The share equals the cone's probability under a standard normal. Hit-and-run chains find the mean and
spread of the normal within the cone; a Student t with those moments is then the proposal for importance
sampling. The draws are independent, so the estimate is unbiased and its standard error is the usual one.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from worker.belief.constraints import unit

CHAINS = 256
ROUNDS = 3
DRAWS = 8_192
MOST_BATCHES = 40
RELATIVE_ERROR = 0.02
# Heavier tails than the normal's keep every weight bounded.
FREEDOM = 12


class Estimate(NamedTuple):
    fraction: float
    error: float
    points: np.ndarray
    """Unit vectors in the cone, uniform once weighted."""
    weights: np.ndarray


def rounding(rows: np.ndarray, inside: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The analytic centre, and a basis (columns) in which the cone is about round there."""
    point = unit(inside) * math.sqrt(len(rows))
    for _ in range(500):
        pressure = rows / (rows @ point)[:, None]
        basis = np.linalg.inv(np.linalg.qr(np.vstack([pressure, np.eye(len(point))]), mode="r"))
        newton = (pressure.sum(axis=0) - point) @ basis
        if (decrement := np.linalg.norm(newton)) < 0.1:
            break
        point = point + basis @ newton / (1 + decrement)
    return point, basis


def _hit_and_run(
    rows: np.ndarray, points: np.ndarray, spread: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    width = points.shape[1]
    points = unit(points) * np.sqrt(rng.chisquare(width, (len(points), 1)))
    for _ in range(2 * width + 4):
        heading = unit(rng.standard_normal(points.shape) @ spread)
        # The inverse of the distance to each plane, which is finite for a parallel one.
        closing = -(rows @ heading.T) / np.maximum(rows @ points.T, 1e-150)
        low, high = 1 / closing.min(axis=0, initial=-1e-9), 1 / closing.max(axis=0, initial=1e-9)
        offset = np.einsum("ij,ij->i", points, heading)
        below, above = ndtr(offset + low), ndtr(offset + high)
        stride = ndtri(below + rng.random(len(points)) * (above - below)) - offset
        points = points + np.clip(stride, 0.999 * low, 0.999 * high)[:, None] * heading
    return points


def _moments(points: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean and a root of the covariance; by QR, as squaring would lose a thin direction."""
    share = weights / weights.sum()
    mean = share @ points
    return mean, np.linalg.qr(np.sqrt(share)[:, None] * (points - mean), mode="r")


def _draw(
    rows: np.ndarray, mean: np.ndarray, spread: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The draws that land in the cone, and the normal's density over the proposal's at each."""
    width = len(mean)
    steps = rng.standard_normal((DRAWS, width)) * np.sqrt(FREEDOM / rng.chisquare(FREEDOM, (DRAWS, 1)))
    points = mean + steps @ spread
    hits = np.flatnonzero((rows @ points.T > 0).all(axis=0))
    points, steps = points[hits], steps[hits]
    constant = (
        math.lgamma(FREEDOM / 2) - math.lgamma((FREEDOM + width) / 2) + width / 2 * math.log(FREEDOM / 2)
    )
    tails = (FREEDOM + width) / 2 * np.log1p(np.einsum("ij,ij->i", steps, steps) / FREEDOM)
    volume = np.log(np.abs(np.diag(spread))).sum()
    return points, np.exp(constant + volume + tails - np.einsum("ij,ij->i", points, points) / 2)


def estimate(rows: np.ndarray, centre: np.ndarray, basis: np.ndarray, rng: np.random.Generator) -> Estimate:
    chains, spread = np.tile(centre, (CHAINS, 1)), basis.T
    for _ in range(ROUNDS):
        chains = _hit_and_run(rows, chains, spread, rng)
        mean, spread = _moments(chains, np.ones(CHAINS))
    # Trial draws correct the chains' moments. They chose the proposal, so they do not count.
    for _ in range(2):
        trial, weights = _draw(rows, mean, 0.9 * spread, rng)
        if not len(trial):
            break
        weights /= weights.max()
        worth = weights.sum() ** 2 / (weights @ weights)
        mean, spread = _moments(
            np.vstack([chains, trial]), np.append(np.ones(CHAINS), weights * worth / weights.sum())
        )
    batches = []
    for batch in range(1, MOST_BATCHES + 1):
        batches.append(_draw(rows, mean, 0.9 * spread, rng))
        weights = np.concatenate([found for _, found in batches])
        fraction = weights.sum() / (batch * DRAWS)
        relative = math.sqrt(max(((weights / weights.sum()) ** 2).sum() - 1 / (batch * DRAWS), 0))
        if len(weights) and relative < RELATIVE_ERROR:
            break
    points = unit(np.vstack([found for found, _ in batches]))
    return Estimate(min(float(fraction), 1.0), float(fraction * relative), points, weights / weights.sum())
