"""What some plans show about every start's exact cone, before any cone is known.

A plan under one weight tells each start either that its route is still optimal there, which is a point
inside its cone, or which route beats it, which is a cut. The cuts give an outer cone, and the hull of
the inside points an inner one. Once every corner of the outer cone has been planned for, the two meet.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from teachd.belief.cones import Cones
from teachd.mdp.robot import Robot
from teachd.ragged import bounds_of, spans
from teachd.teaching import differences
from teachd.teaching.exact import Tasks, tasks_of
from teachd.teaching.horizon import cut_short


class _Findings(NamedTuple):
    """What some tasks showed, for each candidate in a task's instance."""

    bounds: np.ndarray
    """(tasks + 1,) where each task's findings begin. They follow the order of the candidates."""
    beaten: np.ndarray
    """Whether the plan does better than the robot from this candidate."""
    row: np.ndarray
    """The place in `rows` of the constraint that rules the better route out, or -1."""
    rows: np.ndarray


def _findings(robot: Robot, instances: np.ndarray, rays: np.ndarray) -> _Findings:
    is_candidate = np.zeros(robot.graph.state_count, dtype=bool)
    is_candidate[robot.candidates] = True
    beaten, explained, rows = [], [], []
    for others in robot.plan_under(instances, rays):
        asked = np.flatnonzero(is_candidate[others.copies.states])
        better = differences.beaten(robot, others, rays, asked)
        places, found = differences.against(robot, others, better)
        marks = np.zeros((2, len(others.copies.states)), dtype=bool)
        marks[0, better] = marks[1, places] = True
        beaten.append(marks[0, asked])
        explained.append(marks[1, asked])
        rows.append(found)
    has_row, sizes = (
        np.concatenate(explained),
        np.diff(robot.candidates.searchsorted(robot.graph.state_bounds)),
    )
    row = np.where(has_row, np.cumsum(has_row, dtype=np.int32) - 1, -1)
    return _Findings(bounds_of(sizes[instances]), np.concatenate(beaten), row, np.vstack(rows))


@dataclass(frozen=True)
class Bounds:
    robot: Robot
    places: np.ndarray
    """Which of the robot's candidates are followed (rising). They own the cones."""
    outer: Cones
    inside: Cones
    """Its rows are weights known to lie inside, so it is the dual of the inner cone."""
    planned: tuple[Tasks, ...] = ()

    @classmethod
    def before_planning(cls, robot: Robot, outer: Cones) -> "Bounds":
        """For all candidates, from cones that contain the exact ones."""
        count = len(robot.candidates)
        true_weights = Cones.of(1, np.zeros(1, np.intp), robot.weights[None])
        return cls(robot, np.arange(count), outer, true_weights.for_owners(np.zeros(count, np.intp)))

    @property
    def instances(self) -> np.ndarray:
        return self.robot.graph.instance_of(self.robot.candidates[self.places])

    @property
    def final(self) -> np.ndarray:
        """Marks the owners that the horizon cuts short. No plan changes their cones."""
        return cut_short(self.robot, self.robot.candidates[self.places])

    def among(self, marks: np.ndarray) -> "Bounds":
        """The bounds of the marked owners alone."""
        owners = np.flatnonzero(marks)
        outer, inside = self.outer.for_owners(owners), self.inside.for_owners(owners)
        return replace(self, places=self.places[owners], outer=outer, inside=inside)

    def unplanned(self, cones: Cones) -> tuple[Tasks, np.ndarray, np.ndarray]:
        """The corners of these cones, one for each owner, that are still to be planned for.

        Also each owner's group of alike owners, and each task's group. A task may stand in several.
        """
        tasks, group_of_owner, group_of_task = tasks_of(cones, self.instances)
        fresh = ~np.isin(tasks.keys, np.concatenate([tasks.keys[:0], *(some.keys for some in self.planned)]))
        return tasks.at(fresh), group_of_owner, group_of_task[fresh]

    def after(self, *batches: Tasks) -> "Bounds":
        """The bounds once these tasks are planned."""
        if not batches:
            return self
        cut_owners, cuts, inside_owners, points = map(
            np.concatenate, zip(*map(self._lessons_of, batches), strict=True)
        )
        outer, inside = self.outer.cut_by(cut_owners, cuts), self.inside.cut_by(inside_owners, points)
        return replace(self, outer=outer, inside=inside, planned=self.planned + batches)

    def _lessons_of(self, tasks: Tasks) -> tuple[np.ndarray, ...]:
        """The owners that are cut with their cuts, and the owners that gain an inside point with that."""
        robot = self.robot
        found = robot.cache.get(_findings, robot, tasks.instances, tasks.rays)
        first_candidate = robot.candidates.searchsorted(robot.graph.state_bounds)
        task, owners = spans(self.places.searchsorted(first_candidate), tasks.instances)
        within = self.outer.contain(owners, tasks.rays, task) & ~self.final[owners]
        task, owners = task[within], owners[within]
        finding = found.bounds[task] + self.places[owners] - first_candidate[tasks.instances[task]]
        row, inside = found.row[finding], ~found.beaten[finding]
        return owners[row >= 0], found.rows[row[row >= 0]], owners[inside], tasks.rays[task[inside]]

    def inner(self, masked: int | None = None) -> Cones:
        """The hulls of the inside points, drawn out both ways along the masked feature if there is one."""
        dual = self.inside
        if masked is not None:
            flat = np.delete(dual.rows, masked, axis=1)[dual.members]
            real = flat.any(axis=1)
            dual = Cones.of(len(dual), dual.cone_of_member[real], flat[real]).for_owners(dual.index)
        bounds, sides = dual.rays()
        if masked is not None:
            sides = np.insert(sides, masked, 0, axis=1)
        # Opposite points leave the dual no area, and so no sides. Such a hull counts as empty.
        unknown = np.diff(bounds) == 0
        nothing = np.outer([1, -1], np.eye(sides.shape[1])[0])
        index = np.where(unknown[dual.index], len(dual), dual.index)
        rows = np.vstack([sides, nothing])
        return Cones(rows, np.arange(len(rows)), np.append(bounds, len(rows)), index)
