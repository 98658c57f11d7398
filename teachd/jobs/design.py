"""Designing one scene."""

import numpy as np

from teachd.belief.constraints import tidy
from teachd.belief.revision import belief_of
from teachd.cache import Cache
from teachd.design.gallery import robot_among
from teachd.design.kit import Kit
from teachd.design.proof import is_row
from teachd.design.refusals import check_teachable, no_scene
from teachd.design.search import Search
from teachd.errors import InputError
from teachd.jobs import writing
from teachd.jobs.reading import Json
from teachd.mdp.domain import Domain
from teachd.mdp.grid_layouts import check_size, states_per_instance
from teachd.teaching.candidates import Candidates
from teachd.teaching.teacher import Step, Teacher


def design(request: Json, cache: Cache) -> Json:
    domain, row = Domain(request["domain"], cache), tidy(np.array([request["constraint"]], dtype=float))[0]
    kit = Kit(domain)
    check_teachable(kit, row)
    search = Search(kit, row, request["size"])
    if (scene := search.plainest()) is None:
        raise no_scene(search)
    check_size(states_per_instance(kit.grid, scene["map"]), InputError, "constraint")
    robot, model = robot_among(kit, [scene]), search.prover.model([scene])
    assert robot is not None
    start = robot.world.find(scene)[0]
    rows = model.cones(robot, np.array([start]), None).rows
    # For a learner who knows all else that the scene shows, the constraint is its one point.
    before, after = (belief_of(some, cache=cache) for some in (rows[~is_row(rows, row)], rows))
    if before is None or after is None:
        raise InputError("The scene's cone is too thin to tell from no area at all.", "constraint")
    teacher, step = Teacher(Candidates.all_of(robot), model), Step(start, rows, before, after, rows[:0], [])
    return {"demonstration": writing.demonstration(domain, teacher, step, {"route": "plain"}, point=row)}
