"""A lesson under way: show, ask, correct, and finish."""

import copy
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, Self

from teachd.learners import simulated
from teachd.local import DEFAULT_CACHE
from teachd.mdp import domain as mdp
from teachd.objects.drawing import image, paragraph, table
from teachd.objects.record import Json, Record, Vector
from teachd.objects.routes import Demonstration, Grade, Route, Scenario, graded
from teachd.objects.teaching import Belief
from teachd.objects.tests import WrongAnswer
from teachd.problems import Problem

if TYPE_CHECKING:
    from teachd.objects.domain import Domain

Answer = Sequence[Any] | Route | Json
"""The actions, a route, or a dictionary of `actions` and, where chance decides, the `states` passed."""


class Score(Record):
    right: int
    asked: int


class Mastery(Record):
    """How likely the learner is to know one trade-off."""

    constraint: Vector
    sentence: str
    topic: str
    chance: float
    taught: bool
    confirmed: bool
    misconception: bool
    mastered: bool

    _summary = ("sentence", "chance")


class LessonStep(Record):
    """What to do next: play the `demonstration` (show, feedback), pose the `test` (ask), or stop."""

    step: Literal["show", "ask", "feedback", "finished"]
    heading: str
    demonstration: Demonstration | None
    point: str | None
    review: bool | None
    test: Scenario | None
    seen_before: bool | None
    p_person: float | None
    p_correct: float | None
    likeliest_wrong: WrongAnswer | None
    grade: Grade | None
    score: Score
    mastery: list[Mastery]
    mastered: bool | None
    missing: list[str] | None
    outcome: str | None
    progress: float
    effort: dict[str, int]
    slips: list[int]
    belief: Belief
    dropped: list[Vector]
    masked_features: list[str]
    unit: int
    units: int
    options: Json

    _summary = ("step", "heading", "point", "test", "score", "mastered")

    def _repr_html_(self) -> str:
        parts = []
        if self.grade:
            parts += [paragraph(self.grade.explanation) if self.grade.optimal else image(self.grade)]
        parts += [
            paragraph(self.point, self.outcome, lead=self.heading),
            image(self.demonstration or self.test),
        ]
        if self.step == "finished":
            chances: list[list[object]] = [[one.sentence, f"{one.chance:.0%}"] for one in self.mastery]
            parts += [table(["Trade-off", "Chance that it is known"], chances)]
        return "".join(parts)


class Lesson:
    """One learner's lesson. Its `history` is all its state: store that, and give it back to resume.

    Iterating gives each step until the lesson is finished. A demonstration counts as watched once the loop
    moves on, and a test waits for `answer`.
    """

    def __init__(self, domain: "Domain", history: Sequence[Json], options: Json) -> None:
        self._domain, self._options = domain, options
        self._lock = threading.RLock()
        self._history: list[Json] = []
        self._steps: list[LessonStep] = []
        self._record(*history)

    @property
    def step(self) -> LessonStep:
        """The step that is due."""
        return self._steps[-1]

    @property
    def steps(self) -> list[LessonStep]:
        """Every step since the lesson was begun or resumed, the one that is due last."""
        return list(self._steps)

    @property
    def history(self) -> list[Json]:
        return copy.deepcopy(self._history)

    @property
    def finished(self) -> bool:
        return self.step.step == "finished"

    def watch(self) -> LessonStep:
        """Note that the learner has watched the demonstration, and return the next step."""
        with self._lock:
            if self.step.demonstration is None:
                raise self._out_of_turn("demonstration to watch")
            return self._record(self.step.demonstration.observation())

    def answer(self, answer: Answer) -> LessonStep:
        """Note the learner's answer to the test, and return the next step, which has its `grade`."""
        with self._lock:
            if self.step.test is None:
                raise self._out_of_turn("test to answer")
            return self._record({"kind": "answer"} | self._domain._answer(self.step.test, answer))

    def run(
        self, answer: Callable[[Scenario], Answer], show: Callable[[LessonStep], object] | None = None
    ) -> Self:
        """Go on to the end. `show` is given every step but the last, and `answer` every test."""
        for step in self:
            if show:
                show(step)
            if step.test:
                self.answer(answer(step.test))
        return self

    def simulate(self, kind: str = "attentive", seed: int = 0) -> Self:
        """Go on to the end with a simulated learner, who has seen nothing before this step."""
        if kind not in simulated.KINDS:
            raise Problem.at("/kind", f"Must be one of: {', '.join(simulated.KINDS)}.")
        learner = simulated.simulated(kind, mdp.Domain(self._domain._complete_spec, DEFAULT_CACHE), seed)

        def show(step: LessonStep) -> None:
            correction = step.grade if step.step == "feedback" else None
            for seen in filter(None, [correction, step.demonstration]):
                learner.watch(seen.scenario.as_dict())

        return self.run(lambda test: learner.answer(test.as_dict()), show)

    def __iter__(self) -> Iterator[LessonStep]:
        while not self.finished:
            yield (step := self.step)
            if self.step is step and step.test:
                raise Problem(409, "The test has no answer yet. Call lesson.answer(actions) inside the loop.")
            if self.step is step:
                self.watch()

    def _record(self, *entries: Json) -> LessonStep:
        """An entry that is refused leaves the lesson as it was."""
        history = [*self._history, *entries]
        result = self._domain.run("lessons/next", history=history, **self._options)
        if "grade" in result:
            result["grade"] |= graded(history[-1])
        self._history = history
        self._steps.append(LessonStep(result, self._domain))
        return self.step

    def _out_of_turn(self, wanted: str) -> Problem:
        return Problem(409, f"There is no {wanted}: the lesson's step is `{self.step.step}`.")

    def __getstate__(self) -> Json:
        """A lesson can be copied and pickled, which its lock cannot."""
        with self._lock:
            return vars(self) | {"_lock": None, "_steps": self.steps}

    def __setstate__(self, state: Json) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def __repr__(self) -> str:
        return f"Lesson({len(self._history)} entries so far, step={self.step!r})"

    def _repr_html_(self) -> str:
        return "".join(step._repr_html_() for step in self._steps)
