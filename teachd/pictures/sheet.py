"""A finished picture: panels on a card of its own, so that it reads on light and dark pages."""

from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from teachd.pictures import textures
from teachd.pictures.svg import (
    FONT_SIZE,
    INK,
    MUTED,
    PAPER,
    RULE,
    at,
    shortened,
    tag,
    text,
    width_of,
    worded,
    wrapped,
)

MARGIN, GAP, LINE = 18, 26, 19
NARROWEST = 220
SWATCH = 26
LONGEST_NOTE = 400


class Panel(NamedTuple):
    drawing: Element
    width: float
    height: float


class Key(NamedTuple):
    """An entry of the legend. Its swatch is about 18 wide and centred on the origin."""

    swatch: Element
    name: str


def square(fill: str, stroke: str = RULE) -> Element:
    return tag("rect", x=-9, y=-9, width=18, height=18, rx=3, fill=fill, stroke=stroke)


def paragraphs(notes: Sequence[str], width: float, colour: str = INK, weight: int = 400) -> Panel:
    letters = int(width / width_of("n") * 400 / (300 + weight / 4))
    lines = [line for note in notes for line in wrapped(shortened(note, LONGEST_NOTE), letters)]
    written = [text(line, 0, FONT_SIZE + LINE * row) for row, line in enumerate(lines)]
    return Panel(tag("g", *written, fill=colour, font_weight=weight), width, LINE * len(lines))


def stacked(panels: Sequence[Panel], gap: float) -> Panel:
    drawing, top = tag("g"), 0.0
    for panel in panels:
        if panel.height:
            drawing.append(at(0, top, panel.drawing))
            top += panel.height + gap
    return Panel(drawing, max(panel.width for panel in panels), max(top - gap, 0))


def titled(panel: Panel, title: str, caption: str = "") -> Panel:
    width = max(panel.width, NARROWEST)
    heading = paragraphs([shortened(title, int(width / width_of("n") / 1.13))], width, weight=600)
    return stacked([heading, panel, paragraphs([caption], width, MUTED)], 7)


def _tiled(panels: Sequence[Panel], columns: int) -> Panel:
    rows = []
    for first in range(0, len(panels), columns):
        drawing, left, some = tag("g"), 0.0, panels[first : first + columns]
        for panel in some:
            drawing.append(at(left, 0, panel.drawing))
            left += panel.width + GAP
        rows.append(Panel(drawing, left - GAP, max(panel.height for panel in some)))
    return stacked(rows, GAP / 2)


def _legend(keys: Sequence[Key], width: float) -> Panel:
    drawing, left, top = tag("g"), 0.0, 0
    for key in keys:
        name = shortened(key.name, int((width - SWATCH) / width_of("n")))
        needed = SWATCH + width_of(name)
        if left and left + needed > width:
            left, top = 0, top + SWATCH
        drawing.extend([at(left + 9, top + 10, key.swatch), text(name, left + SWATCH - 2, top + 14.5)])
        left += needed + 14
    return Panel(drawing, width, top + 20 if keys else 0)


def sheet(
    panels: Sequence[Panel], columns: int, keys: Sequence[Key], notes: Sequence[str], title: str
) -> str:
    """The SVG text. `title` is what a screen reader says."""
    body = _tiled(panels, columns)
    whole = stacked([body, _legend(keys, body.width), paragraphs(notes, body.width)], 12)
    width, height = round(whole.width + 2 * MARGIN), round(whole.height + 2 * MARGIN)
    fills = {element.get("fill") for element in whole.drawing.iter()}
    root = tag(
        "svg",
        worded("title", title),
        tag("defs", *(texture.definition() for texture in textures.ALL if texture.fill in fills)),
        tag("rect", x=0.5, y=0.5, width=width - 1, height=height - 1, rx=10, fill=PAPER, stroke=RULE),
        at(MARGIN, MARGIN, whole.drawing),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        fill=INK,
        font_family="system-ui, Helvetica, Arial, sans-serif",
        font_size=FONT_SIZE,
    )
    return tostring(root, encoding="unicode")
