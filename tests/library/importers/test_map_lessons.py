"""Routes and lessons on imported maps."""

import math
import re
from itertools import pairwise

import numpy as np
import pytest

from teachd.importers.ros_maps.occupancy import read_map
from teachd.local import run
from tests.buildings import FLOOR, WALL, hall, offices, save_map
from tests.calls import call
from tests.library.importers.command import imported
from tests.library.importers.command import run as run_import
from tests.reference import reference_file


def metres(route):
    return sum(math.dist(*move) for move in pairwise(route["poses"]))


def pixels_under(moves, greys, resolution=0.05):
    """The greys along straight lines between poses, on a map whose origin is 0."""
    points = np.concatenate([np.linspace(here, there, 60) for here, there in moves])
    x, y = (points // resolution).astype(int).T
    return greys[-1 - y, x]


def lesson(domain, **options):
    return [step["demonstration"] for step in call("curricula", domain, **options)["steps"]]


@pytest.mark.parametrize("cell", [0.04, 0.13, 0.25, 0.4])
def test_no_move_crosses_a_wall_of_one_pixel(tmp_path, cell):
    rng, greys = np.random.default_rng(0), hall(round(700 * cell), round(500 * cell))
    size = np.array(greys.shape)
    for _ in range(4):
        y, x = np.linspace(rng.random(2) * size, rng.random(2) * size, 2_000)[:1_000].astype(int).T
        greys[y, x] = WALL
    goal = f"{30 * cell},{20 * cell}"
    domain = imported("map", save_map(tmp_path / "m", greys), "--cell", cell, "--goal", goal)
    x, y = domain["grid"]["destinations"].pop("goal")
    # With no goal, and so with a discount, the table holds every move on this floor.
    del domain["grid"]["vicinity"]
    table = run(
        "scenarios/transitions", {"domain": domain | {"discount": 0.9}, "scenario": {"agent": [x, y]}}
    )
    pose = {state["name"]: state["pose"] for state in table["states"]}
    moves = [(pose[row["state"]], pose[row["next_state"]]) for row in table["transitions"]]
    assert len(moves) > 2_000
    assert (pixels_under(moves, greys) == FLOOR).all()


@pytest.fixture(scope="module")
def building(tmp_path_factory):
    """Offices of 30 x 20 m whose only goal is far from both zones."""
    greys = offices(600, 400)
    zones = ["--zone", "carpet=17,13 22,18", "--zone", "crowd=20,5 26,9"]
    weights = ["--weight", "carpet=-0.8", "--weight", "crowd=-2.6", "--margin", 0.6]
    path = save_map(tmp_path_factory.mktemp("offices") / "m", greys)
    return greys, imported("map", path, "--goal", "desk=2,2", "--spots", *zones, *weights)


def test_a_lesson_is_two_short_and_visible_decisions_for_each_zone(building):
    greys, domain = building
    shown = lesson(domain)
    assert len(shown) <= 6
    assert all(metres(one) <= 15 and one["feature_counts"][0] == pytest.approx(metres(one)) for one in shown)
    assert all((pixels_under(pairwise(one["poses"]), greys) == FLOOR).all() for one in shown)
    gaps = np.array(
        [np.subtract(one["feature_counts"], one["counterfactuals"][0]["feature_counts"]) for one in shown]
    )
    assert (gaps.max(axis=0) >= 0.99).all()
    # That the robot avoids the margin of the walls follows from the other demonstrations.
    assert (gaps.min(axis=0)[:3] <= -0.99).all()


def test_the_users_goal_is_kept_and_spots_are_added_only_where_needed(building, tmp_path):
    assert list(building[1]["grid"]["destinations"]) == ["desk", "spot A", "spot B"]
    near = ["--goal", "8,3", "--zone", "mat=4,1.5 7,4.5", "--spots"]
    assert list(imported("map", save_map(tmp_path / "m", hall()), *near)["grid"]["destinations"]) == ["goal"]


@pytest.fixture
def corridor(tmp_path):
    """The arguments for a hall of 40 x 6 m, with its goal at one end and a mat 25 m away."""
    mat = ["--zone", "mat=27,1.5 30,4.5", "--weight", "mat=-0.6"]
    return ["map", save_map(tmp_path / "m", hall(800)), "--cell", 0.5, "--goal", "2.25,3.25", *mat]


def zones_shown(domain, shown):
    counts = [
        np.subtract(one["feature_counts"], one["counterfactuals"][0]["feature_counts"]) for one in shown
    ]
    gaps = np.abs(counts).max(axis=0)
    return [name for name, gap in zip(domain["features"][1:], gaps[1:], strict=True) if gap >= 0.99]


def test_every_route_ends_at_the_named_goal_and_a_far_zone_is_reported_with_its_remedy(corridor):
    arguments = [*corridor, "--zone", "rug=10,1.5 13,4.5", "--weight", "rug=-0.6"]
    domain = imported(*arguments)
    shown, tests = lesson(domain), call("tests/select", domain)["tests"]
    answers = [{"scenario": test["scenario"], "actions": []} for test in tests]
    asked = [one["nearest_optimal"] for one in call("tests/grade", domain, answers=answers)["answers"]]
    assert {tuple(route["poses"][-1]) for route in shown + asked} == {(2.25, 3.25)}
    assert max(map(metres, shown + asked)) <= 15
    assert zones_shown(domain, shown) == ["rug"]
    ((name, place),) = re.findall(r"(\w+) near ([\d.]+,[\d.]+)", run_import(*arguments).stderr)
    assert name == "mat"
    mended = imported(*arguments, "--goal", f"door={place}")
    assert zones_shown(mended, lesson(mended)) == ["mat", "rug"]


def test_routes_grow_longer_only_where_short_ones_would_teach_nothing(corridor):
    domain = imported(*corridor)
    shown = lesson(domain)
    assert zones_shown(domain, shown) == ["mat"]
    assert {tuple(one["poses"][-1]) for one in shown} == {(2.25, 3.25)}
    assert "routes may be 30 m long" in run_import(*corridor).stderr
    assert imported(*corridor, "--longest-route", 15)["grid"]["longest_route"] == 15


def test_the_robot_comes_to_a_zone_before_it_decides(tmp_path):
    mat = ["--zone", "mat=4,1.5 7,4.5", "--weight", "mat=-0.3"]
    domain = imported("map", save_map(tmp_path / "m", hall()), "--goal", "8,3", *mat)
    starts = [one["poses"][0] for one in lesson(domain)]
    assert len(starts) == 2
    assert not any(4 < x < 7 and 1.5 < y < 4.5 for x, y in starts)


def test_a_lessons_belief_is_the_one_that_its_demonstrations_give_by_themselves(tmp_path):
    domain = imported(
        "map", save_map(tmp_path / "m", hall(400)), "--goal", "8,3", "--zone", "mat=4,1.5 7,4.5"
    )
    curriculum = call("curricula", domain)
    seen = [
        {"kind": "demonstration", "scenario": step["demonstration"]["scenario"]}
        for step in curriculum["steps"]
    ]
    assert "area" in seen[0]["scenario"]
    updated = call("beliefs/update", domain, observations=seen)["belief"]
    assert updated["fraction"] == pytest.approx(curriculum["belief"]["fraction"])


def test_the_depot_with_five_weights_is_taught_in_eight_short_demonstrations():
    folder = reference_file("nav2-maps")
    masks = ["--keepout", folder / "depot_keepout.yaml", "--speed", folder / "depot_speed.yaml"]
    zones = ["--zone", "crowd=6,5 10,10", "--weight", "crowd=-2.3", "--weight", "near wall=-0.7"]
    goals = ["--goal", "dock=28.5,2", "--goal", "packing=13,6"]
    domain = imported("map", folder / "depot.yaml", *goals, *masks, *zones)
    shown = lesson(domain)
    assert len(domain["weights"]) == 5
    assert 4 <= len(shown) <= 8
    assert zones_shown(domain, shown) == domain["features"][1:]
    assert max(map(metres, shown)) <= 15
    moves = [
        move for one in shown for route in (one, *one["counterfactuals"]) for move in pairwise(route["poses"])
    ]
    for name in ("depot", "depot_keepout"):
        assert not pixels_under(moves, read_map(folder / f"{name}.yaml").values).any()


def test_a_logged_detour_is_shown_before_a_route_that_trades_nothing(tmp_path):
    """The second log passes the mat at no cost. It differs by more metres, and says only that mats cost."""
    zone = ["--zone", "mat=4,1.5 7,4.5", "--weight", "mat=-3"]
    domain = imported("map", save_map(tmp_path / "m", hall()), "--goal", "8,3", *zone)
    answers = [{"scenario": {"pose": pose}, "actions": []} for pose in ([1, 3], [4.1, 4.4])]
    routes = [one["nearest_optimal"] for one in call("tests/grade", domain, answers=answers)["answers"]]
    logged = domain | {"observed": {"routes": [{"poses": route["poses"]} for route in routes]}}
    assert any("at least" in sentence for sentence in call("curricula", logged)["belief"]["sentences"])
