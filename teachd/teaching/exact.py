"""The exact set of weights under which the robot's route from a start s is optimal:

    N(s) = {w : w . (mu*(s) - mu) >= 0 for the counts mu of every route from s}.

Start from the one-step cone, which contains it, and plan under each extreme ray. A route or loop
that beats the robot's there is a new constraint. When no ray is beaten the cone is exact, by convexity.
"""

from typing import NamedTuple

import numpy as np

from teachd import progress
from teachd.belief.cones import Cones
from teachd.belief.constraints import breaks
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


class Tasks(NamedTuple):
    """Plans to make: each is of one instance under one ray of weights."""

    instances: np.ndarray
    rays: np.ndarray
    keys: np.ndarray
    """Equal for equal tasks."""

    @classmethod
    def of(cls, instances: np.ndarray, rays: np.ndarray) -> "Tasks":
        return cls(instances, rays, fingerprints(rays) + instances.astype(np.uint64))

    def at(self, places: np.ndarray) -> "Tasks":
        return Tasks(self.instances[places], self.rays[places], self.keys[places])


def tasks_of(cones: Cones, instance_of_owner: np.ndarray) -> tuple[Tasks, np.ndarray, np.ndarray]:
    """The rays of each group of owners that share an instance and a cone, in rising order of instance.

    Also each owner's group, and each task's.
    """
    bounds, rays = cones.rays()
    first, group_of_owner = distinct(instance_of_owner * len(cones) + cones.index)
    group, places = spans(bounds, cones.index[first])
    return Tasks.of(instance_of_owner[first][group], rays.take(places, axis=0)), group_of_owner, group


def exact_cones(robot: Robot, starts: np.ndarray, outer: Cones) -> Cones:
    """The starts' exact cones, from cones that contain them."""
    first, place = distinct(starts)
    starts, cones = starts[first], outer.for_owners(first)
    instance_of_start = robot.graph.instance_of(starts)
    planned, work_done = np.zeros(0, np.uint64), 0
    while True:
        tasks = tasks_of(cones, instance_of_start)[0]
        fresh = distinct(tasks.keys)[0]
        fresh = fresh[~np.isin(tasks.keys[fresh], planned, assume_unique=True)]
        if not len(fresh):
            return cones.for_owners(place)
        fresh = fresh[np.argsort(tasks.instances[fresh], kind="stable")]
        work = np.cumsum(np.diff(robot.graph.pair_bounds)[tasks.instances[fresh]])
        if work[-1] > differences.SLOW_TO_PLAN_PAIRS:
            progress.expect_long()
        progress.report(work_done / (work_done + work[-1]))
        now = tasks.at(fresh[: work.searchsorted(ROUND_PAIRS) + 1])
        cones = _cut_beaten_rays(robot, starts, cones, now.instances, now.rays)
        planned, work_done = np.append(planned, now.keys), work_done + work[len(now.keys) - 1]


def common_rows(robot: Robot, starts: np.ndarray, outer_rows: np.ndarray) -> np.ndarray:
    """The constraints of what all the starts' exact cones have in common, from rows that hold for that.

    It is found as one start's cone is, so it takes as few plans.
    """
    instances, rows = sorted_set(robot.graph.instance_of(starts)), outer_rows
    while True:
        common = Cones.of(1, np.zeros(len(rows), np.intp), rows)
        rays, shared = common.rays()[1], common.for_owners(np.zeros(len(starts), np.intp))
        tasks = np.repeat(instances, len(rays)), np.tile(rays, (len(instances), 1))
        rows = _cut_beaten_rays(robot, starts, shared, *tasks).rows if len(rays) else rows
        if not breaks(rows, rays).any():
            return common.rows
        rows = np.vstack([common.rows, rows])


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
    return cones.cut_by(np.concatenate(owners), np.vstack(rows))
