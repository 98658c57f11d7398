"""What a domain looks like to someone who has been told its rules and no more."""

from dataclasses import dataclass

import numpy as np

from teachd.learners.choices import Scenes
from teachd.learners.runs import likeliest_outcomes
from teachd.mdp.domain import Domain
from teachd.mdp.robot import Robot

# What is met more often on a route is expected to weigh less each time: by this power of how often.
RARITY = 0.75
# Every feature adds this share of an action's count to a typical route, so that none has a scale of 0.
LEAST_TYPICAL = 0.05


@dataclass(frozen=True)
class Impression:
    amounts: np.ndarray
    """What an action counts of each feature, when it counts any."""
    usual: np.ndarray
    """What a route counts of each feature, when it counts any."""
    counts: np.ndarray
    """What a typical route collects."""
    length: float
    """A typical route's number of actions."""
    sizes: np.ndarray
    """How large each weight is expected to be, up to a common factor."""
    endings: np.ndarray
    """Marks the features that count only as an episode ends."""
    boons: np.ndarray
    """Marks the features whose actions earn more than the usual action does."""

    def of_scenes(self, robot: Robot, starts: np.ndarray) -> Scenes:
        return Scenes(robot, starts, self.boons)


def impression_of(domain: Domain) -> Impression:
    return domain.cache.get(_impression, domain)


def _impression(domain: Domain) -> Impression:
    robot = domain.example()
    graph, counted = robot.graph, np.abs(robot.features)
    amounts = _mean_where_counted(counted, np.ones(len(robot.weights)))
    collected = robot.counts.sizes[robot.candidates]
    how_often = (_mean_where_counted(collected, amounts) / amounts).clip(1)
    counts = collected.sum(axis=0) / max(len(collected), 1) + LEAST_TYPICAL * amounts
    length = float(robot.lengths[robot.candidates].mean()) if len(collected) else 1.0
    may_end = graph.ahead(robot.world.mdp.terminal.astype(float)) > 0
    endings = counted[may_end].any(axis=0) & ~counted[~may_end].any(axis=0)
    sizes = 1 / (amounts * how_often**RARITY)
    # An ending is set against all that a typical route costs.
    sizes[endings] *= (sizes @ (counts * ~endings)) or 1
    return Impression(amounts, amounts * how_often, counts, length, sizes, endings, _boons(robot))


def _mean_where_counted(counts: np.ndarray, otherwise: np.ndarray) -> np.ndarray:
    times = np.count_nonzero(counts, axis=0)
    return np.where(times > 0, counts.sum(axis=0) / times.clip(1), otherwise)


def _boons(robot: Robot) -> np.ndarray:
    pairs = np.arange(len(robot.features))
    moving = robot.features[likeliest_outcomes(robot.graph, pairs) != robot.graph.source]
    rewards = moving @ robot.weights
    return np.array(
        [column.any() and np.median(rewards[column != 0]) > np.median(rewards) for column in moving.T]
    )
