"""Instances as arrays. Many instances lie side by side, so that one operation plans them all.

States are numbered through all instances, and so are pairs of a state and an action on offer there.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from teachd.ragged import bounds_of, spans


@dataclass(frozen=True)
class Graph:
    state_bounds: np.ndarray
    """(instances + 1,) where each instance's states begin."""
    pair_bounds: np.ndarray
    """(instances + 1,) where each instance's pairs begin."""
    source: np.ndarray
    """(pairs,) each pair's state, rising."""
    target: np.ndarray
    """The next state of each pair or, under chance, of each of their outcomes."""
    chances: sparse.csr_array | None
    """(pairs, states) probabilities, or None when every action has one outcome."""
    discount: float

    @property
    def state_count(self) -> int:
        return int(self.state_bounds[-1])

    @property
    def largest_instance(self) -> int:
        return int(np.diff(self.state_bounds).max())

    def instance_of(self, states: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.state_bounds, states, side="right") - 1

    def outcomes(self, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each outcome of the pairs: the pair's place in `pairs`, the next state, its probability."""
        if self.chances is None:
            return np.arange(len(pairs)), self.target[pairs], np.ones(len(pairs))
        which, outcome = spans(self.chances.indptr, pairs)
        return which, self.target[outcome], self.chances.data[outcome]

    def ahead(self, values: np.ndarray, pairs: np.ndarray | None = None) -> np.ndarray:
        """The discounted expectation of the states' values after each pair."""
        if self.chances is None:
            after = values.take(self.target if pairs is None else self.target[pairs], axis=0)
        else:
            after = (self.chances if pairs is None else self.chances[pairs]) @ values
        return after if self.discount == 1 else self.discount * after

    def keeping(self, pairs: np.ndarray) -> "Graph":
        """The same states with only these pairs (rising)."""
        chances = None if self.chances is None else self.chances[pairs]
        target = self.target[pairs] if chances is None else chances.indices.astype(np.intp)
        pair_bounds = pairs.searchsorted(self.pair_bounds)
        return Graph(self.state_bounds, pair_bounds, self.source[pairs], target, chances, self.discount)

    def copies(self, instances: np.ndarray) -> "Copies":
        """A graph of these instances, repeats allowed."""
        state_counts = np.diff(self.state_bounds)[instances]
        state_bounds = bounds_of(state_counts)
        pair_bounds = bounds_of(np.diff(self.pair_bounds)[instances])
        copy_of_state, states = spans(self.state_bounds, instances)
        copy_of_pair, pairs = spans(self.pair_bounds, instances)
        shift = (state_bounds[:-1] - self.state_bounds[instances])[copy_of_pair]
        if self.chances is None:
            target, chances = self.target[pairs] + shift, None
        else:
            which, target, probability = self.outcomes(pairs)
            target += shift[which]
            layout = (probability, target, bounds_of(np.diff(self.chances.indptr)[pairs]))
            chances = sparse.csr_array(layout, shape=(len(pairs), len(states)))
        graph = Graph(state_bounds, pair_bounds, self.source[pairs] + shift, target, chances, self.discount)
        pair_shift = (pair_bounds[:-1] - self.pair_bounds[instances])[copy_of_state]
        return Copies(graph, states, pairs, copy_of_state, pair_shift)


class Copies(NamedTuple):
    graph: Graph
    states: np.ndarray
    """The original of each state."""
    pairs: np.ndarray
    """The original of each pair."""
    copy_of_state: np.ndarray
    pair_shift: np.ndarray

    def policy(self, original: np.ndarray) -> np.ndarray:
        chosen = original[self.states]
        return np.where(chosen < 0, -1, chosen + self.pair_shift)


@dataclass(frozen=True)
class Mdp:
    graph: Graph
    first_pair: np.ndarray
    """(states + 1,) where each state's pairs begin. A terminal state has none."""
    action: np.ndarray
    """(pairs,) an index into the world's action names."""
    features: np.ndarray
    """(pairs, features) expected counts."""
    terminal: np.ndarray

    @classmethod
    def of(
        cls,
        state_bounds: np.ndarray,
        terminal: np.ndarray,
        source: np.ndarray,
        action: np.ndarray,
        features: np.ndarray,
        chances: sparse.csr_array,
        discount: float,
    ) -> "Mdp":
        chances.sum_duplicates()
        chances.eliminate_zeros()
        first_pair = bounds_of(np.bincount(source, minlength=len(terminal)))
        by_chance = chances if chances.nnz > len(source) else None
        target = chances.indices.astype(np.intp)
        graph = Graph(state_bounds, first_pair[state_bounds], source, target, by_chance, discount)
        return cls(graph, first_pair, action, features, terminal)
