"""Which states can reach which, and by what actions."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from teachd.mdp.graph import Graph
from teachd.ragged import run_starts


def search(source: np.ndarray, target: np.ndarray, roots: np.ndarray, count: int) -> np.ndarray:
    """Breadth first from the roots: each node's parent, `count` for a root, negative if unreached."""
    ends = (np.concatenate([source, np.full(len(roots), count)]), np.concatenate([target, roots]))
    edges = sparse.csr_array((np.ones(len(ends[0])), ends), shape=(count + 1, count + 1))
    return csgraph.breadth_first_order(edges, count)[1][:count]


def leading_to(
    source: np.ndarray, target: np.ndarray, goals: np.ndarray, horizon: int | None = None
) -> np.ndarray:
    """Marks the nodes with a way along the edges to a marked goal, in fewer steps than the horizon."""
    roots, count = np.flatnonzero(goals), len(goals)
    if not len(roots):
        return goals
    if horizon is None:
        return search(target, source, roots, count) >= 0
    back = sparse.csr_array((np.ones(len(source)), (target, source)), shape=(count, count))
    return csgraph.dijkstra(back, indices=roots, unweighted=True, min_only=True, limit=horizon) < horizon


def toward(graph: Graph, goals: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """For each state the one of the pairs likeliest to bring it a step nearer to a goal, else -1."""
    which, target, probability = graph.outcomes(pairs)
    source = graph.source[pairs[which]]
    nearer = np.flatnonzero(
        search(target, source, np.flatnonzero(goals), graph.state_count)[source] == target
    )
    policy = np.full(graph.state_count, -1)
    choose_best(graph, policy, pairs[which[nearer]], probability[nearer])
    return policy


def choose_best(graph: Graph, policy: np.ndarray, pairs: np.ndarray, merit: np.ndarray) -> np.ndarray:
    """Set each state's policy to its first best pair among these (rising). Returns the states."""
    states = graph.source[pairs]
    marks = run_starts(states)
    best = np.flatnonzero(merit == np.maximum.reduceat(merit, np.flatnonzero(marks))[np.cumsum(marks) - 1])
    best = best[run_starts(states[best])]
    policy[states[best]] = pairs[best]
    return states[best]


def first_of_each_state(graph: Graph, pairs: np.ndarray) -> np.ndarray:
    """A policy of each state's first pair among these (rising), and -1 where it has none."""
    policy = np.full(graph.state_count, -1)
    choose_best(graph, policy, pairs, np.zeros(len(pairs)))
    return policy


def usable_pairs(graph: Graph, terminal: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pairs that a planner may take, and a policy of them to start from.

    At discount 1 only routes that end count, so a pair that risks a state from which no terminal
    is certain to be reached is left out.
    """
    usable = np.ones(len(graph.source), dtype=bool)
    while True:
        pairs = np.flatnonzero(usable)
        policy = toward(graph, terminal, pairs)
        if graph.discount < 1:
            return usable, np.where(policy < 0, first_of_each_state(graph, pairs), policy)
        lost = (policy < 0) & ~terminal
        risky = usable & ((graph.ahead(lost.astype(float)) > 0) | lost[graph.source])
        usable &= ~risky
        if graph.chances is None or not risky.any():
            return usable, policy
