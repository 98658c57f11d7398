"""Cones and p_correct against brute force."""

import numpy as np
import pytest

from tests import oracle, shelf
from tests.calls import PRESETS, belief_of, call, forget, teach


def every_start(spec):
    """Each start that can end, with the counts of its routes and loops."""
    instance = spec["tabular"]["instances"][0]
    found = {start: oracle.routes_and_loops(instance, start) for start in list(oracle.moves(instance))}
    return {start: (routes, loops) for start, (routes, loops) in found.items() if len(routes)}


def behind(route, routes, loops):
    return [*(route - routes).tolist(), *(-loops).tolist()]


def area(spec, constraints):
    updated = call(
        "beliefs/update", spec, observations=[{"kind": "constraint", "constraint": c} for c in constraints]
    )
    return 0 if updated["dropped"] else updated["belief"]["fraction"]


def test_a_head_start_changes_no_cone(monkeypatch):
    spec, tests = shelf.random_grid(0, 12, walls=0), [{"agent": [x, x // 2]} for x in range(12)]

    def cones():
        return [test["constraints"] for test in call("tests/difficulty", spec, tests=tests)["tests"]]

    plain = cones()
    forget()
    monkeypatch.setattr("teachd.mdp.planning.HEAD_START_ABOVE", 0)
    assert cones() == plain


@pytest.mark.parametrize("features", [2, 3])
@pytest.mark.parametrize("seed", range(40))
def test_cones_equal_a_brute_force_over_routes_and_loops(seed, features):
    spec = shelf.random_table(seed, features)
    starts = every_start(spec)
    tests = call("tests/difficulty", spec, tests=[shelf.at(start) for start in starts])["tests"]
    for test, (routes, loops) in zip(tests, starts.values(), strict=True):
        rewards = routes @ spec["weights"]
        best = routes[rewards == rewards.max()]
        assert test["constraints"] == belief_of(spec, behind(best[0], routes, loops))["constraints"]
        assert test["p_correct"] == pytest.approx(
            sum(area(spec, behind(one, routes, loops)) for one in best), abs=1e-12
        )


@pytest.mark.parametrize("seed", range(30))
def test_p_correct_covers_every_corner_of_a_tie(seed):
    rng = np.random.default_rng(seed)
    counts = [[a, b, 12 - a - b + worse] for a, b, worse in rng.integers(0, [6, 6, 2], (14, 3)).tolist()]
    spec, routes = shelf.choices([-1, -1, -1], *counts), np.unique(counts, axis=0)
    expected = sum(area(spec, behind(one, routes, np.zeros((0, 3)))) for one in routes if one.sum() == 12)
    for model in ("exact", "one_step", "sampled"):
        assert call("tests/difficulty", spec, tests=[shelf.at("s")], counterfactuals=model)["tests"][0][
            "p_correct"
        ] == pytest.approx(expected)


@pytest.mark.parametrize(("chance", "discount"), [(False, 0.9), (True, 0.9), (True, 1)])
@pytest.mark.parametrize("seed", range(6))
def test_weights_are_in_the_cone_just_when_a_linear_program_finds_the_route_optimal(seed, chance, discount):
    spec = shelf.random_table(seed, chance=chance, discount=discount)
    instance = spec["tabular"]["instances"][0]
    # Every state can end, and all are within reach, so that the program is bounded just when no loop pays.
    instance["transitions"] += [
        {"state": s, "action": "quit", "next_state": "end", "features": [4, 4, 9]} for s in "012345"
    ]
    instance["transitions"] += [
        {"state": "top", "action": s, "next_state": s, "features": [int(s) % 2, int(s) % 3, 1]}
        for s in "012345"
    ]
    instance["starts"] = ["top"]
    shown, inside = call("demonstrations/next", spec)["demonstration"], set()
    for weights in np.random.default_rng(seed).normal(spec["weights"], 3, (50, 3)):
        best = oracle.values(instance, weights, discount)
        optimal = best is not None and best["top"] <= weights @ shown["feature_counts"] + 1e-7
        assert optimal == (np.array(shown["constraints"]) @ weights >= 0).all()
        inside.add(bool(optimal))
    assert inside == {True, False}


@pytest.mark.parametrize("model", ["exact", "sampled", "one_step", "sampled_and_one_step"])
@pytest.mark.parametrize("seed", range(12))
def test_demonstrations_keep_the_true_weights_and_an_area(seed, model):
    spec = shelf.random_table(seed, chance=seed % 3 == 1, discount=0.9 if seed % 4 == 3 else 1)
    steps = teach(spec, counterfactuals=model)
    for step in steps:
        assert step["belief"]["contains_true_weights"]
        assert step["information_gain"] > 0
        assert not step["dropped"]
    if steps and model != "sampled":
        assert steps[-1]["belief"]["fraction"] == pytest.approx(
            call("domains/describe", spec)["limit"]["fraction"], rel=1e-6
        )


@pytest.mark.parametrize("preset", PRESETS)
def test_exact_is_inside_sampled_and_one_step_which_is_inside_one_step(preset):
    tests = [test["scenario"] for test in call("tests/select", preset, count=15)["tests"]]
    shares = [
        np.array(
            [
                t["bec_fraction"]
                for t in call("tests/difficulty", preset, tests=tests, counterfactuals=model)["tests"]
            ]
        )
        for model in ("exact", "sampled", "one_step")
    ]
    assert (shares[0] <= shares[1] + 1e-12).all() and (shares[1] <= shares[2] + 1e-12).all()
    assert shares[0].sum() < shares[2].sum()


@pytest.mark.parametrize("preset", PRESETS)
def test_sampled_approaches_exact(preset):
    scenarios = [test["scenario"] for test in call("tests/select", preset, count=4)["tests"]]

    def left(**options):
        updates = (
            call("beliefs/update", preset, observations=[{"kind": "demonstration", "scenario": s}], **options)
            for s in scenarios
        )
        return sum(update["belief"]["fraction"] for update in updates) / len(scenarios)

    few, some, many = (left(counterfactuals="sampled", samples=samples) for samples in (2, 16, 256))
    assert few > some >= many >= left() - 1e-12
    assert many == pytest.approx(left(), rel=0.02)


def test_a_sampled_learner_for_whom_a_loop_pays_yields_the_loops_constraint():
    spec = shelf.table([-1, -1], [("s", "go", "end", [0, 1]), ("s", "spin", "s", [2, 1])])
    (other,) = call("demonstrations/next", spec, counterfactuals="sampled")["demonstration"][
        "counterfactuals"
    ]
    assert (other["constraint"], other["actions"], other["loop_start"]) == ([-2, -1], ["spin"], 0)


@pytest.mark.parametrize("preset", PRESETS)
def test_one_test_does_not_compile_the_family_and_gets_the_same_answer(preset, monkeypatch):
    tests = [test["scenario"] for test in call("tests/select", preset, count=10)["tests"]]
    shown = [{"kind": "demonstration", "scenario": test} for test in tests[:3]]
    warm = call("tests/difficulty", preset, tests=tests), call("beliefs/update", preset, observations=shown)
    forget()
    monkeypatch.delattr("teachd.mdp.grid_layouts.family")
    assert (
        call("tests/difficulty", preset, tests=tests),
        call("beliefs/update", preset, observations=shown),
    ) == warm
