"""Models fitted to what people answered and to what a robot did."""

from typing import TYPE_CHECKING

from teachd.objects.drawing import bullets, paragraph, table
from teachd.objects.record import Json, Record, Vector
from teachd.problems import Problem

if TYPE_CHECKING:
    from teachd.objects.domain import Domain


class LearnerFit(Record):
    """It is valid as the `learner` of any of a domain's methods."""

    learner: Json
    uncertainty: dict[str, Json]
    people: int
    answers: int
    log_loss: dict[str, float] | None

    _summary = ("people", "answers", "log_loss")

    def _repr_html_(self) -> str:
        estimates = [self.learner, self.uncertainty["low"], self.uncertainty["high"]]
        names = [name for name, value in self.learner.items() if not isinstance(value, dict)]
        rows: list[list[object]] = [[name, *(f"{one[name]:.3g}" for one in estimates)] for name in names]
        basis = f"From {self.answers} answers by {self.people} people, with 90% intervals."
        return paragraph(basis) + table(["parameter", "fitted", "low", "high"], rows)


class TradeOff(Record):
    """The weights for one feature that explain the robot as well as the fitted one does."""

    feature: str
    weight: float
    low: float | None
    high: float | None
    from_values: bool
    sentence: str


class WeightsFit(Record):
    """`agreement` is the share of the routes that are optimal under `weights`."""

    weights: Vector
    agreement: float
    choice_agreement: float
    explained: bool
    summary: str
    unit: str
    trade_offs: list[TradeOff]
    open: list[str]
    states_left_out: int
    unexplained: list[Json]
    observed: Json
    """The `routes` and `policy` that were fitted."""

    _summary = ("weights", "agreement", "explained", "summary")

    @property
    def domain(self) -> "Domain":
        """The domain with these weights. It teaches only routes that agree with what was `observed`."""
        if not self.explained:
            raise Problem(422, f"These weights would teach something false. {self.summary}")
        return self._domain.replace(weights=self.weights, observed=self.observed)

    def _repr_html_(self) -> str:
        return paragraph(self.summary) + bullets([one.sentence for one in self.trade_offs])
