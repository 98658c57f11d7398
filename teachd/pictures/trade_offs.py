"""A cone of any dimension as ranges: how much of one feature another may be worth."""

from collections.abc import Sequence
from itertools import combinations
from xml.etree.ElementTree import Element

import numpy as np
import scipy

from teachd.belief.belief import Belief
from teachd.belief.constraints import unit
from teachd.pictures import marks
from teachd.pictures.regions import Region, star
from teachd.pictures.sheet import Panel
from teachd.pictures.svg import GREEN, MUTED, RULE, at, polyline, shortened, tag, text

WIDTH, ROW = 310, 44
# With more features than this, each is set against one reference alone.
ALL_PAIRS = 6


def signs_of(belief: Belief) -> list[int]:
    """For each weight 1 or -1 if the whole belief agrees on its sign, else 0."""
    axes = np.eye(belief.rows.shape[1])
    return (belief.cuts(-axes).astype(int) - belief.cuts(axes)).tolist()


def ratio_range(rows: np.ndarray, feature: int, per: int, sign: int) -> tuple[float, float]:
    """The least and the most of w[feature] / |w[per]| in a cone where w[per] has this sign."""
    axis = np.eye(rows.shape[1])[feature]
    return _least(axis, unit(rows), per, sign) + 0.0, 0.0 - _least(-axis, unit(rows), per, sign)


def _least(axis: np.ndarray, rows: np.ndarray, per: int, sign: int) -> float:
    bounds = [(sign, sign) if index == per else (None, None) for index in range(len(axis))]
    found = scipy.optimize.linprog(axis, -rows, np.zeros(len(rows)), bounds=bounds)
    # The program is feasible. HiGHS calls an unbounded one unbounded, infeasible or unknown.
    return float(found.fun) if found.success else -np.inf


def _pairs(signs: list[int]) -> list[tuple[int, int]]:
    """Each pair with the feature of known sign second, since only that can serve as a unit."""
    pairs = [
        (a, b) if signs[b] else (b, a) for a, b in combinations(range(len(signs)), 2) if signs[a] or signs[b]
    ]
    reference = max((per for _, per in pairs), default=0)
    chosen = [pair for pair in pairs if len(signs) <= ALL_PAIRS or pair[1] == reference]
    return sorted(chosen, key=lambda pair: (-pair[1], pair[0]))


def trade_offs(regions: Sequence[Region], features: list[str], weights: np.ndarray | None) -> Panel:
    """The first region is the belief, and any others lie within it."""
    signs = signs_of(regions[0].cone)
    pairs, drawing = _pairs(signs), tag("g")
    for row, (feature, per) in enumerate(pairs):
        ranges = [ratio_range(region.cone.rows, feature, per, signs[per]) for region in regions]
        true = (
            [weights[feature] / abs(weights[per])]
            if weights is not None and weights[per] * signs[per] > 0
            else []
        )
        name = f"{shortened(features[feature], 13)} / |{shortened(features[per], 13)}|"
        said = text(_in_words(*ranges[0]), WIDTH, 13, text_anchor="end", fill=MUTED, font_size=12)
        drawing.append(at(0, row * ROW, text(name, 0, 13, font_size=12), said, _bars(regions, ranges, true)))
    if not pairs:
        drawing.append(text("No weight has a known sign yet.", 0, 16, fill=MUTED))
    return Panel(drawing, WIDTH, ROW * max(len(pairs), 0.6))


def _in_words(low: float, high: float) -> str:
    if np.isinf(low):
        return "anything" if np.isinf(high) else f"at most {high:.4g}"
    return f"at least {low:.4g}" if np.isinf(high) else f"{low:.4g} to {high:.4g}"


def _bars(regions: Sequence[Region], ranges: list[tuple[float, float]], true: list[float]) -> Element:
    """On a scale of their own. An open end runs to the margin and ends in an arrow."""
    finite = [end for end in [*np.ravel(ranges), *true] if np.isfinite(end)] or [0.0]
    middle, half = (max(finite) + min(finite)) / 2, (max(finite) - min(finite)) / 2 or 1

    def place(value: float) -> float:
        return float(np.clip(WIDTH * (0.5 + 0.3 * (value - middle) / half), 10, WIDTH - 10))

    parts = [polyline([(0, 0), (WIDTH, 0)], stroke=RULE)]
    for region, (low, high) in zip(regions, ranges, strict=True):
        parts.append(
            tag("rect", x=place(low), y=-6, width=place(high) - place(low), height=12, **region.look)
        )
    for end, x in zip(ranges[0], (0, WIDTH), strict=True):
        if np.isinf(end):
            parts.append(marks.arrowhead((x, 0), (WIDTH / 2, 0), GREEN, 12))
    return at(0, 28, *parts, *(star(place(value), 0) for value in true))
