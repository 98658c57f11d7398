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
    best = min(scenes, key=lambda scene: plainness(kit, scene))
    while scenes:
        rivals = sorted(scenes, key=lambda scene: plainness(kit, scene))[:RIVALS]
        best = min(best, rivals[0], key=lambda scene: plainness(kit, scene))
        lesser = judge(shapes.distinct(less for rival in rivals for less in lesser_scenes(kit, rival)))
        scenes = [scene for scene in lesser if plainness(kit, scene) < plainness(kit, rivals[-1])]
    return best


def lesser_scenes(kit: Kit, scene: Scenario) -> Iterator[Scenario]:
    """The scene less one thing: a tile, an item, a column or a row."""
    for lesser in _lesser(scene):
        if kit.parcel is not None and kit.parcel not in (*lesser["items"], *lesser["carrying"]):
            lesser = lesser | {"carrying": [*lesser["carrying"], kit.parcel]}
        if shapes.identity(lesser) != shapes.identity(scene):
            yield lesser


def _lesser(scene: Scenario) -> Iterator[Scenario]:
    columns, rows = (list(range(side)) for side in shapes.size_of(scene))
    for cell in [(x, y) for y in rows for x in columns if scene["map"][y][x] != FLOOR]:
        yield shapes.repainted(scene, [cell], FLOOR)
    for name in (*scene["items"], *scene["carrying"]):
        items = {other: cell for other, cell in scene["items"].items() if other != name}
        yield scene | {"items": items, "carrying": [other for other in scene["carrying"] if other != name]}
    for column in set(columns) - {scene["agent"][0]}:
        yield shapes.keeping(scene, [x for x in columns if x != column], rows)
    for row in set(rows) - {scene["agent"][1]}:
        yield shapes.keeping(scene, columns, [y for y in rows if y != row])
