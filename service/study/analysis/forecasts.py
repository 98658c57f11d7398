"""How well `p_person` and `p_correct` foretold the answers."""

from typing import NamedTuple

import numpy as np

from service.study.analysis.sample import Sample
from service.study.analysis.statistics import Interval, mean_interval

# `p_correct` is often exactly 0 or 1, where one miss would make the log loss infinite.
LEAST_CHANCE = 0.01
BINS = 5
CONSTANT = "the others' share of best routes"


class Score(NamedTuple):
    forecast: str
    log_loss: Interval
    brier: float
    gain: Interval
    """Log loss saved against the constant forecast."""


def _column(sample: Sample, name: str) -> np.ndarray:
    """(people, tests), with NaN where the files have no value."""
    return np.array([[answer[name] for answer in person.answers] for person in sample.people], dtype=float)


def scores_of(sample: Sample) -> list[Score]:
    """The constant for each participant comes from the others, so that it too is a forecast."""
    if len(sample.people) < 2:
        return []
    right = _column(sample, "optimal")
    shares = right.mean(axis=1, keepdims=True)
    chances = {name: _column(sample, name) for name in ("p_person", "p_correct")}
    chances[CONSTANT] = np.broadcast_to((shares.sum() - shares) / (len(shares) - 1), right.shape)
    losses = {
        name: -np.log(np.clip(np.where(right, chance, 1 - chance), LEAST_CHANCE, 1 - LEAST_CHANCE)).mean(
            axis=1
        )
        for name, chance in chances.items()
        if not np.isnan(chance).any()
    }
    return [
        Score(
            name,
            mean_interval(loss),
            ((chances[name] - right) ** 2).mean(),
            mean_interval(losses[CONSTANT] - loss),
        )
        for name, loss in losses.items()
    ]


def calibration(sample: Sample) -> list[tuple[float, float, int]]:
    """For each band of `p_person`: its mean, the share of best routes, and the number of answers."""
    chance, right = _column(sample, "p_person").ravel(), _column(sample, "optimal").ravel()
    if np.isnan(chance).any():
        return []
    band = np.minimum(chance.round(6) * BINS, BINS - 1).astype(int)
    return [
        (chance[band == n].mean(), right[band == n].mean(), int((band == n).sum())) for n in np.unique(band)
    ]
