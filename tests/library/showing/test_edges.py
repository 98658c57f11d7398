"""Extreme options, routes that nothing explains, and refusals."""

import pytest

from tests.calls import call, refusal
from tests.shelf import table

COLORS, GOALS = {"preset": "three_colors"}, {"preset": "two_goals"}
PAIR = [{"name": "dry", "weights": [-3, -1]}, {"name": "hasty", "weights": [-1, -1]}]
CHOOSE, OBSERVE = "showing/choose", "showing/observe"
YARD = table([-1, -1], [("gate", "cross", "end", [1, 1]), ("gate", "detour", "end", [0, 3])])
AT_GATE = {"scenario": {"start": "gate"}, "hypotheses": PAIR}


def test_a_temperature_near_zero_stays_finite():
    result = call(CHOOSE, COLORS, target="xxo", temperature=1e-9, alpha=1e6)
    first, *rest = result["trajectories"]
    clearest = [route for route in (first, *rest) if route["p_observing"] > first["p_observing"] - 1e-9]
    assert sum(route["p_showing"] for route in clearest) == pytest.approx(1)
    worst = call(OBSERVE, YARD, **AT_GATE, temperature=1e-9, actions=["cross"])
    assert worst["posterior"] == [0, 1]
    assert worst["log_p_doing"] == pytest.approx([-1e9, 0])


def test_alpha_zero_shows_every_route_alike():
    result = call(CHOOSE, COLORS, alpha=0, max_length=7, count=50)
    assert [route["p_showing"] for route in result["trajectories"]] == pytest.approx([1 / 45] * 45)


def test_a_route_that_nothing_explains_has_no_posterior():
    result = call(OBSERVE, GOALS, epsilon=0, actions=["up", "down"])
    assert result["posterior_by_step"] == [[0.5, 0.5], [1, 0], None]
    assert (result["posterior"], result["log_p_doing"]) == (None, [None, None])


def test_plain_observing_needs_no_set_of_routes():
    result = call(OBSERVE, COLORS, actions=["right", "left"] * 2_000)
    assert sum(result["posterior"]) == pytest.approx(1)
    assert not {"considered", "aware_posterior"} & set(result)


def test_softmax_never_enters_a_trap_and_epsilon_greedy_may():
    domain = table(
        [-1, -1],
        [("gate", "go", "end", [1, 1]), ("gate", "fall", "pit", [0, 0]), ("pit", "wait", "pit", [0, 1])],
    )
    assert call(OBSERVE, domain, **AT_GATE, actions=["fall"])["posterior"] is None
    assert call(OBSERVE, domain, **AT_GATE, epsilon=0.2, actions=["fall", "wait"])["posterior"] == [0.5, 0.5]


def test_without_a_goal_the_horizon_ends_routes():
    rows = [("gate", "cross", "gate", [1, 1]), ("gate", "detour", "gate", [0, 3])]
    domain = table([-1, -1], rows, terminals=[], discount=0.5)
    assert "Give the domain a `horizon`" in refusal(CHOOSE, domain, **AT_GATE, target="dry")
    result = call(CHOOSE, domain | {"horizon": 3}, **AT_GATE, target="dry", temperature=1)
    assert (result["considered"], result["trajectories"][0]["actions"]) == (8, ["detour"] * 3)
    assert result["trajectories"][-1]["reward_given_up"] == pytest.approx(1 + 0.5 + 0.25)
    assert "has 3 actions" in refusal(CHOOSE, domain | {"horizon": 3}, **AT_GATE, target="dry", max_length=2)


def test_a_plain_planner_that_never_arrives():
    domain = table([-1, -1], [("gate", "go", "end", [9, 9]), ("gate", "wait", "gate", [0, 1])], discount=0.5)
    result = call(CHOOSE, domain, **AT_GATE, target="hasty")
    assert (result["plain"]["actions"], result["plain"]["loop_start"]) == (["wait"], 0)
    assert result["trajectories"][0]["reward_given_up"] == pytest.approx(18 - 2)


def test_pruning_makes_a_long_max_length_affordable():
    assert "Lower `max_length` or raise `min_probability`" in refusal(CHOOSE, COLORS, max_length=1_000)
    short, long = (
        call(CHOOSE, COLORS, temperature=0.02, min_probability=1e-6, max_length=n) for n in (21, 1_000)
    )
    assert short["trajectories"] == long["trajectories"]


def test_a_hypothesis_under_which_a_loop_pays():
    hypotheses = [{"name": "fine", "weights": [-3, 1, -1]}, {"name": "wallow", "weights": [5, 1, -1]}]
    detail = refusal(CHOOSE, {"preset": "delivery"}, hypotheses=hypotheses, target="fine")
    assert detail.startswith("/hypotheses/1/weights: ")
    assert "pays for ever" in detail


def test_chance_needs_the_states_passed():
    rows = [("gate", "jump", "end", [1, 1], 0.5), ("gate", "jump", "gate", [1, 1], 0.5)]
    assert refusal(OBSERVE, table([-1, -1], rows), **AT_GATE, routes=[{"actions": ["jump"]}]).startswith(
        "/routes/0/states: Chance decides"
    )


@pytest.mark.parametrize(
    ("operation", "domain", "given", "detail"),
    [
        (CHOOSE, COLORS, {"max_length": 4}, "/max_length: The shortest route has 5 actions"),
        (CHOOSE, COLORS, {"min_probability": 0.99}, "/min_probability: No route"),
        (CHOOSE, COLORS, {"target": "xoo", "epsilon": 0, "max_length": 5}, "/max_length: The target takes"),
        (CHOOSE, COLORS, {"target": "red"}, "/target: Must name one of the hypotheses (ooo, "),
        (CHOOSE, COLORS, {"temperature": 0}, "/temperature: "),
        (CHOOSE, COLORS, {"temperature": 1, "epsilon": 0.1}, "/epsilon: Give"),
        (CHOOSE, COLORS, {"scenario": {"agent": [5, 2]}}, "/scenario: The episode has already ended"),
        (CHOOSE, COLORS, {"hypotheses": PAIR}, "/hypotheses/0/weights: Has 2 numbers for 4"),
        (CHOOSE, YARD, {}, "/hypotheses: Required"),
        (CHOOSE, YARD, AT_GATE | {"scenario": {"start": "moon"}}, "/scenario/start: The instance has no"),
        (CHOOSE, GOALS, {"hypotheses": [PAIR[0]] * 2}, "/hypotheses/1/name: 'dry' is named twice"),
        (CHOOSE, GOALS, {"hypotheses": [PAIR[0] | {"prior": 0.7}, PAIR[1]]}, "/hypotheses/1/prior: Give"),
        (CHOOSE, GOALS, {"hypotheses": [PAIR[0] | {"goals": ["Z"]}]}, "/hypotheses/0/goals: 'Z' is not"),
        (CHOOSE, YARD, AT_GATE | {"hypotheses": [PAIR[1] | {"goals": []}]}, "/hypotheses/0: No goal"),
        (OBSERVE, GOALS, {}, "/actions: Give exactly one"),
        (OBSERVE, GOALS, {"actions": ["left"]}, "/actions/0: Action 0 ('left') is not on offer"),
        (OBSERVE, GOALS, {"routes": [{"actions": ["up", "right", "down"]}]}, "/routes/0/actions/2: "),
        (OBSERVE, COLORS, {"routes": [{"actions": ["up", "down"] * 50_000}] * 3}, "/routes: Steps times"),
    ],
)
def test_refusals(operation, domain, given, detail):
    assert refusal(operation, domain, **given).startswith(detail)
