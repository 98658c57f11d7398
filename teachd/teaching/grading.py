"""Grading an answer. It is optimal if each of its actions is one of the robot's best in that state."""

from typing import Any, NamedTuple

import numpy as np

from teachd import tolerances
from teachd.mdp import routes
from teachd.mdp.chains import difference, expected_visits
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.ragged import bounds_of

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
    slips: tuple[int, ...] = ()
    """The places of the actions that were wasted."""
    without_slips: "Verdict | None" = None

    @property
    def finished(self) -> bool:
        return self.status in (OPTIMAL, SUBOPTIMAL)

    @property
    def meant(self) -> "Verdict":
        """The verdict on the route that the learner meant: the answer less its slips."""
        return self.without_slips or self


def judge(robot: Robot, start: int, answer: dict[str, Any]) -> Verdict:
    """The verdict on an answer's `actions` and, where chance decides, its `states`, up to the horizon."""
    whole = routes.follow(robot.world, start, answer["actions"], answer.get("states"))
    route = whole.first(robot.horizon)
    if len(route.pairs) < len(answer["actions"][: robot.horizon]):
        return _ungraded(
            robot, route, IMPOSSIBLE, routes.why_impossible(robot.world, route, answer["actions"])
        )
    if not is_finished(robot, route):
        where = robot.world.state_names(route.states[-1:])[0]
        return _ungraded(robot, route, UNFINISHED, f"The actions stop in {where!r}, before the episode ends.")
    verdict = _graded(robot, route)
    if verdict.status == OPTIMAL:
        return verdict
    kept = _deliberate_steps(robot, whole)
    if not (slips := tuple(sorted(set(range(len(route.pairs))) - set(kept)))):
        return verdict
    states = [*(whole.states[step] for step in kept), whole.states[-1]]
    meant = _graded(robot, Route(states, [whole.pairs[step] for step in kept]).first(robot.horizon))
    note = " Apart from its wasted actions, this route is a best one." * (meant.status == OPTIMAL)
    return verdict._replace(detail=verdict.detail + note, slips=slips, without_slips=meant)


def _ungraded(robot: Robot, route: Route, status: str, detail: str) -> Verdict:
    collected = routes.discounted_sum(robot.graph, robot.features[route.pairs])
    return Verdict(status, detail, route, collected, np.zeros(len(collected)))


def is_finished(robot: Robot, route: Route) -> bool:
    """At a terminal or, where the robot's own demonstration does not reach one, as long as that."""
    if robot.graph.discount == 1:
        return bool(robot.world.mdp.terminal[route.states[-1]])
    if robot.policy[route.states[-1]] < 0 or (robot.horizon and len(route.pairs) >= robot.horizon):
        return True
    own = robot.route(route.states[0])
    return bool(robot.policy[own.states[-1]] >= 0) and len(route.pairs) >= len(own.pairs)


def _deliberate_steps(robot: Robot, route: Route) -> list[int]:
    """The steps that are no slips. A slip comes back to a state, where the learner then chooses otherwise.

    Under chance each of its steps must have gone the likely way. A risk that luck undid is a mistake.
    """
    chances = robot.graph.chances
    unlikely = (
        np.zeros(len(route.pairs)) if chances is None else chances[route.pairs, route.states[1:]] <= 0.5
    )
    visits = list(zip((np.cumsum(unlikely) - unlikely).tolist(), route.states, strict=False))
    last_choice = {visit: step for step, visit in enumerate(visits)}
    errors = bounds_of(~robot.optimal[route.pairs]).tolist()
    kept, step = [], 0
    while step < len(route.pairs):
        last = last_choice[visits[step]]
        if route.pairs[step] != route.pairs[last] and errors[last] > errors[step]:
            step = last
        kept.append(step)
        step += 1
    # An answer that stops on a single bump leaves no later choice to tell it by.
    last, state = kept[-1], route.states[-1]
    if route.states[last] == state and not unlikely[last] and route.pairs.count(route.pairs[last]) == 1:
        return kept if robot.optimal[route.pairs[last]] else kept[:-1]
    return kept


def _graded(robot: Robot, route: Route) -> Verdict:
    pairs, ours = np.array(route.pairs, np.intp), robot.counts.at(np.array(route.states[:1]))
    sizes = routes.discounted_sum(robot.graph, np.abs(robot.features[pairs]))
    if robot.usable[pairs].all():
        missed, detail = _given_up(robot, route), ""
    else:
        missed = ours.values[0] - routes.discounted_sum(robot.graph, robot.features[pairs])
        detail = "An action risks a state from which no goal can be reached."
    theirs, regret = ours.values[0] - missed, float(missed @ robot.weights)
    if robot.optimal[pairs].all():
        return Verdict(OPTIMAL, "No route earns more.", route, theirs, missed)
    if regret <= 0:
        return Verdict(SUBOPTIMAL, detail or "The best route earns a trace more.", route, theirs, 0 * missed)
    scale = float((ours.sizes[0] + np.maximum(sizes, np.abs(theirs))) @ np.abs(robot.weights))
    detail = detail or f"The best route earns {regret:.6g} more."
    return Verdict(SUBOPTIMAL, detail, route, theirs, missed, regret, regret / scale)


def _given_up(robot: Robot, route: Route) -> np.ndarray:
    """The robot's counts less the route's, as the sum of what each of its actions gives up.

    Under chance luck is left out: the counts are those expected of someone who chooses as this route did
    in the states that it passed, and as the robot does elsewhere.
    """
    pairs, graph = np.array(route.pairs, np.intp), robot.graph
    steps = np.flatnonzero(pairs != robot.policy[route.states[:-1]])
    if not len(steps):
        return np.zeros(len(robot.weights))
    before = robot.counts.at(graph.source[pairs[steps]])
    losses = difference(before, robot.counts_after(pairs[steps]))
    if graph.chances is None:
        shares = graph.discount**steps
    else:
        shares = expected_visits(graph, robot.policy, pairs)[steps]
    total = shares @ losses
    return np.where(
        np.abs(total) > tolerances.COUNT_NOISE * (shares @ (before.sizes * (losses != 0))), total, 0
    )
