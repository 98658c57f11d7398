"""How much each cone would teach: bits, log2 of the belief before over after."""

import numpy as np

from teachd import progress
from teachd.belief.belief import Belief
from teachd.belief.cones import Cones
from teachd.belief.constraints import unit
from teachd.belief.estimated_belief import THIN
from teachd.belief.revision import belief_of, has_area
from teachd.mdp.robot import Robot
from teachd.teaching.knowledge import false_rows

# Gains this close, in bits, are equal.
EQUAL_GAIN = 1e-9
# So many of the thinnest-looking cones are measured properly, if they look at most NEAR times the thinnest.
FINALISTS = 4
NEAR = 1.5
RANKING_PARTICLES = 256


def gains(belief: Belief, cones: Cones, robot: Robot, seed: int, find_best: bool) -> np.ndarray:
    """For each distinct cone. It is infinite for one that contradicts the belief."""
    shares = belief.shares(cones)
    thin = np.flatnonzero(belief.too_small_to_rank(shares))
    if len(thin) and false_rows(belief.rows, robot.weights).any():
        thin = thin[[has_area(np.vstack([belief.rows, cones.rows_of(cone)])) for cone in thin]]
    if len(thin):
        shares[thin] = _thin_shares(belief, [cones.rows_of(c) for c in thin], robot, seed, find_best)
    with np.errstate(divide="ignore"):
        return -np.log2(shares)


def _thin_shares(
    belief: Belief, cones: list[np.ndarray], robot: Robot, seed: int, find_best: bool
) -> np.ndarray:
    """Rank cones that few particles hit by how far they reach from the true weights towards each particle."""
    particles, anchor = belief.sample(RANKING_PARTICLES, np.random.default_rng(seed)), unit(robot.weights)
    shares = np.zeros(len(cones))
    for number, rows in enumerate(cones):
        progress.report(number / len(cones))
        overshoot = 1 - (rows / np.maximum(rows @ anchor, 1e-12)[:, None] @ particles.T).min(axis=0)
        shares[number] = max((np.maximum(overshoot, 1) ** (1.0 - len(anchor))).mean(), 1e-200)
    if not find_best or len(cones) == 1:
        return np.minimum(shares, THIN)
    finalists = np.argsort(shares, kind="stable")[:FINALISTS]
    finalists = finalists[shares[finalists] <= NEAR * shares.min()]
    after = [belief_of(np.vstack([belief.rows, cones[number]]), seed, robot.cache) for number in finalists]
    measured = np.array([one.fraction / belief.fraction if one else 0.0 for one in after])
    shares = np.maximum(np.minimum(shares, THIN), 1.01 * measured.min())
    shares[finalists] = measured
    return shares


def gain(before: Belief, after: Belief) -> float:
    """The bits learned from one belief to a smaller one."""
    return float(np.log2(1 / before.share_left(after)))
