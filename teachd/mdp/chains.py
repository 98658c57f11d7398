"""What a fixed policy collects: x = gains + discount * P x.

A policy holds one pair for each state, or -1 where the episode ends. Without chance the sum is
taken by pointer doubling, in log(length) array steps; with chance by one sparse solve.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from teachd import tolerances
from teachd.belief.constraints import largest
from teachd.mdp.graph import Graph
from teachd.mdp.reach import leading_to, search
from teachd.mdp.solving import totals_of


class Counts(NamedTuple):
    """Feature counts, and the sums of absolute terms that their rounding errors scale with."""

    values: np.ndarray
    sizes: np.ndarray

    def at(self, rows: np.ndarray) -> "Counts":
        return Counts(self.values.take(rows, axis=0), self.sizes.take(rows, axis=0))


def difference(ours: Counts, theirs: Counts) -> np.ndarray:
    """Our counts less theirs, with rounding noise and differences too small to see set to zero."""
    rows, sizes = ours.values - theirs.values, ours.sizes + theirs.sizes
    gaps = np.abs(rows)
    rows[gaps <= tolerances.COUNT_NOISE * sizes] = 0
    rows[~largest(gaps > tolerances.COUNT_RESOLUTION * sizes)] = 0
    return rows


def counts_after(graph: Graph, features: np.ndarray, counts: Counts, pairs: np.ndarray) -> Counts:
    """The counts of taking each pair, and then following the policy that has these counts."""
    first = features.take(pairs, axis=0)
    return Counts(first + graph.ahead(counts.values, pairs), np.abs(first) + graph.ahead(counts.sizes, pairs))


def chain(graph: Graph, policy: np.ndarray) -> sparse.csr_array:
    """(states, states) sparse probabilities of the next state."""
    acting = np.flatnonzero(policy >= 0)
    which, target, probability = graph.outcomes(policy[acting])
    return sparse.csr_array((probability, (acting[which], target)), shape=(len(policy), len(policy)))


def trapped(steps: sparse.csr_array, policy: np.ndarray) -> np.ndarray:
    """Marks the states from which the policy's chain has no way to an end."""
    source, target = steps.nonzero()
    return ~leading_to(source, target, policy < 0)


def likeliest_ways(steps: sparse.csr_array, start: int) -> tuple[np.ndarray, np.ndarray]:
    """For each state, how unlikely the likeliest way to it is (minus the log), and the state before it."""
    surprise = steps.copy()
    surprise.data = -np.log(np.minimum(surprise.data, 1))
    return csgraph.dijkstra(surprise, indices=start, return_predecessors=True)


def way_to(parent: np.ndarray, goal: int) -> list[int]:
    way = [goal]
    while (before := parent.item(way[-1])) >= 0:
        way.append(before)
    return way[::-1]


def likeliest_way(steps: sparse.csr_array, start: int, goals: list[np.ndarray]) -> list[int]:
    """The states up to a goal of the first set that the chain can reach. With none, the start alone."""
    distance, parent = likeliest_ways(steps, start)
    reached = (np.flatnonzero(marks & np.isfinite(distance)) for marks in goals)
    return way_to(parent, next((int(some[distance[some].argmin()]) for some in reached if len(some)), start))


def accumulate(graph: Graph, policy: np.ndarray, gains: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Totals (states, n) of the gains (pairs, n), and which states risk never ending at discount 1.

    The totals of such looping states mean nothing.
    """
    ending = policy < 0
    totals = gains.take(policy, axis=0)
    totals[ending] = 0
    if graph.chances is not None:
        return _solve(graph, policy, totals)
    ahead = np.where(ending, np.arange(len(policy)), graph.target[policy])
    factor, steps, longest = graph.discount, 1, graph.largest_instance
    while not (ended := ending[ahead]).all() and factor > 0:
        if graph.discount == 1 and steps >= longest:
            return totals, ~ended
        later = totals.take(ahead, axis=0)
        totals += later if factor == 1 else factor * later
        # Squaring the factor would double its rounding error each time.
        ahead, factor, steps = ahead[ahead], graph.discount ** (2 * steps), 2 * steps
    return totals, np.zeros(len(policy), dtype=bool)


def _solve(graph: Graph, policy: np.ndarray, gains: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    steps = chain(graph, policy)
    looping = np.zeros(len(policy), dtype=bool)
    if graph.discount == 1 and (caught := trapped(steps, policy)).any():
        source, target = steps.nonzero()
        looping = leading_to(source, target, caught)
        steps = chain(graph, np.where(looping, -1, policy))
    return totals_of(graph.discount * steps, gains), looping


def expected_visits(graph: Graph, policy: np.ndarray, run: np.ndarray) -> np.ndarray:
    """For each pair of a run, how often it is expected to be taken (discounted), from the run's start.

    In the states that the run passed, one of its pairs there is drawn. Elsewhere the policy is followed.
    """
    instance = graph.instance_of(graph.source[run[0]])
    first, last = graph.state_bounds[instance : instance + 2]
    passed = graph.source[run] - first
    times = np.bincount(passed, minlength=last - first)
    elsewhere = policy[first:last][(times == 0) & (policy[first:last] >= 0)]
    pairs, shares = np.append(run, elsewhere), np.append(1 / times[passed], np.ones(len(elsewhere)))
    which, target, probability = graph.outcomes(pairs)
    ends = target - first, graph.source[pairs[which]] - first
    arrivals = sparse.csr_array(
        (graph.discount * shares[which] * probability, ends), (len(times), len(times))
    )
    return totals_of(arrivals, np.eye(len(times), 1, -passed[0]))[passed, 0] / times[passed]


def with_sizes(features: np.ndarray) -> np.ndarray:
    return np.hstack([features, np.abs(features)]) if (features < 0).any() else features


def counts_under(graph: Graph, policy: np.ndarray, features: np.ndarray) -> Counts:
    """Each state's counts from the features (pairs, k). A looping state gets those of its loop."""
    gains = with_sizes(features)
    totals, looping = accumulate(graph, policy, gains)
    if looping.any():
        states = np.flatnonzero(looping)
        totals[states] = _loop_gains(graph, policy, states, gains)
    width = features.shape[1]
    return Counts(totals[:, :width], totals[:, -width:])


def _loop_gains(graph: Graph, policy: np.ndarray, states: np.ndarray, gains: np.ndarray) -> np.ndarray:
    """For each looping state, the gains of one round of a loop that it can get caught in."""
    steps = chain(graph, policy)
    source, target = steps.nonzero()
    count, group = csgraph.connected_components(steps, connection="strong")
    closed = np.zeros(count, dtype=bool)
    closed[group[states]] = True
    closed[group[source[group[source] != group[target]]]] = False
    members = np.flatnonzero(closed[group])
    visits = np.ones(len(members)) if graph.chances is None else _visits(steps, members, group[members])
    by_loop = sparse.csr_array((visits, (group[members], policy[members])), shape=(count, len(gains))) @ gains
    nearest = search(target, source, members, len(policy))
    nearest = np.where((nearest < 0) | (nearest == len(policy)), np.arange(len(policy)), nearest)
    for _ in range(graph.largest_instance.bit_length()):
        nearest = nearest[nearest]
    return by_loop[group[nearest[states]]]


def _visits(steps: sparse.csr_array, members: np.ndarray, loop: np.ndarray) -> np.ndarray:
    """Expected visits to each member between two visits to the first member of its loop."""
    first = np.zeros(len(members))
    first[np.unique(loop, return_index=True)[1]] = 1
    return totals_of(sparse.diags_array(1 - first) @ steps[members][:, members].T, first[:, None])[:, 0]
