"""Where the routes come from that a person might take in place of the robot's."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from teachd.learners import probes
from teachd.learners.runs import Runs, comes_straight_back, likeliest_outcomes, rejoining
from teachd.mdp import routes
from teachd.mdp.reach import choose_best
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.ragged import bounds_of, sorted_set, spans
from teachd.teaching import differences

# Another route is given up when it is this many times as long as the robot's, and some steps more.
LONGEST_DETOUR, SPARE_STEPS = 6, 60
# Each step of a detour costs this share of the largest weight, so that the shortest of equals wins.
SLIGHT_LOSS = 1e-6


class Alternatives(NamedTuple):
    owner: np.ndarray
    """The place of each route's start."""
    missed: np.ndarray
    """The robot's counts less each route's."""
    lengths: np.ndarray
    route: Callable[[int], Route]
    """The route of this number. Most are never wanted."""

    @classmethod
    def of(cls, robot: Robot, owner: np.ndarray, runs: Runs) -> "Alternatives":
        return cls(owner, runs.missed(robot), runs.lengths, partial(runs.route, robot.graph))


def of_other_weights(robot: Robot, starts: np.ndarray, own: Runs) -> Iterator[Alternatives]:
    """The probes' routes, where they make a finished answer: they end, or the robot's own does not."""
    graph, owner_of_state = robot.graph, np.full(robot.graph.state_count, -1)
    owner_of_state[starts] = np.arange(len(starts))
    enough = np.where(robot.policy[own.ends] < 0, robot.horizon or np.inf, own.lengths)
    longest = LONGEST_DETOUR * own.lengths + SPARE_STEPS
    horizon = robot.horizon or (None if graph.chances is None else int(longest.max()))
    for copies, plan, _ in probes.plans_in(robot, sorted_set(graph.instance_of(starts))):
        places = np.flatnonzero((owner_of_state[copies.states] >= 0) & ~plan.looping)
        if not len(places):
            continue
        owner, runs = (
            owner_of_state[copies.states[places]],
            Runs.under(copies.graph, plan.policy, places, horizon),
        )
        ended = (plan.policy[runs.ends] < 0) & (runs.lengths <= longest[owner])
        lengths = np.where(ended, runs.lengths, np.where(runs.lengths >= enough[owner], enough[owner], 0))
        bounds, pairs, after = runs.cut_to(lengths.astype(np.intp))
        yield Alternatives.of(
            robot, owner[lengths > 0], Runs(bounds, copies.pairs[pairs], copies.states[after])
        )


def with_one_change(robot: Robot, own: Runs) -> Alternatives:
    """The robot's route up to some step, another action, and the robot's way from there."""
    graph = robot.graph
    steps, pairs, rows = differences.deviations(robot, graph.source[own.pairs])
    planned = ~comes_straight_back(robot, pairs)
    owner, times, pairs = own.run_of_step[steps[planned]], own.times[steps[planned]], pairs[planned]
    lengths = times + 1 + robot.lengths[likeliest_outcomes(graph, pairs)]

    def route(number: int) -> Route:
        return rejoining(robot, own.route(graph, owner[number], times[number]), int(pairs[number]))

    return Alternatives(owner, rows[planned] * graph.discount ** times[:, None], lengths, route)


def by_way_of(robot: Robot, starts: np.ndarray, feature: int) -> Iterator[Alternatives]:
    """Where the robot does without the feature, the best route that collects it. Not under chance."""
    graph, found = robot.graph, {}
    wanting = np.flatnonzero(robot.counts.sizes[starts, feature] == 0)
    if graph.chances is not None or not len(wanting):
        return
    toward = robot.cache.get(_toward, robot, sorted_set(graph.instance_of(starts[wanting])), feature)
    on_the_way = np.where(robot.features[toward, feature] == 0, toward, -1)
    for owner in wanting[toward[starts[wanting]] >= 0].tolist():
        before = routes.run(graph, on_the_way, int(starts[owner]))
        if len(before.pairs) < (robot.horizon or np.inf):
            route = rejoining(robot, before, int(toward[before.states[-1]]))
            if len(set(route.states)) == len(route.states):
                found[owner] = route
    if found:
        yield Alternatives.of(robot, np.array(list(found)), Runs.of(list(found.values())))


def _toward(robot: Robot, instances: np.ndarray, feature: int) -> np.ndarray:
    """A policy that gives up as little as it can on its way to an action that counts the feature."""
    graph, pairs = robot.graph, spans(robot.graph.pair_bounds, instances)[1]
    collects = robot.features[pairs, feature] != 0
    allowed = robot.usable[pairs] & ~(collects & comes_straight_back(robot, pairs))
    pairs, collects, arrived = pairs[allowed], collects[allowed], graph.state_count
    source, target = graph.source[pairs], np.where(collects, arrived, graph.target[pairs])
    losses = ((robot.counts.values[source] - robot.counts_after(pairs).values) @ robot.weights).clip(0)
    losses += SLIGHT_LOSS * np.abs(robot.weights).max()
    # Built from its own arrays, the matrix keeps parallel edges apart.
    layout = (losses, target, bounds_of(np.bincount(source, minlength=arrived + 1)))
    to_come = dijkstra(sparse.csr_array(layout, shape=(arrived + 1, arrived + 1)).T, indices=arrived)
    policy, leading = np.full(arrived, -1), np.isfinite(to_come[target])
    if leading.any():
        choose_best(graph, policy, pairs[leading], -(losses + to_come[target])[leading])
    return policy
