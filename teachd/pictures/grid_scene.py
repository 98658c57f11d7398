"""A grid scenario, with or without a route. The agent and the items stand where the scenario starts."""

from collections.abc import Collection
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element

from teachd import limits
from teachd.errors import InputError
from teachd.pictures import marks, textures
from teachd.pictures.sheet import Key, Panel, square
from teachd.pictures.svg import (
    GREEN,
    INK,
    PAPER,
    RULE,
    Point,
    at,
    label,
    polygon,
    polyline,
    spaced,
    tag,
    text,
    width_of,
)
from teachd.pictures.wording import has_chance, item_letters

CELL = 56
# A larger map is shrunk, so that the words around it stay legible when the picture is fitted to a page.
WIDEST = 10 * CELL
WALL, FLOOR, GOAL = "#3e4852", "#fbfcfd", "#dff3ea"
# A route keeps to its right, so that the way back does not hide the way there.
LANE = 6
# How far a word may stick out to the left of the map.
OVERHANG = 10
# Items sit in a corner, where the agent does not cover them.
ITEM_CORNER = 16
# From that corner to the agent's hand.
CARRIED = (-1, 22)
HEADINGS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
ITEM_SHAPES = [
    ([(-8, -8), (8, -8), (8, 8), (-8, 8)], "#f6c667"),
    ([(0, -11), (11, 0), (0, 11), (-11, 0)], "#9fdcc4"),
    ([(-5, -9), (5, -9), (10, 0), (5, 9), (-5, 9), (-10, 0)], "#d5c2f0"),
]


class GridScene:
    def __init__(self, spec: dict[str, Any], scenario: dict[str, Any]) -> None:
        grid = spec["grid"]
        self.legend, self.scenario, self.rows = grid["legend"], scenario, scenario["map"]
        self.item_names = list(grid["items"])
        self.present = [name for name in grid["items"] if name in [*scenario["items"], *scenario["carrying"]]]
        goals = [symbol for symbol, tile in self.legend.items() if tile.get("goal")]
        # One of several endings may be a hole, so none of them gets the look of a prize.
        self.endings = goals if len(goals) > 1 else []
        self.marked = [symbol for symbol, tile in self.legend.items() if not _is_plain(tile)] + self.endings
        self.has_chance = has_chance(spec, scenario)
        self.letters = item_letters(self.item_names, filter(self._is_lettered, self.legend))
        if (cells := len(self.rows) * len(self.rows[0])) > limits.PICTURE_PLACES:
            raise InputError(
                f"The map has {cells:,} cells; a picture holds {limits.PICTURE_PLACES:,}.", "map"
            )

    def panel(self, route: dict[str, Any] | None, first: bool) -> Panel:
        width, height = CELL * len(self.rows[0]), CELL * len(self.rows)
        board = tag("g", data_board="", data_cell=CELL, data_carried=spaced([CARRIED]))
        for y, row in enumerate(self.rows):
            for x, symbol in enumerate(row):
                board.extend(self._tile(symbol, x, y))
        if route:
            board.append(_route(route, marks.pen(first), self.has_chance))
        board.extend(marks.agent(*_middle(self.scenario["agent"])))
        for name in self.present:
            board.extend(self._placed_item(name))
        scale = min(WIDEST / width, 1)
        return Panel(marks.small(board, scale) if scale < 1 else board, scale * width, scale * height)

    def _placed_item(self, name: str) -> list[Element]:
        mark = at(ITEM_CORNER, -ITEM_CORNER, self._item(name))
        if name in self.scenario["carrying"]:
            x, y = _middle(self.scenario["agent"])
            return [at(x + CARRIED[0], y + CARRIED[1], mark, data_item=name)]
        x, y = _middle(self.scenario["items"][name])
        return [at(x, y, mark, opacity=marks.GHOST), at(x, y, mark, data_item=name)]

    def keys(self) -> list[Key]:
        keys, shown = [Key(marks.small(marks.robot()), "robot")], set("".join(self.rows))
        for symbol, tile in self.legend.items():
            if symbol in shown and self._fill(symbol) != FLOOR:
                swatch = tag("g", square(self._fill(symbol)), *[self._ring(6)] * tile.get("goal", False))
                name = tile.get(
                    "name", "wall" if tile.get("wall") else "goal" if tile.get("goal") else symbol
                )
                unsaid = self._is_lettered(symbol) and symbol not in name.split()
                keys.append(Key(swatch, f"{name} ({symbol})" if unsaid else name))
        carried = self.scenario["carrying"]
        return keys + [
            Key(self._item(name), name + " (carried)" * (name in carried)) for name in self.present
        ]

    def _is_lettered(self, symbol: str) -> bool:
        """Goals look alike, and so do tiles once the textures run out."""
        crowded = len(self.marked) > len(textures.TILES)
        return symbol in self.endings or (symbol in self.marked and crowded)

    def _ring(self, radius: float) -> Element:
        return marks.target(radius, INK if self.endings else GREEN)

    def _fill(self, symbol: str) -> str:
        if symbol in self.marked:
            return textures.TILES[self.marked.index(symbol) % len(textures.TILES)].fill
        return WALL if self.legend[symbol].get("wall") else GOAL if self.legend[symbol].get("goal") else FLOOR

    def _tile(self, symbol: str, x: int, y: int) -> list[Element]:
        parts = [
            tag("rect", x=x * CELL, y=y * CELL, width=CELL, height=CELL, fill=self._fill(symbol), stroke=RULE)
        ]
        if self.legend[symbol].get("goal"):
            parts.append(at(*_middle((x, y)), self._ring(19)))
        if self._is_lettered(symbol):
            parts.append(label(symbol, x * CELL + 8, y * CELL + 9, font_weight=600))
        return parts

    def _item(self, name: str) -> Element:
        corners, colour = ITEM_SHAPES[self.item_names.index(name) % len(ITEM_SHAPES)]
        initial = text(self.letters[name], 0, 3.6, text_anchor="middle", font_size=10, font_weight=700)
        return tag("g", polygon(corners, fill=colour, stroke=INK, stroke_width=1.2), initial)


def _is_plain(tile: dict[str, Any]) -> bool:
    return any(tile.get(flag) for flag in ("wall", "goal")) or not set(tile) - {"start", "wall", "goal"}


def _middle(cell: Point) -> tuple[float, float]:
    return (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL


def _route(route: dict[str, Any], pen: dict[str, Any], slippery: bool) -> Element:
    cells = [tuple(frame["agent"]) for frame in route["frames"]]
    moves = dict.fromkeys(move for move in pairwise(cells) if move[0] != move[1])
    drawing = tag("g", data_route="")
    for here, there in moves:
        drawing.extend(_arrow(here, there, LANE * ((there, here) in moves), pen))
    in_place: dict[Any, list[str]] = {}
    for (here, there), action in zip(pairwise(cells), route["actions"], strict=True):
        if action not in HEADINGS:
            in_place.setdefault(here, []).append(action)
        elif (there[0] - here[0], there[1] - here[1]) != HEADINGS[action]:
            in_place.setdefault(here, []).append(f"tried {action}" if slippery else "bump")
    for cell, actions in in_place.items():
        x, y = _clear_spot(cell, moves)
        for row, action in enumerate(dict.fromkeys(actions)):
            words = f"{action} \u00d7{count}" if (count := actions.count(action)) > 1 else action
            inside = max(x, width_of(words, 11) / 2 - OVERHANG)
            drawing.append(label(words, inside, y - 11 * row, fill=pen["stroke"], font_weight=600))
    return drawing


def _clear_spot(cell: Point, moves: Collection[Any]) -> tuple[float, float]:
    """Low in the cell, or high and clear of the items' corner if an arrow passes below."""
    (x, y), below = _middle(cell), (cell[0], cell[1] + 1)
    return (x - 12, y - 17) if (cell, below) in moves or (below, cell) in moves else (x, y + 20)


def _arrow(here: Point, there: Point, lane: float, pen: dict[str, Any]) -> list[Element]:
    (x, y), dx, dy = _middle(here), there[0] - here[0], there[1] - here[1]
    tail, neck, tip = (
        (x + dx * far - dy * lane, y + dy * far + dx * lane) for far in (7, CELL - 14, CELL - 7)
    )
    halo = polyline([tail, neck], stroke=PAPER, stroke_width=6)
    return [halo, polyline([tail, neck], **pen), marks.arrowhead(tip, tail, pen["stroke"], 11)]
