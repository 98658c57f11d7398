"""Cones in three dimensions as spherical polygons, many at a time.

A cone is held as its pieces in the eight octants. Each piece is small and convex, so the sphere,
a hemisphere, a lune and a sliver need no cases of their own. New points are sums of points of one
octant, so nothing cancels and a tiny coordinate keeps its precision.

Two features are the first two of three: an arc's share of the circle is its lune's share of the sphere.
"""

import itertools
from typing import NamedTuple

import numpy as np

from teachd import tolerances
from teachd.belief.constraints import heights
from teachd.ragged import bounds_of, run_starts, sorted_set, spans

PIECES = 8
FIRST_BATCH = 12
# Pairs of a row and a point are compared about this many at a time, to bound memory.
BLOCK = 200_000


class Polygons(NamedTuple):
    points: np.ndarray
    """(n, 3) unit vectors; those of one piece stand together, anticlockwise seen from outside."""
    piece: np.ndarray
    """(n,) PIECES times the cone's number, plus the octant."""
    edge: np.ndarray
    """(n,) the constraint on the edge that leaves the point, or -1 on an octant's border."""

    @property
    def cone(self) -> np.ndarray:
        return self.piece // PIECES

    def at(self, chosen: np.ndarray) -> "Polygons":
        places = np.flatnonzero(chosen)
        return Polygons(self.points.take(places, axis=0), self.piece[places], self.edge[places])


def _octants() -> Polygons:
    signs = itertools.product((1.0, -1.0), repeat=3)
    points = np.concatenate([np.diag(sign)[:: int(np.prod(sign))] for sign in signs])
    return Polygons(points, np.repeat(np.arange(PIECES), 3), np.full(len(points), -1))


SPHERE = _octants()


def in_space(rows: np.ndarray) -> np.ndarray:
    return rows if rows.shape[1] == 3 else np.column_stack([rows, np.zeros(len(rows))])


def _dots(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", left, right)


def _cross(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """np.cross, without its overhead."""
    return left[:, [1, 2, 0]] * right[:, [2, 0, 1]] - left[:, [2, 0, 1]] * right[:, [1, 2, 0]]


def _following(piece: np.ndarray) -> np.ndarray:
    after = np.arange(1, len(piece) + 1)
    first = np.flatnonzero(run_starts(piece))
    after[first[1:] - 1] = first[:-1]
    after[-1:] = first[-1:]
    return after


def clip(polygons: Polygons, rows: np.ndarray, row: np.ndarray) -> Polygons:
    """Keep what satisfies one constraint: `row` holds, for each point, its piece's place in `rows`."""
    points, piece, edge = polygons
    height = heights(rows.take(row, axis=0), points, tolerances.ON_PLANE)
    side, after = np.sign(height), _following(piece)
    side_after = side[after]
    survives = np.zeros(piece.max(initial=0) + 1, dtype=bool)
    survives[piece[side > 0]] = True
    # Two slots a point: itself, and where its edge crosses the plane.
    slots = np.flatnonzero(np.column_stack([(side >= 0) & survives[piece], side * side_after < 0]))
    origin, crossing = slots >> 1, (slots & 1).astype(bool)
    along_plane = (side == 0) & ((side_after < 0) | (side_after == 0) & (edge < 0))
    relabelled = np.where(crossing, side[origin] > 0, along_plane[origin])
    kept = points.take(origin, axis=0)
    near = origin[crossing]
    far = after[near]
    share = (height[near] / (height[near] - height[far]))[:, None]
    rest = (height[far] / (height[far] - height[near]))[:, None]
    between = rest * points.take(near, axis=0) + share * points.take(far, axis=0)
    kept[crossing] = between / np.sqrt(_dots(between, between))[:, None]
    return Polygons(kept, piece[origin], np.where(relabelled, row[origin], edge[origin]))


def cut(base: Polygons, rows: np.ndarray, members: np.ndarray, bounds: np.ndarray) -> Polygons:
    """The base within each cone, whose constraints are rows[members[bounds[i] : bounds[i + 1]]].

    Long lists are taken in growing batches, between which the idle rows are dropped without clipping.
    Most are, if they come in no particular order.
    """
    count, batch = len(bounds) - 1, FIRST_BATCH
    pieces = (PIECES * np.arange(count)[:, None] + base.piece).ravel()
    polygons = Polygons(np.tile(base.points, (count, 1)), pieces, np.tile(base.edge, count))
    while True:
        sizes = bounds[1:] - bounds[:-1]
        polygons = _clip_in_turn(polygons, rows, members, bounds, np.minimum(sizes, batch))
        if sizes.max(initial=0) <= batch:
            return polygons
        cone = np.repeat(np.arange(count), sizes)
        waiting = np.flatnonzero(np.arange(len(members)) - bounds[cone] >= batch)
        waiting = waiting[_reaching(polygons, count, rows[members[waiting]], cone[waiting])]
        members, bounds, batch = (
            members[waiting],
            bounds_of(np.bincount(cone[waiting], minlength=count)),
            2 * batch,
        )


def _clip_in_turn(
    polygons: Polygons, rows: np.ndarray, members: np.ndarray, bounds: np.ndarray, sizes: np.ndarray
) -> Polygons:
    """Clip each cone by as many of its first members as `sizes` says."""
    finished, fewest = [], sizes.min(initial=len(members))
    for step in range(sizes.max(initial=0)):
        if step >= fewest and (over := sizes[polygons.cone] == step).any():
            finished.append(polygons.at(over))
            polygons = polygons.at(~over)
        polygons = clip(polygons, rows, members[bounds[polygons.cone] + step])
    return Polygons(*map(np.concatenate, zip(*finished, polygons, strict=True))) if finished else polygons


def _reaching(polygons: Polygons, count: int, rows: np.ndarray, cone: np.ndarray) -> np.ndarray:
    """Whether each row cuts off a point of its cone."""
    order, sizes = np.argsort(polygons.cone, kind="stable"), np.bincount(polygons.cone, minlength=count)
    marks, bounds = np.zeros(len(rows), dtype=bool), bounds_of(sizes)
    block = np.cumsum(sizes[cone]) // BLOCK
    for some in np.split(np.arange(len(rows)), np.flatnonzero(run_starts(block))[1:]):
        which, places = spans(bounds, cone[some])
        points = polygons.points.take(order[places], axis=0)
        marks[some[which[heights(rows.take(some[which], axis=0), points, tolerances.ON_PLANE) < 0]]] = True
    return marks


def _triangles(polygons: Polygons) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """A fan over each piece: its triangles' three corners, and their cones."""
    marks = run_starts(polygons.piece)
    second = np.flatnonzero(~marks[:-1] & ~marks[1:])
    apex = np.flatnonzero(marks)[np.cumsum(marks)[second] - 1]
    a, b, c = (polygons.points.take(corner, axis=0) for corner in (apex, second, second + 1))
    return a, b, c, polygons.piece[second] // PIECES


def _volumes(a: np.ndarray, b: np.ndarray, c: np.ndarray) -> np.ndarray:
    return np.abs(_dots(a, _cross(b - a, c - a)))


def _areas(a: np.ndarray, b: np.ndarray, c: np.ndarray) -> np.ndarray:
    """Van Oosterom and Strackee's formula, which stays accurate for slivers."""
    return 2 * np.arctan2(_volumes(a, b, c), 1 + _dots(a, b + c) + _dots(b, c))


def fractions(polygons: Polygons, count: int) -> np.ndarray:
    """Each cone's share of the sphere."""
    *corners, cone = _triangles(polygons)
    return np.bincount(cone, _areas(*corners) / (4 * np.pi), minlength=count).astype(float)


def mean_direction(polygons: Polygons) -> np.ndarray:
    """The area-weighted sum of the triangles' middles."""
    a, b, c, _ = _triangles(polygons)
    middles = a + b + c
    return _areas(a, b, c) / np.sqrt(_dots(middles, middles)) @ middles


def facets(polygons: Polygons, row_count: int) -> tuple[np.ndarray, np.ndarray]:
    """The constraints that bound each cone, as pairs of a cone and a row."""
    return np.divmod(sorted_set((polygons.cone * row_count + polygons.edge)[polygons.edge >= 0]), row_count)


def generators(polygons: Polygons, rows: np.ndarray) -> Polygons:
    """Points whose positive sums are the cones: the corners or, for a lune or more, all points."""
    cone, _ = facets(polygons, len(rows))
    pointed = np.bincount(cone, minlength=polygons.cone.max(initial=0) + 1)[polygons.cone] >= 3
    on_edge = np.flatnonzero(pointed & (polygons.edge >= 0))
    # An edge that crosses octants comes in parts; its corner is the first point along it.
    _, whole_edge = np.unique(
        polygons.cone[on_edge] * len(rows) + polygons.edge[on_edge], return_inverse=True
    )
    points = polygons.points[on_edge]
    middle = np.column_stack([np.bincount(whole_edge, column) for column in points.T])[whole_edge]
    order = np.lexsort((_dots(points, _cross(rows[polygons.edge[on_edge]], middle)), whole_edge))
    keep = ~pointed
    keep[on_edge[order[run_starts(whole_edge[order])]]] = True
    return polygons.at(keep)


def sample(polygons: Polygons, count: int, rng: np.random.Generator) -> np.ndarray:
    """Uniform points: drawn on the flat triangles, and thinned where those crowd the sphere."""
    a, b, c, _ = _triangles(polygons)
    corners, volumes = np.stack([a, b, c], axis=1), _volumes(a, b, c)
    # No point of a flat triangle is nearer to the origin than its corners reach along its middle.
    middles = (a + b + c) / np.linalg.norm(a + b + c, axis=1, keepdims=True)
    nearest = max(np.einsum("tij,tj->ti", corners, middles).min(), 3**-0.5)
    found = np.empty((0, 3))
    while len(found) < count:
        triangle = rng.choice(len(volumes), 2 * count, p=volumes / volumes.sum())
        flat = np.einsum("ti,tij->tj", rng.dirichlet(np.ones(3), len(triangle)), corners[triangle])
        length = np.sqrt(_dots(flat, flat))
        found = np.vstack([found, (flat / length[:, None])[rng.random(len(flat)) < (nearest / length) ** 3]])
    return found[:count]


def middle_of_edge(polygons: Polygons, edge: int) -> np.ndarray:
    """The middle of the longest part that the edge has in one octant."""
    first = np.flatnonzero(polygons.edge == edge)
    starts, ends = polygons.points[first], polygons.points[_following(polygons.piece)[first]]
    return (starts + ends)[_dots(ends - starts, ends - starts).argmax()]
