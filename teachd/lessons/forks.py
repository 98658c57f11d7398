"""Forks: the places where one other action would make a different route. They cost no planning."""

from typing import NamedTuple

import numpy as np

from teachd.belief.constraints import scaled
from teachd.learners.runs import comes_straight_back
from teachd.mdp.reach import leading_to
from teachd.mdp.robot import Robot
from teachd.ragged import distinct, fingerprints
from teachd.teaching import differences


class Forks(NamedTuple):
    rows: np.ndarray
    """The distinct constraints that forks show, with a largest entry of size 1."""
    pairs: np.ndarray
    """Each fork's other action."""
    row_of_fork: np.ndarray


def forks_of(robot: Robot) -> Forks:
    return robot.cache.get(_forks, robot)


def _forks(robot: Robot) -> Forks:
    _, pairs, rows = differences.deviations(robot, np.flatnonzero(robot.policy >= 0))
    wrong = ~robot.optimal[pairs] & ~comes_straight_back(robot, pairs)
    rows = scaled(rows[wrong])
    first, row_of_fork = distinct(fingerprints(rows)) if len(rows) else (pairs[:0], pairs[:0])
    return Forks(rows[first], pairs[wrong], row_of_fork)


def passing(robot: Robot, pairs: np.ndarray) -> np.ndarray:
    """Marks the candidates whose route may pass the state of one of these pairs."""
    graph, acting = robot.graph, np.flatnonzero(robot.policy >= 0)
    which, target, _ = graph.outcomes(robot.policy[acting])
    forks = np.bincount(graph.source[pairs], minlength=graph.state_count) > 0
    # Under chance nearly every state may be passed, so a fork that is itself a start is all that counts.
    if graph.chances is not None and forks[robot.candidates].any():
        return forks[robot.candidates]
    return leading_to(acting[which], target, forks, robot.horizon)[robot.candidates]
