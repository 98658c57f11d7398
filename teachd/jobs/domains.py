"""What a domain holds."""

from dataclasses import replace

import numpy as np

from teachd.cache import Cache
from teachd.errors import within
from teachd.jobs import reading, writing
from teachd.jobs.reading import Json
from teachd.mdp.domain import Domain, start_of
from teachd.mdp.reach import search
from teachd.mdp.world import World
from teachd.teaching import scaffolding

# A route lists a place for each state, and a table gives each state its own.
SINGULAR = {"frames": "frame", "poses": "pose"}


def describe(request: Json, cache: Cache) -> Json:
    domain = Domain(request["domain"], cache)
    prior, teacher = reading.belief(request, cache), reading.teacher(request, domain)
    robot, model = teacher.robot, teacher.model.for_any_belief
    return {
        "features": domain.features,
        "instances": len(robot.graph.state_bounds) - 1,
        "states": robot.graph.state_count,
        "candidates": len(robot.candidates),
        "limit": writing.belief(domain, replace(teacher, model=model).limit(prior)[1]),
        "masking_order": [
            domain.features[feature] for feature in scaffolding.masking_order(robot, model.seed)
        ],
        "unteachable": writing.unteachable(domain, teacher.all_rows()),
        "options": writing.model_options(model),
    }


def transitions(request: Json, cache: Cache) -> Json:
    domain = Domain(request["domain"], cache)
    with within("scenario"):
        scenario = domain.check(request["scenario"])
    world = domain.world_of([scenario])
    with within("scenario"):
        start = start_of(world, scenario)
    ending: Json = {field: domain.spec[field] for field in ("discount", "horizon") if field in domain.spec}
    table = _table(world, start)
    table["transitions"] = writing.with_summaries(domain, table["transitions"])
    return {"scenario": scenario, **ending, **table}


def _table(world: World, start: int) -> Json:
    """The states within reach of the start, and their transitions."""
    mdp = world.mdp
    pair, target, probability = mdp.graph.outcomes(np.arange(len(mdp.action)))
    source = mdp.graph.source[pair]
    reached = search(source, target, np.array([start]), mdp.graph.state_count) >= 0
    states = np.flatnonzero(reached).tolist()
    names = dict(zip(states, world.state_names(states), strict=True))
    described = [{"name": names[state], "terminal": bool(mdp.terminal[state])} for state in states]
    for field, places in world.places(states).items():
        for state, place in zip(described, places, strict=True):
            state[SINGULAR.get(field, field)] = place
    columns = (source, mdp.action[pair], target, probability, mdp.features[pair])
    rows = zip(*(column[reached[source]].tolist() for column in columns), strict=True)
    return {
        "start": names[start],
        "states": described,
        "transitions": [
            {
                "state": names[here],
                "action": world.action_names[action],
                "next_state": names[there],
                "probability": chance,
                "features": counts,
            }
            for here, action, there, chance, counts in rows
        ],
    }
