"""The grid language."""

from collections.abc import Iterator
from typing import Any

from marshmallow import Schema, fields, post_load, validate

from teachd import limits
from teachd.schemas.fields import (
    Cell,
    Choice,
    Flag,
    Many,
    MapRows,
    Name,
    Names,
    Number,
    Symbol,
    Vector,
    doc,
)
from teachd.schemas.grid_checks import settle

STANDARD_LEGEND: dict[str, dict[str, Any]] = {".": {}, "#": {"wall": True}}
COUNT_FIELDS = ("step", "enter", "leave", "handling", "exit", "delivered")
STAY_OR_NOT = ["stay", "unavailable"]


def counts(description: str, **kwargs: Any) -> fields.Dict:
    return fields.Dict(
        keys=Name(),
        values=Number(error_messages={"null": "Lacks its amount. In YAML, a space follows the colon."}),
        metadata=doc(f"{description} Feature name to amount."),
        error_messages={"invalid": "Must give feature names with their amounts, such as {{step: 1}}."},
        **kwargs,
    )


def slip(**kwargs: Any) -> Number:
    return Number(validate=validate.Range(0, 1), metadata=doc("Chance that a move goes sideways."), **kwargs)


def flag(description: str) -> Flag:
    return Flag(load_default=False, metadata=doc(description))


def length(description: str) -> Number:
    return Number(validate=validate.Range(0.001), metadata=doc(description))


class TileSchema(Schema):
    name = Name(metadata=doc("What pictures call the tile."))
    wall = flag("It cannot be entered.")
    goal = flag("Ends the episode: on entering, or on delivery if an item is to be delivered.")
    start = flag("The agent's first cell, in place of `agent`.")
    enter = counts("Counted on entering the tile.")
    leave = counts("Counted on leaving the tile for another cell.")
    step = counts("Replaces the grid's `step` for moves made from this tile.")
    slip = slip()
    zones = Names(limits.FEATURES, metadata=doc("For pictures: the zones that overlap here."))


TILE_DEFAULTS = TileSchema().load({})


class ItemSchema(Schema):
    at = Cell(required=True, metadata=doc("Where the item lies at first."))
    carry = flag("It can be picked up and put down. Otherwise it is used up when it counts.")
    deliver = flag("The episode ends when it is put down on a goal. Implies `carry`.")
    enter = counts("Counted once, on entering its cell.")
    leave = counts("Counted once, on leaving its cell.")
    step = counts("Replaces `step` for moves made while carrying it.")
    delivered = counts("Counted on putting it down on a goal.")
    forbids = Names(256, metadata=doc("Symbols of tiles that its carrier cannot enter."))


class OptionSchema(Schema):
    tile = Name(metadata=doc("A symbol that may be there or be floor."))
    cells = Many(Cell(), limits.STATES, 1, metadata=doc("Default: where the map shows the symbol."))
    together = flag("The cells come and go as one group. Otherwise each does by itself.")
    item = Name(metadata=doc("An item that may be there or not."))


class GridSchema(Schema):
    map = MapRows(required=True, metadata=doc("Rows of symbols, from top to bottom."))
    legend = fields.Dict(
        keys=Symbol(),
        values=fields.Nested(TileSchema),
        load_default=dict,
        metadata=doc("Symbol to tile. `.` is floor and `#` a wall unless given here."),
    )
    agent = Cell(metadata=doc("The first cell, [x, y] from the top left. Without one, any cell is."))
    step = counts("Counted for each cell or metre of a move, also one into a wall.", load_default=dict)
    handling = counts("Counted for every pickup and dropoff. Default: `step`.")
    exit = counts("Offers the action `exit`, which gives up at once and counts this.")
    items = fields.Dict(
        keys=Name(), values=fields.Nested(ItemSchema), load_default=dict, metadata=doc("Name to item.")
    )
    optional = Many(
        fields.Nested(OptionSchema),
        64,
        load_default=list,
        metadata=doc("Their combinations are the instances."),
    )
    destinations = fields.Dict(
        keys=Name(),
        values=Cell(),
        load_default=dict,
        metadata=doc("Name to cell. Each is the goal of an instance of its own."),
    )
    blocked_moves = Choice(STAY_OR_NOT, load_default="stay", metadata=doc("A move into a wall."))
    idle_handling = Choice(
        STAY_OR_NOT, load_default="stay", metadata=doc("A pickup or dropoff that would do nothing.")
    )
    diagonal = flag("Offers four more moves, such as `up-left`. None cuts a wall's corner.")
    slip = slip(load_default=0.0)
    resolution = length("Metres a cell. With it, `step` counts are for a metre and routes have `poses`.")
    origin = Vector(
        3, 3, load_default=lambda: [0.0] * 3, metadata=doc("[x, y, yaw] of the lower left corner, as in ROS.")
    )
    longest_route = length("In metres, or else cells. A start whose route is longer is not shown or asked.")
    vicinity = length("In metres, or else cells. How far around a destination its instance reaches.")

    @post_load
    def complete(self, grid: dict[str, Any], **_: Any) -> dict[str, Any]:
        standard = {symbol: TILE_DEFAULTS | tile for symbol, tile in STANDARD_LEGEND.items()}
        grid["legend"] = standard | grid["legend"]
        settle(grid)
        return grid


def named_features(grid: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    """Each feature name that the grid uses, with the path to it."""
    parts: list[tuple[list[str], Any]] = [([], grid)] + [
        ([key, name], part) for key in ("legend", "items") for name, part in grid[key].items()
    ]
    for path, part in parts:
        for field in COUNT_FIELDS:
            for feature in part.get(field, {}):
                yield feature, [*path, field, feature]
