"""Scenarios, and the routes taken in them."""

from typing import Any

from marshmallow import Schema, fields

from teachd import limits
from teachd.schemas.fields import (
    Cell,
    Many,
    MapRows,
    Name,
    Names,
    Vector,
    Whole,
    doc,
)


class FrameSchema(Schema):
    """Where everything stands on a grid. Cells are [x, y] from 0 at the top left."""

    agent = Cell()
    items = fields.Dict(keys=Name(), values=Cell(), metadata=doc("Items on the ground, by name."))
    carrying = Names(limits.ITEMS)


class ScenarioSchema(FrameSchema):
    """One instance and one start: `instance` and `start`, or a grid's `map`, `agent` and items."""

    map = MapRows(metadata=doc("Any layout over the domain's legend. Default: the domain's map."))
    pose = Vector(2, 2, metadata=doc("On a grid in metres: [x, y] of the start, in place of `agent`."))
    goal = Name(metadata=doc("One of the grid's `destinations`. Default: the first."))
    goal_pose = Vector(2, 2, metadata=doc("On a grid in metres: [x, y] of any goal, in place of `goal`."))
    area = Many(
        Whole(0, limits.MAP_SIDE - 1),
        4,
        4,
        metadata=doc("The left, top, right and bottom cell that routes keep within. Default: the whole map."),
    )
    instance = Name(metadata=doc("Default: the only instance."))
    start = Name()


def scenarios(**kwargs: Any) -> Many:
    return Many(fields.Nested(ScenarioSchema), limits.BATCH, **kwargs)


class RouteSchema(Schema):
    states = fields.List(Name(), required=True, metadata=doc("One more than there are actions."))
    actions = fields.List(Name(), required=True)
    feature_counts = Vector(required=True, metadata=doc("Discounted and expected, where that applies."))
    frames = fields.List(fields.Nested(FrameSchema), metadata=doc("For a grid: one for each state."))
    poses = fields.List(Vector(2, 2), metadata=doc("On a grid in metres: [x, y] for each state."))
    coordinates = fields.List(Vector(2, 2), metadata=doc("Where the instance has them: one for each state."))
