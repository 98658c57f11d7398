"""What scenes have to offer: each choice that the robot makes in them, with its plainest start."""

import math
from typing import NamedTuple

import numpy as np

from teachd.belief.constraints import scaled, tidy, touches
from teachd.design.gallery import Gallery, robot_among
from teachd.design.kit import Kit
from teachd.design.proof import is_row
from teachd.design.shapes import size_of
from teachd.mdp import routes
from teachd.mdp.chains import chain
from teachd.mdp.reach import leading_to
from teachd.mdp.robot import Robot
from teachd.mdp.world import Scenario
from teachd.ragged import distinct, fingerprints
from teachd.teaching import differences

# A whole number beyond this is no easier to hold in mind than a decimal.
LARGEST_SIMPLE = 40
# A scene may be a cell larger if that narrows the margin by this much.
CELL = 0.03
# An idle point ranks after all others.
IDLE = 1_000


class Point(NamedTuple):
    """A constraint, and a scene in which the robot's first action shows it."""

    row: np.ndarray
    scene: Scenario
    idle: bool
    """It is no real choice: one route only wastes an action, never ends or begins on a goal."""
    effort: int
    """How hard it is to take in: 1 for one of something against some steps, then more for more."""
    is_tie: bool
    margin: float
    """What the robot wins by its choice, as a share of all that is at stake."""

    @classmethod
    def of(cls, kit: Kit, row: np.ndarray, scene: Scenario, idle: bool) -> "Point":
        tiles, sizes, terms = "".join(scene["map"]), np.abs(row[row != 0]), row * kit.domain.weights
        things = sum(tiles.count(tile.name) for tile in kit.tiles) + len(scene["items"])
        is_simple = (sizes == sizes.round()).all() and sizes.max() <= LARGEST_SIMPLE
        effort = max(things, int(sizes.min()) if is_simple else 1) + 2 * max(len(sizes) - 2, 0)
        margin = terms.sum() / (np.abs(terms).sum() or 1)
        return cls(row, scene, idle, effort, bool(touches(row, kit.domain.weights)), float(margin))

    @property
    def rank(self) -> int:
        """Less is simpler. A tie looks like a preference and is none, so it follows the next harder point."""
        return IDLE * self.idle + 2 * self.effort + 3 * self.is_tie

    @property
    def looseness(self) -> float:
        """The margin, and a little more for each cell that a closer call takes."""
        return self.margin + CELL * math.prod(size_of(self.scene))


def choices(robot: Robot, most_actions: int | None) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each first action that the robot passes over: the start, the row, and whether the choice is idle."""
    graph, starts = robot.graph, robot.candidates
    if most := min((cap for cap in (most_actions, robot.horizon) if cap), default=None):
        starts = starts[routes.lengths(graph, robot.policy, starts, None, 0, most + 1) <= most]
    which, pairs, rows = differences.deviations(robot, starts)
    starts, aim = starts[which], likeliest_outcomes(robot, pairs)
    onward = np.where(robot.policy[aim] < 0, -1, likeliest_outcomes(robot, robot.policy[aim]))
    assert isinstance(robot.world, Gallery)
    idle = (aim == starts) | (onward == starts) | robot.world.on_goal(starts)
    if graph.discount < 1 and (terminal := robot.world.mdp.terminal).any():
        source, target = chain(graph, robot.policy).nonzero()
        ending = leading_to(source, target, terminal)
        idle |= ~ending[starts] | ~ending[aim]
    return starts, scaled(rows), idle


def likeliest_outcomes(robot: Robot, pairs: np.ndarray) -> np.ndarray:
    graph = robot.graph
    return graph.target[pairs] if graph.chances is None else graph.chances.argmax(axis=1)[pairs]


def plainest_first(robot: Robot, starts: np.ndarray) -> np.ndarray:
    """The order of a gallery's starts: fewest marks, cells, hidden marks, then actions."""
    assert isinstance(robot.world, Gallery)
    return np.lexsort([robot.lengths[starts].round(9), *robot.world.looks[starts].T[::-1]])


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
    if not len(order):
        return []
    first = order[np.sort(distinct(fingerprints(rows[order]))[0])]
    found = zip(tidy(rows[first]), starts[first].tolist(), idle[first].tolist(), strict=True)
    return [Point.of(kit, row, robot.world.scenario(start), wasted) for row, start, wasted in found]
