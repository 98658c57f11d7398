"""Many routes at once, as one flat list of steps."""

from typing import NamedTuple

import numpy as np

from teachd.mdp import routes
from teachd.mdp.chains import Counts, difference
from teachd.mdp.graph import Graph
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.ragged import bounds_of, run_starts


class Runs(NamedTuple):
    bounds: np.ndarray
    """(runs + 1,) where each run's steps begin. Each has a step."""
    pairs: np.ndarray
    after: np.ndarray
    """The state that each step led to."""

    @classmethod
    def of(cls, listed: list[Route]) -> "Runs":
        pairs = np.array([pair for route in listed for pair in route.pairs], dtype=np.intp)
        after = np.array([state for route in listed for state in route.states[1:]], dtype=np.intp)
        return cls(bounds_of(np.array([len(route.pairs) for route in listed], dtype=np.intp)), pairs, after)

    @classmethod
    def under(cls, graph: Graph, policy: np.ndarray, starts: np.ndarray, horizon: int | None) -> "Runs":
        if graph.chances is None and graph.discount < 1 and not horizon:
            # Such a run may go round for ever, and is shown once round.
            return cls.of([routes.run(graph, policy, start) for start in starts.tolist()])
        steps = zip(*routes.walk(graph, policy, starts, horizon, 0), strict=True)
        runs, states, after = map(np.concatenate, steps)
        order = np.argsort(runs, kind="stable")
        return cls(bounds_of(np.bincount(runs)), policy[states[order]], after[order])

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.bounds)

    @property
    def ends(self) -> np.ndarray:
        return self.after[self.bounds[1:] - 1]

    @property
    def run_of_step(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.bounds) - 1), self.lengths)

    @property
    def times(self) -> np.ndarray:
        """For each step, how many came before it in its run."""
        return np.arange(len(self.pairs)) - np.repeat(self.bounds[:-1], self.lengths)

    def cut_to(self, lengths: np.ndarray) -> "Runs":
        """Each run's first steps. One that is cut to none is left out."""
        kept = self.times < np.repeat(lengths, self.lengths)
        return Runs(bounds_of(lengths[lengths > 0]), self.pairs[kept], self.after[kept])

    def route(self, graph: Graph, run: int, length: int | None = None) -> Route:
        first = self.bounds[run]
        end = self.bounds[run + 1] if length is None else first + length
        start = graph.source.item(self.pairs[first])
        return Route([start, *self.after[first:end].tolist()], self.pairs[first:end].tolist())

    def missed(self, robot: Robot) -> np.ndarray:
        """The robot's counts less each run's, summed over what each action gives up, so that luck cancels."""
        graph, totals = robot.graph, np.zeros((len(self.bounds) - 1, len(robot.weights)))
        strayed = np.flatnonzero(self.pairs != robot.policy[graph.source[self.pairs]])
        pairs = self.pairs[strayed]
        lost = robot.counts.values[graph.source[pairs]] - robot.counts_after(pairs).values
        np.add.at(totals, self.run_of_step[strayed], lost * graph.discount ** self.times[strayed, None])
        sizes = robot.counts.sizes[graph.source[self.pairs[self.bounds[:-1]]]]
        return difference(Counts(totals, sizes), Counts(0 * totals, np.abs(totals)))


def likeliest_outcomes(graph: Graph, pairs: np.ndarray) -> np.ndarray:
    if graph.chances is None:
        return graph.target[pairs]
    which, target, probability = graph.outcomes(pairs)
    return target[np.lexsort((-probability, which))[run_starts(which)]]


def rejoining(robot: Robot, before: Route, pair: int) -> Route:
    """A route's first steps, then one more, and from there on the robot's way."""
    there = int(likeliest_outcomes(robot.graph, np.array([pair]))[0])
    left = robot.horizon and robot.horizon - len(before.pairs) - 1
    rest = Route([there], []) if left == 0 else routes.run(robot.graph, robot.policy, there, left)
    if not robot.horizon and robot.policy[rest.states[-1]] >= 0:
        # A route that never ends is a whole answer once it is as long as the robot's.
        left = len(robot.route(before.states[0]).pairs) - len(before.pairs) - 1
        rest = routes.run(robot.graph, robot.policy, there, left) if left > len(rest.pairs) else rest
    return Route(before.states + rest.states, [*before.pairs, pair, *rest.pairs])


def comes_straight_back(robot: Robot, pairs: np.ndarray) -> np.ndarray:
    """Marks the pairs that go nowhere, or that the robot would undo at once. Such a slip is nobody's plan."""
    here, there = robot.graph.source[pairs], likeliest_outcomes(robot.graph, pairs)
    onward = robot.policy[there]
    return (there == here) | ((onward >= 0) & (likeliest_outcomes(robot.graph, onward.clip(0)) == here))
