"""The particle filter of Lee, Simmons and Admoni (2024), written from a description of it, as a baseline.

It is for three features. A constraint c says c . w >= 0, and is not scaled to unit length.
"""

import copy

import numpy as np
from scipy import special

PARTICLES, FEWEST, MOST = 200, 20, 1_000
RESET_BELOW, PERMITTED_SHARE, RESET_POINTS = 0.001, 0.698, 50
# KLD resampling: the error allowed, and the normal quantile for a chance of 0.01 of passing it.
EPSILON, QUANTILE = 0.15, 2.326
# 406 cells of equal area, in bands from pole to pole.
BAND_CELLS = np.array([3, 9, 15, 20, 24, 30, 30, 36, 36, 36, 36, 30, 30, 24, 20, 15, 9, 3])
FIRST_CELLS = np.append(0, np.cumsum(BAND_CELLS))


def on_sphere(polar, azimuth):
    return np.column_stack([np.sin(polar) * np.cos(azimuth), np.sin(polar) * np.sin(azimuth), np.cos(polar)])


def angles(points):
    return np.arccos(points[:, 2].clip(-1, 1)), np.arctan2(points[:, 1], points[:, 0]) % (2 * np.pi)


def rings(count):
    """About so many evenly spread points, by Deserno's rule."""
    area = 4 * np.pi / count
    ring_count = round(np.pi / area**0.5)
    points = []
    for polar in np.pi * (np.arange(ring_count) + 0.5) / ring_count:
        size = round(2 * np.pi * np.sin(polar) * np.pi / ring_count / area)
        points.append(on_sphere(np.full(size, polar), 2 * np.pi * np.arange(size) / size))
    return np.vstack(points)


def cells(points):
    band = np.searchsorted(FIRST_CELLS[1:-1], (1 - points[:, 2]) / 2 * FIRST_CELLS[-1], side="right")
    return (
        FIRST_CELLS[band]
        + (angles(points)[1] / (2 * np.pi) * BAND_CELLS[band]).astype(int) % BAND_CELLS[band]
    )


def enough(occupied):
    """The particles that KLD resampling wants, once so many cells are hit."""
    degrees = np.maximum(occupied - 1, 1)
    share = 2 / (9 * degrees)
    wanted = degrees / (2 * EPSILON) * (1 - share + QUANTILE * np.sqrt(share)) ** 3
    return np.where(occupied > 1, wanted, FEWEST).clip(FEWEST, MOST)


def farthest(points, count):
    chosen, gaps = [0], np.full(len(points), np.inf)
    while len(chosen) < min(count, len(points)):
        gaps = np.minimum(gaps, np.linalg.norm(points - points[chosen[-1]], axis=1))
        chosen.append(int(gaps.argmax()))
    return points[chosen]


class ParticleFilter:
    def __init__(self, rng, kappa=2.0, stepped=False):
        """`stepped` is the likelihood that the authors used until December 2023."""
        self.rng, self.kappa, self.stepped = rng, kappa, stepped
        self._place(rings(PARTICLES))

    def _place(self, points):
        self.points, self.weights = points, np.full(len(points), 1 / len(points))

    def likelihood(self, row):
        heights = self.points @ row
        tail = np.exp(self.kappa * np.minimum(heights, 0))
        return np.where(heights >= 0, 0.12779, 0.04388 * tail) if self.stepped else 0.1111 * tail

    def update(self, rows):
        before = self.points
        for row in np.array(rows, dtype=float):
            self.weights = self.weights * self.likelihood(row)
            if self.weights.sum() < RESET_BELOW:
                self.reset(row, before)
                continue
            self.weights /= self.weights.sum()
            if 1 / (self.weights @ self.weights) < len(self.points) / 2:
                self._place(self._jittered(self._resampled(self.points, self.weights)))
        return self

    def _resampled(self, points, weights):
        count = len(points)
        ticks = (np.arange(count) + self.rng.random((MOST // count + 2, 1))) / count
        drawn = self.rng.permuted(np.cumsum(weights).searchsorted(ticks).clip(max=count - 1), axis=1).ravel()
        new_cell = np.zeros(len(drawn))
        new_cell[np.unique(cells(points)[drawn], return_index=True)[1]] = 1
        return points[drawn[: np.argmax(np.arange(1, len(drawn) + 1) > enough(np.cumsum(new_cell))) + 1]]

    def _jittered(self, points):
        polar, azimuth = angles(points)
        gaps, span = np.diff(np.sort(azimuth)), np.ptp(azimuth)
        distinct = gaps[gaps > 1e-5]
        even = len(distinct) and distinct.std() < 0.01 and azimuth.std() > 1
        widest = 2 * np.pi if even else max(gaps.max(), min(span, 2 * np.pi - span))
        noise = self.rng.standard_normal((2, len(points))) / len(points) ** 0.5
        return on_sphere(polar + np.ptp(polar) * noise[0], azimuth + widest * noise[1])

    def reset(self, row, kept):
        normal, spread = row / np.linalg.norm(row), rings(2 * RESET_POINTS)
        pooled = np.vstack([self.points, spread[spread @ normal >= 0]])
        count = len(self._resampled(pooled, np.full(len(pooled), 1 / len(pooled))))
        permitted = self.rng.random(int(np.ceil(PERMITTED_SHARE * count)))
        tail = self.rng.uniform(np.exp(-2), 1, int(np.ceil((1 - PERMITTED_SHARE) * count)))
        heights = np.append(permitted, np.log(tail) / 2)
        around_z = on_sphere(np.arccos(heights), self.rng.uniform(0, 2 * np.pi, len(heights)))
        self._place(np.vstack([kept, around_z @ np.vstack([np.linalg.svd(normal[None])[2][1:], normal])]))

    def entropy(self):
        return special.entr(np.bincount(cells(self.points), self.weights)).sum()

    def after(self, rows):
        """An updated copy, with random numbers of its own."""
        return copy.deepcopy(self).update(rows)

    def gain(self, rows):
        return self.entropy() - self.after(rows).entropy()
