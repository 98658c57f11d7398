"""Designed scenes as a teacher's candidates."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.constraints import tidy
from teachd.design import shapes
from teachd.design.gallery import Gallery, robot_among
from teachd.design.kit import Kit
from teachd.design.proof import doubt, is_row
from teachd.design.search import Search
from teachd.design.stock import Point
from teachd.design.syllabus import Syllabus, syllabus
from teachd.errors import DomainError
from teachd.mdp.domain import Domain
from teachd.mdp.world import Scenario
from teachd.teaching import differences
from teachd.teaching.candidates import Candidates
from teachd.teaching.knowledge import false_rows
from teachd.teaching.models import CounterfactualModel

# What a scene is for. Of those with one new trade-off, the first purpose that has any is shown.
LESSON, VARIANT, GROUNDWORK, PRACTICE = range(4)
# The most columns and rows, so that cells stay large on a phone.
FRAME = (12, 8)
# A point is offered in up to so many shapes.
SHAPES = 6


class Exhibit(NamedTuple):
    row: np.ndarray
    scene: Scenario
    purpose: int
    is_askable: bool


@dataclass(frozen=True)
class Designed(Candidates):
    points: np.ndarray
    """(candidates, features) the constraint that each was designed for."""
    purposes: np.ndarray
    limit: np.ndarray
    aims: np.ndarray
    """As in the syllabus."""
    model: CounterfactualModel | None = None

    def due(self, belief: Belief) -> np.ndarray:
        """Those whose point is news, and that bring the least other news with it."""
        return self.robot.cache.get(_due, self, belief)

    def unsettled(self, belief: Belief) -> np.ndarray:
        return self.limit[belief.cuts(self.limit)]


def _due(designed: Designed, belief: Belief) -> np.ndarray:
    due = np.zeros(len(designed.showable), dtype=bool)
    news = np.flatnonzero(designed.showable & belief.cuts(designed.points))
    if not belief.cuts(designed.aims).any() or (designed.purposes[news] > VARIANT).all():
        return due
    besides = np.full(len(due), np.inf)
    for purpose in np.unique(designed.purposes[news]):
        places = news[designed.purposes[news] == purpose]
        besides[places] = _other_news(designed, belief, places)
        if besides.min() == 0:
            break
    least = np.flatnonzero(np.isfinite(besides) & (besides == besides.min()))
    due[least[designed.purposes[least] == designed.purposes[least].min(initial=PRACTICE)]] = True
    return due


def _other_news(designed: Designed, belief: Belief, places: np.ndarray) -> list[float]:
    """How many constraints each scene teaches beyond its point. Infinite if it teaches none at all."""
    assert designed.model is not None
    cones = designed.model.cones(designed.robot, designed.robot.candidates[places], belief)
    news, counts = cones.restricted(cones.index, belief.cuts(cones.rows)), []
    for cone, point in enumerate(designed.points[places]):
        known, rows = np.vstack([belief.rows, point]), news.rows_of(cone)
        counts.append(sum(doubt(known, row) is not None for row in rows) if len(rows) else np.inf)
    return counts


def designed(
    domain: Domain, most_actions: int | None, tested: list[float] | None, model: CounterfactualModel
) -> Designed:
    """The scenes of the domain's syllabus, and tests of one more constraint if that is given."""
    return replace(domain.cache.get(_designed, domain, most_actions, tested), model=model)


def _designed(domain: Domain, most_actions: int | None, tested: list[float] | None) -> Designed:
    kit = Kit(domain)
    plan, exhibits = domain.cache.get(_exhibits, kit, most_actions)
    if tested is not None:
        exhibits = exhibits + _tests_of(kit, tidy(np.array([tested], dtype=float))[0])
    if not exhibits and most_actions:
        return _designed(domain, None, tested)
    if not exhibits:
        raise DomainError("No small map over this legend gives the robot a choice.", "grid")
    scenes = [exhibit.scene for exhibit in exhibits]
    gallery = Gallery(kit, scenes)
    _, kept = np.unique(gallery.open_only(scenes), return_index=True)
    rows, _, purposes, askable = zip(*(exhibits[place] for place in kept), strict=True)
    marks = np.ones(len(kept), dtype=bool), np.array(askable)
    return Designed(
        domain.robot_in(gallery), *marks, np.array(rows), np.array(purposes), plan.limit, plan.aims
    )


def _exhibits(kit: Kit, most_actions: int | None) -> tuple[Syllabus, list[Exhibit]]:
    plan = syllabus(kit, most_actions)
    points = [*plan.points, *plan.groundwork, *plan.practice]
    tried = [_shapes(kit, point.scene) for point in points]
    for point, scenes in zip(plan.points if kit.counts_add_up else [], tried, strict=False):
        scenes[:0] = filter(None, [Search(kit, point.row, FRAME).plainest(quickly=True)])
    held, exhibits = iter(_holding(kit, points, tried)), []
    for point, (first, *others) in zip(plan.points, held, strict=False):
        exhibits.append(Exhibit(point.row, first, LESSON, False))
        exhibits += [Exhibit(point.row, scene, VARIANT, True) for scene in others]
    for point, scenes in zip(plan.groundwork, held, strict=False):
        exhibits.append(Exhibit(point.row, scenes[0], GROUNDWORK, False))
    for point, scenes in zip(plan.practice, held, strict=True):
        exhibits += [Exhibit(point.row, scene, PRACTICE, True) for scene in scenes[1 : SHAPES // 2]]
    return plan, exhibits


def _tests_of(kit: Kit, row: np.ndarray) -> list[Exhibit]:
    if false_rows(row[None], kit.domain.weights)[0] or not (scene := Search(kit, row, FRAME).plainest()):
        return []
    return [Exhibit(row, way, PRACTICE, True) for way in _shapes(kit, scene)]


def _shapes(kit: Kit, scene: Scenario) -> list[Scenario]:
    """The scene in ways that look unlike each other: a corridor in other folds, and anything turned."""
    folds = shapes.foldings(scene, kit.wall, FRAME) if len(scene["map"]) == 1 else []
    by_size = {shapes.size_of(fold): fold for fold in folds[: 2 * SHAPES][::-1]}
    compact = [fold for fold in folds if fold in by_size.values()][: SHAPES - 2] or [scene]
    turns = [shapes.orientations(fold) for fold in compact]
    unlike = [some[3 * number % len(some)] for number, some in enumerate(turns)]
    return shapes.distinct([*unlike, *turns[0][2::3], *turns[0]])[:SHAPES]


def _holding(kit: Kit, points: list[Point], tried: list[list[Scenario]]) -> list[list[Scenario]]:
    """For each point, the scenes in which the first action shows it. Under chance a bend changes the odds."""
    tried = [
        [*scenes, point.scene, shapes.transposed(point.scene)]
        for point, scenes in zip(points, tried, strict=True)
    ]
    if (robot := robot_among(kit, [scene for scenes in tried for scene in scenes])) is None:
        return []
    held = []
    for point, scenes in zip(points, tried, strict=True):
        starts = np.array([robot.world.find(scene)[0] for scene in scenes])
        which, _, rows = differences.deviations(robot, starts)
        holding = [scenes[place] for place in np.unique(which[is_row(rows, point.row)])]
        held.append(shapes.distinct(holding)[:SHAPES] or [point.scene])
    return held
