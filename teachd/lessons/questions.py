"""Choosing a lesson's test: a fair one, whose answer will reveal the most for the effort."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import special

from teachd.learners.choices import Scenes
from teachd.learners.events import Event
from teachd.learners.ideal import IdealLearner
from teachd.learners.person import tables_of
from teachd.lessons.standing import Standing
from teachd.lessons.trade_offs import effort
from teachd.teaching.candidates import Candidates

# A test is fair if someone who took in all that was shown passes it with this chance: exact, or estimated.
FAIR, FAIR_ESTIMATED = 0.99, 0.95
# So many such learners try every scene. Only the best few scenes that they pass are then worked out.
LEARNERS, MOST_WORKED_OUT = 256, 8
# A test that copying a route already seen would pass is worth this much of another.
COPYABLE = 0.4
# The plainest scene of a trade-off is kept for feedback, so as a test it is worth this much.
PLAINEST = 0.5
# What looking unlike the last few scenes adds to a test's worth at most, as a share.
VARIETY, RECENT = 0.2, 3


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
        """The best fair test that nobody passes without the trade-off."""
        return self._best(self._needs[:, trade_off], np.arange(len(self.standing.rows)) == trade_off)

    def most_telling(self, wanted: np.ndarray) -> int | None:
        """The best fair test of the wanted trade-offs."""
        return self._best(self.standing.syllabus.failing[:, wanted].any(axis=1), wanted)

    def is_new(self, place: int) -> bool:
        return bool(self.fresh[self.standing.syllabus.places[place]])

    def p_correct(self, place: int) -> float:
        """For someone who took in all that was shown."""
        if place not in self._p_correct:
            one = self.scenes.only(place)
            self._p_correct[place] = float(one.robot.cache.get(IdealLearner.chances, self.shown, one)[0])
        return self._p_correct[place]

    def _best(self, fitting: np.ndarray, wanted: np.ndarray) -> int | None:
        """A scene that has been met is asked only if no new one is fair."""
        syllabus = self.standing.syllabus
        possible = fitting & self._seems_fair & self.candidates.askable[syllabus.places]
        order = np.argsort(-self._information(wanted) * self._appeal, kind="stable")
        fresh = self.fresh[syllabus.places]
        for marks in (possible & fresh, possible & ~fresh):
            for place in order[marks[order]][:MOST_WORKED_OUT].tolist():
                if self.p_correct(place) >= self._fair:
                    return int(place)
        return None

    @property
    def _fair(self) -> float:
        return FAIR if self.shown.belief.is_exact else FAIR_ESTIMATED

    @property
    def _needs(self) -> np.ndarray:
        return self.standing.syllabus.failing >= self.standing.syllabus.bar

    @cached_property
    def _seems_fair(self) -> np.ndarray:
        learners = self.shown.belief.sample(LEARNERS, np.random.default_rng(self.shown.model.seed))
        return np.array([one.passed_by(learners).mean() >= self._fair for one in self.scenes.choices], bool)

    def _information(self, wanted: np.ndarray) -> np.ndarray:
        """What being right or wrong will tell about having each wanted trade-off, summed, in nats."""
        person = self.standing.person
        has = self.standing.rows[wanted] @ person.population.weights.T >= 0
        sides = (np.stack([has, ~has])[:, :, None] * person.state).reshape(2, len(has), -1)
        table = tables_of(person.population, self.scenes).right.reshape(len(self.scenes.starts), -1)
        right = table @ sides.astype(np.float32).swapaxes(1, 2)
        joint = np.stack([right, (sides.sum(axis=2)[:, None] - right).clip(0)])
        entropies = [special.entr(part).sum(axis=0) for part in (joint.sum(axis=0), joint.sum(axis=1))]
        return (sum(entropies) - special.entr(joint).sum(axis=(0, 1))).sum(axis=1).clip(0) + 1e-4

    @cached_property
    def _appeal(self) -> np.ndarray:
        """What each scene is worth as a test, apart from its information."""
        world, starts = self.scenes.robot.world, self.scenes.starts
        met = [event for event in self.events if event.choices]
        routes = [event.choices.answers[0]["actions"] for event in met if event.choices]
        copyable = [one.answers[0]["actions"] in routes for one in self.scenes.choices]
        lengths = np.array([one.lengths[0] for one in self.scenes.choices])
        appeal = np.where(copyable, COPYABLE, 1) / effort(lengths)
        size = np.where(self._needs.T, world.clutter(starts) + lengths, np.inf)
        appeal[(self._needs.T & (size == size.min(axis=1, keepdims=True))).any(axis=0)] *= PLAINEST
        gaps = [world.distance(starts, event.scenario) for event in met[-RECENT:] if event.scenario]
        nearest = np.min(gaps, axis=0) if gaps else np.zeros(len(starts))
        # The seed settles what is otherwise close.
        jitter = np.random.default_rng(self.shown.model.seed).random(len(starts))
        return appeal * (1 + VARIETY * (nearest / (nearest + 1) + jitter / 4))
