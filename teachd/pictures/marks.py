"""The small things that stand on maps and graphs: the agent, goals, items and the strokes of a route."""

import math
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any
from xml.etree.ElementTree import Element

from teachd.pictures.svg import (
    BLUE,
    GREEN,
    INK,
    LABEL_SIZE,
    ORANGE,
    PAPER,
    Point,
    at,
    label,
    polygon,
    polyline,
    tag,
    text,
)
from teachd.pictures.textures import paled
from teachd.words import worth

# A faint copy stays behind when a front-end moves a mark, so the start can still be read.
GHOST = 0.35
ITEM_SHAPES = [
    ([(-9, -9), (9, -9), (9, 9), (-9, 9)], "#f6c667"),
    ([(0, -12), (12, 0), (0, 12), (-12, 0)], "#9fdcc4"),
    ([(-6, -10), (6, -10), (11, 0), (6, 10), (-6, 10), (-11, 0)], "#d5c2f0"),
]


def robot() -> Element:
    return tag(
        "g",
        tag("path", d="M0-9V-14", stroke=INK, stroke_width=2),
        tag("circle", cy=-15, r=2.2),
        tag("rect", x=-12, y=-9, width=24, height=20, rx=6, stroke=PAPER, stroke_width=1.5),
        *(tag("circle", cx=x, cy=-1, r=2.6, fill=PAPER) for x in (-5, 5)),
        tag("path", d="M-4 6H4", stroke=PAPER, stroke_width=1.5, stroke_linecap="round"),
    )


def agent(x: float, y: float, scale: float = 1, look: Element | None = None) -> list[Element]:
    """The start, an empty trail and the robot. A front-end fills in the trail and moves the robot."""
    trail = polyline([], stroke=INK, stroke_width=5, stroke_linecap="round", opacity=0.3, data_trail="")
    mark = small(robot() if look is None else look, scale)
    return [at(x, y, small(mark), opacity=GHOST), trail, at(x, y, mark, data_agent="")]


def target(radius: float, colour: str = GREEN) -> Element:
    rings = (tag("circle", r=radius * share) for share in (1, 0.6))
    return tag("g", *rings, fill="none", stroke=colour, stroke_width=2)


def pit(radius: float, colour: str | None = None) -> Element:
    """A hole or a cliff, which must not look like a prize."""
    rim = tag("ellipse", rx=radius, ry=radius * 0.85, fill=colour or "#56677a")
    return tag("g", rim, tag("ellipse", cy=radius * 0.12, rx=radius * 0.82, ry=radius * 0.62, fill="#141b22"))


def vehicle(colour: str | None) -> Element:
    wheels = (tag("circle", cx=x, cy=9, r=4.5, fill=INK, stroke=PAPER) for x in (-10, 10))
    body = tag("path", d="M-19 8V-1L-12-3-8-11H7L12-3 19-1V8z", fill=colour or "#9aa7b5", stroke=INK)
    return tag(
        "g", body, tag("path", d="M-9-3L-6.5-9H5.5L9-3z", fill=PAPER), *wheels, stroke_linejoin="round"
    )


def _lettered(shape: Element, letter: str) -> Element:
    return tag("g", shape, text(letter, 0, 4.3, text_anchor="middle", font_size=LABEL_SIZE, font_weight=700))


def item(letter: str, number: int) -> Element:
    corners, colour = ITEM_SHAPES[number % len(ITEM_SHAPES)]
    return _lettered(polygon(corners, fill=colour, stroke=INK, stroke_width=1.2), letter)


def disc(letter: str, colour: str | None) -> Element:
    fill = paled(colour, 0.5) if colour else ITEM_SHAPES[0][1]
    return _lettered(tag("circle", r=9.5, fill=fill, stroke=INK, stroke_width=1.2), letter)


def item_letters(names: Iterable[str], symbols: Iterable[str]) -> dict[str, str]:
    """For each item the first letter of its name, or else of the alphabet, that nothing else has."""
    taken, letters = set(symbols), {}
    for name in sorted(names):
        free = (one for one in name.upper() + ascii_uppercase if one.isalnum() and one not in taken)
        letters[name] = next(free, "?")
        taken.add(letters[name])
    return letters


def price(earned: float, right: float, y: float) -> Element:
    colour = GREEN if earned > 0 else "#b3261e"
    return label(worth.signed(earned), right, y, text_anchor="end", fill=colour, font_weight=700)


def small(mark: Element, scale: float = 0.68) -> Element:
    return tag("g", mark, transform=f"scale({scale})")


def pen(first: bool) -> dict[str, Any]:
    """The first route of a picture is solid, and the others are dashed."""
    look = {"stroke": BLUE} if first else {"stroke": ORANGE, "stroke_dasharray": "6 4"}
    return {"stroke_width": 3} | look


def arrowhead(tip: Point, tail: Point, colour: str, size: float = 9) -> Element:
    angle = math.atan2(tip[1] - tail[1], tip[0] - tail[0])
    barbs = [
        (tip[0] - size * math.cos(angle + turn), tip[1] - size * math.sin(angle + turn))
        for turn in (-0.55, 0.55)
    ]
    return polygon([tip, *barbs], fill=colour)
