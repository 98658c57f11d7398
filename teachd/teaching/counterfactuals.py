"""For each constraint that a demonstration newly teaches: what a learner would have expected instead."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from teachd import tolerances
from teachd.belief.belief import Belief
from teachd.belief.constraints import breaks, misalignment, unit
from teachd.belief.exact_belief import as_polygon
from teachd.mdp import routes
from teachd.mdp.chains import chain, likeliest_way, likeliest_ways, trapped, way_to
from teachd.mdp.robot import OtherPlans, Robot
from teachd.mdp.routes import Route
from teachd.teaching import differences
from teachd.teaching.models import EXACT, CounterfactualModel

# Just across an edge of the new belief, the best route is the one that the edge rules out.
# These are the steps tried, as shares of the way into the part removed.
STRIDES = np.array([0.5, 0.03, 1e-3, 1e-5, 1e-7])
# Plans of about this many pairs cost little more than one.
# Beyond, the long steps, which often miss, are skipped.
FREE_PAIRS = 20_000
# Under chance a learner's run may wander; it is shown up to this many times the robot's length.
LONGEST_DETOUR = 4


class Counterfactual(NamedTuple):
    route: Route
    counts: np.ndarray
    weights: np.ndarray | None


class _Alternatives(NamedTuple):
    rows: np.ndarray
    trace: Callable[[int], Counterfactual]
    """The one at this place. Most are never wanted."""


def counterfactuals(
    model: CounterfactualModel,
    robot: Robot,
    route: Route,
    new: np.ndarray,
    before: Belief,
    after: Belief,
    drawn_from: Belief | None = None,
) -> list[Counterfactual]:
    """One for each of the new rows, which bound `after`. Its weights lie in `before` and break its row.

    A sampled model drew the learners behind the rows from `drawn_from`, by default `before`.
    """
    if not len(new):
        return []
    model = model.applying_to(robot, route)
    best: list[tuple[float, _Alternatives | None, int]] = [(np.inf, None, 0)] * len(new)

    def unexplained() -> np.ndarray:
        return new[[gap > tolerances.CUT for gap, _, _ in best]]

    for some in _alternatives(model, robot, route, unexplained, before, after, drawn_from or before):
        for number, row in enumerate(new if len(some.rows) else []):
            gaps = np.maximum(misalignment(some.rows, row), tolerances.CUT)
            if gaps.min() < best[number][0]:
                best[number] = (gaps.min(), some, int(gaps.argmin()))
        if not len(unexplained()):
            break
    found = [
        some.trace(place) if some else Counterfactual(route, robot.counts.values[route.states[0]], None)
        for _, some, place in best
    ]
    return [
        one if _refuted(one.weights, row, before) else one._replace(weights=before.witness(row))
        for one, row in zip(found, new, strict=True)
    ]


def _refuted(weights: np.ndarray | None, row: np.ndarray, belief: Belief) -> bool:
    """Whether the belief holds the weights, and the row rules them out."""
    return weights is not None and bool(breaks(row, weights, 0)) and not breaks(belief.rows, weights).any()


def _alternatives(
    model: CounterfactualModel,
    robot: Robot,
    route: Route,
    wanted: Callable[[], np.ndarray],
    before: Belief,
    after: Belief,
    drawn_from: Belief,
) -> Iterator[_Alternatives]:
    if model.name == EXACT:
        pairs = np.diff(robot.graph.pair_bounds)[robot.graph.instance_of(np.array(route.states[0]))]
        cheap = pairs * len(STRIDES) < FREE_PAIRS
        if robot.graph.chances is not None and not cheap:
            yield _deviating_off_the_run(robot, route, model.seed)
        for strides in [STRIDES] if cheap else STRIDES[2:, None]:
            ends = [(as_polygon(after).middle_of_edge(row), before.witness(row)) for row in wanted()]
            learners = np.array(
                [edge + stride * (beyond - edge) for stride in strides for edge, beyond in ends]
            )
            yield from _planned(robot, route, 1, unit(learners), model.seed, generous=False)
        if robot.graph.chances is not None:
            yield _deviating_off_the_run(robot, route, model.seed)
    elif model.draws_learners:
        yield from _planned(
            robot, route, len(route.pairs), model.learners(drawn_from), model.seed, generous=True
        )
    yield _deviating(robot, route, model.seed)


def _horizon(robot: Robot, route: Route, step: int) -> int | None:
    if robot.horizon:
        return max(robot.horizon - step, 1)
    return None if robot.graph.chances is None else LONGEST_DETOUR * len(route.pairs) + 20


def _branch(
    robot: Robot, route: Route, step: int, tail: Route, row: np.ndarray | None
) -> tuple[Route, np.ndarray]:
    """The robot's route up to a step, then the tail, whose counts are the robot's less the row."""
    loop_start = None if tail.loop_start is None else step + tail.loop_start
    whole = Route(route.states[:step] + tail.states, route.pairs[:step] + tail.pairs, loop_start)
    whole = whole.first(robot.horizon)
    if row is None:
        return whole, routes.discounted_sum(robot.graph, robot.features[whole.pairs])
    if (chances := robot.graph.chances) is not None:
        # An expectation, like the robot's counts: the learner differs only if chance leads here.
        odds = chances[route.pairs[:step], route.states[1 : step + 1]].prod() if step else 1
        return whole, robot.counts.values[route.states[0]] - odds * robot.graph.discount**step * row
    rest = robot.counts.values[route.states[step]] - row
    return whole, routes.discounted_sum(robot.graph, np.vstack([robot.features[route.pairs[:step]], rest]))


def _planned(
    robot: Robot, route: Route, steps: int, learners: np.ndarray, seed: int, generous: bool
) -> Iterator[_Alternatives]:
    """The learners' own routes, from each of the route's first states."""

    def trace(others: OtherPlans, places: np.ndarray, rows: np.ndarray, chosen: int) -> Counterfactual:
        copies, place = others.copies, int(places[chosen])
        step = route.states.index(copies.states[place])
        run = _telling_run(robot, others, place, _horizon(robot, route, step), seed)
        tail = Route(copies.states[run.states].tolist(), copies.pairs[run.pairs].tolist(), run.loop_start)
        row = None if others.plan.looping[place] else rows[chosen]
        return Counterfactual(*_branch(robot, route, step, tail, row), learners[others.task_of_state[place]])

    for others, beaten in differences.compare_with_learners(
        robot, np.array(route.states[:steps]), learners, generous
    ):
        places, rows = differences.against(robot, others, beaten)
        yield _Alternatives(rows, partial(trace, others, places, rows))


def _telling_run(robot: Robot, others: OtherPlans, place: int, horizon: int | None, seed: int) -> Route:
    """Under chance, a run that takes the likeliest way to its loop, or to a choice unlike the robot's."""
    graph, policy = others.copies.graph, others.plan.policy
    if graph.chances is None:
        return routes.run(graph, policy, place, horizon, seed)
    assert horizon is not None
    steps = chain(graph, policy)
    if endless := others.plan.looping[place]:
        goals = [trapped(steps, policy)]
    else:
        pairs, acting = others.copies.pairs[policy], policy >= 0
        # A choice that is only tied with the robot's is the last resort.
        goals = [acting & ~robot.optimal[pairs], acting & (pairs != robot.policy[others.copies.states])]
    way = likeliest_way(steps, place, goals)
    rest = routes.run(graph, policy, way[-1], max(horizon - len(way) + 1, 1), seed)
    states, loop_start = way[:-1] + rest.states, None
    if endless and (repeated := [state for state, visits in Counter(states).items() if visits > 1]):
        # It is caught in a loop that pays, and one round says as much as many.
        loop_start = states.index(repeated[-1])
        states = states[: states.index(repeated[-1], loop_start + 1) + 1]
    return Route(states, policy[states[:-1]].tolist(), loop_start)


def _deviating(robot: Robot, route: Route, seed: int) -> _Alternatives:
    """One other action at a step of the route, and the robot's policy from there on."""
    steps, pairs, rows = differences.deviations(robot, np.array(route.states[:-1]))
    return _Alternatives(
        rows, lambda at: _deviation(robot, route, int(steps[at]), int(pairs[at]), rows[at], seed)
    )


def _deviating_off_the_run(robot: Robot, route: Route, seed: int) -> _Alternatives:
    """Under chance, one other action in any state that the robot may come to, by its likeliest way there."""
    parent = likeliest_ways(chain(robot.graph, robot.policy), route.states[0])[1]
    states = np.append(route.states[0], np.flatnonzero(parent >= 0))
    which, pairs, rows = differences.deviations(robot, states)

    def trace(at: int) -> Counterfactual:
        way = way_to(parent, int(states[which[at]]))
        lead = Route(way, robot.policy[way[:-1]].tolist())
        return _deviation(robot, lead, len(way) - 1, int(pairs[at]), rows[at], seed, route)

    return _Alternatives(rows, trace)


def _deviation(
    robot: Robot, lead: Route, step: int, pair: int, row: np.ndarray, seed: int, shown: Route | None = None
) -> Counterfactual:
    """The lead up to a step, then the pair's likeliest outcome, then the robot's policy."""
    _, targets, probabilities = robot.graph.outcomes(np.array([pair]))
    horizon = _horizon(robot, shown or lead, step + 1)
    run = routes.run(robot.graph, robot.policy, int(targets[probabilities.argmax()]), horizon, seed)
    loop_start = None if run.loop_start is None else run.loop_start + 1
    tail = Route([lead.states[step], *run.states], [pair, *run.pairs], loop_start)
    return Counterfactual(*_branch(robot, lead, step, tail, row), None)
