"""The robot: its policy in a world, and the plans that other weights would make there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from teachd import tolerances
from teachd.belief.constraints import touches
from teachd.cache import Cache, digest
from teachd.errors import DomainError
from teachd.mdp import routes
from teachd.mdp.chains import Counts, accumulate, counts_after, counts_under, difference
from teachd.mdp.graph import Copies, Graph
from teachd.mdp.planning import Plan, head_start, optimise, optimise_in_turn, rewards_of, tied_pairs
from teachd.mdp.reach import first_of_each_state, usable_pairs
from teachd.mdp.routes import Route
from teachd.mdp.world import World
from teachd.ragged import run_starts

# Plans are made in batches of about this many pairs, which stay in the processor's cache.
BATCH_PAIRS = 60_000


class OtherPlans(NamedTuple):
    """Plans under other weights: one copy of an instance for each."""

    copies: Copies
    plan: Plan
    task_of_state: np.ndarray
    """For each state of the copies, the place of its instance and weights in the call."""

    def counts(self, features: np.ndarray) -> Counts:
        return counts_under(self.copies.graph, self.plan.policy, features.take(self.copies.pairs, axis=0))


@dataclass(frozen=True)
class Robot:
    key: str
    """A digest of the world, the weights and the policy."""
    cache: Cache
    world: World
    weights: np.ndarray
    horizon: int | None
    usable: np.ndarray
    """Marks the pairs from which the episode can still end."""
    optimal: np.ndarray
    """Marks the pairs that are right answers: best under the true weights, or too like the best to tell."""
    tied: np.ndarray
    """Marks the pairs that the tie rule chooses among."""
    policy: np.ndarray
    counts: Counts
    """(states, features) from each state on."""
    lengths: np.ndarray
    """(states,) the discounted, expected number of actions."""

    @property
    def graph(self) -> Graph:
        return self.world.mdp.graph

    @property
    def features(self) -> np.ndarray:
        return self.world.mdp.features

    @cached_property
    def candidates(self) -> np.ndarray:
        return np.flatnonzero(self.world.starts & (self.policy >= 0))

    @cached_property
    def counts_are_whole(self) -> bool:
        """Whether counts are sums of whole numbers, the same to the last bit however they are found."""
        plain = self.graph.discount == 1 and self.graph.chances is None
        return plain and bool((self.features == np.round(self.features)).all())

    def route(self, start: int, seed: int = 0) -> Route:
        return routes.run(self.graph, self.policy, start, self.horizon, seed)

    def counts_after(self, pairs: np.ndarray) -> Counts:
        """The counts of taking each pair and following the policy from there."""
        return counts_after(self.graph, self.features, self.counts, pairs)

    def with_policy(self, policy: np.ndarray) -> "Robot":
        counts = counts_under(self.graph, policy, self.features)
        return replace(self, key=digest(self, policy), policy=policy, counts=counts)

    def following(self, route: Route) -> "Robot":
        """The robot that takes this optimal route, and is otherwise the same."""
        policy = self.policy.copy()
        policy[route.states[:-1]] = route.pairs
        return self if (policy == self.policy).all() else self.with_policy(policy)

    def breaking_ties(self, directions: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """An optimal policy that prefers these directions first, and the states where they loop."""
        return _break_ties(self.world, directions, self.tied, self.policy)

    def plan_under(
        self, instances: np.ndarray, weights: np.ndarray, generous: bool = False
    ) -> Iterator[OtherPlans]:
        """Plan each instance (rising) under its row of weights.

        With `generous`, routes that tie are settled by the true weights (Lee et al., footnote 7).
        """
        load = np.cumsum(np.diff(self.graph.pair_bounds)[instances])
        for tasks in np.split(np.arange(len(instances)), np.flatnonzero(run_starts(load // BATCH_PAIRS))[1:]):
            copies = self.graph.copies(instances[tasks])
            rewards = self._rewards(instances[tasks], weights[tasks])
            usable = self.usable[copies.pairs]
            first = head_start(copies.graph, rewards, usable, copies.policy(self.policy))
            plan = optimise(copies.graph, rewards, usable, first)
            if generous:
                true_rewards = rewards_of(self.features, self.weights).take(copies.pairs, axis=0)
                tied = tied_pairs(copies.graph, rewards, usable, plan)
                plan = plan._replace(policy=optimise(copies.graph, true_rewards, tied, plan.policy).policy)
            yield OtherPlans(copies, plan, tasks[copies.copy_of_state])

    def _rewards(self, instances: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """`rewards_of` for copies, as one matrix product for each distinct instance."""
        bounds = self.graph.pair_bounds
        cuts = [*np.flatnonzero(run_starts(instances)).tolist(), len(instances)]
        offset = bounds[instances[0]]
        features = self.features[offset : bounds[instances[-1] + 1]]
        spans = np.column_stack([bounds[instances[cuts[:-1]]], bounds[instances[cuts[:-1]] + 1]]) - offset
        blocks = list(zip(cuts, cuts[1:], spans.tolist(), strict=False))
        return np.column_stack(
            [
                np.concatenate(
                    [left[first:last] @ right[:, low:high] for first, last, (low, high) in blocks], axis=None
                )
                for left, right in ((weights, features.T), (np.abs(weights), np.abs(features).T))
            ]
        )


def _break_ties(
    world: World, directions: Sequence[np.ndarray], optimal: np.ndarray, policy: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """After the directions: fewest of each feature in turn, fewest actions, the first action listed."""
    graph, features = world.mdp.graph, world.mdp.features
    pairs = np.flatnonzero(optimal)
    tight = graph.keeping(pairs)
    features = features.take(pairs, axis=0)
    priorities = [rewards_of(features, order) for order in (*directions, *-np.eye(features.shape[1]))]
    priorities.append(np.tile([-1.0, 1.0], (len(pairs), 1)))
    start = np.where(policy < 0, -1, np.cumsum(optimal)[policy] - 1)
    plan, tied = optimise_in_turn(tight, priorities, np.ones(len(pairs), dtype=bool), start)
    return np.where(plan.looping, policy, first_of_each_state(graph, pairs[tied])), plan.looping


def refuse_paying_loops(world: World, plan: Plan) -> None:
    if plan.looping.any():
        graph = world.mdp.graph
        route = routes.run(
            graph, plan.policy, int(plan.looping.argmax()), None if graph.chances is None else 50
        )
        states = dict.fromkeys(world.state_names(route.states[route.loop_start or 0 :][-6:]))
        raise DomainError(
            f"Under these weights a loop through {', '.join(map(repr, states))} pays for ever, so no route "
            "is best. A cost is a negative weight on a positive count. A loop that is meant to pay needs a "
            "discount below 1.",
            "weights",
        )


def _best_pairs(
    world: World, weights: np.ndarray, usable: np.ndarray, plan: Plan
) -> tuple[np.ndarray, np.ndarray]:
    """`Robot.optimal` and `Robot.tied`. Where values are close, the counts that differ decide."""
    graph, features = world.mdp.graph, world.mdp.features
    rewards = rewards_of(features, weights)
    tied = tied_pairs(graph, rewards, usable, plan)
    close = np.flatnonzero(tied_pairs(graph, rewards, usable, plan, tolerances.COUNT_RESOLUTION) & ~tied)
    optimal = tied.copy()
    if len(close):
        counts = counts_under(graph, plan.policy, features)
        rows = difference(counts.at(graph.source[close]), counts_after(graph, features, counts, close))
        optimal[close] = touches(rows, weights)
        tied[close] = optimal[close] & rows.any(axis=1)
    return optimal, tied


def robot_of(world: World, weights: np.ndarray, horizon: int | None, cache: Cache) -> Robot:
    key = digest(world, weights, horizon)
    graph, features = world.mdp.graph, world.mdp.features
    usable, policy = usable_pairs(graph, world.mdp.terminal)
    if not usable.any():
        nothing = Counts(*np.zeros((2, len(policy), len(weights))))
        no_steps = np.zeros(len(policy))
        return Robot(key, cache, world, weights, horizon, usable, usable, usable, policy, nothing, no_steps)
    rewards = rewards_of(features, weights)
    plan = optimise(graph, rewards, usable, head_start(graph, rewards, usable, policy))
    refuse_paying_loops(world, plan)
    optimal, tied = _best_pairs(world, weights, usable, plan)
    policy, looping = _break_ties(world, [], tied, plan.policy)
    if looping.any():
        raise DomainError(
            f"A loop within reach of {world.state_names([int(looping.argmax())])[0]!r} is free and lowers a "
            "feature's count, so ties cannot be broken. Make the loop cost, or use a discount below 1.",
            "weights",
        )
    lengths = accumulate(graph, policy, np.ones((len(features), 1)))[0][:, 0]
    counts = counts_under(graph, policy, features)
    return Robot(key, cache, world, weights, horizon, usable, optimal, tied, policy, counts, lengths)
