"""Tests of a learner: their difficulty, and choosing them."""

from typing import Any

from marshmallow import Schema, fields, validates_schema

from teachd.schemas.beliefs import ModelOptionsSchema
from teachd.schemas.fields import (
    Choice,
    Constraints,
    Many,
    Name,
    Number,
    Vector,
    Whole,
    check_length,
    doc,
    fault,
)
from teachd.schemas.learners import ForecastSchema, HistoryRequestSchema
from teachd.schemas.scenarios import RouteSchema, ScenarioSchema, scenarios
from teachd.schemas.teaching import SceneOptionsSchema

BANDS = ["low", "medium", "high"]


class DifficultyRequestSchema(HistoryRequestSchema):
    tests = scenarios(required=True)


class DifficultySchema(ForecastSchema):
    p_correct = Number(required=True, metadata=doc("The share of the belief that yields an optimal answer."))
    p_correct_error = Number(required=True, metadata=doc("Its standard error; 0 when exact."))
    difficulty = Number(required=True, metadata=doc("1 - p_correct."))
    overlap = Number(required=True, metadata=doc("The same weights, as a share of the sphere."))
    bec_fraction = Number(
        required=True, metadata=doc("The share of the sphere that yields an optimal answer.")
    )
    constraints = Constraints(required=True, metadata=doc("The weights behind the robot's own route."))


class DifficultiesSchema(Schema):
    tests = fields.List(fields.Nested(DifficultySchema), required=True)
    options = fields.Nested(ModelOptionsSchema, required=True)


class SelectRequestSchema(SceneOptionsSchema, HistoryRequestSchema):
    count = Whole(1, 100, load_default=2, metadata=doc("Tests for each band, or for the constraint."))
    bands = Many(Choice(BANDS), len(BANDS), 1, load_default=BANDS)
    band_by = Choice(
        ["p_correct", "p_person"],
        load_default="p_correct",
        metadata=doc("A band's difficulty is 1 less this."),
    )
    edges = Vector(
        2, 2, load_default=[1 / 3, 2 / 3], metadata=doc("The difficulties at which medium and high begin.")
    )
    constraint = Vector(metadata=doc("In place of bands: tests that nobody passes without this constraint."))
    exclude = scenarios(metadata=doc("What was shown or asked already."))  # type: ignore[assignment]

    @validates_schema
    def check_choice(self, request: dict[str, Any], **_: Any) -> None:
        if not 0 <= request["edges"][0] <= request["edges"][1] <= 1:
            raise fault(["edges"], "Must be two rising numbers from 0 to 1.")
        if "constraint" in request:
            check_length(request["constraint"], request["domain"]["features"], "constraint")
            if not any(request["constraint"]):
                raise fault(["constraint"], "All zeros say nothing to test.")
            if request["bands"] != BANDS:
                raise fault(["bands"], "Give `bands` or `constraint`, not both.")


class SelectedTestSchema(ForecastSchema):
    scenario = fields.Nested(ScenarioSchema, required=True)
    band = Choice(BANDS, required=True)
    p_correct = Number(required=True)
    difficulty = Number(required=True)


class BandSchema(Schema):
    name = Choice(BANDS, required=True)
    lowest = Number(required=True, metadata=doc("Difficulty."))
    highest = Number(required=True)
    available = fields.Integer(
        required=True, metadata=doc("Candidates in the band; by `p_person`, of a sample.")
    )


class SelectionSchema(Schema):
    tests = fields.List(fields.Nested(SelectedTestSchema), required=True)
    answer_key = fields.List(
        fields.Nested(RouteSchema), required=True, metadata=doc("The robot's route for each test.")
    )
    bands = fields.List(fields.Nested(BandSchema), required=True)
    notes = fields.List(Name(), required=True, metadata=doc("Why there are fewer tests than asked for."))
    options = fields.Nested(ModelOptionsSchema, required=True)
