"""What scenes are built from: the tiles and items of a legend that make a difference.

A mark is anything on a map but floor: a wall, a goal, another tile or an item.
"""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np

from teachd.errors import DomainError
from teachd.mdp.domain import Domain
from teachd.mdp.grid_layouts import FLOOR
from teachd.mdp.world import Scenario


class Mark(NamedTuple):
    name: str
    """A tile's symbol or an item's name."""
    is_item: bool = False


PLAIN = Mark(FLOOR)


class Kit:
    def __init__(self, domain: Domain) -> None:
        self.domain, self.key = domain, domain.key
        self.grid = domain.kind.grid(
            "Scenes are designed from a grid's legend, and this domain is a table. Add instances to "
            "the table, and teach from those with `scenes: family`."
        )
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
        self.kinds = self.tiles + self.items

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

    def move(self, tile: Mark, in_hand: Collection[str]) -> np.ndarray:
        """What a straight move from the tile counts, apart from entering and leaving."""
        held = [item for name, item in self.grid["items"].items() if name in in_hand and "step" in item]
        return self.step(held[-1] if held else self.entry(tile))

    def touch(self, mark: Mark) -> np.ndarray:
        """What entering and leaving the mark count together."""
        return self.counts(self.entry(mark), "enter") + self.counts(self.entry(mark), "leave")

    @property
    def at_start(self) -> list[str]:
        """What is in hand when a scene begins."""
        return [] if self.parcel is None else [self.parcel]

    @property
    def stride(self) -> np.ndarray:
        """What one move over floor counts."""
        return self.move(PLAIN, self.at_start) + self.touch(PLAIN)

    def difference(self, mark: Mark) -> np.ndarray:
        """What one move over the mark, or with it in hand, counts beyond one over floor."""
        if self.is_carried(mark):
            return self.move(PLAIN, set(self.at_start) ^ {mark.name}) - self.move(PLAIN, self.at_start)
        return self.touch(mark) + (0 if mark.is_item else self.move(mark, self.at_start) - self.stride)

    @property
    def handling(self) -> np.ndarray:
        return self.counts(self.grid, "handling" if "handling" in self.grid else "step")

    @property
    def delivery(self) -> np.ndarray:
        """What ending on a goal counts once the agent stands there."""
        if self.parcel is None:
            return np.zeros(len(self.domain.features))
        return self.handling + self.counts(self.grid["items"][self.parcel], "delivered")

    @property
    def endings(self) -> dict[Mark | None, np.ndarray]:
        """What each goal counts, and under None what giving up does."""
        endings: dict[Mark | None, np.ndarray] = {
            goal: self.counts(self.entry(goal), "enter") + self.delivery for goal in self.goals
        }
        return endings | ({None: self.counts(self.grid, "exit")} if "exit" in self.grid else {})

    def kinds_in(self, scene: Scenario) -> tuple[Mark, ...]:
        tiles, items = "".join(scene["map"]), {*scene["items"], *(set(scene["carrying"]) - {self.parcel})}
        return tuple(kind for kind in self.kinds if kind.name in (items if kind.is_item else tiles))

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
