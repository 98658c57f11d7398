"""Domains, and tables of a scenario's moves."""

from functools import cache
from typing import Any

from marshmallow import Schema, fields, post_load, validate

from teachd import limits, presets
from teachd.schemas.fields import (
    Choice,
    Constraints,
    Name,
    Names,
    Number,
    Vector,
    Whole,
    check_length,
    doc,
    fault,
)
from teachd.schemas.grids import GridSchema, named_features
from teachd.schemas.hypotheses import check_hypotheses, goals_of, hypotheses
from teachd.schemas.scenarios import FrameSchema, ScenarioSchema
from teachd.schemas.tabular import TabularSchema

PRESET_OVERRIDES = ("weights", "prior", "discount", "horizon")
MUST_END = "At discount 1 only routes that end count."


class DomainSchema(Schema):
    """A preset's name, or features, weights and exactly one of `grid` and `tabular`."""

    preset = Choice(presets.names(), metadata=doc(f"Beside it, {', '.join(PRESET_OVERRIDES)} may override."))
    description = Name()
    features = Names(limits.FEATURES, 2)
    weights = Vector(metadata=doc("The robot's true reward weights."))
    discount = Number(validate=validate.Range(0, 1, min_inclusive=False), metadata=doc("Default 1."))
    horizon = Whole(
        1, limits.ROUTE_LENGTH, metadata=doc("With a discount below 1: the longest demonstration.")
    )
    prior = Constraints(metadata=doc("What a learner believes before any teaching."))
    grid = fields.Nested(GridSchema)
    tabular = fields.Nested(TabularSchema)
    hypotheses = hypotheses("What an observer weighs, for the showing calls that name none.")

    @post_load
    def complete(self, domain: dict[str, Any], **_: Any) -> dict[str, Any]:
        if "preset" in domain:
            name = domain.pop("preset")
            if others := set(domain) - set(PRESET_OVERRIDES):
                raise fault(
                    [min(others)], f"Cannot stand beside `preset`. Edit the spec at /v1/presets/{name}."
                )
            domain = _loaded_preset(name) | domain
        _check_rewards(domain)
        _check_dynamics(domain)
        check_hypotheses(domain.get("hypotheses", []), domain)
        return domain


@cache
def _loaded_preset(name: str) -> dict[str, Any]:
    return DomainSchema().load(presets.load(name))


def _check_rewards(domain: dict[str, Any]) -> None:
    for field in ("features", "weights"):
        if field not in domain:
            raise fault([field], "Required, unless the domain is a `preset`.")
    features = domain["features"]
    if len(set(features)) < len(features):
        raise fault(["features"], f"{max(features, key=features.count)!r} is named twice.")
    check_length(domain["weights"], features, "weights")
    if max(map(abs, domain["weights"])) < 1 / limits.LARGEST_NUMBER:
        raise fault(["weights"], "All are zero, so the robot has no preference to teach.")
    for index, constraint in enumerate(domain.setdefault("prior", [])):
        check_length(constraint, features, "prior", index)
    if domain.setdefault("discount", 1.0) == 1 and "horizon" in domain:
        raise fault(["horizon"], "Needs a `discount` below 1. At 1 every demonstration runs to a terminal.")


def _check_dynamics(domain: dict[str, Any]) -> None:
    features = domain["features"]
    if ("grid" in domain) == ("tabular" in domain):
        raise fault(["grid"], "Give exactly one of `grid` and `tabular`.")
    if "grid" in domain:
        if domain["discount"] == 1 and not goals_of(domain):
            raise fault(["grid", "legend"], f"No tile has `goal: true`. {MUST_END}")
        for feature, path in named_features(domain["grid"]):
            if feature not in features:
                raise fault(["grid", *path], f"Not one of the features ({', '.join(features)}).")
        return
    for number, instance in enumerate(domain["tabular"]["instances"]):
        if domain["discount"] == 1 and not instance.get("terminals"):
            raise fault(["tabular", "instances", number, "terminals"], f"Lists no state. {MUST_END}")
        for index, row in enumerate(instance["transitions"]):
            if len(row["features"]) != len(features):
                where = ("tabular", "instances", number, "transitions", index, "features")
                check_length(row["features"], features, *where)


class DomainRequestSchema(Schema):
    domain = fields.Nested(DomainSchema, required=True)


class ScenarioRequestSchema(DomainRequestSchema):
    scenario = fields.Nested(ScenarioSchema, required=True)


class TableStateSchema(Schema):
    name = Name(required=True)
    terminal = fields.Boolean(required=True)
    frame = fields.Nested(FrameSchema)
    coordinates = Vector(2, 2)


class TableRowSchema(Schema):
    state = Name(required=True)
    action = Name(required=True)
    next_state = Name(required=True)
    probability = Number(required=True)
    features = Vector(required=True, metadata=doc("The action's expected counts."))


class TransitionTableSchema(Schema):
    """Every move that can be made in a scenario. It holds no weights and no answer."""

    scenario = fields.Nested(ScenarioSchema, required=True)
    start = Name(required=True)
    states = fields.List(fields.Nested(TableStateSchema), required=True)
    transitions = fields.List(fields.Nested(TableRowSchema), required=True)
