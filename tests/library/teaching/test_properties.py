"""What must hold on any domain: small random ones, with horizons, discounts near 1, chance and ties."""

import numpy as np
import pytest

from teachd.problems import Problem
from tests import shelf
from tests.calls import call

SEEDS = [*range(60), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(60, 250))]


def odd_domain(seed):
    rng = np.random.default_rng(seed)
    features, discount = (
        int(rng.integers(2, 6)),
        float(rng.choice([1, 1, 0.5, 0.9, 0.999, 0.99999, 1 - 1e-7])),
    )
    spec = shelf.random_table(seed, features, int(rng.integers(2, 7)), rng.random() < 0.4, discount)
    if rng.random() < 0.4:
        spec["weights"][0] = float(rng.choice([0, -0.01, 0.5 * (discount < 1)]))
    if discount < 1 and rng.random() < 0.5:
        spec["horizon"] = int(rng.integers(1, 5))
    return spec


def wandering(spec, start, rng, steps=30):
    """A random walk to the end, or None if it does not get there."""
    rows = spec["tabular"]["instances"][0]["transitions"]
    states, actions = [start], []
    while states[-1] != "end" and len(actions) < steps:
        offered = [row for row in rows if row["state"] == states[-1]]
        row = offered[rng.integers(len(offered))]
        states.append(row["next_state"])
        actions.append(row["action"])
    return (
        {"scenario": shelf.at(start), "actions": actions, "states": states} if states[-1] == "end" else None
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_every_counterfactual_breaks_its_constraint_and_differs_from_its_demonstration(seed):
    spec, rng = odd_domain(seed), np.random.default_rng(seed)
    options = (
        {"counterfactuals": ["sampled_and_one_step", "one_step", "sampled"][seed % 3]} if seed % 2 else {}
    )
    belief = {"constraints": rng.integers(-3, 4, (seed % 3 // 2, len(spec["weights"]))).tolist()}
    for _ in range(3):
        step = call("demonstrations/next", spec, belief=belief, **options)
        if step["done"]:
            break
        shown, belief = step["demonstration"], step["belief"]
        seen = spec.get("horizon")
        for other in shown["counterfactuals"]:
            assert np.dot(other["constraint"], other["weights"]) < 0
            assert (other["actions"][:seen], other["states"][:seen]) != (
                shown["actions"],
                shown["states"][:seen],
            )
            assert len(other["actions"]) <= (seen or np.inf)
            if "loop_start" not in other or spec["discount"] < 1:
                gap = np.subtract(shown["feature_counts"], other["feature_counts"])
                assert gap @ other["weights"] <= 1e-9 * np.abs(shown["feature_counts"]).sum()


@pytest.mark.parametrize("seed", SEEDS)
def test_an_update_never_gives_a_larger_belief_without_saying_what_it_dropped(seed):
    spec, rng = odd_domain(seed), np.random.default_rng(seed)
    belief = {"constraints": [], "fraction": 1, "fraction_error": 0}
    for answer in filter(None, (wandering(spec, "0", rng) for _ in range(5))):
        updated = call("beliefs/update", spec, belief=belief, observations=[{"kind": "answer", **answer}])
        before, belief = belief, updated["belief"]
        noise = 5 * (before["fraction_error"] + belief["fraction_error"]) + 1e-9 * before["fraction"]
        assert 0 < belief["fraction"] <= (1 if updated["dropped"] else before["fraction"] + noise)


@pytest.mark.parametrize("seed", SEEDS)
def test_grade_difficulty_and_done_agree_on_what_can_be_got_wrong(seed):
    spec, rng = odd_domain(seed), np.random.default_rng(seed)
    spec["tabular"]["instances"][0]["starts"] = ["0"]
    answers = list(filter(None, (wandering(spec, "0", rng) for _ in range(20))))
    grades = call("tests/grade", spec, answers=answers)["answers"]
    test = call("tests/difficulty", spec, tests=[shelf.at("0")])["tests"][0]
    # No weights explain a slip, or an action that may lead where no goal can be reached.
    if any(grade["regret"] > 0 and not grade["slips"] and "risks" not in grade["detail"] for grade in grades):
        assert test["p_correct"] < 1 or test["p_correct_error"] > 0
        assert call("tests/select", spec)["tests"]
        if "0.25" not in str(spec):
            assert not call("demonstrations/next", spec)["done"]
    assert all(grade["regret"] == 0 for grade in grades if grade["optimal"])


@pytest.mark.parametrize("seed", range(40))
def test_rows_that_all_but_contradict_give_a_sliver_or_a_refusal(seed):
    rng, features = np.random.default_rng(seed), 4 + seed % 5
    rows = rng.normal(size=(3, features)) * 10.0 ** rng.integers(-6, 1, features)
    rows = np.vstack([rows, -rows[0] * (1 + rng.normal(size=features) * 10.0 ** rng.integers(-16, -7))])
    try:
        belief = call(
            "beliefs/update", shelf.random_table(0, features), belief={"constraints": rows.tolist()}
        )
    except Problem as problem:
        assert problem.status == 422
    else:
        assert 0 < belief["belief"]["fraction"] < 1e-6
