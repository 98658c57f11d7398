"""Answers and their grades."""

from marshmallow import Schema, fields

from teachd import limits
from teachd.schemas.beliefs import actions, visited_states
from teachd.schemas.domains import DomainRequestSchema
from teachd.schemas.fields import (
    Choice,
    Many,
    Name,
    Number,
    Vector,
    doc,
)
from teachd.schemas.scenarios import ScenarioSchema
from teachd.schemas.teaching import SummarisedRouteSchema


class AnswerSchema(Schema):
    scenario = fields.Nested(ScenarioSchema, required=True)
    actions = actions(required=True)
    states = visited_states()


class GradeRequestSchema(DomainRequestSchema):
    answers = Many(fields.Nested(AnswerSchema), limits.BATCH, required=True)


class AlignedStepSchema(Schema):
    """Indexes into each route's `states`, to be shown at the same moment."""

    answer = fields.Integer(required=True)
    optimal = fields.Integer(required=True)


class GradeSchema(Schema):
    status = Choice(["optimal", "suboptimal", "unfinished", "impossible"], required=True)
    optimal = fields.Boolean(required=True)
    slips = fields.List(
        fields.Integer(), required=True, metadata=doc("The indexes of the actions that were wasted.")
    )
    optimal_apart_from_slips = fields.Boolean(required=True, metadata=doc("Also true when `optimal` is."))
    regret = Number(metadata=doc("Of a finished answer: the reward lost, in the units of `weights`."))
    normalized_regret = Number(metadata=doc("Regret over the two routes' summed weighted counts: 0 to 1."))
    missed_constraint = Vector(metadata=doc("Of a suboptimal answer: the robot's counts less the answer's."))
    impossible_action = fields.Integer(metadata=doc("The index of the first action that cannot be taken."))
    detail = Name(required=True, metadata=doc("For the researcher."))
    explanation = Name(required=True, metadata=doc("For the learner: the verdict, and its reason."))
    answer = fields.Nested(
        SummarisedRouteSchema, required=True, metadata=doc("As far as it can be followed.")
    )
    nearest_optimal = fields.Nested(SummarisedRouteSchema, required=True)
    alignment = fields.List(fields.Nested(AlignedStepSchema), required=True)


class GradesSchema(Schema):
    answers = fields.List(fields.Nested(GradeSchema), required=True)
    tolerance = Number(required=True, metadata=doc("Rewards closer than this, relatively, are equal."))
