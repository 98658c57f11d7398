"""The next step of a lesson, as a function of its history.

A lesson shows what is untaught, reviews what has faded, asks what is in doubt and corrects what is wrong.
It ends whatever the answers are: each first showing teaches something, each other demonstration needs an
answer before it, and the tests are bounded.
"""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from teachd.learners.choices import Scenes
from teachd.learners.events import ANSWER, DEMONSTRATION, Event
from teachd.learners.ideal import IdealLearner
from teachd.learners.learner import after_all
from teachd.learners.person import Person
from teachd.lessons.questions import Questions
from teachd.lessons.remedy import remedy
from teachd.lessons.standing import Standing
from teachd.lessons.syllabus import TAUGHT, syllabus_of
from teachd.lessons.trade_offs import effort
from teachd.mdp.routes import Route
from teachd.teaching.candidates import unseen
from teachd.teaching.teacher import Teacher

SHOW, ASK, FEEDBACK, FINISHED = "show", "ask", "feedback", "finished"
# A taught trade-off is shown again before it is tested if the chance of having it is below this.
FADED = 0.5
# A lesson that fails ends on up to this many demonstrations in a row, while a review gains this much.
CLOSING_DEMONSTRATIONS, LEAST_GAIN = 3, 0.005
# Tests for each trade-off beyond its `attempts`, which count only the wrong answers.
SPARE_TESTS = 2
# A review rules out at least this share of what the broadest scene would.
BROAD = 0.9
# A demonstration that has been seen is worth this much of a new one, and each thing in view costs this.
REPEAT, CLUTTER = 0.8, 0.03


class Cue(NamedTuple):
    kind: str
    start: int = -1
    """The state to show or to ask."""
    point: np.ndarray | None = None
    """The trade-off that a demonstration is for."""
    mistake: Route | None = None
    """In feedback, the learner's mistake as it would be made from `start`."""
    review: bool = False


@dataclass(frozen=True)
class Lesson:
    teacher: Teacher
    events: list[Event]
    standing: Standing
    shown: IdealLearner
    """Someone who took in all that was shown or told, and nothing else."""

    @classmethod
    def after(
        cls, teacher: Teacher, events: list[Event], attempts: int, ideal: IdealLearner, person: Person
    ) -> "Lesson":
        """The two learners are given as they were before the events."""
        syllabus = syllabus_of(teacher.candidates, person.population.impression, ideal.belief.rows)
        standing = reduce(Standing.after, events, Standing.at_first(syllabus, attempts, person))
        return cls(teacher, events, standing, after_all(ideal, [one for one in events if one.kind != ANSWER]))

    @cached_property
    def scenes(self) -> Scenes:
        robot, impression = self.teacher.robot, self.standing.person.population.impression
        return impression.of_scenes(robot, robot.candidates[self.standing.syllabus.places])

    @cached_property
    def fresh(self) -> np.ndarray:
        """Marks the candidates that the learner has not met."""
        return unseen(self.teacher.robot, [event.scenario for event in self.events if event.scenario])

    @cached_property
    def questions(self) -> Questions:
        return Questions(
            self.teacher.candidates, self.scenes, self.standing, self.shown, self.events, self.fresh
        )

    @cached_property
    def missing(self) -> np.ndarray:
        """Marks the trade-offs not mastered.

        Mastery takes a high chance and a confirming answer. Where no fair test is left that could confirm a
        trade-off, or tell more about it, being likelier than not will do.
        """
        standing, questions = self.standing, self.questions
        missing = ~(standing.secure & standing.confirmed)
        likely = (standing.chances >= FADED) & ~standing.misconceived & standing.taught.all()
        for number in np.flatnonzero(missing & likely):
            if standing.confirmed[number]:
                missing[number] = questions.most_telling(np.arange(len(missing)) == number) is not None
            elif not standing.failures[number] and not standing.set_aside.any():
                missing[number] = questions.needing(number) is not None
        return missing

    def cue(self) -> Cue:
        last = self.events[-1] if self.events else None
        if last and last.kind == ANSWER and not last.meant_right and (feedback := self._feedback(last)):
            return feedback
        if not len(self.standing.rows):
            return self._plain_demonstration() or Cue(FINISHED)
        return self._teaching() or self._closing_review() or Cue(FINISHED)

    def _plain_demonstration(self) -> Cue | None:
        """With no trade-off to test there may still be news for the ideal learner, such as a sign."""
        step = self.teacher.among(self.fresh).next(self.shown.belief, None)
        if step is None or not len(news := step.after.rows[step.before.cuts(step.after.rows)]):
            return None
        return Cue(SHOW, step.start, news[0])

    def _teaching(self) -> Cue | None:
        """A trade-off that has used up its attempts waits until the rest are done, and then gets one more."""
        standing = self.standing
        wanted = self.missing & (standing.failures <= standing.attempts)
        if (standing.failures > standing.attempts).any():
            # Mastery is out of reach, so it is not worth the learner's effort to make sure of the rest.
            wanted &= ~standing.confirmed
        return self._working_on(wanted & ~standing.set_aside) or self._working_on(wanted)

    def _working_on(self, wanted: np.ndarray) -> Cue | None:
        """With scaffolding each trade-off is tested before the next is shown, if a new scene can test it."""
        standing, scaffolded = self.standing, self.teacher.feature_scaffolding
        untaught, each = self.missing & ~standing.taught, np.eye(len(wanted), dtype=bool)
        if scaffolded or not untaught.any():
            for number in np.flatnonzero(wanted & standing.taught & ~standing.confirmed):
                place = self.questions.needing(number)
                too_early = untaught.any() and (place is None or not self.questions.is_new(place))
                if not too_early and (cue := self._asking(place, each[number])):
                    return cue
        if untaught.any():
            newcomers = np.count_nonzero(standing.rows[:, ~self._features_in_view], axis=1)
            order = np.lexsort((standing.chances, np.count_nonzero(standing.rows, axis=1), newcomers))
            return self._first_showing(each[order[untaught[order]][0]] if scaffolded else untaught)
        if not wanted.any() or (standing.set_aside & ~wanted & ~standing.confirmed).any():
            return None
        place = self.questions.most_telling(wanted)
        weakest = int(np.where(wanted, standing.chances, np.inf).argmin())
        return self._asking(self.questions.needing(weakest) if place is None else place, wanted)

    def _asking(self, place: int | None, wanted: np.ndarray) -> Cue | None:
        """The test at this place among the scenes, or first a review if what it is for has faded.

        Someone who has made no mistake is not held up by reviews.
        """
        standing, answers = (
            self.standing,
            [event.meant_right for event in self.events if event.kind == ANSWER],
        )
        # A run of right answers at the limit may go on, since it could still show mastery.
        limit = (standing.attempts + SPARE_TESTS * (1 + all(answers[-2:]))) * len(wanted)
        if place is None or len(answers) >= limit:
            return None
        faded = wanted & ~standing.confirmed & (standing.chances < FADED) & standing.failures.any()
        if faded.any() and not self._demonstrations_in_a_row() and (review := self._review(faded)):
            return review
        return Cue(ASK, int(self.scenes.starts[place]))

    def _closing_review(self) -> Cue | None:
        if self.standing.failures.any() and self.missing.any():
            worthwhile = self._gains.max() >= LEAST_GAIN
            if worthwhile and self._demonstrations_in_a_row() < CLOSING_DEMONSTRATIONS:
                return self._review(self.missing)
        return None

    def _demonstrations_in_a_row(self) -> int:
        kinds = [event.kind for event in self.events[::-1]]
        return [*kinds, ANSWER][: [*kinds, ANSWER].index(ANSWER)].count(DEMONSTRATION)

    def _first_showing(self, untaught: np.ndarray) -> Cue | None:
        """A demonstration that settles one of these or, where none does by itself, the most of one."""
        standing, syllabus = self.standing, self.standing.syllabus
        reached = (syllabus.refutes | standing.refuted).mean(axis=2)
        news = (reached > standing.refuted.mean(axis=1)) & untaught & self._showable[:, None]
        fitting = news & (reached >= np.minimum(TAUGHT, (reached * news).max(axis=0, initial=0)))
        due = self.teacher.candidates.due(self.shown.belief)[syllabus.places]
        preferred = [due]
        if self.teacher.feature_scaffolding:
            in_view = self._features_in_view | standing.rows[untaught].any(axis=0)
            preferred.insert(0, np.array([not one.missed[:, ~in_view].any() for one in self.scenes.choices]))
        for marks in preferred:
            fitting = fitting & marks[:, None] if fitting[marks].any() else fitting
        return self._best_demonstration(fitting, self.teacher.pace)

    def _review(self, wanted: np.ndarray) -> Cue | None:
        teaches = self.standing.syllabus.refutes.mean(axis=2) >= TAUGHT
        fitting = teaches & wanted & self._showable[:, None]
        # A review brings back as much as it can, since the model cannot be sure what else has gone.
        breadth = self.standing.syllabus.breadth * fitting.any(axis=1)
        cue = self._best_demonstration(fitting & (breadth >= BROAD * breadth.max(initial=0))[:, None], 1.0)
        return cue and cue._replace(review=True)

    def _best_demonstration(self, fitting: np.ndarray, pace: float) -> Cue | None:
        """`fitting` (scenes, trade-offs) marks what each scene may be shown for."""
        if not len(places := np.flatnonzero(fitting.any(axis=1))):
            return None
        robot, starts = self.teacher.robot, self.scenes.starts[places]
        clutter = robot.world.clutter(starts)
        costs = np.sqrt(effort(robot.lengths[starts])) + CLUTTER * (clutter - clutter.min())
        worth = (self._gains[places] - min(self._gains[places].min(), 0) + LEAST_GAIN) / costs
        worth *= np.where(self.fresh[self.standing.syllabus.places[places]], 1, REPEAT)
        best = places[np.abs(worth - pace * worth.max()).argmin()]
        weakest = np.where(fitting[best], self.standing.chances, np.inf).argmin()
        return Cue(SHOW, int(self.scenes.starts[best]), self.standing.rows[weakest])

    def _feedback(self, answer: Event) -> Cue | None:
        if answer.mistake is not None and answer.scenario is not None:
            test = self.shown.domain.situation(answer.scenario)
            if found := remedy(self.teacher.candidates, self.scenes, answer, test, self.fresh):
                return Cue(FEEDBACK, found.start, answer.mistake, found.mistake, True)
        # An unfinished answer holds no mistake to show, so it gets the trade-off that the test was for.
        review = self._review(np.arange(len(self.standing.rows)) == self.standing.blamed)
        return review and review._replace(kind=FEEDBACK)

    @cached_property
    def _gains(self) -> np.ndarray:
        return self.standing.person.gains(self.scenes)

    @property
    def _showable(self) -> np.ndarray:
        return self.teacher.candidates.showable[self.standing.syllabus.places]

    @property
    def _features_in_view(self) -> np.ndarray:
        """Marks the features in which the routes of some demonstration have differed."""
        shown = [one.choices.missed for one in self.events if one.choices and one.kind == DEMONSTRATION]
        return np.vstack([self.standing.rows[:0], *shown]).any(axis=0)

    def masked(self, cue: Cue) -> np.ndarray:
        """Marks the features of the trade-offs that nothing has been about, this step included."""
        here = self.scenes.starts == cue.start
        now = [one.missed for one, chosen in zip(self.scenes.choices, here, strict=True) if chosen]
        in_view = self._features_in_view | np.vstack([self.standing.rows[:0], *now]).any(axis=0)
        waiting = self.teacher.feature_scaffolding and cue.kind != FINISHED
        return self.standing.rows.any(axis=0) & ~in_view & waiting
