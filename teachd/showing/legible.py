"""Of the robot's equal routes, the one that a learner reads best.

Routes are equal when they are optimal and have the same feature counts and length. The learner is
Ho et al.'s observer (Eq. 3), whose hypotheses are the true weights and draws from the belief. The best
route has the lowest odds against the truth:

    sum over draws of P_doing(route | draw) / P_doing(route | truth)

That is no sum over steps, so a beam searches for it, led by each draw's own lowest odds from there on.
The search is exact up to BEAM equal routes, and never returns one that reads worse than the plain route.
"""

import numpy as np

from teachd import tolerances
from teachd.belief.belief import Belief
from teachd.belief.constraints import unit
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.ragged import run_starts, sorted_set, spans
from teachd.showing import doing

BEAM = 256
# Each draw is planned for, so a large instance gets fewer: about this many pairs are planned in all.
PLANNED_PAIRS = 300_000
FEWEST_DRAWS, MOST_DRAWS = 8, 64
# The observer's temperature, as a share of the reward at stake in an average step of the route.
TEMPERATURE = 0.25


def legible_route(robot: Robot, start: int, belief: Belief, seed: int) -> Route:
    """The most legible route from the start. Under chance, or if it never ends, the robot's plain route."""
    plain = robot.route(start, seed)
    if robot.graph.chances is not None or plain.loop_start is not None:
        return plain
    layers = _equal_steps(robot, plain)
    if all(len(layer) == 1 for layer in layers):
        return plain
    odds = _log_odds(robot, plain, layers, draws_for(robot, start, belief, seed))
    if not odds[0].size:
        return plain
    places, best = _search(robot, layers, odds)
    usual = sum(table[layer == pair][0] for table, layer, pair in zip(odds, layers, plain.pairs, strict=True))
    if best > np.logaddexp.reduce(usual) - tolerances.GRADE * len(layers):
        return plain
    pairs = [layer.item(place) for layer, place in zip(layers, places, strict=True)]
    return Route([start, *robot.graph.target[pairs].tolist()], pairs)


def draws_for(robot: Robot, start: int, belief: Belief, seed: int) -> np.ndarray:
    """(draws, features) weights from the belief: the hypotheses that compete with the true one."""
    pairs = np.diff(robot.graph.pair_bounds)[robot.graph.instance_of(np.asarray(start))]
    count = int(np.clip(PLANNED_PAIRS // pairs, FEWEST_DRAWS, MOST_DRAWS))
    return belief.sample(count, np.random.default_rng(seed))


def _equal_steps(robot: Robot, plain: Route) -> list[np.ndarray]:
    """The layers: for each step of the plain route, the pairs that some equal route takes at that step."""
    mdp, states = robot.world.mdp, np.array(plain.states[:1])
    layers = []
    for _ in plain.pairs:
        pairs = spans(mdp.first_pair, states)[1]
        layers.append(pairs[_keeps_counts(robot, pairs)])
        states = sorted_set(mdp.graph.target[layers[-1]])
    if robot.policy[plain.states[-1]] < 0:
        states = states[robot.policy[states] < 0]
    for step in reversed(range(len(layers))):
        layers[step] = layers[step][np.isin(mdp.graph.target[layers[step]], states)]
        states = mdp.graph.source[layers[step]]
    return layers


def _keeps_counts(robot: Robot, pairs: np.ndarray) -> np.ndarray:
    """Marks the optimal pairs that leave the counts and the length as the policy has them."""
    own = robot.policy[robot.graph.source[pairs]]
    taken, usual = robot.counts_after(pairs), robot.counts_after(own)
    same_counts = np.abs(taken.values - usual.values) <= tolerances.TIE * (taken.sizes + usual.sizes)
    length, usual_length = (robot.graph.ahead(robot.lengths, some) for some in (pairs, own))
    same_length = np.abs(length - usual_length) <= tolerances.TIE * usual_length
    return robot.optimal[pairs] & same_counts.all(axis=1) & same_length


def _log_odds(robot: Robot, plain: Route, layers: list[np.ndarray], draws: np.ndarray) -> list[np.ndarray]:
    """For each layer a (pairs, draws) table: log P(pair | draw) - log P(pair | true weights)."""
    graph, truth = robot.graph, unit(robot.weights)
    near = spans(robot.world.mdp.first_pair, sorted_set(graph.source[np.concatenate(layers)]))[1]
    worth = np.column_stack(
        [robot.counts_after(near).values @ truth, _action_values(robot, plain.states[0], near, draws)]
    )
    worth[~robot.usable[near]] = -np.inf
    at_stake = np.abs(robot.features[plain.pairs]).mean(axis=0) @ np.abs(truth)
    policy = doing.softmax(worth, graph.source[near], TEMPERATURE * (at_stake or 1))
    steps = (policy[near.searchsorted(layer)] for layer in layers)
    return [step[:, 1:] - step[:, :1] for step in steps]


def _action_values(robot: Robot, start: int, pairs: np.ndarray, draws: np.ndarray) -> np.ndarray:
    """(pairs, draws) Q*. A draw under which a loop pays explains no route that ends, and is left out."""
    graph = robot.graph
    instance = int(graph.instance_of(np.asarray(start)))
    first, last = graph.state_bounds[instance : instance + 2]
    plans = robot.plan_under(np.full(len(draws), instance), draws)
    values = np.concatenate([others.plan.values[:, 0] for others in plans]).reshape(len(draws), last - first)
    ending = np.isfinite(values[:, start - first])
    ahead = values[ending][:, graph.target[pairs] - first].T
    return robot.features[pairs] @ draws[ending].T + graph.discount * ahead


def _lowest_odds(robot: Robot, layers: list[np.ndarray], odds: list[np.ndarray]) -> list[np.ndarray]:
    """For each layer (pairs, draws): each draw's lowest log odds over the steps after that pair."""
    graph, later = robot.graph, [np.zeros_like(odds[-1])]
    for step in range(len(layers) - 1, 0, -1):
        source = graph.source[layers[step]]
        first = np.flatnonzero(run_starts(source))
        by_state = np.minimum.reduceat(odds[step] + later[-1], first)
        later.append(by_state[source[first].searchsorted(graph.target[layers[step - 1]])])
    return later[::-1]


def _search(robot: Robot, layers: list[np.ndarray], odds: list[np.ndarray]) -> tuple[list[int], float]:
    """The best route found, as its place in each layer, and its log odds against the truth."""
    graph, trail = robot.graph, []
    states, so_far = graph.source[layers[0][:1]], np.zeros((1, odds[0].shape[1]))
    for layer, table, later in zip(layers, odds, _lowest_odds(robot, layers, odds), strict=True):
        parent, place = np.nonzero(states[:, None] == graph.source[layer])
        so_far = so_far[parent] + table[place]
        bound = np.logaddexp.reduce(so_far + later[place], axis=1)
        kept = np.argsort(bound, kind="stable")[:BEAM]
        trail.append((parent[kept], place[kept]))
        states, so_far = graph.target[layer[place[kept]]], so_far[kept]
    places, member = [], 0
    for parent, place in reversed(trail):
        places.append(place.item(member))
        member = parent.item(member)
    return places[::-1], float(bound.min())
