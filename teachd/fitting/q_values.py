"""The weights that a Q-table's own numbers imply. Its choices only bound them.

An entry that has converged obeys Q(s, a) = w · counts(s, a) + discount · E[max Q(s', ·)]. That is a
linear regression, here by least absolute errors, since many entries have not converged.
"""

import numpy as np

from teachd.fitting.choices import Choices
from teachd.fitting.policies import times_taken
from teachd.mdp.observed import Sightings

# An action that the robot does not prefer is seldom tried, so its entry counts for less.
SELDOM_TRIED = 0.05
ROUNDS = 50
# Values are no returns of these features if the typical error passes this share of a typical step's reward.
LARGEST_ERROR = 0.05
# The table's own weights are believed if they explain at most this share fewer choices than the likeliest.
TOLERATED_SHARE = 0.1


def implied_weights(sightings: list[Sightings]) -> np.ndarray:
    """In the table's own units. NaN for a feature that it says nothing about."""
    rows, targets, trust = map(np.concatenate, zip(*map(_equations, sightings), strict=True))
    unknown = np.full(rows.shape[1] - 1, np.nan)
    if len(rows) <= rows.shape[1] or not targets.any():
        return unknown
    errors = np.ones(len(rows))
    for _ in range(ROUNDS):
        pull = np.sqrt(trust / errors)
        solution = np.linalg.lstsq(rows * pull[:, None], targets * pull)[0]
        errors = np.maximum(np.abs(rows @ solution - targets), 1e-12 * np.abs(targets).max())
    typical_error = np.quantile(errors, 0.5, weights=trust, method="inverted_cdf")
    if typical_error > LARGEST_ERROR * np.average(np.abs(rows[:, :-1] @ solution[:-1]), weights=trust):
        return unknown
    return np.where(rows[:, :-1].any(axis=0), solution[:-1], unknown)


def corrected(likeliest: np.ndarray, implied: np.ndarray, choices: Choices) -> np.ndarray:
    """The likeliest weights with the implied ones put in, unless the robot's choices speak against that.

    Otherwise one half-learned state could decide a trade-off that all the table's numbers contradict.
    """
    implied = implied * choices.scale
    common = np.argmax(choices.frequency * (np.nan_to_num(implied) != 0))
    if not implied[common] * likeliest[common] > 0:
        return likeliest
    weights = np.where(np.isnan(implied), likeliest, implied * likeliest[common] / implied[common])
    choices.plan(weights)
    ours, theirs = (
        np.average(choices.losses(each) == 0, weights=choices.taken) for each in (weights, likeliest)
    )
    return weights if ours >= theirs - TOLERATED_SHARE and (choices.rules @ weights > 0).all() else likeliest


def _equations(seen: Sightings) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Counts and the value ahead, the entry, and its trust. The learner's discount is fitted too."""
    mdp, graph = seen.world.mdp, seen.world.mdp.graph
    worth = np.where(mdp.terminal, 0, np.nan)
    worth[list(seen.policy)] = [seen.values.get(pair, np.nan) for pair in seen.policy.values()]
    pairs = np.array(list(seen.values), dtype=np.intp)
    pairs = pairs[np.isfinite(graph.ahead(worth, pairs) + worth[graph.source[pairs]])]
    times = times_taken(seen)
    trust = np.maximum(times, SELDOM_TRIED * np.bincount(graph.source, times)[graph.source])
    rows = np.column_stack([mdp.features[pairs], graph.ahead(worth, pairs)])
    return rows, np.array([seen.values[pair] for pair in pairs.tolist()]), trust[pairs]
