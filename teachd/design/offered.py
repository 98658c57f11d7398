"""Designed scenes as a teacher's candidates."""

from dataclasses import dataclass

import numpy as np

from teachd.belief.belief import Belief
from teachd.design import shapes
from teachd.design.gallery import Gallery
from teachd.design.kit import Kit
from teachd.design.proof import doubt, proving_model
from teachd.design.stock import Point
from teachd.design.syllabus import syllabus
from teachd.errors import DomainError
from teachd.mdp.domain import Domain
from teachd.mdp.world import Scenario
from teachd.teaching.candidates import Candidates

# What a scene is for. Of those with one new trade-off, the first kind that has any is shown.
LESSON, VARIANT, GROUNDWORK = range(3)
# A corridor longer than this is folded, so that its cells stay large on a small screen.
WIDEST = 10
FRAME = (WIDEST, 9)
VARIANTS = 8


@dataclass(frozen=True)
class Designed(Candidates):
    points: np.ndarray
    """(candidates, features) the constraint that each was designed for."""
    purposes: np.ndarray
    aims: np.ndarray
    """The constraints that a learner holds when teaching is precise enough."""

    def due(self, belief: Belief) -> np.ndarray:
        """Those whose point is news, and that bring the least other news with it."""
        return self.robot.cache.get(_due, self, belief)


def _due(designed: Designed, belief: Belief) -> np.ndarray:
    robot, due = designed.robot, np.zeros(len(designed.showable), dtype=bool)
    news = np.flatnonzero(designed.showable & belief.cuts(designed.points))
    if not belief.cuts(designed.aims).any() or (designed.purposes[news] == GROUNDWORK).all():
        return due
    cones, ranks = proving_model(len(robot.weights)).cones(robot, robot.candidates, None), []
    cutting = belief.cuts(cones.rows)
    for place in news.tolist():
        known = np.vstack([belief.rows, designed.points[place]])
        rows = cones.restricted(cones.index[[place]], cutting)
        besides = sum(doubt(known, row) is not None for row in rows.rows_of(0))
        ranks.append((besides, designed.purposes[place]))
    due[[place for place, rank in zip(news, ranks, strict=True) if rank == min(ranks)]] = True
    return due


def designed(domain: Domain, most_actions: int | None, constraint: list[float] | None) -> Designed:
    return domain.cache.get(_designed, domain, most_actions)


def _designed(domain: Domain, most_actions: int | None) -> Designed:
    kit = Kit(domain)
    points, aims, groundwork = syllabus(kit, most_actions)
    if not groundwork and not points:
        raise DomainError("No small map over this legend gives the robot a choice, so none can be designed.")
    entries = [(point, scene, GROUNDWORK) for point in groundwork for scene in _looks(kit, point)[:1]]
    for point in points:
        first, *others = _looks(kit, point)
        entries += [(point, first, LESSON), *((point, scene, VARIANT) for scene in others)]
    return _hung(kit, entries, aims)


def _hung(kit: Kit, entries: list[tuple[Point, Scenario, int]], aims: np.ndarray) -> Designed:
    entries = sorted(entries, key=lambda entry: entry[2])
    scenes = [scene for _, scene, _ in entries]
    gallery = Gallery(kit, scenes)
    _, kept = np.unique(gallery.open_only(scenes), return_index=True)
    points, purposes = (
        np.array(some)[kept] for some in zip(*((p.row, use) for p, _, use in entries), strict=True)
    )
    robot = kit.domain.robot_in(gallery)
    return Designed(robot, np.ones(len(kept), dtype=bool), purposes == VARIANT, points, purposes, aims)


def _looks(kit: Kit, point: Point) -> list[Scenario]:
    """The point's scene as it is first shown, then in other shapes."""
    scene = point.scene
    folds = shapes.foldings(scene, kit.wall, FRAME) if len(scene["map"]) == 1 else []
    first, *bent = sorted(folds, key=lambda fold: np.prod(shapes.size_of(fold))) or [scene]
    turns = [shapes.orientations(fold) for fold in bent]
    unlike = [some[(3 * number + 1) % len(some)] for number, some in enumerate(turns)]
    return shapes.distinct([first, *unlike[:: len(unlike) // VARIANTS + 1], *shapes.orientations(first)])
