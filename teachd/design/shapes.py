"""A scene's geometry: turning it, cutting it, and folding a corridor into a smaller frame."""

from collections.abc import Callable, Iterable, Sequence

from teachd.mdp.world import Scenario

Cell = tuple[int, int]
# A bend is as much to take in as this many more cells. A ring, with its one goal, is one shape.
BEND = 5


def size_of(scene: Scenario) -> Cell:
    """Columns and rows."""
    return len(scene["map"][0]), len(scene["map"])


def fits(scene: Scenario, size: Sequence[int]) -> bool:
    width, height = size_of(scene)
    return width <= size[0] and height <= size[1]


def identity(scene: Scenario) -> tuple[object, ...]:
    """Equal for equal scenes, and hashable."""
    items = sorted((name, *cell) for name, cell in scene["items"].items())
    return tuple(scene["map"]), tuple(scene["agent"]), tuple(items), tuple(sorted(scene["carrying"]))


def distinct(scenes: Iterable[Scenario]) -> list[Scenario]:
    return list({identity(scene): scene for scene in scenes}.values())


def _moved(scene: Scenario, rows: list[str], place: Callable[[int, int], Cell]) -> Scenario:
    return {
        "map": rows,
        "agent": list(place(*scene["agent"])),
        "items": {name: list(place(*cell)) for name, cell in scene["items"].items()},
        "carrying": scene["carrying"],
    }


def bare(scene: Scenario) -> Scenario:
    """Without a destination's name or area, which mean nothing once the map is changed."""
    return _moved(scene, scene["map"], lambda x, y: (x, y))


def transposed(scene: Scenario) -> Scenario:
    return _moved(scene, ["".join(column) for column in zip(*scene["map"], strict=True)], lambda x, y: (y, x))


def mirrored(scene: Scenario) -> Scenario:
    last = size_of(scene)[0] - 1
    return _moved(scene, [row[::-1] for row in scene["map"]], lambda x, y: (last - x, y))


def orientations(scene: Scenario) -> list[Scenario]:
    """The scene itself, then its other turns and mirror images."""
    found = [scene]
    for turn in (mirrored, transposed) * 3 + (mirrored,):
        found.append(turn(found[-1]))
    return distinct(found)


def repainted(scene: Scenario, cells: Sequence[Cell], symbol: str) -> Scenario:
    rows = [list(row) for row in scene["map"]]
    for x, y in cells:
        rows[y][x] = symbol
    return _moved(scene, ["".join(row) for row in rows], lambda x, y: (x, y))


def keeping(scene: Scenario, columns: Sequence[int], rows: Sequence[int]) -> Scenario:
    """Only these columns and rows. The agent's must be among them; an item outside them is left out."""
    inside = {name: (x, y) for name, (x, y) in scene["items"].items() if x in columns and y in rows}
    cut = ["".join(scene["map"][y][x] for x in columns) for y in rows]
    return _moved(scene | {"items": inside}, cut, lambda x, y: (columns.index(x), rows.index(y)))


def folded(corridor: Scenario, track: list[Cell], wall: str) -> Scenario:
    """A scene of one row laid along a track, with walls in all other cells."""
    width, height = (max(values) + 1 for values in zip(*track, strict=True))
    rows = [[wall] * width for _ in range(height)]
    for (x, y), symbol in zip(track, corridor["map"][0], strict=True):
        rows[y][x] = symbol
    return _moved(corridor, ["".join(row) for row in rows], lambda x, _: track[x])


def serpentine(length: int, width: int) -> list[Cell]:
    """A track that runs to and fro in rows of this width, with a row of wall between each two."""
    track: list[Cell] = []
    for lap in range(length // (width + 1) + 1):
        columns = range(width)[:: -1 if lap % 2 else 1]
        track += [(x, 2 * lap) for x in columns] + [(columns[-1], 2 * lap + 1)]
    return track[:length]


def spiral(length: int, width: int, height: int) -> list[Cell]:
    """A track round the edge of a frame, cut short if the edge is too short. A full round is a ring."""
    edge = [(x, 0) for x in range(width - 1)] + [(width - 1, y) for y in range(height - 1)]
    edge += [(width - 1 - x, height - 1 - y) for x, y in edge]
    return [*edge, edge[0]][:length]


def foldings(corridor: Scenario, wall: str | None, size: Sequence[int]) -> list[Scenario]:
    """The corridor in each shape that fits: straight, bent, winding and, between like ends, as a ring.

    Small, squarish shapes with few bends come first.
    """
    row, (wide, high) = corridor["map"][0], sorted(size, reverse=True)
    length, closes = len(row), row[0] == row[-1]
    tracks = [serpentine(length, width) for width in range(2, min(wide + 1, length))]
    for height in range(3, min(high, length) + 1):
        for width in range(height, min(wide, length) + 1):
            round_trip = 2 * (width + height) - 3
            if width + height - 1 <= length < round_trip - 1 or (closes and length == round_trip):
                tracks.append(spiral(length, width, height))
    folds = (folded(corridor, track, wall) for track in sorted(tracks, key=_busyness) if wall)
    return distinct(fitting for shape in (corridor, *folds) if (fitting := turned_to_fit(shape, size)))


def _busyness(track: list[Cell]) -> int:
    bends = sum(a[0] != b[0] and a[1] != b[1] for a, b in zip(track, track[2:], strict=False))
    width, height = (max(values) + 1 for values in zip(*track, strict=True))
    return max(width, height) ** 2 // 2 + width * height + BEND * (bends - 3 * (track[0] == track[-1]))


def turned_to_fit(scene: Scenario, size: Sequence[int]) -> Scenario | None:
    """The scene within the size, lying rather than standing where both fit."""
    ways = sorted((scene, transposed(scene)), key=lambda way: size_of(way)[1])
    return next((way for way in ways if fits(way, size)), None)


def readable(scene: Scenario, size: Sequence[int]) -> Scenario:
    """The scene turned to lie flat within the size, with the agent near where reading begins."""
    ways = [way for way in orientations(scene) if fits(way, size)]
    return min(ways, key=lambda way: (len(way["map"]), sum(way["agent"]), way["agent"][1], way["map"]))
