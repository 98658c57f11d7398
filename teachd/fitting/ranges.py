"""All the weights that explain the same choices as the likeliest ones, and each weight's range.

A choice stays best while its line is above every line of its state's other options. Those are linear
constraints, so with the unit's weight held at 1 or -1 each end of a range is a linear program. Planning
at its solution either confirms it or adds the line that it overlooked.
"""

import math

import numpy as np

from teachd import tolerances
from teachd.fitting.choices import Choices
from teachd.fitting.linear_programs import SOLVER_NOISE, cheapest
from teachd.ragged import bounds_of, spans

# A weight that can be this many times the unit's has no bound.
UNBOUNDED = 1e4
# A feature whose weight is a smaller share of the largest is no unit to weigh others by.
LEAST_UNIT = 1e-3
# A miss is near if, by the likelihood, the better action was at most e² times as likely.
NEAR_MISS = 2.0
# Fewer misses on the other side of a trade-off are taken for mistakes, and not for a tie.
FEWEST_FOR_TIE = 3
# Plans are made this share of the way in from a range's end, where a loop may be free.
NUDGE = 1e-4
MOST_PLANS = 30


class Region:
    def __init__(self, choices: Choices, likeliest: np.ndarray) -> None:
        self.choices = choices
        notable = np.abs(likeliest) >= LEAST_UNIT * np.abs(likeliest).max()
        self.unit = int(np.argmax(notable * (1 + choices.frequency)))
        sharpness = abs(likeliest[self.unit]) or 1
        self.inside = likeliest / sharpness
        self.box = np.tile([-UNBOUNDED, UNBOUNDED], (len(likeliest), 1))
        self.factors = choices.scale[self.unit] / choices.scale
        """Times these, weights are in the domain's own units, with the unit's still at 1 or -1."""
        self.box[self.unit] = self.inside[self.unit] = math.copysign(1, likeliest[self.unit])
        losses = choices.losses(likeliest)
        self._explained = np.flatnonzero((choices.taken > 0) & (losses == 0))
        near = np.flatnonzero((choices.taken > 0) & (losses > 0) & (losses < NEAR_MISS))
        # A robot that misses the best by so much cannot show finer differences.
        self._slack = 0.0 if not len(near) or self._take_in(near) else min(1, losses[near].max()) / sharpness

    def _take_in(self, near_misses: np.ndarray) -> bool:
        """Count the near misses as explained, if some weights make them and all the others best."""
        options = np.append(self._explained, near_misses)
        least_margin = (
            SOLVER_NOISE if self.choices.taken[near_misses].sum() < FEWEST_FOR_TIE else -SOLVER_NOISE
        )
        for _ in range(MOST_PLANS):
            rows = np.concatenate([self._rows(options, self.inside), self.choices.rules])
            # A last variable is the margin by which every row holds.
            rows = np.column_stack([rows, -np.linalg.norm(rows, axis=1)])
            found = cheapest(-np.eye(rows.shape[1])[-1], rows, 0, np.vstack([self.box, [0, 0.01]]))
            if (
                found is None
                or found[-1] < least_margin
                or (self.choices.rules @ found[:-1] < SOLVER_NOISE).any()
            ):
                return False
            if not self.choices.plan(found[:-1]):
                self._explained, self.inside = options, found[:-1]
                return True
        return False

    def _rows(self, options: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Each option's best line under the weights, less each line of its state's other options."""
        choices = self.choices
        lines_of_state = bounds_of(np.bincount(choices.state[choices.option_of_line]))
        which, line = spans(lines_of_state, choices.state[options])
        rival = choices.option_of_line[line] != options[which]
        ours, theirs = choices.best_lines(weights)[options[which[rival]]], choices.lines[line[rival]]
        rows = ours - theirs
        rows[np.abs(rows) <= tolerances.COUNT_RESOLUTION * (np.abs(ours) + np.abs(theirs))] = 0
        return rows[rows.any(axis=1)]

    def _furthest(self, way: np.ndarray, going_on_as: np.ndarray) -> np.ndarray | None:
        """The weights furthest along `way`, if each choice is followed as `going_on_as` would plan."""
        rows, rules = self._rows(self._explained, going_on_as), self.choices.rules
        least = np.append(np.full(len(rows), -self._slack), np.zeros(len(rules)))
        return cheapest(-way, np.concatenate([rows, rules]), least, self.box)

    def _end(self, way: np.ndarray) -> float:
        """How far the region reaches along `way`.

        The logs may not show how the robot would have gone on from a choice, so at each end that is found
        the search tries the routes that are best just beyond it.
        """
        reached, going_on_as = self.inside @ way, self.inside
        for _ in range(MOST_PLANS):
            end = self._furthest(way, going_on_as)
            if end is None or end @ way <= reached + SOLVER_NOISE * (1 + abs(reached)):
                break
            if not self.choices.plan(end + NUDGE * (self.inside - end)):
                reached, going_on_as = end @ way, end - NUDGE * (self.inside - end)
        return reached if reached < UNBOUNDED / 100 else math.inf

    def ranges(self) -> np.ndarray:
        """(features, 2) the least and the greatest weight of each, infinite where nothing bounds it."""
        ways = np.eye(len(self.inside))
        ends = [
            (-self._end(-way), self._end(way)) if index != self.unit else self.box[index]
            for index, way in enumerate(ways)
        ]
        return np.array(ends)

    def sign_is_open(self) -> bool:
        """Whether some weights that give the unit the other sign explain as much."""
        box = self.box.copy()
        box[self.unit] *= -1
        for _ in range(MOST_PLANS):
            found = cheapest(np.zeros(len(box)), self.constraints(), 0, box)
            if found is None or not self.choices.plan(found):
                break
        return found is not None

    def constraints(self) -> np.ndarray:
        """Rows r with r · w >= 0 throughout a convex part of the region, as far as plans have shown."""
        return np.concatenate([self._rows(self._explained, self.inside), self.choices.rules])
