"""Maximum-likelihood IRL, for a robot that now and then acts at random.

    P(a | s) = (1 - lapse) · softmax(Q(s, ·))[a] + lapse / (the number of actions in s)

Q is the optimal value under the weights, whose length says how sharply the robot chooses. A wrong turn is
put down to the lapse, so it does not pull on the weights, however much it cost.
"""

from typing import NamedTuple

import numpy as np
import scipy

from teachd.errors import DomainError
from teachd.fitting.choices import Choices

# Keeps the weights finite when they explain every choice.
RIDGE = 1e-4
# Weights stay this far inside each rule, so that no loop is free.
RULE_MARGIN = 0.01
LAPSE_LOG_ODDS = (-14.0, 2.0)
USUAL_LAPSE_LOG_ODDS = -3.0
# A sharp robot with lapses and a vague one without are separate peaks of the likelihood.
SHARPENINGS = (1, 5)
MOST_PLANS = 60


class _Peak(NamedTuple):
    cost: float
    parameters: np.ndarray
    """The weights, then the log odds of a lapse."""


def likeliest_weights(choices: Choices) -> np.ndarray:
    # Without lapses every choice pulls on the weights, which leads to the right region from afar.
    start = np.append(-np.ones(len(choices.scale)), -np.inf)
    choices.plan(start[:-1])
    weights = _climb(choices, start).parameters[:-1]
    if not choices.losses(weights)[choices.taken > 0].any():
        return weights
    starts = (np.append(factor * weights, USUAL_LAPSE_LOG_ODDS) for factor in SHARPENINGS)
    peaks = [_climb(choices, start) for start in starts]
    return min(peaks, key=lambda peak: peak.cost).parameters[:-1]


def _climb(choices: Choices, parameters: np.ndarray) -> _Peak:
    """Maximise on the lines known so far, plan at the peak, and go on until a plan brings no news."""
    for _ in range(MOST_PLANS):
        peak = _maximise(choices, parameters)
        parameters = peak.parameters
        if not choices.plan(parameters[:-1]):
            break
    if (choices.rules @ parameters[:-1] <= 0).any():
        raise DomainError("No weights obey the prior and leave no loop that pays for ever.", "prior")
    return peak


def _maximise(choices: Choices, start: np.ndarray) -> _Peak:
    """A start whose lapse has the log odds -inf keeps it so."""
    free = len(start) if np.isfinite(start[-1]) else len(start) - 1

    def cost(some: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = negative_log_likelihood(choices, np.append(some, start[free:]))
        return value, gradient[:free]

    rules = np.pad(choices.rules, ((0, 0), (0, 1)))[:, :free]
    found = scipy.optimize.minimize(
        cost,
        start[:free],
        jac=True,
        method="SLSQP",
        bounds=[*[(None, None)] * (len(start) - 1), LAPSE_LOG_ODDS][:free],
        constraints={"type": "ineq", "fun": lambda some: rules @ some - RULE_MARGIN, "jac": lambda _: rules},
        options={"ftol": 1e-5, "maxiter": 200},
    )
    return _Peak(found.fun, np.append(found.x, start[free:]))


def negative_log_likelihood(choices: Choices, parameters: np.ndarray) -> tuple[float, np.ndarray]:
    """With the ridge, and its gradient by the weights and the lapse's log odds."""
    weights, log_odds = parameters[:-1], parameters[-1]
    first, state, taken = choices.first_option, choices.state, choices.taken
    lines = choices.best_lines(weights)
    values = lines @ weights
    values -= np.maximum.reduceat(values, first)[state]
    log_softmax = values - np.log(np.add.reduceat(np.exp(values), first))[state]
    on_purpose = log_softmax + scipy.special.log_expit(-log_odds)
    by_lapse = scipy.special.log_expit(log_odds) - np.log(np.bincount(state))[state]
    log_chance = np.logaddexp(on_purpose, by_lapse)
    meant = taken * np.exp(on_purpose - log_chance)
    expected = np.add.reduceat(meant, first)[state] * np.exp(log_softmax)
    by_log_odds = taken.sum() * scipy.special.expit(-log_odds) - meant.sum()
    gradient = np.append((expected - meant) @ lines + RIDGE * weights, -by_log_odds)
    return RIDGE * weights @ weights / 2 - taken @ log_chance, gradient
