"""A policy's states as evidence. A learned policy is good where it goes, and arbitrary elsewhere."""

from dataclasses import replace

import numpy as np
import scipy
from scipy import sparse

from teachd.mdp.chains import chain, trapped
from teachd.mdp.observed import Sightings

# Keeps the visits of a policy that may go round for long within bounds.
STAYING = 0.99
# A random policy arrives from a few states too, and looks good on those.
LEAST_ARRIVING = 0.25


def _as_array(seen: Sightings) -> np.ndarray:
    policy = np.full(seen.world.mdp.graph.state_count, -1)
    policy[list(seen.policy)] = list(seen.policy.values())
    return policy


def _arriving(seen: Sightings) -> np.ndarray:
    """Marks the states from which the policy's own choices can lead to the end."""
    mdp, policy = seen.world.mdp, _as_array(seen)
    return (policy >= 0) & ~trapped(chain(mdp.graph, policy), np.where(mdp.terminal, -1, 0))


def learned_part(sightings: list[Sightings]) -> list[Sightings]:
    """Without the states from which the policy never arrives, unless it has learned next to nothing."""
    marks = [_arriving(seen) for seen in sightings]
    from_starts = [
        arrives[start] for arrives, seen in zip(marks, sightings, strict=True) for start in seen.policy_starts
    ]
    enough = sum(map(np.sum, marks)) >= LEAST_ARRIVING * sum(len(seen.policy) for seen in sightings)
    if not (enough or 2 * sum(from_starts) > len(from_starts)):
        return sightings
    return [
        replace(seen, policy={state: pair for state, pair in seen.policy.items() if arrives[state]})
        for arrives, seen in zip(marks, sightings, strict=True)
    ]


def times_taken(seen: Sightings) -> np.ndarray:
    """(pairs,) how often the robot took each. A policy's states count by how many of its runs pass them."""
    graph, policy = seen.world.mdp.graph, _as_array(seen)
    logged = [pair for route in seen.routes.values() for pair in route.pairs]
    times = np.bincount(np.array(logged, dtype=np.intp), minlength=len(graph.source)).astype(float)
    if (acting := policy >= 0).any():
        onward = STAYING * chain(graph, policy).T @ sparse.diags_array(1.0 * _arriving(seen))
        visits = scipy.sparse.linalg.spsolve((sparse.eye_array(len(policy)) - onward).tocsc(), 1.0 * acting)
        times[policy[acting]] += visits[acting] / visits[acting].mean()
    return times
