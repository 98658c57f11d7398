"""From a ROS map to a lesson, on the command line: python -m benchmarks.maps

Times include starting Python. Set TEACHD_REFERENCE_DATA to a folder with nav2-maps/ to add Nav2's depot.
"""

import json
import math
import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import row, seconds, table
from teachd.local import run
from tests.buildings import offices, save_map


def teachd(*arguments):
    subprocess.run([sys.executable, "-m", "service", *map(str, arguments)], check=True, capture_output=True)


def zone(name, corners, weight):
    return ["--zone", f"{name}={corners}", "--weight", f"{name}={weight}"]


def buildings(folder):
    """Each one's name and the arguments that import it, with five weights."""
    near_wall = ["--weight", "near wall=-0.7"]
    if reference := os.environ.get("TEACHD_REFERENCE_DATA"):
        maps = Path(reference) / "nav2-maps"
        masks = ["--keepout", maps / "depot_keepout.yaml", "--speed", maps / "depot_speed.yaml"]
        crowd = zone("crowd", "6,5 10,10", -2.3)
        goals = ["--goal", "dock=28.5,2", "--goal", "packing=13,6"]
        yield "Depot, 604 x 307", [maps / "depot.yaml", *goals, *masks, *crowd, *near_wall]
    zones = (
        zone("carpet", "17,13 22,18", -0.8)
        + zone("crowd", "20,5 26,9", -2.6)
        + zone("ramp", "6,10 9,14", -1.4)
    )
    for width, height in ((600, 400), (1_000, 1_700)):
        path = save_map(folder / f"offices{width}", offices(width, height))
        yield f"Drawn offices, {width:,} x {height:,}", [path, "--goal", "4,4", "--spots", *zones, *near_wall]


def main():
    table(
        "Cells of 0.25 m, five weights",
        "Map, pixels",
        "Import, s",
        "Teach, s",
        "Demonstrations",
        "Longest, m",
    )
    with TemporaryDirectory() as folder:
        output = Path(folder) / "domain.json"
        for name, arguments in buildings(Path(folder)):
            times = [
                seconds(teachd, "import", "map", *arguments, "-o", output),
                seconds(teachd, "teach", output),
            ]
            steps = run("curricula", {"domain": json.loads(output.read_bytes())})["steps"]
            routes = [step["demonstration"]["poses"] for step in steps]
            longest = max(sum(math.dist(*move) for move in pairwise(poses)) for poses in routes)
            row(name, *(f"{taken:.1f}" for taken in times), str(len(steps)), f"{longest:.1f}")


if __name__ == "__main__":
    main()
