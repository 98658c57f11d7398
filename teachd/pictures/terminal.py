"""Routes as lines of text."""

from itertools import pairwise, zip_longest
from typing import Any

from teachd.pictures.marks import item_letters

ARROWS = {(1, 0): "\u2192", (-1, 0): "\u2190", (0, 1): "\u2193", (0, -1): "\u2191"}
BOTH_WAYS = {True: "\u2194", False: "\u2195"}
AGENT = "@"


def printable(words: str) -> str:
    """With control characters spelled out, so that a name cannot steer the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in words)


def route_lines(scenario: dict[str, Any], route: dict[str, Any]) -> list[str]:
    if "map" in scenario:
        return _map_lines(scenario, route)
    steps = zip(route["actions"], route["states"][1:], strict=True)
    return [printable(line) for line in [route["states"][0], *(f"  {how} \u2192 {to}" for how, to in steps)]]


def _map_lines(scenario: dict[str, Any], route: dict[str, Any]) -> list[str]:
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
            returns = ((to_x, to_y), (x, y)) in moves
            canvas[y + to_y][2 * (x + to_x) + 1] = BOTH_WAYS[y == to_y] if returns else arrow
    return ["".join(letter if letter.isprintable() else "?" for letter in line) for line in canvas]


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
