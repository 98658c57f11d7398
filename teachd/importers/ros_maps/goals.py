"""The cell of a goal that is given in metres."""

import math

import numpy as np

from teachd.importers.ros_maps.floor import Floor
from teachd.problems import Problem


def goal_cell(floor: Floor, name: str, pose: list[float]) -> list[int]:
    """The goal's cell or, if that one touches a wall, the nearest open one in plain sight."""
    named = "The goal" if name == "goal" else f"The goal {name!r}"
    if why := floor.why_impassable(pose):
        raise Problem(422, f"{named} at {pose[0]:g},{pose[1]:g} {why}.")
    (x, y), cells = floor.cells.cell(pose), floor.cells
    around = [[x + dx, y + dy] for dx in range(-2, 3) for dy in range(-2, 3)]
    for cell in sorted(around, key=lambda cell: (cell != [x, y], math.dist(cells.pose(cell), pose))):
        if cells.holds(cell) and floor.open[cell[1], cell[0]] and _in_sight(floor, pose, cells.pose(cell)):
            return cell
    raise Problem(
        422,
        f"{named} at {pose[0]:g},{pose[1]:g} is on free floor, but every cell of {floor.cell:g} m "
        "near it touches a wall. Try smaller cells.",
    )


def _in_sight(floor: Floor, here: list[float], there: list[float]) -> bool:
    points = np.linspace(here, there, 2 + int(4 * math.dist(here, there) / floor.map.pixels.resolution))
    return not any(map(floor.why_impassable, points.tolist()))
