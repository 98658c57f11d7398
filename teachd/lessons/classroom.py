"""All that the choice of a lesson's next step rests on."""

from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import takewhile

import numpy as np

from teachd.learners.choices import Scenes
from teachd.learners.events import ANSWER, DEMONSTRATION, Event
from teachd.learners.ideal import IdealLearner
from teachd.learners.person import Person
from teachd.lessons.standing import Standing
from teachd.lessons.syllabus import syllabus_of
from teachd.teaching.candidates import unseen
from teachd.teaching.models import EXACT, JOINED
from teachd.teaching.teacher import Teacher


@dataclass(frozen=True)
class Classroom:
    teacher: Teacher
    events: list[Event]
    standing: Standing
    shown: IdealLearner
    """Someone who took in all that was shown or told, and nothing else."""

    @classmethod
    def after(
        cls, teacher: Teacher, events: list[Event], attempts: int, ideal: IdealLearner, person: Person
    ) -> "Classroom":
        """The two learners are given as they were before the events."""
        syllabus = syllabus_of(teacher.candidates, person.population.impression, ideal.belief.rows)
        standing = reduce(Standing.after, events, Standing.at_first(syllabus, attempts, person))
        # A cheaper model than the domain's default can leave even the scene that was shown an unfair test.
        is_default = teacher.model.name == (EXACT if ideal.belief.is_exact else JOINED)
        take_in = IdealLearner.after if is_default else IdealLearner.noticing_choices
        return cls(teacher, events, standing, reduce(take_in, (e for e in events if e.kind != ANSWER), ideal))

    @property
    def places(self) -> np.ndarray:
        """Where each of the `scenes` is among the robot's candidates."""
        return self.standing.syllabus.places

    @cached_property
    def scenes(self) -> Scenes:
        robot, impression = self.teacher.robot, self.standing.person.population.impression
        return impression.of_scenes(robot, robot.candidates[self.places])

    @cached_property
    def fresh(self) -> np.ndarray:
        """Marks the candidates that the learner has not met."""
        return unseen(self.teacher.robot, [event.scenario for event in self.events if event.scenario])

    @cached_property
    def answers(self) -> list[Event]:
        return [event for event in self.events if event.kind == ANSWER]

    @property
    def demonstrations_in_a_row(self) -> int:
        since_an_answer = takewhile(lambda event: event.kind != ANSWER, reversed(self.events))
        return sum(event.kind == DEMONSTRATION for event in since_an_answer)

    @cached_property
    def features_in_view(self) -> np.ndarray:
        """Marks the features in which the routes of some demonstration have differed."""
        shown = [one.choices.missed for one in self.events if one.choices and one.kind == DEMONSTRATION]
        return np.count_nonzero(np.vstack([self.standing.rows[:0], *shown]), axis=0) > 0
