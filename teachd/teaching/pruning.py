"""The best demonstration of a large world, with few of its exact cones worked out.

Each start's gain lies between those of its outer and its inner cone. The start that could be best is
planned for next, and one that cannot be is dropped, until the best is known exactly. What is planned
follows from the request alone, so kept plans change the time and never the answer.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

import numpy as np

from teachd import progress
from teachd.belief.belief import Belief
from teachd.belief.cones import Cones
from teachd.belief.exact_belief import ExactBelief
from teachd.belief.revision import whole_sphere
from teachd.mdp.robot import Robot
from teachd.ragged import sorted_set
from teachd.teaching import scaffolding
from teachd.teaching.bounds import Bounds
from teachd.teaching.differences import SLOW_TO_PLAN_PAIRS
from teachd.teaching.exact import Tasks
from teachd.teaching.gains import EQUAL_GAIN
from teachd.teaching.models import bounding_cones

# The gain of a cone that leaves nothing of the belief.
REFUTING = 1_000.0
# An inner cone's gain is trusted to this many bits.
SLACK = 1e-6
# The first round plans about this many pairs, or this many for each start followed. Later ones plan more.
ROUND_PAIRS = 160_000
PAIRS_PER_START = 8
GROWTH = 1.08
USUAL_PLANS = 40
# A point this share of the way further out than a side breaks that side alone.
JUST_BEYOND = 1e-4


class Found(NamedTuple):
    place: int
    rows: np.ndarray
    """Its exact cone."""
    gain: float


class _Standing(NamedTuple):
    """For each start, how far it is from the aim at best and at worst. Less is better."""

    at_best: np.ndarray
    at_worst: np.ndarray
    gain: np.ndarray
    """The least that it gains."""


@dataclass(frozen=True)
class _Search:
    belief: Belief
    plainest_of: Callable[[np.ndarray], int]
    masked: int | None = None
    aim: float = REFUTING

    def run(self, bounds: Bounds) -> tuple[Found | None, Bounds]:
        """The start with news that fits the mask and is nearest to the aim, and the last bounds."""
        for turn in count():
            progress.report(turn / (turn + 10))
            standing = self._standing(bounds, np.tile(bounds.final, (2, 1)))
            bounds = bounds.among(_alive(standing))
            if not len(bounds.places):
                break
            # The corners within the belief fix the gain. The others matter only for a start that may win.
            unplanned = (
                bounds.unplanned(bounds.outer.within(self.belief.rows)),
                bounds.unplanned(bounds.outer),
            )
            known = (
                np.array([~np.isin(owners, open_groups) for _, owners, open_groups in unplanned])
                | bounds.final
            )
            standing = self._standing(bounds, known)
            if not (alive := _alive(standing)).any():
                break
            order = np.lexsort((-standing.gain, standing.at_best))[: np.isfinite(standing.at_best).sum()]
            order = order[(alive & ~bounds.final)[order]]
            if standing.at_best.min() >= standing.at_worst.min() - EQUAL_GAIN:
                best = int(bounds.places.searchsorted(self.plainest_of(bounds.places[alive])))
                if known[1, best]:
                    rows = bounds.outer.rows_of(bounds.outer.index[best])
                    return Found(int(bounds.places[best]), rows, float(standing.gain[best])), bounds
                order = np.array([best])
            measured = known[:, order[0]].any()
            budget = max(ROUND_PAIRS, PAIRS_PER_START * len(alive)) * GROWTH**turn
            tasks = _first_tasks(bounds.robot, *unplanned[int(measured)], order, budget)
            bounds = bounds.among(alive).after(tasks)
        return None, bounds

    def _standing(self, bounds: Bounds, known: np.ndarray) -> _Standing:
        """`known` marks the starts whose cones are exact within the belief, and those exact everywhere."""
        outer, inner = bounds.outer, bounds.inner(self.masked)
        measured, settled = known.any(axis=0), known[1]
        news = self.belief.cuts(outer.rows)
        has_news, least = outer.any(news)[outer.index], self._gains(outer)
        ceiling = self._gains(inner) + SLACK
        most = np.where(measured, least, np.minimum(ceiling, REFUTING))
        possible = np.where(measured, has_news, inner.any(self.belief.cuts(inner.rows))[inner.index])
        certain = has_news
        if self.masked is not None:
            fits = ~scaffolding.involved(outer, news)[outer.index, self.masked]
            # A cone whose news leaves the masked feature alone holds its hull drawn out along that feature.
            could_fit = ceiling >= least
            possible, certain = possible & np.where(settled, fits, could_fit), has_news & settled & fits
        at_best = np.maximum(np.maximum(least - self.aim, self.aim - most), 0)
        at_worst = np.maximum(most - self.aim, self.aim - least)
        return _Standing(np.where(possible, at_best, np.inf), np.where(certain, at_worst, np.inf), least)

    def _gains(self, cones: Cones) -> np.ndarray:
        return -np.log2(np.maximum(self.belief.shares(cones), 2**-REFUTING))[cones.index]


def _alive(standing: _Standing) -> np.ndarray:
    return np.isfinite(standing.at_best) & (
        standing.at_best <= standing.at_worst.min(initial=np.inf) + EQUAL_GAIN
    )


def _first_tasks(
    robot: Robot,
    tasks: Tasks,
    group_of_owner: np.ndarray,
    group_of_task: np.ndarray,
    order: np.ndarray,
    budget: float,
) -> Tasks:
    """The tasks of the owners that come first in the order, up to a budget of pairs."""
    rank = np.full(group_of_owner.max() + 1, len(order))
    np.minimum.at(rank, group_of_owner[order], np.arange(len(order)))
    wanted = np.flatnonzero(rank[group_of_task] < len(order))
    wanted = wanted[np.argsort(rank[group_of_task[wanted]], kind="stable")]
    wanted = wanted[np.sort(np.unique(tasks.keys[wanted], return_index=True)[1])]
    work = np.cumsum(np.diff(robot.graph.pair_bounds)[tasks.instances[wanted]])
    return tasks.at(np.sort(wanted[: max(work.searchsorted(budget) + 1, 4)]))


def _surveyed(robot: Robot, seed: int) -> Bounds:
    """Every candidate's bounds after the search for the smallest cone of all, from which all others begin."""
    if USUAL_PLANS * len(robot.usable) > SLOW_TO_PLAN_PAIRS:
        progress.expect_long()
    unplanned = Bounds.before_planning(robot, bounding_cones(robot, seed))
    _, last = _Search(whole_sphere(len(robot.weights)), lambda places: int(places[0])).run(unplanned)
    return unplanned.after(*last.planned)


def cones_near(robot: Robot, seed: int, limit: ExactBelief) -> Cones:
    """Outer cones for all candidates that are exact along the sides of what showing everything leaves."""
    edges = np.array([limit.middle_of_edge(row) for row in limit.rows])
    beyond = edges + JUST_BEYOND * (edges - limit.centre())
    unplanned = Bounds.before_planning(robot, bounding_cones(robot, seed))
    instances = sorted_set(unplanned.instances)
    tasks = Tasks.of(np.repeat(instances, len(beyond)), np.tile(beyond, (len(instances), 1)))
    return unplanned.after(tasks).outer


def contenders(
    robot: Robot,
    seed: int,
    allowed: np.ndarray,
    belief: Belief,
    masks: list[int],
    pace: float,
    plainest_of: Callable[[np.ndarray], int],
) -> list[Found]:
    """The allowed candidates between which the teacher's choice lies: none if none has news.

    They are the one of most gain and the one nearest to the pace, under the first mask that any fits.
    """
    bounds = robot.cache.get(_surveyed, robot, seed).among(allowed)
    for masked in [*masks, None]:
        search = _Search(belief, plainest_of, masked)
        if best := search.run(bounds)[0]:
            if pace == 1 or best.gain == REFUTING:
                return [best]
            return [best, replace(search, aim=pace * best.gain).run(bounds)[0] or best]
    return []
