"""Demonstrations and curricula."""

from typing import Any

from marshmallow import Schema, fields, validate, validates_schema

from teachd import limits
from teachd.schemas.beliefs import BeliefRequestSchema, BeliefSchema, ModelOptionsSchema, UnteachableSchema
from teachd.schemas.fields import Choice, Constraints, Flag, Name, Number, Vector, Whole, doc, fault
from teachd.schemas.scenarios import RouteSchema, ScenarioSchema, scenarios


class SceneOptionsSchema(ModelOptionsSchema):
    scenes = Choice(
        ["family", "designed"],
        load_default="family",
        metadata=doc("Choose among the domain's own instances, or among small maps designed for one point."),
    )
    max_actions = Whole(1, limits.ROUTE_LENGTH, metadata=doc("Choose no route that is longer."))


class TeachingOptionsSchema(SceneOptionsSchema):
    feature_scaffolding = Flag(load_default=False, metadata=doc("Teach few features at a time."))
    pace = Number(
        validate=validate.Range(0, 1), load_default=1.0, metadata=doc("Aim for this share of the best gain.")
    )
    route = Choice(
        ["plain", "legible"],
        load_default="plain",
        metadata=doc("`legible`: of the robot's equal routes, the one that the learner reads best."),
    )


class NextRequestSchema(TeachingOptionsSchema, BeliefRequestSchema):
    exclude = scenarios(metadata=doc("Scenarios not to show."))  # type: ignore[assignment]


class SummarisedRouteSchema(RouteSchema):
    summary = Name(required=True, metadata=doc("What the route collects, in words."))


class CounterfactualSchema(SummarisedRouteSchema):
    """What a learner would have expected, had they not known the constraint."""

    constraint = Vector(required=True)
    sentence = Name(required=True, metadata=doc("The constraint, in the features' names."))
    point = Name(required=True, metadata=doc("The constraint, in plain words."))
    explanation = Name(required=True, metadata=doc("Why the robot did not take this route."))
    plausible = fields.Boolean(required=True, metadata=doc("False if it idles or never ends."))
    weights = Vector(
        required=True, metadata=doc("Weights in the belief that prefer this to the robot's route.")
    )
    ruled_out = Number(required=True, metadata=doc("The share of the belief that the constraint removes."))
    tied = fields.Boolean(required=True, metadata=doc("It earns as much as the robot's route does."))
    loop_start = fields.Integer(
        metadata=doc("If the route never ends: it repeats from this index of `states`.")
    )


class DemonstrationSchema(SummarisedRouteSchema):
    explanation = Name(
        required=True, metadata=doc("Why it took this route and not the first counterfactual.")
    )
    point = Name(metadata=doc("The first counterfactual's `point`."))
    scenario = fields.Nested(ScenarioSchema, required=True)
    constraints = Constraints(required=True, metadata=doc("All that it conveys, new or not."))
    counterfactuals = fields.List(
        fields.Nested(CounterfactualSchema),
        required=True,
        metadata=doc("One for each new constraint, the most plausible first."),
    )


class StepSchema(Schema):
    done = fields.Boolean(required=True, metadata=doc("The model finds nothing more to teach."))
    demonstration = fields.Nested(DemonstrationSchema)
    information_gain = Number(required=True, metadata=doc("Bits: log2 of the belief before over after."))
    belief = fields.Nested(BeliefSchema, required=True, metadata=doc("After the demonstration."))
    masked_features = fields.List(Name(), required=True)
    dropped = Constraints(required=True, metadata=doc("False constraints that the demonstration refutes."))


class NextSchema(StepSchema):
    options = fields.Nested(TeachingOptionsSchema, required=True)


class CurriculumOptionsSchema(TeachingOptionsSchema):
    budget = Whole(1, limits.CURRICULUM_LENGTH, metadata=doc("At most this many demonstrations."))
    length = Whole(1, limits.CURRICULUM_LENGTH, metadata=doc("Exactly this many, to match a study's arms."))
    search = Choice(["greedy", "optimal"], load_default="greedy")
    search_seconds = Number(
        validate=validate.Range(0.01, 60), load_default=5.0, metadata=doc("For `optimal`.")
    )
    counterfactual_scaffolding = Flag(load_default=True, metadata=doc("False is the 2021 baseline."))


class CurriculumRequestSchema(CurriculumOptionsSchema, NextRequestSchema):
    @validates_schema
    def check_options(self, request: dict[str, Any], **_: Any) -> None:
        if request.get("length", 0) > request.get("budget", limits.CURRICULUM_LENGTH):
            raise fault(["length"], "Is more than `budget` allows.")
        optimal, baseline = request["search"] == "optimal", not request["counterfactual_scaffolding"]
        if optimal and baseline:
            raise fault(
                ["search"], "The baseline has its own rule; `optimal` needs counterfactual scaffolding."
            )
        if (optimal or baseline) and request["pace"] != 1:
            raise fault(["pace"], "Applies only to the greedy search with counterfactual scaffolding.")


class CurriculumStepSchema(StepSchema):
    mean_p_correct = Number(required=True, metadata=doc("Over all candidates, after this step (Eq. 1)."))


class CurriculumSchema(Schema):
    steps = fields.List(fields.Nested(CurriculumStepSchema), required=True)
    belief = fields.Nested(BeliefSchema, required=True)
    complete = fields.Boolean(required=True, metadata=doc("Nothing is left to teach after the last step."))
    unteachable = fields.List(fields.Nested(UnteachableSchema), required=True)
    unsettled = Constraints(
        metadata=doc("With designed scenes: what the domain's own maps need and these steps leave open.")
    )
    proved_optimal = fields.Boolean(metadata=doc("For `optimal`: no better set exists."))
    options = fields.Nested(CurriculumOptionsSchema, required=True)
