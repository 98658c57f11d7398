"""The whole fit: the likeliest weights, all that do as well, and whether any explain the robot."""

from typing import NamedTuple

import numpy as np

from teachd import progress
from teachd.cache import Cache
from teachd.fitting.choices import Choices
from teachd.fitting.likelihood import likeliest_weights
from teachd.fitting.middle import middle_of
from teachd.fitting.policies import learned_part
from teachd.fitting.q_values import corrected, implied_weights
from teachd.fitting.ranges import Region
from teachd.fitting.verdict import Account
from teachd.mdp.observed import Sightings
from teachd.mdp.robot import robot_of

# Some dozens of plans on more pairs than this take over a second.
SLOW_TO_FIT_PAIRS = 50_000
# A policy with this share of optimal choices has no unlearned part to leave out.
WELL_LEARNED = 0.9
# Rounding moves a weight by less than this share.
SAME_WEIGHT = 0.1


class Fit(NamedTuple):
    weights: np.ndarray
    unit: int
    """The feature whose weight is 1 or -1."""
    ranges: np.ndarray
    """(features, 2) in the units of `weights`."""
    open: np.ndarray
    """Marks the features whose range lacks a bound, and the unit if even its sign is not settled."""
    from_values: np.ndarray
    """Marks the weights that a Q-table's values settle, however wide the range of its choices."""
    account: Account
    doubt: str | None
    """Why no linear reward explains the robot, if none does."""
    states_left_out: int = 0
    """Those of a policy from which it never arrives."""


def fit_weights(sightings: list[Sightings], prior: np.ndarray, cache: Cache) -> Fit:
    if sum(len(seen.world.mdp.action) for seen in sightings) > SLOW_TO_FIT_PAIRS:
        progress.expect_long()
    learned = learned_part(sightings)
    left_out = sum(
        len(whole.policy) - len(part.policy) for whole, part in zip(sightings, learned, strict=True)
    )
    # With a discount, never arriving may be the best that a robot can do.
    if left_out and sightings[0].world.mdp.graph.discount < 1:
        whole = _fit(sightings, prior, cache)
        if whole.account.choice_shares[0] >= WELL_LEARNED:
            return whole
    return _fit(learned, prior, cache)._replace(states_left_out=left_out)


def _fit(sightings: list[Sightings], prior: np.ndarray, cache: Cache) -> Fit:
    choices = Choices(sightings, prior)
    implied = implied_weights(sightings)
    region = Region(choices, corrected(likeliest_weights(choices), implied, choices))
    ranges = region.ranges()
    weights = middle_of(region, ranges, implied, cache)
    account = Account(sightings, [robot_of(seen.world, weights, None, cache) for seen in sightings])
    from_values = np.isclose(weights * abs(implied[region.unit]), implied, rtol=SAME_WEIGHT, atol=0)
    left_open = np.isinf(ranges).any(axis=1)
    left_open[region.unit] = region.sign_is_open()
    ranges *= region.factors[:, None]
    return Fit(
        weights, region.unit, ranges, left_open & ~from_values, from_values, account, account.doubt(choices)
    )
