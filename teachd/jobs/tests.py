"""Tests of a learner: their difficulty, and choosing them."""

import numpy as np

from teachd.cache import Cache
from teachd.errors import within
from teachd.jobs import reading, writing
from teachd.jobs.reading import Json
from teachd.mdp import routes
from teachd.mdp.domain import Domain, by_robot
from teachd.teaching import selection
from teachd.teaching.difficulty import assess, chances, for_tests

BANDS = ["low", "medium", "high"]
EDGES = [1 / 3, 2 / 3]


def difficulty(request: Json, cache: Cache) -> Json:
    domain, model, belief = (
        Domain(request["domain"], cache),
        reading.model(request),
        reading.belief(request, cache),
    )
    tests: dict[int, Json] = {}
    with within("tests"):
        situations = domain.situations(request["tests"])
    for robot, starts, places in by_robot(situations):
        cones, odds, sphere_shares = assess(model, robot, starts, belief)
        constraints = [writing.cone(cones.rows_of(cone)) for cone in range(len(cones))]
        for place, cone, p, error, share in zip(places, cones.index, *odds, sphere_shares, strict=True):
            tests[place] = {
                "p_correct": float(p),
                "p_correct_error": float(error),
                "difficulty": 1 - float(p),
                "overlap": float(p) * belief.fraction,
                "bec_fraction": float(share),
                "constraints": constraints[cone],
            }
    return {
        "tests": [tests[place] for place in sorted(tests)],
        "options": writing.model_options(for_tests(model)),
    }


def select(request: Json, cache: Cache) -> Json:
    domain, belief = Domain(request["domain"], cache), reading.belief(request, cache)
    model, seen = reading.family_model(request, domain), reading.excluded(request, domain)
    candidates = reading.candidates(request, domain)
    robot, count, edges = candidates.robot, request["count"], [0.0, *request.get("edges", EDGES), 1.0]
    allowed = candidates.askable & selection.can_be_failed(robot)
    p_correct = chances(model, robot, robot.candidates, belief).p_correct
    band = np.searchsorted(edges[1:3], 1 - p_correct, side="right")
    members = {name: np.flatnonzero(allowed & (band == number)) for number, name in enumerate(BANDS)}
    if "constraint" in request:
        gaps = selection.closeness(model, robot, np.array(request["constraint"]), as_test=True)
        pools = {"that needs this constraint": selection.closest(gaps, allowed, count)}
    else:
        pools = {f"in the {name} band": members[name] for name in request.get("bands", BANDS)}
    chosen = selection.from_each(robot, pools.values(), count, seen, model.seed)
    places = [place for some in chosen for place in some]
    starts = robot.candidates[places].tolist()
    return {
        "tests": [
            {
                "scenario": robot.world.scenario(start),
                "band": BANDS[number],
                "p_correct": p,
                "difficulty": 1 - p,
            }
            for start, number, p in zip(starts, band[places], p_correct[places].tolist(), strict=True)
        ],
        "answer_key": [
            routes.as_json(robot.world, robot.route(start, model.seed), robot.counts.values[start])
            for start in starts
        ],
        "bands": [
            {"name": name, "lowest": edges[n], "highest": edges[n + 1], "available": len(members[name])}
            for n, name in enumerate(BANDS)
        ],
        "notes": [
            _shortage(where, len(some))
            for where, some in zip(pools, chosen, strict=True)
            if len(some) < count
        ],
        "options": writing.model_options(for_tests(model)),
    }


def _shortage(where: str, found: int) -> str:
    return f"Beyond {found}, no test is left {where}." if found else f"No test is left {where}."
