"""What grids and graphs draw alike: the agent, the goal and the strokes of a route."""

import math
from typing import Any
from xml.etree.ElementTree import Element

from teachd.pictures.svg import BLUE, GREEN, INK, ORANGE, PAPER, Point, at, polygon, polyline, tag

# A faint copy stays behind when a front-end moves a mark, so the start can still be read.
GHOST = 0.35


def robot() -> Element:
    return tag(
        "g",
        tag("path", d="M0-9V-14", stroke=INK, stroke_width=2),
        tag("circle", cy=-15, r=2.2),
        tag("rect", x=-12, y=-9, width=24, height=20, rx=6, stroke=PAPER, stroke_width=1.5),
        *(tag("circle", cx=x, cy=-1, r=2.6, fill=PAPER) for x in (-5, 5)),
        tag("path", d="M-4 6H4", stroke=PAPER, stroke_width=1.5, stroke_linecap="round"),
    )


def agent(x: float, y: float) -> list[Element]:
    """The start, an empty trail and the robot. A front-end fills in the trail and moves the robot."""
    trail = polyline([], stroke=INK, stroke_width=5, stroke_linecap="round", opacity=0.3, data_trail="")
    return [at(x, y, small(robot()), opacity=GHOST), trail, at(x, y, robot(), data_agent="")]


def target(radius: float, colour: str = GREEN) -> Element:
    rings = (tag("circle", r=radius * share) for share in (1, 0.6))
    return tag("g", *rings, fill="none", stroke=colour, stroke_width=2)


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
