"""Constraints gathered along the robot's routes: Lee et al.'s Eq. 4, and their sampled learners."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from teachd import limits
from teachd.belief.cones import Cones
from teachd.errors import InputError
from teachd.mdp import routes
from teachd.mdp.chains import chain
from teachd.mdp.robot import Robot
from teachd.ragged import distinct, sorted_set, spans
from teachd.teaching import differences

# Up to this many starts, following each route is cheaper than sweeping their instances.
FEW_STARTS = 24

Local = Callable[[np.ndarray], Cones]
"""The cone that each of some states (rising) gives by itself."""


def deviation_rows(robot: Robot, states: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """At each state, the robot's action against each other one: the states' places, and the rows."""
    which, _, rows = differences.deviations(robot, states)
    return which, rows


def learner_rows(
    robot: Robot, states: np.ndarray, learners: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """At each state, the robot's route against each learner's, in batches like `deviation_rows`."""
    pairs = np.diff(robot.graph.pair_bounds)[sorted_set(robot.graph.instance_of(states))].sum()
    if pairs * len(learners) > limits.SAMPLED_PAIRS:
        raise InputError(
            f"{len(learners):,} learners who each plan over {pairs:,} moves pass the limit of "
            f"{limits.SAMPLED_PAIRS:,}. This domain allows {limits.SAMPLED_PAIRS // pairs:,}.",
            "samples",
        )
    for comparison in differences.compare_with_learners(robot, states, learners):
        places, rows = differences.against(robot, comparison.others, comparison.beaten)
        yield states.searchsorted(comparison.others.copies.states[places]), rows


def along_runs(robot: Robot, starts: np.ndarray, local: Local, seed: int) -> Cones:
    """For each start, what the cones of the states on its demonstration have in common."""
    if robot.graph.chances is None and robot.horizon is None:
        return within_reach(robot, starts, local)
    count, visits, pending = robot.graph.state_count, np.zeros(0, np.intp), []
    for running, states, _ in routes.walk(robot.graph, robot.policy, starts, robot.horizon, seed):
        pending.append(running * count + states)
        if len(pending) == 256:
            visits, pending = sorted_set(np.concatenate([visits, *pending])), []
    return over_visits(len(starts), *np.divmod(np.concatenate([visits, *pending]), count), local)


def over_visits(count: int, owners: np.ndarray, states: np.ndarray, local: Local) -> Cones:
    first, place = distinct(states)
    return local(states[first]).merged(count, owners, place)


def within_reach(robot: Robot, starts: np.ndarray, local: Local) -> Cones:
    """For each start, what the cones of all the states that the policy can lead to have in common."""
    graph = robot.graph
    if graph.chances is None and len(starts) <= FEW_STARTS:
        runs = [routes.run(graph, robot.policy, start).states[:-1] for start in starts.tolist()]
        owners = np.repeat(np.arange(len(runs)), [len(run) for run in runs])
        return over_visits(len(runs), owners, np.concatenate(runs), local)
    _, states = spans(graph.state_bounds, np.unique(graph.instance_of(starts)))
    steps = chain(graph, robot.policy)[states][:, states]
    count, group = csgraph.connected_components(steps, connection="strong")
    group = group.astype(np.intp)
    source, target = (group[ends] for ends in steps.nonzero())
    onward = source != target
    ahead = sparse.csr_array(
        (np.ones(onward.sum(), bool), (source[onward], target[onward])), shape=(count, count)
    )
    cones = local(states).merged(count, group, np.arange(len(states)))
    while ahead.nnz:
        own, (source, target) = np.arange(count), ahead.nonzero()
        before, cones = cones, cones.merged(count, np.append(own, source), np.append(own, target))
        if (before.signatures() == cones.signatures()).all():
            break
        # With one way on from each state, the stride can double without the matrix filling up.
        ahead = ahead @ ahead if graph.chances is None else ahead
    return cones.for_owners(group[states.searchsorted(starts)])
