"""The few routes that a person weighs in a scene.

They are the robot's route, the routes of some other weights, and the robot's route with one action
changed. Of these, only such as are best under some weights are kept. No cone is needed, and the number
of plans is bounded, so the work grows with the size of the scene alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from teachd import progress
from teachd.belief.constraints import touches
from teachd.cache import digest
from teachd.learners import probes
from teachd.mdp import routes
from teachd.mdp.chains import Counts
from teachd.mdp.graph import Graph
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.ragged import bounds_of, distinct, fingerprints, run_starts, sorted_set
from teachd.teaching import differences

MOST_ROUTES = 12
# Between routes that are as good as equal, this cost of an action keeps the shorter.
SLIGHT_EFFORT = 1e-5
# Starts are taken in groups whose routes have about this many actions in all, to bound memory.
GROUP_ACTIONS = 40_000
# Another route is given up when it is this many times as long as the robot's, and some steps more.
LONGEST_DETOUR, SPARE_STEPS = 6, 60

Answer = dict[str, list[str]]


@dataclass(frozen=True)
class Choices:
    """The routes of one scene. The robot's own comes first."""

    missed: np.ndarray
    """(routes, features) the robot's counts less each route's."""
    lengths: np.ndarray
    """(routes,) the number of actions."""
    right: np.ndarray
    """Marks the routes that earn as much as the robot's."""
    sizes: np.ndarray
    """(features,) how much of each feature the robot's route collects, whatever the sign."""
    answers: list[Answer]
    """Each route's `actions` and, where chance decides, its `states`."""

    @cached_property
    def key(self) -> str:
        """The same for scenes that offer the same counts, whatever they look like."""
        return digest(self.missed, self.lengths, self.right, self.sizes)


class _Runs(NamedTuple):
    """Runs from some of the starts, as one flat list of steps."""

    owner: np.ndarray
    """(runs,) the place of each run's start."""
    bounds: np.ndarray
    """(runs + 1,) where each run's steps begin."""
    pairs: np.ndarray
    after: np.ndarray
    """The state that each step led to."""

    def route(self, graph: Graph, run: int, end: int | None = None) -> Route:
        first, end = self.bounds[run], self.bounds[run + 1] if end is None else end
        start = graph.source.item(self.pairs[first])
        return Route([start, *self.after[first:end].tolist()], self.pairs[first:end].tolist())

    @property
    def run_of_step(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.owner)), np.diff(self.bounds))

    def discounts(self, graph: Graph) -> np.ndarray:
        return graph.discount ** (np.arange(len(self.pairs)) - self.bounds[self.run_of_step])


def choices_in(robot: Robot, starts: np.ndarray) -> list[Choices]:
    """The choices of each start. They do not depend on which other starts are asked about."""
    ordered = sorted_set(starts)
    load = np.cumsum(robot.lengths[ordered]) // GROUP_ACTIONS
    found: list[Choices] = []
    for group in np.split(ordered, np.flatnonzero(run_starts(load))[1:]):
        progress.report(len(found) / len(ordered))
        found += _choices_of_group(robot, group)
    return [found[place] for place in ordered.searchsorted(starts).tolist()]


def _choices_of_group(robot: Robot, starts: np.ndarray) -> Iterator[Choices]:
    own = _run(robot.graph, robot.policy, starts, robot.horizon)
    others = _runs_of_other_weights(robot, starts, own)
    steps, changed, changed_rows = _changes(robot, own)
    owner = np.concatenate([own.owner, others.owner, own.run_of_step[steps]])
    nothing = np.zeros((len(starts), len(robot.weights)))
    missed = np.vstack([nothing, _given_up(robot, others), changed_rows])
    right = touches(missed, robot.weights)
    rest = robot.lengths[_likeliest(robot.graph, changed)]
    before = steps - own.bounds[own.run_of_step[steps]]
    efforts = np.concatenate([np.diff(own.bounds), np.diff(others.bounds), before + 1 + rest])

    def route(number: int) -> Route:
        if number < len(starts):
            return own.route(robot.graph, number)
        if (number := number - len(starts)) < len(others.owner):
            return others.route(robot.graph, number)
        step = steps[number := number - len(others.owner)]
        run = int(own.bounds.searchsorted(step, side="right")) - 1
        return _changed_route(robot, own.route(robot.graph, run, step), int(changed[number]))

    for start, kept in zip(starts.tolist(), _worth_weighing(robot, owner, missed, efforts), strict=True):
        traced = [route(number) for number in kept.tolist()]
        lengths = np.array([len(one.pairs) for one in traced], dtype=float)
        answers = [as_answer(robot, one) for one in traced]
        yield Choices(missed[kept], lengths, right[kept], robot.counts.sizes[start].copy(), answers)


def as_answer(robot: Robot, route: Route) -> Answer:
    answer = {"actions": routes.action_names(robot.world, route)}
    if robot.graph.chances is not None:
        answer["states"] = robot.world.state_names(route.states)
    return answer


def _run(graph: Graph, policy: np.ndarray, starts: np.ndarray, horizon: int | None) -> _Runs:
    if graph.chances is None and graph.discount < 1 and not horizon:
        # Such a run may go round for ever, and is shown once round.
        found = [routes.run(graph, policy, start) for start in starts.tolist()]
        pairs = np.concatenate([one.pairs for one in found]).astype(np.intp)
        sizes = np.array([len(one.pairs) for one in found])
        return _Runs(np.arange(len(starts)), bounds_of(sizes), pairs, graph.target[pairs])
    runs, states, after = map(np.concatenate, zip(*routes.walk(graph, policy, starts, horizon, 0), strict=True))
    order = np.argsort(runs, kind="stable")
    return _Runs(np.arange(len(starts)), bounds_of(np.bincount(runs)), policy[states[order]], after[order])


def _runs_of_other_weights(robot: Robot, starts: np.ndarray, own: _Runs) -> _Runs:
    """Those that make a finished answer: they end, or the robot's own does not."""
    graph, parts = robot.graph, [(starts[:0],) * 4]
    owner_of_state = np.full(graph.state_count, -1)
    owner_of_state[starts] = np.arange(len(starts))
    own_lengths, own_ends = np.diff(own.bounds), robot.policy[own.after[own.bounds[1:] - 1]] < 0
    for plans in robot.plan_under(*probes.to_plan(robot, sorted_set(graph.instance_of(starts)))):
        copies, owners = plans.copies, owner_of_state[plans.copies.states]
        if not len(places := np.flatnonzero((owners >= 0) & ~plans.plan.looping)):
            continue
        longest = LONGEST_DETOUR * own_lengths[owners[places]] + SPARE_STEPS
        horizon = robot.horizon or (None if graph.chances is None else int(longest.max()))
        runs = _run(copies.graph, plans.plan.policy, places, horizon)
        sizes, ends = np.diff(runs.bounds), plans.plan.policy[runs.after[runs.bounds[1:] - 1]] < 0
        ends &= sizes <= longest
        limit = np.where(own_ends[owners[places]], robot.horizon or np.inf, own_lengths[owners[places]])
        finished = ends | (sizes >= limit)
        sizes = np.where(ends, sizes, np.minimum(sizes, limit)).astype(np.intp) * finished
        steps = np.arange(len(runs.pairs)) < (runs.bounds[:-1] + sizes)[runs.run_of_step]
        pairs, after = copies.pairs[runs.pairs[steps]], copies.states[runs.after[steps]]
        parts.append((owners[places[finished]], sizes[finished], pairs, after))
    owner, sizes, pairs, after = map(np.concatenate, zip(*parts, strict=True))
    return _Runs(owner, bounds_of(sizes), pairs, after)


def _given_up(robot: Robot, runs: _Runs) -> np.ndarray:
    """The robot's counts less each run's, summed action by action as in grading, so that luck cancels."""
    if not len(runs.owner):
        return robot.features[:0]
    strayed = np.flatnonzero(runs.pairs != robot.policy[robot.graph.source[runs.pairs]])
    pairs, totals = runs.pairs[strayed], np.zeros((len(runs.owner), len(robot.weights)))
    lost = robot.counts.values[robot.graph.source[pairs]] - robot.counts_after(pairs).values
    np.add.at(totals, runs.run_of_step[strayed], lost * runs.discounts(robot.graph)[strayed, None])
    sizes = robot.counts.sizes[robot.graph.source[runs.pairs[runs.bounds[:-1]]]]
    return differences.difference(Counts(totals, sizes), Counts(0 * totals, np.abs(totals)))


def _changes(robot: Robot, own: _Runs) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each other action along the robot's runs: its step, its pair and its row.

    An action after which the robot comes straight back is a slip, which nobody plans.
    """
    graph = robot.graph
    steps, pairs, rows = differences.deviations(robot, graph.source[own.pairs])
    here, there = graph.source[pairs], _likeliest(graph, pairs)
    back = np.where(robot.policy[there] < 0, -1, _likeliest(graph, np.maximum(robot.policy[there], 0)))
    planned = (there != here) & (back != here)
    return steps[planned], pairs[planned], (rows * own.discounts(graph)[steps, None])[planned]


def _likeliest(graph: Graph, pairs: np.ndarray) -> np.ndarray:
    which, target, probability = graph.outcomes(pairs)
    return target[np.lexsort((-probability, which))[run_starts(which)]]


def _changed_route(robot: Robot, before: Route, pair: int) -> Route:
    graph, left = robot.graph, robot.horizon and robot.horizon - len(before.pairs) - 1
    there = graph.target.item(pair) if graph.chances is None else int(_likeliest(graph, np.array([pair]))[0])
    rest = Route([there], []) if left == 0 else routes.run(graph, robot.policy, there, left)
    return Route(before.states + rest.states, [*before.pairs, pair, *rest.pairs])


def _worth_weighing(robot: Robot, owner: np.ndarray, missed: np.ndarray, efforts: np.ndarray) -> list[np.ndarray]:
    """For each start, the numbers of its routes: the robot's, then those that are most often best."""
    first = distinct(fingerprints(np.column_stack([missed, owner])))[0]
    first = first[np.lexsort((first, owner[first]))]
    heads, group = run_starts(owner[first]), owner[first]
    spans = np.maximum.reduceat(np.abs(missed[first]) @ np.abs(robot.weights), np.flatnonzero(heads))
    losses = missed[first] @ probes.to_screen(robot.weights).T
    losses += (SLIGHT_EFFORT * spans[group] * efforts[first])[:, None]
    least = np.minimum.reduceat(losses, np.flatnonzero(heads))[group]
    wins = np.count_nonzero(losses == least, axis=1)
    order = np.lexsort((-wins, ~heads, group))
    order = order[(heads | (wins > 0))[order]]
    each = np.split(first[order], np.flatnonzero(heads[order])[1:])
    return [kept[:MOST_ROUTES] for kept in each]
