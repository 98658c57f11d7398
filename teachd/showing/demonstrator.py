"""The observer, and the demonstrator who shows with the observer in mind. All results are logarithms.

    P_observing(h | j) = P_doing(j | h) P(h) / sum over h'          (Ho et al., supplement, Eq. 3)
    P_showing(j | h)   = P_observing(h | j) ^ alpha / sum over j'   (Eq. 6)

A demonstrator picks actions and not their outcomes, so under chance each term of Eq. 6 is also
multiplied by the chance of the route's outcomes.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from teachd.mdp.graph import Graph
from teachd.ragged import run_starts
from teachd.showing.log_space import group_shares, group_sums, shares
from teachd.showing.route_set import RouteSet
from teachd.showing.runs import Runs


def observing(likelihoods: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """(routes, hypotheses) log posteriors by Bayes' rule. Where no hypothesis explains a route, all -inf."""
    return shares(likelihoods + prior, axis=1)


def likelihoods(graph: Graph, policy: np.ndarray, runs: Runs) -> np.ndarray:
    """(runs + steps, hypotheses) the log probability that the policy takes each beginning of each run.

    `Runs.beginnings` says which rows are whose. A run's first row is for no step, and its last for all.
    """
    steps = policy[runs.pairs]
    if graph.chances is not None and len(steps):
        steps += np.log(graph.chances[runs.pairs, runs.states])[:, None]
    padded = np.insert(steps, runs.bounds[:-1], 0, axis=0)
    return np.concatenate([part.cumsum(axis=0) for part in np.split(padded, runs.beginnings[1:-1])])


class Demonstrator(NamedTuple):
    """Someone who picks a whole route for what the observer will conclude from it."""

    graph: Graph
    runs: Runs
    """The routes to choose among."""
    showing: np.ndarray
    """(routes, hypotheses) log P_showing: that the route is picked, when the hypothesis is the true one."""

    @classmethod
    def of(cls, graph: Graph, routes: RouteSet, prior: np.ndarray, alpha: float) -> "Demonstrator":
        # Zero to the power of zero is one.
        merit = alpha * observing(routes.doing, prior) if alpha else np.zeros_like(routes.doing)
        merit += routes.log_chance[:, None]
        return cls(graph, routes.runs, shares(merit, axis=0))

    def likelihoods(self, seen: Runs) -> np.ndarray:
        """Like the function `likelihoods`, for showing: the summed P_showing of the routes that begin so."""
        table = np.full((seen.beginnings[-1], self.showing.shape[1]), -np.inf)
        table[seen.beginnings[:-1]] = 0
        for step, (watched, groups, shown, their_groups) in enumerate(seen.alongside(self.runs), 1):
            masses = group_sums(self.showing[shown], their_groups, groups.max() + 1)
            table[seen.beginnings[watched] + step] = masses[groups]
        return table

    def policy(self) -> np.ndarray:
        """(pairs, hypotheses) showing as log probabilities of single actions, as Ho et al. score people.

        Each route votes for a pair with its probability, times the share of its visits to the state
        that took the pair. In a state that no route visits all actions are alike.
        """
        routes, pairs, share = self._visit_shares()
        count = len(self.graph.source)
        votes = [group_sums(column[routes] + share, pairs, count) for column in self.showing.T.copy()]
        return group_shares(np.column_stack(votes), self.graph.source)

    def _visit_shares(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Three arrays, sorted by pair: a route, a pair that it takes, and the log of that pair's share
        of the route's visits to the pair's state."""
        layout = (np.ones(len(self.runs.pairs), np.float32), self.runs.pairs, self.runs.bounds)
        taken = sparse.csr_array(layout, (len(self.showing), len(self.graph.source)), copy=True)
        taken.sum_duplicates()
        first = run_starts(self.graph.source[taken.indices])
        first[taken.indptr[:-1]] = True
        route_and_state = first.cumsum() - 1
        taken.data = taken.data / np.bincount(route_and_state, taken.data)[route_and_state]
        by_pair = taken.tocsc().tocoo()
        return by_pair.row, by_pair.col, np.log(by_pair.data)
