"""The exact set of weights under which the robot's route from a start s is optimal:

    N(s) = {w : w . (mu*(s) - mu) >= 0 for the counts mu of every route from s}.

Start from the one-step cone, which contains it, and plan under each extreme ray. A route or loop
that beats the robot's there is a new constraint. When no ray is beaten the cone is exact, by convexity.
"""

import numpy as np

from teachd import progress
from teachd.belief.cones import Cones
from teachd.mdp.robot import Robot
from teachd.ragged import distinct, fingerprints, sorted_set, spans
from teachd.teaching import differences, one_step

# Cones are brought up to date after planning about this many pairs, so rays that were cut off are skipped.
ROUND_PAIRS = 2_000_000


def first_cones(robot: Robot, starts: np.ndarray) -> Cones:
    """One-step constraints from every state that the policy can lead to."""
    return one_step.within_reach(
        robot, starts, lambda at: Cones.of(len(at), *one_step.deviation_rows(robot, at))
    )


def exact_cones(robot: Robot, starts: np.ndarray) -> Cones:
    first, place = distinct(starts)
    starts = starts[first]
    cones = first_cones(robot, starts)
    instance_of_start = robot.graph.instance_of(starts)
    planned, work_done = np.zeros(0, np.uint64), 0
    while True:
        instances, rays, keys = _tasks(cones, instance_of_start)
        fresh = np.flatnonzero(~np.isin(keys, planned, assume_unique=True))
        if not len(fresh):
            return cones.for_owners(place)
        work = np.cumsum(np.diff(robot.graph.pair_bounds)[instances[fresh]])
        if work[-1] > differences.SLOW_TO_PLAN_PAIRS:
            progress.expect_long()
        progress.report(work_done / (work_done + work[-1]))
        now = fresh[: work.searchsorted(ROUND_PAIRS) + 1]
        cones = _cut_beaten_rays(robot, starts, cones, instances[now], rays[now])
        planned, work_done = np.append(planned, keys[now]), work_done + work[len(now) - 1]


def _tasks(cones: Cones, instance_of_owner: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each distinct pair of an instance and a ray of one of its cones, with a key for the pair."""
    bounds, rays = cones.rays()
    prints = fingerprints(rays)
    first, ray = distinct(prints)
    instances, cone = np.divmod(sorted_set(instance_of_owner * len(cones) + cones.index), len(cones))
    which, places = spans(bounds, cone)
    instances, ray = np.divmod(sorted_set(instances[which] * len(first) + ray[places]), max(len(first), 1))
    return instances, rays[first[ray]], prints[first[ray]] + instances.astype(np.uint64)


def _cut_beaten_rays(
    robot: Robot, starts: np.ndarray, cones: Cones, instances: np.ndarray, rays: np.ndarray
) -> Cones:
    """One plan serves every start whose cone holds the ray, so no ray needs planning twice."""
    owner = np.full(robot.graph.state_count, -1)
    owner[starts] = np.arange(len(starts))
    owners, rows = [], []
    for others in robot.plan_under(instances, rays):
        owner_of_state = owner[others.copies.states]
        beaten = differences.beaten(robot, others, rays, np.flatnonzero(owner_of_state >= 0))
        inside = cones.contain(owner_of_state[beaten], rays, others.task_of_state[beaten])
        places, found = differences.against(robot, others, beaten[inside])
        owners.append(owner_of_state[places])
        rows.append(found)
    return cones.cut_by(np.concatenate(owners), np.vstack(rows)) if any(map(len, rows)) else cones
