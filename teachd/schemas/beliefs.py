"""Beliefs, the options of the learner's model, and evidence."""

from typing import Any

from marshmallow import Schema, fields, post_load, validates_schema

from teachd import limits
from teachd.schemas.domains import DomainRequestSchema
from teachd.schemas.fields import (
    Choice,
    Constraints,
    Many,
    Name,
    Names,
    Number,
    Vector,
    Whole,
    check_length,
    doc,
    fault,
)
from teachd.schemas.scenarios import ScenarioSchema

MODELS = ["exact", "sampled", "one_step", "sampled_and_one_step"]
LARGEST_SEED = 2**53 - 1


def seed() -> Whole:
    return Whole(0, LARGEST_SEED, load_default=0, metadata=doc("Fixes every random choice."))


class BeliefSchema(Schema):
    """The weights that a learner still thinks possible. Only `constraints` and `last_shown` are read."""

    constraints = Constraints(required=True, metadata=doc("Each list c means c . w >= 0."))
    last_shown = fields.Nested(
        ScenarioSchema, metadata=doc("Among equals, the next demonstration is like it.")
    )
    fraction = Number(metadata=doc("Its share of the sphere of all weights."))
    fraction_error = Number(metadata=doc("Standard error of `fraction`; 0 when exact."))
    contains_true_weights = fields.Boolean()
    centre = Vector(metadata=doc("The mean direction, of length 1."))
    outline = fields.List(Vector(), metadata=doc("With three features: the boundary, anticlockwise."))
    sentences = fields.List(Name(), metadata=doc("Each constraint in words."))


class ModelOptionsSchema(Schema):
    counterfactuals = Choice(
        MODELS,
        metadata=doc(
            "What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step."
        ),
    )
    samples = Whole(1, limits.SAMPLES, load_default=8, metadata=doc("Learners drawn by the sampled models."))
    seed = seed()


class BeliefRequestSchema(ModelOptionsSchema, DomainRequestSchema):
    belief = fields.Nested(BeliefSchema, metadata=doc("Default: the domain's prior, else the whole sphere."))

    @post_load
    def settle_belief(self, request: dict[str, Any], **_: Any) -> dict[str, Any]:
        if belief := request.get("belief"):
            for index, constraint in enumerate(belief["constraints"]):
                check_length(constraint, request["domain"]["features"], "belief", "constraints", index)
            request["belief"] = {key: belief[key] for key in ("constraints", "last_shown") if key in belief}
        return request


def actions(**kwargs: Any) -> Names:
    return Names(limits.ROUTE_LENGTH, **kwargs)


def visited_states() -> Names:
    return Names(
        limits.ROUTE_LENGTH + 1, metadata=doc("Where chance decides: the states passed, start first.")
    )


class ObservationSchema(Schema):
    kind = Choice(["demonstration", "answer", "constraint"], required=True)
    scenario = fields.Nested(ScenarioSchema)
    actions = actions(metadata=doc("Required for an answer. For a demonstration the default is the robot's."))
    states = visited_states()
    constraint = Vector()

    @validates_schema
    def check_kind(self, observation: dict[str, Any], **_: Any) -> None:
        kind = observation["kind"]
        required = {"demonstration": {"scenario"}, "answer": {"scenario", "actions"}}.get(
            kind, {"constraint"}
        )
        allowed = required if kind == "constraint" else {"scenario", "actions", "states"}
        if missing := required - set(observation):
            raise fault([min(missing)], f"Required when `kind` is {kind}.")
        if extra := set(observation) - allowed - {"kind"}:
            raise fault([min(extra)], f"Does not apply when `kind` is {kind}.")
        if "states" in observation and "actions" not in observation:
            raise fault(["actions"], "Required beside `states`.")


def check_observations(request: dict[str, Any], field: str) -> None:
    for index, observation in enumerate(request[field]):
        if "constraint" in observation:
            check_length(observation["constraint"], request["domain"]["features"], field, index, "constraint")


class UpdateRequestSchema(BeliefRequestSchema):
    observations = Many(fields.Nested(ObservationSchema), limits.BATCH, load_default=list)

    @validates_schema
    def check_constraints(self, request: dict[str, Any], **_: Any) -> None:
        check_observations(request, "observations")


class UpdateSchema(Schema):
    belief = fields.Nested(BeliefSchema, required=True)
    dropped = Constraints(
        required=True, metadata=doc("Constraints given up, as they contradict newer ones or the prior.")
    )
    slips = fields.List(
        fields.Integer(), required=True, metadata=doc("The places of the answers that had wasted actions.")
    )
    options = fields.Nested(ModelOptionsSchema, required=True)


class DescribeRequestSchema(DomainRequestSchema):
    seed = seed()


class UnteachableSchema(Schema):
    direction = Vector(required=True, metadata=doc("Moving the weights along it changes no route's rank."))
    sentence = Name(required=True)


class DescriptionSchema(Schema):
    features = fields.List(Name(), required=True)
    instances = fields.Integer(required=True)
    states = fields.Integer(required=True)
    candidates = fields.Integer(required=True, metadata=doc("Starts from which the robot can demonstrate."))
    limit = fields.Nested(BeliefSchema, required=True, metadata=doc("What showing everything leaves."))
    masking_order = fields.List(Name(), required=True)
    unteachable = fields.List(fields.Nested(UnteachableSchema), required=True)
    options = fields.Nested(ModelOptionsSchema, required=True)
