"""From a robot's logged poses to the route on a grid that follows them most closely.

Logs are noisy and come at any rate, so their cells are no route: they jitter across borders, skip cells
and graze walls. The route is instead the shortest one when straying from the logged line costs extra.
"""

from typing import Any

import numpy as np
import scipy
from scipy import sparse
from scipy.sparse import csgraph

from teachd.errors import InputError
from teachd.floor_plan import MOVES, STRAIGHT_MOVES, FloorPlan
from teachd.mdp.grid_layouts import goal_symbols, tiles_of

# In cells: how far a route may stray from the logged line, and how far its ends may be moved.
CORRIDOR = 3.0
SNAP = 1.5
# A step costs 1 + this x (its distance from the line)². Below about 8, noise cuts logged corners.
STRAYING = 10.0
# A step this many times as long as most is a gap in the log.
JUMP = 10
POINTS_PER_CELL = 4
LONGEST_LINE_CELLS = 250_000


def route_along(grid: dict[str, Any], poses: list[list[float]]) -> dict[str, Any]:
    """The `scenario`, `actions` and `states` of the route, on a grid in metres."""
    plan = FloorPlan.of(grid)
    assert plan
    if grid["items"]:
        raise InputError("Poses do not say what becomes of the grid's items. Give `actions` instead.")
    line = _line(plan, poses)
    tiles = tiles_of(grid, grid["map"])
    free = ~np.array([tile["wall"] for tile in grid["legend"].values()])[tiles]
    tree = scipy.spatial.KDTree(line)
    cells = np.argwhere(free & _around(line, free.shape))[:, ::-1]
    start = _nearest(cells, line[0], poses, 0)
    goal = _goal(grid, tiles, cells, line[-1])
    end = _nearest(cells, line[-1], poses, len(poses) - 1) if goal is None else goal
    if start == end:
        raise InputError("The route ends in the cell where it starts.")
    costs = _step_costs(grid, cells, free.shape, tree)
    way = cells[_cheapest_way(costs, start, end, plan, cells, tree)].tolist()
    names = {step: name for name, step in MOVES.items()}
    return {
        "scenario": {"agent": way[0], "goal_pose": plan.pose(way[-1])},
        "actions": [names[tuple(step)] for step in np.diff(way, axis=0).tolist()],
        "states": [f"{x},{y}" for x, y in way],
    }


def _line(plan: FloorPlan, poses: list[list[float]]) -> np.ndarray:
    """Close points along the log, in cells, with whole numbers at the cells' middles."""
    points = np.column_stack(plan.to_cells(*np.array(poses, dtype=float).T)) - 0.5
    off = ((points < -SNAP) | (points > np.array([plan.width, plan.height]) - 1 + SNAP)).any(axis=1)
    for index in np.flatnonzero(off)[:1].tolist():
        detail = f"{poses[index]} is off the map, which spans {plan.extent()}. Poses are metres in its frame."
        raise InputError(detail, index)
    steps = np.linalg.norm(np.diff(points, axis=0), axis=1)
    usual = np.quantile(steps, 0.9, method="lower")
    for index in np.flatnonzero(steps > max(JUMP * usual, 2 * CORRIDOR))[: int(len(steps) >= JUMP)].tolist():
        metres = steps[index] * plan.resolution
        raise InputError(
            f"The robot jumps {metres:.3g} m to here. If a new route begins, mark it as one.", index + 1
        )
    travelled = np.append(0, np.cumsum(steps))
    if travelled[-1] > LONGEST_LINE_CELLS:
        raise InputError(f"The route passes the limit of {LONGEST_LINE_CELLS:,} cells.")
    marks = np.linspace(0, travelled[-1], int(POINTS_PER_CELL * travelled[-1]) + 2)
    return np.column_stack([np.interp(marks, travelled, column) for column in points.T])


def _around(line: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """(height, width) marks the cells within the corridor."""
    marks = np.zeros(shape, dtype=bool)
    x, y = np.clip(line.round().astype(int), 0, (shape[1] - 1, shape[0] - 1)).T
    marks[y, x] = True
    return scipy.ndimage.maximum_filter(marks, 2 * int(CORRIDOR) + 1)


def _nearest(cells: np.ndarray, point: np.ndarray, poses: list[list[float]], index: int) -> int:
    distances = np.linalg.norm(cells - point, axis=1)
    if distances.min(initial=np.inf) > SNAP:
        raise InputError(f"{poses[index]} is in a wall.", index)
    return int(distances.argmin())


def _goal(grid: dict[str, Any], tiles: np.ndarray, cells: np.ndarray, last: np.ndarray) -> int | None:
    """A goal of the domain beside the last pose, since robots stop when they are near enough."""
    is_goal = np.isin(list(grid["legend"]), goal_symbols(grid))[tiles]
    for x, y in grid["destinations"].values():
        is_goal[y, x] = True
    distances = np.where(is_goal[cells[:, 1], cells[:, 0]], np.linalg.norm(cells - last, axis=1), np.inf)
    return int(distances.argmin()) if distances.min(initial=np.inf) <= SNAP else None


def _step_costs(
    grid: dict[str, Any], cells: np.ndarray, shape: tuple[int, ...], tree: Any
) -> sparse.csr_array:
    """(cells, cells) the cost of each move. As on the grid, no diagonal passes a wall's corner."""
    number = np.full((shape[0] + 2, shape[1] + 2), -1)
    x, y = cells.T + 1
    number[y, x] = np.arange(len(cells))
    straying = tree.query(cells)[0] ** 2
    parts = []
    for dx, dy in (MOVES if grid["diagonal"] else STRAIGHT_MOVES).values():
        target = number[y + dy, x + dx]
        source = np.flatnonzero((target >= 0) & (number[y + dy, x] >= 0) & (number[y, x + dx] >= 0))
        halfway = tree.query(cells[source] + (dx / 2, dy / 2))[0] ** 2
        cost = np.hypot(dx, dy) * (1 + STRAYING * (halfway + straying[target[source]]) / 2)
        parts.append((cost, source, target[source]))
    costs, sources, targets = map(np.concatenate, zip(*parts, strict=True))
    return sparse.csr_array((costs, (sources, targets)), shape=(len(cells), len(cells)))


def _cheapest_way(
    costs: sparse.csr_array, start: int, end: int, plan: FloorPlan, cells: np.ndarray, tree: Any
) -> list[int]:
    total, parent = csgraph.dijkstra(costs, indices=start, return_predecessors=True)
    if np.isinf(total[end]):
        reached = cells[np.isfinite(total)]
        aside, along = tree.query(reached)
        furthest = reached[(along - POINTS_PER_CELL * aside).argmax()]
        raise InputError(
            f"The poses cross a wall near {plan.pose(furthest.tolist())}. They may be too far apart, belong "
            "to two routes, or pass a door that cells of this size close."
        )
    way = [end]
    while way[-1] != start:
        way.append(int(parent[way[-1]]))
    return way[::-1]
