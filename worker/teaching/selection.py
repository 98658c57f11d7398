"""Choosing tests: unlike ones, and ones that probe a constraint."""

from collections.abc import Iterable

import numpy as np

from worker import cache
from worker.belief import feasibility
from worker.belief.cones import EXACT_FEATURES, Cones
from worker.belief.constraints import misalignment, unit
from worker.belief.revision import belief_of
from worker.mdp.reach import search
from worker.mdp.robot import Robot
from worker.mdp.world import Scenario
from worker.teaching import difficulty, ties
from worker.teaching.models import EXACT, Model, exact_is_affordable

# Tests keep their distance from this many of the latest scenarios seen.
AVOIDED = 8


def can_be_failed(robot: Robot) -> np.ndarray:
    """Marks the candidates from which a learner can come to a wrong choice."""

    def find() -> np.ndarray:
        graph, best = robot.graph, np.flatnonzero(robot.optimal)
        which, target, _ = graph.outcomes(best)
        forks = graph.source[~robot.optimal]
        return (search(target, graph.source[best[which]], forks, graph.state_count) >= 0)[robot.candidates]

    return cache.remember(f"{robot.key}/can be failed", find)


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


def _steady(model: Model, robot: Robot) -> Model:
    """What a scenario takes to solve does not depend on which learners were drawn."""
    if model.draws_learners and len(robot.weights) <= EXACT_FEATURES and exact_is_affordable(robot):
        return Model(EXACT, seed=model.seed)
    return model.for_any_belief


def closeness(model: Model, robot: Robot, row: np.ndarray, as_test: bool) -> np.ndarray:
    """For each candidate that implies the constraint, how far its nearest row is from it; else infinity.

    As a test it must imply the constraint whichever right answer is given.
    """
    model = _steady(model, robot)

    def measure() -> np.ndarray:
        cones = model.cones(robot, robot.candidates, None)
        gaps = np.full(len(cones), np.inf)
        np.minimum.at(gaps, cones.cone_of_member, misalignment(cones.rows, row)[cones.members])
        return np.where(_implying(model, robot, cones, row, as_test), gaps[cones.index], np.inf)

    return cache.remember(cache.digest(robot.key, "closeness", model.name, model.seed, row, as_test), measure)


def _implying(model: Model, robot: Robot, cones: Cones, row: np.ndarray, as_test: bool) -> np.ndarray:
    answers = ties.RightAnswers(cones, np.arange(len(cones.index)))
    if as_test:
        answers = difficulty.right_answers(model, robot, robot.candidates, cones, None)
    if len(row) > EXACT_FEATURES:
        each = (unit(answers.cones.rows_of(cone)) for cone in range(len(answers.cones)))
        return np.array([feasibility.outside(rows, row, np.eye(len(row))) is None for rows in each])[
            answers.cones.index
        ]
    doubters = belief_of(-row[None])
    assert doubters is not None
    return answers.shares(doubters) == 0


def closest(gaps: np.ndarray, allowed: np.ndarray, count: int = 1) -> np.ndarray:
    """The places of the allowed candidates that come closest, at least `count` if there are so many."""
    places = np.flatnonzero(allowed & np.isfinite(gaps))
    if len(places) <= count:
        return places
    return places[gaps[places] <= np.partition(gaps[places], count - 1)[count - 1] + 1e-9]
