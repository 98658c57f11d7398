"""A tabular instance as a graph: at its coordinates, or else in columns by distance from the start."""

import math
from collections import Counter
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from worker import limits
from worker.errors import InputError
from worker.pictures import marks
from worker.pictures.sheet import Key, Panel
from worker.pictures.svg import INK, MUTED, PAPER, at, label, shortened, spaced, tag, worded

BORDER = 42
BEND = 40
# Past these counts, names would bury the drawing. They remain as tooltips.
NAMED_STATES, NAMED_EDGES = 40, 16

Edge = tuple[str, str, str]


class GraphScene:
    def __init__(self, instance: dict[str, Any], start: str) -> None:
        self.start, self.terminals = start, set(instance.get("terminals", []))
        edges = [(row["state"], row["action"], row["next_state"]) for row in instance["transitions"]]
        states = list(dict.fromkeys(state for edge in edges for state in edge[::2]))
        if len(states) + len(edges) > limits.PICTURE_PLACES:
            size = f"{len(states):,} states and {len(edges):,} transitions"
            raise InputError(f"The instance has {size}; a picture holds {limits.PICTURE_PLACES:,} in all.")
        self.has_chance = any(row.get("probability", 1) < 1 for row in instance["transitions"])
        self.bends = _bends(edges)
        given = instance.get("coordinates")
        points = (
            np.array([given[state] for state in states]) * [1, -1]
            if given
            else _columns(states, edges, start)
        )
        self.points = dict(zip(states, fitted := _fitted(points), strict=True))
        self.width, self.height = (fitted.max(axis=0) + BORDER).tolist()
        self.radius = 8 if len(states) <= NAMED_STATES else 3.5

    def panel(self, route: dict[str, Any] | None, first: bool) -> Panel:
        board = tag("g", data_board="")
        for edge in self.bends:
            board.extend(self._edge(edge, {"stroke": "#a9b3be", "stroke_width": 1.2}, 6))
        if route:
            taken = dict.fromkeys(zip(route["states"], route["actions"], route["states"][1:], strict=False))
            strokes = [part for edge in taken for part in self._edge(edge, marks.pen(first), 11)]
            board.append(tag("g", *strokes, data_route=""))
        if len(self.bends) <= NAMED_EDGES:
            for edge in self.bends:
                board.append(label(shortened(edge[1], 14), *_on_curve(self._curve(edge), 0.5), fill=MUTED))
        board.extend(map(self._state, self.points))
        board.extend(marks.agent(*self.points[self.start]))
        return Panel(board, self.width, self.height)

    def keys(self) -> list[Key]:
        return [
            Key(marks.small(marks.robot()), "robot"),
            *[Key(marks.target(8), "goal")] * bool(self.terminals),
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
            return here + np.array([(0, 0), (-52, -46), (52, -46), (0, 0)]) * (1 + abs(bend) / 2)
        along = there - here
        aside = np.array([-along[1], along[0]]) / length * bend * min(BEND, length / 5)
        return np.array([here, here + along / 3 + aside, there - along / 3 + aside, there])

    def _edge(self, edge: Edge, pen: dict[str, Any], head: float) -> list[Element]:
        curve = self._curve(edge)
        path = tag("path", d=f"M{spaced(curve[:1])}C{spaced(curve[1:])}", fill="none", **pen)
        clearance = 14 if edge[2] in self.terminals or edge[2] == self.start else self.radius
        share = max(0.6, 1 - clearance / (3 * math.dist(curve[2], curve[3])))
        return [
            path,
            marks.arrowhead(_on_curve(curve, share), _on_curve(curve, share - 0.05), pen["stroke"], head),
        ]


def _on_curve(curve: np.ndarray, t: float) -> tuple[float, float]:
    x, y = np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ curve
    return x, y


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


def _columns(states: list[str], edges: list[Edge], start: str) -> np.ndarray:
    onward: dict[str, list[str]] = {}
    for here, _, there in edges:
        onward.setdefault(here, []).append(there)
    depth, queue = {start: 0}, [start]
    for state in queue:
        for there in onward.get(state, []):
            if there not in depth:
                depth[there] = depth[state] + 1
                queue.append(there)
    columns = [depth.get(state, -1) for state in states]
    sizes, filled, points = Counter(columns), Counter[int](), []
    spacing = max(1, 0.5 * (max(sizes.values()) - 1) / max(len(sizes) - 1, 1))
    for column in columns:
        offset = filled[column] - (sizes[column] - 1) / 2
        # A column is bowed, so that an edge along it passes beside the states between its ends.
        points.append((spacing * (column - 2 * (offset / sizes[column]) ** 2), 0.7 * offset))
        filled[column] += 1
    return np.array(points)


def _fitted(points: np.ndarray) -> np.ndarray:
    """Scaled alike in both directions, to a side that grows with their number."""
    side = np.clip(110 * math.sqrt(len(points)), 200, 640)
    return (points - points.min(axis=0)) / (np.ptp(points, axis=0).max() or 1) * side + BORDER
