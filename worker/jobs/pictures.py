"""Pictures of scenarios and of beliefs."""

import numpy as np

from worker.errors import InputError, under
from worker.jobs import reading, tests
from worker.jobs.reading import Json
from worker.mdp import routes
from worker.mdp.domain import Domain, start_of
from worker.mdp.world import Scenario, World
from worker.pictures.belief import belief_picture
from worker.pictures.scenario import scenario_picture, scene_of


def scenario(request: Json) -> Json:
    domain = Domain(request["domain"])
    (shown,) = domain.checked([request["scenario"]], lambda _: "/scenario")
    # Nothing is planned unless the robot's route is asked for, so a map with no way out can be drawn.
    with under("/scenario"):
        scene, world = scene_of(domain.spec, shown), domain.world_of([shown])
        start = start_of(world, shown)
    drawn = []
    for index, route in enumerate(request["routes"]):
        if "actions" not in route:
            drawn.append(_robots_route(domain, shown) | route)
            continue
        with under(f"/routes/{index}"):
            drawn.append({"label": f"Route {index + 1}"} | route | _followed(world, start, route))
    return {"svg": scenario_picture(scene, domain.features, drawn, request["columns"], request["note"])}


def _robots_route(domain: Domain, shown: Scenario) -> Json:
    ((robot, start),) = domain.situations([shown], lambda _: "/scenario")
    return {"label": "The robot's route"} | _with_totals(robot.world, robot.route(start))


def _followed(world: World, start: int, listed: Json) -> Json:
    route = routes.follow(world, start, listed["actions"], listed.get("states"))
    if (taken := len(route.pairs)) < len(listed["actions"]):
        raise InputError(routes.why_impossible(world, route, listed["actions"]), f"/actions/{taken}")
    return _with_totals(world, route)


def _with_totals(world: World, route: routes.Route) -> Json:
    """Undiscounted, since a reader checks the counts against what is drawn."""
    return routes.as_json(world, route, world.mdp.features[route.pairs].sum(axis=0))


def belief(request: Json) -> Json:
    domain = Domain(request["domain"])
    weights = domain.weights if request["true_weights"] else None
    test = _test_constraints(domain, request) if "test" in request else None
    held, seed = reading.belief(request), request.get("seed", 0)
    return {"svg": belief_picture(held, domain.features, weights, test, request["columns"], seed)}


def _test_constraints(domain: Domain, request: Json) -> np.ndarray:
    # Checked here first, so that a fault points at `test`.
    domain.situations([request["test"]], lambda _: "/test")
    (rated,) = tests.difficulty(request | {"tests": [request["test"]]})["tests"]
    return np.array(rated["constraints"], dtype=float).reshape(-1, len(domain.features))
