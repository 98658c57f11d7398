"""A grid scenario, with or without a route. The agent and the items stand where the scenario starts."""

import math
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from teachd.floor_plan import MOVES
from teachd.mdp.grid_scenarios import is_whole_map
from teachd.pictures import floor_plans, marks
from teachd.pictures.board import Window, window_on
from teachd.pictures.scene import Route, Scene, Subject
from teachd.pictures.sheet import Key, Panel
from teachd.pictures.svg import at, spaced, tag
from teachd.pictures.textures import Texture
from teachd.pictures.tiles import Tiles
from teachd.pictures.tracks import Deed, Track, keys_for
from teachd.words import worth

# Items sit in a corner, where the agent does not cover them.
ITEM_CORNER = 16
# Where a carried item is held, from the agent's middle.
HAND = (16, 6)
# What is shown beside the routes on a large map: at least so many cells, and so many metres.
MARGIN_CELLS, MARGIN_METRES = 3, 1.5


class GridScene(Scene):
    def __init__(self, subject: Subject) -> None:
        self.words, self.scenario, spec = subject.words, subject.scenario, subject.words.spec
        self.grid, self.rows, self.routes = spec["grid"], self.scenario["map"], subject.routes
        self.tiles = Tiles(spec, subject.weights)
        self.worths = {} if subject.weights is None else worth.of_items(spec, subject.weights)
        self.letters = marks.item_letters(self.grid["items"], self.tiles.lettered)
        self.passed = [frame["agent"] for route in self.routes for frame in route["frames"]]
        self.window = self._cropped(subject.room) if subject.crop else window_on(self.rows, subject.room)
        self.symbols = self.window.symbols(self.rows)
        lying = [name for name, cell in self.scenario["items"].items() if self.window.holds(cell)]
        self.present = [name for name in self.grid["items"] if name in [*lying, *self.scenario["carrying"]]]

    def _cropped(self, room: float) -> Window:
        side = self.grid.get("resolution", math.inf)
        margin = max(MARGIN_CELLS, math.ceil(MARGIN_METRES / side))
        if self.routes:
            goals = floor_plans.goal_cells(self.grid, self.rows)
            return window_on(self.rows, room, self.passed + goals * (len(goals) == 1), margin)
        if area := self.scenario.get("area"):
            return window_on(self.rows, room, [area[:2], area[2:]], margin=0)
        return window_on(self.rows, room, floor_plans.within_reach(self.grid, self.scenario), margin)

    def panel(self, route: Route | None, first: bool) -> Panel:
        window, scale = self.window, self.window.mark_scale
        hand = (HAND[0] - ITEM_CORNER * scale, HAND[1] + ITEM_CORNER * scale)
        board = tag("g", data_board="", data_cell=window.cell, data_carried=spaced([hand]))
        board.extend([*self.tiles.drawn(window, self.symbols)])
        if is_whole_map(self.grid, self.rows):
            board.extend(floor_plans.place_names(self.grid, window, self.passed))
        if route:
            board.append(self._track(route).drawn(window, first))
        board.extend(marks.agent(*window.middle(self.scenario["agent"]), scale))
        for name in self.present:
            board.extend(self._placed_item(name, hand))
        return floor_plans.with_scale_bar(window.panel(board), self.grid, window)

    def _track(self, route: Route) -> Track:
        cells = [(frame["agent"][0], frame["agent"][1]) for frame in route["frames"]]
        deeds = [Deed(self.words.kind.action(action), MOVES.get(action)) for action in route["actions"]]
        track = Track(cells, deeds, self.words.has_chance)
        for name in self.present:
            if not self.grid["items"][name]["carry"] and name not in route["frames"][-1]["items"]:
                track.notes.append((tuple(self.scenario["items"][name]), "collect"))
        return track

    def _placed_item(self, name: str, hand: tuple[float, float]) -> list[Element]:
        corner = ITEM_CORNER * self.window.mark_scale
        mark = at(corner, -corner, self._item(name))
        if name in self.scenario["carrying"]:
            x, y = self.window.middle(self.scenario["agent"])
            return [at(x + hand[0], y + hand[1], mark, data_item=name)]
        x, y = self.window.middle(self.scenario["items"][name])
        if not self.grid["items"][name]["carry"]:
            return [at(x, y, mark, data_item=name, data_collected="")]
        return [at(x, y, mark, data_item=name)]

    def _item(self, name: str) -> Element:
        return marks.item(self.letters[name], list(self.grid["items"]).index(name))

    def keys(self) -> list[Key]:
        keys = [
            Key(marks.small(marks.robot()), "robot"),
            *self.tiles.keys(set(self.symbols.ravel().tolist())),
        ]
        for name in self.present:
            carried = " (carried)" * (name in self.scenario["carrying"])
            priced = f": {worth.verdict(self.worths[name])}" if name in self.worths else ""
            keys.append(Key(self._item(name), name + carried + priced))
        return keys + keys_for(map(self._track, self.routes))

    def textures(self) -> Iterable[Texture]:
        return self.tiles.textures.values()

    def insets(self) -> list[Panel]:
        cropped = self.symbols.shape != (len(self.rows), len(self.rows[0]))
        return [floor_plans.locator(self.grid, self.rows, self.window)] if cropped else []
