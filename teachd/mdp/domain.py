"""A domain: its whole family of instances, or just those that some scenarios need."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from teachd import progress
from teachd.cache import Cache, digest
from teachd.errors import DomainError, InputError, within
from teachd.kinds import kind_name
from teachd.mdp.grid_kind import GridKind
from teachd.mdp.habits import Habits, habits_of, siding_with, usual_pairs
from teachd.mdp.kind import DomainKind
from teachd.mdp.robot import Robot, robot_of
from teachd.mdp.tabular_kind import TabularKind
from teachd.mdp.world import Scenario, World

KINDS: dict[str, type[DomainKind]] = {"grid": GridKind, "tabular": TabularKind}
# Solving a world with more state-action pairs takes about a second.
SLOW_TO_SOLVE_PAIRS = 500_000


def kind_of(spec: dict[str, Any]) -> DomainKind:
    return KINDS[kind_name(spec)](spec)


class Situation(NamedTuple):
    robot: Robot
    start: int


class Domain:
    """A fault in one of a list of scenarios is placed by that scenario's index."""

    def __init__(self, spec: dict[str, Any], cache: Cache) -> None:
        self.spec = spec
        self.cache = cache
        self.kind = kind_of(spec)
        self.key = digest(spec)
        self.features: list[str] = spec["features"]
        self.weights = np.array(spec["weights"], dtype=float)

    def complete(self, scenario: Scenario) -> Scenario:
        """The scenario with its defaults filled in, checked."""
        return self.kind.complete(scenario)

    def family(self) -> Robot:
        """The robot in every instance."""
        robot = self.cache.get(Domain._solve_family, self)
        if not len(robot.candidates):
            within_limit = "" if robot.policy.max(initial=-1) < 0 else " within `longest_route`"
            raise DomainError(
                f"No start has a route to a goal{within_limit}, so there is nothing to demonstrate."
            )
        return robot

    def example(self) -> Robot:
        """The robot in a few typical instances, without building the family. It may have no candidates."""
        return self.cache.get(Domain._solve_example, self)

    def _solve_family(self) -> Robot:
        return self._with_starts(self.kind.family())

    def _solve_example(self) -> Robot:
        return self._with_starts(self.kind.example())

    def _with_starts(self, world: World) -> Robot:
        robot = self.robot_in(world)
        world.starts = self.kind.starts(robot)
        return robot

    def _solve_scenarios(self, scenarios: list[Scenario]) -> Robot:
        return self.robot_in(self.world_of(scenarios))

    def robot_in(self, world: World) -> Robot:
        if len(world.mdp.action) > SLOW_TO_SOLVE_PAIRS:
            progress.expect_long()
        robot = robot_of(world, self.weights, self.spec.get("horizon"), self.cache)
        return siding_with(robot, self.observed_pairs(world)) if "observed" in self.spec else robot

    def observed_pairs(self, world: World) -> np.ndarray:
        """Marks the pairs that the real robot takes, by the spec's `observed`."""
        return usual_pairs(world, self.cache.get(Domain._habits, self))

    def _habits(self) -> Habits:
        return habits_of(self.kind)

    def world_of(self, scenarios: list[Scenario]) -> World:
        """The instances of complete scenarios. Those of a grid must be of one size."""
        return self.kind.world_of(scenarios)

    def check(self, scenario: Scenario) -> Scenario:
        """The complete scenario, whose instance exists and is within the limits."""
        scenario = self.complete(scenario)
        self.kind.check_buildable(scenario)
        return scenario

    def check_all(self, scenarios: list[Scenario]) -> list[Scenario]:
        complete = []
        for index, scenario in enumerate(scenarios):
            with within(index):
                complete.append(self.check(scenario))
        return complete

    def situation(self, scenario: Scenario) -> Situation:
        try:
            return self.situations([scenario])[0]
        except InputError as error:
            error.place = error.place if isinstance(error, DomainError) else error.place[1:]
            raise

    def situations(self, scenarios: list[Scenario]) -> list[Situation]:
        """Each scenario's robot and start. The family is used if it is at hand, and never built for this."""
        scenarios = self.check_all(scenarios)
        family = self.cache.peek(Domain._solve_family, self)
        found: dict[int, Situation] = {}
        if family is not None and family.counts_are_whole:
            for index, scenario in enumerate(scenarios):
                for state in family.world.find(scenario)[:1]:
                    found[index] = Situation(family, state)
        for group in self.kind.groups(
            {i: scenario for i, scenario in enumerate(scenarios) if i not in found}
        ):
            needed = self.kind.essentials([scenarios[index] for index in group])
            robot = self.cache.get(Domain._solve_scenarios, self, needed)
            for index in group:
                with within(index):
                    found[index] = Situation(robot, start_of(robot.world, scenarios[index]))
        for index, (robot, start) in sorted(found.items()):
            if robot.policy[start] < 0:
                ended = robot.world.mdp.terminal[start]
                detail = (
                    "The episode has already ended at this start."
                    if ended
                    else "No goal is within reach from this start."
                )
                raise InputError(detail, index)
        return [found[index] for index in range(len(scenarios))]


def start_of(world: World, scenario: Scenario) -> int:
    """The scenario's state in a world that was built for it."""
    if not (states := world.find(scenario)):
        raise InputError(f"The instance has no state {scenario['start']!r}.", "start")
    return states[0]


def by_robot(situations: list[Situation]) -> Iterator[tuple[Robot, np.ndarray, list[int]]]:
    """Each robot with its starts, and their places in the list."""
    places: dict[str, list[int]] = {}
    for index, situation in enumerate(situations):
        places.setdefault(situation.robot.key, []).append(index)
    for some in places.values():
        yield situations[some[0]].robot, np.array([situations[index].start for index in some]), some
