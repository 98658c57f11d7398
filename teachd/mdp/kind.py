"""What a kind of domain must answer, so that no caller asks whether it holds a grid or a table."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from teachd.errors import DomainError, InputError
from teachd.kinds import kind_name
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.mdp.world import Scenario, World


class DomainKind(ABC):
    def __init__(self, spec: dict[str, Any]) -> None:
        self.spec = spec

    @abstractmethod
    def complete(self, scenario: Scenario) -> Scenario:
        """The scenario with its defaults filled in, checked. Every other method takes complete ones."""

    @abstractmethod
    def check_buildable(self, scenario: Scenario) -> None:
        """Raise an InputError unless the scenario's instance exists and is within the limits."""

    @abstractmethod
    def family(self) -> World:
        """Every instance of the domain."""

    @abstractmethod
    def example(self) -> World:
        """A few instances that are typical of the family, and quick to build."""

    def starts(self, robot: Robot) -> np.ndarray:
        """Marks the states of a `family` or `example` from which the robot's route may be shown."""
        return robot.world.starts

    @abstractmethod
    def world_of(self, scenarios: list[Scenario]) -> World:
        """The instances of one group of scenarios."""

    @abstractmethod
    def groups(self, scenarios: dict[int, Scenario]) -> Iterator[list[int]]:
        """The keys of the scenarios, split into groups that can each be built as one world."""

    def essentials(self, scenarios: list[Scenario]) -> list[Scenario]:
        """As little of the scenarios as `world_of` needs, so that like requests share a cached world."""
        return scenarios

    @abstractmethod
    def has_chance(self, scenario: Scenario) -> bool:
        """Whether any action in the scenario can turn out in more ways than one."""

    @abstractmethod
    def meets_chance(self, scenario: Scenario, world: World, route: Route) -> bool:
        """Whether one of the route's actions can turn out in more ways than one."""

    @abstractmethod
    def starting_in(self, state: str) -> Scenario:
        """As much of a scenario as a state's name says."""

    def route_along(self, poses: list[list[float]]) -> dict[str, Any]:
        """The `scenario`, `actions` and `states` of the route that logged poses follow."""
        raise InputError("Poses need a grid with a `resolution`. Give a `scenario` and `actions` instead.")

    def grid(self, refusal: str) -> dict[str, Any]:
        """The spec's `grid`, for work that means nothing without one. Any other kind raises the refusal."""
        raise DomainError(refusal, kind_name(self.spec))

    def destinations(self) -> dict[str, list[int]]:
        """The named cells that are each the goal of an instance."""
        return {}

    def features_in_metres(self) -> set[str]:
        """The features whose counts are metres travelled."""
        return set()

    @abstractmethod
    def ending_at(self, goals: Collection[str]) -> "DomainKind":
        """The same domain, in which only these of its goals end the episode."""
