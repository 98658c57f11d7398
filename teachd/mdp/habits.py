"""A real robot that is not quite optimal, beside the ideal one that its weights define."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from teachd.errors import DomainError, InputError
from teachd.mdp import routes
from teachd.mdp.chains import chain, trapped
from teachd.mdp.kind import DomainKind
from teachd.mdp.observed import Sightings, locate, states_by_name
from teachd.mdp.robot import Robot
from teachd.mdp.world import World

Habits = dict[str, dict[str, list[str]]]
"""For each layout and state's name, the actions that the real robot most often took there."""


def habits_of(kind: DomainKind) -> Habits:
    """From the domain's `observed`. Names, unlike numbers, mean the same in every world."""
    try:
        sightings = locate(kind, kind.spec["observed"])
    except DomainError:
        raise
    except InputError as error:
        raise DomainError(error.detail, "observed", *error.place) from error
    times: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for seen in sightings:
        for layout, state, action in _named_choices(seen):
            times[layout, state][action] += 1
    habits: Habits = {}
    for (layout, state), counts in times.items():
        most = max(counts.values())
        habits.setdefault(layout, {})[state] = [action for action in counts if counts[action] == most]
    return habits


def _named_choices(seen: Sightings) -> Iterator[tuple[str, str, str]]:
    """The layout, state and action of each choice."""
    world = seen.world
    taken = [*seen.policy.items()]
    for route in seen.routes.values():
        taken += zip(route.states, route.pairs, strict=False)
    states, pairs = np.array(taken, dtype=np.intp).reshape(-1, 2).T
    layouts = _layouts(world)
    return zip(
        (layouts[instance] for instance in world.mdp.graph.instance_of(states).tolist()),
        world.state_names(states.tolist()),
        (world.action_names[world.mdp.action[pair]] if pair >= 0 else "" for pair in pairs.tolist()),
        strict=True,
    )


def _layouts(world: World) -> list[str]:
    """For each instance, what its states' names leave unsaid: a table's name, or a grid's map."""
    bounds = world.mdp.graph.state_bounds.tolist()
    scenes = (world.scenario(first) if first < last else {} for first, last in pairwise(bounds))
    return [scene.get("instance") or "\n".join(scene.get("map", ())) for scene in scenes]


def usual_pairs(world: World, habits: Habits) -> np.ndarray:
    """Marks the pairs that are the real robot's habits."""
    marks = np.zeros(len(world.mdp.action), dtype=bool)
    for instance, layout in enumerate(_layouts(world)):
        if layout in habits:
            states = states_by_name(world, instance)
            for name in habits[layout].keys() & states.keys():
                offered = routes.on_offer(world, states[name])
                marks[[offered[action] for action in habits[layout][name] if action in offered]] = True
    return marks


def siding_with(robot: Robot, usual: np.ndarray) -> Robot:
    """The robot that, among equally good actions, takes the real robot's."""
    graph, policy = robot.graph, robot.policy.copy()
    pairs = np.flatnonzero(usual & robot.optimal)
    pairs = pairs[~usual[policy[graph.source[pairs]]]]
    policy[graph.source[pairs]] = pairs
    # Free steps may tie, and a robot that goes round among them never arrives.
    while graph.discount == 1 and (stuck := trapped(chain(graph, policy), policy)).any():
        policy[stuck] = robot.policy[stuck]
    return robot if (policy == robot.policy).all() else robot.with_policy(policy)


def true_to_life(robot: Robot, usual: np.ndarray, seed: int) -> np.ndarray:
    """Marks the robot's candidates whose route, as it would be shown, is one that the real robot takes."""
    departs = (robot.policy >= 0) & ~usual[robot.policy]
    if robot.graph.chances is None and not robot.horizon:
        # Those that come to no departure, in the chain that ends only at departures.
        return trapped(chain(robot.graph, robot.policy), np.where(departs, -1, 0))[robot.candidates]
    marks = np.ones(len(robot.candidates), dtype=bool)
    for running, states, _ in routes.walk(robot.graph, robot.policy, robot.candidates, robot.horizon, seed):
        marks[running[departs[states]]] = False
    return marks
