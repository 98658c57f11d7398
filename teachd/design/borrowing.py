"""A scene for a constraint that the domain's own maps show: one of those, with all else taken away."""

import numpy as np

from teachd.belief.revision import can_be_exact
from teachd.design import shapes
from teachd.design.kit import Kit
from teachd.design.plainness import simplified
from teachd.design.proof import Prover, is_row
from teachd.design.stock import Point, likeliest_outcomes, points_of
from teachd.mdp.robot import Robot
from teachd.mdp.world import Scenario
from teachd.teaching import differences
from teachd.teaching.models import EXACT, ONE_STEP, CounterfactualModel, exact_is_affordable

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
    if not found:
        return None

    def judge(scenes: list[Scenario]) -> list[Scenario]:
        points = points_of(kit, scenes, most_actions, only=row)
        return [point.scene for point in points if point.idle <= found[0].idle]

    return points_of(kit, [simplified(kit, [found[0].scene], judge)], most_actions, only=row)[0]


def own_scenes(prover: Prover) -> list[Scenario]:
    """The plainest starts of the domain's own maps that show the constraint, if those maps are small."""
    if np.prod(shapes.size_of(prover.kit.grid)) > MOST_CELLS:
        return []
    family = prover.kit.domain.family()
    is_exact = can_be_exact(len(prover.row)) and exact_is_affordable(family)
    return prover.among(family, family.candidates, CounterfactualModel(EXACT if is_exact else ONE_STEP))


def own_choices(family: Robot) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every action that the robot passes over on the domain's own maps, as `deviations` gives them."""
    return differences.deviations(family, family.candidates)


def _views(family: Robot, start: int, aim: int) -> list[Scenario]:
    """The whole scene, and the part that holds the robot's route and the one that it passes over."""
    scene = family.world.scenario(start)
    frames = family.world.places(family.route(start).states + family.route(aim).states)["frames"]
    columns, rows = (range(min(at), max(at) + 1) for at in zip(*(f["agent"] for f in frames), strict=True))
    return [shapes.bare(scene), shapes.keeping(scene, columns, rows)]
