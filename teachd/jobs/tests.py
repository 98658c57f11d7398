"""Tests of a learner: their difficulty, and choosing them."""

import numpy as np

from teachd.cache import Cache
from teachd.errors import within
from teachd.jobs import learners, reading, writing
from teachd.jobs.reading import Json
from teachd.learners.ideal import IdealLearner
from teachd.learners.learner import Learner, after_all
from teachd.learners.person import Person
from teachd.learners.probes import affordable_sample
from teachd.mdp import routes
from teachd.mdp.domain import Domain, by_robot
from teachd.schemas.tests import BANDS
from teachd.teaching import selection
from teachd.teaching.difficulty import assess, for_tests


def _after_history(request: Json, domain: Domain) -> tuple[IdealLearner, Person]:
    ideal = learners.ideal_learner(request, domain, reading.model(request))
    events = learners.history(request, domain)
    with within("history"):
        return after_all(ideal, events), after_all(learners.person(request, domain), events)


def difficulty(request: Json, cache: Cache) -> Json:
    domain, tests = Domain(request["domain"], cache), dict[int, Json]()
    ideal, person = _after_history(request, domain)
    with within("tests"):
        situations = domain.situations(request["tests"])
    for robot, starts, places in by_robot(situations):
        cones, odds, sphere_shares = assess(ideal.model, robot, starts, ideal.belief)
        constraints = [writing.cone(cones.rows_of(cone)) for cone in range(len(cones))]
        scenes = person.population.impression.of_scenes(robot, starts)
        each = zip(places, cones.index, *odds, sphere_shares, scenes.choices, strict=True)
        for place, cone, p, error, share, choices in each:
            tests[place] = {
                "p_correct": float(p),
                "p_correct_error": float(error),
                **learners.written(person.forecast(choices)),
                "difficulty": 1 - float(p),
                "overlap": float(p) * ideal.belief.fraction,
                "bec_fraction": float(share),
                "constraints": constraints[cone],
            }
    return {
        "tests": [tests[place] for place in sorted(tests)],
        "options": writing.model_options(for_tests(ideal.model)),
    }


def select(request: Json, cache: Cache) -> Json:
    domain = Domain(request["domain"], cache)
    ideal, person = _after_history(request, domain)
    model, impression = ideal.model, person.population.impression
    met = [event.scenario for event in learners.history(request, domain) if event.scenario]
    candidates = reading.candidates(request, domain).without(met)
    robot, count, edges = candidates.robot, request["count"], [0.0, *request["edges"], 1.0]
    allowed = candidates.askable & selection.can_be_failed(robot)
    judge: Learner = ideal
    judged, starts = np.arange(len(allowed)), robot.candidates
    if request["band_by"] == "p_person":
        judge, judged = person, affordable_sample(robot, allowed, model.seed)
        starts = robot.candidates[judged]
    band = np.full(len(allowed), -1)
    band[judged] = _bands(judge.chances(impression.of_scenes(robot, starts)), edges)
    members = {name: np.flatnonzero(allowed & (band == number)) for number, name in enumerate(BANDS)}
    if "constraint" in request:
        gaps = selection.closeness(model, robot, np.array(request["constraint"]))
        pools = {"that needs this constraint": selection.closest(gaps, allowed, count)}
    else:
        pools = {f"in the {name} band": members[name] for name in request["bands"]}
    chosen = selection.from_each(
        robot, pools.values(), count, reading.excluded(request, domain) + met, model.seed
    )
    scenes = impression.of_scenes(robot, robot.candidates[[place for some in chosen for place in some]])
    p_correct = ideal.chances(scenes).tolist() if len(scenes.starts) else []
    tests = [
        {"scenario": robot.world.scenario(start), "p_correct": p, "difficulty": 1 - p}
        | learners.written(person.forecast(choices))
        for start, p, choices in zip(scenes.starts.tolist(), p_correct, scenes.choices, strict=True)
    ]
    places = [place for some in chosen for place in some]
    for test, place in zip(tests, places, strict=True):
        test["band"] = BANDS[band[place] if band[place] >= 0 else _bands(test[request["band_by"]], edges)]
    return {
        "tests": tests,
        "answer_key": [
            routes.as_json(robot.world, robot.route(start, model.seed), robot.counts.values[start])
            for start in scenes.starts.tolist()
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


def _bands(chances: np.ndarray, edges: list[float]) -> np.ndarray:
    return np.searchsorted(edges[1:3], 1 - chances, side="right")


def _shortage(where: str, found: int) -> str:
    return f"Beyond {found}, no test is left {where}." if found else f"No test is left {where}."
