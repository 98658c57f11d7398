"""The people that the model tells apart: a few temperaments, each with many possible weights.

How someone chooses a route r, for weights w, a typical route's counts t and its length l:

    logit(r) = care * w . counts(r) / (noise * |w| . t) + lure * boons(r) - effort * length(r) / l
               + imitation * familiarity(r)

Each action of the chosen route may then go wrong, with chance slip * clumsiness.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from cachetools import LRUCache
from scipy import special

from teachd.cache import digest
from teachd.learners.choices import Choices
from teachd.learners.impression import Impression, impression_of
from teachd.mdp.domain import Domain

T = TypeVar("T")


@dataclass(frozen=True)
class Parameters:
    """teachd/schemas/learners.py says what each means, and holds the defaults."""

    goal_worth: float
    spread: float
    hunch: float
    uptake: float
    forgetting: float
    noise: float
    slip: float
    effort: float
    lure: float
    imitation: float
    emphasis: dict[str, float] = field(default_factory=dict)


class Temperament(NamedTuple):
    """A kind of person. Their answers show which they are."""

    share: float
    care: float
    """How finely they tell rewards apart, against the ordinary."""
    clumsiness: float
    overlooking: float
    """The chance that a demonstration passes them by."""
    forgetfulness: float
    """Their odds of forgetting, against the ordinary."""


TEMPERAMENTS = {
    "careless": Temperament(0.30, 0.5, 2, 0.1, 2),
    "ordinary": Temperament(0.55, 1, 1, 0.05, 1),
    "precise": Temperament(0.10, 500, 0.2, 0.1, 0.1),
    "precise but forgetful": Temperament(0.05, 500, 0.2, 0.2, 3),
}
SHARES, CARE, CLUMSINESS, OVERLOOKING, FORGETFULNESS = np.array(list(TEMPERAMENTS.values())).T[:, :, None]
PRECISE = list(TEMPERAMENTS).index("precise")

# Weights drawn from what people expect, and weights near the robot's, which few hold before teaching.
EXPECTED, NEAR, NEAR_SHARE = 512, 256, 0.03
NEARNESS = np.geomspace(0.015, 1, NEAR)[:, None]
# A sign that the domain's `expectations` state is held by this share of people.
STATED_SIGN = 0.9
# People tell routes apart this much better when they watch than when they plan.
WATCHING = 4.0
# Finding one's way into a scene can go wrong as this many actions can.
ORIENTING_ACTIONS = 3
# After a slip, this share of answers still land on one of the routes weighed.
LUCK = 0.5
# How sharply the starting belief's constraints hold, and the least likelihood of anything seen.
CERTAINTY, LEAST_LOG = 200.0, -40.0
# How quickly a route stops looking like one that was shown, as their counts part.
DISTINCTNESS = 1.6
# What a request keeps of its scenes, at up to 0.3 MB each.
KEPT_ARRAYS = 500


class Responses(NamedTuple):
    """What each kind of person does in one scene. The last two axes are temperament and weights."""

    routes: np.ndarray
    """The chance of answering with each route."""
    right: np.ndarray
    astray: np.ndarray
    """The chance of none of the routes."""


@dataclass(frozen=True)
class Population:
    key: str
    parameters: Parameters
    impression: Impression
    weights: np.ndarray
    """(weights, features) scaled so that a typical route's terms add up to 1."""
    prior: np.ndarray
    """(weights,) their chances before any teaching."""
    _kept: LRUCache[Hashable, Any] = field(default_factory=lambda: LRUCache(KEPT_ARRAYS))

    @classmethod
    def of(cls, domain: Domain, belief: np.ndarray, parameters: Parameters) -> "Population":
        """For people who start with these constraints."""
        impression = impression_of(domain)
        expected = _expected_weights(domain, impression, belief, parameters)
        weights = np.vstack([expected, _near_weights(domain.weights, impression)])
        weights /= (np.abs(weights) @ impression.counts)[:, None]
        near = NEARNESS[:, 0] ** 1.5
        prior = np.append(np.full(EXPECTED, (1 - NEAR_SHARE) / EXPECTED), NEAR_SHARE * near / near.sum())
        doubts = np.minimum(margins(belief, weights), 0).min(axis=0, initial=0)
        prior = special.softmax(np.log(prior) + CERTAINTY * doubts)
        return cls(digest(domain, belief, parameters), parameters, impression, weights, prior)

    @cached_property
    def forgetting(self) -> np.ndarray:
        odds = FORGETFULNESS * self.parameters.forgetting
        return odds / (odds + 1 - self.parameters.forgetting)

    def responses(self, choices: Choices, seen: np.ndarray) -> Responses:
        """`seen` has the counts of the routes that were shown, the latest first."""
        return self._keeping((choices.key, seen.tobytes()), lambda: self._respond(choices, seen))

    def _keeping(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The shared cache's keys would cost a fit more than they save."""
        if (found := self._kept.get(key)) is None:
            found = self._kept[key] = compute()
        return found

    def _respond(self, choices: Choices, seen: np.ndarray) -> Responses:
        known, familiarity = self.parameters, self._familiarity(choices, seen)
        pull = np.exp((known.imitation * (familiarity - familiarity.max())).clip(LEAST_LOG))
        chosen = self._keeping(choices.key, lambda: self._odds_of(choices)) * pull[:, None, None]
        chosen *= 1 / chosen.sum(axis=0)
        actions = choices.lengths + ORIENTING_ACTIONS
        chosen *= (1 - known.slip * CLUMSINESS).clip(0) ** actions[:, None, None]
        slipped = (1 - chosen.sum(axis=0)).clip(np.exp(LEAST_LOG))
        chosen += slipped * (LUCK / len(chosen))
        return Responses(chosen, chosen[choices.right].sum(axis=0), slipped * (1 - LUCK))

    def _odds_of(self, choices: Choices) -> np.ndarray:
        """Each route's, before imitation. Their floor keeps clear of subnormal numbers, which are slow."""
        known, typical = self.parameters, self.impression
        boons = (np.abs(choices.counts - choices.missed) / typical.amounts).clip(max=1) @ typical.boons
        leaning = known.lure * boons - known.effort * choices.lengths / typical.length
        logits = self._merits(choices) + leaning[:, None, None]
        return np.exp((logits - logits.max(axis=0)).clip(LEAST_LOG))

    def _familiarity(self, choices: Choices, seen: np.ndarray) -> np.ndarray:
        """From 0 to 1, how like each route is to those shown. The first few of a feature count the most."""
        relative = np.vstack([choices.counts - choices.missed, seen]) / self.impression.usual
        routes, shown = np.split(np.sign(relative) * np.sqrt(np.abs(relative)), [len(choices.missed)])
        likeness = np.exp(-DISTINCTNESS * np.abs(routes[:, None] - shown).sum(axis=2))
        return 1 - np.exp(-likeness @ (1 - self.parameters.forgetting) ** np.arange(len(shown)))

    def support(self, choices: Choices, taken: int | None = None) -> np.ndarray:
        """(temperaments, weights) how well the robot's taking this route fits, as far as it is taken in.

        With no route given, any of the right ones may have been shown.
        """
        return self._keeping((choices.key, taken), lambda: self._support(choices, taken))

    def _support(self, choices: Choices, taken: int | None) -> np.ndarray:
        merits = WATCHING * self._merits(choices)
        merits -= merits.max(axis=0)
        shown = merits[choices.right].max(axis=0) if taken is None else merits[taken]
        return self._taken_in(shown - np.log(np.exp(merits.clip(LEAST_LOG)).sum(axis=0)))

    def support_of_statement(self, row: np.ndarray) -> np.ndarray:
        margin = margins(row[None], self.weights).sum(axis=0)
        return self._taken_in(special.log_expit(WATCHING * CARE * margin / self.parameters.noise))

    def _taken_in(self, log_likelihoods: np.ndarray) -> np.ndarray:
        return np.exp((self.parameters.uptake * log_likelihoods).clip(LEAST_LOG))

    def _merits(self, choices: Choices) -> np.ndarray:
        return (choices.missed @ self.weights.T)[:, None] * (-CARE / self.parameters.noise)


def margins(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(rows, weights) how far inside each constraint the weights lie, from -1 to 1."""
    return rows @ weights.T / (np.abs(rows) @ np.abs(weights).T).clip(np.finfo(float).tiny)


def _expected_weights(
    domain: Domain, impression: Impression, belief: np.ndarray, parameters: Parameters
) -> np.ndarray:
    offsets, turns = _draws(len(domain.weights))
    sizes = impression.sizes * np.where(impression.endings, parameters.goal_worth, 1)
    stated = np.array(domain.spec.get("expectations", 0 * sizes), dtype=float)
    if (given := stated != 0).any():
        sizes *= np.exp(np.log(np.abs(stated[given]) / sizes[given]).mean())
        sizes[given] = np.abs(stated[given])
    sizes *= [parameters.emphasis.get(feature, 1) for feature in domain.features]
    # A soft edge makes the signs follow `hunch` smoothly, which fitting needs.
    turned = np.tanh((np.where(given, STATED_SIGN, parameters.hunch) - turns) / 0.02)
    signs = turned * np.where(np.where(given, stated, domain.weights) > 0, 1, -1)
    known = np.sign(belief[np.count_nonzero(belief, axis=1) == 1].sum(axis=0))
    return np.where(known, known, signs) * sizes * np.exp(parameters.spread * offsets[:EXPECTED])


def _near_weights(weights: np.ndarray, impression: Impression) -> np.ndarray:
    offsets = _draws(len(weights))[0][EXPECTED:] * NEARNESS
    unit = np.abs(weights) @ impression.counts / (impression.sizes @ impression.counts)
    return np.where(weights == 0, offsets * impression.sizes * unit, weights * np.exp(offsets))


@lru_cache
def _draws(width: int) -> tuple[np.ndarray, np.ndarray]:
    """Evenly spread offsets, normal with heavier tails, and uniform numbers that decide the signs."""
    # Multiples of the square roots of primes fill the cube evenly, with no random generator to change.
    primes = np.array([n for n in range(2, 140) if all(n % d for d in range(2, n))][: 2 * width])
    uniform = np.arange(1, EXPECTED + NEAR + 1)[:, None] * np.sqrt(primes) % 1
    return special.stdtrit(6, uniform[:, :width].clip(1e-3, 1 - 1e-3)), uniform[:EXPECTED, width:]
