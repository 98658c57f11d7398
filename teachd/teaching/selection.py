"""Choosing tests: unlike ones, and ones that probe a constraint."""

from collections.abc import Iterable

import numpy as np

from teachd.belief.constraints import misalignment
from teachd.belief.revision import can_be_exact, implying
from teachd.mdp.reach import leading_to
from teachd.mdp.robot import Robot
from teachd.mdp.world import Scenario
from teachd.teaching import difficulty
from teachd.teaching.models import EXACT, ONE_STEP, CounterfactualModel, exact_is_affordable

# Tests keep their distance from this many of the latest scenarios seen.
AVOIDED = 8


def can_be_failed(robot: Robot) -> np.ndarray:
    """Marks the candidates from which a learner can come to a wrong choice within the horizon."""
    return robot.cache.get(_leading_to_a_wrong_choice, robot)


def _leading_to_a_wrong_choice(robot: Robot) -> np.ndarray:
    graph, best = robot.graph, np.flatnonzero(robot.optimal)
    which, target, _ = graph.outcomes(best)
    forks = np.bincount(graph.source[~robot.optimal], minlength=graph.state_count) > 0
    return leading_to(graph.source[best[which]], target, forks, robot.horizon)[robot.candidates]


def unlike(robot: Robot, places: np.ndarray, count: int, avoid: list[Scenario], seed: int) -> list[int]:
    """Candidates that each look as unlike as possible those before and those to avoid."""
    states = robot.candidates[places]
    # The seed settles what looks leave open.
    jitter = np.random.default_rng(seed).random(len(places)) * 1e-3
    gaps = np.full(len(places), 1e9)
    for scenario in avoid:
        gaps = np.minimum(gaps, robot.world.distance(states, scenario))
    chosen: list[int] = []
    while len(chosen) < count and (gaps > 0).any():
        best = int(np.where(gaps > 0, gaps + jitter, -1).argmax())
        chosen.append(int(places[best]))
        gaps = np.minimum(gaps, robot.world.distance(states, robot.world.scenario(states[best])))
        gaps[best] = 0
    return chosen


def from_each(
    robot: Robot, pools: Iterable[np.ndarray], count: int, seen: list[Scenario], seed: int
) -> list[list[int]]:
    """Up to `count` candidates of each pool, all unlike each other."""
    chosen, avoid = [], seen[-AVOIDED:]
    for pool in pools:
        chosen.append(unlike(robot, pool, count, avoid, seed))
        avoid = avoid + [robot.world.scenario(state) for state in robot.candidates[chosen[-1]]]
    return chosen


def _belief_free(model: CounterfactualModel, robot: Robot) -> CounterfactualModel:
    """What a scenario takes to solve does not depend on which learners were drawn."""
    exact = model.name != ONE_STEP and can_be_exact(len(robot.weights)) and exact_is_affordable(robot)
    return CounterfactualModel(EXACT if exact else ONE_STEP, seed=model.seed)


def closeness(model: CounterfactualModel, robot: Robot, row: np.ndarray) -> np.ndarray:
    """For each candidate that nobody passes without the constraint, how far its nearest row is from it.

    For the others it is infinite.
    """
    return robot.cache.get(_gaps, _belief_free(model, robot), robot, row)


def _gaps(model: CounterfactualModel, robot: Robot, row: np.ndarray) -> np.ndarray:
    cones = model.cones(robot, robot.candidates, None)
    gaps = np.full(len(cones), np.inf)
    np.minimum.at(gaps, cones.cone_of_member, misalignment(cones.rows, row)[cones.members])
    answers = difficulty.right_answers(model, robot, robot.candidates, cones, None)
    doubted = answers.summed(~implying(answers.cones, row)) > 0
    return np.where(doubted, np.inf, gaps[cones.index])


def closest(gaps: np.ndarray, allowed: np.ndarray, count: int = 1) -> np.ndarray:
    """The places of the allowed candidates that come closest, at least `count` if there are so many."""
    places = np.flatnonzero(allowed & np.isfinite(gaps))
    if len(places) <= count:
        return places
    return places[gaps[places] <= np.partition(gaps[places], count - 1)[count - 1] + 1e-9]
