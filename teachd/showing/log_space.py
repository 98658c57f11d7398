"""Sums and shares of probabilities held as logarithms. Zero is minus infinity."""

import numpy as np

from teachd.ragged import run_starts


def _finite(logs: np.ndarray) -> np.ndarray:
    """With -inf as 0, so that subtracting the result never gives nan."""
    return np.where(np.isneginf(logs), 0, logs)


def log_of(probabilities: np.ndarray | float) -> np.ndarray:
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def group_sums(logs: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """(count, ...) the log of the sum of each group's rows. `groups` gives each row's group, rising."""
    sums = np.full((count, *logs.shape[1:]), -np.inf)
    first = np.flatnonzero(run_starts(groups))
    largest = _finite(np.maximum.reduceat(logs, first))
    scaled = np.exp(logs - np.repeat(largest, np.diff(first, append=len(logs)), axis=0))
    sums[groups[first]] = largest + log_of(np.add.reduceat(scaled, first))
    return sums


def group_shares(logs: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The log of each row's share of its group. In a group that sums to zero the shares are equal."""
    count = groups.max(initial=0) + 1
    sums = group_sums(logs, groups, count)[groups]
    return np.where(np.isneginf(sums), -np.log(np.bincount(groups)[groups, None]), logs - _finite(sums))


def shares(logs: np.ndarray, axis: int) -> np.ndarray:
    """Logs that are shifted so that their probabilities sum to 1 along the axis, unless all are zero."""
    scaled = logs - _finite(logs.max(axis=axis, keepdims=True))
    scaled -= _finite(log_of(np.exp(scaled).sum(axis=axis, keepdims=True)))
    return scaled
