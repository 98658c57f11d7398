"""On a floor plan, demonstrate only decisions that a person can see.

Fine cells let an ideal learner draw conclusions from a few centimetres, such as which corner of a cell
a route cuts, and there is no end to those. So a demonstration starts at a fork: a place where another
first move leads to a route that differs by a noticeable number of metres. Each feature has two forks
worth showing: the closest call at which the robot takes more of it, and the closest at which it takes less.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.constraints import touches
from teachd.floor_plan import NOTICEABLE, features_in_metres
from teachd.mdp.domain import Domain
from teachd.mdp.robot import Robot
from teachd.teaching import differences
from teachd.teaching.candidates import Candidates

# A call's margin is what the robot wins by it, as a share of all that is at stake. Each further feature
# to keep in mind counts as this much more margin, and so does a tie, which shows no preference.
CONFUSION = 0.15


class Forks(NamedTuple):
    """The clearest first: the closest call, and of those the shortest route."""

    places: np.ndarray
    """(forks,) where each one's start is among the robot's candidates."""
    rows: np.ndarray
    """(forks, features) the robot's counts less those of the other way."""
    topics: np.ndarray
    """(forks, topics) marks what each can show: for each feature taking more, taking less, and its sign."""


@dataclass(frozen=True)
class AtForks(Candidates):
    forks: Forks

    def due(self, belief: Belief) -> np.ndarray:
        """The clearest fork of each topic, while it is news. With no forks on offer, any start."""
        places, rows, topics = self.forks
        topics = topics & self.showable[places, None]
        if not topics.any():
            return self.showable
        clearest = topics.argmax(axis=0)[topics.any(axis=0)]
        return np.isin(np.arange(len(self.showable)), places[clearest[belief.cuts(rows[clearest])]])


def of_family(domain: Domain) -> Candidates:
    """Every start of the domain's own instances."""
    every = Candidates.all_of(robot := domain.family())
    if not (in_metres := features_in_metres(domain.spec)):
        return every
    forks = domain.cache.get(_forks, robot, np.isin(domain.features, sorted(in_metres)))
    return AtForks(robot, every.showable, every.askable, forks)


def _forks(robot: Robot, in_metres: np.ndarray) -> Forks:
    places, _, rows = differences.deviations(robot, robot.candidates)
    noticeable = (rows != 0) & (np.abs(rows) >= NOTICEABLE * in_metres)
    places, rows, noticeable = (each[noticeable.any(axis=1)] for each in (places, rows, noticeable))
    terms, features = rows * robot.weights, np.count_nonzero(rows, axis=1)
    stake = np.abs(terms).sum(axis=1)
    margin = terms.sum(axis=1) / np.where(stake > 0, stake, 1)
    margin += CONFUSION * (features + touches(rows, robot.weights))
    trade, alone = (terms < 0).any(axis=1)[:, None], (features == 1)[:, None]
    # Every fork weighs something against the distance, which so needs no forks of its own.
    weighed = noticeable & trade & _not_everywhere(robot)
    topics = np.hstack([weighed & (rows > 0), weighed & (rows < 0), noticeable & alone])
    order = np.lexsort((robot.lengths[robot.candidates[places]], margin.round(9)))
    return Forks(places[order], rows[order], topics[order])


def _not_everywhere(robot: Robot) -> np.ndarray:
    """Marks the features that some move does not count."""
    return (robot.features == 0).any(axis=0)
