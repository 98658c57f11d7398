"""Routes through one scenario, side by side (Lee et al., Fig. 1)."""

from typing import Any

from worker.pictures.graph_scene import GraphScene
from worker.pictures.grid_scene import GridScene
from worker.pictures.sheet import sheet, titled
from worker.pictures.wording import tally


def scene_of(spec: dict[str, Any], scenario: dict[str, Any]) -> GridScene | GraphScene:
    if "grid" in spec:
        return GridScene(spec["grid"], scenario)
    (instance,) = (one for one in spec["tabular"]["instances"] if one["name"] == scenario["instance"])
    return GraphScene(instance, scenario["start"])


def scenario_picture(
    scene: GridScene | GraphScene, features: list[str], routes: list[dict[str, Any]], columns: int, note: str
) -> str:
    """Each route is as the API gives it, with a `label`."""
    captions = ["on average " * scene.has_chance + tally(route, features) for route in routes]
    panels = [
        titled(scene.panel(route, first=index == 0), route["label"], caption)
        for index, (route, caption) in enumerate(zip(routes, captions, strict=True))
    ]
    said = " ".join(f"{route['label']}: {caption}." for route, caption in zip(routes, captions, strict=True))
    bare = [] if routes else [titled(scene.panel(None, first=True), "")]
    return sheet(panels + bare, columns, scene.keys(), [note], said or "The scenario, before any move.")
