"""A grid's scenario as a caller writes it, made into a whole map and cells."""

from typing import Any

from teachd.errors import InputError
from teachd.floor_plan import FloorPlan
from teachd.mdp.grid_layouts import FLOOR, goal_symbols, whole_area
from teachd.mdp.world import Scenario

Grid = dict[str, Any]


def complete_scenario(grid: Grid, scenario: Scenario) -> Scenario:
    """The scenario with the domain's own map, agent and items for what it leaves out, checked."""
    if extra := set(scenario) & {"instance", "start"}:
        raise InputError("A grid's scenario has `map`, `agent`, `items` and `carrying`.", min(extra))
    rows: Any = scenario.get("map", grid["map"])
    if unknown := set("".join(rows)) - set(grid["legend"]):
        raise InputError(f"The domain's legend lacks {min(unknown)!r}.", "map")
    if goal := _goal(grid, rows, scenario):
        rows = _with_goal_at(grid, rows, goal)
    carrying = scenario.get("carrying", [])
    lying = {name: item["at"] for name, item in grid["items"].items() if name not in carrying}
    complete = {
        "map": rows,
        "agent": _agent(grid, rows, scenario),
        "items": scenario.get("items", lying),
        "carrying": carrying,
    }
    _check_items(grid, complete)
    area = scenario.get("area", whole_area(rows))
    _check_area(complete, area)
    return complete | named_goal(grid, rows) | stated_area(rows, area)


def stated_area(rows: list[str], area: list[int]) -> Scenario:
    """The scenario's `area`, unless that is the whole map."""
    return {} if area == whole_area(rows) else {"area": area}


def _check_area(scenario: Scenario, area: list[int]) -> None:
    (left, top, right, bottom), (x, y) = area, scenario["agent"]
    _check_on_map(scenario["map"], [right, bottom], "The area's corner", "area")
    if not (left <= x <= right and top <= y <= bottom):
        raise InputError(f"The agent at {[x, y]} is outside it. Leave it out to use the whole map.", "area")


def is_whole_map(grid: Grid, rows: list[str]) -> bool:
    """Whether the rows cover the domain's own map, so that its poses and destinations apply to them."""
    return (len(rows), len(rows[0])) == (len(grid["map"]), len(grid["map"][0]))


def named_goal(grid: Grid, rows: list[str]) -> Scenario:
    """The scenario's `goal`, if one destination holds the map's only goal tile."""
    if not grid["destinations"] or not is_whole_map(grid, rows):
        return {}
    goals = goal_symbols(grid)
    if sum(row.count(symbol) for row in rows for symbol in goals) != 1:
        return {}
    return {"goal": name for name, (x, y) in grid["destinations"].items() if rows[y][x] == goals[0]}  # noqa: B035


def _agent(grid: Grid, rows: list[str], scenario: Scenario) -> list[int]:
    if "pose" in scenario:
        if "agent" in scenario:
            raise InputError("Give `agent` (a cell) or `pose` (metres), not both.", "pose")
        return _cell_at(grid, rows, scenario["pose"], "pose")
    if (cell := scenario.get("agent", grid.get("agent"))) is None:
        raise InputError("The domain names no first cell, so the scenario must.", "agent")
    _check_on_map(rows, cell, "The agent", "agent")
    if _is_wall(grid, rows, cell):
        raise InputError(f"The agent at {cell} is in a wall.", "agent")
    return cell


def _goal(grid: Grid, rows: list[str], scenario: Scenario) -> list[int] | None:
    """The cell that the goal moves to, or None where the map stands as it is."""
    destinations = grid["destinations"]
    if "goal_pose" in scenario:
        if "goal" in scenario:
            raise InputError("Give `goal` (a name) or `goal_pose` (metres), not both.", "goal_pose")
        if not goal_symbols(grid):
            raise InputError("No tile of the domain has `goal: true`.", "goal_pose")
        return _cell_at(grid, rows, scenario["goal_pose"], "goal_pose")
    if "goal" not in scenario:
        return next(iter(destinations.values()), None) if rows == grid["map"] else None
    if scenario["goal"] not in destinations:
        known = ", ".join(map(repr, list(destinations)[:20])) or "none"
        raise InputError(f"The domain has no destination {scenario['goal']!r}. It has {known}.", "goal")
    if not is_whole_map(grid, rows):
        raise InputError("Destinations lie on the domain's map, and this `map` has another size.", "goal")
    return destinations[scenario["goal"]]


def _with_goal_at(grid: Grid, rows: list[str], cell: list[int]) -> list[str]:
    """The rows with one goal. Where another stood, the domain's own tile comes back."""
    goals, rows = goal_symbols(grid), list(rows)
    for y, (row, own) in enumerate(zip(rows, grid["map"], strict=True)):
        if any(symbol in row for symbol in goals):
            beneath = (FLOOR if symbol in goals else symbol for symbol in own)
            rows[y] = "".join(old if new in goals else new for new, old in zip(row, beneath, strict=True))
    x, y = cell
    rows[y] = rows[y][:x] + goals[0] + rows[y][x + 1 :]
    return rows


def _cell_at(grid: Grid, rows: list[str], pose: list[float], place: str) -> list[int]:
    if (plan := FloorPlan.of(grid)) is None:
        raise InputError("The domain's grid has no `resolution`, so it knows no metres.", place)
    if not is_whole_map(grid, rows):
        raise InputError("Poses lie on the domain's map, and this `map` has another size.", place)
    if not plan.holds(cell := plan.cell(pose)):
        raise InputError(f"{pose} is off the map, which spans {plan.extent()}.", place)
    if _is_wall(grid, rows, cell):
        raise InputError(
            f"{pose} is in a wall, or in a cell of {plan.resolution:g} m that touches one.", place
        )
    return cell


def _is_wall(grid: Grid, rows: list[str], cell: list[int]) -> bool:
    return grid["legend"][rows[cell[1]][cell[0]]]["wall"]


def _check_items(grid: Grid, scenario: Scenario) -> None:
    """An item may lie in a wall: an optional one may cover it, and it is then merely out of reach."""
    for name, cell in scenario["items"].items():
        if name not in grid["items"]:
            raise InputError(f"The domain has no item {name!r}.", "items")
        _check_on_map(scenario["map"], cell, f"The item {name!r}", "items")
    for name in scenario["carrying"]:
        if not grid["items"].get(name, {}).get("carry"):
            raise InputError(f"The domain has no item {name!r} that can be carried.", "carrying")
        if name in scenario["items"]:
            raise InputError(f"{name!r} is both carried and on the ground.", "carrying")


def _check_on_map(rows: list[str], cell: list[int], what: str, place: str) -> None:
    if cell[1] >= len(rows) or cell[0] >= len(rows[0]):
        size = f"{len(rows[0])} x {len(rows)}"
        raise InputError(
            f"{what} at {cell} is off the {size} map; cells are [x, y] from 0 at the top left.", place
        )
