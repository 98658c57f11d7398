"""Choosing the next demonstration."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.cones import Cones
from teachd.mdp.robot import Robot
from teachd.mdp.world import Scenario
from teachd.teaching import gains, scaffolding
from teachd.teaching.candidates import Candidates
from teachd.teaching.knowledge import Evidence, Knowledge
from teachd.teaching.models import CounterfactualModel

# Gains this close, in bits, are equal.
EQUAL_GAIN = 1e-9


class Step(NamedTuple):
    """A demonstration and what it does to a belief."""

    start: int
    rows: np.ndarray
    """All that it conveys."""
    before: Belief
    """The belief, less any false constraints that the demonstration refutes."""
    after: Belief
    dropped: np.ndarray
    masked: list[int]


def make_room(belief: Belief, rows: np.ndarray, robot: Robot, seed: int) -> tuple[Belief, Belief, np.ndarray]:
    """The belief before and after true rows, and the false ones that it gives up for them."""
    knowledge = Knowledge.of(belief.rows, rows[:0], robot.weights)
    after = knowledge.learning(Evidence(rows))
    before = knowledge.without(after.dropped).belief(seed, robot.cache) if len(after.dropped) else belief
    return before, after.belief(seed, robot.cache), after.dropped


@dataclass(frozen=True)
class Teacher:
    candidates: Candidates
    model: CounterfactualModel
    feature_scaffolding: bool = False
    pace: float = 1.0

    @property
    def robot(self) -> Robot:
        return self.candidates.robot

    @property
    def allowed(self) -> np.ndarray:
        """Marks the candidates that may be shown."""
        return self.candidates.showable

    def among(self, marks: np.ndarray) -> "Teacher":
        return replace(self, candidates=self.candidates.among(marks))

    def cones(self, belief: Belief) -> Cones:
        return self.model.cones(self.robot, self.robot.candidates, belief)

    def offered(self, cones: Cones) -> np.ndarray:
        """Marks the distinct cones that an allowed candidate has."""
        return np.bincount(cones.index[self.allowed], minlength=len(cones)) > 0

    def has_news(self, belief: Belief) -> bool:
        cones = self.cones(belief)
        return bool((self.offered(cones) & cones.any(belief.cuts(cones.rows))).any())

    def next(
        self,
        belief: Belief,
        last: Scenario | None,
        cones: Cones | None = None,
        among: np.ndarray | None = None,
    ) -> Step | None:
        """The best demonstration, of all or of the marked cones. None when none has news."""
        cones = self.cones(belief) if cones is None else cones
        news = belief.cuts(cones.rows)
        fitting = np.flatnonzero((self.offered(cones) if among is None else among) & cones.any(news))
        if not len(fitting):
            return None
        masked = np.zeros(0, np.intp)
        if self.feature_scaffolding:
            involved = scaffolding.involved(cones, news)[fitting]
            masked = scaffolding.first_mask(involved, scaffolding.masking_order(self.robot, self.model.seed))
            fitting = fitting[~involved[:, masked].any(axis=1)]
        if len(fitting) > 1:
            fitting = fitting[self._on_pace(belief, cones.restricted(fitting, news))]
        return self.step(belief, cones, self.plainest(cones, fitting, last), masked.tolist())

    def _on_pace(self, belief: Belief, cones: Cones) -> np.ndarray:
        """Marks the cones nearest to the wanted gain. One that refutes the belief comes before any other."""
        bits = gains.gains(belief, cones, self.robot, self.model.seed, find_best=self.pace == 1)
        if np.isinf(bits).any():
            return np.isinf(bits)
        miss = np.abs(bits - self.pace * bits.max())
        return miss <= miss.min() + EQUAL_GAIN

    def plainest(self, cones: Cones, chosen: np.ndarray, last: Scenario | None) -> int:
        """The allowed candidate with one of these cones: simplest, then most like the last, then shortest."""
        marks = np.zeros(len(cones), dtype=bool)
        marks[chosen] = True
        return self.plainest_of(np.flatnonzero(marks[cones.index] & self.allowed), last)

    def plainest_of(self, places: np.ndarray, last: Scenario | None) -> int:
        world, candidates = self.robot.world, self.robot.candidates
        places = _least(places, world.clutter(candidates[places]))
        if last is not None:
            places = _least(places, world.distance(candidates[places], last))
        return int(_least(places, self.robot.lengths[candidates[places]])[0])

    def step(self, belief: Belief, cones: Cones, place: int, masked: list[int]) -> Step:
        rows = cones.rows_of(cones.index[place])
        start = int(self.robot.candidates[place])
        return Step(start, rows, *make_room(belief, rows, self.robot, self.model.seed), masked)

    def scenario(self, step: Step) -> Scenario:
        return self.robot.world.scenario(step.start)


def _least(places: np.ndarray, values: np.ndarray) -> np.ndarray:
    return places[values <= values.min() + 1e-9]
