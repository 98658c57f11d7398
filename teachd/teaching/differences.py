"""Constraints from comparing the robot's counts with another route's."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from teachd import progress, tolerances
from teachd.belief.constraints import breaks, largest
from teachd.mdp.chains import difference
from teachd.mdp.robot import OtherPlans, Robot
from teachd.ragged import sorted_set, spans

# Planning more pairs than this takes about a second.
SLOW_TO_PLAN_PAIRS = 6_000_000


def informative(robot: Robot, rows: np.ndarray) -> np.ndarray:
    """Marks rows that say something. One that rounding turns against the true weights is left unsaid."""
    return largest(rows != 0) & ~breaks(rows, robot.weights, tolerances.GRADE)


def deviations(robot: Robot, states: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Lee et al.'s Eq. 4 at these states: for each other action the state's place, the pair and the row."""
    which, pairs = spans(robot.world.mdp.first_pair, states)
    other = robot.usable[pairs] & (pairs != robot.policy[states][which])
    which, pairs = which[other], pairs[other]
    rows = difference(robot.counts.at(states[which]), robot.counts_after(pairs))
    keep = np.flatnonzero(informative(robot, rows))
    return which[keep], pairs[keep], rows.take(keep, axis=0)


def beaten(robot: Robot, others: OtherPlans, weights: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Those of the other plans' states where their plan does better than the robot's, by their weights."""
    ours, theirs = robot.counts.at(others.copies.states[places]), others.plan.values.take(places, axis=0)
    weights = weights.take(others.task_of_state[places] % len(weights), axis=0)
    margin = tolerances.TIE * (theirs[:, 1] + np.einsum("ij,ij->i", ours.sizes, np.abs(weights)))
    return places[theirs[:, 0] - np.einsum("ij,ij->i", ours.values, weights) > margin]


def against(robot: Robot, others: OtherPlans, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows that rule out the other routes from these states. Returns the states kept, and the rows."""
    if not len(places):
        return places, robot.features[:0]
    ours = robot.counts.at(others.copies.states[places])
    # Against a loop the constraint is that it does not pay, whatever the robot's route collects.
    looping = others.plan.looping[places]
    ours.values[looping] = ours.sizes[looping] = 0
    rows = difference(ours, others.counts(robot.features).at(places))
    keep = np.flatnonzero(informative(robot, rows))
    return places[keep], rows.take(keep, axis=0)


class Comparison(NamedTuple):
    others: OtherPlans
    beaten: np.ndarray
    """The states, among those asked about, where the learner would not take the robot's route."""


def plans_of_learners(
    robot: Robot, states: np.ndarray, learners: np.ndarray, generous: bool
) -> Iterator[OtherPlans]:
    """Plan every learner in the instances of these states. A task's learner is its number modulo theirs."""
    instances = sorted_set(robot.graph.instance_of(states))
    weights = np.tile(learners, (len(instances), 1))
    if np.diff(robot.graph.pair_bounds)[instances].sum() * len(learners) > SLOW_TO_PLAN_PAIRS:
        progress.expect_long()
    for others in robot.plan_under(np.repeat(instances, len(learners)), weights, generous):
        progress.report(others.task_of_state[0] / len(weights))
        yield others


def compare_with_learners(
    robot: Robot, states: np.ndarray, learners: np.ndarray, generous: bool = True
) -> Iterator[Comparison]:
    """`plans_of_learners`, each with where it beats the robot."""
    asked = np.zeros(robot.graph.state_count, dtype=bool)
    asked[states] = True
    for others in plans_of_learners(robot, states, learners, generous):
        yield Comparison(others, beaten(robot, others, learners, np.flatnonzero(asked[others.copies.states])))
