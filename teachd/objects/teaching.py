"""Beliefs, and the demonstrations that narrow them."""

from collections.abc import Iterator

from teachd.objects.drawing import Drawn, bullets, image, paragraph, table
from teachd.objects.record import Json, Record, Vector
from teachd.objects.routes import Demonstration, Scenario


class Belief(Drawn):
    """The weights that a learner still thinks possible: all w with c . w >= 0 for each constraint c."""

    constraints: list[Vector]
    sentences: list[str]
    fraction: float
    fraction_error: float
    contains_true_weights: bool
    centre: Vector | None
    outline: list[Vector] | None
    last_shown: Scenario | None

    _summary = ("sentences", "fraction")

    def svg(self, test: Scenario | Json | None = None, true_weights: bool = True) -> str:
        """With a `test`, also the weights that answer it rightly."""
        return self._domain.run("pictures/belief", belief=self, test=test, true_weights=true_weights)["svg"]


class Update(Record):
    belief: Belief
    dropped: list[Vector]
    slips: list[int]
    options: Json

    _summary = ("belief", "dropped", "slips")

    def _repr_html_(self) -> str:
        dropped = f"Constraints dropped as contradicted: {self.dropped}." if self.dropped else None
        return image(self.belief) + paragraph(dropped)


class Step(Record):
    """A demonstration and the belief after it, or `done` when nothing is left to teach."""

    done: bool
    demonstration: Demonstration | None
    information_gain: float
    belief: Belief
    masked_features: list[str]
    dropped: list[Vector]
    mean_p_correct: float | None
    options: Json | None

    _summary = ("done", "demonstration", "information_gain")

    def _repr_html_(self) -> str:
        if self.demonstration is None:
            return paragraph("Nothing is left to teach.")
        return paragraph(self.demonstration.point) + image(self.demonstration)


class Unteachable(Record):
    direction: Vector
    sentence: str


class Curriculum(Record):
    """A series of demonstrations. Iterating over it gives its `steps`."""

    steps: list[Step]
    belief: Belief
    complete: bool
    unteachable: list[Unteachable]
    unsettled: list[Vector] | None
    proved_optimal: bool | None
    options: Json

    _summary = ("complete", "belief", "steps")

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self._fields["steps"])

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    def _repr_html_(self) -> str:
        shown = [step.demonstration for step in self if step.demonstration]
        parts = [
            paragraph(one.point, lead=f"Demonstration {number} of {len(shown)}.") + image(one)
            for number, one in enumerate(shown, 1)
        ]
        rest = "Nothing is left to teach." if self.complete else "More could be taught."
        known = [*self.belief.sentences, *(one.sentence for one in self.unteachable)]
        return "".join(parts) + paragraph(rest, "The learner now knows:") + bullets(known)


class Description(Record):
    """A domain's size, and the `limit`: the belief that showing everything would leave."""

    features: list[str]
    instances: int
    states: int
    candidates: int
    limit: Belief
    masking_order: list[str]
    unteachable: list[Unteachable]
    options: Json

    _summary = ("instances", "states", "candidates", "limit", "unteachable")

    def _repr_html_(self) -> str:
        sizes = table(["instances", "states", "candidates"], [[self.instances, self.states, self.candidates]])
        lines = [*self.limit.sentences, *(one.sentence for one in self.unteachable)]
        return sizes + paragraph("Showing everything would teach:") + bullets(lines)


class Rules(Record):
    """What a participant must be told. Nothing here gives the weights away. `print` gives the whole text."""

    intro: str
    aim: str
    rules: list[str]
    counts: list[str]
    known: list[str]
    features: list[dict[str, str]]
    actions: list[dict[str, str]]
    idle: str
    scenario: Scenario

    _summary = ("aim", "rules", "counts")

    def _points(self) -> list[str]:
        return [*self.rules, *self.counts, *self.known]

    def __str__(self) -> str:
        return "\n".join([self.intro, self.aim, *(f"- {point}" for point in self._points())])

    def _repr_html_(self) -> str:
        return paragraph(self.intro, self.aim) + bullets(self._points()) + image(self.scenario)
