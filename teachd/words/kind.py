"""What a kind of domain says of itself. None of it depends on the weights."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from teachd.mdp.world import Scenario
from teachd.words.phrases import Wording


class KindWords(ABC):
    names_its_fork: bool
    """Whether an explanation must say where two routes part, since no map shows it."""
    has_a_menu: bool
    """Whether people choose from a list of actions, each of which must say what it counts."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self.spec = spec

    @abstractmethod
    def usual_wording(self) -> dict[str, Wording]:
        """Words for features, going by what counts each of them."""

    def features_in_metres(self) -> set[str]:
        """The features whose counts are metres travelled."""
        return set()

    @abstractmethod
    def action(self, name: str) -> str:
        """What people read for an action."""

    @abstractmethod
    def has_chance(self) -> bool:
        """Whether any action of any instance can turn out in more ways than one."""

    @abstractmethod
    def aim(self) -> str: ...

    @abstractmethod
    def rules(self) -> Iterable[str]: ...

    @abstractmethod
    def occasions(self, feature: str) -> Iterable[tuple[float | None, str]]:
        """Each amount that the feature counts, or None where that varies, with when it does."""

    @abstractmethod
    def idle_actions(self) -> dict[str, str]:
        """For each action, a reason that is true wherever the action does nothing."""

    @abstractmethod
    def practice(self) -> Scenario:
        """A scenario to go with the rules."""
