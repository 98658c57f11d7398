"""The closed loop. A lesson is a script, and the history says how far it has been played.

A unit is the demonstrations that share a mask, followed by a test of each constraint that they leave.
A wrong answer gets feedback with one simple demonstration of what it missed, then another test that looks
different, up to `attempts` times. Last, whatever the learner seems to have lost is shown again.
Every loop is bounded, so the lesson ends whatever the answers are.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from teachd import progress
from teachd.belief.belief import Belief
from teachd.errors import InputError, within
from teachd.mdp.domain import Domain
from teachd.mdp.world import Scenario
from teachd.teaching import curricula, evidence, grading, selection
from teachd.teaching.candidates import unseen
from teachd.teaching.evidence import Observation
from teachd.teaching.knowledge import Evidence, Knowledge
from teachd.teaching.teacher import Step, Teacher, make_room

SHOW, ASK, FEEDBACK, FINISHED = "show", "ask", "feedback", "finished"


class Cue(NamedTuple):
    """What the script wants next. Only the cue that the history has not answered is worked out."""

    kind: str
    unit: int
    masked: list[int]
    step: Step | None = None
    row: np.ndarray | None = None


class Moment(NamedTuple):
    """After an entry of the history."""

    knowledge: Knowledge
    scenario: Scenario | None
    verdict: grading.Verdict | None


@dataclass
class Lesson:
    domain: Domain
    teacher: Teacher
    start: curricula.Start
    attempts: int
    key: str
    """Names all of the above."""
    moments: list[Moment] = field(default_factory=list)

    def _units(self) -> Iterator[tuple[list[int], Iterator[Step]]]:
        """Each mask with its demonstrations. They are chosen only as the history gets to them."""

        def choose(belief: Belief, last: Scenario | None) -> Step | None:
            return self.domain.cache.get(Teacher.next, self.teacher, belief, last)

        return groupby(curricula.series(self.teacher, self.start, choose), key=lambda step: step.masked)

    def unit_count(self) -> int:
        """This plans the whole lesson."""
        return sum(1 for _ in self._units())

    def _probes(self, first: Step, last: Step) -> Iterator[np.ndarray]:
        """The constraints that a unit leaves, where there is a test of them."""
        taught = last.after.rows[first.before.cuts(last.after.rows)]
        return (row for row in taught if len(self._tests_of(row, self.teacher.allowed)))

    def _tests_of(self, row: np.ndarray, allowed: np.ndarray) -> np.ndarray:
        return selection.closest(
            selection.closeness(self.teacher.model, self.teacher.robot, row, as_test=True), allowed
        )

    def replay(self, history: list[Observation]) -> Cue:
        """The first cue that the history does not answer."""
        self.moments = [
            Moment(evidence.starting_knowledge(self.domain, self.start.belief), self.start.last, None)
        ]
        script = self._script()
        cue = next(script)
        for index, entry in enumerate(history):
            progress.report(index / len(history))
            expected = "answer" if cue.kind == ASK else "demonstration"
            if cue.kind != FINISHED and entry["kind"] not in (expected, "constraint"):
                raise InputError(
                    f"The lesson's step here was `{cue.kind}`, so this entry's kind must be {expected}.",
                    "history",
                    index,
                    "kind",
                )
            # Each call brings the same history with one more entry, so each entry is worked out once.
            self.moments.append(self.domain.cache.get(Lesson._after, self, history[: index + 1], index))
            if entry["kind"] != "constraint" and cue.kind != FINISHED:
                cue = next(script)
        return cue

    def _after(self, history: list[Observation], index: int) -> Moment:
        entry, model = history[index], self.teacher.model
        knowledge = self.moments[-1].knowledge._replace(dropped=self.start.belief.rows[:0])
        if "constraint" in entry:
            return Moment(knowledge.learning(Evidence(np.array([entry["constraint"]]))), None, None)
        with within("history", index, "scenario"):
            situation = self.domain.situation(entry["scenario"])
        with within("history", index):
            verdict = grading.judge(*situation, entry) if entry["kind"] == "answer" else None
            if verdict is None or verdict.finished:
                belief = self.belief() if model.draws_learners else None
                knowledge = knowledge.learning(evidence.conveyed(model, situation, entry, belief))
        return Moment(knowledge, self.domain.complete(entry["scenario"]), verdict)

    def belief(self) -> Belief:
        return self.moments[-1].knowledge.belief(self.teacher.model.seed, self.domain.cache)

    def _script(self) -> Iterator[Cue]:
        unit = shown = 0
        for masked, planned in self._units():
            steps = []
            for step in planned:
                steps.append(step)
                yield Cue(SHOW, unit, masked, step)
            for row in self._probes(steps[0], steps[-1]):
                yield from self._examine(Cue(ASK, unit, masked, row=row))
            unit, shown = unit + 1, shown + len(steps)
        for _ in range(shown):
            if not (review := self._review()):
                break
            yield Cue(SHOW, unit, [], review)
        yield Cue(FINISHED, unit, [])

    def _examine(self, question: Cue) -> Iterator[Cue]:
        for _ in range(self.attempts):
            yield question
            verdict = self.moments[-1].verdict
            assert verdict is not None
            if verdict.status == grading.OPTIMAL:
                return
            yield question._replace(kind=FEEDBACK)

    def _review(self) -> Step | None:
        """The best demonstration for the learner as they are now, in a new scene if one has news."""
        teacher = replace(self.teacher, feature_scaffolding=False, pace=1.0)
        if not teacher.has_news(belief := self.belief()):
            return None
        return teacher.among(self._fresh()).next(belief, None) or teacher.next(belief, None)

    def _fresh(self) -> np.ndarray:
        return self.teacher.allowed & unseen(self.teacher.robot, self._seen())

    def _seen(self) -> list[Scenario]:
        return [moment.scenario for moment in self.moments if moment.scenario]

    def test(self, row: np.ndarray) -> tuple[Scenario, bool]:
        """A test of the constraint that looks unlike the last scenes, and whether it had to be an old one."""
        robot, seen = self.teacher.robot, self._seen()
        fresh = self._tests_of(row, self._fresh())
        places = fresh if len(fresh) else self._tests_of(row, self.teacher.allowed)
        chosen = selection.unlike(robot, places, 1, seen[-3:], self.teacher.model.seed) or [places[0]]
        return robot.world.scenario(robot.candidates[chosen[0]]), not len(fresh)

    def demonstration(self, cue: Cue) -> Step:
        """The cue's demonstration, set against what the learner believes now."""
        teacher, belief = self.teacher, self.belief()
        start, masked = (cue.step.start, cue.step.masked) if cue.step else (self._remedy(cue), [])
        rows = teacher.model.cones(teacher.robot, np.array([start]), belief).rows
        return Step(start, rows, *make_room(belief, rows, teacher.robot, teacher.model.seed), masked)

    def _remedy(self, cue: Cue) -> int:
        """The simplest demonstration of the constraint that the answer missed, else of the one tested."""
        teacher, answer = self.teacher, next(moment for moment in self.moments[::-1] if moment.verdict)
        assert answer.verdict is not None and cue.row is not None
        for row in (answer.verdict.missed, cue.row):
            for allowed in (self._fresh(), teacher.allowed) if row.any() else ():
                places = selection.closest(
                    selection.closeness(teacher.model, teacher.robot, row, as_test=False), allowed
                )
                if len(places):
                    return int(teacher.robot.candidates[teacher.plainest_of(places, answer.scenario)])
        raise AssertionError("a test of a constraint is also a demonstration of it")
