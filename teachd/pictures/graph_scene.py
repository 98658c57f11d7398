"""A tabular instance as a graph: at its coordinates, or else in columns by distance from the start."""

import math
from collections import Counter
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from teachd import limits
from teachd.errors import InputError
from teachd.pictures import marks
from teachd.pictures.edge_labels import Label, box, on_curve, placed
from teachd.pictures.scene import Route, Scene, Subject
from teachd.pictures.sheet import Key, Panel
from teachd.pictures.svg import INK, PAPER, at, label, shortened, spaced, tag, width_of, worded, wrapped
from teachd.pictures.transitions import Edge, Outcome, Outcomes, moves_from
from teachd.words.english import share
from teachd.words.explanations import amounts
from teachd.words.vocabulary import Vocabulary

BORDER = 6
BEND = 56
# Past these counts, names would bury the drawing. They remain as tooltips.
NAMED_STATES, NAMED_EDGES = 40, 16
LABEL_LETTERS = 18
SPREADS = (1.0, 1.2, 1.45, 1.75, 2.1)


class GraphScene(Scene):
    def __init__(self, subject: Subject) -> None:
        instance, rows = subject.instance, subject.instance["transitions"]
        self.start, self.terminals = subject.scenario["start"], set(instance.get("terminals", []))
        states = list(dict.fromkeys(row[end] for row in rows for end in ("state", "next_state")))
        if len(states) + len(rows) > limits.PICTURE_PLACES:
            size = f"{len(states):,} states and {len(rows):,} transitions"
            raise InputError(f"The instance has {size}; a graph holds {limits.PICTURE_PLACES:,} in all.")
        self.words = {edge: _words(subject.words, edge, one) for edge, one in Outcomes(rows).items()}
        self.bends = _bends(list(self.words))
        self.radius = 8 if len(states) <= NAMED_STATES else 3.5
        given = instance.get("coordinates")
        points = (
            np.array([given[state] for state in states]) * [1, -1]
            if given
            else _columns(states, moves_from(self.start, list(self.words)))
        )
        self._lay_out(dict(zip(states, _fitted(points, subject.room), strict=True)), keep_shape=bool(given))

    def _lay_out(self, points: dict[str, np.ndarray], keep_shape: bool) -> None:
        """A small graph is spread until its edges' words fit. Failing that, they lose their counts."""
        self.points, self.spread = points, 1.0
        self.labels: list[Label] = []
        if len(self.bends) > NAMED_EDGES:
            return
        said = [self.words[edge] for edge in self.bends]
        wide = [[heading, *wrapped(counts, LABEL_LETTERS)] for heading, counts in said]
        tall = [
            [heading, *(part.rstrip(",") for line in rest for part in line.split(", "))]
            for heading, *rest in wide
        ]
        bare = [[heading] for heading, _ in said]
        for self.spread, texts in [*product(SPREADS, [wide, tall]), *product(SPREADS, [bare])]:
            # Height is cheaper than width on a phone.
            stretch = self.spread ** np.array([1, 1] if keep_shape else [0.8, 1.6])
            self.points = {name: point * stretch for name, point in points.items()}
            self.labels, fit = placed(texts, list(map(self._curve, self.bends)), self._state_boxes())
            if fit:
                return

    def _state_boxes(self) -> list[np.ndarray]:
        """Each state with its arrowheads, and its name."""
        return [
            part
            for name, point in self.points.items()
            for part in (box(point, 40, 40), box(point + np.array([0, 22]), width_of(name[:12], 12), 14))
        ]

    def panel(self, route: Route | None, first: bool) -> Panel:
        board = tag("g", *map(self._plain_edge, self.bends), data_board="")
        if route:
            taken = dict.fromkeys(map(Edge, route["states"], route["actions"], route["states"][1:]))
            strokes = [part for edge in taken for part in self._edge(edge, marks.pen(first), 11)]
            board.append(tag("g", *strokes, data_route="", pointer_events="none"))
        ghost, trail, robot = marks.agent(*self.points[self.start])
        board.append(tag("g", trail, *(one.drawn() for one in self.labels), pointer_events="none"))
        board.extend(map(self._state, self.points))
        board.extend([ghost, robot])
        bows = [
            on_curve(self._curve(edge), 0.5)
            for edge, bend in self.bends.items()
            if bend or edge[0] == edge[2]
        ]
        boxes = [*self._state_boxes(), *(one.box for one in self.labels), *bows]
        corners = np.concatenate(boxes).reshape(-1, 2)
        return Panel(
            at(*BORDER - corners.min(axis=0), board), *(np.ptp(corners, axis=0) + 2 * BORDER).tolist()
        )

    def keys(self) -> list[Key]:
        return [
            Key(marks.small(marks.robot()), "robot"),
            *[Key(marks.target(8), "end")] * bool(self.terminals),
        ]

    def _state(self, name: str) -> Element:
        parts = [
            worded("title", name),
            tag("circle", r=self.radius, fill=PAPER, stroke=INK, stroke_width=1.3),
        ]
        if name in self.terminals:
            parts[1:] = [tag("circle", r=12, fill=PAPER), marks.target(12)]
        if len(self.points) <= NAMED_STATES:
            parts.append(label(shortened(name, 12), 0, 22, font_weight=600))
        x, y = self.points[name]
        return at(x, y, *parts, data_state=name)

    def _curve(self, edge: Edge) -> np.ndarray:
        """(4, 2) a cubic Bezier curve's points."""
        here, there, bend = self.points[edge[0]], self.points[edge[2]], self.bends[edge]
        if not (length := math.dist(here, there)):
            # A state's loops fan out above it.
            turns = np.clip(1.3 * bend, -2, 2) + np.array([-0.55, 0.55])
            return np.array([here, *(here + 64 * np.column_stack([np.sin(turns), -np.cos(turns)])), here])
        along = there - here
        aside = np.array([-along[1], along[0]]) / length * bend * min(BEND * self.spread, length / 3)
        return np.array([here, here + along / 3 + aside, there - along / 3 + aside, there])

    def _plain_edge(self, edge: Edge) -> Element:
        path, head = self._edge(edge, {"stroke": "#a9b3be", "stroke_width": 1.2}, 6)
        # A wider, unseen stroke catches the pointer.
        reach = tag("path", d=path.get("d"), fill="none", stroke="transparent", stroke_width=10)
        return tag("g", worded("title", ": ".join(self.words[edge])), path, head, reach)

    def _edge(self, edge: Edge, pen: dict[str, Any], head: float) -> list[Element]:
        curve = self._curve(edge)
        path = tag("path", d=f"M{spaced(curve[:1])}C{spaced(curve[1:])}", fill="none", **pen)
        clearance = 14 if edge[2] in self.terminals or edge[2] == self.start else self.radius
        tip = max(0.6, 1 - clearance / (3 * math.dist(curve[2], curve[3])))
        return [
            path,
            marks.arrowhead(on_curve(curve, tip), on_curve(curve, tip - 0.05), pen["stroke"], head),
        ]


def _words(words: Vocabulary, edge: Edge, outcome: Outcome) -> tuple[str, str]:
    """The edge's action with its probability, and the counts of that outcome."""
    odds = "" if (total := share(outcome.chance)) == "100%" else f" {total}"
    said = shortened(amounts(words, outcome.counts), 120) + " on average" * outcome.varies
    return shortened(words.kind.action(edge.action), LABEL_LETTERS) + odds, said


def _bends(edges: list[Edge]) -> dict[Edge, float]:
    """How far each edge bows to its right, so that those between the same two states fan out."""
    between: dict[frozenset[str], list[Edge]] = {}
    for edge in dict.fromkeys(edges):
        between.setdefault(frozenset(edge[::2]), []).append(edge)
    return {
        edge: (place - (len(fan) - 1) / 2) * (1 if edge[0] == fan[0][0] else -1)
        for fan in between.values()
        for place, edge in enumerate(fan)
    }


def _columns(states: list[str], moves: dict[str, float]) -> np.ndarray:
    unreached = max(filter(math.isfinite, moves.values())) + 1
    columns = [int(min(moves[state], unreached)) for state in states]
    sizes, filled, points = Counter(columns), Counter[int](), []
    spacing = max(1, 0.5 * (max(sizes.values()) - 1) / max(len(sizes) - 1, 1))
    for column in columns:
        offset = filled[column] - (sizes[column] - 1) / 2
        # A column is bowed, so that an edge along it passes beside the states between its ends.
        points.append((spacing * (column - 2 * (offset / sizes[column]) ** 2), 0.7 * offset))
        filled[column] += 1
    return np.array(points)


def _fitted(points: np.ndarray, room: float) -> np.ndarray:
    """Scaled alike in both directions, to a side that grows with their number."""
    side = np.clip(110 * math.sqrt(len(points)), 200, max(room - 70, 200))
    return (points - points.min(axis=0)) / (np.ptp(points, axis=0).max() or 1) * side
