"""A finished picture: panels on a card of its own, so that it reads on light and dark pages."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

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
from teachd.pictures.textures import Texture

LINE = 19
# Pages narrower than this get tight margins.
PHONE = 480
# For a panel with its words, and for the key and the notes below all panels.
NARROWEST, NARROWEST_SHEET = 220, 300
SWATCH = 26
LONGEST_NOTE, LONGEST_TITLE = 600, 80


class Panel(NamedTuple):
    drawing: Element
    width: float
    height: float


class Key(NamedTuple):
    """An entry of the legend. Its swatch is about 18 wide and centred on the origin."""

    swatch: Element
    name: str


class Page(NamedTuple):
    columns: int
    width: float = math.inf
    """What the whole picture may take."""

    @property
    def margin(self) -> int:
        return 10 if self.width < PHONE else 18

    @property
    def gap(self) -> int:
        return 10 if self.width < PHONE else 26

    @property
    def room(self) -> float:
        """The width that each panel may take."""
        return (self.width - 2 * self.margin + self.gap) / self.columns - self.gap

    def holding(self, panels: int, narrowest: float) -> "Page":
        """With no more columns than there are panels, or than fit."""
        pages = (self._replace(columns=columns) for columns in range(min(self.columns, panels), 0, -1))
        return next(page for page in pages if page.room >= narrowest or page.columns == 1)


def square(fill: str, stroke: str = RULE) -> Element:
    return tag("rect", x=-9, y=-9, width=18, height=18, rx=3, fill=fill, stroke=stroke)


def paragraphs(notes: Sequence[str], width: float, colour: str = INK, weight: int = 400) -> Panel:
    letters = max(int(width / width_of("n") * 400 / (300 + weight / 4)), 1)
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


def titled_alike(panels: Sequence[Panel], texts: Sequence[tuple[str, str]], page: Page) -> list[Panel]:
    """Each panel between its heading and its caption. Headings take equal heights, so panels stay level."""
    least = min(NARROWEST, page.room) if any(map(any, texts)) else 0
    widths = [max(panel.width, least) for panel in panels]
    headings = [
        paragraphs([shortened(title, LONGEST_TITLE)], width, weight=600)
        for (title, _), width in zip(texts, widths, strict=True)
    ]
    height = max(heading.height for heading in headings) if page.columns > 1 else 0
    return [
        stacked(
            [head._replace(height=max(head.height, height)), panel, paragraphs([said], head.width, MUTED)], 7
        )
        for head, panel, (_, said) in zip(headings, panels, texts, strict=True)
    ]


def _tiled(panels: Sequence[Panel], page: Page) -> Panel:
    rows = []
    for first in range(0, len(panels), page.columns):
        drawing, left, some = tag("g"), 0.0, panels[first : first + page.columns]
        for panel in some:
            drawing.append(at(left, 0, panel.drawing))
            left += panel.width + page.gap
        rows.append(Panel(drawing, left - page.gap, max(panel.height for panel in some)))
    return stacked(rows, 13)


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


def _footer(keys: Sequence[Key], insets: Sequence[Panel], width: float) -> Panel:
    """The key, with the insets to its right where there is room."""
    taken = sum(inset.width + SWATCH for inset in insets)
    if width - taken < NARROWEST * 0.6:
        return stacked([_legend(keys, width), *insets], 12)
    parts = [_legend(keys, width - taken), *insets]
    return _tiled(parts, Page(len(parts)))


def sheet(
    panels: Sequence[Panel],
    page: Page,
    keys: Sequence[Key],
    notes: Sequence[str],
    title: str,
    textures: Iterable[Texture],
    insets: Sequence[Panel] = (),
) -> str:
    """The SVG text. `title` is what a screen reader says."""
    body, margin = _tiled(panels, page), page.margin
    inner = max(body.width, min(page.width - 2 * margin, NARROWEST_SHEET))
    centred = Panel(at((inner - body.width) / 2, 0, body.drawing), inner, body.height)
    whole = stacked([centred, _footer(keys, insets, inner), paragraphs(notes, inner)], 12)
    width, height = round(whole.width + 2 * margin), round(whole.height + 2 * margin)
    fills = {element.get("fill") for element in whole.drawing.iter()}
    root = tag(
        "svg",
        worded("title", title),
        tag("defs", *(texture.definition() for texture in dict.fromkeys(textures) if texture.fill in fills)),
        tag("rect", x=0.5, y=0.5, width=width - 1, height=height - 1, rx=10, fill=PAPER, stroke=RULE),
        at(margin, margin, whole.drawing),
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
