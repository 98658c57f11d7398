"""Tests of a learner: their difficulty, and choosing them."""

import numpy as np

from teachd.cache import Cache
from teachd.errors import within
from teachd.jobs import learners, reading, writing
from teachd.jobs.reading import Json
from teachd.learners.choices import Scenes
from teachd.learners.ideal import IdealLearner
from teachd.learners.learner import Learner, after_all
from teachd.learners.person import Person
from teachd.learners.probes import affordable_sample
from teachd.mdp import routes
from teachd.mdp.domain import Domain, by_robot
from teachd.mdp.robot import Robot
from teachd.schemas.tests import BANDS
from teachd.teaching import selection
from teachd.teaching.difficulty import assess, for_tests
from teachd.teaching.models import CounterfactualModel
from teachd.teaching.sameness import without_repeats

MOST_ROUNDS = 4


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
    model, impression, edges = ideal.model, person.population.impression, request["edges"]
    met = [event.scenario for event in learners.history(request, domain) if event.scenario]
    candidates = without_repeats(reading.candidates(request, domain), domain, met)
    robot, seen = candidates.robot, reading.excluded(request, domain) + met
    allowed = candidates.askable & selection.can_be_failed(robot)

    def bands_of(starts: np.ndarray) -> np.ndarray:
        judge: Learner = person if request["band_by"] == "p_person" else ideal
        chances = judge.chances(impression.of_scenes(robot, starts)) if len(starts) else np.zeros(0)
        return np.searchsorted(edges, 1 - chances, side="right")

    band = np.full(len(allowed), -1)
    if request["band_by"] == "p_person":
        sample = affordable_sample(robot, allowed, model.seed)
        band[sample] = bands_of(robot.candidates[sample])
    else:
        band[allowed] = bands_of(robot.candidates)[allowed]
    # On a large map the bands of all are estimates, so a chosen test may turn out to be of another.
    for _ in range(MOST_ROUNDS):
        pools = _pools(request, model, robot, allowed, band)
        chosen = selection.from_each(robot, pools.values(), request["count"], seen, model.seed)
        places = [place for some in chosen for place in some]
        expected, band[places] = band[places], bands_of(robot.candidates[places])
        if "constraint" in request or (band[places] == expected).all():
            break
    scenes, bounds = impression.of_scenes(robot, robot.candidates[places]), [0.0, *edges, 1.0]
    return {
        "tests": _selected(scenes, band[places], ideal, person) if places else [],
        "answer_key": [
            routes.as_json(robot.world, robot.route(start, model.seed), robot.counts.values[start])
            for start in scenes.starts.tolist()
        ],
        "bands": [
            {"name": name, "lowest": bounds[n], "highest": bounds[n + 1], "available": int((band == n).sum())}
            for n, name in enumerate(BANDS)
        ],
        "notes": [
            _shortage(where, len(some))
            for where, some in zip(pools, chosen, strict=True)
            if len(some) < request["count"]
        ],
        "options": writing.model_options(for_tests(model)),
    }


def _pools(
    request: Json, model: CounterfactualModel, robot: Robot, allowed: np.ndarray, band: np.ndarray
) -> dict[str, np.ndarray]:
    """The places to choose from, under the words that name them in a note."""
    if "constraint" in request:
        gaps = selection.closeness(model, robot, np.array(request["constraint"]))
        return {"that needs this constraint": selection.closest(gaps, allowed, request["count"])}
    return {f"in the {name} band": np.flatnonzero(band == BANDS.index(name)) for name in request["bands"]}


def _selected(scenes: Scenes, bands: np.ndarray, ideal: IdealLearner, person: Person) -> list[Json]:
    each = zip(scenes.starts.tolist(), bands, ideal.chances(scenes).tolist(), scenes.choices, strict=True)
    return [
        {
            "scenario": scenes.robot.world.scenario(start),
            "band": BANDS[band],
            "p_correct": p_correct,
            "difficulty": 1 - p_correct,
            **learners.written(person.forecast(choices)),
        }
        for start, band, p_correct, choices in each
    ]


def _shortage(where: str, found: int) -> str:
    return f"Beyond {found}, no test is left {where}." if found else f"No test is left {where}."
