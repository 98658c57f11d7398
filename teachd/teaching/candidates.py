"""The starts that a teacher chooses from: a family's, or designed scenes."""

from dataclasses import dataclass, replace

import numpy as np

from teachd.belief.belief import Belief
from teachd.mdp import routes
from teachd.mdp.robot import Robot
from teachd.mdp.world import Scenario


@dataclass(frozen=True)
class Candidates:
    robot: Robot
    showable: np.ndarray
    """Marks those of `robot.candidates` that may be demonstrated."""
    askable: np.ndarray
    """Marks those that may be tests."""

    @classmethod
    def all_of(cls, robot: Robot) -> "Candidates":
        every = np.ones(len(robot.candidates), dtype=bool)
        return cls(robot, every, every)

    def due(self, belief: Belief) -> np.ndarray:
        """Marks those that may be the next demonstration for this belief. With none, teaching is done."""
        return self.showable

    def unsettled(self, belief: Belief) -> np.ndarray:
        """What the belief lacks of the domain's own maps, where those are not the candidates."""
        return belief.rows[:0]

    def clearest(self) -> "Candidates":
        """Those that a lesson keeps to, where most differ by less than a person can see."""
        return self

    def among(self, marks: np.ndarray) -> "Candidates":
        return replace(self, showable=self.showable & marks, askable=self.askable & marks)

    def without(self, scenarios: list[Scenario]) -> "Candidates":
        return self.among(unseen(self.robot, scenarios))

    def no_longer_than(self, actions: int, seed: int) -> "Candidates":
        """Those whose route, as it would be shown, has at most so many actions."""
        return self.among(self.robot.cache.get(_ending_within, self.robot, actions, seed))


def unseen(robot: Robot, scenarios: list[Scenario]) -> np.ndarray:
    """Marks the candidates that are none of these complete scenarios."""
    marks = np.ones(robot.graph.state_count, dtype=bool)
    marks[[state for scenario in scenarios for state in robot.world.find(scenario)]] = False
    return marks[robot.candidates]


def _ending_within(robot: Robot, actions: int, seed: int) -> np.ndarray:
    return (
        routes.lengths(robot.graph, robot.policy, robot.candidates, robot.horizon, seed, actions + 1)
        <= actions
    )
