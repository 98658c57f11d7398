"""Domains, and tables of a scenario's moves."""

from functools import cache
from typing import Any

from marshmallow import Schema, fields, post_load, validate

from teachd import limits, presets
from teachd.schemas import wording as own_words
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
from teachd.schemas.grids import GridSchema
from teachd.schemas.hypotheses import check_hypotheses, hypotheses
from teachd.schemas.kinds import checks_for
from teachd.schemas.observed import ObservedSchema
from teachd.schemas.scenarios import FrameSchema, ScenarioSchema
from teachd.schemas.tabular import TabularSchema

PRESET_OVERRIDES = ("weights", "prior", "expectations", "discount", "horizon", "aim", "wording", "observed")


class DomainSchema(Schema):
    """A preset's name, or features, weights and exactly one of `grid` and `tabular`."""

    preset = Choice(presets.names(), metadata=doc(f"Beside it, {', '.join(PRESET_OVERRIDES)} may override."))
    description = Name()
    aim = own_words.aim()
    features = Names(limits.FEATURES, 2)
    weights = Vector(metadata=doc("The robot's true reward weights."))
    # No `load_default`: generated clients would send it, and override a preset's own.
    discount = Number(
        validate=validate.Range(0, 1, min_inclusive=False), metadata=doc("Default: the preset's, else 1.")
    )
    horizon = Whole(
        1, limits.ROUTE_LENGTH, metadata=doc("With a discount below 1: the longest demonstration.")
    )
    prior = Constraints(metadata=doc("What a learner believes before any teaching."))
    expectations = Vector(
        metadata=doc("The weights that people roughly expect before any teaching; 0 for no idea.")
    )
    wording = own_words.wording()
    grid = fields.Nested(GridSchema)
    tabular = fields.Nested(TabularSchema)
    observed = fields.Nested(ObservedSchema)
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
        own_words.check_wording(domain)
        checks_for(domain).check(domain)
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
    if "expectations" in domain:
        check_length(domain["expectations"], features, "expectations")
    for index, constraint in enumerate(domain.setdefault("prior", [])):
        check_length(constraint, features, "prior", index)
    if domain.setdefault("discount", 1.0) == 1 and "horizon" in domain:
        raise fault(["horizon"], "Needs a `discount` below 1. At 1 every demonstration runs to a terminal.")


class DomainRequestSchema(Schema):
    domain = fields.Nested(DomainSchema, required=True)


class ScenarioRequestSchema(DomainRequestSchema):
    scenario = fields.Nested(ScenarioSchema, required=True)


class TableStateSchema(Schema):
    name = Name(required=True)
    terminal = fields.Boolean(required=True)
    frame = fields.Nested(FrameSchema)
    pose = Vector(2, 2)
    coordinates = Vector(2, 2)


class TableRowSchema(Schema):
    state = Name(required=True)
    action = Name(required=True)
    next_state = Name(required=True)
    probability = Number(required=True)
    features = Vector(required=True, metadata=doc("The action's expected counts."))
    summary = fields.String(metadata=doc("In a table, those counts in the domain's words."))


class TransitionTableSchema(Schema):
    """Every move that can be made in a scenario. It holds no weights and no answer."""

    scenario = fields.Nested(ScenarioSchema, required=True)
    start = Name(required=True)
    discount = Number(required=True)
    horizon = fields.Integer(metadata=doc("If the domain has one."))
    states = fields.List(fields.Nested(TableStateSchema), required=True)
    transitions = fields.List(fields.Nested(TableRowSchema), required=True)
