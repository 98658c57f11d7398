"""Pictures of scenarios and of beliefs."""

import math

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.constraints import in_order, tidy
from teachd.cache import Cache
from teachd.errors import InputError, within
from teachd.jobs import explaining, reading
from teachd.jobs.reading import Json
from teachd.mdp import routes
from teachd.mdp.domain import Domain, start_of
from teachd.mdp.world import Scenario, World
from teachd.pictures.belief import belief_picture
from teachd.pictures.scenario import scenario_picture
from teachd.pictures.scene import Subject
from teachd.pictures.sheet import Page
from teachd.teaching.difficulty import assess
from teachd.words.explanations import ONE_RUN
from teachd.words.vocabulary import Vocabulary


def scenario(request: Json, cache: Cache) -> Json:
    domain = Domain(request["domain"], cache)
    words = explaining.vocabulary(domain)
    with within("scenario"):
        shown = domain.check(request["scenario"])
    drawn = [_route(domain, words, shown, index, one) for index, one in enumerate(request["routes"])]
    subject = Subject(words, shown, drawn, request.get("weights"), request["crop"])
    with within("scenario"):
        return {"svg": scenario_picture(subject, _page(request), request["note"], request.get("view"))}


def _page(request: Json) -> Page:
    return Page(request["columns"], request.get("width", math.inf))


def _route(domain: Domain, words: Vocabulary, shown: Scenario, index: int, listed: Json) -> Json:
    """Nothing is planned unless the robot's route is asked for, so a map with no way out can be drawn."""
    if "actions" not in listed:
        with within("scenario"):
            robot, start = domain.situation(shown)
        world, run, counts = robot.world, robot.route(start), robot.counts.values[start]
        listed = {"label": "The robot's route", "feature_counts": counts} | listed
    else:
        with within("scenario"):
            world = domain.cache.get(_world_of, domain, domain.kind.essentials([shown]))
            start = start_of(world, shown)
        with within("routes", index):
            run = _followed(world, start, listed)._replace(loop_start=listed.get("loop_start"))
    collected = routes.discounted_sum(world.mdp.graph, world.mdp.features[run.pairs])
    counts = np.array(listed.get("feature_counts", collected), dtype=float)
    # Under chance the steps have only expected counts, whose sum is neither this run's total nor an average.
    unknown = "feature_counts" not in listed and domain.kind.meets_chance(shown, world, run)
    written = explaining.told(words, world, run, counts).written
    caption = ONE_RUN if unknown else written["summary"]
    endless = {} if run.loop_start is None else {"loop_start": run.loop_start}
    label = listed.get("label", f"Route {index + 1}")
    return written | endless | {"label": label, "caption": caption}


def _world_of(domain: Domain, scenarios: list[Scenario]) -> World:
    return domain.world_of(scenarios)


def _followed(world: World, start: int, listed: Json) -> routes.Route:
    route = routes.follow(world, start, listed["actions"], listed.get("states"))
    if (taken := len(route.pairs)) < len(listed["actions"]):
        raise InputError(routes.why_impossible(world, route, listed["actions"]), "actions", taken)
    return route


def belief(request: Json, cache: Cache) -> Json:
    domain, held = Domain(request["domain"], cache), reading.belief(request, cache)
    weights = domain.weights if request["true_weights"] else None
    test = _test_constraints(domain, request, held) if "test" in request else None
    names = explaining.vocabulary(domain).by_name
    return {"svg": belief_picture(held, names, weights, test, _page(request), request["seed"])}


def _test_constraints(domain: Domain, request: Json, held: Belief) -> np.ndarray:
    with within("test"):
        robot, start = domain.situation(request["test"])
    cones = assess(reading.model(request), robot, np.array([start]), held)[0]
    return in_order(tidy(cones.rows_of(cones.index[0])))
