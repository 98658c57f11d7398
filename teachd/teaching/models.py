"""What a learner takes from a demonstration: the counterfactual models."""

from dataclasses import dataclass

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.cones import Cones
from teachd.cache import Arrays
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.ragged import sorted_set
from teachd.teaching import one_step
from teachd.teaching.exact import exact_cones, first_cones

EXACT, SAMPLED, ONE_STEP, JOINED = "exact", "sampled", "one_step", "sampled_and_one_step"

# Exact cones take about a minute when distinct one-step cones times their instances' pairs come to this.
AFFORDABLE = 150_000_000
# With a discount or chance, plans are slower and more rays are distinct.
INEXACT_ARITHMETIC_COST = 8
# Under chance, few one-step cones can hide hundreds of rays, each a series of sparse solves of this size.
AFFORDABLE_STATES_UNDER_CHANCE = 10_000


def _cached_cones(method: str, robot: Robot, starts: np.ndarray, seed: int = 0) -> Cones:
    """Cones that do not depend on the belief. Those of all candidates are shared between workers."""
    cache, seed = robot.cache, 0 if robot.graph.chances is None else seed
    if starts is robot.candidates:
        return cache.get(_all_cones, method, robot, seed)
    if (compiled := cache.peek(_all_cones, method, robot, seed)) and robot.world.starts[starts].all():
        return compiled.for_owners(robot.candidates.searchsorted(starts))
    return cache.get(_cones, method, robot, starts, seed)


def _all_cones(method: str, robot: Robot, seed: int) -> Cones:
    return Cones(**robot.cache.shared(_all_cones_as_arrays, method, robot, seed))


def _all_cones_as_arrays(method: str, robot: Robot, seed: int) -> Arrays:
    return _cones(method, robot, robot.candidates, seed).arrays()


def _cones(method: str, robot: Robot, starts: np.ndarray, seed: int) -> Cones:
    if method == ONE_STEP:
        return one_step.along_runs(robot, starts, CounterfactualModel(ONE_STEP)._local(robot, None), seed)
    return exact_cones(robot, starts) if method == EXACT else first_cones(robot, starts)


@dataclass(frozen=True)
class CounterfactualModel:
    name: str
    samples: int = 8
    seed: int = 0

    @property
    def draws_learners(self) -> bool:
        """Whether its cones depend on the belief."""
        return self.name in (SAMPLED, JOINED)

    @property
    def for_any_belief(self) -> "CounterfactualModel":
        """Itself, or its part that does not depend on which learners are drawn."""
        return CounterfactualModel(ONE_STEP, seed=self.seed) if self.draws_learners else self

    def learners(self, belief: Belief) -> np.ndarray:
        return belief.spread(self.samples, self.seed)

    def cones(self, robot: Robot, starts: np.ndarray, belief: Belief | None) -> Cones:
        """What the demonstration from each start conveys to a learner with this belief."""
        if self.draws_learners:
            return one_step.along_runs(robot, starts, self._local(robot, belief), self.seed)
        return _cached_cones(self.name, robot, starts, 0 if self.name == EXACT else self.seed)

    def rows_of_route(self, robot: Robot, route: Route, belief: Belief | None) -> np.ndarray:
        """What an optimal route conveys, which need not be the one that the robot takes."""
        robot = robot.following(route)
        if self.name == EXACT:
            return self.cones(robot, np.array(route.states[:1]), belief).rows
        states = np.array(route.states[:-1])
        return one_step.over_visits(
            1, np.zeros(len(states), np.intp), states, self._local(robot, belief)
        ).rows

    def _local(self, robot: Robot, belief: Belief | None) -> one_step.Local:
        def local(states: np.ndarray) -> Cones:
            found = [] if self.name == SAMPLED else [one_step.deviation_rows(robot, states)]
            if self.draws_learners:
                assert belief is not None
                found += one_step.learner_rows(robot, states, self.learners(belief))
            return Cones.of(len(states), *map(np.concatenate, zip(*found, strict=True)))

        return local


def exact_is_affordable(robot: Robot) -> bool:
    """Whether all candidates' exact cones can be had in about a minute. Size decides, never a clock."""
    return robot.cache.get(_within_budget, robot)


def _within_budget(robot: Robot) -> bool:
    graph = robot.graph
    if graph.chances is not None and graph.largest_instance > AFFORDABLE_STATES_UNDER_CHANCE:
        return False
    budget = AFFORDABLE / (1 if graph.discount == 1 and graph.chances is None else INEXACT_ARITHMETIC_COST)
    instances, pairs = graph.instance_of(robot.candidates), np.diff(graph.pair_bounds)
    if pairs[instances].sum() <= budget:
        return True
    cones = _cached_cones("first", robot, robot.candidates)
    return bool(pairs[sorted_set(instances * len(cones) + cones.index) // len(cones)].sum() <= budget)
