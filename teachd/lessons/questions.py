"""Choosing a lesson's test: a fair one, whose answer will reveal the most for the effort."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import special

from teachd.learners.choices import Scenes
from teachd.learners.events import ANSWER, Event
from teachd.learners.ideal import IdealLearner
from teachd.learners.person import tables_of
from teachd.lessons.standing import Standing
from teachd.lessons.trade_offs import effort
from teachd.teaching.candidates import Candidates

# A test is fair if someone who took in all that was shown passes it with this chance. It is lower
# where that learner compares with sampled weights, and so never learns quite everything.
FAIR, FAIR_ESTIMATED = 0.99, 0.95
# So many such learners try every scene. Only the best few scenes that they pass are then worked out.
LEARNERS, MOST_WORKED_OUT = 256, 8
# Once a trade-off is confirmed, a further test must tell this many nats about it for each unit of effort.
WORTH_ASKING = 0.004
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
    """Tests are given as places among the scenes."""

    candidates: Candidates
    scenes: Scenes
    standing: Standing
    shown: IdealLearner
    events: list[Event]
    fresh: np.ndarray
    """Marks the candidates that the learner has not met."""
    _p_correct: dict[int, float] = field(default_factory=dict)

    def needing(self, trade_off: int) -> int | None:
        """The best fair test that needs the trade-off. A scene that has been met is the last resort."""
        needs, worth = self._needs[:, trade_off], self._worth[:, trade_off] * self._appeal
        return self._best(worth, needs & self._new, needs & ~self._new)

    def most_telling(self, wanted: np.ndarray) -> int | None:
        """The best new, fair test among those that tell enough about a wanted trade-off for their effort."""
        worth = self._worth[:, wanted]
        pool = (worth >= WORTH_ASKING).any(axis=1) & self._new
        if not self.standing.failures.any():
            pool &= (
                sum(one.actions for one in self.events if one.kind == ANSWER) + self._lengths
                <= ENOUGH_WALKING
            )
        return self._best(worth.sum(axis=1) * self._appeal, pool)

    def is_new(self, place: int) -> bool:
        return bool(self._new[place])

    def p_correct(self, place: int) -> float:
        """For someone who took in all that was shown."""
        if place not in self._p_correct:
            one = self.scenes.only(place)
            self._p_correct[place] = float(one.robot.cache.get(IdealLearner.chances, self.shown, one)[0])
        return self._p_correct[place]

    def _best(self, worth: np.ndarray, *pools: np.ndarray) -> int | None:
        """The worthiest fair test of the first pool that has one."""
        possible = self._seems_fair & self.candidates.askable[self.standing.syllabus.places]
        order = np.argsort(-worth, kind="stable")
        for pool in pools:
            for place in order[(pool & possible)[order]][:MOST_WORKED_OUT].tolist():
                if self.p_correct(place) >= self._fair:
                    return int(place)
        return None

    @property
    def _new(self) -> np.ndarray:
        return self.fresh[self.standing.syllabus.places]

    @property
    def _fair(self) -> float:
        return FAIR_ESTIMATED if self.shown.model.draws_learners else FAIR

    @property
    def _needs(self) -> np.ndarray:
        return self.standing.syllabus.failing >= self.standing.syllabus.bar

    @cached_property
    def _seems_fair(self) -> np.ndarray:
        learners = self.shown.belief.sample(LEARNERS, np.random.default_rng(self.shown.model.seed))
        return np.array([one.passed_by(learners).mean() >= self._fair for one in self.scenes.choices], bool)

    @cached_property
    def _worth(self) -> np.ndarray:
        """(scenes, trade-offs) what being right or wrong will tell about having it: nats for the effort."""
        person = self.standing.person
        has = self.standing.rows @ person.population.weights.T >= 0
        sides = (np.stack([has, ~has])[:, :, None] * person.state).reshape(2, len(has), -1)
        table = tables_of(person.population, self.scenes).right.reshape(len(self.scenes.starts), -1)
        right = table @ sides.astype(np.float32).swapaxes(1, 2)
        joint = np.stack([right, (sides.sum(axis=2)[:, None] - right).clip(0)])
        entropies = [special.entr(part).sum(axis=0) for part in (joint.sum(axis=0), joint.sum(axis=1))]
        information = (sum(entropies) - special.entr(joint).sum(axis=(0, 1))).clip(0) + 1e-4
        return information / effort(self._lengths)[:, None]

    @cached_property
    def _lengths(self) -> np.ndarray:
        return np.array([one.lengths[0] for one in self.scenes.choices])

    @cached_property
    def _appeal(self) -> np.ndarray:
        """What each scene is worth as a test, apart from information and effort."""
        world, starts = self.scenes.robot.world, self.scenes.starts
        met = [event for event in self.events if event.choices]
        routes = [event.choices.answers[0]["actions"] for event in met if event.choices]
        copyable = [one.answers[0]["actions"] in routes for one in self.scenes.choices]
        appeal = np.where(copyable, COPYABLE, 1.0)
        size = np.where(self._needs.T, world.clutter(starts) + self._lengths, np.inf)
        appeal[(self._needs.T & (size == size.min(axis=1, keepdims=True))).any(axis=0)] *= PLAINEST
        gaps = [world.distance(starts, event.scenario) for event in met[-RECENT:] if event.scenario]
        nearest = np.min(gaps, axis=0) if gaps else np.zeros(len(starts))
        # The seed settles what is otherwise close.
        jitter = np.random.default_rng(self.shown.model.seed).random(len(starts))
        return appeal * (LOOK_ALIKE + (1 - LOOK_ALIKE) * nearest / max(nearest.max(), 1e-9) + jitter / 50)
