"""SVG as a tree, so that a caller's names can only ever become text."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

INK, MUTED, RULE, PAPER = "#1f2933", "#5b6673", "#cfd6dd", "#ffffff"
BLUE, ORANGE, GREEN = "#0b62a8", "#c2500a", "#0a7d5c"
# No text is smaller than a label.
FONT_SIZE, LABEL_SIZE = 13, 12

_GLUE = "\u00a0"
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")

Point = Sequence[float] | np.ndarray


def _spelled(value: Any) -> str:
    return f"{round(value, 2) + 0:.10g}" if isinstance(value, float) else _NOT_XML.sub("\ufffd", str(value))


def tag(name: str, *children: Element, **attributes: Any) -> Element:
    """`stroke_width=2` becomes stroke-width="2"."""
    element = Element(name, {key.replace("_", "-"): _spelled(value) for key, value in attributes.items()})
    element.extend(children)
    return element


def worded(name: str, words: str, **attributes: Any) -> Element:
    element = tag(name, **attributes)
    element.text = _spelled(words)
    return element


def text(words: str, x: float, y: float, **attributes: Any) -> Element:
    return worded("text", words, x=x, y=y, **attributes)


def label(words: str, x: float, y: float, **attributes: Any) -> Element:
    """Centred on the point, with a halo that keeps it legible over lines."""
    halo = {"stroke": PAPER, "stroke_width": 3, "paint_order": "stroke", "stroke_linejoin": "round"}
    centred = {"text_anchor": "middle", "dy": "0.35em", "font_size": LABEL_SIZE}
    return text(words, x, y, **centred | halo | attributes)


def shortened(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1] + "\u2026"


def wrapped(words: str, letters: int) -> list[str]:
    """No line ends on a number or an arrow, which belong to the word after them."""
    glued = re.sub(r"(?:(?<=\d)|(?<=\u2192)) (?=[^\W\d])", _GLUE, words)
    return [line.replace(_GLUE, " ") for line in textwrap.wrap(glued, letters, break_on_hyphens=False)]


def width_of(words: str, size: float = FONT_SIZE) -> float:
    """A generous guess, since the viewer chooses the font."""
    return size * sum(0.58 if ord(letter) < 0x2E80 else 1 for letter in words)


def at(x: float, y: float, *children: Element, **attributes: Any) -> Element:
    return tag("g", *children, transform=f"translate({spaced([(x, y)])})", **attributes)


def spaced(points: Iterable[Point]) -> str:
    return " ".join(f"{_spelled(float(x))},{_spelled(float(y))}" for x, y in points)


def polygon(points: Iterable[Point], **attributes: Any) -> Element:
    return tag("polygon", points=spaced(points), stroke_linejoin="round", **attributes)


def polyline(points: Iterable[Point], **attributes: Any) -> Element:
    return tag("polyline", points=spaced(points), fill="none", stroke_linejoin="round", **attributes)
