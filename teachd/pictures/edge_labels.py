"""Placing words so that they do not overlap. A box is (left, top, right, bottom)."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from teachd.pictures.svg import INK, LABEL_SIZE, MUTED, PAPER, Point, label, tag, width_of

SIZE, LINE = LABEL_SIZE, 14
# The places tried along an edge, the best first.
SHARES = np.array([0.5, 0.44, 0.56, 0.38, 0.62, 0.32, 0.68, 0.26, 0.74])


class Label(NamedTuple):
    lines: list[str]
    box: np.ndarray

    def drawn(self) -> Element:
        left, top, right, bottom = self.box.tolist()
        ground = tag("rect", x=left, y=top, width=right - left, height=bottom - top, rx=4, fill=PAPER)
        ground.set("opacity", "0.85")
        words = (
            label(line, (left + right) / 2, top + LINE * (row + 0.5), fill=MUTED if row else INK)
            for row, line in enumerate(self.lines)
        )
        return tag("g", ground, *words, data_label="")


def on_curve(curve: np.ndarray, t: float | np.ndarray) -> np.ndarray:
    """The point, or points, of a cubic Bezier curve (4, 2)."""
    return np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]).T @ curve


def box(middle: Point, width: float, height: float) -> np.ndarray:
    half = np.array([width, height]) / 2
    return np.concatenate([middle - half, middle + half])


def overlap(one: np.ndarray, others: np.ndarray) -> float:
    sides = np.minimum(one[2:], others[:, 2:]) - np.maximum(one[:2], others[:, :2])
    return float((sides + 2).clip(0).prod(axis=1).sum())


def placed(
    texts: list[list[str]], curves: list[np.ndarray], taken: list[np.ndarray]
) -> tuple[list[Label], bool]:
    """Each label on its curve, off the boxes taken and if possible off other curves; and whether all fit."""
    traces = np.array([on_curve(curve, np.linspace(0, 1, 40)) for curve in curves])
    labels, boxes, fit = [], np.array(taken), True
    for number, (lines, curve) in enumerate(zip(texts, curves, strict=True)):
        width, height = max(width_of(line, SIZE) for line in lines), LINE * len(lines)
        middles = on_curve(curve, SHARES)
        if (curve[0] == curve[3]).all():
            # A loop is too small to carry words, so they stand at its tip.
            outward = np.sign((middles[0] - curve[0]).round()) * [width / 2 + 3, height / 2 + 3]
            middles = middles[0] + outward + np.outer([0, -0.4, 0.4], [width, 0])
        others = np.delete(traces, number, axis=0).reshape(-1, 2)
        spots = [box(middle, width, height) for middle in middles]
        costs = [
            (overlap(spot, boxes), ((spot[:2] < others) & (others < spot[2:])).all(axis=1).sum())
            for spot in spots
        ]
        best = costs.index(min(costs))
        labels.append(Label(lines, spots[best]))
        boxes, fit = np.vstack([boxes, spots[best]]), fit and not costs[best][0]
    return labels, fit
