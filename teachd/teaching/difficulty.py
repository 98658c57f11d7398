"""How hard a test is: the share of a belief under which a learner's route is optimal for the robot."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.cones import Cones
from teachd.belief.constraints import touches
from teachd.belief.estimated_belief import sampling_errors
from teachd.belief.revision import sphere_shares
from teachd.mdp.reach import leading_to
from teachd.mdp.robot import Robot
from teachd.teaching import differences, ties
from teachd.teaching.horizon import cut_short
from teachd.teaching.models import (
    EXACT,
    JOINED,
    SAMPLED,
    CounterfactualModel,
    cones_within,
    exact_is_affordable,
    outer_cones,
)

# Learners planned for, where cones are not exact.
LEARNERS = 256
# For all the starts of a large world, which are only sorted into bands, or averaged.
LEARNERS_IN_A_LARGE_WORLD = 64
LEARNERS_FOR_A_MEAN = 32


class Chances(NamedTuple):
    p_correct: np.ndarray
    errors: np.ndarray


def for_tests(model: CounterfactualModel) -> CounterfactualModel:
    """For difficulty the paper joins sampled counterfactuals with one-step ones (its BEC')."""
    return replace(model, name=JOINED) if model.name == SAMPLED else model


def right_answers(
    model: CounterfactualModel, robot: Robot, starts: np.ndarray, cones: Cones, belief: Belief | None
) -> ties.RightAnswers:
    """The cones of all right answers, from the model's `cones` for the robot's own routes."""
    listed = ~cut_short(robot, starts) & cones.are_polygons
    if not listed.all():
        # Where the tied routes cannot be listed, either side of a tie counts as right.
        owners, rows = cones.flat()
        needed = listed[owners] | ~touches(rows, robot.weights)
        cones = Cones.of(len(starts), owners[needed], rows[needed])
    return ties.right_answers(model, robot, starts, cones, belief, listed)


def chances(
    model: CounterfactualModel,
    robot: Robot,
    starts: np.ndarray,
    belief: Belief,
    learners: int = LEARNERS,
    answers: ties.RightAnswers | None = None,
) -> Chances:
    """For each start, the chance that a learner drawn from the belief answers rightly."""
    too_many = model.name == EXACT and starts is robot.candidates and not exact_is_affordable(robot)
    if too_many or (model.name == JOINED and not belief.is_exact):
        learners = min(learners, LEARNERS_IN_A_LARGE_WORLD) if too_many else learners
        shares = robot.cache.get(_planned_shares, robot, starts, belief, learners, model.seed)
        return Chances(shares, sampling_errors(shares, learners))
    model = for_tests(model)
    answers = answers or right_answers(model, robot, starts, model.cones(robot, starts, belief), belief)
    shares = answers.shares(belief)
    errors = belief.share_errors(shares)
    if model.name == EXACT and len(cut := np.flatnonzero(cut_short(robot, starts))):
        # A cut test has no exact cone. Learners who plan it show how far its one-step cone is out.
        weights = belief.sample(learners, np.random.default_rng(model.seed))
        surprise = 1.0 * answers.failed_by(weights)[:, cut] - wrong_learners(robot, starts[cut], weights)
        shares[cut] = np.clip(shares[cut] + surprise.mean(axis=0), 0, 1)
        errors[cut] = sampling_errors(np.abs(surprise).mean(axis=0), learners)
    return Chances(shares, errors)


def mean_p_correct(model: CounterfactualModel, robot: Robot, belief: Belief) -> float:
    """The mean over all candidates of the chance of a right answer."""
    return robot.cache.get(_mean_p_correct, model, robot, belief)


def _mean_p_correct(model: CounterfactualModel, robot: Robot, belief: Belief) -> float:
    # A tie gives a start several right answers, each with a cone of its own.
    untied = model.is_pruned(robot) and not touches(outer_cones(robot).rows, robot.weights).any()
    if untied and not robot.horizon and (cones := cones_within(robot, belief)) is not None:
        return float(belief.shares(cones)[cones.index].mean())
    return float(chances(model, robot, robot.candidates, belief, LEARNERS_FOR_A_MEAN).p_correct.mean())


def _planned_shares(robot: Robot, starts: np.ndarray, belief: Belief, learners: int, seed: int) -> np.ndarray:
    """Let uniform learners plan, and count the right answers. No cone is involved, so it is unbiased."""
    weights = belief.sample(learners, np.random.default_rng(seed))
    return 1 - wrong_learners(robot, starts, weights).mean(axis=0)


def assess(
    model: CounterfactualModel, robot: Robot, starts: np.ndarray, belief: Belief
) -> tuple[Cones, Chances, np.ndarray]:
    """The cones of the robot's routes, the learner's chances, and the right answers' share of the sphere."""
    cones = for_tests(model).cones(robot, starts, belief)
    answers = right_answers(for_tests(model), robot, starts, cones, belief)
    of_sphere = answers.summed(sphere_shares(answers.cones, model.seed, robot.cache))
    return cones, chances(model, robot, starts, belief, answers=answers), of_sphere


def wrong_learners(robot: Robot, starts: np.ndarray, learners: np.ndarray) -> np.ndarray:
    """(learners, starts) whether a learner who plans with those weights may take a wrong action."""
    wrong = np.zeros((len(learners), len(starts)), dtype=bool)
    distinct, place = np.unique(starts, return_inverse=True)
    column = np.full(robot.graph.state_count, -1)
    column[distinct] = np.arange(len(distinct))
    for others in differences.plans_of_learners(robot, starts, learners, generous=False):
        copies, policy = others.copies, others.plan.policy
        acting = np.flatnonzero(policy >= 0)
        erring = others.plan.looping
        erring[acting] |= ~robot.optimal[copies.pairs[policy[acting]]]
        which, target, _ = copies.graph.outcomes(policy[acting])
        failing = leading_to(acting[which], target, erring, robot.horizon) & (column[copies.states] >= 0)
        wrong[others.task_of_state[failing] % len(learners), column[copies.states[failing]]] = True
    return wrong[:, place]
