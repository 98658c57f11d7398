"""The next step of a lesson, as a function of its history.

A lesson shows what is untaught, reviews what has faded, asks what is in doubt and corrects what is wrong.
It ends whatever the answers are: each first showing teaches something, few other demonstrations come in a
row, and the tests are bounded.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from teachd.learners.events import ANSWER
from teachd.lessons.classroom import Classroom
from teachd.lessons.questions import Questions
from teachd.lessons.showings import Showing, Showings

SHOW, ASK, FEEDBACK, FINISHED = "show", "ask", "feedback", "finished"
# A taught trade-off is shown again before it is tested if the chance of having it is below this.
FADED = 0.5
# With no test left to ask, a trade-off counts as mastered from this chance on.
LIKELY = 0.85
# A lesson that fails ends on up to this many demonstrations in a row, while a review gains anything.
CLOSING_DEMONSTRATIONS = 3
# Tests for each trade-off beyond its `attempts`, which count only the wrong answers.
SPARE_TESTS = 2


class Cue(NamedTuple):
    kind: str
    showing: Showing | None = None
    test: int | None = None
    """Its number among the classroom's scenes."""


def _show(showing: Showing | None, kind: str = SHOW) -> Cue | None:
    return showing and Cue(kind, showing)


class Lesson:
    def __init__(self, room: Classroom) -> None:
        self.room, self.standing = room, room.standing
        self.showings, self.questions = Showings(room), Questions(room)
        self._each = np.eye(len(room.standing.rows), dtype=bool)

    @cached_property
    def missing(self) -> np.ndarray:
        """Marks the trade-offs not mastered.

        Mastery takes a high chance and a confirming answer. Where no test is left that is fair and worth
        asking, it is enough to be likely, or to have made no mistake.
        """
        standing, questions = self.standing, self.questions
        missing = ~(standing.secure & standing.confirmed)
        if not (standing.taught.all() and standing.confirmed.any()):
            return missing
        # Once mastery is out of reach, making sure of the rest is not worth the learner's effort.
        hope = not (standing.given_up & ~standing.confirmed).any()
        likely = (standing.chances >= (LIKELY if hope else FADED)) | ~standing.failures.any()
        for number in np.flatnonzero(missing & likely).tolist():
            if standing.confirmed[number]:
                missing[number] = hope and questions.most_telling(self._each[number]) is not None
            elif not standing.failures[number] and not standing.set_aside.any():
                missing[number] = questions.needing(number) is not None
        return missing

    def cue(self) -> Cue:
        if not len(self.standing.rows):
            # With no trade-off to test there may still be something to show, such as a sign.
            return _show(self.showings.for_the_ideal_learner()) or Cue(FINISHED)
        return self._feedback() or self._teaching() or self._closing_review() or Cue(FINISHED)

    def masked(self, cue: Cue) -> np.ndarray:
        """Marks the features of the trade-offs that nothing has been about, this step included."""
        scenes, in_view = self.room.scenes, self.room.features_in_view
        here = [cue.test] if cue.test is not None else []
        here += np.flatnonzero(scenes.starts == cue.showing.start).tolist() if cue.showing else []
        for number in here:
            in_view = in_view | scenes.choices[number].missed.any(axis=0)
        waiting = self.room.teacher.feature_scaffolding and cue.kind != FINISHED
        return self.standing.rows.any(axis=0) & ~in_view & waiting

    def _feedback(self) -> Cue | None:
        last = self.room.events[-1] if self.room.events else None
        erred = last is not None and last.kind == ANSWER and not last.meant_right
        return _show(self.showings.feedback(last), FEEDBACK) if last and erred else None

    def _teaching(self) -> Cue | None:
        """A trade-off that has used up its attempts waits until the rest are done, and then gets one more."""
        standing = self.standing
        wanted = self.missing & ~standing.given_up & ~(standing.confirmed & standing.given_up.any())
        return self._working_on(wanted & ~standing.set_aside) or self._working_on(wanted)

    def _working_on(self, wanted: np.ndarray) -> Cue | None:
        standing, untaught = self.standing, self.missing & ~self.standing.taught
        if cue := self._confirming(wanted & standing.taught & ~standing.confirmed, bool(untaught.any())):
            return cue
        if untaught.any():
            return _show(self.showings.first(self._next_to_teach(untaught)))
        if not wanted.any() or (standing.set_aside & ~wanted & ~standing.confirmed).any():
            return None
        test = self.questions.most_telling(wanted)
        weakest = int(np.where(wanted, standing.chances, np.inf).argmin())
        return self._asking(self.questions.needing(weakest) if test is None else test, wanted)

    def _confirming(self, wanted: np.ndarray, more_to_teach: bool) -> Cue | None:
        """With scaffolding each trade-off is tested before the next is shown, if a new scene can test it."""
        if more_to_teach and not self.room.teacher.feature_scaffolding:
            return None
        for number in np.flatnonzero(wanted).tolist():
            test = self.questions.needing(number)
            too_early = more_to_teach and (test is None or not self.questions.is_new(test))
            if not too_early and (cue := self._asking(test, self._each[number])):
                return cue
        return None

    def _next_to_teach(self, untaught: np.ndarray) -> np.ndarray:
        """With scaffolding just one: with the fewest new features, then the fewest, then the least known."""
        if not self.room.teacher.feature_scaffolding:
            return untaught
        rows = self.standing.rows
        newcomers = np.count_nonzero(rows[:, ~self.room.features_in_view], axis=1)
        order = np.lexsort((self.standing.chances, np.count_nonzero(rows, axis=1), newcomers))
        return self._each[order[untaught[order]][0]]

    def _asking(self, test: int | None, wanted: np.ndarray) -> Cue | None:
        """The test, or first a review if what it is for has faded. No review holds up a flawless learner."""
        standing, answers = self.standing, self.room.answers
        # A run of right answers at the limit may go on, since it could still show mastery.
        spare = SPARE_TESTS * (2 if all(answer.meant_right for answer in answers[-2:]) else 1)
        if test is None or len(answers) >= (standing.attempts + spare) * len(wanted):
            return None
        faded = wanted & ~standing.confirmed & (standing.chances < FADED) & standing.failures.any()
        review = (
            self.showings.review(faded) if faded.any() and not self.room.demonstrations_in_a_row else None
        )
        return _show(review) or Cue(ASK, test=test)

    def _closing_review(self) -> Cue | None:
        failed = self.standing.failures.any() and self.missing.any()
        if failed and self.room.demonstrations_in_a_row < CLOSING_DEMONSTRATIONS and self.showings.can_gain:
            return _show(self.showings.review(self.missing))
        return None
