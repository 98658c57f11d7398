"""How hard a test is: the share of a belief under which a learner's route is optimal for the robot."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from teachd import progress
from teachd.belief.belief import Belief
from teachd.belief.cones import EXACT_FEATURES, Cones
from teachd.belief.constraints import touches
from teachd.belief.estimated_belief import sampling_errors
from teachd.belief.exact_belief import ExactBelief
from teachd.belief.polygons import SPHERE
from teachd.belief.revision import belief_of
from teachd.cache import Cache
from teachd.mdp.robot import Robot
from teachd.teaching import differences, ties
from teachd.teaching.models import JOINED, SAMPLED, CounterfactualModel

# Learners planned for, where cones are not exact.
LEARNERS = 256


class Chances(NamedTuple):
    p_correct: np.ndarray
    errors: np.ndarray


def for_tests(model: CounterfactualModel) -> CounterfactualModel:
    """For difficulty the paper joins sampled counterfactuals with one-step ones (its BEC')."""
    return replace(model, name=JOINED) if model.name == SAMPLED else model


def right_answers(
    model: CounterfactualModel, robot: Robot, starts: np.ndarray, cones: Cones, belief: Belief | None
) -> ties.RightAnswers:
    if len(robot.weights) <= EXACT_FEATURES:
        return ties.right_answers(model, robot, starts, cones, belief)
    # With more features the tied routes are not listed; either side of a tie counts as right.
    owners, rows = cones.flat()
    untied = ~touches(rows, robot.weights)
    return ties.RightAnswers(Cones.of(len(starts), owners[untied], rows[untied]), np.arange(len(starts)))


def chances(
    model: CounterfactualModel,
    robot: Robot,
    starts: np.ndarray,
    belief: Belief,
    learners: int = LEARNERS,
    answers: ties.RightAnswers | None = None,
) -> Chances:
    if len(robot.weights) > EXACT_FEATURES and model.name == JOINED:
        shares = _planned_shares(robot, starts, belief.sample(learners, np.random.default_rng(model.seed)))
        return Chances(shares, sampling_errors(shares, learners))
    model = for_tests(model)
    answers = answers or right_answers(model, robot, starts, model.cones(robot, starts, belief), belief)
    shares = answers.shares(belief)
    return Chances(shares, belief.share_errors(shares))


def assess(
    model: CounterfactualModel, robot: Robot, starts: np.ndarray, belief: Belief
) -> tuple[Cones, Chances, np.ndarray]:
    """The cones of the robot's routes, the learner's chances, and the right answers' share of the sphere."""
    cones = for_tests(model).cones(robot, starts, belief)
    answers = right_answers(for_tests(model), robot, starts, cones, belief)
    return (
        cones,
        chances(model, robot, starts, belief, answers=answers),
        _sphere_shares(answers, model.seed, robot.cache),
    )


def _planned_shares(robot: Robot, starts: np.ndarray, learners: np.ndarray) -> np.ndarray:
    """Let uniform learners plan, and count the right answers. No cone is involved, so it is unbiased."""
    wrong = np.zeros(robot.graph.state_count)
    for others, beaten in differences.compare_with_learners(robot, starts, learners, generous=False):
        places, rows = differences.against(robot, others, beaten)
        np.add.at(
            wrong,
            others.copies.states[places[others.plan.looping[places] | ~touches(rows, robot.weights)]],
            1,
        )
    return 1 - wrong[starts] / len(learners)


def _sphere_shares(answers: ties.RightAnswers, seed: int, cache: Cache) -> np.ndarray:
    if answers.cones.rows.shape[1] <= EXACT_FEATURES:
        return answers.shares(ExactBelief(answers.cones.rows[:0], 1.0, SPHERE))
    fractions = []
    for cone in range(len(answers.cones)):
        progress.report(cone / len(answers.cones))
        measured = belief_of(answers.cones.rows_of(cone), seed, cache)
        fractions.append(measured.fraction if measured else 0.0)
    return np.array(fractions)[answers.cones.index]
