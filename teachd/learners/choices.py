"""The few routes that a person weighs in a scene.

They are the robot's route, the other routes that are best under some weights, and detours to the
domain's boons. No cone is needed and the plans are bounded, so the work grows with the scene alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from teachd import progress
from teachd.cache import digest
from teachd.learners import alternatives, probes
from teachd.learners.alternatives import Alternatives
from teachd.learners.runs import Runs
from teachd.mdp import routes
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.ragged import bounds_of, distinct, fingerprints, run_starts, sorted_set

MOST_ROUTES = 12
# Between routes that are as good as equal, this cost of an action keeps the shorter.
SLIGHT_EFFORT = 1e-5
# Starts are taken in groups whose routes have about this many actions in all, to bound memory.
GROUP_ACTIONS = 10_000

Answer = dict[str, list[str]]


@dataclass(frozen=True)
class Choices:
    """The routes of one scene. The robot's own comes first."""

    counts: np.ndarray
    """(features,) the robot's."""
    missed: np.ndarray
    """(routes, features) the robot's counts less each route's."""
    lengths: np.ndarray
    """(routes,) the number of actions."""
    right: np.ndarray
    """Marks the routes that would be graded optimal."""
    answers: list[Answer]
    """Each route's `actions` and, where chance decides, its `states`."""

    @cached_property
    def key(self) -> bytes:
        """The same for scenes that offer the same counts, whatever they look like."""
        return b"".join(part.tobytes() for part in (self.counts, self.missed, self.lengths, self.right))

    def including(self, answer: Answer, missed: np.ndarray, right: bool) -> tuple["Choices", int]:
        """The choices with this route among them, and its number. Routes with equal counts are one."""
        same = np.isclose(self.missed, missed, atol=0).all(axis=1) & (self.right == right)
        if same.any() or answer in self.answers:
            return self, int(same.argmax()) if same.any() else self.answers.index(answer)
        lengths = np.append(self.lengths, len(answer["actions"]))
        rows, marks = np.vstack([self.missed, missed]), np.append(self.right, right)
        return Choices(self.counts, rows, lengths, marks, [*self.answers, answer]), len(self.answers)

    def passed_by(self, weights: np.ndarray) -> np.ndarray:
        """Marks the rows of weights under which the best of the routes is a right one."""
        return self.right[(self.missed @ weights.T).argmin(axis=0)]


@dataclass(frozen=True)
class Scenes:
    """Some starts, as a learner meets them."""

    robot: Robot
    starts: np.ndarray
    boons: np.ndarray
    """Marks the features that people go out of their way for."""

    @cached_property
    def key(self) -> str:
        return digest(self.robot, self.starts, self.boons)

    @cached_property
    def choices(self) -> list[Choices]:
        """Those of each start. They do not depend on which other starts there are."""
        return self.robot.cache.get(_choices_in, self)

    def just_one(self, place: int) -> "Scenes":
        return Scenes(self.robot, self.starts[place : place + 1], self.boons)


def as_answer(robot: Robot, route: Route) -> Answer:
    answer = {"actions": routes.action_names(robot.world, route)}
    if robot.graph.chances is not None:
        answer["states"] = robot.world.state_names(route.states)
    return answer


def _choices_in(scenes: Scenes) -> list[Choices]:
    ordered, found = sorted_set(scenes.starts), list[Choices]()
    load = np.cumsum(scenes.robot.lengths[ordered]) // GROUP_ACTIONS
    for group in np.split(ordered, np.flatnonzero(run_starts(load))[1:]) if len(ordered) else []:
        progress.report(len(found) / len(ordered))
        found += _choices_of_group(scenes.robot, group, scenes.boons)
    return [found[place] for place in ordered.searchsorted(scenes.starts).tolist()]


def _choices_of_group(robot: Robot, starts: np.ndarray, boons: np.ndarray) -> Iterator[Choices]:
    own = Runs.under(robot.graph, robot.policy, starts, robot.horizon)
    certain = [Alternatives.of(robot, np.arange(len(starts)), own)]
    certain += [
        some
        for boon in np.flatnonzero(boons).tolist()
        for some in alternatives.by_way_of(robot, starts, boon)
    ]
    sources = [*certain, *alternatives.of_other_weights(robot, starts, own)]
    sources.append(alternatives.with_one_change(robot, own))
    owner, missed, lengths = (np.concatenate([source[part] for source in sources]) for part in range(3))
    bounds = bounds_of(np.array([len(source.owner) for source in sources]))
    source_of = np.repeat(np.arange(len(sources)), np.diff(bounds))
    number_in_source = np.arange(len(owner)) - bounds[source_of]
    each = _worth_weighing(robot.weights, owner, missed, lengths, source_of < len(certain))
    for start, kept in zip(starts.tolist(), each, strict=True):
        traced = [sources[source_of[one]].route(number_in_source[one]) for one in kept.tolist()]
        yield Choices(
            robot.counts.values[start].copy(),
            missed[kept],
            np.array([len(route.pairs) for route in traced], dtype=float),
            np.array([robot.optimal[route.pairs].all() for route in traced]),
            [as_answer(robot, route) for route in traced],
        )


def _worth_weighing(
    weights: np.ndarray, owner: np.ndarray, missed: np.ndarray, lengths: np.ndarray, certain: np.ndarray
) -> list[np.ndarray]:
    """For each start, the numbers of its routes: the certain ones, then those that are most often best."""
    first = distinct(fingerprints(np.column_stack([missed, owner])))[0]
    first = first[np.lexsort((first, owner[first]))]
    group, rows = owner[first], missed[first]
    heads = np.flatnonzero(run_starts(group))
    stakes = np.maximum.reduceat(np.abs(rows) @ np.abs(weights), heads)[group]
    losses = rows @ probes.to_screen(weights).T + (SLIGHT_EFFORT * stakes * lengths[first])[:, None]
    wins = np.count_nonzero(losses == np.minimum.reduceat(losses, heads)[group], axis=1)
    merit = np.where(certain[first], np.inf, wins)
    order = np.lexsort((-merit, group))
    order = order[merit[order] > 0]
    return [
        kept[:MOST_ROUTES] for kept in np.split(first[order], np.flatnonzero(run_starts(group[order]))[1:])
    ]
