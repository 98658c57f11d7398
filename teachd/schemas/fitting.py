"""Weights fitted to what a robot did."""

from typing import Any

from marshmallow import Schema, fields, post_load

from teachd.schemas.domains import DomainSchema
from teachd.schemas.fields import Name, Number, Vector, doc
from teachd.schemas.observed import ObservedSchema


class UnweightedDomainSchema(DomainSchema):
    """A domain that needs no `weights`. Any that it has are not used."""

    @post_load
    def complete(self, domain: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        if "weights" in domain or "preset" in domain:
            return super().complete(domain, **kwargs)
        checked = super().complete(domain | {"weights": [-1.0] * len(domain.get("features", ()))}, **kwargs)
        return {name: value for name, value in checked.items() if name != "weights"}


class UnweightedRequestSchema(Schema):
    domain = fields.Nested(UnweightedDomainSchema, required=True)


class WeightsFitRequestSchema(UnweightedRequestSchema, ObservedSchema):
    """A domain, and the robot's `routes`, its `policy` or both."""


class TradeOffSchema(Schema):
    """The weights for one feature that explain as much as the fitted one. The unit's weight stays fixed."""

    feature = Name(required=True)
    weight = Number(required=True)
    low = Number(metadata=doc("Absent if nothing sets a lower bound."))
    high = Number(metadata=doc("Absent if nothing sets an upper bound."))
    from_values = fields.Boolean(required=True, metadata=doc("A Q-table's values settle the weight."))
    sentence = Name(required=True)


class UnexplainedRouteSchema(Schema):
    route = fields.Integer(required=True, metadata=doc("Its index in `routes`."))
    step = fields.Integer(
        required=True, metadata=doc("The index of its first action that is not a best one.")
    )
    state = Name(required=True, metadata=doc("Where it took that action."))
    pose = Vector(2, 2, metadata=doc("The same, on a grid in metres."))
    loss = Number(
        required=True, metadata=doc("The reward lost, over all that the route pays and earns: 0 to 1.")
    )


class WeightsFitSchema(Schema):
    weights = Vector(required=True, metadata=doc("Scaled so that the weight of `unit` is 1 or -1."))
    agreement = Number(
        required=True,
        metadata=doc("The share of the routes that are optimal; with none, `choice_agreement`."),
    )
    choice_agreement = Number(
        required=True, metadata=doc("The share of the single choices that are optimal.")
    )
    explained = fields.Boolean(
        required=True,
        metadata=doc("False: no linear reward explains the robot, so do not teach these weights."),
    )
    summary = Name(required=True, metadata=doc("The verdict in words."))
    unit = Name(required=True, metadata=doc("The feature that the others are weighed against."))
    trade_offs = fields.List(
        fields.Nested(TradeOffSchema), required=True, metadata=doc("Empty unless `explained`.")
    )
    open = fields.List(
        Name(),
        required=True,
        metadata=doc("The features whose range lacks a bound, and the unit if its sign may differ."),
    )
    states_left_out = fields.Integer(
        required=True, metadata=doc("A policy's states from which it never arrives.")
    )
    unexplained = fields.List(fields.Nested(UnexplainedRouteSchema), required=True)
