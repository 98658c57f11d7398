"""How a planner who only does the task picks actions.

A policy here is (pairs, hypotheses) log probabilities. `source` is each pair's state, rising, and
a pair's advantage is Q*(s, a) - V*(s): 0 for the best actions, minus infinity where none may be taken.
"""

import numpy as np

from teachd.showing.log_space import group_shares, log_of


def softmax(advantages: np.ndarray, source: np.ndarray, temperature: float) -> np.ndarray:
    """In proportion to exp(Q* / temperature)."""
    with np.errstate(over="ignore"):
        return group_shares(advantages / temperature, source)


def epsilon_greedy(advantages: np.ndarray, source: np.ndarray, epsilon: float) -> np.ndarray:
    """The best actions share 1 - epsilon evenly, and all actions share epsilon."""
    greedy = group_shares(np.where(advantages == 0, 0, -np.inf), source)
    at_random = group_shares(np.zeros((len(source), 1)), source)
    return np.logaddexp(log_of(1 - epsilon) + greedy, log_of(epsilon) + at_random)
