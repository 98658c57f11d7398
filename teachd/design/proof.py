"""The last word on a scene: the real planner, and the cone of the robot's route."""

import numpy as np

from teachd import tolerances
from teachd.belief import feasibility
from teachd.belief.constraints import scaled, unit
from teachd.belief.revision import can_be_exact
from teachd.design.gallery import robot_among
from teachd.design.kit import Kit
from teachd.design.plainness import plainness
from teachd.mdp.robot import Robot
from teachd.mdp.world import Scenario
from teachd.teaching.models import EXACT, ONE_STEP, CounterfactualModel

# A judge of all starts passes on this many.
MOST_PASSED = 8


def proving_model(features: int) -> CounterfactualModel:
    """Exact cones where they can be had. One-step constraints are among theirs at any number of features."""
    return CounterfactualModel(EXACT if can_be_exact(features) else ONE_STEP)


def is_row(rows: np.ndarray, row: np.ndarray) -> np.ndarray:
    """Marks the rows that are this constraint, whatever their scale."""
    rows, row = scaled(rows), scaled(row[None])
    return (np.abs(rows - row) <= tolerances.CUT * np.abs(row)).all(axis=1)


def doubt(known: np.ndarray, row: np.ndarray) -> np.ndarray | None:
    """Weights that obey the known rows and break this one, or None if they imply it."""
    return feasibility.outside(unit(known), row, np.eye(len(row)))


def bounded_by(robot: Robot, starts: np.ndarray, row: np.ndarray) -> np.ndarray:
    """Marks the starts whose cone has the row, and would be wider without it."""
    cones = proving_model(len(row)).cones(robot, starts, None)
    marks = cones.any(is_row(cones.rows, row))
    for cone in np.flatnonzero(marks):
        rows = cones.rows_of(cone)
        marks[cone] = doubt(rows[~is_row(rows, row)], row) is not None
    return marks[cones.index]


def proved(kit: Kit, row: np.ndarray, scenes: list[Scenario]) -> list[Scenario]:
    """Those of the scenes that show the constraint, the plainest first and then the shortest."""
    if (robot := robot_among(kit, scenes)) is None:
        return []
    starts = np.array([state for scene in scenes for state in robot.world.find(scene)[:1]], dtype=np.intp)
    return _showing(kit, row, robot, starts[robot.policy[starts] >= 0])


def proved_anywhere(kit: Kit, row: np.ndarray, scenes: list[Scenario]) -> list[Scenario]:
    """Like `proved`, from whichever start of each map."""
    robot = robot_among(kit, scenes)
    return [] if robot is None else _showing(kit, row, robot, robot.candidates)


def _showing(kit: Kit, row: np.ndarray, robot: Robot, starts: np.ndarray) -> list[Scenario]:
    starts = starts[bounded_by(robot, starts, row)] if len(starts) else starts
    scenes = map(robot.world.scenario, starts[np.argsort(robot.lengths[starts], kind="stable")].tolist())
    return sorted(scenes, key=lambda scene: plainness(kit, scene))[:MOST_PASSED]
