"""A cone's share of the sphere in any dimension, however thin the cone.

The share equals the cone's probability under a standard normal. Hit-and-run chains draw from that
normal within the cone, and a normal fitted to them gives draws of known density. Bridge sampling
(Meng and Wong) compares the two. Its terms are bounded, unlike importance weights, and the chains are
independent of each other, so the standard error can be trusted.
"""

import math
from typing import NamedTuple

import numpy as np
import scipy

from teachd import tolerances
from teachd.belief.constraints import breaks, unit

CHAINS = 512
PARTICLES = 2 * CHAINS
# The first rounds learn the cone's shape, and leave the centre behind.
WARM_UP_CHAINS = (256, 256, PARTICLES, PARTICLES)
MOST_ROUNDS = 24
# A round passes over all axes once, and once more for every so many features.
SWEEP_FOR_EVERY = 4
# A step stops this much short of a plane, so that rounding cannot carry it across.
INSIDE = 0.9999
DRAWS_PER_ROUND = 4_096
RELATIVE_ERROR = 0.025


class Estimate(NamedTuple):
    fraction: float
    error: float
    particles: np.ndarray
    """Uniform unit vectors in the cone."""


class Normal(NamedTuple):
    mean: np.ndarray
    root: np.ndarray
    """Of the covariance, and triangular."""

    @classmethod
    def fitted(cls, points: np.ndarray) -> "Normal":
        """By QR, as squaring would lose a thin direction."""
        mean = points.mean(axis=0)
        return cls(mean, np.asarray(np.linalg.qr((points - mean) / math.sqrt(len(points)), mode="r")))

    def log_ratios(self, points: np.ndarray) -> np.ndarray:
        """The log of the standard normal's density over this one's."""
        standard = (points - self.mean) @ np.linalg.inv(self.root)
        exponents = np.einsum("ij,ij->i", standard, standard) - np.einsum("ij,ij->i", points, points)
        return exponents / 2 + np.log(np.abs(np.diag(self.root))).sum()


def rounding(rows: np.ndarray, inside: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """The analytic centre, and a basis (columns) in which the cone is about round there.

    None if floats cannot tell the cone's middle from its sides.
    """
    point = unit(inside) * math.sqrt(len(rows))
    for _ in range(500):
        if not breaks(-rows, point, tolerances.ON_PLANE).all():
            return None
        pressure = rows / (rows @ point)[:, None]
        basis = np.linalg.inv(np.linalg.qr(np.vstack([pressure, np.eye(len(point))]), mode="r"))
        newton = (pressure.sum(axis=0) - point) @ basis
        if (decrement := np.linalg.norm(newton)) < 0.1:
            return point, basis
        point = point + basis @ newton / (1 + decrement)
    return None


def _hit_and_run(
    rows: np.ndarray, points: np.ndarray, spread: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """A round of slice-sampling steps, along axes in which the cone is round. All chains share the axes."""
    count, width = points.shape
    columns = np.ascontiguousarray(unit(points).T)
    for _ in range(1 + width // SWEEP_FOR_EVERY):
        # A cone leaves length free, so that is redrawn.
        columns *= np.sqrt(rng.chisquare(width, count) / np.einsum("ij,ij->j", columns, columns))
        headings = unit(np.linalg.qr(rng.standard_normal((width, width)))[0] @ spread)
        columns += headings.T @ _steps(rows, columns, headings, rng)
    # Once in millions of steps, rounding carries a chain across a plane.
    return np.where((rows @ columns > 0).all(axis=0)[:, None], columns.T, points)


def _steps(
    rows: np.ndarray, columns: np.ndarray, headings: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """(headings, chains) how far each chain moves along each heading in turn.

    Only the distances to the planes are followed. Each in its own unit, they need no more than 32 bits.
    """
    heights = rows @ columns
    units = heights.mean(axis=1, keepdims=True)
    heights = np.maximum(heights / units, 1e-9).astype(np.float32)
    approach = (-rows @ headings.T / units).astype(np.float32)
    offsets, overlaps = headings @ columns, headings @ headings.T
    depths, shares = 2 * rng.standard_exponential(offsets.shape), rng.random(offsets.shape)
    steps, scratch = np.zeros_like(offsets), np.empty_like(heights)
    for turn, rates in enumerate(approach.T[:, :, None]):
        # The inverse of the distance to each plane, which is finite for a parallel one.
        closing = np.divide(rates, heights, out=scratch)
        offset = offsets[turn] + overlaps[turn] @ steps
        # The slice of a normal is a ball.
        reach = np.sqrt(offset * offset + depths[turn])
        low = np.maximum(INSIDE / closing.min(axis=0, initial=-1e-9), -reach - offset)
        high = np.minimum(INSIDE / closing.max(axis=0, initial=1e-9), reach - offset)
        steps[turn] = low + shares[turn] * (high - low)
        heights -= np.multiply(rates, steps[turn].astype(np.float32), out=scratch)
    return steps


def _bridge(of_chains: np.ndarray, of_hits: np.ndarray, draws: int) -> tuple[float, float]:
    """The probability and its relative error, from log ratios: (rounds, chains), and the draws that hit."""
    log_fraction, odds = float(np.median(of_chains)), math.log(of_chains.size / draws)
    for _ in range(50):
        from_draws = scipy.special.expit(of_hits - log_fraction + odds)
        from_chains = scipy.special.expit(log_fraction - of_chains - odds)
        step = math.log(from_draws.sum() / from_chains.sum())
        log_fraction += step
        if abs(step) < 1e-4:
            break
    by_chain = from_chains.mean(axis=0)
    variance = (
        by_chain.var() / by_chain.mean() ** 2 / CHAINS + from_draws @ from_draws / from_draws.sum() ** 2
    )
    return math.exp(log_fraction), math.sqrt(variance - 1 / draws)


def estimate(rows: np.ndarray, centre: np.ndarray, basis: np.ndarray, rng: np.random.Generator) -> Estimate:
    chains, normal = centre[None], Normal(centre, basis.T)
    for count in WARM_UP_CHAINS:
        chains = _hit_and_run(rows, np.repeat(chains, count // len(chains), axis=0), normal.root, rng)
        # Half of the chains fit the normal; it would flatter the ones that it was fitted to.
        normal = Normal.fitted(chains[count // 2 :])
    rounds, hits = [chains[:CHAINS]], np.zeros(0)
    for done in range(1, MOST_ROUNDS + 1):
        rounds.append(_hit_and_run(rows, rounds[-1], normal.root, rng))
        draws = normal.mean + rng.standard_normal((DRAWS_PER_ROUND, len(centre))) @ normal.root
        hits = np.append(hits, normal.log_ratios(draws[(rows @ draws.T > 0).all(axis=0)]))
        if len(hits):
            fraction, relative = _bridge(
                np.array([normal.log_ratios(r) for r in rounds]), hits, done * DRAWS_PER_ROUND
            )
            if relative < RELATIVE_ERROR:
                break
    return Estimate(min(fraction, 1.0), fraction * relative, unit(np.vstack([rounds[-1], chains[CHAINS:]])))
