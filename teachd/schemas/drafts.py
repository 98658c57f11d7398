"""A domain as text, for editors."""

from typing import Any

from marshmallow import Schema, fields, validates_schema

from teachd import presets
from teachd.schemas.fields import Choice, Name, Names, doc, fault

POINTERS = 100


class ReadRequestSchema(Schema):
    text = Name(metadata=doc("A domain, or a request that has one, in YAML or JSON."))
    preset = Choice(presets.names(), metadata=doc("In place of `text`: this preset's own."))
    change_to = fields.Dict(
        metadata=doc("What the text's domain is to become. Comments and layout are kept.")
    )
    locate = Names(POINTERS, metadata=doc("Pointers, such as /domain/weights, whose lines are wanted."))

    @validates_schema
    def check_source(self, request: dict[str, Any], **_: Any) -> None:
        if ("text" in request) == ("preset" in request):
            raise fault(["text"], "Give exactly one of `text` and `preset`.")


class DraftSchema(Schema):
    text = Name(required=True, metadata=doc("After any change."))
    domain = fields.Dict(required=True, metadata=doc("As written. It is checked by the calls that take it."))
    lines = fields.List(fields.Integer(), required=True, metadata=doc("From 1: one for each of `locate`."))
