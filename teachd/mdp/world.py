"""What grids and tables have in common: arrays, and the way back to the caller's words."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from teachd.mdp.graph import Mdp

Scenario = dict[str, Any]


class World(ABC):
    """Some instances of a domain."""

    key: str
    """A digest of the domain and the instances."""
    mdp: Mdp
    action_names: list[str]
    starts: np.ndarray
    """Marks the states from which a demonstration may start."""

    @abstractmethod
    def find(self, scenario: Scenario) -> list[int]:
        """The states that a complete scenario names: none, one, or one in each of several instances."""

    @abstractmethod
    def scenario(self, state: int) -> Scenario: ...

    @abstractmethod
    def state_names(self, states: Sequence[int]) -> list[str]: ...

    @abstractmethod
    def places(self, states: Sequence[int]) -> dict[str, Any]:
        """What a front-end needs to draw states of one instance: `frames`, `poses` or `coordinates`."""

    @abstractmethod
    def clutter(self, states: np.ndarray) -> np.ndarray:
        """How much there is to look at in each scene."""

    @abstractmethod
    def distance(self, states: np.ndarray, scenario: Scenario) -> np.ndarray:
        """How unlike the scenario each scene looks."""

    def spelling(self, action: str) -> str:
        """The action's name as `action_names` has it."""
        return action
