"""The closed loop of showing, asking and correcting."""

from marshmallow import Schema, fields

from teachd.schemas.beliefs import BeliefSchema
from teachd.schemas.fields import Choice, Constraints, Flag, Name, Number, Vector, Whole, doc
from teachd.schemas.grading import GradeSchema
from teachd.schemas.learners import HistoryRequestSchema, WrongAnswerSchema
from teachd.schemas.scenarios import ScenarioSchema
from teachd.schemas.teaching import DemonstrationSchema, NextRequestSchema, TeachingOptionsSchema


class LessonOptionsSchema(TeachingOptionsSchema):
    attempts = Whole(
        1, 10, load_default=3, metadata=doc("Wrong answers about one trade-off before it is set aside.")
    )
    feature_scaffolding = Flag(load_default=True, metadata=doc("Teach few features at a time."))


class LessonRequestSchema(LessonOptionsSchema, NextRequestSchema, HistoryRequestSchema):
    """`belief` is the learner's before the lesson, and stays the same in every call."""


class MasterySchema(Schema):
    constraint = Vector(required=True)
    sentence = Name(required=True, metadata=doc("The trade-off in words. It gives answers away."))
    topic = Name(required=True, metadata=doc("What it is about, with no number."))
    chance = Number(required=True, metadata=doc("That the learner has it."))
    taught = fields.Boolean(required=True, metadata=doc("It follows from what was shown."))
    confirmed = fields.Boolean(
        required=True, metadata=doc("A right answer needed it, and no mistake about it has come since.")
    )
    misconception = fields.Boolean(
        required=True, metadata=doc("Three like mistakes were about it, and no answer has shown them gone.")
    )
    mastered = fields.Boolean(required=True)


class ScoreSchema(Schema):
    right = fields.Integer(required=True, metadata=doc("Answers graded optimal."))
    asked = fields.Integer(required=True)


class EffortSchema(Schema):
    watched = fields.Integer(required=True, metadata=doc("Actions in the demonstrations."))
    walked = fields.Integer(required=True, metadata=doc("Actions in the answers."))


class LessonStepSchema(Schema):
    step = Choice(["show", "ask", "feedback", "finished"], required=True)
    heading = Name(required=True, metadata=doc("A line for the learner that opens the step."))
    demonstration = fields.Nested(DemonstrationSchema, metadata=doc("For show, and the remedy for feedback."))
    point = Name(metadata=doc("Beside a demonstration: what it is shown for."))
    review = fields.Boolean(metadata=doc("Beside a demonstration: it goes over old ground."))
    test = fields.Nested(ScenarioSchema, metadata=doc("For ask."))
    seen_before = fields.Boolean(
        metadata=doc("For ask: no scenario that the learner has not met tests this.")
    )
    p_correct = Number(metadata=doc("For ask: the chance of someone who took in all that was shown."))
    p_person = Number(metadata=doc("For ask: the chance of this person."))
    likeliest_wrong = fields.Nested(WrongAnswerSchema, metadata=doc("For ask."))
    grade = fields.Nested(GradeSchema, metadata=doc("Whenever the history ends in an answer."))
    score = fields.Nested(ScoreSchema, required=True)
    effort = fields.Nested(EffortSchema, required=True)
    slips = fields.List(
        fields.Integer(), required=True, metadata=doc("The places of the answers that had wasted actions.")
    )
    mastery = fields.List(
        fields.Nested(MasterySchema), required=True, metadata=doc("The same trade-offs in every step.")
    )
    mastered = fields.Boolean(metadata=doc("For finished: the learner has every trade-off."))
    missing = fields.List(Name(), metadata=doc("For finished: the trade-offs not mastered, in words."))
    outcome = Name(metadata=doc("For finished: closing lines for the learner."))
    belief = fields.Nested(
        BeliefSchema, required=True, metadata=doc("The ideal learner's, after the history.")
    )
    dropped = Constraints(required=True, metadata=doc("Given up for the last entry of the history."))
    masked_features = fields.List(Name(), required=True, metadata=doc("Features that are still to come."))
    progress = Number(
        required=True, metadata=doc("From 0 to 1. It never falls, and is 1 only when finished.")
    )
    unit = fields.Integer(required=True, metadata=doc("Units finished so far. Below `units` until finished."))
    units = fields.Integer(required=True, metadata=doc("One for each trade-off."))
    options = fields.Nested(LessonOptionsSchema, required=True)
