"""One cone of weights for each of many owners. Few are distinct, and each of those is held once."""

from dataclasses import dataclass, fields, replace

import numpy as np
from scipy import sparse

from teachd import tolerances
from teachd.belief import polygons
from teachd.belief.constraints import heights, scaled
from teachd.ragged import bounds_of, distinct, fingerprints, sorted_set, spans

# Up to this many features a cone is a polygon, and everything about it is exact.
EXACT_FEATURES = 3


@dataclass(frozen=True)
class Cones:
    rows: np.ndarray
    """(rows, features) the distinct constraints."""
    members: np.ndarray
    """Places in `rows`, cone after cone. They are minimal up to EXACT_FEATURES."""
    bounds: np.ndarray
    """(cones + 1,) where each cone's members begin."""
    index: np.ndarray
    """(owners,) each owner's cone."""

    @classmethod
    def of(cls, count: int, owners: np.ndarray, rows: np.ndarray) -> "Cones":
        """Cones for `count` owners, from rows (none all zero) that each belong to one."""
        whole_sphere = cls(rows[:0], np.zeros(0, np.intp), np.zeros(2, np.intp), np.zeros(count, np.intp))
        return whole_sphere.cut_by(owners, rows)

    @classmethod
    def each(cls, rows: np.ndarray) -> "Cones":
        """One half-space for each row, in order."""
        return cls(rows, np.arange(len(rows)), np.arange(len(rows) + 1), np.arange(len(rows)))

    def __len__(self) -> int:
        """The number of distinct cones."""
        return len(self.bounds) - 1

    @property
    def are_polygons(self) -> bool:
        """Whether there are few enough features for minimal rows, corners and exact areas."""
        return self.rows.shape[1] <= EXACT_FEATURES

    @property
    def cone_of_member(self) -> np.ndarray:
        return np.repeat(np.arange(len(self)), np.diff(self.bounds))

    def rows_of(self, cone: int | np.integer) -> np.ndarray:
        return self.rows[self.members[self.bounds[cone] : self.bounds[cone + 1]]]

    def arrays(self) -> dict[str, np.ndarray]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def flat(self) -> tuple[np.ndarray, np.ndarray]:
        """Every owner's every row: the owners, and the rows."""
        owners, places = spans(self.bounds, self.index)
        return owners, self.rows[self.members[places]]

    def any(self, marked_rows: np.ndarray) -> np.ndarray:
        """(cones, ...) whether any of each cone's rows is marked."""
        if marked_rows.ndim == 1:
            return np.bincount(self.cone_of_member[marked_rows[self.members]], minlength=len(self)) > 0
        layout = (np.ones(len(self.members), dtype=bool), self.members, self.bounds)
        return sparse.csr_array(layout, shape=(len(self), len(self.rows))) @ marked_rows

    def contain(self, owners: np.ndarray, points: np.ndarray, point: np.ndarray) -> np.ndarray:
        """Whether each owner's cone holds its point: `point` is the place of that in `points`."""
        first, pair = distinct(point * len(self) + self.index[owners])
        which, places = spans(self.bounds, self.index[owners[first]])
        rows = self.rows.take(self.members[places], axis=0)
        outside = heights(rows, points.take(point[first][which], axis=0), tolerances.CUT) < 0
        return (np.bincount(which[outside], minlength=len(first)) == 0)[pair]

    def for_owners(self, owners: np.ndarray) -> "Cones":
        """The cones of these owners alone."""
        first, index = distinct(self.index[owners])
        chosen = self.index[owners][first]
        used = self.members[spans(self.bounds, chosen)[1]]
        first_use, members = distinct(used)
        return Cones(self.rows[used[first_use]], members, bounds_of(np.diff(self.bounds)[chosen]), index)

    def restricted(self, chosen: np.ndarray, marked_rows: np.ndarray) -> "Cones":
        """These distinct cones, in order and each its own owner, with only their marked rows."""
        which, places = spans(self.bounds, chosen)
        marked = marked_rows[self.members[places]]
        members = (np.cumsum(marked_rows) - 1)[self.members[places[marked]]]
        bounds = bounds_of(np.bincount(which[marked], minlength=len(chosen)))
        return Cones(self.rows[marked_rows], members, bounds, np.arange(len(chosen)))

    def cut_by(self, owners: np.ndarray, rows: np.ndarray) -> "Cones":
        """Each owner's cone within the rows that belong to it."""
        if not len(rows):
            return self
        rows = np.vstack([self.rows, scaled(rows)])
        first, row = distinct(fingerprints(rows))
        old_owners, places = spans(self.bounds, self.index)
        members = np.concatenate([row[self.members[places]], row[len(self.rows) :]])
        return _minimal(_gather(len(self.index), np.concatenate([old_owners, owners]), members, rows[first]))

    def within(self, rows: np.ndarray) -> "Cones":
        """Each owner's cone within the same further rows."""
        if not len(rows):
            return self
        each = np.arange(len(self))
        cut = replace(self, index=each).cut_by(np.repeat(each, len(rows)), np.tile(rows, (len(self), 1)))
        return replace(cut, index=cut.index[self.index])

    def merged(self, count: int, owners: np.ndarray, sources: np.ndarray) -> "Cones":
        """For `count` new owners: what the cones of the old owners assigned to each have in common."""
        owners, cones = np.divmod(sorted_set(owners * len(self) + self.index[sources]), max(len(self), 1))
        which, places = spans(self.bounds, cones)
        return _minimal(_gather(count, owners[which], self.members[places], self.rows))

    def signatures(self) -> np.ndarray:
        """(owners,) equal for equal cones, across tables."""
        return _signatures(self.rows, self.members, self.bounds)[self.index]

    def polygons(self, base: polygons.Polygons = polygons.SPHERE) -> polygons.Polygons:
        return polygons.cut(base, polygons.in_space(self.rows), self.members, self.bounds)

    def rays(self) -> tuple[np.ndarray, np.ndarray]:
        """Weights whose positive sums are the cones: their bounds by cone, and the weights."""
        corners = polygons.generators(self.polygons(), polygons.in_space(self.rows))
        rays = corners.points[:, : self.rows.shape[1]]
        real = np.flatnonzero(rays.any(axis=1))
        order = real[np.argsort(corners.cone[real], kind="stable")]
        return bounds_of(np.bincount(corners.cone[order], minlength=len(self))), scaled(rays[order])


def _signatures(rows: np.ndarray, members: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    running = np.zeros(len(members) + 1, dtype=np.uint64)
    np.cumsum(fingerprints(rows)[members], out=running[1:])
    return np.diff(running[bounds])


def _gather(count: int, owners: np.ndarray, members: np.ndarray, rows: np.ndarray) -> Cones:
    """Group the members by owner, and keep each distinct group once."""
    shift = len(rows).bit_length()
    keys = sorted_set(owners << shift | members)
    members, bounds = keys & (1 << shift) - 1, bounds_of(np.bincount(keys >> shift, minlength=count))
    first, index = distinct(_signatures(rows, members, bounds))
    return Cones(rows, members, bounds, first[index]).for_owners(np.arange(count))


def _minimal(cones: Cones) -> Cones:
    if not cones.are_polygons or not len(cones.rows):
        return cones
    shapes = cones.polygons()
    cone, member = polygons.facets(shapes, len(cones.rows))
    # A cone with no area has no facets, and keeps its rows so that it stays without area.
    flat = np.bincount(shapes.cone, minlength=len(cones))[cones.cone_of_member] == 0
    cone, member = np.append(cone, cones.cone_of_member[flat]), np.append(member, cones.members[flat])
    reduced = _gather(len(cones), cone, member, cones.rows)
    return Cones(reduced.rows, reduced.members, reduced.bounds, reduced.index[cones.index])
