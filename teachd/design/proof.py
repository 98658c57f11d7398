"""The last word on a scene: the real planner, and the cone of the robot's route."""

from dataclasses import dataclass

import numpy as np

from teachd import tolerances
from teachd.belief import feasibility
from teachd.belief.belief import Belief
from teachd.belief.cones import Cones
from teachd.belief.constraints import scaled, unit
from teachd.belief.revision import belief_of, can_be_exact
from teachd.design import shapes
from teachd.design.gallery import robot_among
from teachd.design.kit import Kit
from teachd.design.plainness import plainness
from teachd.design.probes import Probes
from teachd.mdp.robot import Robot
from teachd.mdp.world import Scenario
from teachd.teaching.models import EXACT, JOINED, ONE_STEP, CounterfactualModel

# Of many starts that show a constraint, so many are compared as scenes and so many passed on.
MOST_WRITTEN, MOST_PASSED = 200, 8


@dataclass(frozen=True)
class Doubters(CounterfactualModel):
    """One-step constraints, and those against the routes of given weights. All are among the exact ones."""

    weights: np.ndarray | None = None

    def cones(self, robot: Robot, starts: np.ndarray, belief: Belief | None) -> Cones:
        return super().cones(robot, starts, belief or belief_of(robot.features[:0], cache=robot.cache))

    def learners(self, belief: Belief) -> np.ndarray:
        assert self.weights is not None
        return self.weights


def is_row(rows: np.ndarray, row: np.ndarray) -> np.ndarray:
    """Marks the rows that are this constraint, whatever their scale."""
    rows, row = scaled(rows), scaled(row[None])
    return (np.abs(rows - row) <= tolerances.CUT * np.abs(row)).all(axis=1)


def doubt(known: np.ndarray, row: np.ndarray) -> np.ndarray | None:
    """Weights that obey the known rows and break this one, or None if they imply it."""
    return feasibility.outside(unit(known), row, np.eye(len(row)))


class Prover:
    def __init__(self, kit: Kit, row: np.ndarray, probes: Probes) -> None:
        self.kit, self.row, self._probes = kit, row, probes

    def model(self, scenes: list[Scenario]) -> CounterfactualModel:
        """Exact cones where they can be had. Else the rivals are the routes of probes outside the plane."""
        if can_be_exact(len(self.row)):
            return CounterfactualModel(EXACT)
        casts = sorted({self.kit.kinds_in(scene) for scene in scenes}) if self.kit.counts_add_up else []
        outside = [probe[-1] for cast in casts for probe in self._probes.for_scenes_with(cast)]
        return Doubters(JOINED, weights=unit(np.array(outside))) if outside else CounterfactualModel(ONE_STEP)

    def proved(self, scenes: list[Scenario]) -> list[Scenario]:
        """Those of the scenes that show the constraint, the plainest first and then the shortest."""
        if (robot := robot_among(self.kit, scenes)) is None:
            return []
        starts = np.array([state for scene in scenes for state in robot.world.find(scene)[:1]], dtype=np.intp)
        return self.among(robot, starts[robot.policy[starts] >= 0], self.model(scenes))

    def anywhere(self, scenes: list[Scenario]) -> list[Scenario]:
        """Like `proved`, from whichever start of each map."""
        robot = robot_among(self.kit, scenes)
        return [] if robot is None else self.among(robot, robot.candidates, self.model(scenes))

    def among(self, robot: Robot, starts: np.ndarray, model: CounterfactualModel) -> list[Scenario]:
        """The scenes of the plainest starts whose cone has the row, and would be wider without it."""
        if not len(starts):
            return []
        cones = model.cones(robot, starts, None)
        bounded = cones.any(is_row(cones.rows, self.row))
        for cone in np.flatnonzero(bounded):
            rows = cones.rows_of(cone)
            bounded[cone] = doubt(rows[~is_row(rows, self.row)], self.row) is not None
        starts = starts[bounded[cones.index]]
        starts = starts[np.lexsort([robot.lengths[starts], robot.world.clutter(starts)])[:MOST_WRITTEN]]
        scenes = [shapes.bare(robot.world.scenario(start)) for start in starts.tolist()]
        return sorted(scenes, key=lambda scene: plainness(self.kit, scene))[:MOST_PASSED]
