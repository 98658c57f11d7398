"""The cones that a picture of a belief shows, and how each looks."""

from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from teachd.belief.belief import Belief
from teachd.pictures import textures
from teachd.pictures.svg import GREEN, INK, PAPER, at, label, polygon

BELIEF_LOOK = {"fill": textures.BELIEF.fill, "stroke": GREEN}
TEST_LOOK = {"fill": textures.TEST.fill, "stroke": "#9a7208", "stroke_dasharray": "4 3"}
OVERLAP_LOOK = {"fill": "#23796b", "stroke": "#124a41"}


class Region(NamedTuple):
    name: str
    cone: Belief
    look: dict[str, Any]


def star(x: float, y: float, hollow: bool = False) -> Element:
    """The mark of the true weights."""
    angles = np.arange(10) * np.pi / 5
    points = np.column_stack([np.sin(angles), -np.cos(angles)]) * np.tile([[9], [4]], (5, 1))
    fill, stroke = (PAPER, INK) if hollow else (INK, PAPER)
    return at(
        x,
        y,
        polygon(points, fill=fill, stroke=stroke, stroke_width=1.2),
        *[label("far side", 0, 16)] * hollow,
    )
