import numpy as np
import pytest

from tests import shelf
from tests.calls import call, refusal, teach

ROWS = "/domain/tabular/instances/0/transitions"


def test_the_callers_names_and_coordinates_come_back():
    spec = shelf.table([-3, -1], [("Tor ü", "Go Left", "end", [1, 1]), ("Tor ü", "<round>", "end", [0, 3])])
    spec["tabular"]["instances"][0]["coordinates"] = {"Tor ü": [0.5, 1], "end": [2, 3]}
    shown = call("demonstrations/next", spec)["demonstration"]
    assert (shown["scenario"], shown["states"], shown["actions"]) == (
        shelf.at("Tor ü"),
        ["Tor ü", "end"],
        ["<round>"],
    )
    assert shown["coordinates"] == [[0.5, 1], [2, 3]]


def test_starts_limit_the_candidates_but_not_the_tests():
    rows = [("a", "on", "b", [0, 1]), ("b", "cross", "end", [1, 1]), ("b", "round", "end", [0, 3])]
    spec = shelf.table([-3, -1], rows, starts=["a"])
    assert call("domains/describe", spec)["candidates"] == 1
    assert call("tests/difficulty", spec, tests=[{"start": "b"}])["tests"][0]["constraints"] == [[-1, 2]]


def test_transitions_out_of_a_terminal_are_ignored():
    spec = shelf.table([1, -1], [("s", "go", "end", [0, 1]), ("end", "stay", "end", [1, 0])])
    assert call("domains/describe", spec)["candidates"] == 1


@pytest.mark.parametrize(
    ("domain", "message"),
    [
        (shelf.YARD | {"weights": [0, 0]}, "/domain/weights: All are zero"),
        (shelf.YARD | {"weights": [1, 2, 3]}, "/domain/weights: Has 3 numbers for 2 features (mud, action)"),
        (shelf.YARD | {"weights": [float("nan"), 1]}, "/domain/weights/0: Must be a finite number"),
        (shelf.YARD | {"weights": ["1", 1]}, "/domain/weights/0: Must be a finite number"),
        (shelf.YARD | {"wieghts": [1, 1]}, "/domain/wieghts: Unknown field"),
        (shelf.YARD | {"features": ["a", "a"]}, "/domain/features: 'a' is named twice"),
        (shelf.YARD | {"prior": [[1, 0], [-1, 0]]}, "/domain/prior: The constraints contradict each other"),
        (shelf.YARD | {"horizon": 3}, "/domain/horizon: Needs a `discount` below 1"),
        (shelf.YARD | {"preset": "delivery"}, "/domain/features: Cannot stand beside `preset`"),
        (shelf.choices([-1, -1], [1, 1], [1]), f"{ROWS}/1/features: Has 1 numbers for 2 features"),
        (shelf.choices([-1, -1], [1, True]), f"{ROWS}/0/features/1: Must be a finite number"),
        (shelf.table([-1, -1], [(3, "a", "end", [1, 1])]), f"{ROWS}/0/state: Must be a string"),
        (
            shelf.table([-1, -1], [("s", "a", "end", [1, 1])] * 2),
            f"{ROWS}: The probabilities of 'a' in 's' sum to 2",
        ),
        (
            shelf.table([-1, -1], [("s", "a", "End", [1, 1])]),
            "terminals/0: No transition mentions the state 'end'",
        ),
    ],
)
def test_bad_domains_are_refused_by_name(domain, message):
    assert message in refusal("demonstrations/next", domain)


@pytest.mark.parametrize("slip", ["End", " end ", "end.", "\uff45\uff4e\uff44"])
def test_a_slip_in_a_name_does_not_make_a_new_state(slip):
    domain = shelf.table([-1, -1], [("s", "a", "end", [1, 1]), ("s", "b", slip, [0, 1])])
    message = refusal("demonstrations/next", domain)
    assert f"{ROWS}/1/next_state: {slip!r} stands only here and reads like 'end'" in message


def test_states_in_use_may_differ_in_case_alone():
    rows = [("s", "go", "a", [0, 1]), ("a", "go", "A", [0, 1]), ("A", "go", "end", [1, 1])]
    assert call("domains/describe", shelf.table([-1, -1], rows))["states"] == 4


def test_unknown_names_in_a_scenario_are_refused():
    assert refusal("tests/difficulty", shelf.YARD, tests=[{"instance": "x", "start": "s"}]).startswith(
        "/tests/0/instance"
    )
    assert refusal("tests/difficulty", shelf.YARD, tests=[shelf.at("x")]).startswith("/tests/0/start")


@pytest.mark.parametrize("features", [3, 4])
@pytest.mark.parametrize("extreme", [1e-300, 1e-40, 1e90])
def test_extreme_counts_are_taught_without_overflow(extreme, features):
    spec = shelf.choices(
        [-1] * features, [1] * features, [extreme, *[2] * (features - 1)], [3, 1, *[extreme] * (features - 2)]
    )
    with np.errstate(over="raise", invalid="raise"):
        assert teach(spec)[-1]["belief"]["contains_true_weights"]


def test_counts_that_a_discount_takes_near_underflow_keep_their_direction():
    spec = {"preset": "three_colors", "discount": 1e-300}
    with np.errstate(divide="raise", invalid="raise"):
        plan = call("curricula", spec, feature_scaffolding=True, length=4)
    assert len(plan["steps"]) == 4


@pytest.mark.parametrize("discount", [1, 0.9])
def test_a_state_with_no_actions_must_be_a_terminal(discount):
    rows = [("s", "a", "hall", [1, 1]), ("s", "b", "hal", [0, 1]), ("hall", "on", "end", [0, 1])]
    message = refusal("demonstrations/next", shelf.table([-1, -1], rows, discount=discount))
    assert f"{ROWS}/1/next_state: 'hal' has no actions and is no terminal. Is it 'hall'?" in message


def test_at_discount_one_each_instance_has_a_terminal():
    domain = shelf.choices([-1, -1], [1, 1], [0, 3])
    endless = {"state": "s", "action": "stay", "next_state": "s", "features": [0, 1]}
    domain["tabular"]["instances"].append({"name": "endless", "transitions": [endless]})
    assert "instances/1/terminals: Lists no state" in refusal("demonstrations/next", domain)
