"""Pictures of scenarios and of beliefs."""

import numpy as np

from teachd.cache import Cache
from teachd.errors import InputError, within
from teachd.jobs import reading, tests
from teachd.jobs.reading import Json
from teachd.mdp import routes
from teachd.mdp.domain import Domain, start_of
from teachd.mdp.world import Scenario, World
from teachd.pictures.belief import belief_picture
from teachd.pictures.scenario import scenario_picture, scene_of
from teachd.pictures.wording import basis_of, instance_of, tally
from teachd.words.vocabulary import Vocabulary


def scenario(request: Json, cache: Cache) -> Json:
    domain = Domain(request["domain"], cache)
    with within("scenario"):
        shown = domain.check(request["scenario"])
    # Nothing is planned unless the robot's route is asked for, so a map with no way out can be drawn.
    with within("scenario"):
        scene, world = scene_of(domain.spec, shown), domain.world_of([shown])
        start = start_of(world, shown)
    drawn, basis = [], basis_of(domain.spec, shown)
    for index, listed in enumerate(request["routes"]):
        if "actions" not in listed:
            route = _robots_route(domain, shown) | listed
            drawn.append(route | {"caption": tally(route, domain.features, basis)})
            continue
        with within("routes", index):
            run = _followed(world, start, listed)
        route = listed | routes.as_json(world, run, world.mdp.features[run.pairs].sum(axis=0))
        if "feature_counts" in listed:
            caption = tally(listed, domain.features, basis)
        elif _meets_chance(domain.spec, shown, world, run):
            # Its steps have only expected counts, whose sum is neither this run's total nor an average.
            caption = "one run of several that chance allows"
        else:
            caption = tally(route, domain.features, basis and "as drawn")
        drawn.append({"label": f"Route {index + 1}", "caption": caption} | route)
    return {"svg": scenario_picture(scene, drawn, request["columns"], request["note"])}


def _robots_route(domain: Domain, shown: Scenario) -> Json:
    with within("scenario"):
        robot, start = domain.situation(shown)
    route = routes.as_json(robot.world, robot.route(start), robot.counts.values[start])
    return {"label": "The robot's route"} | route


def _followed(world: World, start: int, listed: Json) -> routes.Route:
    route = routes.follow(world, start, listed["actions"], listed.get("states"))
    if (taken := len(route.pairs)) < len(listed["actions"]):
        raise InputError(routes.why_impossible(world, route, listed["actions"]), "actions", taken)
    return route


def _meets_chance(spec: Json, shown: Scenario, world: World, run: routes.Route) -> bool:
    if "grid" in spec:
        return len(world.mdp.graph.outcomes(np.array(run.pairs, dtype=int))[0]) > len(run.pairs)
    # A table's outcomes may differ in their counts alone, which the arrays no longer show.
    taken = set(zip(world.state_names(run.states), routes.action_names(world, run), strict=False))
    rows = instance_of(spec, shown)["transitions"]
    return any(0 < row.get("probability", 1) < 1 and (row["state"], row["action"]) in taken for row in rows)


def belief(request: Json, cache: Cache) -> Json:
    domain = Domain(request["domain"], cache)
    weights = domain.weights if request["true_weights"] else None
    test = _test_constraints(domain, request) if "test" in request else None
    held, seed = reading.belief(request, cache), request.get("seed", 0)
    return {
        "svg": belief_picture(held, Vocabulary(domain.spec).by_name, weights, test, request["columns"], seed)
    }


def _test_constraints(domain: Domain, request: Json) -> np.ndarray:
    # Checked here first, so that a fault points at `test`.
    with within("test"):
        domain.situation(request["test"])
    (rated,) = tests.difficulty(request | {"tests": [request["test"]]}, domain.cache)["tests"]
    return np.array(rated["constraints"], dtype=float).reshape(-1, len(domain.features))
