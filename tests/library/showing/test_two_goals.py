"""The proof in Ho et al.'s supplement, and the conventions under which it holds."""

import json

import pytest

from teachd import presets
from tests.calls import call
from tests.reference import reference_file

ROUTES = {"up right": "x_out", "right up": "x_in", "right down": "y_in", "down right": "y_out"}


def chances(target, dead_ends=False, bump=False, **options):
    """Each probability of each of the four routes."""
    domain = presets.load("two_goals")
    if bump:
        domain = domain | {"grid": domain["grid"] | {"blocked_moves": "stay"}}
    if dead_ends:
        options["hypotheses"] = [{"name": "X", "weights": [1, 0]}, {"name": "Y", "weights": [0, 1]}]
    result = call("showing/choose", domain, scenario={}, target=target, max_length=2, **options)
    assert result["considered"] == 4
    return {
        field: {ROUTES[" ".join(route["actions"])]: route[f"p_{field}"] for route in result["trajectories"]}
        for field in ("doing", "observing", "showing")
    }


def inequalities(**setting):
    x, y = chances("X", **setting), chances("Y", **setting)
    return {
        1: x["doing"]["x_out"] >= x["doing"]["x_in"] > 0,
        2: y["doing"]["x_in"] > y["doing"]["x_out"] * (1 + 1e-12) > 0,
        5: x["observing"]["x_out"] > x["observing"]["x_in"] * (1 + 1e-12),
        8: x["showing"]["x_out"] > x["showing"]["x_in"] * (1 + 1e-12),
    }


def test_the_inequalities_hold_when_the_other_goal_is_a_plain_tile():
    assert inequalities(temperature=0.02) == {1: True, 2: True, 5: True, 8: True}


def test_the_figures_of_the_worked_example():
    found = chances("X", temperature=0.02, alpha=1)
    expected = {"doing": [0.3076, 0.2422], "observing": [0.7963, 0.7301], "showing": [0.3982, 0.3650]}
    for field, figures in expected.items():
        assert [found[field]["x_out"], found[field]["x_in"]] == pytest.approx(figures, abs=5e-5)


def test_they_reverse_under_softmax_when_both_goals_are_dead_ends():
    assert inequalities(temperature=1, dead_ends=True) == {1: True, 2: False, 5: False, 8: False}
    showing = chances("X", temperature=1, dead_ends=True)["showing"]
    assert [showing["x_out"], showing["x_in"]] == pytest.approx([0.3268, 0.3655], abs=5e-5)


def test_epsilon_greedy_needs_the_opposite_convention():
    assert all(inequalities(epsilon=0.1, dead_ends=True).values())
    assert inequalities(epsilon=0.1) == {1: True, 2: False, 5: False, 8: False}
    doing = chances("X", epsilon=0.1, dead_ends=True)["doing"]
    assert doing["x_out"] == pytest.approx((0.9 / 2 + 0.1 / 3) * (0.9 + 0.1 / 2))


def test_the_reference_cases():
    for case in json.loads(reference_file("showing.json").read_text())["two_goal_example"]["cases"]:
        planner = {"temperature": case["lam"]} if "lam" in case else {"epsilon": case["epsilon"]}
        setting = {"dead_ends": case["other_goal_terminal"], "bump": case["bump"], "alpha": case["alpha"]}
        found = chances("X", **setting, **planner)
        assert found["doing"] == pytest.approx(case["doing_given_X"], rel=1e-8)
        assert found["observing"] == pytest.approx(case["observing_X"], rel=1e-8)
        assert found["showing"] == pytest.approx(case["showing_given_X"], rel=1e-8)


def test_the_defaults_are_the_presets_own():
    result = call("showing/choose", {"preset": "two_goals"})
    assert (result["target"], result["hypotheses"], result["options"]["max_length"]) == ("X", ["X", "Y"], 2)
    assert [frame["agent"] for frame in result["trajectories"][0]["frames"]] == [[0, 1], [0, 0], [1, 0]]


def test_a_prior_multiplies_the_odds():
    hypotheses = presets.load("two_goals")["hypotheses"]
    leaning = [hypothesis | {"prior": prior} for hypothesis, prior in zip(hypotheses, (1, 3), strict=True)]
    even = call("showing/observe", {"preset": "two_goals"}, actions=["up"])["posterior"]
    steps = call("showing/observe", {"preset": "two_goals"}, hypotheses=leaning, actions=["up"])[
        "posterior_by_step"
    ]
    assert steps[0] == pytest.approx([0.25, 0.75])
    assert steps[1][1] / steps[1][0] == pytest.approx(3 * even[1] / even[0])
