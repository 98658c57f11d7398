"""Designed scenes as a teacher's candidates."""

from dataclasses import dataclass, replace

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.constraints import tidy
from teachd.design.exhibits import Exhibit, Purpose, exhibits, tests_of
from teachd.design.gallery import Gallery
from teachd.design.kit import Kit
from teachd.design.proof import doubt
from teachd.design.syllabus import Syllabus, syllabus
from teachd.errors import DomainError
from teachd.mdp.domain import Domain
from teachd.teaching.candidates import Candidates
from teachd.teaching.models import EXACT, CounterfactualModel


@dataclass(frozen=True)
class Designed(Candidates):
    points: np.ndarray
    """(candidates, features) the constraint that each was designed for."""
    purposes: np.ndarray
    ranks: np.ndarray
    """(candidates,) less for a point that is easier to take in."""
    limit: np.ndarray
    aims: np.ndarray
    """Both as in the syllabus."""
    model: CounterfactualModel
    """What a learner is taken to draw from a scene."""

    def due(self, belief: Belief) -> np.ndarray:
        """Of those whose point is news, the ones that bring the least other news, then the easiest."""
        return self.robot.cache.get(_due, self, belief)

    def unsettled(self, belief: Belief) -> np.ndarray:
        return self.limit[belief.cuts(self.limit)]


def _due(designed: Designed, belief: Belief) -> np.ndarray:
    purposes, besides = designed.purposes, np.full(len(designed.purposes), np.inf)
    news = np.flatnonzero(designed.showable & belief.cuts(designed.points))
    if belief.cuts(designed.aims).any() and (purposes[news] <= Purpose.VARIANT).any():
        for purpose in np.unique(purposes[news]):
            if besides.min() > 0:
                places = news[purposes[news] == purpose]
                besides[places] = _other_news(designed, belief, places)
    due = np.isfinite(besides)
    for order in (besides, purposes, designed.ranks) if due.any() else ():
        due &= order == order[due].min()
    return due


def _other_news(designed: Designed, belief: Belief, places: np.ndarray) -> list[float]:
    """How many constraints each scene teaches beyond its point. Infinite if it teaches none at all."""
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


def _planned(kit: Kit, most_actions: int | None) -> tuple[Syllabus, list[Exhibit]]:
    plan = syllabus(kit, most_actions)
    if found := exhibits(kit, plan):
        return plan, found
    if most_actions is None:
        raise DomainError("No small map over this legend gives the robot a choice.", "grid")
    # A world needs scenes, even if every one of them is then too long to be shown.
    return _planned(kit, None)


def _designed(domain: Domain, most_actions: int | None, tested: list[float] | None) -> Designed:
    kit = Kit(domain)
    plan, found = domain.cache.get(_planned, kit, most_actions)
    if tested is not None:
        found = found + tests_of(kit, tidy(np.array([tested], dtype=float))[0])
    scenes = [exhibit.point.scene for exhibit in found]
    gallery = Gallery(kit, scenes)
    found = [found[place] for place in np.unique(gallery.open_only(scenes), return_index=True)[1]]
    purposes = np.array([exhibit.purpose for exhibit in found])
    return Designed(
        robot=domain.robot_in(gallery),
        showable=np.ones(len(found), dtype=bool),
        askable=np.isin(purposes, [Purpose.VARIANT, Purpose.PRACTICE]),
        points=np.array([exhibit.point.row for exhibit in found]),
        purposes=purposes,
        ranks=np.array([exhibit.point.rank for exhibit in found]),
        limit=plan.limit,
        aims=plan.aims,
        model=CounterfactualModel(EXACT),
    )
