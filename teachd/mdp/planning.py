"""Policy iteration, on every instance of a graph at once.

It ends with no action better than the policy's, so there is no convergence threshold. At discount 1
it starts from a policy that ends, and a switch closes a loop only if the loop pays. States that can
reach such a loop have no best route: their policy leads into it, and they are marked as looping.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from teachd import tolerances
from teachd.errors import DomainError
from teachd.mdp.chains import accumulate
from teachd.mdp.graph import Graph
from teachd.mdp.reach import choose_best, toward
from teachd.ragged import bounds_of, sorted_set, spans

# Below this many pairs, setting the unfinished instances apart costs more than it saves.
SPLIT_ABOVE = 4_000
# In instances with fewer states, a few iterations are quicker than Dijkstra.
HEAD_START_ABOVE = 700


class Plan(NamedTuple):
    policy: np.ndarray
    """(states,) the pair taken, or -1."""
    values: np.ndarray
    """(states, 2) the reward to come, infinite when looping, and its size."""

    @property
    def looping(self) -> np.ndarray:
        return np.isinf(self.values[:, 0])


def rewards_of(features: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(pairs, 2) each pair's reward and its size, the sum of its absolute terms."""
    return np.column_stack([features @ weights, np.abs(features) @ np.abs(weights)])


def _advantages(graph: Graph, rewards: np.ndarray, values: np.ndarray) -> np.ndarray:
    value = np.ascontiguousarray(values[:, 0])
    advantage = graph.ahead(value)
    advantage += rewards[:, 0]
    with np.errstate(invalid="ignore"):  # infinity less infinity: a looping state has nothing to gain
        advantage -= value[graph.source]
    return advantage


def _sizes(graph: Graph, rewards: np.ndarray, values: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    size = np.ascontiguousarray(values[:, 1])
    return rewards[pairs, 1] + graph.ahead(size, pairs) + size[graph.source[pairs]]


def _evaluate(graph: Graph, rewards: np.ndarray, policy: np.ndarray) -> Plan:
    if graph.chances is None:
        values, looping = accumulate(graph, policy, rewards)
    else:
        totals, looping = accumulate(graph, policy, np.column_stack([rewards, np.ones(len(rewards))]))
        values = totals[:, :2].copy()
        values[:, 1] *= 1 + totals[:, 2] * tolerances.NOISE_PER_STEP / tolerances.IMPROVEMENT
    values[looping] = np.inf, 0
    return Plan(policy, values)


def _improve(graph: Graph, rewards: np.ndarray, allowed: np.ndarray, plan: Plan) -> np.ndarray:
    """Switch each state to its best pair, in place. Returns the states that switched."""
    advantage = _advantages(graph, rewards, plan.values)
    pairs = np.flatnonzero((advantage > 0) & allowed)
    pairs = pairs[advantage[pairs] > tolerances.IMPROVEMENT * _sizes(graph, rewards, plan.values, pairs)]
    switched = choose_best(graph, plan.policy, pairs, advantage[pairs])
    if len(entering := graph.source[pairs[np.isinf(advantage[pairs])]]):
        # Left to single switches, news of a paying loop would spread one step an iteration.
        _, near = spans(graph.pair_bounds, sorted_set(graph.instance_of(entering)))
        into_loop = toward(graph, plan.looping, near[allowed[near] & ~plan.looping[graph.source[near]]])
        np.copyto(plan.policy, into_loop, where=into_loop >= 0)
    return switched


def head_start(graph: Graph, rewards: np.ndarray, allowed: np.ndarray, policy: np.ndarray) -> np.ndarray:
    """Dijkstra's routes, with any gain counted as zero. On a large map they save most iterations."""
    if graph.chances is not None or graph.discount < 1 or graph.largest_instance < HEAD_START_ABOVE:
        return policy
    pairs = np.flatnonzero(allowed)
    source, target, reward = graph.source[pairs], graph.target[pairs], rewards[:, 0][pairs]
    # Built from its own arrays, the matrix keeps parallel edges apart and zero costs as edges.
    layout = (np.maximum(-reward, 0), target, bounds_of(np.bincount(source, minlength=len(policy))))
    costs = sparse.csr_array(layout, shape=(len(policy), len(policy)))
    onward = dijkstra(costs.T, indices=np.flatnonzero(policy < 0), min_only=True, return_predecessors=True)[1]
    on_route, policy = np.flatnonzero(onward[source] == target), policy.copy()
    choose_best(graph, policy, pairs[on_route], reward[on_route])
    return policy


def optimise(graph: Graph, rewards: np.ndarray, allowed: np.ndarray, policy: np.ndarray) -> Plan:
    """The best policy of allowed pairs, found from `policy`."""
    policy = policy.copy()
    for _ in range(1_000 + 10 * graph.largest_instance):
        plan = _evaluate(graph, rewards, policy)
        switched = _improve(graph, rewards, allowed, plan)
        if not len(switched):
            return plan
        unfinished = sorted_set(graph.instance_of(switched))
        if len(allowed) > SPLIT_ABOVE and 2 * len(unfinished) < len(graph.state_bounds) - 1:
            part = graph.copies(unfinished)
            rest = optimise(part.graph, rewards.take(part.pairs, 0), allowed[part.pairs], part.policy(policy))
            policy[part.states] = np.where(rest.policy < 0, -1, part.pairs[rest.policy])
            plan.values[part.states] = rest.values
            return plan
    raise DomainError("Planning did not converge: rounding errors outweigh the rewards.", "discount")


def tied_pairs(
    graph: Graph,
    rewards: np.ndarray,
    allowed: np.ndarray,
    plan: Plan,
    within: float = 2 * tolerances.IMPROVEMENT,
) -> np.ndarray:
    """Marks the allowed pairs that are as good as the plan's. A looping state keeps its own alone."""
    pairs = np.flatnonzero(allowed)
    margin = within * _sizes(graph, rewards, plan.values, pairs)
    tied = np.zeros(len(allowed), dtype=bool)
    tied[pairs] = _advantages(graph, rewards, plan.values)[pairs] >= -margin
    tied[plan.policy[plan.policy >= 0]] = True
    return tied


def optimise_in_turn(
    graph: Graph, priorities: Iterable[np.ndarray], allowed: np.ndarray, policy: np.ndarray
) -> tuple[Plan, np.ndarray]:
    """Optimise each table of rewards among the routes that the ones before leave tied.

    Returns the last plan, in which a state that looped at any turn loops, and the pairs still tied.
    """
    for rewards in priorities:
        plan = optimise(graph, rewards, allowed, policy)
        policy, allowed = plan.policy, tied_pairs(graph, rewards, allowed, plan)
    return plan, allowed
