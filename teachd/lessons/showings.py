"""Choosing a lesson's demonstration: the one that will most improve the person's answers for the effort."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from teachd.learners.events import Event
from teachd.lessons.classroom import Classroom
from teachd.lessons.remedy import remedy
from teachd.lessons.syllabus import TAUGHT
from teachd.lessons.trade_offs import effort
from teachd.mdp.routes import Route

# A smaller rise in the share of right answers is as good as none.
LEAST_GAIN = 0.005
# A review rules out at least this share of what the broadest scene would.
BROAD = 0.9
# A demonstration that has been seen is worth this much of a new one, and each thing in view costs this.
REPEAT, CLUTTER = 0.8, 0.03
# One in which another route is just as good blurs its point, and is worth this much.
TIED = 0.3


class Showing(NamedTuple):
    start: int
    point: np.ndarray
    """The constraint that it is shown for."""
    review: bool = False
    mistake: Route | None = None
    """In feedback, the learner's mistake as it would be made from `start`."""


@dataclass(frozen=True)
class Showings:
    room: Classroom

    def first(self, untaught: np.ndarray) -> Showing | None:
        """One that settles a marked trade-off or, where none does by itself, the most of one."""
        room, standing = self.room, self.room.standing
        reached = (standing.syllabus.refutes | standing.refuted).mean(axis=2)
        news = (reached > standing.refuted.mean(axis=1)) & untaught & self._showable
        fitting = news & (reached >= np.minimum(TAUGHT, (reached * news).max(axis=0, initial=0)))
        preferred = [room.teacher.candidates.due(room.shown.belief)[room.places]]
        if room.teacher.feature_scaffolding:
            in_view = room.features_in_view | standing.rows[untaught].any(axis=0)
            preferred.insert(0, np.array([not one.missed[:, ~in_view].any() for one in room.scenes.choices]))
        for marks in preferred:
            fitting = fitting & marks[:, None] if fitting[marks].any() else fitting
        return self._best(fitting, room.teacher.pace)

    def review(self, wanted: np.ndarray) -> Showing | None:
        """It brings back as much as it can, since the model cannot be sure what else has gone."""
        syllabus = self.room.standing.syllabus
        fitting = (syllabus.refutes.mean(axis=2) >= TAUGHT) & wanted & self._showable
        breadth = syllabus.breadth * fitting.any(axis=1)
        best = self._best(fitting & (breadth >= BROAD * breadth.max(initial=0))[:, None], 1.0)
        return best and best._replace(review=True)

    def feedback(self, answer: Event) -> Showing | None:
        room = self.room
        if answer.mistake is not None and answer.scenario is not None:
            test = room.shown.domain.situation(answer.scenario)
            if found := remedy(room.teacher.candidates, room.scenes, answer, test, room.fresh):
                news = room.shown.gains(replace(room.scenes, starts=np.array([found.start])))[0]
                return Showing(found.start, answer.mistake, not news, found.mistake)
        # An unfinished answer holds no mistake to show, so it gets the trade-off that the test was for.
        return self.review(np.arange(len(room.standing.rows)) == room.standing.blamed)

    def for_the_ideal_learner(self) -> Showing | None:
        step = self.room.teacher.among(self.room.fresh).next(self.room.shown.belief, None)
        if step is None or not len(news := step.after.rows[step.before.cuts(step.after.rows)]):
            return None
        return Showing(step.start, news[0])

    @property
    def can_gain(self) -> bool:
        return bool(self._gains.max() >= LEAST_GAIN)

    def _best(self, fitting: np.ndarray, pace: float) -> Showing | None:
        """`fitting` (scenes, trade-offs) marks what each scene may be shown for."""
        if not len(numbers := np.flatnonzero(fitting.any(axis=1))):
            return None
        room, robot, starts = self.room, self.room.teacher.robot, self.room.scenes.starts[numbers]
        clutter, gains = robot.world.clutter(starts), self._gains[numbers]
        costs = np.sqrt(effort(robot.lengths[starts])) + CLUTTER * (clutter - clutter.min())
        worth = (gains - min(gains.min(), 0) + LEAST_GAIN) / costs
        worth *= np.where(room.fresh[room.places[numbers]], 1, REPEAT)
        worth *= [TIED if room.scenes.choices[number].right.sum() > 1 else 1 for number in numbers]
        best = np.abs(worth - pace * worth.max()).argmin()
        weakest = np.where(fitting[numbers[best]], room.standing.chances, np.inf).argmin()
        return Showing(int(starts[best]), room.standing.rows[weakest])

    @cached_property
    def _gains(self) -> np.ndarray:
        return self.room.standing.person.gains(self.room.scenes)

    @property
    def _showable(self) -> np.ndarray:
        return self.room.teacher.candidates.showable[self.room.places, None]
