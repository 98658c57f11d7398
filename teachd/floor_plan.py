"""A grid's geometry: its moves, and where its cells lie in metres."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

STRAIGHT_MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
MOVES = STRAIGHT_MOVES | {
    "up-left": (-1, -1),
    "up-right": (1, -1),
    "down-left": (-1, 1),
    "down-right": (1, 1),
}
# Poses are rounded to micrometres, so that 0.1 + 0.2 reads as 0.3.
POSE_DIGITS = 6
# In metres: routes whose counts differ by less look alike. Just under 1, so that rounding never decides.
NOTICEABLE = 0.99


@dataclass(frozen=True)
class FloorPlan:
    """Cells are [x, y] from the top left. Poses are [x, y] in metres with y up, as in ROS."""

    width: int
    height: int
    resolution: float
    """Metres a cell."""
    origin: Sequence[float]
    """The x, y and yaw of the lower left corner."""

    @classmethod
    def of(cls, grid: dict[str, Any]) -> "FloorPlan | None":
        """None for a grid that is not in metres."""
        if "resolution" not in grid:
            return None
        return cls(len(grid["map"][0]), len(grid["map"]), grid["resolution"], grid["origin"])

    def pose(self, cell: Sequence[float]) -> list[float]:
        """The middle of a cell."""
        pose = self.to_metres(cell[0] + 0.5, cell[1] + 0.5)
        return [round(metres, POSE_DIGITS) + 0.0 for metres in pose]

    def cell(self, pose: Sequence[float]) -> list[int]:
        """The cell that holds a pose. It may be off the map."""
        x, y = self.to_cells(pose[0], pose[1])
        # A pose on a border belongs to the cell above it or to its right, as in ROS.
        return [math.floor(round(x, POSE_DIGITS)), math.ceil(round(y, POSE_DIGITS)) - 1]

    def holds(self, cell: Sequence[int]) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def to_metres(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The pose of a point measured in cells from the top left corner. Takes numbers or arrays."""
        along, up = x * self.resolution, (self.height - y) * self.resolution
        cos, sin = math.cos(self.origin[2]), math.sin(self.origin[2])
        return self.origin[0] + cos * along - sin * up, self.origin[1] + sin * along + cos * up

    def to_cells(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The inverse of `to_metres`."""
        x, y = (x - self.origin[0]) / self.resolution, (y - self.origin[1]) / self.resolution
        cos, sin = math.cos(self.origin[2]), math.sin(self.origin[2])
        return cos * x + sin * y, self.height - (cos * y - sin * x)

    def extent(self) -> str:
        """For example "x 0 to 30.2 and y 0 to 15.35"."""
        corners = [self.pose((x - 0.5, y - 0.5)) for x in (0, self.width) for y in (0, self.height)]
        spans = zip("xy", zip(*corners, strict=True), strict=True)
        return " and ".join(f"{axis} {min(values):g} to {max(values):g}" for axis, values in spans)


def counted_in_metres(grid: dict[str, Any]) -> set[str]:
    """The features whose counts are metres travelled: on a grid in metres, those that a `step` names."""
    if "resolution" not in grid:
        return set()
    parts = (grid, *grid["legend"].values(), *grid["items"].values())
    return {feature for part in parts for feature in part.get("step", {})}
