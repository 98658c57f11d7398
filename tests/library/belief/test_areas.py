import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teachd.belief.cones import Cones
from teachd.belief.constraints import tidy
from teachd.belief.revision import belief_of

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
small_rows = st.lists(st.tuples(*[st.integers(-4, 4)] * 3), min_size=1, max_size=7).map(
    lambda rows: np.array(rows, float)
)


def rotation(seed, size=3):
    return np.linalg.qr(np.random.default_rng(seed).normal(size=(size, size)))[0]


def lune(angle):
    return [[0, 1, 0], [math.sin(angle), -math.cos(angle), 0]]


def fraction(rows):
    belief = belief_of(np.array(rows, float).reshape(-1, 3))
    return belief.fraction if belief else 0


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
@pytest.mark.parametrize(
    ("rows", "share"),
    [
        ([], 1),
        ([[0, 0, 0]], 1),
        ([[0, 0, -1]], 1 / 2),
        (lune(1), 1 / (2 * math.pi)),
        (lune(3), 3 / (2 * math.pi)),
        (np.eye(3), 1 / 8),
        ([[1, -1, 0], [0, 1, -1], [0, 0, 1]], 1 / 48),
        (lune(1e-9), 1e-9 / (2 * math.pi)),
        ([[1, 0, 0], [-1, 0, 0]], 0),
        ([[1, 0, 0], [0, 1, 0], [-1, -1, 0]], 0),
        ([*np.eye(3), [-1, -1, -1]], 0),
    ],
)
def test_closed_forms_in_any_orientation(rows, share, seed):
    rows = np.array(rows, float).reshape(-1, 3) @ (np.eye(3) if seed is None else rotation(seed))
    assert fraction(rows) == pytest.approx(share, rel=1e-5 if share < 1e-6 else 1e-12, abs=0)


def test_two_features_are_arcs():
    assert belief_of(np.array(lune(1))[:, :2]).fraction == pytest.approx(1 / (2 * math.pi))


def test_a_many_sided_cone_approaches_its_cap():
    turns = np.linspace(0, 2 * math.pi, 1000, endpoint=False)
    belief = belief_of(np.column_stack([np.cos(turns), np.sin(turns), np.ones(1000)]))
    assert len(belief.rows) == 1000
    assert belief.fraction == pytest.approx((1 - math.cos(math.pi / 4)) / 2, rel=1e-5)


@seeded
@given(small_rows, st.randoms(use_true_random=False))
def test_scale_and_order_change_nothing(rows, random):
    other = np.array(
        [row * random.choice([1e-8, 0.3, 7, 1e8]) for row in random.sample(list(rows), len(rows))]
    )
    first, second = belief_of(rows), belief_of(other)
    assert (first is None) == (second is None)
    if first:
        assert (first.rows.tolist(), first.fraction) == (second.rows.tolist(), second.fraction)


@seeded
@given(small_rows, st.tuples(*[st.integers(-4, 4)] * 3).filter(any))
def test_a_cut_and_its_opposite_share_the_area(rows, cut):
    assert fraction([*rows, cut]) + fraction([*rows, np.negative(cut)]) == pytest.approx(
        fraction(rows), abs=1e-13
    )


@seeded
@given(small_rows)
def test_every_kept_constraint_is_needed_and_they_suffice(rows):
    if belief := belief_of(rows):
        assert fraction(belief.rows) == pytest.approx(belief.fraction, abs=1e-13)
        assert not belief.cuts(rows).any()
        for left_out in range(len(belief.rows)):
            assert fraction(np.delete(belief.rows, left_out, axis=0)) > belief.fraction + 1e-9


@seeded
@given(small_rows)
def test_rays_lie_in_their_cone_and_span_it(rows):
    rows = rows[rows.any(axis=1)]
    if belief := belief_of(rows):
        _, rays = Cones.of(1, np.zeros(len(rows), int), rows).rays()
        assert (rows @ rays.T > -1e-12).all()
        probes = np.random.default_rng(0).normal(size=(200, 3))
        assert ((probes @ rays.T < 0).any(axis=1) == belief.cuts(probes)).all()


def test_the_outline_runs_anticlockwise_through_the_corners():
    belief = belief_of(np.eye(3) @ rotation(5))
    outline = belief.outline()
    assert len(outline) == 3
    assert np.linalg.det(outline) == pytest.approx(1)


@pytest.mark.parametrize("rows", [np.eye(3) @ rotation(1), lune(1e-9), [[0, 0, 1]]])
def test_samples_are_uniform(rows):
    belief = belief_of(np.array(rows, float))
    points = belief.sample(20_000, np.random.default_rng(0))
    cuts = np.random.default_rng(1).normal(size=(20, 3))
    assert (belief.rows @ points.T >= 0).all()
    assert (cuts @ points.T > 0).mean(axis=1) == pytest.approx(belief.shares(Cones.each(cuts)), abs=0.015)


def test_spreading_works_on_a_billionth_of_the_sphere():
    side = math.sqrt(math.pi * 1e-9)
    belief = belief_of(np.array([[1, 0, side], [-1, 0, side], [0, 1, side], [0, -1, side]]) @ rotation(2))
    points = belief.spread(8, seed=0)
    assert belief.fraction == pytest.approx(1e-9, rel=1e-5)
    assert (belief.rows @ points.T >= 0).all()
    assert min(np.linalg.norm(a - b) for n, a in enumerate(points) for b in points[:n]) > side / 2


def test_constraints_come_out_as_small_whole_numbers():
    rows = tidy(np.array([[0.3, 0.6, -0.1], [-3e8, 0, 6e8], [1, math.pi, 0]]))
    assert rows.tolist() == [[3, 6, -1], [-1, 0, 2], [1 / math.pi, 1, 0]]
