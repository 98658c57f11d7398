"""A domain: its whole family of instances, or just those that some scenarios need."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from worker import cache, progress
from worker.errors import InputError, under
from worker.mdp import grid_layouts, tabular
from worker.mdp.grid import GridWorld
from worker.mdp.robot import Robot, robot_of
from worker.mdp.tabular import TabularWorld
from worker.mdp.world import Scenario, World

# Scenarios are built together up to about this many states.
GROUP_STATES = 200_000
# Solving a world with more pairs takes about a second.
LONG_PAIRS = 500_000

Pointer = Callable[[int], str]


class Situation(NamedTuple):
    robot: Robot
    start: int


class Domain:
    def __init__(self, spec: dict[str, Any]) -> None:
        self.spec = spec
        self.key = cache.digest(spec)
        self.features: list[str] = spec["features"]
        self.weights = np.array(spec["weights"], dtype=float)

    def complete(self, scenario: Scenario) -> Scenario:
        """The scenario with its defaults filled in, checked."""
        if "grid" in self.spec:
            return grid_layouts.complete_scenario(self.spec["grid"], scenario)
        return tabular.complete_scenario(self.spec["tabular"], scenario)

    def family(self) -> Robot:
        """The robot in every instance."""
        robot = cache.remember(self.key, lambda: self._solve(self.key, self._family_world()))
        if not len(robot.candidates):
            raise InputError("No start has a route to a goal, so there is nothing to demonstrate.", "/domain")
        return robot

    def _family_world(self) -> World:
        if "grid" in self.spec:
            return GridWorld(self.spec, grid_layouts.family(self.spec["grid"]))
        return TabularWorld(self.spec, range(len(self.spec["tabular"]["instances"])))

    def _solve(self, key: str, world: World) -> Robot:
        if len(world.mdp.action) > LONG_PAIRS:
            progress.expect_long()
        return robot_of(key, world, self.weights, self.spec.get("horizon"))

    def world_of(self, scenarios: list[Scenario]) -> World:
        """The instances of complete scenarios. Those of a grid must be of one size."""
        if "grid" in self.spec:
            return GridWorld(self.spec, grid_layouts.of_scenarios(self.spec["grid"], scenarios))
        names = {scenario["instance"] for scenario in scenarios}
        instances = self.spec["tabular"]["instances"]
        return TabularWorld(
            self.spec, [n for n, instance in enumerate(instances) if instance["name"] in names]
        )

    def checked(self, scenarios: list[Scenario], pointer: Pointer) -> list[Scenario]:
        """Complete scenarios whose instances exist and are within the limits."""
        names = {instance["name"] for instance in self.spec.get("tabular", {}).get("instances", [])}
        complete = []
        for index, scenario in enumerate(scenarios):
            with under(pointer(index)):
                complete.append(scenario := self.complete(scenario))
                if "map" in scenario:
                    grid_layouts.check_size(self._states_of(scenario), "/map")
                elif scenario["instance"] not in names:
                    raise InputError(f"The domain has no instance {scenario['instance']!r}.", "/instance")
        return complete

    def _states_of(self, scenario: Scenario) -> int:
        return grid_layouts.states_per_instance(self.spec["grid"], scenario["map"])

    def situations(self, scenarios: list[Scenario], pointer: Pointer) -> list[Situation]:
        """Each scenario's robot and start. The family is used if it is at hand, and never built for this."""
        scenarios = self.checked(scenarios, pointer)
        family = cache.peek(self.key)
        found: dict[int, Situation] = {}
        # Only in whole-number arithmetic is the result the same to the last bit either way.
        if family is not None and cache.remember(f"{self.key}/whole", lambda: _is_whole(family)):
            for index, scenario in enumerate(scenarios):
                for state in family.world.find(scenario)[:1]:
                    found[index] = Situation(family, state)
        for group in self._groups({i: scenario for i, scenario in enumerate(scenarios) if i not in found}):
            robot = self._robot_for([scenarios[index] for index in group])
            for index in group:
                with under(pointer(index)):
                    found[index] = Situation(robot, start_of(robot.world, scenarios[index]))
        for index, (robot, start) in sorted(found.items()):
            if robot.policy[start] < 0:
                ended = robot.world.mdp.terminal[start]
                detail = (
                    "The episode has already ended at this start."
                    if ended
                    else "No goal is within reach from this start."
                )
                raise InputError(detail, pointer(index))
        return [found[index] for index in range(len(scenarios))]

    def _robot_for(self, scenarios: list[Scenario]) -> Robot:
        needs = scenarios if "grid" in self.spec else sorted({scenario["instance"] for scenario in scenarios})
        key = cache.digest(self.key, needs)
        return cache.remember(key, lambda: self._solve(key, self.world_of(scenarios)))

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
        raise InputError(f"The instance has no state {scenario['start']!r}.", "/start")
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
