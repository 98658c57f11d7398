"""What a grid's fields must satisfy together, and the parts that follow from the others."""

from typing import Any

from teachd import limits
from teachd.schemas.fields import fault


def settle(grid: dict[str, Any]) -> None:
    """Raise a fault unless the parts fit, and fill in the agent and each option's cells."""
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
        message = f"{switches} optional parts make 2^{switches} instances; the limit is {limits.INSTANCES:,}."
        raise fault(["optional"], f"{message} Group cells with `together`.")
    _check_destinations(grid, 2**switches)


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
