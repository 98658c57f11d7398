"""A grid's maps and starting positions: the family that a spec describes, or those of scenarios."""

from typing import Any, NamedTuple

import numpy as np

from teachd import limits
from teachd.errors import DomainError, InputError
from teachd.mdp.world import Scenario

FLOOR = "."
# Where an item is, when it is on no cell.
ABSENT, CARRIED = -2, -1


class Layouts(NamedTuple):
    """Instances of one width and height. Cells are numbered row by row."""

    tiles: np.ndarray
    """(instances, height, width) places in the legend."""
    homes: np.ndarray
    """(instances, items) where each item that cannot be carried lies while it lasts."""
    roots: np.ndarray
    """(n, 2 + items) first states: instance, agent's cell, each item's cell."""


def placements(grid: dict[str, Any], cells: int) -> list[int]:
    """How many places each item can be in."""
    return [cells + 2 if item["carry"] else 2 for item in grid["items"].values()]


def states_per_instance(grid: dict[str, Any], rows: list[str]) -> int:
    count = cells = len(rows) * len(rows[0])
    for places in placements(grid, cells):
        count *= places
    return count


def check_size(states: int, fault: type[InputError], place: str) -> None:
    if states > limits.STATES:
        raise fault(
            f"Cells, item placements and instances multiply to {states:,} states; "
            f"the limit is {limits.STATES:,}.",
            place,
        )


def tiles_of(grid: dict[str, Any], rows: list[str]) -> np.ndarray:
    number = {symbol: place for place, symbol in enumerate(grid["legend"])}
    return np.array([[number[symbol] for symbol in row] for row in rows], dtype=np.int32)


def family(grid: dict[str, Any]) -> Layouts:
    """One instance for each combination of the optional parts."""
    switches = [
        (option, cells)
        for option in grid["optional"]
        for cells in (
            [option.get("cells")]
            if "item" in option or option.get("together")
            else [[c] for c in option["cells"]]
        )
    ]
    count = 2 ** len(switches)
    check_size(count * states_per_instance(grid, grid["map"]), DomainError, "grid")
    symbols, names = list(grid["legend"]), list(grid["items"])
    base = tiles_of(grid, grid["map"])
    width = base.shape[1]
    for option, cells in switches:
        for x, y in cells or []:
            if grid["map"][y][x] == option["tile"]:
                base[y, x] = symbols.index(FLOOR)
    tiles = np.repeat(base[None], count, axis=0)
    homes = np.array(
        [[y * width + x for x, y in (item["at"] for item in grid["items"].values())]] * count, dtype=np.intp
    )
    places = homes.copy()
    for bit, (option, cells) in enumerate(switches):
        on = np.arange(count) >> bit & 1 == 1
        if cells is None:
            places[~on, names.index(option["item"])] = ABSENT
        for x, y in cells or []:
            tiles[on, y, x] = symbols.index(option["tile"])
    agents = (
        np.array([grid["agent"][1] * width + grid["agent"][0]]) if "agent" in grid else np.arange(base.size)
    )
    instance = np.repeat(np.arange(count), len(agents))
    return Layouts(tiles, homes, np.column_stack([instance, np.tile(agents, count), places[instance]]))


def position(grid: dict[str, Any], scenario: Scenario) -> list[int]:
    """The agent's cell, then each item's."""
    width = len(scenario["map"][0])
    cells = {name: y * width + x for name, (x, y) in scenario["items"].items()}
    cells |= dict.fromkeys(scenario["carrying"], CARRIED)
    x, y = scenario["agent"]
    return [y * width + x, *(cells.get(name, ABSENT) for name in grid["items"])]


def layout_key(grid: dict[str, Any], scenario: Scenario) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """What scenarios of one instance share: the map, and the homes of the items."""
    cells = zip(position(grid, scenario)[1:], grid["items"].values(), strict=True)
    return tuple(scenario["map"]), tuple(ABSENT if item["carry"] else cell for cell, item in cells)


def of_scenarios(grid: dict[str, Any], scenarios: list[Scenario]) -> Layouts:
    numbers: dict[Any, int] = {}
    roots = [
        [numbers.setdefault(layout_key(grid, one), len(numbers)), *position(grid, one)] for one in scenarios
    ]
    tiles = np.array([tiles_of(grid, rows) for rows, _ in numbers])
    return Layouts(tiles, np.array([homes for _, homes in numbers], dtype=np.intp), np.array(roots))


def complete_scenario(grid: dict[str, Any], scenario: Scenario) -> Scenario:
    """The scenario with the domain's own map, agent and items for what it leaves out, checked."""
    if extra := set(scenario) & {"instance", "start"}:
        raise InputError("A grid's scenario has `map`, `agent`, `items` and `carrying`.", min(extra))
    carrying = scenario.get("carrying", [])
    lying = {name: item["at"] for name, item in grid["items"].items() if name not in carrying}
    scenario = {
        "map": grid["map"],
        "agent": grid.get("agent"),
        "items": lying,
        "carrying": carrying,
    } | scenario
    if unknown := set("".join(scenario["map"])) - set(grid["legend"]):
        raise InputError(f"The domain's legend lacks {min(unknown)!r}.", "map")
    if scenario["agent"] is None:
        raise InputError("The domain names no first cell, so the scenario must.", "agent")
    _check_cell(grid, scenario["map"], scenario["agent"], "The agent", "agent")
    for name, cell in scenario["items"].items():
        if name not in grid["items"]:
            raise InputError(f"The domain has no item {name!r}.", "items")
        _check_cell(grid, scenario["map"], cell, f"The item {name!r}", "items")
    for name in carrying:
        if not grid["items"].get(name, {}).get("carry"):
            raise InputError(f"The domain has no item {name!r} that can be carried.", "carrying")
        if name in scenario["items"]:
            raise InputError(f"{name!r} is both carried and on the ground.", "carrying")
    return scenario


def _check_cell(grid: dict[str, Any], rows: list[str], cell: list[int], what: str, place: str) -> None:
    x, y = cell
    if y >= len(rows) or x >= len(rows[0]):
        size = f"{len(rows[0])} x {len(rows)}"
        raise InputError(
            f"{what} at {cell} is off the {size} map; cells are [x, y] from 0 at the top left.", place
        )
    # An optional wall may cover an item, which is then merely out of reach.
    if place == "agent" and grid["legend"][rows[y][x]].get("wall"):
        raise InputError(f"{what} at {cell} is in a wall.", place)
