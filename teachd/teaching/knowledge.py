"""What the ideal learner knows, and the one way in which that changes: the newest evidence wins."""

from typing import NamedTuple

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.constraints import breaks, tidy, touches
from teachd.belief.contradictions import surviving
from teachd.belief.revision import belief_of
from teachd.cache import Cache
from teachd.errors import InputError


class Evidence(NamedTuple):
    """The constraints that one demonstration, answer or statement stands for."""

    rows: np.ndarray
    is_answer: bool = False
    slipped: bool = False
    """The answer had wasted actions, which were left out."""


class Knowledge(NamedTuple):
    rows: np.ndarray
    """Every constraint that stands, newest first. An idle one counts again when a tighter one is dropped."""
    prior: np.ndarray
    """The constraints that no answer can overturn."""
    weights: np.ndarray
    """The robot's."""
    dropped: np.ndarray
    """What the last `learning` gave up."""

    @classmethod
    def of(cls, rows: np.ndarray, prior: np.ndarray, weights: np.ndarray) -> "Knowledge":
        """From a belief's constraints. These have no age, so the true ones rank above the false ones."""
        rows = _first_of_each(tidy(rows))[::-1]
        return cls(rows[np.argsort(false_rows(rows, weights), kind="stable")], tidy(prior), weights, rows[:0])

    def belief(self, seed: int, cache: Cache) -> Belief:
        if belief := belief_of(np.vstack([self.rows, self.prior]), seed, cache):
            return belief
        raise InputError("The belief becomes too thin to tell from no area at all.", "belief")

    def without(self, rows: np.ndarray) -> "Knowledge":
        return self._replace(rows=self.rows[~_among(self.rows, rows)])

    def learning(self, *evidence: Evidence) -> "Knowledge":
        """The knowledge after the evidence, which is given oldest first."""
        if not evidence:
            return self._replace(dropped=self.rows[:0])
        prior, lost = self.prior, self.prior[:0]
        if len(prior) and (told := [one.rows for one in evidence[::-1] if not one.is_answer]):
            lost = self._split([*told, prior])[1]
            overturned = _among(prior, lost)
            prior, lost = prior[~overturned], prior[overturned]
        new = np.vstack([one.rows for one in evidence[::-1]])
        # An answer on the other side of a tie is right, so it adds its side only if that displaces nothing.
        answered = np.repeat(
            [one.is_answer for one in evidence[::-1]], [len(one.rows) for one in evidence[::-1]]
        )
        sides = answered & touches(new, self.weights) & false_rows(new, self.weights)
        rows, dropped = self._split([prior, new[~sides], self.rows, new[sides]])
        dropped = dropped[~_among(dropped, tidy(new[sides])) | _among(dropped, self.rows)]
        return Knowledge(rows, prior, self.weights, _first_of_each(np.vstack([lost, dropped[::-1]])))

    def _split(self, ranked: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """The rows that are kept and those that are dropped, both highest rank first."""
        rows = _first_of_each(tidy(np.vstack(ranked)))
        # What is true of the robot cannot contradict itself, however thin a belief it leaves.
        certain = np.logical_and.accumulate(~false_rows(rows, self.weights)).sum()
        kept = surviving(rows, certain, self.weights)
        return rows[kept], rows[~kept]


def false_rows(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Marks constraints that the robot contradicts: by its weights or by its tie rule."""
    leading = rows[np.arange(len(rows)), (rows != 0).argmax(axis=1)]
    return np.where(touches(rows, weights), leading > 0, breaks(rows, weights, 0))


def _first_of_each(rows: np.ndarray) -> np.ndarray:
    return np.array(list(dict.fromkeys(map(tuple, rows.tolist())))).reshape(-1, rows.shape[1])


def _among(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    known = set(map(tuple, others.tolist()))
    return np.array([row in known for row in map(tuple, rows.tolist())], dtype=bool)
