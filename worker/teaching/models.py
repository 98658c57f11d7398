"""What a learner takes from a demonstration: the counterfactual models."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from worker import cache
from worker.belief.belief import Belief
from worker.belief.cones import Cones
from worker.mdp.robot import Robot
from worker.mdp.routes import Route
from worker.ragged import sorted_set
from worker.teaching import one_step
from worker.teaching.exact import exact_cones, first_cones

EXACT, SAMPLED, ONE_STEP, JOINED = "exact", "sampled", "one_step", "sampled_and_one_step"

# Exact cones take about a minute when distinct one-step cones times their instances' pairs come to this.
AFFORDABLE = 150_000_000
# With a discount or chance, plans are slower and more rays are distinct.
INEXACT_ARITHMETIC_COST = 8
# Under chance, few one-step cones can hide hundreds of rays, each a series of sparse solves of this size.
AFFORDABLE_STATES_UNDER_CHANCE = 10_000


def _kept(robot: Robot, name: str, starts: np.ndarray, compute: Callable[[np.ndarray], Cones]) -> Cones:
    """Cones that do not depend on the belief. Those of all candidates are shared between workers."""
    key, candidates = f"{robot.key}/{name}", robot.candidates
    if starts is candidates:
        return cache.remember(key, lambda: Cones(**cache.shared(key, lambda: compute(starts).arrays())))
    if (compiled := cache.peek(key)) is not None and robot.world.starts[starts].all():
        return compiled.at(candidates.searchsorted(starts))
    return cache.remember(cache.digest(key, starts), lambda: compute(starts))


@dataclass(frozen=True)
class Model:
    name: str
    samples: int = 8
    seed: int = 0

    @property
    def draws_learners(self) -> bool:
        """Whether its cones depend on the belief."""
        return self.name in (SAMPLED, JOINED)

    @property
    def for_any_belief(self) -> "Model":
        """Itself, or its part that does not depend on which learners are drawn."""
        return Model(ONE_STEP, seed=self.seed) if self.draws_learners else self

    def learners(self, belief: Belief) -> np.ndarray:
        return belief.spread(self.samples, self.seed)

    def cones(self, robot: Robot, starts: np.ndarray, belief: Belief | None) -> Cones:
        """What the demonstration from each start conveys to a learner with this belief."""
        if self.name == EXACT:
            return _kept(robot, EXACT, starts, partial(exact_cones, robot))
        along = partial(one_step.along_runs, robot, local=self._local(robot, belief), seed=self.seed)
        if self.draws_learners:
            return along(starts)
        return _kept(robot, f"{ONE_STEP}/{0 if robot.graph.chances is None else self.seed}", starts, along)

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
    return cache.remember(f"{robot.key}/affordable", lambda: _within_budget(robot))


def _within_budget(robot: Robot) -> bool:
    graph = robot.graph
    if graph.chances is not None and graph.largest_instance > AFFORDABLE_STATES_UNDER_CHANCE:
        return False
    budget = AFFORDABLE / (1 if graph.discount == 1 and graph.chances is None else INEXACT_ARITHMETIC_COST)
    instances, pairs = graph.instance_of(robot.candidates), np.diff(graph.pair_bounds)
    if pairs[instances].sum() <= budget:
        return True
    cones = _kept(robot, "first", robot.candidates, partial(first_cones, robot))
    return bool(pairs[sorted_set(instances * len(cones) + cones.index) // len(cones)].sum() <= budget)
