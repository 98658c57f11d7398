"""Against results of Lee, Admoni and Simmons's code, and the tests of their user study."""

import json
import math

import numpy as np
import pytest

from tests.calls import PRESETS, belief_of, call
from tests.reference import reference_file

pytestmark = pytest.mark.parametrize("preset", PRESETS)

SYMBOLS = {"walls": "#", "mud": "m", "a_tiles": "A", "b_tiles": "B", "path": "p"}
ITEMS = {"package": "package", "battery": "battery", "skateboard": "board"}


def reference(preset):
    return json.loads(reference_file(f"{preset}.json").read_bytes())


def scenario(record):
    layout, start = record["layout"], record["start"]

    def cell(place):
        return [place[0] - 1, layout["height"] - place[1]]

    rows = np.full((layout["height"], layout["width"]), ".")
    painted = [(symbol, place) for key, symbol in SYMBOLS.items() for place in layout.get(key, [])]
    for symbol, place in [*painted, ("G", layout.get("goal") or layout["destination"])]:
        rows[tuple(cell(place)[::-1])] = symbol
    carrying = ["package"] * start.get("carrying", False) + ["board"] * start.get("riding", False)
    items = {name: cell(start[key]) for key, name in ITEMS.items() if start.get(key) and name not in carrying}
    return {
        "map": ["".join(row) for row in rows],
        "agent": cell(start["agent"]),
        "items": items,
        "carrying": carrying,
    }


def robots_counts(preset, records):
    graded = call(
        "tests/grade", preset, answers=[{"scenario": scenario(one), "actions": []} for one in records]
    )
    return [answer["nearest_optimal"]["feature_counts"] for answer in graded["answers"]]


def test_samples_match_in_feature_counts(preset):
    data = reference(preset)
    answers = [{"scenario": scenario(one), "actions": one["optimal_actions"]} for one in data["samples"]]
    graded = call("tests/grade", preset, answers=answers)["answers"]
    assert len(graded) == 40 and all(answer["optimal"] for answer in graded)
    assert [answer["answer"]["feature_counts"] for answer in graded] == [
        one["feature_counts"] for one in data["samples"]
    ]
    assert robots_counts(preset, data["samples"]) == [one["feature_counts"] for one in data["samples"]]


def test_one_step_reproduces_the_samples_constraints_and_areas(preset):
    for sample in reference(preset)["samples"]:
        shown = {"kind": "demonstration", "scenario": scenario(sample), "actions": sample["optimal_actions"]}
        belief = belief_of(preset, [], observations=[shown], counterfactuals="one_step")
        assert belief["constraints"] == sorted(sample["one_step_constraints"])
        assert belief["fraction"] * 4 * math.pi == pytest.approx(sample["one_step_solid_angle"], rel=1e-9)


def test_study_tests_match_in_reward_and_every_tied_route_is_right(preset):
    data = reference(preset)
    tests, weights = (
        data["study_tests"],
        np.array(data["true_weights"]) / np.linalg.norm(data["true_weights"]),
    )
    assert len(tests) == 18
    assert robots_counts(preset, tests) @ weights == pytest.approx([test["optimal_reward"] for test in tests])
    answers = [
        {"scenario": scenario(test), "actions": route}
        for test in tests
        for route in test["tied_optimal_actions"]
    ]
    assert all(answer["optimal"] for answer in call("tests/grade", preset, answers=answers)["answers"])


def test_p_correct_orders_the_study_tests_into_their_tiers(preset):
    data = reference(preset)
    tests = data["study_tests"]
    measured = call(
        "tests/difficulty", preset, belief={"constraints": data["posterior"]}, tests=[*map(scenario, tests)]
    )
    ranked = sorted(zip(measured["tests"], tests, strict=True), key=lambda pair: pair[0]["difficulty"])
    assert [test["difficulty"] for _, test in ranked] == ["low"] * 6 + ["medium"] * 6 + ["high"] * 6


def test_at_every_budget_optimal_leaves_no_more_than_the_authors_curricula(preset):
    for curriculum in reference(preset)["curricula"].values():
        for budget, step in enumerate(curriculum, 1):
            ours = call("curricula", preset, search="optimal", budget=budget)["belief"]["fraction"]
            assert ours * 4 * math.pi <= step["belief_solid_angle_after"] * (1 + 1e-9)
