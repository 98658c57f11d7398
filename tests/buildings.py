"""ROS maps drawn for tests and benchmarks. Arrays have their first row at the top, as images do."""

import json

import numpy as np
from PIL import Image

WALL, UNKNOWN, FLOOR = 0, 205, 254


def save_map(path, greys, **settings):
    """Write the image and its YAML file. Returns the latter."""
    image = path.with_suffix(path.suffix or ".pgm")
    (greys if isinstance(greys, Image.Image) else Image.fromarray(np.asarray(greys, np.uint8))).save(image)
    usual = {
        "resolution": 0.05,
        "origin": [0, 0, 0],
        "negate": 0,
        "occupied_thresh": 0.65,
        "free_thresh": 0.196,
    }
    lines = [
        f"{key}: {json.dumps(value)}\n" for key, value in ({"image": image.name} | usual | settings).items()
    ]
    path.with_suffix(".yaml").write_text("".join(lines))
    return path.with_suffix(".yaml")


def hall(width=200, height=120):
    """Open floor inside a wall of one pixel."""
    return np.pad(np.full((height - 2, width - 2), FLOOR), 1, constant_values=WALL)


def offices(width, height, seed=0):
    """Rooms of 8 m at 0.05 m a pixel, with a door in each wall, furniture and a scanner's specks."""
    rng, greys = np.random.default_rng(seed), hall(width, height)
    for sheet in (greys, greys.T):
        for line in range(160, len(sheet) - 40, 160):
            sheet[line : line + 2] = WALL
            for room in range(0, sheet.shape[1] - 60, 160):
                door = room + rng.integers(10, min(120, sheet.shape[1] - room - 35))
                sheet[line : line + 2, door : door + 28] = FLOOR
    for _ in range(width * height // 12_000):
        y, x = rng.integers(height), rng.integers(width)
        greys[y : y + rng.integers(5, 25), x : x + rng.integers(5, 25)] = WALL
    greys[rng.random(greys.shape) < 1e-4] = WALL
    return greys
