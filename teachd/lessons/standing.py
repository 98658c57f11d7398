"""Where a learner stands with each trade-off, after a history."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from teachd.learners.events import ANSWER, Event
from teachd.learners.misconceptions import SURE, alike
from teachd.learners.person import Person
from teachd.lessons.syllabus import TAUGHT, Syllabus

# A trade-off counts as mastered from this chance on, if an answer has confirmed it.
MASTERED = 0.98
# The progress that one trade-off stands for once it is taught, and once it is confirmed too.
TAUGHT_PROGRESS, CONFIRMED_PROGRESS = 0.3, 0.7


@dataclass(frozen=True)
class Standing:
    syllabus: Syllabus
    attempts: int
    person: Person
    refuted: np.ndarray
    """(trade-offs, doubters) those that demonstrations and statements have ruled out."""
    confirmed: np.ndarray
    """Marks the trade-offs that a right answer needed, with no mistake about them since."""
    failures: np.ndarray
    """The wrong answers that were put down to each trade-off."""
    blamed: int | None = None
    """The trade-off of the latest wrong answer."""
    progress: float = 0.0
    """The most that it has been."""
    units: int = 0
    """The most trade-offs that have been confirmed or set aside at one time."""

    @classmethod
    def at_first(cls, syllabus: Syllabus, attempts: int, person: Person) -> "Standing":
        refuted = np.zeros(syllabus.trade_offs.doubters.shape[:2], dtype=bool)
        return cls(syllabus, attempts, person, refuted, refuted[:, 0], np.zeros(len(refuted), dtype=int))

    @property
    def rows(self) -> np.ndarray:
        return self.syllabus.trade_offs.rows

    @cached_property
    def chances(self) -> np.ndarray:
        return np.minimum(self.person.mastery(self.rows), 1 - SURE * self.misconceived)

    @property
    def taught(self) -> np.ndarray:
        return self.refuted.mean(axis=1) >= TAUGHT

    @property
    def set_aside(self) -> np.ndarray:
        """Marks the trade-offs that have used up their attempts."""
        return self.failures >= self.attempts

    @property
    def given_up(self) -> np.ndarray:
        """Marks the trade-offs that were set aside and have since failed their last test too."""
        return self.failures > self.attempts

    @cached_property
    def misconceived(self) -> np.ndarray:
        """Marks the trade-off that each standing misconception is most about."""
        marks = np.zeros(len(self.rows), dtype=bool)
        for habit in self.person.habits:
            if habit.is_misconception and len(marks):
                marks[self._about(habit.row).argmax()] = True
        return marks

    @property
    def secure(self) -> np.ndarray:
        """Marks the trade-offs that the learner is likely to have, whether or not an answer has shown it."""
        return self.chances >= MASTERED

    def after(self, event: Event) -> "Standing":
        now = replace(self, person=self.person.after(event))
        if not len(self.rows):
            return now
        now = now._answered(event) if event.kind == ANSWER else now._shown(event)
        closed = now.set_aside | (now.confirmed & now.secure)
        stages = np.max([TAUGHT_PROGRESS * now.taught, CONFIRMED_PROGRESS * now.confirmed, closed], axis=0)
        units = int(np.count_nonzero(now.confirmed | now.set_aside))
        return replace(now, progress=max(self.progress, float(stages.mean())), units=max(self.units, units))

    def _shown(self, event: Event) -> "Standing":
        trade_offs = self.syllabus.trade_offs
        if event.choices is None or event.taken is None:
            refuted = trade_offs.doubters @ np.array(event.entry["constraint"], dtype=float) < 0
        else:
            refuted = trade_offs.refuted(event.choices, event.taken)
        return replace(self, refuted=self.refuted | refuted)

    def _answered(self, event: Event) -> "Standing":
        assert event.choices is not None
        failing = self.syllabus.trade_offs.failing(event.choices)
        if event.meant_right:
            return replace(self, confirmed=self.confirmed | (failing >= self.syllabus.bar))
        fault = failing if event.mistake is None else self._about(event.mistake) + failing / 4
        # One that has failed its last test takes no more blame, so wrong answers always use up attempts.
        blamed = int(np.where(self.given_up, fault - 10, fault).argmax())
        one, most = np.arange(len(fault)) == blamed, fault == fault.max()
        return replace(self, confirmed=self.confirmed & ~most, failures=self.failures + one, blamed=blamed)

    def _about(self, mistake: np.ndarray) -> np.ndarray:
        """How much a mistake is about each trade-off: its doubters make it, and it errs the same way."""
        return (self.syllabus.trade_offs.doubters @ mistake < 0).mean(axis=1) + alike(self.rows, mistake)
