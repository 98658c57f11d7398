import math

import numpy as np
import pytest
from scipy.optimize import linprog

from teachd.belief.revision import belief_of


def ordered(size):
    """w1 >= w2 >= ... >= 0, and its share of the sphere."""
    return np.eye(size) - np.eye(size, k=1), 1 / (2**size * math.factorial(size))


def rotation(size):
    return np.linalg.qr(np.random.default_rng(size).normal(size=(size, size)))[0]


@pytest.mark.parametrize("size", [*range(4, 13), 16])
def test_the_ordered_cone_within_a_tenth(size):
    rows, share = ordered(size)
    assert belief_of(rows).fraction == pytest.approx(share, rel=0.1)


@pytest.mark.parametrize("size", [4, 8])
def test_the_stated_error_covers_the_truth_as_often_as_it_should(size):
    rows, share = ordered(size)
    beliefs = [belief_of(rows, seed) for seed in range(100)]
    misses = np.array([abs(belief.fraction - share) / belief.error for belief in beliefs])
    assert 0.55 <= (misses < 1).mean() <= 0.81
    assert (misses < 2).mean() >= 0.89


@pytest.mark.parametrize("angle", [1, 1e-4, 1e-9])
def test_thin_wedges(angle):
    rows = np.array([[0, 1], [math.sin(angle), -math.cos(angle)]]) @ rotation(8)[:2]
    assert belief_of(rows).fraction == pytest.approx(angle / (2 * math.pi), rel=0.1)


def test_a_cone_of_many_sides_against_counting():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(60, 5)) + 3 * np.eye(5)[0]
    counted = (rows @ rng.normal(size=(5, 400_000)) > 0).all(axis=0).mean()
    assert belief_of(rows).fraction == pytest.approx(counted, rel=0.1)


def test_a_flat_cone_is_no_belief():
    rows = rotation(6)[:2]
    assert belief_of(np.vstack([rows, -rows.sum(axis=0)])) is None


def test_idle_constraints_are_dropped_and_change_nothing():
    rows, _ = ordered(6)
    plain, padded = belief_of(rows), belief_of(np.vstack([np.eye(6), 3 * rows[::-1]]))
    assert (padded.rows.tolist(), padded.fraction) == (plain.rows.tolist(), plain.fraction)


def test_a_cut_that_no_sample_sees_is_still_news():
    belief = belief_of(np.eye(8))
    corner = np.array([[-1e-6, 1, 1, 1, 1, 1, 1, 1]])
    assert (belief.particles @ corner[0] > 0).all()
    assert belief.cuts(np.vstack([corner, np.abs(corner)])).tolist() == [True, False]
    witness = belief.witness(corner[0])
    assert witness @ corner[0] < 0 < witness.min()


@pytest.mark.parametrize("seed", range(5))
def test_many_rows_at_once_are_judged_as_a_linear_program_does(seed):
    rng = np.random.default_rng(seed)
    belief = belief_of(rng.normal(size=(9, 5)) + 2)
    rows = rng.uniform(-0.2, 1, (150, len(belief.rows))) @ belief.rows
    least = [linprog(row, -belief.rows, np.zeros(len(belief.rows)), bounds=(-1, 1)).fun for row in rows]
    assert belief.cuts(rows).tolist() == [value < -1e-9 for value in least]
    assert 0 < belief.cuts(rows).sum() < len(rows)
