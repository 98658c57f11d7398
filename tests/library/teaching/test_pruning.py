"""The pruned search for the best demonstration, against a choice among all exact cones."""

import numpy as np
import pytest

from teachd.mdp.robot import Robot
from tests import shelf
from tests.calls import call, forget

NEXT = "demonstrations/next"


def domain_of(seed):
    """Maps and tables in turn. Round weights make ties common."""
    rng, features = np.random.default_rng(seed), 2 if seed % 7 == 0 else 3
    if seed % 3 == 0:
        return shelf.random_table(seed, features, 12, chance=seed % 2, discount=[1, 0.9][seed // 6 % 2])
    spec = shelf.random_grid(seed, 7, features, **({"slip": 0.2} if seed % 5 == 0 else {}))
    if seed % 2:
        spec["weights"] = (-rng.integers(1, 4, features)).tolist()
    horizon = {"horizon": int(rng.integers(3, 9))} if seed % 8 == 5 else {}
    return spec | ({"discount": 0.95} | horizon if seed % 4 == 1 else {})


def options_of(seed, spec):
    rng = np.random.default_rng(seed + 1_000)
    rows = rng.integers(-5, 6, size=(rng.integers(3), len(spec["weights"])))
    # One belief in four is held round other weights than the robot's.
    centre = spec["weights"] if rng.random() < 0.75 else rng.normal(size=len(spec["weights"]))
    seen = call("tests/select", spec, count=2)["tests"] if rng.random() < 0.4 else []
    # With slip the gentlest gain is below the 1e-8 to which cones are resolved, so it has no one answer.
    gentlest = 0.1 if "slip" in spec.get("grid", {}) else 0
    return {
        "belief": {"constraints": (rows * np.sign(rows @ centre)[:, None]).tolist()},
        "feature_scaffolding": bool(rng.integers(2)),
        "pace": float(rng.choice([1, 1, 0.5, gentlest])),
        "exclude": [test["scenario"] for test in seen],
    }


def prune(monkeypatch):
    forget()
    monkeypatch.setattr("teachd.teaching.models.QUICK_WORK", -1)
    monkeypatch.setattr("teachd.teaching.pruning.ROUND_PAIRS", 0)


@pytest.mark.parametrize(
    "seed", [*range(24), *(pytest.param(n, marks=pytest.mark.slow) for n in range(24, 120))]
)
def test_pruning_changes_no_choice(seed, monkeypatch):
    spec = domain_of(seed)
    requests, full = [options_of(seed, spec)], []
    for _ in range(3):
        full.append(call(NEXT, spec, **requests[-1]))
        requests.append(requests[0] | {"belief": full[-1]["belief"]})
    prune(monkeypatch)
    for request, expected in zip(requests, full, strict=False):
        step = call(NEXT, spec, **request)
        assert step["belief"].get("last_shown") == expected["belief"].get("last_shown")
        assert (step["done"], step["masked_features"]) == (expected["done"], expected["masked_features"])
        assert step["belief"]["fraction"] == pytest.approx(expected["belief"]["fraction"], rel=1e-7)


@pytest.mark.parametrize("seed", [2, 4, 8, 14])
def test_the_mean_chance_is_as_exact_from_the_cones_within_each_belief(seed, monkeypatch):
    def means():
        return [step["mean_p_correct"] for step in call("curricula", domain_of(seed), pace=0.5)["steps"]]

    full = means()
    prune(monkeypatch)
    monkeypatch.setattr("teachd.teaching.difficulty.chances", None)
    assert means() == pytest.approx(full, rel=1e-9)


@pytest.mark.parametrize("more", [{}, {"discount": 0.97}])
def test_a_warm_cache_changes_no_bit_of_the_answer(more, monkeypatch):
    spec = shelf.random_grid(5, 14) | more
    requests = [options_of(seed, spec) for seed in range(4)]
    prune(monkeypatch)
    warm = [call(NEXT, spec, **request) for request in requests]
    for request, expected in zip(requests[1:], warm[1:], strict=True):
        forget()
        assert call(NEXT, spec, **request) == expected


def test_a_large_map_is_taught_exactly_with_few_plans(monkeypatch):
    plans, plan_under = [], Robot.plan_under

    def counting(robot, instances, *more):
        plans.extend(instances)
        return plan_under(robot, instances, *more)

    monkeypatch.setattr(Robot, "plan_under", counting)
    spec = shelf.random_grid(3, 60)
    step = call(NEXT, spec)
    assert step["options"]["counterfactuals"] == "exact"
    assert 0 < len(plans) < 100
    alone = call("tests/difficulty", spec, tests=[step["demonstration"]["scenario"]])["tests"][0]
    assert alone["constraints"] == step["demonstration"]["constraints"]


@pytest.mark.parametrize("seed", range(14))
def test_the_limit_and_the_smallest_curriculum_need_few_cones_too(seed, monkeypatch):
    spec = domain_of(seed)

    def outcome():
        described, plan = call("domains/describe", spec), call("curricula", spec, search="optimal")
        assert plan["complete"]
        assert plan["belief"]["fraction"] == pytest.approx(described["limit"]["fraction"], rel=1e-6)
        assert len(call("curricula", spec, length=9)["steps"]) == 9
        return plan["belief"]["fraction"], len(plan["steps"]), len(plan["unteachable"])

    full = outcome()
    prune(monkeypatch)
    monkeypatch.setattr("teachd.teaching.models.AFFORDABLE_WORK", -1)
    assert outcome() == pytest.approx(full, rel=1e-6)
