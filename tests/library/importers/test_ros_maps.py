"""Reading map_server's files, and what the command says about them."""

import math

import numpy as np
import pytest
from PIL import Image

from teachd.importers.ros_maps.occupancy import read_map
from tests.buildings import FLOOR, UNKNOWN, WALL, hall, save_map
from tests.calls import call
from tests.library.importers.command import complaint, imported, run
from tests.reference import reference_file

GREYS = [[0, 50, 100, 127, 191, 205, 254, 255]]
SCALED = {"mode": "scale", "occupied_thresh": 1, "free_thresh": 0}


def tile_at(domain, x, y):
    """For a map whose origin is 0."""
    grid = domain["grid"]
    return grid["legend"][grid["map"][-1 - int(y / grid["resolution"])][int(x / grid["resolution"])]]


@pytest.fixture
def plain(tmp_path):
    """A hall of 10 x 6 m."""
    return save_map(tmp_path / "hall", hall())


@pytest.mark.parametrize(
    ("settings", "values"),
    [
        ({}, [100, 100, -1, -1, -1, -1, 0, 0]),
        ({"free_thresh": 0.25}, [100, 100, -1, -1, -1, 0, 0, 0]),
        ({"negate": True}, [0, -1, -1, -1, 100, 100, 100, 100]),
        ({"mode": "Scale", "occupied_thresh": 1, "free_thresh": 0}, [100, 80, 61, 50, 25, 20, 0, 0]),
        ({"mode": "raw", "negate": 1}, [0, 50, 100, -1, -1, -1, -1, -1]),
        ({"occupied_thresh": 0.3, "free_thresh": 0.7}, [100, 100, 0, 0, 0, 0, 0, 0]),
    ],
)
def test_greys_mean_what_they_do_to_map_server(tmp_path, settings, values):
    assert read_map(save_map(tmp_path / "m", GREYS, **settings)).values.tolist() == [values]


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "LA", "I;16"])
def test_every_kind_of_png_reads_as_its_greys(tmp_path, mode):
    greys = np.array(GREYS, np.uint8)
    image = (
        Image.fromarray(greys * np.uint16(257)) if mode == "I;16" else Image.fromarray(greys).convert(mode)
    )
    expected = read_map(save_map(tmp_path / "grey", greys)).values
    assert (read_map(save_map(tmp_path / "other.png", image)).values == expected).all()


def test_a_pixel_that_is_not_opaque_is_unknown(tmp_path):
    image = Image.fromarray(np.array([[[254, 255], [254, 254], [0, 0]]], np.uint8))
    assert read_map(save_map(tmp_path / "m.png", image)).values.tolist() == [[0, -1, -1]]


def test_files_may_have_comments_a_bom_and_windows_line_ends(tmp_path):
    path = save_map(tmp_path / "m", GREYS)
    expected = read_map(path).values
    (tmp_path / "m.pgm").write_bytes(b"P5\n# CREATOR: a saver\n8 1\n255\n" + bytes(GREYS[0]))
    path.write_bytes(b"\xef\xbb\xbf# a map\r\n" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert (read_map(path).values == expected).all()


def test_the_depot_and_its_masks_have_the_published_values():
    def counted(name):
        values = read_map(reference_file(f"nav2-maps/{name}.yaml")).values
        return dict(zip(*np.unique(values, return_counts=True), strict=True))

    assert counted("depot") == {100: 5_947, 0: 8_894 + 170_587}
    assert counted("depot_speed").keys() == {0, 20, 25, 50, 100}


@pytest.mark.parametrize("yaw", [0, 0.6, math.pi / 2, -2.5])
def test_poses_are_in_the_maps_frame_whatever_its_origin(tmp_path, yaw):
    def in_frame(along, up):
        return [
            -7 + along * math.cos(yaw) - up * math.sin(yaw),
            3 + along * math.sin(yaw) + up * math.cos(yaw),
        ]

    path = save_map(tmp_path / "m", hall(), origin=[-7, 3, yaw])
    domain = imported("map", path, "--cell", 0.5, "--goal", "{},{}".format(*in_frame(8.3, 2.3)))
    answer = {"scenario": {"pose": in_frame(6.6, 2.1)}, "actions": []}
    route = call("tests/grade", domain, answers=[answer])["answers"][0]["nearest_optimal"]
    expected = [in_frame(along, 2.25) for along in (6.75, 7.25, 7.75, 8.25)]
    assert np.array(route["poses"]) == pytest.approx(np.array(expected), abs=1e-5)
    assert ("yaw" in run("map", path, "--goal", "{},{}".format(*in_frame(8, 2))).stderr) == bool(yaw)


def test_zones_overlap_and_the_signs_of_the_weights_are_the_prior(plain, tmp_path):
    mask = np.full((6, 8), FLOOR)
    mask[2:4, 2:6] = WALL  # x 3 to 5 and y 2 to 3, at 0.5 m a pixel from 2,1
    carpet = save_map(tmp_path / "carpet", mask, resolution=0.5, origin=[2, 1, 0])
    zones = ["--zone", f"carpet={carpet}", "--zone", "lane=4,1 8,1 4,5", "--zone", "lane=1,4 2,5"]
    domain = imported("map", plain, "--goal", "9,3", *zones, "--weight", "lane=0.5", "--weight", "carpet=-2")
    assert (domain["features"], domain["weights"]) == (["distance", "carpet", "lane"], [-1, -2, 0.5])
    assert domain["prior"] == [[-1, 0, 0], [0, -1, 0], [0, 0, 1]]
    places = [(3.1, 2.1), (4.9, 2.9), (5.1, 2.9), (2.9, 2.1), (7, 4), (1.5, 4.5)]
    found = [tile_at(domain, *place).get("zones") for place in places]
    assert found == [["carpet"], ["carpet", "lane"], ["lane"], None, None, ["lane"]]
    assert tile_at(domain, 4.9, 2.9)["step"] == {"distance": 1, "carpet": 1, "lane": 1}


def test_keepout_is_a_wall_however_thin_and_a_cost_where_it_is_soft(plain, tmp_path):
    mask = np.full((600, 1000), 255)
    mask[:300, 512], mask[400:500, 100:200] = 0, 153
    settings = SCALED | {"resolution": 0.01}
    domain = imported("map", plain, "--goal", "9,3", "--keepout", save_map(tmp_path / "k", mask, **settings))
    assert [tile_at(domain, x, 4).get("wall") for x in (4.9, 5.1, 5.3)] == [None, True, None]
    assert tile_at(domain, 1.5, 1.5)["step"] == {"distance": 1, "keepout": 0.4}


@pytest.mark.parametrize(
    ("options", "costs"),
    [
        ([], {"50% zone": -1, "75% zone": -1 / 3}),
        (["--speed-filter", "1,-0.01", "--top-speed", 0.6], {"0.5 m/s zone": -0.2}),
    ],
)
def test_a_speed_limit_costs_the_time_that_it_adds(plain, tmp_path, options, costs):
    mask = save_map(tmp_path / "s", [[254, 127, 191, 0, 254]], resolution=2, **SCALED)
    domain = imported("map", plain, "--goal", "9,1", "--speed", mask, *options)
    assert dict(zip(domain["features"][1:], domain["weights"][1:], strict=True)) == pytest.approx(costs, 1e-5)
    assert tile_at(domain, 7, 1) == {}


def test_the_robots_radius_and_the_margin_are_measured_from_the_walls(plain):
    domain = imported("map", plain, "--goal", "5,3", "--radius", 0.4, "--margin", 1)
    names = [tile_at(domain, x, 3).get("name") for x in (0.3, 0.6, 0.9, 1.1)]
    assert names == ["wall", "near wall", "near wall", None]


def test_a_mask_that_is_not_used_as_it_may_be_meant_is_named(plain, tmp_path):
    graded = save_map(tmp_path / "graded", [[254, 127, 191]], resolution=3, **SCALED)
    away = save_map(tmp_path / "away", [[WALL]], origin=[50, 50, 0])
    said = run("map", plain, "--goal", "1,1", "--zone", f"slow={graded}", "--keepout", away).stderr
    assert "graded.yaml has several values, and all count alike" in said
    assert "away.yaml keeps the robot out of no part of the map" in said


def two_rooms(*doors):
    """A wall at x = 5 m, with gaps from one row of pixels to another."""
    greys = hall()
    greys[:, 100] = WALL
    for first, last in doors:
        greys[first:last, 100] = FLOOR
    return greys


@pytest.mark.parametrize(
    ("doors", "cell", "closed"),
    [
        ([(53, 66)], 0.25, False),
        ([(53, 66)], 0.5, True),
        ([(5, 30), (103, 116)], 0.5, True),
        ([(60, 61)], 0.5, False),
        ([], 0.5, False),
    ],
    ids=["open", "the only door", "one of two doors", "a pinhole", "no door"],
)
def test_a_door_that_the_cells_close_is_named(tmp_path, doors, cell, closed):
    said = run("map", save_map(tmp_path / "m", two_rooms(*doors)), "--goal", "2,3", "--cell", cell).stderr
    assert ("close a door" in said) == closed
    if closed:
        x, y = map(float, said.split(" at ")[1].split(". ")[0].split(","))
        assert math.dist((x, y), (5, 6 - 0.05 * np.mean(doors[-1]))) < 0.6


def test_a_goal_beside_a_wall_stays_on_its_own_side(tmp_path):
    greys = hall()
    greys[:, 103] = WALL  # x 5.15 to 5.2, in the cell from 5 to 5.5
    path = save_map(tmp_path / "m", greys)
    assert (
        "Moved the goal 'goal' to 5.75,3.25" in run("map", path, "--goal", "5.22,3.2", "--cell", 0.5).stderr
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--goal", "0.02,3"], "The goal at 0.02,3 is in a wall"),
        (["--goal", "dock=-1,3"], "'dock' at -1,3 is off the map, which spans x 0 to 10 and y 0 to 6"),
        (["--goal", "5,3", "--goal", "5.1,3.1"], "Is in the same cell as 'goal 1'"),
        (["--goal", "5"], "'5' is not of the form X,Y"),
        (["--goal", "nan,1"], "is not of the form X,Y"),
        (["--goal", "0.2,3", "--radius", 0.3], "nearer to a wall than the robot's radius"),
        (["--cell", 0.005], "the limit is 1,000 a side. Use 0.01 m or more"),
        (["--cell", "nan"], "nan is not between 0.001 and"),
        (["--cell", 7], "No cell of 7 m is free"),
        (["--zone", "far=20,20 30,30"], "The zone 'far' covers the middle of no cell"),
        (["--zone", "odd=1,2,3"], "with two points or more"),
        (["--zone", "mat=mat.yaml"], "mat.yaml: No such file"),
        (["--zone", "distance=1,1 2,2"], "Rename that zone"),
        (
            ["--zone", "mat=1,1 2,2", "--weight", "Mat=-1"],
            "no feature 'Mat' to weigh. There are: distance, mat",
        ),
        (["--zone", "mat=1,1 2,2", "--weight", "mat=2"], "A metre of mat must cost something"),
        (["--weight", "distance=1"], "A metre of plain floor must cost something"),
        (["--weight", "mat=-1,5"], "'-1,5' is not of the form"),
        (["--longest-route", "0.1"], "Give a `--goal`"),
    ],
)
def test_bad_options_are_refused_by_their_cause(plain, options, message):
    assert message in complaint("map", plain, *options)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"image": "gone.pgm"}, "gone.pgm, which cannot be read: No such file"),
        ({"image": "m.yaml"}, "m.yaml, which cannot be read"),
        ({"origin": [0, 0]}, "origin: Must be [x, y, yaw]"),
        ({"resolution": 0}, "resolution: Must be greater"),
        ({"mode": "binary"}, "mode: Must be one of"),
    ],
)
def test_bad_map_files_are_refused_by_their_cause(tmp_path, settings, message):
    assert message in complaint("map", save_map(tmp_path / "m", hall(), **settings), "--goal", "5,3")


def test_a_cut_off_image_an_image_for_a_map_and_unknown_space_are_named(tmp_path):
    path, image = save_map(tmp_path / "m", np.full((20, 20), UNKNOWN)), tmp_path / "m.pgm"
    assert "is in unknown space" in complaint("map", path, "--goal", "0.5,0.5")
    assert "is an image. Give the YAML file" in complaint("map", image)
    image.write_bytes(image.read_bytes()[:100])
    assert "m.pgm, which cannot be read" in complaint("map", path)
