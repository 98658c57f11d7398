"""Many routes from one start, as flat lists of steps."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from teachd.mdp.routes import Route
from teachd.ragged import bounds_of, sorted_set


class Runs(NamedTuple):
    bounds: np.ndarray
    """(runs + 1,) where each run's steps begin."""
    pairs: np.ndarray
    """(steps,) the state and action of each step."""
    states: np.ndarray
    """(steps,) the state that each step leads to."""

    @classmethod
    def of(cls, routes: list[Route]) -> "Runs":
        return cls(
            bounds_of(np.array([len(route.pairs) for route in routes])),
            np.array([pair for route in routes for pair in route.pairs], dtype=np.intp),
            np.array([state for route in routes for state in route.states[1:]], dtype=np.intp),
        )

    @property
    def beginnings(self) -> np.ndarray:
        """(runs + 1,) where each run's rows start in a table of beginnings. A run of n steps has n + 1."""
        return self.bounds + np.arange(len(self.bounds))

    def route(self, index: int, start: int) -> Route:
        steps = slice(*self.bounds[index : index + 2])
        return Route([start, *self.states[steps].tolist()], self.pairs[steps].tolist())

    def alongside(self, others: "Runs") -> Iterator[tuple[np.ndarray, ...]]:
        """Group the runs that have gone the same way, after one step, after two, and so on.

        Each time it yields four arrays: the numbers of this object's runs that are still going, their
        groups, the numbers of the `others` that belong to one of those groups, and their groups (rising).
        """
        width = int(max(self.states.max(initial=0), others.states.max())) + 1
        own, theirs = np.arange(len(self.bounds) - 1), np.arange(len(others.bounds) - 1)
        own_groups, their_groups = np.zeros_like(own), np.zeros_like(theirs)
        for step in count():
            own, own_groups, own_moves = self._moves(own, own_groups, step, width)
            theirs, their_groups, their_moves = others._moves(theirs, their_groups, step, width)
            if not (len(own) and len(theirs)):
                return
            # Numbering the moves first keeps a key of group and move within 64 bits.
            moves = sorted_set(own_moves)
            own_keys = own_groups * len(moves) + moves.searchsorted(own_moves)
            their_keys = their_groups * len(moves) + moves.searchsorted(their_moves)
            keys = sorted_set(own_keys)
            along = np.flatnonzero(np.isin(their_moves, moves) & np.isin(their_keys, keys))
            along = along[np.argsort(their_keys[along], kind="stable")]
            theirs = theirs[along]
            own_groups, their_groups = keys.searchsorted(own_keys), keys.searchsorted(their_keys[along])
            yield own, own_groups, theirs, their_groups

    def _moves(self, runs: np.ndarray, groups: np.ndarray, step: int, width: int) -> tuple[np.ndarray, ...]:
        """The runs that are long enough to have this step, their groups, and each one's step as a number."""
        going = self.bounds[runs] + step < self.bounds[runs + 1]
        flat = self.bounds[runs[going]] + step
        return runs[going], groups[going], self.pairs[flat].astype(np.intp) * width + self.states[flat]
