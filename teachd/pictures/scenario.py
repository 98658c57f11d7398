"""Routes through one scenario, side by side (Lee et al., Fig. 1)."""

from collections.abc import Callable
from typing import NamedTuple

from teachd.errors import InputError
from teachd.kinds import kind_name
from teachd.pictures.backdrop_scene import BackdropScene
from teachd.pictures.board import CELL
from teachd.pictures.graph_scene import GraphScene
from teachd.pictures.grid_scene import GridScene
from teachd.pictures.scene import Scene, Subject
from teachd.pictures.sheet import Page, sheet, titled_alike
from teachd.pictures.step_lists import StepLists

# A larger map is shrunk, so that the words around it stay legible when the picture is fitted to a page.
WIDEST = 10 * CELL
SMALL_CELL = 48


class View(NamedTuple):
    scene: Callable[[Subject], Scene]
    narrowest: float
    """Panels stand side by side only if each gets this much room."""


STEPS, GRAPH = View(StepLists, 145), View(GraphScene, 320)


def _of_a_map(scene: Callable[[Subject], Scene], rows: list[str]) -> View:
    """Narrow maps stand side by side even on a phone."""
    return View(scene, min(max(len(rows[0]) * SMALL_CELL, 120), 240))


def _of_a_grid(subject: Subject, asked: str | None) -> View:
    return _of_a_map(GridScene, subject.scenario["map"])


def _of_a_table(subject: Subject, asked: str | None) -> View:
    instance, start = subject.instance, subject.scenario["start"]
    if not any(start in (row["state"], row["next_state"]) for row in instance["transitions"]):
        raise InputError(f"The instance has no state {start!r}.", "start")
    if asked:
        return {"steps": STEPS, "graph": GRAPH}[asked]
    if "coordinates" not in instance:
        return STEPS
    if "backdrop" in instance:
        return _of_a_map(BackdropScene, instance["backdrop"])
    return STEPS if "pictures" in instance else GRAPH


VIEWS: dict[str, Callable[[Subject, str | None], View]] = {"grid": _of_a_grid, "tabular": _of_a_table}


def scenario_picture(subject: Subject, page: Page, note: str, asked: str | None) -> str:
    """`asked` names the view that a table is to have."""
    view, routes = VIEWS[kind_name(subject.words.spec)](subject, asked), subject.routes
    page = page.holding(max(len(routes), 1), view.narrowest)
    scene = view.scene(subject._replace(room=min(page.room, WIDEST)))
    panels = [scene.panel(route, index == 0) for index, route in enumerate(routes or [None])]
    texts = [(route["label"], route["caption"]) for route in routes] or [("", "")]
    said = " ".join(f"{label}: {caption}." for label, caption in texts if routes)
    return sheet(
        titled_alike(panels, texts, page),
        page,
        scene.keys(),
        [note],
        said or "The scenario, before any move.",
        scene.textures(),
        scene.insets(),
    )
