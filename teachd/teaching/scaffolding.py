"""Feature scaffolding: teach two features against each other first, then three, and so on."""

import numpy as np

from teachd.belief.cones import Cones
from teachd.mdp.robot import Robot
from teachd.teaching.models import ONE_STEP, CounterfactualModel

FEWEST_SHOWN = 2


def masking_order(robot: Robot, seed: int) -> np.ndarray:
    """The features, by how often the candidates' one-step constraints mention them: rarest first."""
    return robot.cache.get(_rarest_first, robot, seed)


def _rarest_first(robot: Robot, seed: int) -> np.ndarray:
    cones = CounterfactualModel(ONE_STEP, seed=seed).cones(robot, robot.candidates, None)
    uses = np.bincount(cones.members, np.bincount(cones.index)[cones.cone_of_member], len(cones.rows))
    return np.argsort(uses @ (cones.rows != 0), kind="stable")


def involved(cones: Cones, news: np.ndarray) -> np.ndarray:
    """(cones, features) the features in each cone's rows that are news."""
    return cones.any((cones.rows != 0) & news[:, None])


def first_mask(features_involved: np.ndarray, order: np.ndarray) -> np.ndarray:
    """The largest mask that one of the cones fits under and, among those, the earliest in the order.

    A cone's own best mask is the first features that it does not involve, so no subsets are tried.
    """
    free = ~features_involved[:, order]
    size = min(free.sum(axis=1).max(), len(order) - FEWEST_SHOWN)
    masks = (free & (free.cumsum(axis=1) <= size))[free.sum(axis=1) >= size]
    return order[masks[(masks @ 2.0 ** -np.arange(len(order))).argmax()]]
