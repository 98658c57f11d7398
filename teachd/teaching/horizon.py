"""What a horizon hides. A learner can draw nothing from a choice that comes after it."""

from itertools import accumulate

import numpy as np

from teachd import limits
from teachd.errors import DomainError
from teachd.mdp import routes
from teachd.mdp.chains import chain
from teachd.mdp.reach import leading_to
from teachd.mdp.robot import Robot


def cut_short(robot: Robot, starts: np.ndarray) -> np.ndarray:
    """Marks the starts from which the robot may still have a choice to make past the horizon."""
    if not robot.horizon:
        return np.zeros(len(starts), dtype=bool)
    return robot.cache.get(_hiding_a_choice, robot)[starts]


def refuse_endless_results(robot: Robot, starts: np.ndarray) -> None:
    """Refuse to write out the routes from these starts if a long horizon makes them too much together."""
    if not robot.horizon or robot.horizon * len(starts) <= limits.RESULT_ACTIONS:
        return
    runs = routes.walk(robot.graph, robot.policy, starts, robot.horizon, 0)
    if any(total > limits.RESULT_ACTIONS for total in accumulate(len(running) for running, _, _ in runs)):
        raise DomainError(
            f"{len(starts):,} routes of up to {robot.horizon:,} actions pass the limit of "
            f"{limits.RESULT_ACTIONS:,} actions in one result. Shorten the horizon, or ask for fewer.",
            "horizon",
        )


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
