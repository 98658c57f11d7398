"""Instances given as lists of transitions."""

from collections import Counter
from itertools import chain
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from service.schemas.fields import Many, Name, Names, Number, Vector, doc, fault, is_number
from worker import limits

REPORTED_ROWS = 20


class TransitionSchema(Schema):
    state = Name(required=True)
    action = Name(required=True)
    next_state = Name(required=True)
    features = Vector(required=True)
    probability = Number(validate=validate.Range(0, 1), metadata=doc("Default 1. One action's sum to 1."))


def _plainly_valid(row: Any) -> bool:
    return (
        type(row) is dict
        and len(row) == 4 + ("probability" in row)
        and type(row.get("state")) is type(row.get("action")) is type(row.get("next_state")) is str
        and type(row.get("features")) is list
        and type(chance := row.get("probability", 1)) in (int, float)
        and 0 <= chance <= 1
    )


class Transitions(Many):
    """Checked in bulk; the schema only words the faults of the first few bad rows."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(fields.Nested(TransitionSchema), limits.TRANSITIONS, 1, **kwargs)

    def _quickly(self, value: list[Any]) -> list[Any]:
        faults = {}
        for index, row in enumerate(value):
            if not (_plainly_valid(row) and all(map(is_number, row["features"]))):
                faults[index] = TransitionSchema().validate(row)
                if len(faults) == REPORTED_ROWS:
                    break
        if faults:
            raise ValidationError(faults)
        return value


class InstanceSchema(Schema):
    name = Name(required=True)
    transitions = Transitions(required=True)
    terminals = Names(limits.STATES, metadata=doc("States that end the episode."))
    starts = Names(limits.STATES, 1, metadata=doc("Where demonstrations may start. Default: anywhere."))
    coordinates = fields.Dict(
        keys=Name(), values=Vector(2, 2), metadata=doc("State to [x, y], for pictures and front-ends.")
    )

    @validates_schema
    def check_states(self, instance: dict[str, Any], **_: Any) -> None:
        rows = instance["transitions"]
        states = set(chain((row["state"] for row in rows), (row["next_state"] for row in rows)))
        for field in ("terminals", "starts"):
            for index, state in enumerate(instance.get(field, [])):
                if state not in states:
                    raise fault([field, index], f"No transition mentions the state {state!r}.")
        if "coordinates" in instance and (missing := states - set(instance["coordinates"])):
            raise fault(["coordinates"], f"Lacks the state {min(missing)!r}.")


class TabularSchema(Schema):
    instances = Many(fields.Nested(InstanceSchema), limits.INSTANCES, 1, required=True)

    @validates_schema
    def check_instances(self, tabular: dict[str, Any], **_: Any) -> None:
        name, uses = Counter(instance["name"] for instance in tabular["instances"]).most_common(1)[0]
        if uses > 1:
            raise fault(["instances"], f"{uses} instances are named {name!r}.")
        if sum(len(instance["transitions"]) for instance in tabular["instances"]) > limits.TRANSITIONS:
            raise fault(["instances"], f"The limit is {limits.TRANSITIONS:,} transitions in all.")
