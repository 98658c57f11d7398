"""Curricula, lessons and tests from designed scenes."""

import numpy as np
import pytest

from teachd import presets
from teachd.belief.revision import belief_of
from tests.calls import best_actions, call, teach
from tests.library.design.legends import legend

WITH_RULES = [
    legend(0, ["enter", "item"], exit={"step": 12}),
    legend(1, ["pace", "vehicle"], blocked_moves="unavailable"),
    legend(2, ["leave", "treat"], diagonal=True),
    legend(3, ["enter", "both"], slip=0.1),
    legend(4, ["enter", "item"]) | {"discount": 0.95},
    legend(5, ["enter", "leave", "item", "pace"]),
    legend(6, ["enter", "leave"]) | {"prior": []},
]


def designed(domain, **options):
    return call("curricula", domain, scenes="designed", **options)


def implies(belief, rows):
    return not belief_of(np.array(belief["constraints"], dtype=float)).cuts(np.array(rows, dtype=float)).any()


def points(curriculum):
    return [
        [other["constraint"] for other in step["demonstration"]["counterfactuals"]]
        for step in curriculum["steps"]
    ]


@pytest.mark.parametrize("preset", presets.names())
def test_a_preset_is_taught_as_far_as_by_its_family_one_trade_off_at_a_time(preset):
    curriculum = designed(preset)
    assert curriculum["complete"] and "unsettled" not in curriculum
    assert curriculum["belief"]["contains_true_weights"]
    assert implies(curriculum["belief"], call("curricula", preset)["belief"]["constraints"])
    assert {len(new) for new in points(curriculum)} == {1}


@pytest.mark.parametrize("spec", WITH_RULES)
def test_other_rules_are_taught_as_far_as_the_result_says(spec):
    curriculum, family = designed(spec), call("curricula", spec, counterfactuals="one_step")
    assert curriculum["belief"]["contains_true_weights"]
    assert implies(curriculum["belief"], family["belief"]["constraints"]) == ("unsettled" not in curriculum)
    assert {len(new) for new in points(curriculum)} == {1}


def test_each_tile_is_bracketed_by_the_whole_numbers_beside_its_weight():
    rows = sorted(row for (row,) in points(designed("colored_tiles")))
    assert rows == [[-1, 0, 6], [0, -1, 5], [0, 1, -6], [1, 0, -7]]


def corridor(rows):
    return {
        "features": ["mud", "step"],
        "weights": [-3.4, -1],
        "grid": {
            "map": rows,
            "legend": {"G": {"goal": True}, "m": {"enter": {"mud": 1}}},
            "step": {"step": 1},
        },
    }


def test_precision_stops_where_the_own_maps_are_settled():
    coarse, fine = corridor(["Gm....G"]), corridor(["Gmm............G"])
    assert sorted(designed(coarse)["belief"]["constraints"]) == [[-1, 3], [1, -4]]
    assert sorted(designed(fine)["belief"]["constraints"]) == [[-1, 3], [2, -7]]
    assert designed(coarse, belief={"constraints": [[-1, 2], [1, -9]]})["steps"] == []


def test_own_maps_that_no_plain_scene_settles_are_named():
    curriculum = designed("colored_tiles", max_actions=4)
    assert [-1, 0, 6] in curriculum["unsettled"]


def test_next_gives_the_curriculum_and_an_excluded_scene_gives_way_to_another_shape():
    steps = [step["demonstration"] for step in teach("delivery", scenes="designed")]
    assert steps == [step["demonstration"] for step in designed("delivery")["steps"]]
    again = designed("delivery", exclude=[step["scenario"] for step in steps])
    assert again["belief"]["constraints"] == designed("delivery")["belief"]["constraints"]
    assert not [step for step in again["steps"] if step["demonstration"] in steps]


@pytest.mark.parametrize(
    "options",
    [
        {"search": "optimal"},
        {"counterfactual_scaffolding": False},
        {"feature_scaffolding": True},
        {"counterfactuals": "one_step"},
        {"counterfactuals": "sampled"},
        {"length": 9, "route": "legible"},
        {"belief": {"constraints": [[1, 0, 0]]}},
    ],
)
def test_every_option_of_a_curriculum_teaches_it_all(options):
    family = call("curricula", "delivery")["belief"]["constraints"]
    assert implies(designed("delivery", **options)["belief"], family)


@pytest.mark.parametrize("preset", ["delivery", "colored_tiles", "skateboard"])
def test_tests_are_unlike_the_demonstrations_and_follow_from_them(preset):
    curriculum = designed(preset)
    maps = [step["demonstration"]["scenario"]["map"] for step in curriculum["steps"]]
    tests = [test["scenario"] for test in call("tests/select", preset, scenes="designed", count=4)["tests"]]
    assert len(tests) >= 8
    assert not [test for test in tests if test["map"] in maps]
    after = call("tests/difficulty", preset, tests=tests, belief=curriculum["belief"])["tests"]
    assert [test["p_correct"] for test in after] == pytest.approx([1] * len(tests))


def test_a_test_is_designed_for_a_constraint_that_no_lesson_has():
    chosen = call("tests/select", "delivery", scenes="designed", constraint=[2, 0, -7], count=2)["tests"]
    found = call("tests/difficulty", "delivery", tests=[test["scenario"] for test in chosen])["tests"]
    assert [[2, 0, -7] in test["constraints"] for test in found] == [True, True]


def test_a_lesson_ends_in_mastery_for_a_learner_who_is_always_right():
    history, body = [], {"scenes": "designed"}
    while (step := call("lessons/next", "delivery", history=history, **body))["step"] != "finished":
        if step["step"] == "ask":
            actions = best_actions("delivery", step["test"])
            history.append({"kind": "answer", "scenario": step["test"], "actions": actions})
        else:
            history.append({"kind": "demonstration", "scenario": step["demonstration"]["scenario"]})
    assert step["mastered"] and step["score"]["asked"] > 0
