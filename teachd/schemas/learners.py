"""The model of a person: its parameters, and fitting them."""

from typing import Any

from marshmallow import Schema, fields, validate, validates_schema

from teachd import limits
from teachd.schemas.beliefs import BeliefRequestSchema, ObservationSchema
from teachd.schemas.fields import Many, Name, Number, check_length, doc, fault

# Bounds for a factor or a size. Beyond them the model's answers no longer change.
SMALLEST, LARGEST = 1e-6, 1e6


def _parameter(default: float, least: float, most: float, meaning: str) -> Number:
    return Number(load_default=default, validate=validate.Range(least, most), metadata=doc(meaning))


class LearnerSchema(Schema):
    """What people are like. benchmarks/fit_defaults.py finds the defaults."""

    goal_worth = _parameter(
        2.6, SMALLEST, LARGEST, "What an ending is expected to be worth, in the costs of a typical route."
    )
    spread = _parameter(0.5, 0, 20, "How much expectations differ between people: a deviation of logs.")
    hunch = _parameter(0.5, 0, 1, "The chance of guessing a sign that the belief leaves open.")
    uptake = _parameter(0.49, 0, 1, "The share of a demonstration's evidence that is taken in.")
    forgetting = _parameter(0.074, 0, 1, "The chance that a demonstration pushes out those before it.")
    noise = _parameter(
        0.24,
        SMALLEST,
        LARGEST,
        "The difference in reward that is barely told, as a share of a typical route's.",
    )
    slip = _parameter(0.006, 0, 1, "The chance that one action of an answer goes wrong.")
    effort = _parameter(2.2, 0, LARGEST, "The log odds against a route that is longer by one typical route.")
    lure = _parameter(2.7, 0, LARGEST, "The log odds for a route that collects a boon, whatever it earns.")
    imitation = _parameter(0.87, 0, LARGEST, "The log odds for a route that is very like those shown.")
    emphasis = fields.Dict(
        keys=Name(),
        values=Number(validate=validate.Range(SMALLEST, LARGEST)),
        load_default=dict,
        metadata=doc("By feature: a factor on its expected weight. Other domains' features are passed over."),
    )


def learner() -> fields.Nested:
    return fields.Nested(
        LearnerSchema,
        load_default=lambda: LearnerSchema().load({}),
        metadata=doc("What people are like: any of the parameters, or all of them from `learners/fit`."),
    )


def history(**kwargs: Any) -> Many:
    return Many(fields.Nested(ObservationSchema), limits.BATCH, **kwargs)


def _check_history(entries: list[dict[str, Any]], features: list[str], *path: str | int) -> None:
    for index, entry in enumerate(entries):
        if "constraint" in entry:
            check_length(entry["constraint"], features, *path, index, "constraint")


class HistoryRequestSchema(BeliefRequestSchema):
    """`belief` is the learner's before the history."""

    history = history(
        load_default=list, metadata=doc("Each demonstration shown and each answer given, in order.")
    )
    learner = learner()

    @validates_schema
    def check_history(self, request: dict[str, Any], **_: Any) -> None:
        _check_history(request["history"], request["domain"]["features"], "history")


class WrongAnswerSchema(Schema):
    actions = fields.List(Name(), required=True)
    states = fields.List(Name(), metadata=doc("Where chance decides: the states of one such run."))
    chance = Number(required=True, metadata=doc("Of this route, or one with the same counts."))


class ForecastSchema(Schema):
    p_person = Number(required=True, metadata=doc("The chance that a person with the history is right."))
    likeliest_wrong = fields.Nested(
        WrongAnswerSchema, metadata=doc("Left out where only a slip would make an answer wrong.")
    )


class FitRequestSchema(BeliefRequestSchema):
    histories = Many(history(), limits.BATCH, required=True, metadata=doc("One for each person."))
    learner = learner()

    class Meta:
        exclude = ("counterfactuals", "samples")

    @validates_schema
    def check_histories(self, request: dict[str, Any], **_: Any) -> None:
        if (entries := sum(map(len, request["histories"]))) > limits.BATCH:
            raise fault(["histories"], f"Hold {entries:,} entries in all. The limit is {limits.BATCH:,}.")
        for number, entries in enumerate(request["histories"]):
            _check_history(entries, request["domain"]["features"], "histories", number)


class UncertaintySchema(Schema):
    """The ends of each parameter's 90% interval."""

    low = fields.Nested(LearnerSchema, required=True)
    high = fields.Nested(LearnerSchema, required=True)


class LossesSchema(Schema):
    """Of right or wrong on these same answers, in nats each. New people will be predicted less well."""

    fitted = Number(required=True)
    before = Number(required=True, metadata=doc("With the request's `learner`, by default the defaults."))
    constant = Number(required=True, metadata=doc("With the share of right answers as the only forecast."))


class FittedSchema(Schema):
    learner = fields.Nested(LearnerSchema, required=True, metadata=doc("Valid as `learner` in any call."))
    uncertainty = fields.Nested(UncertaintySchema, required=True)
    people = fields.Integer(required=True)
    answers = fields.Integer(required=True)
    log_loss = fields.Nested(LossesSchema, metadata=doc("Left out when there is no answer."))
