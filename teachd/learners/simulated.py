"""Simulated learners, for dry runs and benchmarks. They say nothing about people.

They share no code with the model of a person, and few of its assumptions: they hold hard constraints,
think all weights that obey those equally likely, and do not mind effort.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.constraints import breaks
from teachd.belief.revision import belief_of
from teachd.mdp import routes
from teachd.mdp.domain import Domain, Situation
from teachd.mdp.routes import Route
from teachd.mdp.world import Scenario
from teachd.teaching import grading
from teachd.teaching.models import SAMPLED, CounterfactualModel

Answer = dict[str, list[str]]
# Weights under which a loop pays give no route, so a learner draws up to this many times.
DRAWS = 12


@dataclass
class Reasoner:
    """Compares each demonstration with the routes of a few weights that it still thinks possible."""

    domain: Domain
    rng: np.random.Generator
    comparisons: int = 8
    forgetting: float = 0.0
    """The chance of losing each learned constraint at each demonstration."""
    noise: float = 0.0
    """The relative spread of each weight when answering."""
    learned: list[np.ndarray] = field(default_factory=list)
    last_mistake: tuple[Scenario, np.ndarray] | None = None

    def watch(self, scenario: Scenario) -> None:
        """See the robot's route. In the test just failed, that is the correction of the mistake."""
        corrected = self.last_mistake is not None and self.last_mistake[0] == scenario
        own = [self.last_mistake[1]] if self.last_mistake and corrected else []
        self.last_mistake = None
        self._take_in(scenario, own)

    def answer(self, scenario: Scenario) -> Answer:
        """The `actions` and `states` of the route that it takes the robot to choose."""
        robot, start = situation = self.domain.situation(scenario)
        route = self._route(scenario, situation)
        names = routes.action_names(robot.world, route), robot.world.state_names(route.states)
        answer = dict(zip(("actions", "states"), names, strict=True))
        verdict = grading.judge(robot, start, answer)
        self.last_mistake = (scenario, verdict.missed) if verdict.regret > 0 else None
        return answer

    def _take_in(self, scenario: Scenario, own: list[np.ndarray]) -> None:
        if not own:
            self.learned = [row for row in self.learned if self.rng.random() >= self.forgetting]
        belief = self._belief(self.learned)
        rows = np.vstack([self._compared(scenario, belief), *own])
        self.learned += list(rows[belief.cuts(rows)])

    def _compared(self, scenario: Scenario, belief: Belief) -> np.ndarray:
        robot, start = self.domain.situation(scenario)
        model = CounterfactualModel(SAMPLED, self.comparisons, self._seed())
        return model.cones(robot, np.array([start]), belief).rows

    def _belief(self, learned: list[np.ndarray]) -> Belief:
        """Both sides of a tie leave no area, and then the oldest constraints are let go."""
        rows = np.array([*self.domain.spec["prior"], *learned], dtype=float)
        found = belief_of(rows.reshape(-1, len(self.domain.weights)), 0, self.domain.cache)
        return found or self._belief(learned[1:])

    def _route(self, scenario: Scenario, situation: Situation) -> Route:
        return self._plan(situation, self._belief(self.learned).sample(DRAWS, self.rng))

    def _plan(self, situation: Situation, drawn: np.ndarray) -> Route:
        """The best route under the first of the drawn weights that has one, or else under costs alone."""
        robot, start = situation
        drawn = drawn * self.rng.normal(1, self.noise, drawn.shape)
        costs = -np.abs(drawn[:1]) * np.sign(robot.features.sum(axis=0))
        for weights in [*drawn, *costs, robot.weights]:
            (plans,) = robot.plan_under(robot.graph.instance_of(np.array([start])), weights[None])
            copies, place = plans.copies, int(plans.copies.states.searchsorted(start))
            if not plans.plan.looping[place]:
                break
        run = routes.run(copies.graph, plans.plan.policy, place, robot.horizon, self._seed())
        return Route(copies.states[run.states].tolist(), copies.pairs[run.pairs].tolist())

    def _seed(self) -> int:
        return int(self.rng.integers(2**31))


@dataclass
class Misled(Reasoner):
    """Takes one weight to be far from what it is, and keeps to that against most evidence."""

    shaken_by_demonstration: float = 0.1
    """The chance that a demonstration which contradicts the misconception ends it."""
    shaken_by_correction: float = 0.4

    def __post_init__(self) -> None:
        self.distortion = np.ones(len(self.domain.weights))
        self.distortion[self.rng.choice(np.flatnonzero(self.domain.weights))] = self.rng.choice([0.15, 4])

    def _take_in(self, scenario: Scenario, own: list[np.ndarray]) -> None:
        rows = np.vstack([self._compared(scenario, self._belief([])), *own])
        chance = self.shaken_by_correction if own else self.shaken_by_demonstration
        if breaks(rows, self.domain.weights * self.distortion).any() and self.rng.random() < chance:
            self.distortion[:] = 1
        super()._take_in(scenario, own)

    def _route(self, scenario: Scenario, situation: Situation) -> Route:
        return self._plan(situation, self._belief(self.learned).sample(DRAWS, self.rng) * self.distortion)


@dataclass
class Imitator(Reasoner):
    """Draws no general rule. It goes by the one demonstration that looks most like the test."""

    seen: list[tuple[Scenario, list[np.ndarray]]] = field(default_factory=list)

    def _take_in(self, scenario: Scenario, own: list[np.ndarray]) -> None:
        rows = [*self._compared(scenario, self._belief([])), *own]
        self.seen.append((self.domain.complete(scenario), rows))

    def _route(self, scenario: Scenario, situation: Situation) -> Route:
        robot, start = situation
        if not self.seen:
            return super()._route(scenario, situation)
        like, rows = min(self.seen[::-1], key=lambda one: robot.world.distance(np.array([start]), one[0])[0])
        shown_by, shown_from = self.domain.situation(like)
        moves = routes.action_names(shown_by.world, shown_by.route(shown_from))
        if robot.graph.chances is None:
            copied = grading.judge(robot, start, {"actions": moves})
            if copied.finished:
                return copied.route
        return self._plan(situation, self._belief(rows).sample(DRAWS, self.rng))


KINDS: dict[str, Callable[[Domain, np.random.Generator], Reasoner]] = {
    "attentive": Reasoner,
    "forgetful": partial(Reasoner, forgetting=0.25),
    "noisy": partial(Reasoner, comparisons=2, noise=0.15),
    "misconception": Misled,
    "imitator": Imitator,
}


def simulated(kind: str, domain: Domain, seed: int) -> Reasoner:
    """A new learner of one of the `KINDS`, who has seen nothing."""
    return KINDS[kind](domain, np.random.default_rng(seed))
