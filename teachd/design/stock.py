"""What scenes have to offer: each choice that the robot makes in them, with its plainest start."""

from typing import NamedTuple

import numpy as np

from teachd.belief.constraints import scaled, tidy, touches, unit
from teachd.design.corridors import arm_pairs, corridors
from teachd.design.gallery import Gallery, robot_among
from teachd.design.kit import Kit, Mark
from teachd.design.proof import is_row
from teachd.mdp import routes
from teachd.mdp.robot import Robot
from teachd.mdp.world import Scenario
from teachd.teaching import differences

# Constraints that agree to this many digits are one.
DIGITS = 10
# A whole number beyond this is no easier to hold in mind than a decimal.
LARGEST_SIMPLE = 40


class Point(NamedTuple):
    """A constraint, and a scene in which the robot's first action shows it."""

    row: np.ndarray
    scene: Scenario
    looks: tuple[int, ...]
    """The scene's marks, cells and hidden marks."""
    idle: bool
    """The route that it rules out only wastes an action, and is no second way."""

    def is_tie(self, weights: np.ndarray) -> bool:
        return bool(touches(self.row, weights))

    def slack(self, weights: np.ndarray) -> float:
        """How far the true weights lie inside the constraint."""
        return float(unit(self.row) @ unit(weights))

    @property
    def effort(self) -> int:
        """How hard it is to take in: 1 for one of something against some steps, then more for more."""
        sizes = np.abs(self.row[self.row != 0])
        is_simple = (sizes == sizes.round()).all() and sizes.max() <= LARGEST_SIMPLE
        return max(self.looks[0] - 2, int(sizes.min()) if is_simple else 1) + 2 * max(len(sizes) - 2, 0)


def choices(robot: Robot, most_actions: int | None) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each first action that the robot passes over: the start, the row, and whether the action is idle."""
    starts = robot.candidates
    if most_actions is not None:
        taken = routes.lengths(robot.graph, robot.policy, starts, robot.horizon, 0, most_actions + 1)
        starts = starts[taken <= most_actions]
    which, pairs, rows = differences.deviations(robot, starts)
    starts, aim = starts[which], likeliest_outcomes(robot, pairs)
    onward = np.where(robot.policy[aim] < 0, -1, likeliest_outcomes(robot, robot.policy[aim]))
    return starts, scaled(rows), (aim == starts) | (onward == starts)


def likeliest_outcomes(robot: Robot, pairs: np.ndarray) -> np.ndarray:
    graph = robot.graph
    return graph.target[pairs] if graph.chances is None else graph.chances.argmax(axis=1)[pairs]


def plainest_first(robot: Robot, starts: np.ndarray) -> np.ndarray:
    """The order of a gallery's starts: fewest marks, cells, hidden marks, then actions."""
    assert isinstance(robot.world, Gallery)
    return np.lexsort([robot.lengths[starts].round(DIGITS), *robot.world.looks[starts].T[::-1]])


def points_of(
    kit: Kit, scenes: list[Scenario], most_actions: int | None, only: np.ndarray | None = None
) -> list[Point]:
    """Each constraint that some start of the scenes shows, or `only` that one."""
    if (robot := robot_among(kit, scenes)) is None:
        return []
    starts, rows, idle = choices(robot, most_actions)
    order = plainest_first(robot, starts)
    order = order[np.argsort(idle[order], kind="stable")]
    if only is not None:
        order = order[is_row(rows[order], only)]
    first = order[np.sort(np.unique(rows[order].round(DIGITS) + 0.0, axis=0, return_index=True)[1])]
    assert isinstance(robot.world, Gallery)
    looks = robot.world.looks[starts[first]].tolist()
    return [
        Point(row, robot.world.scenario(start), tuple(look), wasted)
        for row, start, look, wasted in zip(
            tidy(rows[first]), starts[first].tolist(), looks, idle[first].tolist(), strict=True
        )
    ]


def corridor_points(kit: Kit, kinds: list[Mark], count: int, most_actions: int | None) -> list[Point]:
    """The points of all corridors with so many tiles and items of these kinds."""
    scenes = [scene for arms in arm_pairs(kinds, count) for scene in corridors(kit, *arms)]
    return points_of(kit, scenes, most_actions)
