"""Weights that bring out a scene's other routes. They say which routes there are, not how likely."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from teachd.mdp.robot import OtherPlans, Robot
from teachd.ragged import run_starts, spans

# A weight times this is ignored. It only makes the worst of some otherwise equal routes come out best.
IGNORED = -1e-7
# What a probe multiplies one of the robot's weights by. The first matter most, and large scenes get no more.
FACTORS = [0.02, 4, 0.35, 25, IGNORED]
# An instance is planned under as many probes as fit this many pairs, within these bounds.
PLANNED_PAIRS, FEWEST, MOST = 150_000, 4, 32
# A plan under chance costs about this many plans without.
CHANCE_COST = 5
SCREENS = 384
SAMPLE_STARTS, SAMPLE_PAIRS = 500, 60_000


def plans_in(robot: Robot, instances: np.ndarray) -> Iterable[OtherPlans]:
    """The probes' plans. A history's scenes come one at a time, so those of a single instance are kept."""
    if len(instances) == 1:
        return robot.cache.get(_listed_plans, robot, instances)
    return robot.plan_under(*_to_plan(robot, instances))


def _listed_plans(robot: Robot, instances: np.ndarray) -> list[OtherPlans]:
    return list(robot.plan_under(*_to_plan(robot, instances)))


def _to_plan(robot: Robot, instances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each instance, repeated, beside its probes: the robot's weights with one of them changed."""
    width, graph = len(robot.weights), robot.graph
    sizes = np.where(robot.weights == 0, -np.abs(robot.weights).max() / 4, robot.weights)
    alone = np.tile(np.eye(width, dtype=bool), (len(FACTORS), 1))
    probes = np.where(alone, np.repeat(FACTORS, width)[:, None] * sizes, robot.weights)
    pairs = np.diff(graph.pair_bounds)[instances] * (1 if graph.chances is None else CHANCE_COST)
    wanted = np.arange(len(probes)) < np.clip(PLANNED_PAIRS // pairs, FEWEST, MOST)[:, None]
    wanted[:, -width:] &= ~_only_costs(robot, instances)
    places, chosen = np.nonzero(wanted)
    return instances[places], probes[chosen]


def affordable_sample(robot: Robot, allowed: np.ndarray, seed: int) -> np.ndarray:
    """The places of some allowed candidates, drawn evenly from as many instances as can be planned."""
    rng, graph = np.random.default_rng(seed), robot.graph
    instances = graph.instance_of(robot.candidates)
    order = rng.permutation(np.unique(instances[allowed]))
    pairs = np.diff(graph.pair_bounds)[order]
    places = np.flatnonzero(allowed & np.isin(instances, order[np.cumsum(pairs) - pairs < SAMPLE_PAIRS]))
    return np.sort(places[np.argsort(rng.random(len(allowed))[places])[:SAMPLE_STARTS]])


def _only_costs(robot: Robot, instances: np.ndarray) -> np.ndarray:
    """(instances, features) whether the feature is all that some action costs. Ignored, it lets loops pay."""
    which, pairs = spans(robot.graph.pair_bounds, instances)
    terms = robot.features[pairs] * robot.weights
    only = (terms < 0) & (terms.sum(axis=1, keepdims=True) >= terms)
    return np.logical_or.reduceat(only, np.flatnonzero(run_starts(which)))


def to_screen(weights: np.ndarray) -> np.ndarray:
    """Weights from very near these to far off, some with a feature ignored."""
    factors, offsets = _screens(len(weights))
    return weights * factors + (weights == 0) * offsets * np.abs(weights).max()


@lru_cache
def _screens(width: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    offsets = rng.standard_normal((SCREENS, width)) * np.geomspace(0.03, 2, SCREENS)[:, None]
    ignored = rng.random((SCREENS, width)) < 0.5 / width
    return np.exp(offsets) * np.where(ignored, IGNORED, 1), offsets
