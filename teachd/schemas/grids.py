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
    fault,
)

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
        if any(grid["origin"]) and "resolution" not in grid:
            raise fault(["origin"], "Needs a `resolution`, the metres that one cell is wide.")
        if unknown := set("".join(grid["map"])) - set(grid["legend"]):
            raise fault(["map"], f"The legend lacks {', '.join(map(repr, sorted(unknown)[:9]))}.")
        _settle_agent(grid)
        if len(grid["items"]) > limits.ITEMS:
            raise fault(["items"], f"The limit is {limits.ITEMS} items.")
        for name, item in grid["items"].items():
            _settle_item(grid, name, item)
        switches = sum(_settle_option(grid, *option) for option in enumerate(grid["optional"]))
        if switches >= limits.INSTANCES.bit_length():
            message = (
                f"{switches} optional parts make 2^{switches} instances; the limit is {limits.INSTANCES:,}."
            )
            raise fault(["optional"], f"{message} Group cells with `together`.")
        _check_destinations(grid, 2**switches)
        return grid


def _cells_showing(grid: dict[str, Any], symbols: set[str]) -> list[list[int]]:
    return [[x, y] for y, row in enumerate(grid["map"]) for x, symbol in enumerate(row) if symbol in symbols]


def _check_cell(grid: dict[str, Any], cell: list[int], *path: str | int) -> None:
    width, height = len(grid["map"][0]), len(grid["map"])
    if cell[0] >= width or cell[1] >= height:
        raise fault(
            path, f"{cell} is off the {width} x {height} map; cells are [x, y] from 0 at the top left."
        )


def _check_standing(grid: dict[str, Any], cell: list[int], *path: str | int) -> None:
    _check_cell(grid, cell, *path)
    if grid["legend"][grid["map"][cell[1]][cell[0]]]["wall"]:
        raise fault(path, f"{cell} is a wall.")


def _settle_agent(grid: dict[str, Any]) -> None:
    symbols = {symbol for symbol, tile in grid["legend"].items() if tile["start"]}
    if "agent" not in grid and symbols and (marked := _cells_showing(grid, symbols)):
        if len(marked) > 1:
            raise fault(["map"], f"Shows {len(marked)} start tiles; the agent has one first cell.")
        grid["agent"] = marked[0]
    if "agent" in grid:
        _check_standing(grid, grid["agent"], "agent")


def _settle_item(grid: dict[str, Any], name: str, item: dict[str, Any]) -> None:
    _check_standing(grid, item["at"], "items", name, "at")
    item["carry"] = item["carry"] or item["deliver"]
    if not item["carry"] and ("enter" in item) == ("leave" in item):
        raise fault(["items", name], "Give `carry`, `deliver`, or one of `enter` and `leave`.")
    for field in ("enter", "leave") if item["carry"] else ("step", "forbids"):
        if field in item:
            raise fault(
                ["items", name, field], f"Does not apply when `carry` is {str(item['carry']).lower()}."
            )
    if "delivered" in item and not item["deliver"]:
        raise fault(["items", name, "delivered"], "Needs `deliver: true`.")
    if unknown := set(item.get("forbids", [])) - set(grid["legend"]):
        raise fault(["items", name, "forbids"], f"The legend lacks {min(unknown)!r}.")


def _settle_option(grid: dict[str, Any], index: int, option: dict[str, Any]) -> int:
    """Fill in the option's cells, and count its on/off switches."""
    if ("tile" in option) == ("item" in option) or (
        "item" in option and ("cells" in option or option["together"])
    ):
        raise fault(["optional", index], "Give either `tile` (with `cells`, `together`) or `item` alone.")
    kind, known = ("item", "items") if "item" in option else ("tile", "legend")
    if option[kind] not in grid[known]:
        listed = ", ".join(map(repr, grid[known])) or "nothing"
        raise fault(["optional", index, kind], f"{option[kind]!r} is not in `{known}`, which has {listed}.")
    if kind == "item":
        return 1
    if "cells" not in option:
        option["cells"] = _cells_showing(grid, {option["tile"]})
    if not option["cells"]:
        raise fault(["optional", index], f"The map shows no {option['tile']!r}; give `cells`.")
    for position, cell in enumerate(option["cells"]):
        _check_cell(grid, cell, "optional", index, "cells", position)
    return 1 if option["together"] else len(option["cells"])


def _check_destinations(grid: dict[str, Any], combinations: int) -> None:
    if not grid["destinations"]:
        if "vicinity" in grid:
            raise fault(["vicinity"], "Needs `destinations` to be the vicinity of.")
        return
    if (count := len(grid["destinations"]) * combinations) > limits.INSTANCES:
        raise fault(["destinations"], f"They make {count:,} instances; the limit is {limits.INSTANCES:,}.")
    goals = {symbol for symbol, tile in grid["legend"].items() if tile["goal"]}
    if not goals:
        raise fault(["legend"], "Needs a tile with `goal: true`, to mark the `destinations` with.")
    if shown := goals & set("".join(grid["map"])):
        raise fault(
            ["map"], f"Shows the goal {min(shown)!r}. List its cell among the `destinations` instead."
        )
    names: dict[tuple[int, ...], str] = {}
    for name, cell in grid["destinations"].items():
        _check_standing(grid, cell, "destinations", name)
        if (first := names.setdefault(tuple(cell), name)) != name:
            raise fault(["destinations", name], f"Is in the same cell as {first!r}.")


def named_features(grid: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    """Each feature name that the grid uses, with the path to it."""
    parts: list[tuple[list[str], Any]] = [([], grid)] + [
        ([key, name], part) for key in ("legend", "items") for name, part in grid[key].items()
    ]
    for path, part in parts:
        for field in COUNT_FIELDS:
            for feature in part.get(field, {}):
                yield feature, [*path, field, feature]
