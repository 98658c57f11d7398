"""Cones of two or three features: on the circle, on the globe, and close up."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

import numpy as np

from teachd.belief.constraints import breaks, unit
from teachd.belief.exact_belief import ExactBelief
from teachd.pictures.regions import Region, star
from teachd.pictures.sheet import Panel
from teachd.pictures.svg import (
    INK,
    MUTED,
    PAPER,
    RULE,
    at,
    label,
    polygon,
    polyline,
    shortened,
    tag,
    width_of,
)

SIDE, RADIUS = 260, 112
GROUND = "#f4f6f8"
# The close-up shows this many times the belief's own extent.
SURROUND = 1.4
# A smaller share of the sphere is hard to make out on the globe.
SMALL = 0.01


def _outline(rows: np.ndarray) -> np.ndarray:
    cone = ExactBelief.of(rows)
    return np.zeros((0, 3)) if cone is None else cone.outline()


def _along_arcs(corners: np.ndarray) -> np.ndarray:
    """Points along the great circles from each corner to the next."""
    points = corners
    for _ in range(5):
        points = np.stack([points, unit(points + np.roll(points, -1, axis=0))], axis=1).reshape(-1, 3)
    return points


def _screen(view: np.ndarray) -> np.ndarray:
    """(2, 3) the directions of right and down for someone who looks at `view` from outside."""
    upward = np.eye(3)[1 if abs(view[1]) < 0.95 else 2]
    right = unit(np.cross(upward, view))
    return np.array([right, np.cross(right, view)])


def _viewpoint(belief: ExactBelief, interest: np.ndarray | None) -> np.ndarray:
    """A wide belief would hide its own edge, so it is seen from aside, turned towards a point of interest."""
    centre = belief.centre() if len(belief.rows) or interest is None else interest
    aside = np.array([-0.8, 0.6]) @ _screen(centre)
    towards = aside if interest is None else interest - (interest @ centre) * centre + 0.1 * aside
    return unit(centre + (0.15 + 1.4 * min(belief.fraction, 1 - belief.fraction)) * unit(towards))


def _centred(*parts: Element) -> Panel:
    return Panel(at(SIDE / 2, SIDE / 2, *parts), SIDE, SIDE)


def _pole(name: str, sign: float, point: np.ndarray) -> list[Element]:
    words = ("+" if sign > 0 else "\u2212") + shortened(name, 14)
    room = SIDE / 2 - width_of(words, 11) / 2
    x, y = np.clip(point[0], -room, room), point[1] + (-11 if point[1] < 0 else 11)
    return [tag("circle", cx=point[0], cy=point[1], r=2.5, fill=MUTED), label(words, x, y)]


def globe(
    belief: ExactBelief, regions: Sequence[Region], features: list[str], weights: np.ndarray | None
) -> Panel:
    view = _viewpoint(belief, regions[-1].cone.centre() if len(regions) > 1 else weights)
    flat = RADIUS * _screen(view).T
    parts = [tag("circle", r=RADIUS, fill=GROUND, stroke=MUTED)]
    for region in regions:
        corners = _outline(np.vstack([region.cone.rows, view]))
        parts.append(polygon(_along_arcs(corners) @ flat, stroke_width=1.5, **region.look))
    parts += [polyline(_near_half(axis, view) @ flat, stroke=MUTED, stroke_width=0.6) for axis in np.eye(3)]
    for name, depth, point in zip(features, view, flat, strict=True):
        sign = np.copysign(1, depth)
        parts += _pole(name, sign, sign * point)
    if is_sliver(belief):
        x, y = belief.centre() @ flat
        parts.append(tag("circle", cx=x, cy=y, r=17, fill="none", stroke=INK, stroke_dasharray="2 3"))
    # The star would cover a sliver that holds it, so there it is left to the close-up.
    if weights is not None and (not is_sliver(belief) or breaks(belief.rows, weights[None]).any()):
        x, y = weights @ flat
        parts.append(star(x, y, hollow=bool(weights @ view < 0)))
    return _centred(*parts)


def _near_half(axis: np.ndarray, view: np.ndarray) -> np.ndarray:
    """The visible half of the great circle on which one weight is zero."""
    side = unit(np.cross(axis, view))
    angles = np.linspace(0, np.pi, 33)[:, None]
    return np.cos(angles) * side + np.sin(angles) * np.cross(side, axis)


def is_sliver(belief: ExactBelief) -> bool:
    """Too small to make out on the globe, and near enough to its centre to be drawn flat."""
    return belief.fraction < SMALL and (belief.outline() @ belief.centre()).min() > 0.05


def close_up(belief: ExactBelief, regions: Sequence[Region], weights: np.ndarray | None) -> Panel:
    """A central projection, which keeps edges straight, stretched until the belief fills the frame.

    Each edge bears the number of its constraint.
    """
    frame = _frame(belief)
    window = np.array([frame[2] + sign * frame[axis] for axis in (0, 1) for sign in (1, -1)])

    def flat(points: np.ndarray) -> np.ndarray:
        seen = points @ frame.T
        return SIDE / 2 * seen[..., :2] / seen[..., 2:]

    parts = [tag("rect", x=-SIDE / 2, y=-SIDE / 2, width=SIDE, height=SIDE, fill=GROUND, stroke=RULE)]
    for region in regions:
        parts.append(
            polygon(flat(_outline(np.vstack([region.cone.rows, window]))), stroke_width=1.5, **region.look)
        )
    corners = belief.outline()
    for number, row in enumerate(belief.rows, 1):
        ends = flat(corners[np.argsort(np.abs(corners @ row))[:2]])
        across = unit((ends[1] - ends[0]) @ [[0, 1], [-1, 0]])
        # Outside the edge, since the true weights may lie on it.
        x, y = ends.mean(axis=0) + across * np.copysign(17, across @ (ends[0] - flat(corners).mean(axis=0)))
        parts += [
            tag("circle", cx=x, cy=y, r=9, fill=PAPER, stroke=INK),
            label(str(number), x, y, stroke="none"),
        ]
    if weights is not None and (window @ weights >= 0).all():
        parts.append(star(*flat(weights).tolist()))
    return _centred(*parts)


def _frame(belief: ExactBelief) -> np.ndarray:
    """(3, 3) takes weights to (x, y, depth), with x / depth and y / depth within 1 inside the close-up."""
    centre, corners = belief.centre(), belief.outline()
    plane = corners / (corners @ centre)[:, None] @ _screen(centre).T
    _, spread, axes = np.linalg.svd(plane - plane.mean(axis=0), full_matrices=False)
    stretch = axes.T / spread @ axes
    low, high = (plane @ stretch).min(axis=0), (plane @ stretch).max(axis=0)
    across = stretch @ _screen(centre) - np.outer((low + high) / 2, centre)
    return np.vstack([across / (SURROUND * (high - low) / 2)[:, None], centre])


def circle(regions: Sequence[Region], features: list[str], weights: np.ndarray | None) -> Panel:
    """Two features: the first runs right and the second up, and a cone is a wedge."""
    flat = RADIUS * np.diag([1.0, -1.0])
    parts = [tag("circle", r=RADIUS, fill=GROUND, stroke=MUTED)]
    for region in regions:
        x, y = region.cone.centre()
        angles = np.arctan2(y, x) + np.linspace(-np.pi, np.pi, 65) * region.cone.fraction
        rim = np.column_stack([np.cos(angles), np.sin(angles)]) @ flat
        parts.append(polygon([*rim, *[(0, 0)] * (region.cone.fraction < 1)], stroke_width=1.5, **region.look))
    for name, point in zip(features, flat, strict=True):
        parts.append(polyline([point, -point], stroke=MUTED, stroke_width=0.6))
        parts += [*_pole(name, 1, point), *_pole(name, -1, -point)]
    if weights is not None:
        parts.append(star(*(weights @ flat).tolist()))
    return _centred(*parts)
