"""The grid language."""

from collections.abc import Iterator
from typing import Any

from marshmallow import Schema, fields, post_load, validate

from teachd import limits
from teachd.schemas.fields import Cell, Choice, Flag, Many, MapRows, Name, Names, Number, doc, fault

STANDARD_LEGEND: dict[str, dict[str, Any]] = {".": {}, "#": {"wall": True}}
COUNT_FIELDS = ("step", "enter", "leave", "handling")


def counts(description: str) -> fields.Dict:
    return fields.Dict(
        keys=Name(),
        values=Number(error_messages={"null": "Lacks its amount. In YAML, a space follows the colon."}),
        metadata=doc(f"{description} Feature name to amount."),
        error_messages={"invalid": "Must give feature names with their amounts, such as {{step: 1}}."},
    )


def slip() -> Number:
    return Number(validate=validate.Range(0, 1), metadata=doc("Chance that a move goes sideways."))


class TileSchema(Schema):
    name = Name(metadata=doc("What pictures call the tile."))
    wall = Flag()
    goal = Flag(metadata=doc("Ends the episode: on entering, or on delivery if an item is to be delivered."))
    start = Flag(metadata=doc("The agent's first cell, in place of `agent`."))
    enter = counts("Counted on entering the tile.")
    leave = counts("Counted on leaving the tile for another cell.")
    step = counts("Replaces the grid's `step` for moves made from this tile.")
    slip = slip()


class ItemSchema(Schema):
    at = Cell(required=True, metadata=doc("Where the item lies at first."))
    carry = Flag(metadata=doc("It can be picked up and put down. Otherwise it is used up when it counts."))
    deliver = Flag(metadata=doc("The episode ends when it is put down on a goal. Implies `carry`."))
    enter = counts("Counted once, on entering its cell.")
    leave = counts("Counted once, on leaving its cell.")
    step = counts("Replaces `step` for moves made while carrying it.")
    forbids = Names(256, metadata=doc("Symbols of tiles that its carrier cannot enter."))


class OptionSchema(Schema):
    tile = Name(metadata=doc("A symbol that may be there or be floor."))
    cells = Many(Cell(), limits.STATES, 1, metadata=doc("Default: where the map shows the symbol."))
    together = Flag(metadata=doc("The cells come and go as one group. Otherwise each does by itself."))
    item = Name(metadata=doc("An item that may be there or not."))


class GridSchema(Schema):
    map = MapRows(required=True, metadata=doc("Rows of symbols, from top to bottom."))
    legend = fields.Dict(
        keys=Name(validate=validate.Length(equal=1)),
        values=fields.Nested(TileSchema),
        metadata=doc("Symbol to tile. `.` is floor and `#` a wall unless given here."),
    )
    agent = Cell(metadata=doc("The first cell, [x, y] from the top left. Without one, any cell is."))
    step = counts("Counted for every move, also one into a wall.")
    handling = counts("Counted for every pickup and dropoff. Default: `step`.")
    items = fields.Dict(keys=Name(), values=fields.Nested(ItemSchema), metadata=doc("Name to item."))
    optional = Many(fields.Nested(OptionSchema), 64, metadata=doc("Their combinations are the instances."))
    blocked_moves = Choice(["stay", "unavailable"], metadata=doc("A move into a wall. Default: `stay`."))
    slip = slip()

    @post_load
    def complete(self, grid: dict[str, Any], **_: Any) -> dict[str, Any]:
        grid["legend"] = STANDARD_LEGEND | grid.get("legend", {})
        if unknown := set("".join(grid["map"])) - set(grid["legend"]):
            raise fault(["map"], f"The legend lacks {', '.join(map(repr, sorted(unknown)[:9]))}.")
        _settle_agent(grid)
        if len(grid.setdefault("items", {})) > limits.ITEMS:
            raise fault(["items"], f"The limit is {limits.ITEMS} items.")
        for name, item in grid["items"].items():
            _settle_item(grid, name, item)
        switches = sum(_settle_option(grid, *option) for option in enumerate(grid.setdefault("optional", [])))
        if switches >= limits.INSTANCES.bit_length():
            message = (
                f"{switches} optional parts make 2^{switches} instances; the limit is {limits.INSTANCES:,}."
            )
            raise fault(["optional"], f"{message} Group cells with `together`.")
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
    if grid["legend"][grid["map"][cell[1]][cell[0]]].get("wall"):
        raise fault(path, f"{cell} is a wall.")


def _settle_agent(grid: dict[str, Any]) -> None:
    symbols = {symbol for symbol, tile in grid["legend"].items() if tile.get("start")}
    if "agent" not in grid and symbols and (marked := _cells_showing(grid, symbols)):
        if len(marked) > 1:
            raise fault(["map"], f"Shows {len(marked)} start tiles; the agent has one first cell.")
        grid["agent"] = marked[0]
    if "agent" in grid:
        _check_standing(grid, grid["agent"], "agent")


def _settle_item(grid: dict[str, Any], name: str, item: dict[str, Any]) -> None:
    _check_standing(grid, item["at"], "items", name, "at")
    item["carry"] = item.get("carry", False) or item.get("deliver", False)
    if not item["carry"] and ("enter" in item) == ("leave" in item):
        raise fault(["items", name], "Give `carry`, `deliver`, or one of `enter` and `leave`.")
    for field in ("enter", "leave") if item["carry"] else ("step", "forbids"):
        if field in item:
            raise fault(
                ["items", name, field], f"Does not apply when `carry` is {str(item['carry']).lower()}."
            )
    if unknown := set(item.get("forbids", [])) - set(grid["legend"]):
        raise fault(["items", name, "forbids"], f"The legend lacks {min(unknown)!r}.")


def _settle_option(grid: dict[str, Any], index: int, option: dict[str, Any]) -> int:
    """Fill in the option's cells, and count its on/off switches."""
    if ("tile" in option) == ("item" in option) or ("item" in option and len(option) > 1):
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
    return 1 if option.get("together") else len(option["cells"])


def named_features(grid: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    """Each feature name that the grid uses, with the path to it."""
    parts: list[tuple[list[str], Any]] = [([], grid)] + [
        ([key, name], part) for key in ("legend", "items") for name, part in grid[key].items()
    ]
    for path, part in parts:
        for field in COUNT_FIELDS:
            for feature in part.get(field, {}):
                yield feature, [*path, field, feature]
