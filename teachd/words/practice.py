"""A scenario to go with the rules. It shows every tile and item, and does not depend on the weights."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from teachd.mdp.grid_layouts import FLOOR
from teachd.mdp.world import Scenario

# A start that has to be chosen lies this many moves from an end, so that practice is soon over.
MOVES_TO_PRACTISE = 4

Place = TypeVar("Place")


def _away_from(ends: list[Place], before: Callable[[Place], Iterable[Place]], most: int) -> list[Place]:
    """The places from which an end is at most so many moves away, the furthest first."""
    seen, ring = dict.fromkeys(ends), ends
    while ring and most:
        ring = list(dict.fromkeys(other for place in ring for other in before(place) if other not in seen))
        seen |= dict.fromkeys(ring)
        most -= 1
    return list(seen)[len(ends) :][::-1]


def _with_every_tile(grid: dict[str, Any]) -> list[list[str]]:
    """The map with its optional tiles, and one of each tile that it lacks. No optional wall bars the way."""
    rows, legend = [list(row) for row in grid["map"]], grid["legend"]
    for option in grid["optional"]:
        for x, y in option.get("cells", []):
            if legend[option["tile"]]["wall"]:
                rows[y][x] = FLOOR if rows[y][x] == option["tile"] else rows[y][x]
            elif rows[y][x] == FLOOR and [x, y] != grid.get("agent"):
                rows[y][x] = option["tile"]
    shown = set().union(*rows, FLOOR)
    missing = [
        s for s, tile in legend.items() if not (s in shown or tile["wall"] or tile["goal"] or tile["start"])
    ]
    taken = [grid.get("agent"), *(item["at"] for item in grid["items"].values())]
    free = (
        (x, y) for y, row in enumerate(rows) for x, s in enumerate(row) if s == FLOOR and [x, y] not in taken
    )
    for symbol, (x, y) in zip(missing, free, strict=False):
        rows[y][x] = symbol
    return rows


def on_a_grid(grid: dict[str, Any]) -> Scenario:
    rows = _with_every_tile(grid)
    scenario: Scenario = {"map": ["".join(row) for row in rows]}
    destinations = grid["destinations"]
    scenario |= {"goal": next(iter(destinations))} if destinations else {}
    if "agent" in grid:
        return scenario

    def cells_with(wanted: Callable[[dict[str, Any]], Any]) -> list[tuple[int, int]]:
        symbols = {symbol for symbol, tile in grid["legend"].items() if wanted(tile)}
        return [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in symbols]

    def beside(cell: tuple[int, int]) -> Iterable[tuple[int, int]]:
        for x, y in ((cell[0] + dx, cell[1] + dy) for dx, dy in ((1, 0), (0, 1), (0, -1), (-1, 0))):
            if 0 <= y < len(rows) and 0 <= x < len(rows[0]) and not grid["legend"][rows[y][x]].get("wall"):
                yield x, y

    goals = [tuple(cell) for cell in destinations.values()][:1] or cells_with(lambda tile: tile.get("goal"))
    starts = _away_from(goals, beside, MOVES_TO_PRACTISE) or cells_with(lambda tile: not tile.get("wall"))
    return scenario | ({"agent": list(starts[0])} if starts else {})


def in_a_table(instance: dict[str, Any]) -> Scenario:
    ends, sources = list(dict.fromkeys(instance.get("terminals", []))), dict[str, list[str]]()
    for row in instance["transitions"]:
        sources.setdefault(row["next_state"], []).append(row["state"])
    can_end = set(_away_from(ends, lambda state: sources.get(state, []), len(sources)))
    starts = instance.get("starts") or [row["state"] for row in instance["transitions"]]
    start = next((state for state in starts if state in can_end), starts[0])
    return {"instance": instance["name"], "start": start}
