"""A table whose states are cells of a backdrop, drawn as a map: a frozen lake, or a taxi's town."""

import re
from collections.abc import Iterable
from functools import cached_property

from teachd.pictures import marks
from teachd.pictures.board import window_on
from teachd.pictures.scene import Route, Scene, Subject
from teachd.pictures.sheet import Key, Panel
from teachd.pictures.svg import tag
from teachd.pictures.symbols import MOVERS, Symbols
from teachd.pictures.textures import Texture
from teachd.pictures.tracks import Cell, Deed, Track, keys_for

HEADINGS = {
    **dict.fromkeys(("up", "north"), (0, -1)),
    **dict.fromkeys(("down", "south"), (0, 1)),
    **dict.fromkeys(("left", "west"), (-1, 0)),
    **dict.fromkeys(("right", "east"), (1, 0)),
}


class BackdropScene(Scene):
    def __init__(self, subject: Subject) -> None:
        self.words, self.instance, self.routes = subject.words, subject.instance, subject.routes
        self.symbols = Symbols(subject.words.spec["tabular"]["legend"])
        self.start = self._cell(subject.scenario["start"])
        self.picture = self.instance.get("pictures", {}).get(subject.scenario["start"], [])
        passed = [self._cell(state) for route in subject.routes for state in route["states"]]
        self.window = window_on(self.instance["backdrop"], subject.room, passed if subject.crop else [])

    def _cell(self, state: str) -> Cell:
        x, y = self.instance["coordinates"][state]
        return int(x), int(abs(y))

    @cached_property
    def _driver(self) -> str:
        """The symbol that the start's picture shows for the robot itself, if any."""
        x, y = self.start
        symbol = "".join(self.picture[y : y + 1])[x : x + 1]
        return symbol if self.symbols.look(symbol) in MOVERS else ""

    def panel(self, route: Route | None, first: bool) -> Panel:
        window, (x, y), standing = self.window, self.start, list(self.picture)
        if self._driver:
            standing[y] = f"{standing[y][:x]} {standing[y][x + 1 :]}"
        board = tag("g", data_board="", data_cell=window.cell)
        board.extend([*self.symbols.drawn(window, self.instance["backdrop"], standing)])
        if route:
            board.append(self._track(route).drawn(window, first))
        own = self.symbols.mark(self._driver, 40) if self._driver else None
        board.extend(marks.agent(*window.middle(self.start), window.mark_scale, own))
        return window.panel(board)

    def _track(self, route: Route) -> Track:
        names = map(self.words.kind.action, route["actions"])
        deeds = [Deed(name, HEADINGS.get(re.sub(r"^(?:go|move) ", "", name.lower()))) for name in names]
        return Track(list(map(self._cell, route["states"])), deeds, self.words.has_chance)

    def keys(self) -> list[Key]:
        robot = [] if self._driver else [Key(marks.small(marks.robot()), "robot")]
        shown = self.symbols.keys([self.instance["backdrop"], self.picture])
        return robot + shown + keys_for(map(self._track, self.routes))

    def textures(self) -> Iterable[Texture]:
        return self.symbols.textures.values()
