"""A map_server map: a YAML file and the image that it names, read as Nav2 reads them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from marshmallow import EXCLUDE, Schema, fields, validate
from PIL import Image

from teachd.documents import read_document
from teachd.floor_plan import FloorPlan
from teachd.problems import Problem
from teachd.schemas.fields import Choice, Name
from teachd.validation import load_request

UNKNOWN, FREE, OCCUPIED = -1, 0, 100
# A cell that overlaps a pixel by less than this share of it does so by rounding.
EDGE_NOISE = 1e-4
MOST_PIXELS = 25_000_000


class _MapFileSchema(Schema):
    """Numbers may stand in quotes, since map_server takes them so."""

    class Meta:
        unknown = EXCLUDE

    image = Name(required=True)
    resolution = fields.Float(required=True, validate=validate.Range(1e-6, 1e6))
    origin = fields.List(
        fields.Float(validate=validate.Range(-1e9, 1e9)),
        required=True,
        validate=validate.Length(equal=3, error="Must be [x, y, yaw]."),
    )
    negate = fields.Boolean(required=True)
    occupied_thresh = fields.Float(required=True, validate=validate.Range(0, 1))
    free_thresh = fields.Float(required=True, validate=validate.Range(0, 1))
    mode = Choice(["trinary", "scale", "raw"], load_default="trinary")


@dataclass(frozen=True)
class Occupancy:
    path: Path
    pixels: FloorPlan
    """Where the pixels lie in metres."""
    values: np.ndarray
    """(height, width) from FREE to OCCUPIED, or UNKNOWN. The first row is the top."""

    def at_middles(self, cells: FloorPlan, values: np.ndarray, outside: Any) -> np.ndarray:
        """Of an array over the pixels, the value under the middle of each cell of another lattice."""
        x, y = self._points(cells, np.arange(cells.width) + 0.5, np.arange(cells.height) + 0.5)
        column = np.floor(x + EDGE_NOISE).clip(-1, self.pixels.width).astype(np.intp)
        row = np.floor(y - EDGE_NOISE).clip(-1, self.pixels.height).astype(np.intp)
        return np.pad(values, 1, constant_values=outside)[row + 1, column + 1]

    def touched(self, cells: FloorPlan, marks: np.ndarray) -> np.ndarray:
        """Marks the cells that overlap a marked pixel at all, so that no wall is too thin to count."""
        x, y = self._points(cells, np.arange(cells.width + 1), np.arange(cells.height + 1))
        (left, right), (top, bottom) = _spans(x, self.pixels.width), _spans(y, self.pixels.height)
        sums = np.pad(marks.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32), ((1, 0), (1, 0)))
        return sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left] > 0

    def _points(
        self, cells: FloorPlan, columns: np.ndarray, rows: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Points of another lattice, measured in pixels."""
        return self.pixels.to_cells(*cells.to_metres(columns[None], rows[:, None]))


def _spans(corners: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """For each cell, the first pixel that its four corners span and the one after the last."""
    around = [corners[:-1, :-1], corners[:-1, 1:], corners[1:, :-1], corners[1:, 1:]]
    first, after = np.floor(np.min(around, axis=0) + EDGE_NOISE), np.ceil(np.max(around, axis=0) - EDGE_NOISE)
    return first.clip(0, size).astype(np.intp), after.clip(0, size).astype(np.intp)


def read_map(path: Path) -> Occupancy:
    if path.suffix.lower() in Image.registered_extensions():
        raise Problem(400, f"{path} is an image. Give the YAML file that names it and places it in metres.")
    document = read_document(path)
    try:
        settings = load_request(_MapFileSchema, document)
    except Problem as problem:
        faults = " ".join(f"{error['pointer'][1:]}: {error['detail']}" for error in problem.errors)
        detail = faults if isinstance(document, dict) else "It must have fields such as `image`."
        raise Problem(422, f"{path} is not a map_server map. {detail}") from problem
    grey, opaque = _read_image(path.parent / settings["image"], path)
    values = _occupancy_of_greys(settings)[grey]
    if settings["mode"] != "raw":
        values[~opaque] = UNKNOWN
    height, width = grey.shape
    return Occupancy(path, FloorPlan(width, height, settings["resolution"], settings["origin"]), values)


def _read_image(file: Path, named_in: Path) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's grey from 0 to 255, and whether it is opaque."""
    try:
        with Image.open(file) as image:
            if image.width * image.height > MOST_PIXELS:
                raise ValueError(f"it has more than {MOST_PIXELS:,} pixels")
            if image.mode.startswith("I"):  # 16 bits, which Pillow's `convert` would clip and not scale
                grey = np.rint(np.asarray(image).clip(0, 65_535) / 257).astype(np.uint8)
                return grey, np.ones(grey.shape, dtype=bool)
            layers = np.asarray(image.convert("RGBA").convert("LA"))
            return layers[..., 0], layers[..., 1] == 255
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        why = getattr(error, "strerror", None) or error
        raise Problem(400, f"{named_in} names the image {file}, which cannot be read: {why}.") from error


def _occupancy_of_greys(settings: dict[str, Any]) -> np.ndarray:
    """What each of the 256 greys means."""
    greys = np.arange(256)
    if settings["mode"] == "raw":
        return np.where(greys <= OCCUPIED, greys, UNKNOWN).astype(np.int8)
    free, occupied = settings["free_thresh"], settings["occupied_thresh"]
    chance = greys / 255 if settings["negate"] else (255 - greys) / 255
    values = np.where(chance <= free, FREE, np.where(chance >= occupied, OCCUPIED, UNKNOWN))
    if settings["mode"] == "scale":
        between = values == UNKNOWN
        values[between] = np.rint(OCCUPIED * (chance[between] - free) / (occupied - free))
    return values.astype(np.int8)
