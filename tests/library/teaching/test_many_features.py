import numpy as np
import pytest

from teachd.belief.revision import belief_of
from tests import oracle, shelf
from tests.calls import call, refusal, teach


@pytest.mark.parametrize("features", [4, 8])
def test_teaching_ends_on_the_limit_and_says_which_model_it_used(features):
    spec = shelf.random_grid(2, 7, features)
    steps = teach(spec)
    assert steps[-1]["belief"]["constraints"] == call("domains/describe", spec)["limit"]["constraints"]
    for step in steps:
        assert step["options"]["counterfactuals"] == "sampled_and_one_step"
        assert step["belief"]["contains_true_weights"]
        assert 0 < step["belief"]["fraction_error"] < 0.05 * step["belief"]["fraction"]
        for other in step["demonstration"]["counterfactuals"]:
            assert np.dot(other["constraint"], other["weights"]) < 0


def test_sixteen_features():
    step = call("demonstrations/next", shelf.random_grid(0, 6, 16))
    assert step["information_gain"] > 1 and step["belief"]["contains_true_weights"]


def test_exact_is_refused_above_three_features():
    assert refusal("demonstrations/next", shelf.random_grid(0, 4, 4), counterfactuals="exact").startswith(
        "/counterfactuals"
    )


@pytest.mark.parametrize("seed", range(4))
def test_p_correct_estimates_the_true_share(seed):
    spec = shelf.random_table(seed, features=5, states=7)
    routes, _ = oracle.routes_and_loops(spec["tabular"]["instances"][0], "0")
    learners = -np.abs(np.random.default_rng(0).normal(size=(40_000, 5)))
    rewards = routes @ spec["weights"]
    truth = (rewards[(learners @ routes.T).argmax(axis=1)] == rewards.max()).mean()
    belief = {"constraints": (-np.eye(5)).tolist()}
    tests = [
        call("tests/difficulty", spec, belief=belief, tests=[shelf.at("0")], seed=s)["tests"][0]
        for s in range(8)
    ]
    assert abs(np.mean([test["p_correct"] for test in tests]) - truth) < 1.5 * tests[0]["p_correct_error"]


def test_scaffolding_masks_all_but_two_features_first_and_then_fewer():
    steps = teach(
        shelf.random_grid(1, 6, 5), feature_scaffolding=True, belief={"constraints": (-np.eye(5)).tolist()}
    )
    assert len(steps[0]["masked_features"]) == 3
    assert min(len(step["masked_features"]) for step in steps) < 3
    for step in steps:
        masked = [["a", "b", "c", "d", "step"].index(name) for name in step["masked_features"]]
        assert not np.array([other["constraint"] for other in step["demonstration"]["counterfactuals"]])[
            :, masked
        ].any()


@pytest.mark.parametrize("seed", range(2))
def test_after_a_set_cover_every_weight_in_the_belief_yields_the_robots_policy(seed):
    spec = shelf.one_hot_grid(seed)
    planned = call("curricula", spec, search="optimal", counterfactuals="one_step")
    assert planned["complete"] and planned["proved_optimal"]
    key = call(
        "tests/grade",
        spec,
        answers=[{"scenario": {"agent": [x, y]}, "actions": []} for x in range(9) for y in range(9)],
    )
    instance = oracle.as_instance(call("scenarios/transitions", spec, scenario={"agent": [0, 0]}))
    for weights in belief_of(np.array(planned["belief"]["constraints"], float)).sample(
        10, np.random.default_rng(0)
    ):
        best = oracle.values(instance, weights, 0.95)
        for route in (graded["nearest_optimal"] for graded in key["answers"]):
            assert weights @ route["feature_counts"] == pytest.approx(best[route["states"][0]], abs=1e-6)


@pytest.mark.parametrize("features", [3, 5])
@pytest.mark.parametrize("scale", [1e-4, 1e-8, 1e6])
def test_the_units_of_a_feature_change_no_route_and_no_constraint(features, scale):
    spec = shelf.random_grid(4, 8, features)
    plain = np.array(call("domains/describe", spec)["limit"]["constraints"])
    spec["grid"]["legend"]["a"]["enter"]["a"] *= scale
    spec["weights"][0] /= scale
    rows = np.array(teach(spec)[-1]["belief"]["constraints"]) / [scale, *[1] * (features - 1)]
    assert directions(rows) == directions(plain)


def directions(rows):
    return sorted((rows / np.abs(rows).max(axis=1, keepdims=True)).round(6).tolist())


@pytest.mark.parametrize("extra", [0, 2])
def test_features_that_are_zero_or_duplicates_are_reported(extra):
    counts = [[1, 1, 0, *[0] * extra], [0, 0, 3, *[0] * extra], [2, 2, 1, *[0] * extra]]
    spec = shelf.choices([-1, -1, -1, *[-1] * extra], *counts)
    blind = call("domains/describe", spec)["unteachable"]
    assert sorted(np.flatnonzero(one["direction"]).tolist() for one in blind) == [
        [0, 1],
        *[[3 + n] for n in range(extra)],
    ]
    assert teach(spec)[-1]["belief"]["contains_true_weights"]
    assert call("domains/describe", "delivery")["unteachable"] == []


def test_counts_that_differ_by_rounding_alone_teach_nothing():
    rows = [("s", "one", "end", [0.3, 1]), ("s", "two", "t", [0.1, 0.5]), ("t", "on", "end", [0.2, 0.5])]
    assert call("demonstrations/next", shelf.table([-1, -1], rows))["done"]


@pytest.mark.parametrize("third", [1 / 3, 0.333333333, 0.333333333333, 0.3333333333334])
def test_weights_near_a_tie_leave_an_area(third):
    rows = [
        ("s", "a", "end", [3, 0]),
        ("s", "b", "end", [0, 1]),
        ("t", "a", "end", [1003, 900]),
        ("t", "b", "end", [1000, 901]),
    ]
    belief = teach(shelf.table([-third, -1], rows))[-1]["belief"]
    assert belief["contains_true_weights"] and belief["fraction"] == pytest.approx(0.5)
