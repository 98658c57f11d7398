"""The candidates that a lesson considers: a bounded number, however large the domain."""

import numpy as np

from teachd.lessons import trade_offs
from teachd.lessons.forks import forks_of, passing
from teachd.mdp.reach import leading_to
from teachd.mdp.robot import Robot
from teachd.teaching import selection
from teachd.teaching.candidates import Candidates

# With no more candidates than this, all are considered.
FEW = 100
MOST = 160
# Unlike scenes for each of the constraints that matter most, and for each of the next best.
SCENES_BY_RANK = [10, 2]
# They are taken from this many of the shortest that show the constraint.
POOL = 400
# Scenes that show as many of the main constraints as any.
RICH_SCENES = 8
# The shortlist's instances hold about this many pairs at most, since each is planned many times.
MOST_PAIRS = 250_000


def shortlist(candidates: Candidates, guesses: np.ndarray) -> np.ndarray:
    """Places among the robot's candidates, rising."""
    robot, allowed = candidates.robot, candidates.showable | candidates.askable
    if np.count_nonzero(allowed) <= FEW:
        return np.flatnonzero(allowed)
    forks, lengths = forks_of(robot), robot.lengths[robot.candidates]
    shortest = _shortest_route_to_each_row(robot, candidates.showable)
    open_rows, picked = np.isfinite(shortest), list[list[int]]()
    shown = np.zeros(len(allowed), dtype=np.intp)
    for rank, count in enumerate(SCENES_BY_RANK):
        rows = np.flatnonzero(open_rows)
        rows = rows[trade_offs.covering(forks.rows[rows], shortest[rows], robot.weights, guesses)]
        open_rows[rows] = False
        for row in rows:
            marks = passing(robot, forks.pairs[forks.row_of_fork == row]) & allowed
            picked.append(_varied(robot, np.flatnonzero(marks), count))
            shown += marks * (rank == 0)
    richest = np.flatnonzero(allowed & (shown == shown[allowed].max()))
    picked.append(_varied(robot, richest, RICH_SCENES))
    # Where not every state is a start, the forks on a few routes can miss what whole routes differ in.
    picked.append(
        selection.unlike(robot, _least(np.flatnonzero(allowed), lengths, 4 * POOL), FEW // 8, [], 0)
    )
    return _affordable(robot, picked)


def _shortest_route_to_each_row(robot: Robot, showable: np.ndarray) -> np.ndarray:
    """The length of the shortest route from a fork with the row. Infinite if no demonstration passes one."""
    graph, forks, acting = robot.graph, forks_of(robot), np.flatnonzero(robot.policy >= 0)
    which, target, _ = graph.outcomes(robot.policy[acting])
    starts = np.bincount(robot.candidates[showable], minlength=graph.state_count) > 0
    passed, states = leading_to(target, acting[which], starts, robot.horizon), graph.source[forks.pairs]
    shortest = np.full(len(forks.rows), np.inf)
    np.minimum.at(shortest, forks.row_of_fork[passed[states]], robot.lengths[states[passed[states]]])
    return shortest


def _varied(robot: Robot, places: np.ndarray, count: int) -> list[int]:
    """The plainest few, the shortest, and then short ones that look unlike each other."""
    if not len(places):
        return []
    starts = robot.candidates[places]
    lengths, clutter = robot.lengths[starts], robot.world.clutter(starts)
    plainest = np.lexsort((lengths, clutter))[: 1 + count // 2]
    ends = places[[plainest[0], np.lexsort((clutter, lengths))[0], *plainest[1:]]].tolist()
    pool = places[trade_offs.effort(lengths) <= 1.3 * trade_offs.effort(lengths.min())]
    pool = _least(
        pool if len(pool) > count else places, robot.lengths[robot.candidates], max(len(pool), count)
    )
    avoid = [robot.world.scenario(start) for start in robot.candidates[ends]]
    return ends + selection.unlike(robot, pool[:: 1 + len(pool) // POOL], count, avoid, 0)


def _least(places: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    return places[np.argsort(values[places], kind="stable")[:count]]


def _affordable(robot: Robot, picked: list[list[int]]) -> np.ndarray:
    """Each list's first, then each one's second, and so on, while there is room for their instances."""
    pairs, instances, kept = np.diff(robot.graph.pair_bounds), set[int](), set[int]()
    for _, place in sorted((rank, place) for some in picked for rank, place in enumerate(some)):
        instance = int(robot.graph.instance_of(robot.candidates[place]))
        if len(kept) < MOST and (instance in instances or pairs[list(instances)].sum() < MOST_PAIRS):
            instances.add(instance)
            kept.add(place)
    return np.array(sorted(kept), dtype=np.intp)
