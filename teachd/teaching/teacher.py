"""Choosing the next demonstration."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.cones import Cones
from teachd.mdp.robot import Robot
from teachd.mdp.world import Scenario
from teachd.teaching import gains, pruning, scaffolding
from teachd.teaching.candidates import Candidates
from teachd.teaching.knowledge import Evidence, Knowledge
from teachd.teaching.models import CounterfactualModel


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
    drawn_from: Belief | None = None
    """The belief from which a sampled model drew the learners behind `rows`, if not `before`."""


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
    drawn_from: Belief | None = None
    """If set, a sampled model draws its learners once, from this belief."""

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
        """Every candidate's cone. In a large world only those of the allowed candidates are right."""
        robot, allowed = self.robot, self.allowed
        if allowed.all() or not allowed.any() or not self.model.is_pruned(robot):
            return self.model.cones(robot, robot.candidates, self.drawn_from or belief)
        cones = self.model.cones(robot, robot.candidates[allowed], belief)
        return replace(cones, index=cones.index[np.maximum(np.cumsum(allowed) - 1, 0)])

    def all_rows(self) -> np.ndarray:
        """What all the family's demonstrations convey to any learner, allowed or not."""
        return self.model.for_any_belief.all_rows(self.robot, np.ones(len(self.allowed), dtype=bool), None)

    def limit(self, belief: Belief) -> tuple[Belief, Belief]:
        """The belief without what teaching would refute, and what showing everything leaves of it."""
        rows = self.model.all_rows(self.robot, self.allowed, self.drawn_from or belief)
        return make_room(belief, rows, self.robot, self.model.seed)[:2]

    def offered(self, cones: Cones) -> np.ndarray:
        """Marks the distinct cones that an allowed candidate has."""
        return np.bincount(cones.index[self.allowed], minlength=len(cones)) > 0

    def has_news(self, belief: Belief) -> bool:
        teacher, cones = replace(self, feature_scaffolding=False, pace=1.0)._shortlist(belief, None)
        return bool((teacher.offered(cones) & cones.any(belief.cuts(cones.rows))).any())

    def _shortlist(self, belief: Belief, last: Scenario | None) -> tuple["Teacher", Cones]:
        """A teacher left with the candidates that may come next, and cones that are right for those."""
        robot, due = self.robot, self.candidates.due(belief)
        if not self.model.is_pruned(robot):
            return self.among(due), self.cones(belief)
        scaffolded = self.feature_scaffolding and len(robot.weights) > scaffolding.FEWEST_SHOWN
        masks = scaffolding.masking_order(robot, self.model.seed).tolist() if scaffolded else []
        found = pruning.contenders(
            robot,
            self.model.seed_for(robot),
            due,
            belief,
            masks,
            self.pace,
            partial(self.plainest_of, last=last),
        )
        owners = np.repeat([one.place for one in found], [len(one.rows) for one in found]).astype(np.intp)
        rows = np.vstack([belief.rows[:0], *(one.rows for one in found)])
        return self.among(np.isin(np.arange(len(due)), owners)), Cones.of(len(due), owners, rows)

    def next(self, belief: Belief, last: Scenario | None) -> Step | None:
        """The best demonstration for the belief, or None when none has news."""
        teacher, cones = self._shortlist(belief, last)
        return teacher.best_of(cones, belief, last)

    def best_of(self, cones: Cones, belief: Belief, last: Scenario | None) -> Step | None:
        """`next`, among the allowed candidates and with their cones given."""
        news = belief.cuts(cones.rows)
        fitting = np.flatnonzero(self.offered(cones) & cones.any(news))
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
        return miss <= miss.min() + gains.EQUAL_GAIN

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
        return Step(
            start,
            rows,
            *make_room(belief, rows, self.robot, self.model.seed),
            masked,
            self.drawn_from or belief,
        )

    def scenario(self, step: Step) -> Scenario:
        return self.robot.world.scenario(step.start)


def _least(places: np.ndarray, values: np.ndarray) -> np.ndarray:
    return places[values <= values.min() + 1e-9]
