import re
from xml.etree.ElementTree import tostring

import numpy as np
import pytest

from teachd import presets
from teachd.documents import read_document
from teachd.operations import DELIVERY
from teachd.pictures.terminal import route_lines
from tests import shelf
from tests.library.pictures.drawing import DOCS, draw, place, points, words


def building(side=120):
    cells = np.full((side, side), ".")
    cells[60:64, 58:66], cells[62:68, 62:70], cells[62:64, 62:66], cells[10, :100] = "c", "p", "b", "#"
    zones = {"c": ["carpet"], "p": ["crowd"], "b": ["carpet", "crowd"]}
    legend = {s: {"zones": some, "step": dict.fromkeys(["distance", *some], 1)} for s, some in zones.items()}
    grid = {
        "map": list(map("".join, cells)),
        "legend": legend | {"G": {"goal": True}},
        "step": {"distance": 1},
        "resolution": 0.25,
        "diagonal": True,
        "destinations": {"lab": [72, 70]},
        "longest_route": 8,
    }
    return {"features": ["distance", "carpet", "crowd"], "weights": [-1, -1, -2], "grid": grid}


NEAR = {"agent": [56, 58]}


def shown_cells(svg):
    """The left, top, columns and rows of the map's first panel."""
    board = svg.find(".//*[@data-board]")
    cell = float(board.get("data-cell"))
    return [round(float(board[0].get(key)) / cell) for key in ("x", "y", "width", "height")]


def covered(path, cell):
    strips = re.findall(r"M([\d.]+) ([\d.]+)h([\d.]+)", path.get("d"))
    return {(x + n, y) for x, y, long in (np.array(strips, float) / cell).round() for n in range(int(long))}


def test_a_floor_plan_is_cropped_to_the_route_with_a_scale_and_a_locator():
    svg = draw("scenario", domain=building(), scenario=NEAR, routes=[{"actions": ["down-right"] * 12}])
    assert shown_cells(svg) == [50, 52, 29, 25]
    line = points(svg.find(".//*[@data-route]/polyline")) / float(
        svg.find(".//*[@data-board]").get("data-cell")
    )
    assert line.tolist() == [[56.5 + n, 58.5 + n] for n in range(13)]
    assert all(part in words(svg) for part in ("lab", "2 m", "4.24 m of travel", "Where this is"))


def test_where_zones_overlap_both_are_drawn_and_each_is_in_the_key_once():
    svg = draw("scenario", domain=building(), scenario=NEAR)
    cell = float(svg.find(".//*[@data-board]").get("data-cell"))
    carpet, crowd = (
        set().union(*(covered(path, cell) for path in svg.iterfind(f".//*[@data-tile='{zone}']")))
        for zone in ("carpet", "crowd")
    )
    assert (len(carpet), len(crowd), len(carpet & crowd)) == (32, 48, 8)
    assert "robot carpet crowd goal" in words(svg)


def test_a_test_on_a_floor_plan_is_cropped_to_hold_every_route_that_is_short_enough():
    left, top, columns, rows = shown_cells(draw("scenario", domain=building(), scenario=NEAR))
    y, x = np.mgrid[:120, :120]
    near = np.hypot(x - 56, y - 58) + np.hypot(x - 72, y - 70) <= 8 / 0.25
    assert left <= x[near].min() and x[near].max() < left + columns < 120
    assert top <= y[near].min() and y[near].max() < top + rows < 120


def test_a_scenario_with_an_area_is_cropped_to_it():
    svg = draw("scenario", domain=building(), scenario=NEAR | {"area": [50, 55, 80, 75]})
    assert shown_cells(svg) == [50, 55, 31, 21]
    assert shown_cells(draw("scenario", domain=building(), scenario=NEAR, crop=False)) == [0, 0, 120, 120]


def test_the_terminal_crops_a_large_map_too():
    scenario = {"map": building()["grid"]["map"], "agent": [56, 58], "items": {}}
    lines = route_lines(scenario, {"frames": [{"agent": [56 + n, 58 + n]} for n in range(4)]})
    assert (len(lines), len(lines[0])) == (10, 14)
    assert re.findall("[@↘]", "".join(lines)) == ["@", "↘", "↘"]


@pytest.mark.parametrize(
    "domain", [*map(presets.load, presets.names()), building()], ids=[*presets.names(), "plan"]
)
def test_a_scene_gives_no_weights_away_unless_asked(domain):
    scenario = {} if "agent" in domain["grid"] else NEAR
    flipped = domain | {"weights": [-weight for weight in domain["weights"]]}
    one, other = (tostring(draw("scenario", domain=spec, scenario=scenario)) for spec in (domain, flipped))
    assert one == other


def test_given_weights_mark_what_is_dangerous():
    svg = draw("scenario", domain={"preset": "three_colors"}, scenario={}, weights=[-2, 0, 0, 10])
    assert "orange: costs 2 purple: free cyan: free goal: pays 10" in words(svg)
    assert words(svg).count("\u22122") == 7


def test_a_path_is_paved_and_only_mud_is_brown():
    def fills(preset):
        return [
            one.get("id") for one in draw("scenario", domain={"preset": preset}, scenario={}).iter("pattern")
        ]

    assert fills("skateboard") == ["teachd-paved-9fb0c2"] and fills("delivery") == ["teachd-rising-b5803a"]
    assert not any("b5803a" in fill for fill in fills("colored_tiles"))


def test_an_item_is_drawn_once_so_that_nothing_stays_when_it_is_collected():
    svg = draw("scenario", domain=DELIVERY, scenario={})
    assert [one.text for one in svg.find(".//*[@data-board]").iter("text")] == ["P", "B"]
    assert [one.get("data-item") for one in svg.iterfind(".//*[@data-collected]")] == ["battery"]
    assert place(svg.find(".//*[@data-collected]")).tolist() == [196, 28]


@pytest.mark.parametrize(
    ("subject", "request_"),
    [
        ("scenario", {"domain": {"preset": "skateboard"}, "scenario": {}, "routes": [{}, {}]}),
        ("scenario", {"domain": shelf.random_grid(0, 15), "scenario": {"agent": [0, 14]}, "routes": [{}]}),
        ("scenario", {"domain": building(), "scenario": NEAR}),
        ("scenario", read_document(DOCS / "kitchen.yaml")),
        ("belief", read_document(DOCS / "belief.yaml")),
        ("belief", {"domain": {"preset": "three_colors"}}),
    ],
)
def test_on_a_phone_a_picture_fits_and_its_text_keeps_its_size(subject, request_):
    svg = draw(subject, **request_, width=340)
    assert float(svg.get("width")) <= 340
    assert min(float(one.get("font-size", 13)) for one in svg.iter("text")) >= 12
    assert not any(
        one.find(".//text") is not None for one in svg.iter("g") if "scale" in one.get("transform", "")
    )


def test_narrow_maps_stand_side_by_side_on_a_phone():
    one, two = (
        draw("scenario", domain={"preset": "two_goals"}, scenario={}, routes=[{}] * n, width=340)
        for n in (1, 2)
    )
    assert float(two.get("height")) < 1.2 * float(one.get("height")) and float(two.get("width")) <= 340
