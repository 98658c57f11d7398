"""A domain given in the grid language."""

import re
from collections.abc import Collection, Iterator
from typing import Any, cast

import numpy as np

from teachd import tolerances
from teachd.errors import InputError
from teachd.floor_plan import counted_in_metres
from teachd.mdp import grid_layouts
from teachd.mdp.graph import Mdp
from teachd.mdp.grid import GridWorld
from teachd.mdp.grid_scenarios import complete_scenario
from teachd.mdp.kind import DomainKind
from teachd.mdp.planning import head_start, optimise, rewards_of
from teachd.mdp.poses import route_along
from teachd.mdp.reach import usable_pairs
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.mdp.world import Scenario, World

# Scenarios are built together up to about this many states.
GROUP_STATES = 200_000


class GridKind(DomainKind):
    @property
    def _grid(self) -> dict[str, Any]:
        return self.spec["grid"]

    def complete(self, scenario: Scenario) -> Scenario:
        return complete_scenario(self._grid, scenario)

    def check_buildable(self, scenario: Scenario) -> None:
        grid_layouts.check_size(self._states_of(scenario), InputError, "map")

    def _states_of(self, scenario: Scenario) -> int:
        return grid_layouts.states_per_instance(self._grid, scenario["map"])

    def family(self) -> World:
        return GridWorld(self.spec, grid_layouts.family(self._grid))

    def example(self) -> World:
        return GridWorld(self.spec, grid_layouts.fullest(self._grid))

    def starts(self, robot: Robot) -> np.ndarray:
        """Those whose route is short enough, and no worse than the best one on the whole map."""
        world, starts = cast(GridWorld, robot.world), robot.policy >= 0
        if "longest_route" in self._grid and starts.any():
            starts &= world.travelled(robot.policy) <= self._grid["longest_route"] * (1 + tolerances.TIE)
        if "vicinity" in self._grid and starts.any():
            starts &= self._no_better_outside(robot, world)
        return starts

    def _no_better_outside(self, robot: Robot, world: GridWorld) -> np.ndarray:
        """Marks the states from which leaving the area would gain nothing."""
        marks, bounds = np.zeros(len(world.starts), dtype=bool), robot.graph.state_bounds
        for instance in range(len(bounds) - 1):
            whole, own = world.whole_map(instance), slice(*bounds[instance : instance + 2])
            best, size = _best_values(whole.mdp, robot.weights)[world.states_in(whole)[own]].T
            marks[own] = robot.counts.values[own] @ robot.weights >= best - tolerances.TIE * size
        return marks

    def world_of(self, scenarios: list[Scenario]) -> World:
        return GridWorld(self.spec, grid_layouts.of_scenarios(self._grid, scenarios))

    def groups(self, scenarios: dict[int, Scenario]) -> Iterator[list[int]]:
        """A group's maps are of one size, and scenarios with one layout stay together."""
        by_size: dict[tuple[int, int], dict[Any, list[int]]] = {}
        for index, scenario in scenarios.items():
            layouts = by_size.setdefault((len(scenario["map"]), len(scenario["map"][0])), {})
            layouts.setdefault(grid_layouts.layout_key(self._grid, scenario), []).append(index)
        for layouts in by_size.values():
            sharing = list(layouts.values())
            step = max(1, GROUP_STATES // self._states_of(scenarios[sharing[0][0]]))
            for first in range(0, len(sharing), step):
                yield [index for some in sharing[first : first + step] for index in some]

    def has_chance(self, scenario: Scenario) -> bool:
        return any(part.get("slip") for part in (self._grid, *self._grid["legend"].values()))

    def meets_chance(self, scenario: Scenario, world: World, route: Route) -> bool:
        return len(world.mdp.graph.outcomes(np.array(route.pairs, dtype=int))[0]) > len(route.pairs)

    def starting_in(self, state: str) -> Scenario:
        if not (agent := re.match(r"(\d+),(\d+)", state)):
            raise InputError(f"{state!r} is no state of a grid. Those begin with the agent's cell: 3,2.")
        items = re.findall(r" (.+?)@(?:agent|(\d+),(\d+))", state)
        return {
            "agent": [int(agent[1]), int(agent[2])],
            "items": {name: [int(x), int(y)] for name, x, y in items if x},
            "carrying": [name for name, x, _ in items if not x],
        }

    def route_along(self, poses: list[list[float]]) -> dict[str, Any]:
        return route_along(self._grid, poses) if "resolution" in self._grid else super().route_along(poses)

    def grid(self, refusal: str) -> dict[str, Any]:
        return self._grid

    def destinations(self) -> dict[str, list[int]]:
        return self._grid["destinations"]

    def features_in_metres(self) -> set[str]:
        return counted_in_metres(self._grid)

    def ending_at(self, goals: Collection[str]) -> DomainKind:
        legend = {symbol: tile | {"goal": symbol in goals} for symbol, tile in self._grid["legend"].items()}
        return GridKind(self.spec | {"grid": self._grid | {"legend": legend}})


def _best_values(mdp: Mdp, weights: np.ndarray) -> np.ndarray:
    """(states, 2) the most reward to be had, and the size of its terms."""
    rewards, (usable, policy) = rewards_of(mdp.features, weights), usable_pairs(mdp.graph, mdp.terminal)
    return optimise(mdp.graph, rewards, usable, head_start(mdp.graph, rewards, usable, policy)).values
