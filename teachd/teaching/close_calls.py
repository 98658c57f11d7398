"""On a floor plan, demonstrate only decisions that a person can see.

Fine cells let an ideal learner draw conclusions from a few centimetres, such as which corner of a cell
a route cuts, and there is no end to those. So a demonstration starts at a close call: a place where
another first move leads to a route that is nearly as good, and differs by a noticeable number of metres.
Each feature has two worth showing: one where the robot takes more of it, and one where it takes less.
"""

from dataclasses import dataclass

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.constraints import touches
from teachd.floor_plan import NOTICEABLE
from teachd.mdp.domain import Domain
from teachd.mdp.robot import Robot
from teachd.teaching import differences
from teachd.teaching.candidates import Candidates

# A call's margin is what the robot wins by it, as a share of all that is at stake. Each further feature
# to keep in mind counts as this much more margin, and so does a tie, which shows no preference.
CONFUSION = 0.15
# A difference of nothing would count as this much, so a faint call is shown only where there is no other.
FAINT = 100.0
# A route that is worse in every way trades nothing, and comes after even the faintest call.
ONE_SIDED = 2 * FAINT
# A difference that is just noticeable counts as this much, and a larger one as less.
SMALL = 0.1
# A start inside the zone counts as this much: a person wants to see the robot come to it, and then choose.
INSIDE = 0.2
# A closed loop has this many starts for each side of each feature, to show again and to ask at.
STARTS_A_SIDE = 10


@dataclass(frozen=True)
class Calls:
    key: str
    """That of the robot, which settles all the rest."""
    places: np.ndarray
    """(calls,) where each one's start is among the robot's candidates."""
    rows: np.ndarray
    """(calls, features) the robot's counts less those of the other way."""
    rankings: list[np.ndarray]
    """For taking more of each feature and for taking less: the calls that show it, the clearest first."""


@dataclass(frozen=True)
class AtCloseCalls(Candidates):
    calls: Calls

    def due(self, belief: Belief) -> np.ndarray:
        """The clearest calls that may be shown, while they are news. With no such call, any start."""
        if not len(calls := self._clearest_calls(self.showable, 1)):
            return self.showable
        return self._starts_of(calls[belief.cuts(self.calls.rows[calls])])

    def clearest(self) -> Candidates:
        calls = self._clearest_calls(self.showable | self.askable, STARTS_A_SIDE)
        return self.among(self._starts_of(calls)) if len(calls) else self

    def _clearest_calls(self, allowed: np.ndarray, count: int) -> np.ndarray:
        usable = allowed[self.calls.places]
        return np.array([call for ranked in self.calls.rankings for call in ranked[usable[ranked]][:count]])

    def _starts_of(self, calls: np.ndarray) -> np.ndarray:
        return np.isin(np.arange(len(self.showable)), self.calls.places[calls])


def of_family(domain: Domain) -> Candidates:
    """Every start of the domain's own instances."""
    every = Candidates.all_of(robot := domain.family())
    if not (in_metres := domain.kind.features_in_metres()):
        return every
    calls = domain.cache.get(_calls, robot, np.isin(domain.features, sorted(in_metres)))
    return AtCloseCalls(robot, every.showable, every.askable, calls)


def _calls(robot: Robot, in_metres: np.ndarray) -> Calls:
    places, _, rows = differences.deviations(robot, robot.candidates)
    terms = rows * robot.weights
    stake = np.abs(terms).sum(axis=1)
    margin = terms.sum(axis=1) / np.where(stake > 0, stake, 1)
    margin += CONFUSION * (np.count_nonzero(rows, axis=1) + touches(rows, robot.weights))
    margin += ONE_SIDED * (terms >= 0).all(axis=1)
    starts, rankings = robot.candidates[places], []
    lengths, underfoot = robot.lengths[starts], robot.features[robot.policy[starts]] != 0
    # What every move counts, as a rule the distance, is weighed at every call and needs none of its own.
    for feature in np.flatnonzero((robot.features == 0).any(axis=0)):
        size = np.abs(rows[:, feature]) / NOTICEABLE
        faintness = FAINT * np.maximum(1 - size, 0) + SMALL / np.maximum(size, 1)
        unclear = (margin + (faintness + INSIDE * underfoot[:, feature]) * in_metres[feature]).round(9)
        for calls in (np.flatnonzero(rows[:, feature] > 0), np.flatnonzero(rows[:, feature] < 0)):
            rankings.append(calls[np.lexsort((lengths[calls], unclear[calls]))])
    return Calls(robot.key, places, rows, rankings)
