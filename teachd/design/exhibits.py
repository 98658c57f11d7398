"""The scenes of a syllabus: for each point one to show, and others that look unlike it to ask."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from teachd.design import shapes
from teachd.design.gallery import robot_among
from teachd.design.kit import Kit
from teachd.design.proof import is_row
from teachd.design.search import Search
from teachd.design.stock import Point
from teachd.design.syllabus import Syllabus
from teachd.mdp.grid_layouts import states_per_instance
from teachd.mdp.world import Scenario
from teachd.teaching import differences
from teachd.teaching.knowledge import false_rows

# The most columns and rows, so that cells stay large on a phone.
FRAME = (12, 8)
# A point of the syllabus is offered in up to so many shapes, and an easier call in so many.
SHAPES, PRACTICE_SHAPES = 6, 2
# Things to carry multiply a map's states, and no shape is added that has more than this.
MOST_STATES = 20_000


class Purpose(IntEnum):
    LESSON = 0
    VARIANT = 1
    """A lesson's point in another shape."""
    GROUNDWORK = 2
    PRACTICE = 3


class Exhibit(NamedTuple):
    point: Point
    """With the scene to use."""
    purpose: Purpose


def exhibits(kit: Kit, plan: Syllabus) -> list[Exhibit]:
    points = [*plan.points, *plan.groundwork, *plan.practice]
    tried = [_shapes(kit, point.scene) for point in points]
    for point, scenes in zip(plan.points if kit.counts_add_up else [], tried, strict=False):
        scenes[:0] = filter(None, [Search(kit, point.row, FRAME).plainest(quickly=True)])
    held, found = iter(_holding(kit, points, tried)), []
    for _, (first, *others) in zip(plan.points, held, strict=False):
        found += [Exhibit(first, Purpose.LESSON), *(Exhibit(other, Purpose.VARIANT) for other in others)]
    for _, (first, *_others) in zip(plan.groundwork, held, strict=False):
        found.append(Exhibit(first, Purpose.GROUNDWORK))
    return found + [Exhibit(one, Purpose.PRACTICE) for ways in held for one in ways[1:][:PRACTICE_SHAPES]]


def tests_of(kit: Kit, row: np.ndarray) -> list[Exhibit]:
    """Scenes for any one constraint. There are none if the robot breaks it, or if no map shows it."""
    if false_rows(row[None], kit.domain.weights)[0] or not (scene := Search(kit, row, FRAME).plainest()):
        return []
    return [Exhibit(Point.of(kit, row, way, idle=False), Purpose.PRACTICE) for way in _shapes(kit, scene)]


def _shapes(kit: Kit, scene: Scenario) -> list[Scenario]:
    """The scene in ways that look unlike each other: a corridor in other folds, and anything turned."""
    folds = shapes.foldings(scene, kit.wall, FRAME) if len(scene["map"]) == 1 else []
    folds = folds[:1] + [
        fold for fold in folds[1:] if states_per_instance(kit.grid, fold["map"]) <= MOST_STATES
    ]
    sizes = [shapes.size_of(fold) for fold in folds]
    unlike = [fold for place, fold in enumerate(folds) if sizes.index(sizes[place]) == place][: SHAPES - 1]
    turns = [[way for way in shapes.orientations(fold) if shapes.fits(way, FRAME)] for fold in unlike]
    turns = turns or [shapes.orientations(scene)]
    turned = [ways[3 * number % len(ways)] for number, ways in enumerate(turns)]
    return shapes.distinct([*turned, *turns[0][2::3], *turns[0]])[:SHAPES]


def _holding(kit: Kit, points: list[Point], tried: list[list[Scenario]]) -> list[list[Point]]:
    """Each point in those scenes whose first action shows it. Under chance a bend changes the odds."""
    if (robot := robot_among(kit, [scene for scenes in tried for scene in scenes])) is None:
        return []
    held = []
    for point, scenes in zip(points, tried, strict=True):
        starts = np.array([robot.world.find(scene)[0] for scene in scenes])
        which, _, rows = differences.deviations(robot, starts)
        holding = shapes.distinct(scenes[place] for place in np.unique(which[is_row(rows, point.row)]))
        holding = holding or shapes.orientations(point.scene)
        held.append([point._replace(scene=scene) for scene in holding[:SHAPES]])
    return held
