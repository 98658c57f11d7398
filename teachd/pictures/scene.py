"""What every way of drawing a scenario must answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, NamedTuple

from teachd.pictures.sheet import Key, Panel
from teachd.pictures.textures import Texture
from teachd.words.vocabulary import Vocabulary

Route = dict[str, Any]
"""As the API gives it, with a `label` and a `caption`."""


class Subject(NamedTuple):
    """What is to be drawn."""

    words: Vocabulary
    scenario: dict[str, Any]
    routes: list[Route]
    weights: list[float] | None
    """Given only when the picture is to say what costs and what pays."""
    crop: bool
    """Whether a large map may be shown in part."""
    room: float = 0
    """The width that one panel may take."""

    @property
    def instance(self) -> dict[str, Any]:
        """Of a table."""
        instances = self.words.spec["tabular"]["instances"]
        return next(one for one in instances if one["name"] == self.scenario["instance"])


class Scene(ABC):
    @abstractmethod
    def panel(self, route: Route | None, first: bool) -> Panel:
        """One route, or with None the scenario before any move."""

    def keys(self) -> list[Key]:
        return []

    def textures(self) -> Iterable[Texture]:
        return ()

    def insets(self) -> list[Panel]:
        """What stands once, below all panels."""
        return []
