"""Every right answer to a test. Where routes with different counts tie, each has a cone of its own.

Those cones meet at the true weights. From one of them, each edge through the true weights leads to a
neighbour: the route that breaks the tie along that edge first, and across it second.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from teachd import progress
from teachd.belief.belief import Belief
from teachd.belief.cones import Cones
from teachd.belief.constraints import breaks, touches
from teachd.belief.polygons import in_space
from teachd.mdp.chains import Counts, difference
from teachd.mdp.robot import Robot
from teachd.ragged import bounds_of, spans
from teachd.teaching.models import EXACT, CounterfactualModel

Variant = tuple[Robot, np.ndarray]
"""A robot that breaks ties otherwise, and the places of the starts where it takes a new route."""


class RightAnswers(NamedTuple):
    cones: Cones
    """One for each right answer. Those of one start do not overlap."""
    start: np.ndarray
    """The place of each one's start."""

    def shares(self, belief: Belief) -> np.ndarray:
        """For each start, the share of the belief that answers it rightly."""
        return self.summed(belief.shares(self.cones))

    def summed(self, shares: np.ndarray) -> np.ndarray:
        """For each start, the sum of the shares of its answers, given for each distinct cone."""
        return np.minimum(np.bincount(self.start, shares[self.cones.index]), 1)

    def failed_by(self, learners: np.ndarray) -> np.ndarray:
        """(learners, starts) whether a learner's weights lie in none of the start's cones."""
        failed = np.ones((self.start.max() + 1, len(learners)), dtype=bool)
        np.logical_and.at(
            failed, self.start, self.cones.any(breaks(self.cones.rows, learners))[self.cones.index]
        )
        return failed.T


def right_answers(
    model: CounterfactualModel,
    robot: Robot,
    starts: np.ndarray,
    cones: Cones,
    belief: Belief | None,
    listed: np.ndarray,
) -> RightAnswers:
    """`cones` are the model's for the robot's own routes. Tied routes are added for the `listed` starts."""
    tied = np.flatnonzero(listed)
    if len(tied):
        # The learners drawn may all miss a tie, which its one-step constraint shows.
        showing = model.for_any_belief.cones(robot, starts, None) if model.draws_learners else cones
        tied = tied[showing.any(touches(showing.rows, robot.weights))[showing.index[tied]]]
    if not len(tied):
        return RightAnswers(cones, np.arange(len(starts)))
    belief = belief if model.draws_learners else None
    return robot.cache.get(_with_tied_routes, model, robot, starts, cones, tied, belief)


def _with_tied_routes(
    model: CounterfactualModel,
    robot: Robot,
    starts: np.ndarray,
    cones: Cones,
    tied: np.ndarray,
    belief: Belief | None,
) -> RightAnswers:
    variants = [(other, tied[places]) for other, places in _variants(robot, starts[tied])]
    parts = [cones, *(model.cones(other, starts[places], belief) for other, places in variants)]
    return _without_overlap(parts, [(robot, np.arange(len(starts))), *variants], starts)


def _without_overlap(parts: list[Cones], variants: list[Variant], starts: np.ndarray) -> RightAnswers:
    """Add that each answer is at least as good as its start's others, which only exact cones say anyway."""
    start = np.concatenate([places for _, places in variants])
    counts = Counts(
        *map(np.concatenate, zip(*(one.counts.at(starts[at]) for one, at in variants), strict=True))
    )
    answer, other = spans(bounds_of(np.bincount(start)), start)
    between = difference(counts.at(answer), counts.at(np.argsort(start, kind="stable")[other]))
    differing = between.any(axis=1)
    owners, rows, offset = [answer[differing]], [between[differing]], 0
    for part in parts:
        part_owners, part_rows = part.flat()
        owners.append(part_owners + offset)
        rows.append(part_rows)
        offset += len(part.index)
    return RightAnswers(Cones.of(len(start), np.concatenate(owners), np.concatenate(rows)), start)


def _variants(robot: Robot, starts: np.ndarray) -> list[Variant]:
    found: list[Variant] = [(robot, np.arange(len(starts)))]
    for visited, (one, places) in enumerate(found):
        progress.report(visited / len(found))
        for directions, asking in _neighbours(one, starts[places]):
            other, looping = robot.cache.get(_preferring, robot, directions)
            new = np.zeros(len(starts), dtype=bool)
            new[places[asking]] = ~looping[starts[places[asking]]]
            for known, at in found:
                new[at] &= difference(known.counts.at(starts[at]), other.counts.at(starts[at])).any(axis=1)
            if new.any():
                found.append((other, np.flatnonzero(new)))
    return found[1:]


def _neighbours(robot: Robot, starts: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Tie rules that cross an edge through the true weights, each with the starts that have the edge."""
    cones = CounterfactualModel(EXACT).cones(robot, starts, None)
    tight = touches(cones.rows, robot.weights)
    for row in np.flatnonzero(tight):
        along = np.cross(*in_space(np.array([robot.weights, cones.rows[row]])))[: len(robot.weights)]
        having = cones.any(np.arange(len(tight)) == row)
        for way in (along, -along) if along.any() else (along,):
            asking = (having & ~cones.any(tight & breaks(cones.rows, way)))[cones.index]
            if asking.any():
                yield np.array([way, -cones.rows[row]]), asking


def _preferring(robot: Robot, directions: np.ndarray) -> tuple[Robot, np.ndarray]:
    policy, looping = robot.breaking_ties(list(directions))
    return robot.with_policy(policy), looping
