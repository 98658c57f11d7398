"""Ties, near ties and near contradictions, where rounding must not decide the answer."""

from itertools import pairwise

import numpy as np
import pytest

from tests import shelf
from tests.calls import call, refusal, teach

START = shelf.at("s")


def grades(spec, *runs):
    answers = [{"scenario": START, **(run if isinstance(run, dict) else {"actions": run})} for run in runs]
    return call("tests/grade", spec, answers=answers)["answers"]


def p_correct(spec):
    return call("tests/difficulty", spec, tests=[START])["tests"][0]["p_correct"]


@pytest.mark.parametrize("features", [2, 5])
@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-8, 1e-10, 1e-12, 1e-15, 0])
def test_grade_and_difficulty_agree_on_every_width_of_tie(gap, features):
    unit = np.eye(features).tolist()
    spec = shelf.choices([-1, *[-1 - gap] * (features - 1)], unit[0], unit[1])
    both_right = all(grade["optimal"] for grade in grades(spec, ["a0"], ["a1"]))
    assert both_right == (gap < 1e-9)
    assert p_correct(spec) == pytest.approx(1 if both_right else 0.5, abs=0.1)
    (other,) = call("demonstrations/next", spec)["demonstration"]["counterfactuals"]
    assert other["actions"] == (["a0"] if both_right else ["a1"])


@pytest.mark.parametrize("features", [2, 4])
def test_a_choice_far_ahead_under_a_steep_discount_still_counts(features):
    unit, names = np.eye(features).tolist(), ["s", *map(str, range(40))]
    rows = [(here, "on", there, unit[1]) for here, there in pairwise(names)]
    rows += [("39", "cheap", "end", unit[0]), ("39", "dear", "end", unit[1])]
    spec = shelf.table([-1, *[-3] * (features - 1)], rows, ["s"], discount=0.5)
    right, wrong = grades(spec, ["on"] * 40 + ["cheap"], ["on"] * 40 + ["dear"])
    assert (right["optimal"], wrong["optimal"], wrong["missed_constraint"][:2]) == (True, False, [1, -1])
    assert wrong["regret"] == pytest.approx(2 * 0.5**40)
    assert p_correct(spec) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("discount", [0.99, 0.9999, 0.999999])
def test_a_slight_preference_is_taught_however_long_the_loop_runs(discount):
    rows = [("s", "left", "s", [1, 0]), ("s", "right", "s", [0, 1])]
    shown = call("demonstrations/next", shelf.table([2.00003, 2], rows, terminals=[], discount=discount))
    assert (shown["demonstration"]["actions"], shown["belief"]["constraints"]) == (["left"], [[1, -1]])


@pytest.mark.parametrize("chance", [1e-3, 1e-11])
def test_an_action_that_rarely_ends_is_valued_at_what_it_costs(chance):
    rows = [
        ("s", "wait", "s", [1, 0], 1 - chance),
        ("s", "wait", "end", [1, 0], chance),
        ("s", "go", "end", [0, 1]),
    ]
    _, going = grades(
        shelf.table([-1, -3 / chance], rows),
        *({"actions": [a], "states": ["s", "end"]} for a in ("wait", "go")),
    )
    assert going["regret"] == pytest.approx(2 / chance, rel=1e-3)


def test_no_answer_loses_more_than_an_episode_pays():
    names = ["s", "1", "2", "3", "end"]
    rows = []
    for here, there in pairwise(names):
        prize = [float(there == "end"), 0]
        rows += [
            (here, "safe", there, prize),
            (here, "risky", there, prize, 0.2),
            (here, "risky", "hole", [0, 1], 0.8),
        ]
    spec = shelf.table([1, 0], rows, terminals=["end", "hole"])
    (lucky,) = grades(spec, {"actions": ["risky"] * 4, "states": names})
    assert lucky["regret"] == pytest.approx(1 - 0.2**4)


@pytest.mark.parametrize("features", [3, 4, 6])
@pytest.mark.parametrize("noise", [0, 1e-16, 1e-14, 1e-11])
def test_constraints_that_are_opposite_but_for_rounding_contradict_each_other(features, noise):
    row = np.array([1, -2e-6, 0.7, 3e-5, 0.1, 0.3][:features])
    opposite = -row + noise * np.eye(features)[1]
    told = [{"kind": "constraint", "constraint": one.tolist()} for one in (row, opposite)]
    updated = call("beliefs/update", shelf.random_table(0, features), observations=told)
    assert (len(updated["dropped"]), updated["belief"]["fraction"]) == (1, pytest.approx(0.5, abs=0.05))


def test_a_belief_too_thin_to_measure_is_refused():
    rows = [[1, -3e-5, 2e-5, 0.7], [-1, 3.00000000001e-5, -2e-5, -0.7], [-1, -1, 0, -1]]
    fault = refusal("beliefs/update", shelf.random_table(0, 4), belief={"constraints": rows})
    assert fault.startswith("/belief/constraints: The constraints contradict each other")


def test_a_long_looping_answer_is_aligned_in_order():
    rows = [("s", "stay", "s", [1, 0]), ("s", "out", "t", [0, 1]), ("t", "back", "s", [0, 1])]
    spec = shelf.table([1, -1], rows, terminals=[], discount=0.99, horizon=4_000)
    (grade,) = grades(spec, ["out", "back"] * 2_000)
    moments = np.array([[one["answer"], one["optimal"]] for one in grade["alignment"]])
    assert (moments[0].tolist(), moments[-1].tolist()) == ([0, 0], [4_000, 4_000])
    assert set(np.diff(moments, axis=0).ravel()) <= {0, 1}


@pytest.mark.parametrize("seed", range(30))
def test_a_counterfactual_shows_its_own_constraint_when_a_false_belief_is_refuted(seed):
    spec, rng = shelf.random_table(seed, 3, 5), np.random.default_rng(seed)
    rows = rng.normal(size=(3, 3))
    step = call("demonstrations/next", spec, belief={"constraints": rows.tolist()}, counterfactuals="sampled")
    for other in [] if step["done"] else step["demonstration"]["counterfactuals"]:
        assert np.dot(other["constraint"], other["weights"]) < 0
        if "loop_start" not in other:
            gap = np.subtract(step["demonstration"]["feature_counts"], other["feature_counts"])
            assert np.cross(gap, other["constraint"]) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("action", ["a0", "a1", "a2"])
def test_a_right_answer_on_any_side_of_a_tie_undoes_no_teaching(action):
    belief = teach(shelf.THREE_WAY_TIE)[-1]["belief"]
    answer = {"kind": "answer", "scenario": START, "actions": [action]}
    updated = call("beliefs/update", shelf.THREE_WAY_TIE, belief=belief, observations=[answer])
    assert (updated["belief"]["contains_true_weights"], updated["dropped"]) == (True, [])
    assert call("demonstrations/next", shelf.THREE_WAY_TIE, belief=updated["belief"])["done"]
