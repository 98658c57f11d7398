"""Scenarios, and the routes taken in them."""

from typing import Literal

from teachd.objects.drawing import Drawn
from teachd.objects.record import Json, Record, Vector

# What a picture reads of a route.
DRAWN_FIELDS = ("actions", "states", "loop_start", "feature_counts")
ROBOTS, EXPECTED = "What the robot does", "What you might expect"


class Frame(Record):
    """Where everything stands on a grid."""

    agent: list[int] | None
    items: dict[str, list[int]] | None
    carrying: list[str] | None


class Scenario(Frame, Drawn):
    """One instance and one start: a table's `instance` and `start`, or a grid's `map`, `agent` and items."""

    map: list[str] | None
    pose: list[float] | None
    goal: str | None
    goal_pose: list[float] | None
    area: list[int] | None
    instance: str | None
    start: str | None

    def svg(self, routes: "dict[str, Route] | None" = None, note: str = "") -> str:
        """The bare scene, or a panel for each route, under its heading."""
        panels = [{"label": label} | route._only(*DRAWN_FIELDS) for label, route in (routes or {}).items()]
        return self._domain.run("pictures/scenario", scenario=self, routes=panels, note=note)["svg"]


class Route(Drawn):
    states: list[str]
    actions: list[str]
    feature_counts: Vector
    summary: str | None
    frames: list[Frame] | None
    poses: list[list[float]] | None
    coordinates: list[list[float]] | None
    scenario: Scenario

    _summary = ("actions", "feature_counts")
    _inherited = ("scenario",)

    def svg(self) -> str:
        return self.scenario.svg({"": self})


class Counterfactual(Route):
    """What a learner would have expected, had they not known the `constraint`."""

    constraint: Vector
    sentence: str
    point: str
    explanation: str
    plausible: bool
    weights: Vector
    ruled_out: float
    tied: bool
    loop_start: int | None

    _summary = ("sentence", "actions")

    def svg(self) -> str:
        return self.scenario.svg({EXPECTED: self}, self.explanation)


class Demonstration(Route):
    """The robot's route, which is drawn beside its first counterfactual."""

    explanation: str
    point: str | None
    constraints: list[Vector]
    counterfactuals: list[Counterfactual]

    _summary = ("explanation", "actions")

    def svg(self) -> str:
        expected = {EXPECTED: self.counterfactuals[0]} if self.counterfactuals else {}
        return self.scenario.svg({ROBOTS: self, **expected}, self.explanation)

    def observation(self) -> Json:
        """The entry of a history that says that the learner has watched this."""
        return {"kind": "demonstration"} | self._only("scenario", "actions", "states")


class Grade(Drawn):
    """The verdict on an answer, which is drawn beside the nearest optimal route."""

    status: Literal["optimal", "suboptimal", "unfinished", "impossible"]
    optimal: bool
    slips: list[int]
    optimal_apart_from_slips: bool
    regret: float | None
    normalized_regret: float | None
    missed_constraint: Vector | None
    impossible_action: int | None
    detail: str
    explanation: str
    answer: Route
    nearest_optimal: Route
    alignment: list[dict[str, int]]
    scenario: Scenario
    given: Json
    """The answer as it was sent. `answer` stops at the horizon, and what follows can show a slip."""

    _summary = ("status", "regret", "explanation")

    def svg(self) -> str:
        routes = {"The answer": self.answer}
        if not self.optimal:
            routes = {ROBOTS: self.nearest_optimal} | routes
        return self.scenario.svg(routes, self.explanation)

    def observation(self) -> Json:
        """The entry of a history that says that the learner has given this answer."""
        return {"kind": "answer"} | self.given


def graded(given: Json) -> Json:
    """The fields that a Grade takes from the answer that was sent."""
    return {"scenario": given["scenario"], "given": given}
