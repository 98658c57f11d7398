"""Routes through one scenario, side by side (Lee et al., Fig. 1)."""

from typing import Any

from teachd.pictures.graph_scene import GraphScene
from teachd.pictures.grid_scene import GridScene
from teachd.pictures.sheet import sheet, titled


def scene_of(spec: dict[str, Any], scenario: dict[str, Any]) -> GridScene | GraphScene:
    return GridScene(spec, scenario) if "grid" in spec else GraphScene(spec, scenario)


def scenario_picture(
    scene: GridScene | GraphScene, routes: list[dict[str, Any]], columns: int, note: str
) -> str:
    """Each route is as the API gives it, with a `label` and a `caption`."""
    panels = [
        titled(scene.panel(route, first=index == 0), route["label"], route["caption"])
        for index, route in enumerate(routes)
    ]
    said = " ".join(f"{route['label']}: {route['caption']}." for route in routes)
    bare = [] if routes else [titled(scene.panel(None, first=True), "")]
    return sheet(panels + bare, columns, scene.keys(), [note], said or "The scenario, before any move.")
