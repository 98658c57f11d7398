"""The rows of a list of steps: a state, a step of a route, and the choices that a state offers."""

import math
from collections.abc import Hashable
from typing import Any

from teachd.pictures import textures
from teachd.pictures.board import window_on
from teachd.pictures.scene import Subject
from teachd.pictures.sheet import Key, Panel, paragraphs, stacked
from teachd.pictures.svg import INK, MUTED, at, shortened, tag, text
from teachd.pictures.symbols import Symbols
from teachd.pictures.transitions import Edge, Outcomes, moves_from
from teachd.words import english
from teachd.words.explanations import amounts

PAD, NUMBERS, LONGEST_NAME = 6, 26, 80
GROUND = "#f4f6f8"
# The side of a cell in the picture of a step, and of a start that stands alone.
SMALL_CELL, LARGE_CELL = 24, 44
# A list of what can be done stops after the state that brings it to this many actions.
MOST_CHOICES = 24
# In a list, a backdrop of more cells is cropped.
LARGEST_BACKDROP = 64 * 64


class StepRows:
    def __init__(self, subject: Subject, width: float) -> None:
        self.words, self.width, instance = subject.words, width, subject.instance
        self.outcomes = Outcomes([row for row in instance["transitions"] if row.get("probability", 1)])
        self.ends = set(instance.get("terminals", []))
        self.pictures, self.backdrop = instance.get("pictures", {}), instance.get("backdrop", [])
        self.symbols = Symbols(subject.words.spec["tabular"].get("legend", {}))
        self.shown: list[list[str]] = []

    def deed(self, edge: Edge) -> Hashable:
        return edge.action, *self.outcomes[edge].counts.tolist()

    def start(self, state: str, heading: str = "Start", cell: float = SMALL_CELL) -> Panel:
        inner = self.width - 2 * PAD
        parts = [paragraphs([heading], inner, weight=600), self._state(state, inner, cell)]
        return self._boxed(stacked(parts, 1), data_step=0)

    def step(self, number: int, edge: Edge, pen: dict[str, Any] | None) -> Panel:
        """With a pen, the step is marked as one that differs."""
        inner = self.width - 2 * PAD - NUMBERS
        parts = [self._action(edge.action, inner), self._counted(edge, inner)]
        body = stacked([*parts, self._state(edge.next_state, inner, SMALL_CELL, "\u2192 ")], 0)
        numbered = tag("g", text(str(number), 2, 13, fill=MUTED), at(NUMBERS, 0, body.drawing))
        return self._boxed(body._replace(drawing=numbered), pen, data_step=number)

    def aside(self, words: str) -> Panel:
        return paragraphs([f"\u2026 {words}"], self.width, MUTED)

    def choices(self, start: str) -> Panel:
        """What can be done at the start and, unless a picture shows how things stand, further on."""
        live = [edge for edge in self.outcomes if edge.state not in self.ends]
        offers: dict[str, dict[str, list[Edge]]] = {}
        for edge in live:
            offers.setdefault(edge.state, {}).setdefault(edge.action, []).append(edge)
        moves = {start: 0.0} if start in self.pictures else moves_from(start, live)
        states = sorted((s for s in offers if moves.get(s, math.inf) < math.inf), key=moves.__getitem__)
        parts, listed = [self.start(start, "Now", LARGE_CELL)], 0
        for place, state in enumerate(states):
            if listed >= MOST_CHOICES:
                parts.append(self.aside(f"and {english.times(len(states) - place, 'more state')}"))
                break
            parts.append(self._offer(state, offers[state], state == start))
            listed += len(offers[state])
        return stacked(parts, 3)

    def _offer(self, state: str, actions: dict[str, list[Edge]], is_start: bool) -> Panel:
        inner = self.width - 2 * PAD
        heading = "From here" if is_start else f"From {english.quoted(shortened(state, LONGEST_NAME))}"
        parts = [paragraphs([heading], inner, MUTED)]
        for action, edges in list(actions.items())[:MOST_CHOICES]:
            results = [self._result(edge, len(edges) > 1) for edge in edges[:4]] + ["\u2026"] * (
                len(edges) > 4
            )
            parts.append(stacked([self._action(action, inner), paragraphs(results, inner)], 0))
        if len(actions) > MOST_CHOICES:
            parts.append(self.aside(f"and {english.times(len(actions) - MOST_CHOICES, 'more action')}"))
        return self._boxed(stacked(parts, 4), data_offer=state)

    def _result(self, edge: Edge, by_chance: bool) -> str:
        odds = f"{english.share(self.outcomes[edge].chance)}: " * by_chance
        place = "" if edge.next_state in self.pictures else f"\u2192 {self._name(edge.next_state)}"
        return odds + english.paragraph(self._amounts(edge), place)

    def _name(self, state: str) -> str:
        return shortened(state, LONGEST_NAME) + " (end)" * (state in self.ends)

    def _action(self, action: str, width: float) -> Panel:
        return paragraphs([shortened(self.words.kind.action(action), LONGEST_NAME)], width, weight=600)

    def _amounts(self, edge: Edge) -> str:
        _, counts, varies = self.outcomes[edge]
        return amounts(self.words, counts) + " on average" * varies if counts.any() else ""

    def _counted(self, edge: Edge, width: float) -> Panel:
        odds = english.share(self.outcomes[edge].chance)
        luck = "" if odds == "100%" else f"by a {odds} chance"
        return paragraphs([luck, self._amounts(edge)], width, INK)

    def _state(self, state: str, width: float, cell: float, lead: str = "") -> Panel:
        if state not in self.pictures:
            return paragraphs([lead + self._name(state)], width, MUTED)
        picture = self.pictures[state]
        self.shown += [picture, self.backdrop]
        large = len("".join(self.backdrop)) > LARGEST_BACKDROP
        window = window_on(self.backdrop or picture, width, _filled(picture) if large else [], cell=cell)
        drawn = window.panel(tag("g", *self.symbols.drawn(window, self.backdrop, picture)))
        return Panel(at(0, 3, drawn.drawing), drawn.width, drawn.height + 5)

    def _boxed(self, body: Panel, pen: dict[str, Any] | None = None, **marks: object) -> Panel:
        height, fill = body.height + PAD + 2, textures.paled(pen["stroke"], 0.12) if pen else GROUND
        box = tag("g", tag("rect", width=self.width, height=height, rx=4, fill=fill), **marks)
        if pen:
            box.set("data-differs", "")
            box.append(tag("path", d=f"M1.5 0V{height:g}", **pen))
        box.append(at(PAD, PAD - 1, body.drawing))
        return Panel(box, self.width, height)

    def keys(self) -> list[Key]:
        """Of the pictures drawn so far."""
        return self.symbols.keys(self.shown)


def _filled(picture: list[str]) -> list[tuple[int, int]]:
    """The cells that hold something, to which a large backdrop is cropped."""
    cells = [(x, y) for y, row in enumerate(picture) for x, symbol in enumerate(row) if symbol not in " ."]
    return cells or [(0, 0)]
