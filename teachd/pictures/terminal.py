"""Routes as lines of text."""

import math
from itertools import pairwise, zip_longest
from typing import Any

from teachd.floor_plan import MOVES
from teachd.pictures.board import WHOLE_SIDE, window_on
from teachd.pictures.marks import item_letters
from teachd.words.vocabulary import Vocabulary

ARROWS = dict(zip(MOVES.values(), "\u2191\u2193\u2190\u2192\u2196\u2197\u2199\u2198", strict=True))
BOTH_WAYS = {True: "\u2194", False: "\u2195"}
AGENT = "@"


def printable(words: str) -> str:
    """With control characters spelled out, so that a name cannot steer the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in words)


def route_lines(
    scenario: dict[str, Any], route: dict[str, Any], words: Vocabulary | None = None
) -> list[str]:
    if "map" not in scenario:
        actions = map(words.kind.action, route["actions"]) if words else route["actions"]
        steps = (f"  {how} \u2192 {to}" for how, to in zip(actions, route["states"][1:], strict=True))
        return [printable(line) for line in [route["states"][0], *steps]]
    rows = scenario["map"]
    canvas = (_map_cells if max(len(rows), len(rows[0])) <= WHOLE_SIDE else _plan_cells)(scenario, route)
    return ["".join(letter if letter.isprintable() else "?" for letter in line) for line in canvas]


def _plan_cells(scenario: dict[str, Any], route: dict[str, Any]) -> list[list[str]]:
    """The part of a large map that the route crosses, a letter a cell. An arrow shows the way on."""
    cells = [frame["agent"] for frame in route["frames"]]
    window = window_on(scenario["map"], math.inf, cells, margin=2)
    canvas = window.symbols(scenario["map"]).tolist()
    shown = [(scenario["items"][name], letter) for name, letter in _letters(scenario).items()]
    shown += [(here, ARROWS[x - here[0], y - here[1]]) for here, (x, y) in pairwise(cells) if here != [x, y]]
    for (x, y), letter in [*shown, (scenario["agent"], AGENT)]:
        if window.holds((x, y)):
            canvas[y - window.top][x - window.left] = letter
    return canvas


def _map_cells(scenario: dict[str, Any], route: dict[str, Any]) -> list[list[str]]:
    """A cell is its symbol, the agent before it and an item's letter after it. Arrows lie between cells."""
    rows = scenario["map"]
    canvas = [[" "] * (4 * len(rows[0])) for _ in range(2 * len(rows) - 1)]
    for y, row in enumerate(rows):
        canvas[2 * y][1::4] = row
    for name, letter in _letters(scenario).items():
        x, y = scenario["items"][name]
        canvas[2 * y][4 * x + 2] = letter
    x, y = scenario["agent"]
    canvas[2 * y][4 * x] = AGENT
    moves = set(pairwise(tuple(frame["agent"]) for frame in route["frames"]))
    for (x, y), (to_x, to_y) in moves:
        if arrow := ARROWS.get((to_x - x, to_y - y)):
            returns = ((to_x, to_y), (x, y)) in moves and (x == to_x or y == to_y)
            canvas[y + to_y][2 * (x + to_x) + 1] = BOTH_WAYS[y == to_y] if returns else arrow
    return canvas


def _letters(scenario: dict[str, Any]) -> dict[str, str]:
    return item_letters(scenario["items"], "".join(scenario["map"]))


def key_line(legend: dict[str, Any], scenario: dict[str, Any]) -> str:
    """What the symbols of a map stand for."""
    carried = f" (carrying {', '.join(scenario['carrying'])})" if scenario["carrying"] else ""
    shown = set("".join(scenario["map"]))
    tiles = [
        f"{symbol} {tile['name']}" for symbol, tile in legend.items() if symbol in shown and "name" in tile
    ]
    items = [f"{letter} {name}" for name, letter in _letters(scenario).items()]
    return printable("   ".join([f"{AGENT} robot{carried}", *tiles, *items]))


def side_by_side(blocks: list[list[str]], width: int) -> list[str]:
    """In columns if they fit, else one below the other."""
    widths = [max(map(len, block)) + 6 for block in blocks]
    if sum(widths) > width:
        return [line.rstrip() for block in blocks for line in ["", *block]][1:]
    rows = zip_longest(*blocks, fillvalue="")
    return ["".join(map(str.ljust, row, widths)).rstrip() for row in rows]
