"""Fills that differ in pattern as well as in colour.

The first three also differ in lightness, which is all that is left of them in small, grey print.
"""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from teachd.pictures.svg import tag


class Texture(NamedTuple):
    name: str
    ground: str
    ink: str
    strokes: str
    """A path on a tile 8 wide."""

    @property
    def fill(self) -> str:
        return f"url(#teachd-{self.name})"

    def definition(self) -> Element:
        return tag(
            "pattern",
            tag("rect", width=8, height=8, fill=self.ground),
            tag("path", d=self.strokes, stroke=self.ink, stroke_linecap="round", fill="none"),
            id=f"teachd-{self.name}",
            width=8,
            height=8,
            patternUnits="userSpaceOnUse",
        )


_RISING, _FALLING = "M0 8L8 0M-1 1L1-1M7 9L9 7", "M0 0L8 8M-1 7L1 9M7-1L9 1"
_DOTS = "M2 2h.6v.6h-.6zM6 6h.6v.6h-.6z"

TILES = [
    Texture("rising", "#f3dfbf", "#c29552", _RISING),
    Texture("dots", "#c3b0e0", "#6a4a9c", _DOTS),
    Texture("level", "#e6f8fa", "#8cc7d0", "M0 4H8"),
    Texture("crossed", "#f8dcdc", "#d08c8c", _RISING + _FALLING),
    Texture("upright", "#e2efcf", "#8fb05e", "M4 0V8"),
    Texture("falling", "#e4e7eb", "#97a1ad", _FALLING),
]
BELIEF = Texture("belief", "#cdebdf", "#3c9c7e", _RISING)
TEST = Texture("test", "#fdf0cd", "#b98a12", _DOTS)
ALL = [*TILES, BELIEF, TEST]
