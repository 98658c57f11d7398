"""Every map of up to 4 x 4 with few marks, through the real planner and exact cones alone."""

from itertools import combinations, product

import numpy as np

from teachd.belief.constraints import tidy
from teachd.cache import Cache
from teachd.mdp.domain import Domain
from teachd.schemas.domains import DomainSchema
from teachd.teaching.models import EXACT, CounterfactualModel

FRAMES = [(width, height) for width in range(2, 5) for height in range(1, width + 1)]
BATCH = 2_000


def plainness(scene):
    """Marks, then cells."""
    tiles = "".join(scene["map"])
    return len(tiles) - tiles.count(".") + len(scene["items"]) + len(scene["carrying"]), len(tiles)


def _cell_sets(width, height, count):
    """One of each set of cells that are turns or mirror images of each other."""
    cells = np.arange(width * height).reshape(height, width)
    views = [cells, cells[::-1], cells[:, ::-1], cells[::-1, ::-1]]
    views = [view.ravel().tolist() for view in views + [view.T for view in views] * (width == height)]
    every = combinations(range(width * height), count)
    return [some for some in every if all(list(some) <= sorted(view[c] for c in some) for view in views)]


def _maps(grid, width, height, count):
    """With a start in each open cell, since goals and walls may divide a map."""
    marks = [symbol for symbol in grid["legend"] if symbol != "."] + list(grid["items"])
    casts = [
        cast
        for cast in product(marks, repeat=count)
        if "G" in cast and all(cast.count(name) <= 1 for name in grid["items"])
    ]
    for cells, cast in product(_cell_sets(width, height, count), casts):
        tiles, items = ["."] * (width * height), {}
        for cell, mark in zip(cells, cast, strict=True):
            if mark in grid["items"]:
                items[mark] = [cell % width, cell // width]
            else:
                tiles[cell] = mark
        rows = ["".join(tiles[y * width : (y + 1) * width]) for y in range(height)]
        starts = [[cell % width, cell // width] for cell, tile in enumerate(tiles) if tile not in "G#"]
        yield [{"map": rows, "agent": start, "items": items, "carrying": []} for start in starts]


def plainest_scenes(spec, most_marks):
    """For each constraint that bounds some such scene's exact cone, a plainest scene."""
    domain, best = Domain(DomainSchema().load(spec), Cache()), {}
    frames = sorted(FRAMES, key=np.prod)
    for count, (width, height) in product(range(1, most_marks + 1), frames):
        maps = list(_maps(domain.spec["grid"], width, height, count))
        for first in range(0, len(maps), BATCH):
            if scenes := [scene for starts in maps[first : first + BATCH] for scene in starts]:
                for row, scene in _shown(domain, scenes):
                    best.setdefault(row, scene)
    return best


def _shown(domain, scenes):
    robot = domain.robot_in(domain.world_of(scenes))
    starts = np.array([robot.world.find(scene)[0] for scene in scenes])
    places = np.flatnonzero(robot.policy[starts] >= 0)
    owners, rows = CounterfactualModel(EXACT).cones(robot, starts[places], None).flat()
    rows, first = np.unique(rows, axis=0, return_index=True)
    return [
        (tuple(row), scenes[places[owners[at]]]) for row, at in zip(tidy(rows).tolist(), first, strict=True)
    ]
