"""Whether weights explain a robot, or are only the least bad of a kind that does not fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from teachd.fitting.choices import Choices
from teachd.fitting.policies import times_taken
from teachd.mdp.chains import difference
from teachd.mdp.observed import Sightings
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route

# The robot must choose a best action at least this share of the way from by chance to always.
LEAST_SKILL = 0.5
# The share of its reward that a route loses when it is clearly not the best, and when it is far off.
CLEAR_LOSS, FAR_OFF = 0.03, 0.1
# Misses of one kind are no accident once they are this many, and this share of the routes.
PATTERN_COUNT, PATTERN_SHARE = 3, 0.25
# Other weights are sought among this many random ones, of which the best few are tried in earnest.
PROBES, PROBES_TRIED = 200, 4


@dataclass(frozen=True)
class Account:
    """How the ideal robots of some weights, one for each world, account for what the real one did."""

    sightings: list[Sightings]
    robots: list[Robot]

    def _worlds(self) -> Iterator[tuple[Robot, Sightings]]:
        return zip(self.robots, self.sightings, strict=True)

    @cached_property
    def routes(self) -> list[tuple[Robot, Route]]:
        """In the order in which they were given."""
        placed = {
            index: (robot, route) for robot, seen in self._worlds() for index, route in seen.routes.items()
        }
        return [placed[index] for index in sorted(placed)]

    @cached_property
    def choice_shares(self) -> tuple[float, float]:
        """The share of the robot's choices that are optimal, and the share of random ones that would be."""
        best = random = total = 0.0
        for robot, seen in self._worlds():
            times, source = times_taken(seen), robot.graph.source
            luck = np.bincount(source, robot.optimal)[source] / np.bincount(source)[source]
            best, random = best + times @ robot.optimal, random + times @ luck
            total += times @ robot.optimal + times @ ~robot.optimal + list(seen.policy.values()).count(-1)
        return best / total, random / total

    def doubt(self, choices: Choices) -> str | None:
        """Why these weights do not explain the robot, if they do not."""
        best, random = self.choice_shares
        if best - random < LEAST_SKILL * (1 - random):
            return f"the best weights match {best:.0%} of its choices, against {random:.0%} by chance"
        losses = np.array([loss(robot, _without_circles(robot, route)) for robot, route in self.routes])
        of_all, pattern = f"of its {len(losses):,} routes", max(PATTERN_COUNT, PATTERN_SHARE * len(losses))
        if 2 * (far := (losses > FAR_OFF).sum()) > len(losses):
            return f"under the best weights {far:,} {of_all} lose over {FAR_OFF:.0%} of their reward"
        if (repeated := sum(losses[index] > FAR_OFF for index in self.habitual_misses())) >= pattern:
            return f"{repeated:,} {of_all} take the same costly detours again and again"
        missed = np.flatnonzero(losses > CLEAR_LOSS).tolist()
        weights = self.robots[0].weights * choices.scale
        if len(missed) >= pattern and (other := _best_otherwise(choices, weights, missed)) >= pattern:
            return (
                f"it goes both ways on a trade-off, and {other:,} {of_all} need other weights than the rest"
            )
        return None

    def habitual_misses(self) -> Iterator[int]:
        """The routes with a choice that is not best, though the robot made it repeatedly and as a rule."""
        for robot, seen in self._worlds():
            source = robot.graph.source
            in_routes = [pair for route in seen.routes.values() for pair in set(route.pairs)]
            times = np.bincount(np.array(in_routes, dtype=np.intp), minlength=len(source))
            habit = ~robot.optimal & (times > 1) & (2 * times > np.bincount(source, times)[source])
            yield from (index for index, route in seen.routes.items() if habit[route.pairs].any())


def _best_otherwise(choices: Choices, weights: np.ndarray, missed: list[int]) -> int:
    """How many of these routes are optimal under one of a few other weights. A blunder is under none."""
    rng = np.random.default_rng(0)
    sizes = np.maximum(np.abs(weights), np.median(np.abs(weights))) * rng.lognormal(
        0, 1.5, (PROBES, len(weights))
    )
    probes = sizes * np.where(rng.random(sizes.shape) < 0.85, 1, -1) * np.where(weights > 0, 1, -1)
    steps, explained = choices.options_of(missed), np.zeros(len(missed), dtype=bool)

    def optimal(probe: np.ndarray) -> np.ndarray:
        return (steps @ choices.losses(probe) == 0) & (choices.rules @ probe > 0).all()

    for _ in range(PROBES_TRIED):
        probe = max(probes, key=lambda each: (optimal(each) | explained).sum())
        choices.plan(probe)
        explained |= optimal(probe)
    return int(explained.sum())


def loss(robot: Robot, route: Route) -> float:
    """The reward that the route's choices lose, as a share of all that it pays and earns. At most 1."""
    pairs = np.array(route.pairs, dtype=np.intp)
    if not robot.usable[pairs].all():
        return 1.0
    missed = pairs[~robot.optimal[pairs]]
    forgone = difference(robot.counts.at(robot.graph.source[missed]), robot.counts_after(missed))
    lost = (forgone @ robot.weights).sum()
    at_stake = (np.abs(robot.features[pairs]) @ np.abs(robot.weights)).sum()
    return float(lost / max(at_stake, lost)) if lost > 0 else 0.0


def _without_circles(robot: Robot, route: Route) -> Route:
    """Steps that lead back to where the robot was are wasted, and say nothing against the weights."""
    if robot.graph.chances is not None or not robot.world.mdp.terminal[route.states[-1]]:
        return route
    last_visit = {state: step for step, state in enumerate(route.states)}
    steps = [last_visit[route.states[0]]]
    while steps[-1] < len(route.pairs):
        steps.append(last_visit[route.states[steps[-1] + 1]])
    return Route([route.states[step] for step in steps], [route.pairs[step] for step in steps[:-1]])
