"""Choosing a lesson's test: a fair one, whose answer will reveal the most for the effort."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

import numpy as np
from scipy import special

from teachd.learners.ideal import IdealLearner
from teachd.learners.person import tables_of
from teachd.lessons.classroom import Classroom
from teachd.lessons.trade_offs import effort
from teachd.teaching.candidates import unseen

# A test is fair if someone who took in all that was shown passes it with this chance. It is lower
# where that learner compares with sampled weights, and so never learns quite everything.
FAIR, FAIR_ESTIMATED = 0.99, 0.95
# So many such learners try every scene. Only the best few scenes that they pass are then worked out.
LEARNERS, MOST_WORKED_OUT = 256, 8
# Once a trade-off is confirmed, a further test must tell this many nats about it for each unit of effort.
WORTH_ASKING = 0.0015
# Someone who has made no mistake gets no such test if it would take their actions past this many in all.
ENOUGH_WALKING = 80
# A test that copying a route already seen would pass is worth this much of another.
COPYABLE = 0.4
# The plainest scene of a trade-off is kept for feedback, so as a test it is worth this much.
PLAINEST = 0.5
# A test that looks like one of the latest scenes is worth this much of the one that looks least so.
LOOK_ALIKE, RECENT = 0.15, 12


@dataclass(frozen=True)
class Questions:
    """A test is given by its number among the classroom's scenes."""

    room: Classroom
    _p_correct: dict[int, float] = field(default_factory=dict)

    def needing(self, trade_off: int) -> int | None:
        """The best fair test that needs the trade-off. A scene that has been met is the last resort."""
        needs, worth = self._needs[:, trade_off], self._worth[:, trade_off] * self._appeal
        return self._best(worth, needs & self._new, needs & ~self._new & self._not_just_passed)

    def most_telling(self, wanted: np.ndarray) -> int | None:
        """The best new, fair test among those that tell enough about a wanted trade-off for their effort."""
        worth = self._worth[:, wanted]
        pool = (worth >= WORTH_ASKING).any(axis=1) & self._new
        if not self.room.standing.failures.any():
            pool &= sum(one.actions for one in self.room.answers) + self._lengths <= ENOUGH_WALKING
        return self._best(worth.sum(axis=1) * self._appeal, pool)

    def is_new(self, test: int) -> bool:
        return bool(self._new[test])

    def p_correct(self, test: int) -> float:
        """For someone who took in all that was shown."""
        if test not in self._p_correct:
            one = self.room.scenes.just_one(test)
            self._p_correct[test] = float(one.robot.cache.get(IdealLearner.chances, self.room.shown, one)[0])
        return self._p_correct[test]

    def _best(self, worth: np.ndarray, *pools: np.ndarray) -> int | None:
        """The worthiest fair test of the first pool that has one."""
        possible = self._seems_fair & self.room.teacher.candidates.askable[self.room.places]
        order = np.argsort(-worth, kind="stable")
        for pool in pools:
            for test in order[(pool & possible)[order]][:MOST_WORKED_OUT].tolist():
                if self.p_correct(test) >= self._fair:
                    return int(test)
        return None

    @property
    def _new(self) -> np.ndarray:
        return self.room.fresh[self.room.places]

    @cached_property
    def _not_just_passed(self) -> np.ndarray:
        """Marks the scenes that have not been answered rightly since the latest mistake."""
        answers = reversed(self.room.answers)
        passed = [one.scenario for one in takewhile(lambda one: one.meant_right, answers) if one.scenario]
        return unseen(self.room.scenes.robot, passed)[self.room.places]

    @property
    def _fair(self) -> float:
        return FAIR_ESTIMATED if self.room.shown.model.draws_learners else FAIR

    @property
    def _needs(self) -> np.ndarray:
        return self.room.standing.syllabus.failing >= self.room.standing.syllabus.bar

    @cached_property
    def _seems_fair(self) -> np.ndarray:
        learners = self.room.shown.belief.sample(LEARNERS, np.random.default_rng(self.room.shown.model.seed))
        return np.array(
            [one.passed_by(learners).mean() >= self._fair for one in self.room.scenes.choices], bool
        )

    @cached_property
    def _worth(self) -> np.ndarray:
        """(scenes, trade-offs) what being right or wrong will tell about having it: nats for the effort."""
        person = self.room.standing.person
        has = self.room.standing.rows @ person.population.weights.T >= 0
        sides = (np.stack([has, ~has])[:, :, None] * person.state).reshape(2, len(has), -1)
        table = tables_of(person.population, self.room.scenes).right.reshape(len(self.room.scenes.starts), -1)
        right = table @ sides.astype(np.float32).swapaxes(1, 2)
        joint = np.stack([right, (sides.sum(axis=2)[:, None] - right).clip(0)])
        entropies = [special.entr(part).sum(axis=0) for part in (joint.sum(axis=0), joint.sum(axis=1))]
        information = (sum(entropies) - special.entr(joint).sum(axis=(0, 1))).clip(0) + 1e-4
        return information / effort(self._lengths)[:, None]

    @cached_property
    def _lengths(self) -> np.ndarray:
        return np.array([one.lengths[0] for one in self.room.scenes.choices])

    @cached_property
    def _appeal(self) -> np.ndarray:
        """What each scene is worth as a test, apart from information and effort."""
        world, starts = self.room.scenes.robot.world, self.room.scenes.starts
        met = [event for event in self.room.events if event.choices]
        routes = [event.choices.answers[0]["actions"] for event in met if event.choices]
        copyable = [one.answers[0]["actions"] in routes for one in self.room.scenes.choices]
        appeal = np.where(copyable, COPYABLE, 1.0)
        size = np.where(self._needs.T, world.clutter(starts) + self._lengths, np.inf)
        appeal[(self._needs.T & (size == size.min(axis=1, keepdims=True))).any(axis=0)] *= PLAINEST
        gaps = [world.distance(starts, event.scenario) for event in met[-RECENT:] if event.scenario]
        nearest = np.min(gaps, axis=0) if gaps else np.zeros(len(starts))
        # The seed settles what is otherwise close.
        jitter = np.random.default_rng(self.room.shown.model.seed).random(len(starts))
        return appeal * (LOOK_ALIKE + (1 - LOOK_ALIKE) * nearest / max(nearest.max(), 1e-9) + jitter / 50)
