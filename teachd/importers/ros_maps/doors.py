"""Passages that are open on the map, and that coarse cells close.

Each passable pixel in a closed cell belongs to the open cell that is nearest to it by way of such
pixels. Where the pixels of two cells meet, the map joins those cells, and the lattice should too.
"""

import math
from collections.abc import Iterator

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from teachd.importers.ros_maps.floor import Floor

# In metres. Scanned walls have pinholes, and no robot passes a gap narrower than this.
NARROWEST_DOOR = 0.1
# In metres. A gap with a way round it this near, as between two table legs, is no door.
WAY_ROUND = 1.5


def closed_doors(floor: Floor, reachable: np.ndarray) -> list[list[float]]:
    """The poses of the closed passages that border on the reachable cells."""
    doors: list[list[float]] = []
    for ends, pose in _joins(floor):
        borders = reachable[ends[:, 0], ends[:, 1]].any()
        if borders and not _joined_nearby(floor, ends) and all(math.dist(pose, d) > WAY_ROUND for d in doors):
            doors.append(pose)
    return doors


def _joins(floor: Floor) -> Iterator[tuple[np.ndarray, list[float]]]:
    """The [row, column] of two open cells that pixels join and that share no side, and where they do."""
    pixels, cells = floor.map.pixels, floor.cells
    scale = pixels.resolution / cells.resolution
    column = ((np.arange(pixels.width) + 0.5) * scale).astype(np.int32)
    row = cells.height - 1 - ((np.arange(pixels.height)[::-1] + 0.5) * scale).astype(np.int32)
    cell_of_pixel = row[:, None] * cells.width + column
    passable, in_open_cell = _wide_enough(floor), floor.open.ravel()[cell_of_pixel]
    nodes, links = np.unique(_links(passable, passable & ~in_open_cell), return_inverse=True)
    if not len(seeds := np.flatnonzero(in_open_cell.ravel()[nodes])):
        return
    graph = sparse.csr_array((np.ones(links.shape[1]), tuple(links)), shape=(len(nodes), len(nodes)))
    nearest = csgraph.dijkstra(graph, False, seeds, return_predecessors=True, min_only=True)[2]
    links = links[:, nearest[links[0]] >= 0]
    pairs = np.sort(cell_of_pixel.ravel()[nodes[nearest[links]]], axis=0)
    apart = np.flatnonzero(~np.isin(pairs[1] - pairs[0], [0, 1, cells.width]))
    for link in apart[np.unique(pairs[:, apart], axis=1, return_index=True)[1]]:
        y, x = divmod(int(nodes[links[0, link]]), pixels.width)
        yield np.column_stack(np.divmod(pairs[:, link], cells.width)), pixels.pose((x, y))


def _wide_enough(floor: Floor) -> np.ndarray:
    if floor.radius:
        return floor.passable_pixels
    side = math.ceil(round(NARROWEST_DOOR / floor.map.pixels.resolution, 6))
    return ndimage.minimum_filter(floor.passable_pixels, side)


def _links(passable: np.ndarray, lost: np.ndarray) -> np.ndarray:
    """(2, n) the numbers of passable pixels side by side, of which at least one is in a closed cell."""
    width, found = passable.shape[1], []
    for step, here, there in ((1, np.s_[:, :-1], np.s_[:, 1:]), (width, np.s_[:-1], np.s_[1:])):
        y, x = np.nonzero(passable[here] & passable[there] & (lost[here] | lost[there]))
        found.append([y * width + x, y * width + x + step])
    return np.concatenate(found, axis=1)


def _joined_nearby(floor: Floor, ends: np.ndarray) -> bool:
    margin = max(1, int(WAY_ROUND / floor.cell))
    (top, left), (bottom, right) = np.maximum(ends.min(axis=0) - margin, 0), ends.max(axis=0) + margin + 1
    areas = ndimage.label(floor.open[top:bottom, left:right])[0]
    first, second = areas[ends[:, 0] - top, ends[:, 1] - left]
    return bool(first == second)
