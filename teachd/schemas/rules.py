"""A domain's rules in words."""

from marshmallow import Schema, fields

from teachd.schemas.fields import Name, doc
from teachd.schemas.scenarios import ScenarioSchema


def _sentences(description: str) -> fields.List:
    return fields.List(Name(), required=True, metadata=doc(description))


class FeatureNamesSchema(Schema):
    name = Name(required=True)
    singular = Name(required=True)
    plural = Name(required=True)


class ActionWordsSchema(Schema):
    name = Name(required=True)
    label = Name(required=True, metadata=doc("For a button."))
    idle = Name(
        required=True, metadata=doc("Why it did nothing, wherever it does nothing or is not on offer.")
    )


class RulesSchema(Schema):
    """Nothing here depends on the weights, so all of it may be shown to a participant."""

    intro = Name(required=True, metadata=doc("What the robot does, and what the learner is to work out."))
    aim = Name(required=True)
    rules = _sentences("Moves, items, chance and giving up.")
    counts = _sentences("For each feature: what counts, and when.")
    known = _sentences("The domain's `prior`.")
    features = fields.List(fields.Nested(FeatureNamesSchema), required=True)
    actions = fields.List(fields.Nested(ActionWordsSchema), required=True)
    idle = Name(required=True, metadata=doc("Why an action that is not listed did nothing."))
    scenario = fields.Nested(
        ScenarioSchema, required=True, metadata=doc("To draw beside the rules and to practise in.")
    )
