import itertools

import numpy as np
import pytest

from tests import shelf
from tests.calls import PRESETS, belief_of, call, refusal, teach

ARMS = [
    {"counterfactual_scaffolding": a, "feature_scaffolding": b} for a in (True, False) for b in (True, False)
]


@pytest.mark.parametrize(
    "options", [{}, {"feature_scaffolding": True, "pace": 0.6}, {"counterfactuals": "sampled", "seed": 3}]
)
@pytest.mark.parametrize("preset", PRESETS)
def test_greedy_equals_repeated_calls_of_next(preset, options):
    planned, repeated = call("curricula", preset, **options), teach(preset, **options)
    for one, other in zip(planned["steps"], repeated, strict=True):
        del one["mean_p_correct"], other["options"]
        assert one == other
    assert planned["complete"]


@pytest.mark.parametrize("preset", PRESETS)
def test_three_demonstrations_teach_each_preset(preset):
    planned = call("curricula", preset, search="optimal")
    assert (len(planned["steps"]), planned["complete"], planned["proved_optimal"]) == (3, True, True)
    assert planned["steps"][-1]["mean_p_correct"] == pytest.approx(1)
    alone = [
        belief_of(preset, [[0, 0, -1], *step["demonstration"]["constraints"]])["fraction"]
        for step in planned["steps"]
    ]
    assert alone[0] == max(alone)


@pytest.mark.parametrize("budget", [1, 2, 3])
@pytest.mark.parametrize("seed", range(6))
def test_no_set_within_the_budget_leaves_less(seed, budget):
    rng = np.random.default_rng(seed)
    turns = rng.uniform(0, 2 * np.pi, (7, 2))
    others = np.stack([np.cos(turns), np.sin(turns), rng.uniform(0.1, 0.4, (7, 2))], axis=2)
    rows = [
        (f"s{n}", f"a{m}", "end", counts)
        for n, two in enumerate(others.tolist())
        for m, counts in enumerate([*two, [0, 0, 0]])
    ]
    spec = shelf.table([0, 0, -1], rows)
    least = min(
        belief_of(spec, (-np.vstack(some)).tolist())["fraction"]
        for some in itertools.combinations(others, budget)
    )
    planned = call("curricula", spec, search="optimal", budget=budget)
    assert planned["belief"]["fraction"] == pytest.approx(least)
    assert planned["proved_optimal"] and len(planned["steps"]) <= budget


def test_a_search_that_runs_out_of_time_says_so():
    turns = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    rows = [
        (f"s{n}", a, "end", c)
        for n, t in enumerate(turns)
        for a, c in (("x", [np.cos(t).item(), np.sin(t).item(), 1]), ("y", [0, 0, 0]))
    ]
    planned = call(
        "curricula", shelf.table([0, 0, -1], rows), search="optimal", budget=8, search_seconds=0.05
    )
    assert (len(planned["steps"]), planned["proved_optimal"]) == (8, False)


@pytest.mark.parametrize("arm", ARMS)
@pytest.mark.parametrize("preset", PRESETS)
def test_the_four_arms_can_be_matched_in_length(preset, arm):
    planned = call("curricula", preset, length=7, **arm)
    assert (
        len({str(step["demonstration"]["scenario"]) for step in planned["steps"]})
        == len(planned["steps"])
        == 7
    )
    assert planned["belief"]["constraints"] == call("domains/describe", preset)["limit"]["constraints"]
    assert bool(planned["steps"][0]["masked_features"]) == arm["feature_scaffolding"]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_baseline_leads_in_with_falling_areas_and_ends_on_a_cover(preset):
    steps = call("curricula", preset, length=6, counterfactual_scaffolding=False)["steps"]
    rows = [[[0, 0, -1], *step["demonstration"]["constraints"]] for step in steps]
    areas = [belief_of(preset, some)["fraction"] for some in rows[:3]]
    assert areas == sorted(areas, reverse=True)
    assert (
        belief_of(preset, [row for some in rows[3:] for row in some])["constraints"]
        == steps[-1]["belief"]["constraints"]
    )


def test_the_similarity_is_the_mean_p_correct_over_all_candidates():
    spec = shelf.random_grid(3, 5, walls=0)
    tests = [{"agent": [x, y]} for x in range(5) for y in range(5)][:-1]
    for step in call("curricula", spec, pace=0.4)["steps"]:
        each = call("tests/difficulty", spec, belief=step["belief"], tests=tests)["tests"]
        assert step["mean_p_correct"] == pytest.approx(np.mean([test["p_correct"] for test in each]))


def test_a_budget_cuts_the_curriculum_short():
    planned = call("curricula", "skateboard", budget=2)
    assert (len(planned["steps"]), planned["complete"]) == (2, False)


def test_options_that_cannot_work_together_are_refused():
    assert refusal("curricula", "delivery", search="optimal", counterfactual_scaffolding=False).startswith(
        "/search"
    )
    assert refusal("curricula", "delivery", search="optimal", pace=0.5).startswith("/pace")
    assert refusal("curricula", "delivery", budget=2, length=3).startswith("/length")
