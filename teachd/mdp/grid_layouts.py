"""A grid's maps and starting positions: the family that a spec describes, or those of scenarios."""

from typing import Any, NamedTuple

import numpy as np

from teachd import limits
from teachd.errors import DomainError, InputError
from teachd.mdp.world import Scenario

FLOOR = "."
# Where an item is, when it is on no cell.
ABSENT, CARRIED = -2, -1
# The encoding in which a string is an array of its code points.
_FOUR_BYTES = ("utf-32-le", "surrogatepass")


class Layouts(NamedTuple):
    """Instances of one width and height. Cells are numbered row by row."""

    tiles: np.ndarray
    """(instances, height, width) places in the legend."""
    homes: np.ndarray
    """(instances, items) where each item that cannot be carried lies while it lasts."""
    areas: np.ndarray
    """(instances, 4) the left, top, right and bottom cell that the agent keeps within."""
    roots: np.ndarray
    """(n, 2 + items) first states: instance, agent's cell, each item's cell."""


def placements(grid: dict[str, Any], cells: int) -> list[int]:
    """How many places each item can be in."""
    return [cells + 2 if item["carry"] else 2 for item in grid["items"].values()]


def endings(grid: dict[str, Any]) -> int:
    """With `exit` every state has a twin, in which the agent has given up there."""
    return 2 if "exit" in grid else 1


def goal_symbols(grid: dict[str, Any]) -> list[str]:
    """The first is the one that marks a destination."""
    return [symbol for symbol, tile in grid["legend"].items() if tile["goal"]]


def states_per_instance(grid: dict[str, Any], rows: list[str]) -> int:
    cells = len(rows) * len(rows[0])
    count = cells * endings(grid)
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
    """(height, width) each cell's place in the legend."""
    numbered = "".join(rows).translate({ord(symbol): place for place, symbol in enumerate(grid["legend"])})
    return np.frombuffer(numbered.encode(*_FOUR_BYTES), "<i4").reshape(len(rows), -1).copy()


def rows_of(grid: dict[str, Any], tiles: np.ndarray) -> list[str]:
    """The inverse of `tiles_of`."""
    letters = np.array(list(map(ord, grid["legend"])), dtype="<i4")[tiles]
    return [row.tobytes().decode(*_FOUR_BYTES) for row in letters]


def family(grid: dict[str, Any]) -> Layouts:
    """One instance for each destination and each combination of the optional parts."""
    return _instances(grid, np.arange(max(len(grid["destinations"]), 1) << len(_switches(grid))))


def fullest(grid: dict[str, Any]) -> Layouts:
    """The instance with every optional part, and the first destination."""
    return _instances(grid, np.array([2 ** len(_switches(grid)) - 1]))


def _switches(grid: dict[str, Any]) -> list[tuple[dict[str, Any], list[list[int]] | None]]:
    """Each part that comes and goes by itself: its entry of `optional` and, for a tile, its cells."""
    return [
        (option, cells)
        for option in grid["optional"]
        for cells in (
            [option.get("cells")]
            if "item" in option or option["together"]
            else [[c] for c in option["cells"]]
        )
    ]


def _instances(grid: dict[str, Any], numbers: np.ndarray) -> Layouts:
    """An instance's number has a bit for each switch and, above those, its destination's place."""
    switches, count = _switches(grid), len(numbers)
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
        on = numbers >> bit & 1 == 1
        if cells is None:
            places[~on, names.index(option["item"])] = ABSENT
        for x, y in cells or []:
            tiles[on, y, x] = symbols.index(option["tile"])
    areas = np.tile(whole_area(grid["map"]), (count, 1))
    for number, (x, y) in enumerate(grid["destinations"].values()):
        bound_here = numbers >> len(switches) == number
        tiles[bound_here, y, x] = symbols.index(goal_symbols(grid)[0])
        areas[bound_here] = _vicinity(grid, x, y)
    agents = (
        np.array([grid["agent"][1] * width + grid["agent"][0]]) if "agent" in grid else np.arange(base.size)
    )
    instance = np.repeat(np.arange(count), len(agents))
    return Layouts(tiles, homes, areas, np.column_stack([instance, np.tile(agents, count), places[instance]]))


def whole_area(rows: list[str]) -> list[int]:
    return [0, 0, len(rows[0]) - 1, len(rows) - 1]


def _vicinity(grid: dict[str, Any], x: int, y: int) -> list[int]:
    """The area of the instance whose destination is this cell."""
    *_, right, bottom = whole_area(grid["map"])
    cells = grid["vicinity"] / grid.get("resolution", 1) if "vicinity" in grid else limits.MAP_SIDE
    reach = max(1, round(min(cells, limits.MAP_SIDE)))
    return [max(x - reach, 0), max(y - reach, 0), min(x + reach, right), min(y + reach, bottom)]


def area_of(scenario: Scenario) -> list[int]:
    return scenario.get("area") or whole_area(scenario["map"])


def position(grid: dict[str, Any], scenario: Scenario) -> list[int]:
    """The agent's cell, then each item's."""
    width = len(scenario["map"][0])
    cells = {name: y * width + x for name, (x, y) in scenario["items"].items()}
    cells |= dict.fromkeys(scenario["carrying"], CARRIED)
    x, y = scenario["agent"]
    return [y * width + x, *(cells.get(name, ABSENT) for name in grid["items"])]


def layout_key(grid: dict[str, Any], scenario: Scenario) -> tuple[tuple[Any, ...], ...]:
    """What scenarios of one instance share: the map, the homes of the items, and the area."""
    cells = zip(position(grid, scenario)[1:], grid["items"].values(), strict=True)
    homes = tuple(ABSENT if item["carry"] else cell for cell, item in cells)
    return tuple(scenario["map"]), homes, tuple(area_of(scenario))


def of_scenarios(grid: dict[str, Any], scenarios: list[Scenario]) -> Layouts:
    numbers: dict[Any, int] = {}
    roots = [
        [numbers.setdefault(layout_key(grid, one), len(numbers)), *position(grid, one)] for one in scenarios
    ]
    maps, homes, areas = zip(*numbers, strict=True)
    tiles = np.array([tiles_of(grid, rows) for rows in maps])
    return Layouts(tiles, np.array(homes, dtype=np.intp), np.array(areas), np.array(roots))
