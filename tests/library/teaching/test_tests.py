import numpy as np
import pytest

from tests import shelf
from tests.calls import PRESETS, call, refusal, teach

MUDDY = {"map": ["#...", "#m..", "G..."], "agent": [1, 0], "items": {}, "carrying": ["package"]}
SIGNS = {"constraints": [[-1, 0, 0], [0, 1, 0], [0, 0, -1]]}


def grade(domain, scenario, actions, **more):
    return call("tests/grade", domain, answers=[{"scenario": scenario, "actions": actions.split(), **more}])[
        "answers"
    ][0]


def test_a_wrong_answer_with_its_regret_and_the_nearest_right_one():
    graded = grade("delivery", MUDDY, "down down left dropoff")
    assert (graded["status"], graded["regret"], graded["missed_constraint"]) == ("suboptimal", 1, [-1, 0, 2])
    assert graded["normalized_regret"] == pytest.approx(1 / 13)
    assert graded["nearest_optimal"]["actions"] == ["right", "down", "down", "left", "left", "dropoff"]
    moments = [(moment["answer"], moment["optimal"]) for moment in graded["alignment"]]
    assert moments == [(0, 0), (1, 1), (1, 2), (1, 3), (2, 4), (3, 5), (4, 6)]


def test_the_nearest_optimal_route_keeps_to_the_answer():
    scenario = {"map": ["...", "...", "..G"], "agent": [0, 0]}
    for route in ("right right down down", "down down right right", "right down right down"):
        assert grade("colored_tiles", scenario, f"up {route}")["nearest_optimal"]["actions"] == route.split()


def test_regret_is_in_the_units_of_the_weights():
    assert (
        grade({"preset": "delivery", "weights": [-30, 35, -10]}, MUDDY, "down down left dropoff")["regret"]
        == 10
    )


def test_every_tied_answer_is_right():
    assert [grade(shelf.THREE_WAY_TIE, shelf.at("s"), f"a{n}")["optimal"] for n in range(4)] == [
        True,
        True,
        True,
        False,
    ]


def test_grid_actions_are_read_in_any_case():
    assert grade("delivery", MUDDY, "Right DOWN down left left Dropoff")["optimal"]


@pytest.mark.parametrize(
    ("actions", "status", "index"),
    [
        ("", "unfinished", None),
        ("down down left", "unfinished", None),
        ("down jump", "impossible", 1),
        ("down down left dropoff up", "impossible", 4),
    ],
)
def test_broken_answers_are_reported_and_not_repaired(actions, status, index):
    graded = grade("delivery", MUDDY, actions)
    assert (graded["status"], graded["optimal"], graded.get("impossible_action")) == (status, False, index)
    assert "regret" not in graded


def test_under_chance_luck_is_not_graded():
    rows = [("s", "try", "s", [0, 1], 0.5), ("s", "try", "end", [0, 1], 0.5), ("s", "pay", "end", [1, 0])]
    spec = shelf.table([-3, -1], rows)
    assert grade(spec, shelf.at("s"), "try " * 5, states=[*"sssss", "end"])["optimal"]
    assert grade(spec, shelf.at("s"), "pay")["regret"] == pytest.approx(1)
    message = refusal("tests/grade", spec, answers=[{"scenario": shelf.at("s"), "actions": ["try"]}])
    assert message.startswith("/answers/0/states: Chance decides")


def test_without_terminals_an_answer_as_long_as_the_demonstration_is_finished():
    spec = shelf.one_hot_grid(0, side=4, features=3)
    shown = call("demonstrations/next", spec)["demonstration"]
    assert grade(spec, shown["scenario"], " ".join(shown["actions"]))["optimal"]
    assert grade(spec, shown["scenario"], " ".join(shown["actions"][:-1]))["status"] == "unfinished"


def test_difficulty_against_its_closed_form():
    (test,) = call(
        "tests/difficulty", shelf.YARD, belief={"constraints": [[-1, 0], [0, -1]]}, tests=[shelf.at("s")]
    )["tests"]
    share = np.arctan(1 / 2) / (np.pi / 2)
    assert [test[key] for key in ("p_correct", "difficulty", "overlap", "bec_fraction")] == pytest.approx(
        [share, 1 - share, share / 4, 0.5]
    )


def test_selected_tests_are_in_their_bands_unlike_and_keyed():
    chosen = call("tests/select", "delivery", belief=SIGNS, count=4)
    scenarios = [test["scenario"] for test in chosen["tests"]]
    measured = call("tests/difficulty", "delivery", belief=SIGNS, tests=scenarios)["tests"]
    bands = {band["name"]: band for band in chosen["bands"]}
    assert [test["band"] for test in chosen["tests"]] == ["low"] * 4 + ["medium"] * 4 + ["high"] * 4
    assert len({tuple(scenario["map"]) for scenario in scenarios}) >= 8
    for test, again, key in zip(chosen["tests"], measured, chosen["answer_key"], strict=True):
        assert bands[test["band"]]["lowest"] <= again["difficulty"] <= bands[test["band"]]["highest"]
        assert test["p_correct"] == pytest.approx(again["p_correct"])
        assert grade("delivery", test["scenario"], " ".join(key["actions"]))["optimal"]
    others = call("tests/select", "delivery", belief=SIGNS, count=4, exclude=scenarios)["tests"]
    assert not any(test["scenario"] in scenarios for test in others)


@pytest.mark.parametrize("preset", PRESETS)
def test_when_everything_is_taught_the_harder_bands_are_empty(preset):
    chosen = call("tests/select", preset, belief=teach(preset)[-1]["belief"])
    assert [band["available"] > 0 for band in chosen["bands"]] == [True, False, False]
    assert [test["p_correct"] for test in chosen["tests"]] == pytest.approx([1, 1])
    assert "high band" in chosen["notes"][1]


@pytest.mark.parametrize("constraint", [[-1, 0, 2], [1, 1, 0], [-2, 0, 3]])
def test_nobody_passes_a_probe_without_its_constraint(constraint):
    probes = [
        test["scenario"] for test in call("tests/select", "delivery", constraint=constraint, count=3)["tests"]
    ]
    doubter = {"constraints": [[-entry for entry in constraint]]}
    assert [
        test["p_correct"]
        for test in call("tests/difficulty", "delivery", belief=doubter, tests=probes)["tests"]
    ] == [0] * 3


def test_a_constraint_that_only_breaks_a_tie_cannot_be_probed():
    chosen = call("tests/select", "skateboard", constraint=[-6, 4, -1])
    assert (chosen["tests"], len(chosen["notes"])) == ([], 1)


def test_a_start_with_no_wrong_choice_is_no_test():
    rows = [
        ("before", "on", "fork", [0, 1]),
        ("fork", "cross", "after", [1, 1]),
        ("fork", "round", "after", [0, 3]),
        ("after", "on", "end", [0, 1]),
    ]
    chosen = call("tests/select", shelf.table([-3, -1], rows), count=5)
    assert {test["scenario"]["start"] for test in chosen["tests"]} == {"before", "fork"}
