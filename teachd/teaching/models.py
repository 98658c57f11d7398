"""What a learner takes from a demonstration: the counterfactual models."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.cones import Cones
from teachd.cache import Arrays
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.ragged import sorted_set
from teachd.teaching import one_step
from teachd.teaching.exact import common_rows, exact_cones, first_cones
from teachd.teaching.horizon import cut_short

EXACT, SAMPLED, ONE_STEP, JOINED = "exact", "sampled", "one_step", "sampled_and_one_step"
OUTER = "outer"

# The work of all candidates' exact cones is distinct one-step cones times their instances' pairs.
# Up to this much, about a third of a second, they are all worked out at once and then serve every request.
QUICK_WORK = 1_000_000
# Up to this much, a few seconds, figures about all candidates come from them too. Beyond, learners plan.
AFFORDABLE_WORK = 8_000_000
# With a discount or chance, plans are slower and more rays are distinct.
INEXACT_ARITHMETIC_COST = 8
# Under chance one cone can hide this many cones' worth of rays for every thousand states.
HIDDEN_CONES = 100


def _cached_cones(method: str, robot: Robot, starts: np.ndarray, seed: int = 0) -> Cones:
    """Cones that do not depend on the belief. Those of all candidates are shared between workers."""
    cache, seed = robot.cache, 0 if robot.graph.chances is None else seed
    if starts is robot.candidates:
        return cache.get(_all_cones, method, robot, seed)
    compiled = cache.peek(_all_cones, method, robot, seed)
    if compiled and robot.counts_are_whole and robot.world.starts[starts].all():
        return compiled.for_owners(robot.candidates.searchsorted(starts))
    return cache.get(_cones, method, robot, starts, seed)


def _all_cones(method: str, robot: Robot, seed: int) -> Cones:
    return Cones(**robot.cache.shared(_all_cones_as_arrays, method, robot, seed))


def _all_cones_as_arrays(method: str, robot: Robot, seed: int) -> Arrays:
    return _cones(method, robot, robot.candidates, seed).arrays()


def _cones(method: str, robot: Robot, starts: np.ndarray, seed: int) -> Cones:
    if method == ONE_STEP:
        return one_step.along_runs(robot, starts, CounterfactualModel(ONE_STEP)._local(robot, None), seed)
    if method == EXACT:
        return _up_to_the_horizon(
            robot, starts, lambda whole: exact_cones(robot, whole, _cached_cones(OUTER, robot, whole)), seed
        )
    return first_cones(robot, starts)


def _up_to_the_horizon(
    robot: Robot, starts: np.ndarray, cones_of: Callable[[np.ndarray], Cones], seed: int
) -> Cones:
    """A model's cones, but for starts whose route is cut short. Those show only their single choices."""
    cut = cut_short(robot, starts)
    if not cut.any():
        return cones_of(starts)
    cones = _cached_cones(ONE_STEP, robot, starts, seed)
    if cut.all():
        return cones
    (owners, rows), (whole_owners, whole_rows) = cones.flat(), cones_of(starts[~cut]).flat()
    owners, rows = owners[cut[owners]], rows[cut[owners]]
    return Cones.of(
        len(starts), np.append(owners, np.flatnonzero(~cut)[whole_owners]), np.vstack([rows, whole_rows])
    )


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

    def applying_to(self, robot: Robot, route: Route) -> "CounterfactualModel":
        """Itself or, for a route that the horizon cuts short, the one-step model."""
        cut = cut_short(robot, np.array(route.states[:1]))[0]
        return CounterfactualModel(ONE_STEP, seed=self.seed) if cut else self

    def learners(self, belief: Belief) -> np.ndarray:
        return belief.spread(self.samples, self.seed)

    def cones(self, robot: Robot, starts: np.ndarray, belief: Belief | None) -> Cones:
        """What the demonstration from each start conveys to a learner with this belief."""
        if self.draws_learners:
            local = self._local(robot, belief)
            return _up_to_the_horizon(
                robot, starts, lambda whole: one_step.along_runs(robot, whole, local, self.seed), self.seed
            )
        return _cached_cones(self.name, robot, starts, self.seed_for(robot))

    def seed_for(self, robot: Robot) -> int:
        """The seed, or 0 where the cones do not depend on it, so that all seeds share what is kept."""
        follows_a_run = self.name != EXACT or robot.horizon
        return self.seed if follows_a_run and robot.graph.chances is not None else 0

    def is_pruned(self, robot: Robot) -> bool:
        """Whether the world is so large that only the cones that matter are worked out."""
        return self.name == EXACT and not exact_is_quick(robot)

    def all_rows(self, robot: Robot, marks: np.ndarray, belief: Belief | None) -> np.ndarray:
        """What the demonstrations of all the marked candidates convey together."""
        if self.is_pruned(robot) and marks.any():
            return robot.cache.get(_common_rows, robot, marks, self.seed_for(robot))
        return self.cones(robot, robot.candidates, belief).for_owners(np.flatnonzero(marks)).rows

    def rows_of_route(self, robot: Robot, route: Route, belief: Belief | None) -> np.ndarray:
        """What an optimal route conveys, which need not be the one that the robot takes."""
        robot = robot.following(route)
        model, states = self.applying_to(robot, route), np.array(route.states[:-1])
        if model.name == EXACT:
            return model.cones(robot, states[:1], belief).rows
        return one_step.over_visits(
            1, np.zeros(len(states), np.intp), states, model._local(robot, belief)
        ).rows

    def _local(self, robot: Robot, belief: Belief | None) -> one_step.Local:
        def local(states: np.ndarray) -> Cones:
            found = [] if self.name == SAMPLED else [one_step.deviation_rows(robot, states)]
            if self.draws_learners:
                assert belief is not None
                found += one_step.learner_rows(robot, states, self.learners(belief))
            return Cones.of(len(states), *map(np.concatenate, zip(*found, strict=True)))

        return local


def outer_cones(robot: Robot) -> Cones:
    """For each candidate, the cone of all one-step constraints within reach, which contains its exact one."""
    return _cached_cones(OUTER, robot, robot.candidates)


def _common_rows(robot: Robot, marks: np.ndarray, seed: int) -> np.ndarray:
    rows = bounding_cones(robot, seed).for_owners(np.flatnonzero(marks)).rows
    whole = robot.candidates[marks & ~cut_short(robot, robot.candidates)]
    return common_rows(robot, whole, rows) if len(whole) else rows


def bounding_cones(robot: Robot, seed: int) -> Cones:
    """The outer cones or, for a candidate that the horizon cuts short, all that it conveys."""
    return _up_to_the_horizon(robot, robot.candidates, lambda whole: _cached_cones(OUTER, robot, whole), seed)


def exact_is_quick(robot: Robot) -> bool:
    """Whether all candidates' exact cones cost little more than finding the best. Size decides, no clock."""
    return robot.cache.get(_work_for_all_cones, robot) <= QUICK_WORK


def exact_is_affordable(robot: Robot) -> bool:
    """Whether all candidates' exact cones can be had in a few seconds."""
    return robot.cache.get(_work_for_all_cones, robot) <= AFFORDABLE_WORK


def cones_within(robot: Robot, belief: Belief) -> Cones | None:
    """What each candidate's exact cone has in common with the belief, or None if that takes long.

    Few cones cut a narrow belief, so this takes few plans.
    """
    within = outer_cones(robot).within(belief.rows)
    slow = _work(robot, within, np.ones(len(within.index), dtype=bool)) > AFFORDABLE_WORK / 2
    return None if slow else exact_cones(robot, robot.candidates, within)


def _work_for_all_cones(robot: Robot) -> float:
    graph, whole = robot.graph, ~cut_short(robot, robot.candidates)
    pairs = np.diff(graph.pair_bounds)
    if (most := _cost(robot) * pairs[graph.instance_of(robot.candidates[whole])].sum()) <= QUICK_WORK:
        return float(most)
    hidden = 0 if graph.chances is None else HIDDEN_CONES * np.diff(graph.state_bounds) @ pairs / 1_000
    return _work(robot, outer_cones(robot), whole) + _cost(robot) * float(hidden)


def _work(robot: Robot, cones: Cones, marks: np.ndarray) -> float:
    """The work of making the marked candidates' cones exact."""
    keys = robot.graph.instance_of(robot.candidates[marks]) * len(cones) + cones.index[marks]
    return _cost(robot) * float(np.diff(robot.graph.pair_bounds)[sorted_set(keys) // len(cones)].sum())


def _cost(robot: Robot) -> int:
    return 1 if robot.graph.discount == 1 and robot.graph.chances is None else INEXACT_ARITHMETIC_COST
