"""A table's routes as lists of steps, side by side, with the steps in which they differ marked."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import takewhile, zip_longest
from typing import NamedTuple

from teachd.pictures import marks, textures
from teachd.pictures.scene import Route, Scene, Subject
from teachd.pictures.sheet import Key, Panel, square, stacked
from teachd.pictures.step_rows import StepRows
from teachd.pictures.svg import at, tag
from teachd.pictures.textures import Texture
from teachd.pictures.transitions import Edge
from teachd.words import english

WIDEST = 290
LONGEST_LIST = 40
# Of a long opening that all routes share, this many steps stay in sight.
LEAD_IN = 2


class Step(NamedTuple):
    number: int
    """The place in the route's `states` to which it leads."""
    differs: bool


class StepLists(Scene):
    def __init__(self, subject: Subject) -> None:
        self.start, self.routes = subject.scenario["start"], subject.routes
        self.rows = StepRows(subject, min(subject.room, WIDEST))
        # Two steps are the same if they do and count the same, even in states that differ.
        self.deeds = [[self.rows.deed(edge) for edge in _edges(route)] for route in self.routes]
        self.skipped = 0
        if len(self.routes) > 1 and max(map(len, self.deeds)) > LONGEST_LIST:
            shared = takewhile(lambda deeds: len(set(deeds)) == 1, zip(*self.deeds, strict=False))
            self.skipped = max(len(list(shared)) - LEAD_IN, 0)
        self.lists = self._lists()

    def _lists(self) -> list[list[Step | None]]:
        """Each route against the first, and the first against the second. Two lists are kept level."""
        shown = [deeds[self.skipped : self.skipped + LONGEST_LIST] for deeds in self.deeds]
        pairs = [
            list(zip(*self._level(shown[0], other), strict=True)) or [(), ()] for other in shown[1:] or shown
        ]
        lists = [list(side) for side in [*(pair[0] for pair in pairs[:1]), *(pair[1] for pair in pairs)]]
        return lists if len(shown) == 2 else [list(filter(None, steps)) for steps in lists[: len(shown)]]

    def _level(self, ours: list[object], theirs: list[object]) -> Iterator[tuple[Step | None, Step | None]]:
        first = self.skipped + 1
        if len(ours) == len(theirs):
            steps = (Step(first + place, ours[place] != theirs[place]) for place in range(len(ours)))
            yield from ((step, step) for step in steps)
            return
        for kind, *bounds in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
            left, right = (
                [Step(first + place, kind != "equal") for place in range(*span)]
                for span in (bounds[:2], bounds[2:])
            )
            yield from zip_longest(left, right)

    def panel(self, route: Route | None, first: bool) -> Panel:
        if route is None:
            return self.rows.choices(self.start)
        index = next(index for index, one in enumerate(self.routes) if one is route)
        own, parts = self._step_rows(index), [self.rows.start(self.start)]
        if self.skipped:
            parts.append(self.rows.aside(f"{english.times(self.skipped, 'step')} that the routes share"))
        beside = self._step_rows(1 - index) if len(self.routes) == 2 else own
        for row, other in zip(own, beside, strict=True):
            parts.append(row._replace(height=max(row.height, other.height)))
        if (unseen := len(route["actions"]) - self.skipped - LONGEST_LIST) > 0:
            parts.append(self.rows.aside(f"and {english.times(unseen, 'more step')}"))
        if "loop_start" in route:
            parts.append(self.rows.aside(f"and again from step {route['loop_start'] + 1}, for ever"))
        listed = stacked(parts, 3)
        return listed._replace(drawing=tag("g", listed.drawing, data_steps=""))

    def _step_rows(self, index: int) -> list[Panel]:
        edges, pen = _edges(self.routes[index]), marks.pen(index == 0)
        return [
            self.rows.step(step.number, edges[step.number - 1], pen if step.differs else None)
            if step
            else Panel(tag("g"), self.rows.width, 0)
            for step in self.lists[index]
        ]

    def keys(self) -> list[Key]:
        marked = any(step and step.differs for steps in self.lists for step in steps)
        colour = marks.pen(True)["stroke"]
        bar = at(-9, 0, tag("path", d="M0-9V9", **marks.pen(True)))
        swatch = tag("g", square(textures.paled(colour, 0.12), "none"), bar)
        return [Key(swatch, "steps that differ")] * marked + self.rows.keys()

    def textures(self) -> Iterable[Texture]:
        return self.rows.symbols.textures.values()


def _edges(route: Route) -> list[Edge]:
    return list(map(Edge, route["states"], route["actions"], route["states"][1:]))
