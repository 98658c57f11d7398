"""Designing one scene."""

from typing import Any

from marshmallow import Schema, fields, validates_schema

from teachd import limits
from teachd.schemas.domains import DomainRequestSchema
from teachd.schemas.fields import Many, Vector, Whole, check_length, doc, fault
from teachd.schemas.teaching import DemonstrationSchema


class DesignRequestSchema(DomainRequestSchema):
    constraint = Vector(required=True, metadata=doc("What to teach: a list c means c . w >= 0."))
    size = Many(
        Whole(1, limits.MAP_SIDE),
        2,
        2,
        load_default=[12, 8],
        metadata=doc("The most columns and rows that the map may have."),
    )

    @validates_schema
    def check_constraint(self, request: dict[str, Any], **_: Any) -> None:
        check_length(request["constraint"], request["domain"]["features"], "constraint")
        if not any(request["constraint"]):
            raise fault(["constraint"], "All zeros say nothing to teach.")


class DesignSchema(Schema):
    demonstration = fields.Nested(
        DemonstrationSchema, required=True, metadata=doc("Its counterfactual is the constraint's.")
    )
