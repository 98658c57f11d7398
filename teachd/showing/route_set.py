"""The routes that a demonstrator chooses among.

They reach a goal within `max_length` actions, loops allowed, and some hypothesis gives them more
than `min_probability`. All beginnings grow a step at a time. One is dropped as soon as it is too
unlikely, since no step makes it likelier, or too far from a goal to arrive in time.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from teachd import limits
from teachd.errors import InputError
from teachd.ragged import bounds_of, sorted_set, spans
from teachd.showing.log_space import log_of
from teachd.showing.runs import Runs
from teachd.showing.valued_scenario import ValuedScenario

# A step's own bookkeeping takes about as much memory as this many hypotheses do.
LEAST_WIDTH = 8


class RouteSet(NamedTuple):
    runs: Runs
    """Shortest first."""
    doing: np.ndarray
    """(routes, hypotheses) log P_doing."""
    log_chance: np.ndarray
    """(routes,) the log probability of the route's outcomes, given its actions. `doing` includes it."""


class _Level(NamedTuple):
    """All beginnings of one length, each held as its last step."""

    parent: np.ndarray
    """Where the same beginning, one step shorter, stands in the level before."""
    pairs: np.ndarray
    states: np.ndarray
    ended: np.ndarray
    """The places of the beginnings that are whole routes."""


def route_set(
    valued: ValuedScenario, policy: np.ndarray, max_length: int, min_probability: float
) -> RouteSet:
    levels, finished, steps = [], [], 0
    for level, doing, log_chance in _grow(valued, policy, max_length, float(log_of(min_probability))):
        levels.append(level)
        finished.append((doing, log_chance))
        _check_size(steps := steps + len(level.ended) * len(levels), len(levels))
    if not steps:
        raise InputError(
            f"No route of up to {max_length} actions is likelier than {min_probability:g} under any "
            "hypothesis. Lower `min_probability` or raise `max_length`.",
            "min_probability",
        )
    return RouteSet(_traced(levels), *map(np.concatenate, zip(*finished, strict=True)))


def _grow(
    valued: ValuedScenario, policy: np.ndarray, max_length: int, floor: float
) -> Iterator[tuple[_Level, np.ndarray, np.ndarray]]:
    """Each level, with the `doing` and `log_chance` of the routes that end in it."""
    last, terminal = min(max_length, valued.horizon or max_length), valued.world.mdp.terminal
    distance = np.zeros(len(terminal)) if last == valued.horizon else _distances(valued, max_length)
    states, doing, log_chance = np.array([valued.start]), np.zeros((1, policy.shape[1])), np.zeros(1)
    cells = 0
    for length in range(1, last + 1):
        parent, pairs, states, chance = _next_steps(valued, states, distance, last - length, length)
        _check_size(cells := cells + len(pairs) * max(policy.shape[1], LEAST_WIDTH), length)
        doing = doing.take(parent, axis=0) + policy.take(pairs, axis=0) + chance[:, None]
        likely = np.flatnonzero((doing > floor).any(axis=1))
        doing, log_chance, states = (
            doing.take(likely, axis=0),
            (log_chance[parent] + chance)[likely],
            states[likely],
        )
        ended = np.flatnonzero(terminal[states] | (length == valued.horizon))
        yield _Level(parent[likely], pairs[likely], states, ended), doing[ended], log_chance[ended]


def _distances(valued: ValuedScenario, max_length: int) -> np.ndarray:
    """The fewest actions from each state to a goal, if chance is kind."""
    graph = valued.world.mdp.graph
    pairs, target, _ = graph.outcomes(np.arange(len(graph.source)))
    back = sparse.csr_array((np.ones(len(pairs)), (target, graph.source[pairs])), (graph.state_count,) * 2)
    goals = np.flatnonzero(valued.world.mdp.terminal)
    distance = csgraph.dijkstra(back, indices=goals, unweighted=True, min_only=True)
    if np.isinf(shortest := distance[valued.start]) and valued.horizon is None:
        raise InputError(
            "No goal is within reach, so no route ends. Give the domain a `horizon`.", "scenario"
        )
    if shortest > max_length:
        needed = min(shortest, valued.horizon or shortest)
        raise InputError(f"The shortest route has {needed:.0f} actions. Raise `max_length`.", "max_length")
    return distance


def _next_steps(
    valued: ValuedScenario, states: np.ndarray, distance: np.ndarray, left: int, length: int
) -> tuple[np.ndarray, ...]:
    """Every step from `states` after which a goal is at most `left` actions away.

    Returns each step's place in `states`, its pair, its next state and the log chance of that state.
    """
    occupied = sorted_set(states)
    place = occupied.searchsorted(states)
    owner, pairs = spans(valued.world.mdp.first_pair, occupied)
    which, target, probability = valued.world.mdp.graph.outcomes(pairs)
    kept = np.flatnonzero(distance[target] <= left)
    counts = np.bincount(owner[which[kept]], minlength=len(occupied))
    _check_size(counts[place].sum() * LEAST_WIDTH, length)
    parent, step = spans(bounds_of(counts), place)
    return parent, pairs[which[kept]][step], target[kept][step], np.log(probability[kept])[step]


def _check_size(cells: int, length: int) -> None:
    if cells > limits.SHOWING_CELLS:
        raise InputError(
            f"There are too many routes: at action {length} they pass the limit of "
            f"{limits.SHOWING_CELLS:,} cells. Lower `max_length` or raise `min_probability`.",
            "max_length",
        )


def _traced(levels: list[_Level]) -> Runs:
    """Follow the whole routes back from their ends, the longest setting out first."""
    bounds = bounds_of(np.repeat(np.arange(1, len(levels) + 1), [len(level.ended) for level in levels]))
    pairs, states = np.empty((2, bounds[-1]), dtype=np.int32)
    places = np.zeros(0, dtype=np.intp)
    for step, level in reversed(list(enumerate(levels))):
        places = np.concatenate([level.ended, places])
        flat = bounds[len(bounds) - 1 - len(places) : -1] + step
        pairs[flat], states[flat], places = level.pairs[places], level.states[places], level.parent[places]
    return Runs(bounds, pairs, states)
