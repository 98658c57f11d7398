"""A domain: its whole family of instances, or just those that some scenarios need."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from teachd import progress
from teachd.cache import Cache, digest
from teachd.errors import DomainError, InputError, within
from teachd.mdp import grid_layouts, tabular
from teachd.mdp.grid import GridWorld
from teachd.mdp.robot import Robot, robot_of
from teachd.mdp.tabular import TabularWorld
from teachd.mdp.world import Scenario, World

# Scenarios are built together up to about this many states.
GROUP_STATES = 200_000
# Solving a world with more state-action pairs takes about a second.
SLOW_TO_SOLVE_PAIRS = 500_000


class Situation(NamedTuple):
    robot: Robot
    start: int


class Domain:
    """A fault in one of a list of scenarios is placed by that scenario's index."""

    def __init__(self, spec: dict[str, Any], cache: Cache) -> None:
        self.spec = spec
        self.cache = cache
        self.key = digest(spec)
        self.features: list[str] = spec["features"]
        self.weights = np.array(spec["weights"], dtype=float)

    def complete(self, scenario: Scenario) -> Scenario:
        """The scenario with its defaults filled in, checked."""
        if "grid" in self.spec:
            return grid_layouts.complete_scenario(self.spec["grid"], scenario)
        return tabular.complete_scenario(self.spec["tabular"], scenario)

    def family(self) -> Robot:
        """The robot in every instance."""
        robot = self.cache.get(Domain._solve_family, self)
        if not len(robot.candidates):
            raise DomainError("No start has a route to a goal, so there is nothing to demonstrate.")
        return robot

    def _solve_family(self) -> Robot:
        if "grid" in self.spec:
            return self.robot_in(GridWorld(self.spec, grid_layouts.family(self.spec["grid"])))
        return self.robot_in(TabularWorld(self.spec, range(len(self.spec["tabular"]["instances"]))))

    def _solve_scenarios(self, scenarios: list[Scenario]) -> Robot:
        return self.robot_in(self.world_of(scenarios))

    def robot_in(self, world: World) -> Robot:
        if len(world.mdp.action) > SLOW_TO_SOLVE_PAIRS:
            progress.expect_long()
        return robot_of(world, self.weights, self.spec.get("horizon"), self.cache)

    def world_of(self, scenarios: list[Scenario]) -> World:
        """The instances of complete scenarios. Those of a grid must be of one size."""
        if "grid" in self.spec:
            return GridWorld(self.spec, grid_layouts.of_scenarios(self.spec["grid"], scenarios))
        names = {scenario["instance"] for scenario in scenarios}
        instances = self.spec["tabular"]["instances"]
        return TabularWorld(
            self.spec, [n for n, instance in enumerate(instances) if instance["name"] in names]
        )

    def check(self, scenario: Scenario) -> Scenario:
        """The complete scenario, whose instance exists and is within the limits."""
        scenario = self.complete(scenario)
        if "map" in scenario:
            grid_layouts.check_size(self._states_of(scenario), InputError, "map")
        elif scenario["instance"] not in self._instance_names:
            raise InputError(f"The domain has no instance {scenario['instance']!r}.", "instance")
        return scenario

    @cached_property
    def _instance_names(self) -> set[str]:
        return {instance["name"] for instance in self.spec["tabular"]["instances"]}

    def check_all(self, scenarios: list[Scenario]) -> list[Scenario]:
        complete = []
        for index, scenario in enumerate(scenarios):
            with within(index):
                complete.append(self.check(scenario))
        return complete

    def _states_of(self, scenario: Scenario) -> int:
        return grid_layouts.states_per_instance(self.spec["grid"], scenario["map"])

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
        # Only in whole-number arithmetic is the result the same to the last bit either way.
        if family is not None and self.cache.get(_is_whole, family):
            for index, scenario in enumerate(scenarios):
                for state in family.world.find(scenario)[:1]:
                    found[index] = Situation(family, state)
        for group in self._groups({i: scenario for i, scenario in enumerate(scenarios) if i not in found}):
            robot = self._robot_for([scenarios[index] for index in group])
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

    def _robot_for(self, scenarios: list[Scenario]) -> Robot:
        if "tabular" in self.spec:
            scenarios = [{"instance": name} for name in sorted({one["instance"] for one in scenarios})]
        return self.cache.get(Domain._solve_scenarios, self, scenarios)

    def _groups(self, scenarios: dict[int, Scenario]) -> Iterator[list[int]]:
        """The places of scenarios that can be built as one world."""
        if "tabular" in self.spec:
            yield from [list(scenarios)] if scenarios else []
            return
        by_size: dict[tuple[int, int], dict[Any, list[int]]] = {}
        for index, scenario in scenarios.items():
            layouts = by_size.setdefault((len(scenario["map"]), len(scenario["map"][0])), {})
            layouts.setdefault(grid_layouts.layout_key(self.spec["grid"], scenario), []).append(index)
        for layouts in by_size.values():
            sharing = list(layouts.values())
            step = max(1, GROUP_STATES // self._states_of(scenarios[sharing[0][0]]))
            for first in range(0, len(sharing), step):
                yield [index for some in sharing[first : first + step] for index in some]


def start_of(world: World, scenario: Scenario) -> int:
    """The scenario's state in a world that was built for it."""
    if not (states := world.find(scenario)):
        raise InputError(f"The instance has no state {scenario['start']!r}.", "start")
    return states[0]


def _is_whole(robot: Robot) -> bool:
    plain = robot.graph.discount == 1 and robot.graph.chances is None
    return plain and bool((robot.features == np.round(robot.features)).all())


def by_robot(situations: list[Situation]) -> Iterator[tuple[Robot, np.ndarray, list[int]]]:
    """Each robot with its starts, and their places in the list."""
    places: dict[str, list[int]] = {}
    for index, situation in enumerate(situations):
        places.setdefault(situation.robot.key, []).append(index)
    for some in places.values():
        yield situations[some[0]].robot, np.array([situations[index].start for index in some]), some
