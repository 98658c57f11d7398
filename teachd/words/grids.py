"""The rules of a grid, from its spec."""

from collections.abc import Iterable, Iterator
from typing import Any

from teachd.floor_plan import MOVES, STRAIGHT_MOVES, counted_in_metres
from teachd.mdp.world import Scenario
from teachd.words import english, phrases, practice
from teachd.words.english import capital, listed, the
from teachd.words.kind import KindWords
from teachd.words.phrases import Wording, tile_name

Part = dict[str, Any]
LABELS = {"pickup": "pick up", "dropoff": "put down", "exit": "give up"}


class GridWords(KindWords):
    names_its_fork = False
    has_a_menu = False

    def __init__(self, spec: Part) -> None:
        super().__init__(spec)
        self.grid = spec["grid"]
        self.legend, self.items = self.grid["legend"], self.grid["items"]
        self.goals = [symbol for symbol, tile in self.legend.items() if tile["goal"]]
        self.handles = any(item["carry"] for item in self.items.values())

    def usual_wording(self) -> dict[str, Wording]:
        return phrases.on_a_grid(self.spec)

    def features_in_metres(self) -> set[str]:
        return counted_in_metres(self.grid)

    def action(self, name: str) -> str:
        return LABELS.get(name, name)

    def has_chance(self) -> bool:
        return any(part.get("slip") for part in (self.grid, *self.legend.values()))

    def practice(self) -> Scenario:
        return practice.on_a_grid(self.grid)

    def _places(self, symbols: list[str]) -> str:
        """The tiles by name or, where they all lie in one zone, that zone."""
        tiles = [self.legend[symbol] for symbol in symbols]
        zones = [tile.get("zones", []) for tile in tiles]
        shared = [zone for zone in zones[0] if all(zone in some for some in zones)]
        own = self.spec.get("wording", {})
        names = [own.get(zone, {}).get("singular", zone) for zone in shared[:1]] or dict.fromkeys(
            map(tile_name, symbols, tiles)
        )
        whole = "resolution" in self.grid or all(tile["goal"] for tile in tiles)
        return listed(map(the if whole else _one_tile, names), "or")

    def aim(self) -> str:
        if not self.goals:
            return "There is no goal to reach: the robot keeps moving, and makes the most of its moves."
        goal = self._places(self.goals)
        if parcels := [the(name) for name, item in self.items.items() if item["deliver"]]:
            return f"Bring {listed(parcels)} to {goal}, and put {'them' if parcels[1:] else 'it'} down there."
        return f"Reach {goal}." + " Each of them ends the task." * (" or " in goal)

    def rules(self) -> Iterator[str]:
        ways = listed([*STRAIGHT_MOVES, *["diagonally"] * self.grid["diagonal"]], "or")
        size = f" A cell is {english.number(side)} m wide." if (side := self.grid.get("resolution")) else ""
        yield f"The robot moves one cell at a time: {ways}.{size}"
        yield f"It cannot cross {self._barriers()}."
        if len(self.goals) == 1 and not self.grid["destinations"]:
            yield f"Where a map shows {self._places(self.goals)} in several places, any of them will do."
        yield from (self._item(name, item) for name, item in self.items.items())
        yield from self._slips()
        if "exit" in self.grid:
            yield "The robot may give up at any point, which ends the task at once."
        if self.grid["optional"]:
            yield "The map changes from one scene to the next, and not everything is on every map."
        if self.grid["destinations"]:
            yield "The goal changes from one scene to the next."

    def _barriers(self) -> str:
        shown = set("".join(self.grid["map"])) | {option.get("tile") for option in self.grid["optional"]}
        walls = any(tile["wall"] and symbol in shown for symbol, tile in self.legend.items())
        corners = ["a wall's corner"] * (walls and self.grid["diagonal"])
        return listed([*["a wall"] * walls, *corners, "the edge of the map"], "or")

    def _ban(self, name: str) -> str:
        banned = self.items[name].get("forbids")
        return f"It cannot take {the(name)} onto {self._places(banned)}." if banned else ""

    def _item(self, name: str, item: Part) -> str:
        it = the(name)
        if not item["carry"]:
            moment = "moves onto its cell" if "enter" in item else "moves off its cell"
            return f"The robot collects {it} when it {moment}, and {it} is then gone."
        return english.paragraph(
            f"Standing on {it}, the robot can pick it up. It can then carry it, and put it down anywhere.",
            self._ban(name),
        )

    def _slips(self) -> Iterator[str]:
        if usual := self.grid["slip"]:
            yield f"A move goes sideways {english.share(usual)} of the time."
        for symbol, tile in self.legend.items():
            if (slip := tile.get("slip", usual)) != usual:
                often = f"goes sideways {english.share(slip)} of the time" if slip else "never goes sideways"
                yield f"From {self._places([symbol])}, a move {often}."

    def occasions(self, feature: str) -> Iterator[tuple[float, str]]:
        yield from self._travel(feature)
        for field, doing in (("enter", "moves onto"), ("leave", "moves off")):
            for amount, symbols in self._tiles_by_amount(field, feature).items():
                if amount:
                    yield amount, f"each time the robot {doing} {self._places(symbols)}"
        for name, item in self.items.items():
            if amount := (item.get("enter", {}) | item.get("leave", {})).get(feature):
                yield amount, f"when the robot collects {the(name)}"
            if amount := item.get("delivered", {}).get(feature):
                yield amount, f"when the robot delivers {the(name)}"
        if self.handles and (amount := self.grid.get("handling", self.grid["step"]).get(feature)):
            yield amount, "each time the robot picks something up or puts it down"
        if amount := self.grid.get("exit", {}).get(feature):
            yield amount, "when the robot gives up"

    def _tiles_by_amount(self, field: str, feature: str) -> dict[float, list[str]]:
        found: dict[float, list[str]] = {}
        for symbol, tile in self.legend.items():
            if field in tile:
                found.setdefault(tile[field].get(feature, 0), []).append(symbol)
        return found

    def _travel(self, feature: str) -> Iterator[tuple[float, str]]:
        """An item's `step` replaces a tile's, which replaces the grid's."""
        each, on = (
            ("for each metre that the robot moves", "in")
            if "resolution" in self.grid
            else ("for each move", "from")
        )
        usual = self.grid["step"].get(feature, 0)
        tiles = {
            f"{on} {self._places(symbols)}": amount
            for amount, symbols in self._tiles_by_amount("step", feature).items()
            if amount != usual
        }
        loads = {
            f"with {the(name)}": item["step"].get(feature, 0)
            for name, item in self.items.items()
            if "step" in item and (tiles or item["step"].get(feature, 0) != usual)
        }
        # An item that is barred from every such tile makes no exception there.
        special = {symbol for symbol, tile in self.legend.items() if "step" in tile}
        there = [f"with {the(name)}" for name, it in self.items.items() if special - {*it.get("forbids", [])}]
        if usual:
            yield usual, each + _except([*tiles, *loads])
        for place, amount in tiles.items():
            if amount:
                yield amount, f"{each} {place}{_except(load for load in loads if load in there)}"
        yield from ((amount, f"{each} {load}") for load, amount in loads.items() if amount)

    def idle_actions(self) -> dict[str, str]:
        bans = english.paragraph(*map(self._ban, self.items))
        blocked = f"{capital(self._barriers())} is in the way."
        reasons = dict.fromkeys(
            MOVES if self.grid["diagonal"] else STRAIGHT_MOVES,
            f"The robot cannot cross {self._barriers()}. {bans}" if bans else blocked,
        )
        if self.handles:
            reasons["pickup"] = "There is nothing here to pick up."
            reasons["dropoff"] = "The robot is not carrying anything."
        return reasons | ({"exit": "The task is over."} if "exit" in self.grid else {})


def _one_tile(name: str) -> str:
    if name.startswith("tile "):
        return name
    return f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}{'' if 'tile' in name else ' tile'}"


def _except(cases: Iterable[str]) -> str:
    return f", except {said}" if (said := listed(cases, "or")) else ""
