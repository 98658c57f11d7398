"""Fills that differ in pattern as well as in colour, so that they can be told apart in grey print.

A tile's fill depends on its name and on how it counts, and never on the weights.
"""

import math
import re
from itertools import cycle
from typing import NamedTuple
from xml.etree.ElementTree import Element

from teachd.pictures.svg import tag

_RISING, _FALLING = "M0 8L8 0M-1 1L1-1M7 9L9 7", "M0 0L8 8M-1 7L1 9M7-1L9 1"
# Each is a path on a tile 8 wide.
PATTERNS = {
    "rising": _RISING,
    "dots": "M2 2h.6v.6h-.6zM6 6h.6v.6h-.6z",
    "level": "M0 4H8",
    "crossed": _RISING + _FALLING,
    "upright": "M4 0V8",
    "falling": _FALLING,
    "paved": "M0 .5H8M0 4.5H8M2 .5V4.5M6 4.5V8.5",
}
# The first three also differ in lightness, which is all that is left of them in small, grey print.
DEPTHS = {"dots": 0.45, "level": 0.15}
HATCHES = [pattern for pattern in PATTERNS if pattern != "paved"]
# None of these looks like dirt or like danger.
COLOURS = ["#4f8fd1", "#8a63c9", "#3fa8a0", "#cf6f9f", "#7fa63f", "#c9a227"]
# Colours whose red, green and blue are no further apart could be taken for each other.
ALIKE = 70
PAVING = "#9fb0c2"
NAMED_COLOURS = {
    word: colour
    for words, colour in {
        "mud dirt sand brown": "#b5803a",
        "water puddle spill blue": "#3f86d6",
        "cyan ice": "#2fb9cc",
        "grass green": "#58a33f",
        "red lava fire": "#d6493f",
        "orange": "#f08a1d",
        "yellow": "#d9b90b",
        "purple violet": "#7d45bd",
        "pink": "#e070a8",
        "grey gray": "#7d8894",
    }.items()
    for word in words.split()
}


class Texture(NamedTuple):
    name: str
    """Pictures on one page share their patterns by name, so a name stands for one look."""
    ground: str
    ink: str
    pattern: str

    @property
    def fill(self) -> str:
        return f"url(#teachd-{self.name})"

    def definition(self) -> Element:
        return tag(
            "pattern",
            tag("rect", width=8, height=8, fill=self.ground),
            tag("path", d=PATTERNS[self.pattern], stroke=self.ink, stroke_linecap="round", fill="none"),
            id=f"teachd-{self.name}",
            width=8,
            height=8,
            patternUnits="userSpaceOnUse",
        )


BELIEF = Texture("belief", "#cdebdf", "#3c9c7e", "rising")
TEST = Texture("test", "#fdf0cd", "#b98a12", "dots")


def paled(colour: str, strength: float) -> str:
    """The colour mixed with white."""
    return "#" + bytes(round(255 - strength * (255 - part)) for part in bytes.fromhex(colour[1:])).hex()


def texture(pattern: str, colour: str) -> Texture:
    ground = paled(colour, DEPTHS.get(pattern, 0.3))
    return Texture(f"{pattern}-{colour[1:].lower()}", ground, paled(colour, 0.8), pattern)


def colour_named(name: str) -> str | None:
    """The colour that a name such as "deep mud" or "orange" calls for."""
    return next((NAMED_COLOURS[w] for w in re.findall(r"\w+", name.lower()) if w in NAMED_COLOURS), None)


def assigned(colours: dict[str, str | None], paved: str | None = None) -> dict[str, Texture]:
    """A texture for each key, in its own colour if it has one. Patterns repeat after six."""
    taken = [bytes.fromhex(colour[1:]) for colour in colours.values() if colour]
    unlike = [one for one in COLOURS if all(math.dist(bytes.fromhex(one[1:]), t) > ALIKE for t in taken)]
    hatches, spare = cycle(HATCHES), cycle(unlike or COLOURS)
    return {
        key: texture("paved", colour or PAVING)
        if key == paved
        else texture(next(hatches), colour or next(spare))
        for key, colour in colours.items()
    }
