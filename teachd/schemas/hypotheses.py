"""The reward functions that an observer weighs."""

from typing import Any

from marshmallow import Schema, fields, validate

from teachd import limits
from teachd.schemas.fields import Many, Name, Names, Number, Vector, check_length, doc, fault
from teachd.schemas.kinds import checks_for


class HypothesisSchema(Schema):
    name = Name(required=True)
    weights = Vector(required=True)
    prior = Number(
        validate=validate.Range(0, min_inclusive=False),
        metadata=doc("Its relative weight before any route. Give it for all or for none."),
    )
    goals = Names(
        limits.STATES,
        metadata=doc("Where its planner takes the episode to end: goal symbols or terminals. Default: all."),
    )


def hypotheses(description: str) -> Many:
    return Many(fields.Nested(HypothesisSchema), limits.HYPOTHESES, 1, metadata=doc(description))


def check_hypotheses(listed: list[dict[str, Any]], domain: dict[str, Any]) -> None:
    names = [hypothesis["name"] for hypothesis in listed]
    for index, hypothesis in enumerate(listed):
        if names.index(hypothesis["name"]) < index:
            raise fault(["hypotheses", index, "name"], f"{hypothesis['name']!r} is named twice.")
        check_length(hypothesis["weights"], domain["features"], "hypotheses", index, "weights")
        if ("prior" in hypothesis) != ("prior" in listed[0]):
            raise fault(["hypotheses", index, "prior"], "Give a prior for every hypothesis or for none.")
        if "goals" in hypothesis and (
            unknown := set(hypothesis["goals"]) - (goals := checks_for(domain).goals(domain))
        ):
            message = f"{min(unknown)!r} is not one of the domain's goals ({', '.join(sorted(goals)[:20])})."
            raise fault(["hypotheses", index, "goals"], message)
