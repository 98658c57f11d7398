"""The closed loop of showing, asking and correcting."""

from typing import Any

from marshmallow import Schema, fields, validates_schema

from teachd import limits
from teachd.schemas.beliefs import BeliefSchema, ObservationSchema, check_observations
from teachd.schemas.fields import Choice, Constraints, Flag, Many, Name, Whole, doc
from teachd.schemas.grading import GradeSchema
from teachd.schemas.scenarios import ScenarioSchema
from teachd.schemas.teaching import DemonstrationSchema, NextRequestSchema, TeachingOptionsSchema


class LessonOptionsSchema(TeachingOptionsSchema):
    attempts = Whole(
        1, 10, load_default=3, metadata=doc("Tests of one constraint before the lesson moves on.")
    )
    feature_scaffolding = Flag(load_default=True, metadata=doc("Teach few features at a time."))


class LessonRequestSchema(LessonOptionsSchema, NextRequestSchema):
    """`belief` is the learner's before the lesson, and stays the same in every call."""

    history = Many(
        fields.Nested(ObservationSchema),
        limits.BATCH,
        load_default=list,
        metadata=doc("Each demonstration shown and each answer given, in order."),
    )

    @validates_schema
    def check_constraints(self, request: dict[str, Any], **_: Any) -> None:
        check_observations(request, "history")


class LessonStepSchema(Schema):
    step = Choice(["show", "ask", "feedback", "finished"], required=True)
    demonstration = fields.Nested(DemonstrationSchema, metadata=doc("For show, and the remedy for feedback."))
    test = fields.Nested(ScenarioSchema, metadata=doc("For ask."))
    seen_before = fields.Boolean(
        metadata=doc("For ask: no scenario that the learner has not met tests this.")
    )
    grade = fields.Nested(GradeSchema, metadata=doc("Whenever the history ends in an answer."))
    belief = fields.Nested(BeliefSchema, required=True, metadata=doc("After the history so far."))
    dropped = Constraints(required=True, metadata=doc("Given up for the last entry of the history."))
    masked_features = fields.List(Name(), required=True)
    unit = fields.Integer(required=True, metadata=doc("Units finished so far."))
    units = fields.Integer(
        metadata=doc("All there are. With over 3 features a lesson is planned as it goes.")
    )
    options = fields.Nested(LessonOptionsSchema, required=True)
