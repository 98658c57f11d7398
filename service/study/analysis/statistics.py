"""Estimates, tests and sample sizes. Each participant gives one number, or one row of numbers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special, stats

ALPHA = 0.05
POWER = 0.8
# A spread below this is rounding: the measures are shares, ratings and correlations.
NO_SPREAD = 1e-12


class Interval(NamedTuple):
    value: float
    low: float = np.nan
    high: float = np.nan


class Contrast(NamedTuple):
    """What cannot be computed is NaN, and `obstacle` says why."""

    difference: Interval
    g: Interval = Interval(np.nan)
    """Hedges's g: the difference in standard deviations between participants."""
    t: float = np.nan
    df: float = np.nan
    p: float = np.nan
    obstacle: str = ""


def contrast(groups: Sequence[np.ndarray], weights: Sequence[float]) -> Contrast:
    """A weighted sum of independent groups' means, by Welch's t. One group gives the paired test."""
    sizes, factors = np.array([len(group) for group in groups]), np.array(weights)
    if sizes.min() < 2:
        return Contrast(Interval(np.nan), obstacle="too few participants")
    value = round(float(factors @ [group.mean() for group in groups]), 12) + 0.0
    variances = np.array([group.var(ddof=1) for group in groups])
    if np.isnan(value):
        return Contrast(Interval(value), obstacle="a tier has no tests")
    if variances.max() < NO_SPREAD**2:
        return Contrast(Interval(value), obstacle="no variation")
    parts = factors**2 * variances / sizes
    error, df = np.sqrt(parts.sum()), parts.sum() ** 2 / (parts**2 / (sizes - 1)).sum()
    margin, t = stats.t.isf(ALPHA / 2, df) * error, value / error
    difference = Interval(value, value - margin, value + margin)
    return Contrast(difference, _hedges(t, df, error, variances, sizes), t, df, 2 * stats.t.sf(abs(t), df))


def _hedges(t: float, df: float, error: float, variances: np.ndarray, sizes: np.ndarray) -> Interval:
    """By the root of the mean variance. The interval holds the noncentralities that make `t` unsurprising."""
    spread_df = variances.sum() ** 2 / (variances**2 / (sizes - 1)).sum()
    unit = error / np.sqrt(variances.mean())
    low, high = special.nctdtrinc(df, [1 - ALPHA / 2, ALPHA / 2], t)
    return Interval(t * unit * (1 - 3 / (4 * spread_df - 1)), low * unit, high * unit)


def mean_interval(values: np.ndarray) -> Interval:
    return contrast([values], [1]).difference if len(values) != 1 else Interval(values[0])


def holm(p: Sequence[float]) -> np.ndarray:
    """Corrected for their number. A test that could not be made counts, and stays NaN."""
    order = np.argsort(p)
    stepped = np.maximum.accumulate(np.array(p)[order] * np.arange(len(p), 0, -1))
    return np.minimum(stepped, 1)[np.argsort(order)]


class Omnibus(NamedTuple):
    statistic: float
    df: tuple[float, ...]
    p: float
    size: float
    """Partial eta squared for F, epsilon squared for H, and the rank-biserial correlation for U."""


def mixed_anova(groups: Sequence[np.ndarray]) -> dict[str, Omnibus]:
    """Each group is (people, levels). Effects within people have Greenhouse and Geisser's correction."""
    scores = np.vstack(groups)
    (people, levels), spare = scores.shape, len(scores) - len(groups)
    cells = np.vstack([np.broadcast_to(group.mean(axis=0), group.shape) for group in groups])
    own, cell_means = scores.mean(axis=1, keepdims=True), cells.mean(axis=1, keepdims=True)
    shape, residual = scores.mean(axis=0) - scores.mean(), scores - cells - own + cell_means
    products = residual.T @ residual
    within = np.trace(products)
    df = within**2 / (products**2).sum() if within > NO_SPREAD else levels - 1
    between = ((cell_means - scores.mean()) ** 2).sum(), ((own - cell_means) ** 2).sum()
    return {
        "between": _f(*between, len(groups) - 1, spare),
        "within": _f(people * shape @ shape, within, df, df * spare),
        "interaction": _f(
            ((cells - cell_means - shape) ** 2).sum(), within, df * (len(groups) - 1), df * spare
        ),
    }


def _f(effect: float, error: float, df: float, error_df: float) -> Omnibus:
    if not (error > NO_SPREAD and df):
        return Omnibus(np.nan, (df, error_df), np.nan, np.nan)
    ratio = (effect / df) / (error / error_df)
    return Omnibus(ratio, (df, error_df), stats.f.sf(ratio, df, error_df), effect / (effect + error))


def mann_whitney(one: np.ndarray, other: np.ndarray) -> Omnibus:
    if not np.ptp(np.concatenate([one, other])):
        return Omnibus(np.nan, (), np.nan, np.nan)
    u, p = stats.mannwhitneyu(one, other)
    return Omnibus(u, (), p, 2 * u / (len(one) * len(other)) - 1)


def kruskal_wallis(groups: Sequence[np.ndarray]) -> Omnibus:
    pooled = np.concatenate(groups)
    h, p = stats.kruskal(*groups) if np.ptp(pooled) else (np.nan, np.nan)
    return Omnibus(h, (len(groups) - 1,), p, h / (len(pooled) - 1))


def people_per_arm(d: float, arms: int = 2, tests: int = 1, most: int = 5_000) -> int | None:
    """For POWER to find `d` standard deviations between two halves of the arms, as one of so many tests."""
    sizes = np.arange(2, most + 1)
    df, centre = arms * (sizes - 1), abs(d) * np.sqrt(arms * sizes) / 2
    enough = stats.nct.sf(stats.t.isf(ALPHA / tests / 2, df), df, np.minimum(centre, 30)) >= POWER
    return int(sizes[enough.argmax()]) if enough.any() else None
