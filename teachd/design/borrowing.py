"""A scene for a constraint that the domain's own maps show: one of those, with all else taken away."""

from collections.abc import Iterator

import numpy as np

from teachd.design import shapes
from teachd.design.kit import Kit
from teachd.design.stock import Point, is_row, likeliest_outcomes, points_of
from teachd.mdp.grid_layouts import FLOOR
from teachd.mdp.robot import Robot
from teachd.mdp.world import Scenario
from teachd.teaching import differences

# So many of the plainest starts that show the constraint are tried.
STARTS_TRIED = 12
# A part of a map with more cells than this does not become a scene that anyone can follow.
MOST_CELLS = 100


def borrowed(kit: Kit, row: np.ndarray, most_actions: int | None) -> Point | None:
    family = kit.domain.family()
    which, pairs, rows = kit.domain.cache.get(own_choices, family)
    pairs, starts = (some[is_row(rows, row)] for some in (pairs, family.candidates[which]))
    order = np.lexsort([family.world.clutter(starts), family.lengths[starts]])[:STARTS_TRIED]
    scenes = [
        scene
        for start, aim in zip(starts[order].tolist(), likeliest_outcomes(family, pairs[order]), strict=True)
        for scene in _views(family, start, int(aim))
        if np.prod(shapes.size_of(scene)) <= MOST_CELLS
    ]
    found = points_of(kit, shapes.distinct(scenes), most_actions, only=row)
    return simplified(kit, found[0], most_actions) if found else None


def own_choices(family: Robot) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every action that the robot passes over on the domain's own maps, as `deviations` gives them."""
    return differences.deviations(family, family.candidates)


def _views(family: Robot, start: int, aim: int) -> list[Scenario]:
    """The whole scene, and the part that holds the robot's route and the one that it passes over."""
    scene = family.world.scenario(start)
    frames = family.world.places(family.route(start).states + family.route(aim).states)["frames"]
    columns, rows = (range(min(at), max(at) + 1) for at in zip(*(f["agent"] for f in frames), strict=True))
    return [shapes.keeping(scene, *map(range, shapes.size_of(scene))), shapes.keeping(scene, columns, rows)]


def simplified(kit: Kit, point: Point, most_actions: int | None) -> Point:
    """The point in a scene from which no mark, row or column can be taken."""
    while found := points_of(kit, list(lesser_scenes(kit, point.scene)), most_actions, only=point.row):
        if (found[0].idle, found[0].looks) >= (point.idle, point.looks):
            break
        point = found[0]
    return point


def lesser_scenes(kit: Kit, scene: Scenario) -> Iterator[Scenario]:
    """The scene less one thing: a tile, an item, a column or a row."""
    for lesser in _lesser(scene):
        if kit.parcel is not None and kit.parcel not in (*lesser["items"], *lesser["carrying"]):
            lesser = lesser | {"carrying": [*lesser["carrying"], kit.parcel]}
        if shapes.identity(lesser) != shapes.identity(scene):
            yield lesser


def _lesser(scene: Scenario) -> Iterator[Scenario]:
    columns, rows = (list(range(side)) for side in shapes.size_of(scene))
    for cell in [(x, y) for y in rows for x in columns if scene["map"][y][x] != FLOOR]:
        yield shapes.repainted(scene, [cell], FLOOR)
    for name in (*scene["items"], *scene["carrying"]):
        items = {other: cell for other, cell in scene["items"].items() if other != name}
        yield scene | {"items": items, "carrying": [other for other in scene["carrying"] if other != name]}
    for column in set(columns) - {scene["agent"][0]}:
        yield shapes.keeping(scene, [x for x in columns if x != column], rows)
    for row in set(rows) - {scene["agent"][1]}:
        yield shapes.keeping(scene, columns, [y for y in rows if y != row])
