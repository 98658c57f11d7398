"""What a horizon hides. A learner can draw nothing from a choice that comes after it."""

import numpy as np

from teachd.mdp import routes
from teachd.mdp.chains import chain
from teachd.mdp.reach import leading_to
from teachd.mdp.robot import Robot


def cut_short(robot: Robot, starts: np.ndarray) -> np.ndarray:
    """Marks the starts from which the robot may still have a choice to make past the horizon."""
    if not robot.horizon:
        return np.zeros(len(starts), dtype=bool)
    return robot.cache.get(_hiding_a_choice, robot)[starts]


def _hiding_a_choice(robot: Robot) -> np.ndarray:
    assert robot.horizon
    graph, steps = robot.graph, chain(robot.graph, robot.policy)
    choosing = np.bincount(graph.source[robot.usable], minlength=graph.state_count) > 1
    source, target = steps.nonzero()
    hiding = leading_to(source, target, choosing)
    for _ in range(robot.horizon):
        hiding, before = steps @ hiding > 0, hiding
        if (hiding == before).all():
            break
    if graph.chances is None:
        # A route that has closed its loop has nothing more to show.
        states = np.arange(graph.state_count)
        hiding &= routes.lengths(graph, robot.policy, states, None, 0, robot.horizon + 1) > robot.horizon
    return hiding
