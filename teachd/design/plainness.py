"""What makes one scene plainer than another, and taking away whatever plays no part."""

from collections.abc import Callable, Iterator

from teachd.design import shapes
from teachd.design.kit import Kit
from teachd.mdp.grid_layouts import FLOOR
from teachd.mdp.world import Scenario

Judge = Callable[[list[Scenario]], list[Scenario]]
"""Of some maps, the starts that show what is wanted."""

# So many scenes are simplified side by side, since the first that is plainer may end up less so.
RIVALS = 3
# Of larger scenes, only the plainest is.
LARGEST_RIVAL = 30


def plainness(kit: Kit, scene: Scenario) -> tuple[int, ...]:
    """Marks, cells, marks that the agent hides, then marks other than walls. Less is plainer."""
    tiles, (x, y) = "".join(scene["map"]), scene["agent"]
    beneath, in_hand = scene["map"][y][x], len(set(scene["carrying"]) - {kit.parcel})
    marks = len(tiles) - tiles.count(FLOOR) + len(scene["items"]) + in_hand
    hidden = (beneath != FLOOR) + in_hand + list(scene["items"].values()).count([x, y])
    walls = tiles.count(kit.wall) if kit.wall else 0
    return marks + kit.grid["legend"][beneath]["goal"], len(tiles), hidden, marks - walls


def simplified(kit: Kit, scenes: list[Scenario], judge: Judge) -> Scenario:
    """A scene made from one of these, in which the judge needs every mark, row and column."""

    def order(scene: Scenario) -> tuple[int, ...]:
        return plainness(kit, scene)

    best = min(scenes, key=order)
    while scenes:
        first, *others = sorted(scenes, key=order)[:RIVALS]
        rivals = [first, *(scene for scene in others if order(scene)[1] <= LARGEST_RIVAL)]
        best = min(best, first, key=order)
        lesser = judge(shapes.distinct(less for rival in rivals for less in lesser_scenes(kit, rival)))
        lesser += judge(_many_at_once(first, lesser))
        scenes = [scene for scene in lesser if order(scene) < order(rivals[-1])]
    return best


def _many_at_once(scene: Scenario, lesser: list[Scenario]) -> list[Scenario]:
    """The scene less ever more of the tiles that it can do without singly. This saves rounds."""
    maps = {tuple(one["map"]) for one in lesser}
    spare = [cell for cell in _painted(scene) if tuple(shapes.repainted(scene, [cell], FLOOR)["map"]) in maps]
    return [shapes.repainted(scene, spare[:count], FLOOR) for count in range(3, len(spare) + 1)]


def lesser_scenes(kit: Kit, scene: Scenario) -> Iterator[Scenario]:
    """The scene less one thing: a tile, an item, a column or a row. A goal and the parcel always stay."""
    for lesser in _lesser(scene):
        if kit.parcel is not None and kit.parcel not in (*lesser["items"], *lesser["carrying"]):
            lesser = lesser | {"carrying": [*lesser["carrying"], kit.parcel]}
        has_goal = any(kit.grid["legend"][symbol]["goal"] for symbol in set("".join(lesser["map"])))
        if (has_goal or not kit.goals) and shapes.identity(lesser) != shapes.identity(scene):
            yield lesser


def _painted(scene: Scenario) -> list[shapes.Cell]:
    return [(x, y) for y, row in enumerate(scene["map"]) for x, symbol in enumerate(row) if symbol != FLOOR]


def _lesser(scene: Scenario) -> Iterator[Scenario]:
    columns, rows = (list(range(side)) for side in shapes.size_of(scene))
    for cell in _painted(scene):
        yield shapes.repainted(scene, [cell], FLOOR)
    for name in (*scene["items"], *scene["carrying"]):
        items = {other: cell for other, cell in scene["items"].items() if other != name}
        yield scene | {"items": items, "carrying": [other for other in scene["carrying"] if other != name]}
    for column in columns:
        if column != scene["agent"][0]:
            yield shapes.keeping(scene, [x for x in columns if x != column], rows)
    for row in rows:
        if row != scene["agent"][1]:
            yield shapes.keeping(scene, columns, [y for y in rows if y != row])
