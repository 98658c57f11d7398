"""Grids in metres: poses, diagonal moves, destinations and their vicinity."""

import math

import pytest

from tests.calls import best_actions, call, refusal


def floor(rows, **grid):
    legend = {"G": {"goal": True}, "c": {"step": {"distance": 1, "carpet": 1}}, "d": {"enter": {"door": 1}}}
    usual = {"resolution": 0.5, "origin": [10, -2, 0], "diagonal": True, "step": {"distance": 1}}
    return {
        "features": ["distance", "carpet", "door"],
        "weights": [-1, -3.3, -0.7],
        "grid": {"map": rows, "legend": legend} | usual | grid,
    }


def graded(domain, scenario, actions=()):
    return call("tests/grade", domain, answers=[{"scenario": scenario, "actions": list(actions)}])["answers"][
        0
    ]


def test_a_step_counts_by_the_metre_and_an_entry_once():
    route = graded(floor(["..dG", "c..."]), {"pose": [10.1, -1.9]}, ["up-right", "right", "right"])["answer"]
    assert route["feature_counts"] == pytest.approx([math.sqrt(0.5) + 1, math.sqrt(0.5), 1])
    assert route["poses"] == [[10.25, -1.75], [10.75, -1.25], [11.25, -1.25], [11.75, -1.25]]


@pytest.mark.parametrize(("rows", "moves"), [([".G", ".."], 1), (["#G", ".."], 2), ([".G", ".#"], 2)])
def test_a_diagonal_cuts_no_corner(rows, moves):
    assert len(best_actions(floor(rows), {"agent": [0, 1]})) == moves


def test_a_diagonal_slips_at_right_angles_and_does_not_slide_along_the_edge():
    table = call("scenarios/transitions", floor(["...", "...", "..G"], slip=0.5), scenario={"agent": [1, 1]})

    def outcomes(*pair):
        rows = (row for row in table["transitions"] if (row["state"], row["action"]) == pair)
        return {row["next_state"]: row["probability"] for row in rows}

    assert outcomes("1,1", "up-right") == {"2,0": 0.5, "0,0": 0.25, "2,2": 0.25}
    assert outcomes("1,0", "up-right") == {"1,0": 0.75, "2,1": 0.25}


PLACES = floor(["..c..", "..c..", "....."], destinations={"desk": [4, 0], "mat": [2, 1]})


def test_each_destination_is_an_instance_and_a_scenario_names_one():
    assert call("domains/describe", PLACES)["instances"] == 2
    first, named = (
        call("scenarios/transitions", PLACES, scenario={"agent": [0, 0]} | goal)["scenario"]
        for goal in ({}, {"goal": "mat"})
    )
    assert (first["goal"], first["map"][:2]) == ("desk", ["..c.G", "..c.."])
    assert (named["goal"], named["map"][:2]) == ("mat", ["..c..", "..G.."])
    assert call("scenarios/transitions", PLACES, scenario=named | {"goal": "desk"})["scenario"] == first


def test_a_goal_may_be_any_pose():
    route = graded(PLACES, {"pose": [10, -2], "goal_pose": [12.4, -1.6]})["nearest_optimal"]
    assert (route["poses"][0], route["poses"][-1]) == ([10.25, -1.75], [12.25, -1.75])


def test_a_map_of_another_size_has_metres_but_no_poses():
    route = graded(PLACES, {"map": [".G"], "agent": [0, 0]})["nearest_optimal"]
    assert (route["feature_counts"], "poses" in route) == ([0.5, 0, 0], False)


def test_no_start_has_a_route_longer_than_the_limit():
    assert call("domains/describe", floor(["G......"], longest_route=1.5))["candidates"] == 3
    assert "within `longest_route`" in refusal("domains/describe", floor(["G.."], longest_route=0.1))


def test_a_start_whose_best_route_leaves_the_vicinity_is_not_shown():
    rows = ["..c..", "..c..", "..c..", "....."]
    near, whole = (
        floor(rows, destinations={"desk": [3, 0]}, diagonal=False, **grid) for grid in ({"vicinity": 1}, {})
    )
    near["weights"] = whole["weights"] = [-1, -4.5, -1]
    starts = [{"agent": [x, y]} for x in range(1, 5) for y in range(3) if (x, y) != (3, 0)]
    staying = [
        all(frame["agent"][1] < 3 for frame in graded(whole, one)["nearest_optimal"]["frames"])
        for one in starts
    ]
    assert 0 < staying.count(False) < 3
    assert call("domains/describe", near)["candidates"] == sum(staying)


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ({"pose": [0, 0]}, "pose: [0.0, 0.0] is off the map, which spans x 10 to 12.5 and y -2 to -0.5"),
        ({"pose": [10, -2], "agent": [0, 0]}, "pose: Give `agent` (a cell) or `pose`"),
        ({"pose": [10, -2], "map": [".G"]}, "pose: Poses lie on the domain's map"),
        ({"pose": [10, -2], "map": ["....G", ".....", "#...."]}, "pose: [10.0, -2.0] is in a wall"),
        (
            {"agent": [0, 0], "goal": "Desk"},
            "goal: The domain has no destination 'Desk'. It has 'desk', 'mat'",
        ),
        ({"agent": [0, 0], "area": [1, 0, 4, 2]}, "area: The agent at [0, 0] is outside it"),
        ({"agent": [0, 0], "area": [0, 0, 5, 2]}, "area: The area's corner at [5, 2] is off the 5 x 3 map"),
    ],
)
def test_bad_scenarios_are_refused_by_name(scenario, message):
    assert refusal("tests/difficulty", PLACES, tests=[scenario]).startswith(f"/tests/0/{message}")


@pytest.mark.parametrize(
    ("domain", "message"),
    [
        (floor([".#"], destinations={"desk": [1, 0]}), "destinations/desk: [1, 0] is a wall"),
        (floor([".G"], destinations={"desk": [0, 0]}), "map: Shows the goal 'G'"),
        (floor([".G"], vicinity=3), "vicinity: Needs `destinations`"),
        (floor([".G"], resolution=0), "resolution: Must be greater"),
    ],
)
def test_bad_grids_are_refused_by_name(domain, message):
    assert refusal("domains/describe", domain).startswith(f"/domain/grid/{message}")


def test_a_grid_without_metres_takes_no_pose():
    assert "knows no metres" in refusal("tests/difficulty", "delivery", tests=[{"pose": [1, 1]}])
