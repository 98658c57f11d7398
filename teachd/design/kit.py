"""What scenes are built from: the tiles and items of a legend that make a difference.

A mark is anything on a map but floor: a wall, a goal, another tile or an item.
"""

from typing import Any, NamedTuple

import numpy as np

from teachd.errors import DomainError
from teachd.kinds import kind_name
from teachd.mdp.domain import Domain
from teachd.mdp.grid_layouts import FLOOR


class Mark(NamedTuple):
    name: str
    """A tile's symbol or an item's name."""
    is_item: bool = False


class Kit:
    def __init__(self, domain: Domain) -> None:
        if kind_name(domain.spec) != "grid":
            raise DomainError(
                "Scenes are designed from a grid's legend, and this domain is a table. Add instances to "
                "the table, and teach from those with `scenes: family`.",
                kind_name(domain.spec),
            )
        self.domain, self.key = domain, domain.key
        self.grid: dict[str, Any] = domain.spec["grid"]
        legend, items = self.grid["legend"], self.grid["items"]
        if legend[FLOOR]["wall"] or legend[FLOOR]["goal"]:
            detail = f"Designed scenes are laid on floor, so {FLOOR!r} must be neither a wall nor a goal."
            raise DomainError(detail, "grid", "legend", FLOOR)
        self.wall = next((symbol for symbol, tile in legend.items() if tile["wall"]), None)
        by_rules = {self._rules_of(FLOOR): FLOOR}
        for symbol in (symbol for symbol, tile in legend.items() if not tile["wall"]):
            by_rules.setdefault(self._rules_of(symbol), symbol)
        self.goals = [Mark(symbol) for symbol in by_rules.values() if legend[symbol]["goal"]]
        self.tiles = [Mark(s) for s in by_rules.values() if s != FLOOR and not legend[s]["goal"]]
        self.parcel = next((name for name, item in items.items() if item["deliver"]), None)
        """Every scene has it, so that the aim is the domain's own. While carried it is no mark."""
        self.items = [Mark(name, True) for name, item in items.items() if _matters(item)]

    def _rules_of(self, symbol: str) -> tuple[Any, ...]:
        """Equal for tiles that differ only in looks."""
        tile = self.grid["legend"][symbol]
        counts = (self.step(tile), self.counts(tile, "enter"), self.counts(tile, "leave"))
        barred = (symbol in item.get("forbids", []) for item in self.grid["items"].values())
        return (tile["goal"], tile.get("slip", self.grid["slip"]), *np.concatenate(counts), *barred)

    def entry(self, mark: Mark) -> dict[str, Any]:
        return self.grid["items" if mark.is_item else "legend"][mark.name]

    def counts(self, entry: dict[str, Any], field: str) -> np.ndarray:
        return np.array([entry.get(field, {}).get(feature, 0.0) for feature in self.domain.features])

    def step(self, entry: dict[str, Any]) -> np.ndarray:
        """What a straight move counts from this tile, or with this item in hand."""
        return self.counts(entry if "step" in entry else self.grid, "step") * self.grid.get("resolution", 1)

    def passing(self, mark: Mark) -> np.ndarray:
        """What one move over the mark, or with it in hand, counts in all."""
        entry = self.entry(mark)
        return self.step(entry) + self.counts(entry, "enter") + self.counts(entry, "leave")

    def difference(self, mark: Mark) -> np.ndarray:
        """What the mark counts beyond floor."""
        return self.passing(mark) - self.passing(Mark(FLOOR))

    def is_carried(self, mark: Mark) -> bool:
        return mark.is_item and self.entry(mark)["carry"]

    @property
    def has_chance(self) -> bool:
        return any(part.get("slip") for part in (self.grid, *self.grid["legend"].values()))

    @property
    def counts_add_up(self) -> bool:
        """Whether a route's counts are plain sums, which neither a discount nor chance bends."""
        return self.domain.spec["discount"] == 1 and not self.has_chance

    @property
    def needs_goal(self) -> bool:
        return self.domain.spec["discount"] == 1 and "exit" not in self.grid


def _matters(item: dict[str, Any]) -> bool:
    return not item["carry"] or "step" in item or "forbids" in item
