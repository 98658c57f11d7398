"""The cells that the robot can stand in."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from teachd import limits
from teachd.floor_plan import FloorPlan
from teachd.importers.ros_maps.occupancy import EDGE_NOISE, FREE, OCCUPIED, Occupancy
from teachd.problems import Problem


@dataclass
class Floor:
    map: Occupancy
    keepouts: list[Occupancy]
    cell: float
    radius: float
    """The robot's middle keeps this many metres from walls."""

    @cached_property
    def cells(self) -> FloorPlan:
        """The lattice, which shares its lower left corner with the map."""
        pixels = self.map.pixels
        metres = [side * pixels.resolution for side in (pixels.width, pixels.height)]
        width, height = (max(1, math.ceil(side / self.cell - EDGE_NOISE)) for side in metres)
        if max(width, height) > limits.MAP_SIDE:
            least = math.ceil(1000 * max(metres) / limits.MAP_SIDE) / 1000
            size = f"Cells of {self.cell:g} m make {width:,} x {height:,}"
            raise Problem(422, f"{size}; the limit is {limits.MAP_SIDE:,} a side. Use {least:g} m or more.")
        return FloorPlan(width, height, self.cell, pixels.origin)

    @cached_property
    def _obstacles(self) -> np.ndarray:
        """Marks the pixels that are occupied or unknown. As in Nav2's costmap, a value between is free."""
        return (self.map.values == OCCUPIED) | (self.map.values < FREE)

    @cached_property
    def _clearance(self) -> np.ndarray:
        """Metres from each pixel's middle to the nearest obstacle, or to the edge of the map."""
        pixels = ndimage.distance_transform_edt(np.pad(~self._obstacles, 1))[1:-1, 1:-1]
        return (pixels - 0.5) * self.map.pixels.resolution

    def nearer_to_a_wall_than(self, metres: float) -> np.ndarray:
        """Marks the cells whose middle is."""
        return self.map.at_middles(self.cells, self._clearance < metres, outside=True)

    @cached_property
    def _fits(self) -> np.ndarray:
        return self._clearance >= self.radius if self.radius else ~self._obstacles

    @cached_property
    def passable_pixels(self) -> np.ndarray:
        """Marks the pixels where the robot could be, were the cells no coarser than the map."""
        passable = self._fits
        for mask in self.keepouts:
            passable = passable & ~mask.at_middles(self.map.pixels, mask.values == OCCUPIED, outside=False)
        return passable

    @cached_property
    def open(self) -> np.ndarray:
        """Marks the cells that touch no obstacle and no keepout area, and in which the robot fits."""
        free = self.map.at_middles(self.cells, self._fits, outside=False)
        free &= ~self.map.touched(self.cells, self._obstacles)
        for mask in self.keepouts:
            free &= ~mask.touched(self.cells, mask.values == OCCUPIED)
        if not free.any():
            raise Problem(
                422, f"No cell of {self.cell:g} m is free. Try smaller cells, and check the map's `negate`."
            )
        return free

    def connected_to(self, cells: list[list[int]]) -> np.ndarray:
        """Marks the cells with a way to one of these or, given none, the largest connected floor."""
        areas = ndimage.label(self.open)[0]
        chosen = [areas[y, x] for x, y in cells] or [np.bincount(areas[self.open]).argmax()]
        return np.isin(areas, chosen)

    def why_impassable(self, pose: list[float]) -> str | None:
        """What keeps the robot from this very spot, whatever the size of the cells."""
        x, y = pixel = self.map.pixels.cell(pose)
        if not self.map.pixels.holds(pixel):
            return f"is off the map, which spans {self.map.pixels.extent()}"
        if self._obstacles[y, x]:
            return "is in a wall" if self.map.values[y, x] == OCCUPIED else "is in unknown space"
        if not self._fits[y, x]:
            return f"is nearer to a wall than the robot's radius of {self.radius:g} m"
        return None if self.passable_pixels[y, x] else "is in a keepout area"
