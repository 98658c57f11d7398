"""Grading an answer by its reward, and setting it beside the nearest optimal route."""

import heapq
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import numpy as np

from teachd import tolerances
from teachd.mdp import routes
from teachd.mdp.chains import Counts
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.teaching.differences import difference

OPTIMAL, SUBOPTIMAL, UNFINISHED, IMPOSSIBLE = "optimal", "suboptimal", "unfinished", "impossible"


class Verdict(NamedTuple):
    status: str
    detail: str
    route: Route
    counts: np.ndarray
    missed: np.ndarray
    """The robot's counts less the answer's."""
    regret: float = 0.0
    normalized_regret: float = 0.0

    @property
    def finished(self) -> bool:
        return self.status in (OPTIMAL, SUBOPTIMAL)


def judge(robot: Robot, start: int, answer: dict[str, Any]) -> Verdict:
    route = routes.follow(robot.world, start, answer["actions"], answer.get("states"))
    collected = routes.discounted_sum(robot.graph, robot.features[route.pairs])
    nothing = np.zeros(len(collected))
    if len(route.pairs) < len(answer["actions"]):
        return Verdict(
            IMPOSSIBLE,
            routes.why_impossible(robot.world, route, answer["actions"]),
            route,
            collected,
            nothing,
        )
    if not _finished(robot, route):
        where = robot.world.state_names(route.states[-1:])[0]
        return Verdict(
            UNFINISHED, f"The actions stop in {where!r}, before the episode ends.", route, collected, nothing
        )
    pairs, ours = np.array(route.pairs), robot.counts.at(np.array([start]))
    if not robot.usable[pairs].all():
        detail = "An action risks a state from which no goal can be reached."
        theirs = collected
    else:
        # Summing what each action gives up yields the route's own counts, and under chance cancels luck.
        given_up = robot.counts.values[route.states[:-1]] - robot.counts_after(pairs).values
        theirs, detail = ours.values[0] - routes.discounted_sum(robot.graph, given_up), ""
    sizes = routes.discounted_sum(robot.graph, np.abs(robot.features[pairs]))
    missed = difference(ours, Counts(theirs[None], sizes[None]))[0]
    regret, scale = (
        float(missed @ robot.weights),
        float((ours.sizes[0] + np.maximum(sizes, np.abs(theirs))) @ np.abs(robot.weights)),
    )
    if regret <= tolerances.GRADE * scale:
        if detail:
            return Verdict(SUBOPTIMAL, detail, route, theirs, nothing)
        return Verdict(OPTIMAL, "No route earns more.", route, theirs, missed)
    detail = detail or f"The best route earns {regret:.6g} more."
    return Verdict(SUBOPTIMAL, detail, route, theirs, missed, regret, regret / scale)


def _finished(robot: Robot, route: Route) -> bool:
    """At a terminal or, where the robot's own demonstration does not reach one, as long as that."""
    if robot.graph.discount == 1:
        return bool(robot.world.mdp.terminal[route.states[-1]])
    if robot.policy[route.states[-1]] < 0 or (robot.horizon and len(route.pairs) >= robot.horizon):
        return True
    own = robot.route(route.states[0])
    return bool(robot.policy[own.states[-1]] >= 0) and len(route.pairs) >= len(own.pairs)


def nearest_optimal(robot: Robot, verdict: Verdict) -> tuple[Route, np.ndarray]:
    """The optimal route with the fewest steps that the answer did not take, and its counts."""
    if verdict.status == OPTIMAL:
        return verdict.route, verdict.counts
    start, own = verdict.route.states[0], robot.route(verdict.route.states[0])
    if robot.graph.chances is not None or robot.policy[own.states[-1]] >= 0:
        return own, robot.counts.values[start]
    route = _keeping_to(robot, start, set(verdict.route.pairs))
    return route, routes.discounted_sum(robot.graph, robot.features[route.pairs])


def _keeping_to(robot: Robot, start: int, taken: set[int]) -> Route:
    """Dijkstra's search among the optimal pairs, in which those not taken cost 1."""
    first_pair = robot.world.mdp.first_pair
    frontier, arrival = [(0, 0, start, -1)], {}
    while True:
        strange, length, state, via = heapq.heappop(frontier)
        if state in arrival:
            continue
        arrival[state] = via
        if robot.policy[state] < 0:
            break
        for pair in range(*first_pair[state : state + 2]):
            if robot.optimal[pair]:
                heapq.heappush(
                    frontier, (strange + (pair not in taken), length + 1, robot.graph.target.item(pair), pair)
                )
    states, pairs = [state], []
    while (pair := arrival[states[-1]]) >= 0:
        pairs.append(pair)
        states.append(robot.graph.source.item(pair))
    return Route(states[::-1], pairs[::-1])


def align(answer: Route, optimal: Route) -> list[tuple[int, int]]:
    """Places in both lists of states to show together. The route that is ahead waits for the other."""
    moments = []
    for _, a, a_end, b, b_end in SequenceMatcher(
        None, answer.states, optimal.states, autojunk=False
    ).get_opcodes():
        moments += [(min(a + t, a_end - 1), min(b + t, b_end - 1)) for t in range(max(a_end - a, b_end - b))]
    return [(max(a, 0), max(b, 0)) for a, b in moments]
