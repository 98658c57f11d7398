"""A domain given as tables of transitions."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

from teachd.errors import InputError
from teachd.mdp.kind import DomainKind
from teachd.mdp.routes import Route, action_names
from teachd.mdp.tabular import TabularWorld
from teachd.mdp.world import Scenario, World

EXAMPLE_INSTANCES = 64


class TabularKind(DomainKind):
    @property
    def _instances(self) -> list[dict[str, Any]]:
        return self.spec["tabular"]["instances"]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {instance["name"]: number for number, instance in enumerate(self._instances)}

    def complete(self, scenario: Scenario) -> Scenario:
        if extra := set(scenario) - {"instance", "start"}:
            raise InputError("A tabular domain's scenario has only `instance` and `start`.", min(extra))
        if "start" not in scenario:
            raise InputError("Name the state to start from.", "start")
        if "instance" not in scenario and len(self._instances) > 1:
            raise InputError("The domain has several instances; name one.", "instance")
        return {"instance": self._instances[0]["name"]} | scenario

    def check_buildable(self, scenario: Scenario) -> None:
        if scenario["instance"] not in self._numbers:
            raise InputError(f"The domain has no instance {scenario['instance']!r}.", "instance")

    def family(self) -> World:
        return TabularWorld(self.spec, range(len(self._instances)))

    def example(self) -> World:
        return TabularWorld(self.spec, range(min(len(self._instances), EXAMPLE_INSTANCES)))

    def world_of(self, scenarios: list[Scenario]) -> World:
        return TabularWorld(self.spec, sorted({self._numbers[one["instance"]] for one in scenarios}))

    def groups(self, scenarios: dict[int, Scenario]) -> Iterator[list[int]]:
        if scenarios:
            yield list(scenarios)

    def essentials(self, scenarios: list[Scenario]) -> list[Scenario]:
        return [{"instance": name} for name in sorted({one["instance"] for one in scenarios})]

    def has_chance(self, scenario: Scenario) -> bool:
        return bool(self._by_chance(scenario))

    def meets_chance(self, scenario: Scenario, world: World, route: Route) -> bool:
        taken = zip(world.state_names(route.states[:-1]), action_names(world, route), strict=True)
        return not self._by_chance(scenario).isdisjoint(taken)

    def _by_chance(self, scenario: Scenario) -> set[tuple[str, str]]:
        """Read from the table, since outcomes that differ only in their counts are merged in the arrays."""
        rows = self._instances[self._numbers[scenario["instance"]]]["transitions"]
        return {(row["state"], row["action"]) for row in rows if 0 < row.get("probability", 1) < 1}

    def starting_in(self, state: str) -> Scenario:
        return {"start": state}

    def ending_at(self, goals: Collection[str]) -> DomainKind:
        instances = [
            instance | {"terminals": [state for state in instance.get("terminals", []) if state in goals]}
            for instance in self._instances
        ]
        return TabularKind(self.spec | {"tabular": self.spec["tabular"] | {"instances": instances}})
