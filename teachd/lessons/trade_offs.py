"""The few constraints that a lesson is about, picked from many by whom they rule out."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from teachd.belief.constraints import breaks, tidy, touches
from teachd.learners.choices import Choices
from teachd.learners.population import margins
from teachd.teaching.knowledge import false_rows

GUESSES = 4_096
# A guess is off by a factor whose log has a deviation between these. Nobody learns anything finer.
FINEST, WIDEST = 0.04, 2.0
# A constraint is worth teaching if it alone rules out this share of one feature's guesses, for no effort.
LEAST_SHARE = 0.008
# One that alone rules out this share is worth any effort.
AMPLE_SHARE = 0.06
# A route of this many actions is twice the effort of the shortest.
DOUBLING_ACTIONS = 15
MOST_ROWS, MOST_DOUBTERS = 600, 96


class TradeOffs(NamedTuple):
    rows: np.ndarray
    doubters: np.ndarray
    """(trade-offs, doubters, features) weights that break the one trade-off and obey the others."""

    def failing(self, choices: Choices) -> np.ndarray:
        """For each trade-off, the share of its doubters who would answer wrongly."""
        passed = choices.passed_by(self.doubters.reshape(-1, self.rows.shape[1]))
        return 1 - passed.reshape(self.doubters.shape[:2]).mean(axis=1)

    def refuted(self, choices: Choices, taken: int) -> np.ndarray:
        """(trade-offs, doubters) whether they would prefer another route to the one shown."""
        return (self.doubters @ (choices.missed - choices.missed[taken]).T < 0).any(axis=2)


def effort(actions: np.ndarray) -> np.ndarray:
    """What a step of so many actions takes out of a learner. One with none counts 1."""
    return 1 + actions / DOUBLING_ACTIONS


def guesses_at(weights: np.ndarray, belief: np.ndarray) -> np.ndarray:
    """Weights that are off in a feature or two, by any amount, yet obey what is true in the belief."""
    factors, offsets = _errors(len(weights))
    guesses = np.where(weights == 0, offsets * np.abs(weights).mean(), weights * factors)
    return guesses[~breaks(belief[~false_rows(belief, weights)], guesses).any(axis=0)]


@lru_cache
def _errors(width: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    sizes = rng.permutation(np.geomspace(FINEST, WIDEST, GUESSES))[:, None]
    # Among many features, a guess that is off in all of them is ruled out by any few constraints.
    off = rng.random((GUESSES, width)) < 1 / width
    off[np.arange(GUESSES), np.arange(GUESSES) % width] = True
    offsets = rng.standard_normal(off.shape) * np.where(off, sizes, FINEST / 4)
    return np.exp(offsets) * np.where(off & (rng.random(off.shape) < 0.1 * sizes), -1, 1), offsets


def covering(rows: np.ndarray, lengths: np.ndarray, weights: np.ndarray, guesses: np.ndarray) -> np.ndarray:
    """The places of a few rows that rule out nearly every guess that any does, for little effort.

    `lengths` has the shortest route that shows each row. A tie is left out, as both its sides are right.
    """
    places = _manageable(rows, lengths, weights)
    outside, costs = (rows[places] @ guesses.T < 0).astype(np.float32), effort(lengths[places])
    least = np.minimum(LEAST_SHARE * costs**2, AMPLE_SHARE) * GUESSES / len(weights)
    left, chosen = np.ones(len(guesses), dtype=np.float32), list[int]()
    while len(places) and len(chosen) < max(6, 2 * len(weights)):
        news = outside @ left
        if not (worth := np.where(news >= least, news / np.sqrt(costs), 0)).any():
            break
        chosen.append(int(worth.argmax()))
        left *= 1 - outside[chosen[-1]]
    for one in list(chosen):
        if outside[one] @ (outside[chosen].sum(axis=0) == 1) < least[one]:
            chosen.remove(one)
    return places[chosen]


def _manageable(rows: np.ndarray, lengths: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The places of the untied rows or, of too many, the tightest and the shortest."""
    places = np.flatnonzero(~touches(rows, weights))
    tightest = np.argsort(margins(rows[places], weights[None])[:, 0], kind="stable")[: MOST_ROWS // 2]
    shortest = np.argsort(lengths[places], kind="stable")[: MOST_ROWS // 2]
    return places if len(places) <= MOST_ROWS else places[np.union1d(tightest, shortest)]


def trade_offs_in(scenes: list[Choices], weights: np.ndarray, guesses: np.ndarray) -> TradeOffs:
    """Those with the fewest features come first, then those that the most guesses break."""
    rows = np.vstack([weights[None][:0], *(one.missed[~one.right] for one in scenes)])
    lengths = np.repeat([one.lengths[0] for one in scenes], [np.count_nonzero(~one.right) for one in scenes])
    rows = tidy(rows[covering(rows, lengths, weights, guesses)])
    outside = rows @ guesses.T < 0
    alone = outside & (outside.sum(axis=0) == 1)
    order = np.lexsort((-outside.sum(axis=1), np.count_nonzero(rows, axis=1)))
    doubters = [guesses[np.resize(np.flatnonzero(marks), MOST_DOUBTERS)] for marks in alone[order]]
    return TradeOffs(rows[order], np.array(doubters).reshape(len(rows), MOST_DOUBTERS, len(weights)))
