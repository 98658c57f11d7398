"""Tests of a learner."""

from collections.abc import Iterator
from typing import Literal

from teachd.objects.drawing import image, paragraph
from teachd.objects.record import Json, Record, Vector
from teachd.objects.routes import Route, Scenario


class WrongAnswer(Record):
    actions: list[str]
    states: list[str] | None
    chance: float


class Difficulty(Record):
    """`p_correct` is for the ideal learner with the belief, and `p_person` for a person with the history."""

    p_correct: float
    p_correct_error: float
    p_person: float
    likeliest_wrong: WrongAnswer | None
    difficulty: float
    overlap: float
    bec_fraction: float
    constraints: list[Vector]

    _summary = ("p_correct", "p_person")


class Test(Record):
    __test__ = False  # for pytest, in a user's test module

    scenario: Scenario
    band: Literal["low", "medium", "high"]
    p_correct: float
    p_person: float
    likeliest_wrong: WrongAnswer | None
    difficulty: float

    _summary = ("band", "scenario")

    def _repr_html_(self) -> str:
        return paragraph(f"Difficulty {self.difficulty:.2f}.", lead=f"{self.band.capitalize()}.") + image(
            self.scenario
        )


class Selection(Record):
    """Iterating over it gives its `tests`. The robot's routes are in `answer_key` alone."""

    tests: list[Test]
    answer_key: list[Route]
    bands: list[Json]
    notes: list[str]
    options: Json

    _summary = ("tests", "notes")

    def __iter__(self) -> Iterator[Test]:
        return iter(self.tests)

    def __len__(self) -> int:
        return len(self._fields["tests"])

    def __getitem__(self, index: int) -> Test:
        return self.tests[index]

    def _repr_html_(self) -> str:
        return "".join(test._repr_html_() for test in self) + paragraph(*self.notes)
