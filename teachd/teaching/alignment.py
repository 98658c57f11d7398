"""Setting an answer beside the optimal route that is most like it."""

from bisect import bisect_left

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from teachd.mdp import routes
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.ragged import bounds_of
from teachd.teaching.grading import OPTIMAL, Verdict


def nearest_optimal(robot: Robot, verdict: Verdict) -> tuple[Route, np.ndarray]:
    """The optimal route with the fewest steps that the answer did not take, and its counts."""
    if verdict.status == OPTIMAL:
        return verdict.route, verdict.counts
    answer = verdict.meant.route
    start, own = answer.states[0], robot.route(answer.states[0])
    if robot.graph.chances is not None or robot.policy[own.states[-1]] >= 0:
        return own, robot.counts.values[start]
    route = own if set(own.pairs) <= set(answer.pairs) else _keeping_to(robot, answer)
    return route, routes.discounted_sum(robot.graph, robot.features[route.pairs])


def _keeping_to(robot: Robot, answer: Route) -> Route:
    """The route of optimal actions to an end that strays least from the answer, then the shortest."""
    graph, instance = robot.graph, robot.graph.instance_of(np.array(answer.states[0]))
    (first, last), (low, high) = (
        at[instance : instance + 2] for at in (graph.state_bounds, graph.pair_bounds)
    )
    pairs, count = low + np.flatnonzero(robot.optimal[low:high]), last - first
    source, target = graph.source[pairs] - first, graph.target[pairs] - first
    costs = np.where(np.isin(pairs, answer.pairs), 1.0, count + 1.0)
    # Built from its own arrays, the matrix keeps parallel edges apart.
    edges = sparse.csr_array((costs, target, bounds_of(np.bincount(source, minlength=count))), (count, count))
    distance, parent = csgraph.dijkstra(edges, indices=answer.states[0] - first, return_predecessors=True)
    ends = np.flatnonzero(robot.policy[first:last] < 0)
    arriving = np.flatnonzero((parent[target] == source) & (distance[source] + costs == distance[target]))
    arrival = np.full(count, -1)
    arrival[target[arriving[::-1]]] = pairs[arriving[::-1]]
    states, taken = [int(first + ends[distance[ends].argmin()])], []
    while (pair := arrival.item(states[-1] - first)) >= 0:
        taken.append(pair)
        states.append(graph.source.item(pair))
    return Route(states[::-1], taken[::-1])


def align(answer: Route, optimal: Route) -> list[tuple[int, int]]:
    """Places in both lists of states to show together. The route that is ahead waits for the other."""
    ends = len(answer.states), len(optimal.states)
    moments, (a, b) = [], (0, 0)
    for next_a, next_b in [*_shared_states(answer.states, optimal.states)[1:], ends]:
        moments += [
            (min(a + t, next_a - 1), min(b + t, next_b - 1)) for t in range(max(next_a - a, next_b - b))
        ]
        a, b = next_a, next_b
    return moments


def _shared_states(answer: list[int], optimal: list[int]) -> list[tuple[int, int]]:
    """The places where the routes are in one state, rising in both.

    The n-th visit of one route to a state can meet only the n-th of the other. The longest rising series
    of those is found by patience sorting, in n log n steps.
    """
    visits: dict[int, list[int]] = {}
    for place in reversed(range(len(optimal))):
        visits.setdefault(optimal[place], []).append(place)
    chains: list[tuple[int, int, int]] = []
    """Each shared state, with the place in this list of the one before it."""
    tops: list[int] = []
    for a, state in enumerate(answer):
        if visits.get(state):
            b = visits[state].pop()
            length = bisect_left(tops, b, key=lambda top: chains[top][1])
            tops[length : length + 1] = [len(chains)]
            chains.append((a, b, tops[length - 1] if length else -1))
    shared, last = [], tops[-1]
    while last >= 0:
        a, b, last = chains[last]
        shared.append((a, b))
    return shared[::-1]
