import math

import numpy as np
import pytest

from tests import oracle, shelf
from tests.calls import PRESETS, belief_of, call, refusal, teach

POLICY_BEC = {
    "delivery": ([[1, 1, 0], [0, -1, -4], [-1, 0, 2]], 2.076553548e-3),
    "colored_tiles": ([[1, -1, -2], [0, 1, -6], [-1, 0, 6]], 2.566310132e-4),
    "skateboard": ([[8, 1, -2], [0, -2, 1], [-6, 4, -1]], 1.487007002e-5),
}


def test_the_yard():
    step = call("demonstrations/next", shelf.YARD)
    assert step["demonstration"]["actions"] == ["a1"]
    assert step["demonstration"]["counterfactuals"][0]["actions"] == ["a0"]
    assert step["belief"]["sentences"] == ["mud costs at least 2 actions"]
    assert step["information_gain"] == pytest.approx(1)


@pytest.mark.parametrize(
    "options", [{}, {"feature_scaffolding": True}, {"pace": 0.3}, {"counterfactuals": "one_step"}]
)
@pytest.mark.parametrize("preset", PRESETS)
def test_teaching_to_done_ends_on_the_policy_bec(preset, options):
    belief = teach(preset, **options)[-1]["belief"]
    assert belief["constraints"] == sorted(POLICY_BEC[preset][0])
    assert belief["fraction"] == pytest.approx(POLICY_BEC[preset][1], rel=1e-9)
    assert belief["constraints"] == call("domains/describe", preset)["limit"]["constraints"]


@pytest.mark.parametrize("model", ["exact", "sampled", "one_step"])
@pytest.mark.parametrize("preset", PRESETS)
def test_counterfactuals_are_what_they_claim(preset, model):
    before = belief_of(preset, [[0, 0, -1]])
    for step in teach(preset, counterfactuals=model):
        shown = step["demonstration"]
        table = call("scenarios/transitions", preset, scenario=shown["scenario"])
        assert oracle.play(table, shown["actions"])[0] == shown["states"]
        assert step["information_gain"] == pytest.approx(
            math.log2(before["fraction"] / step["belief"]["fraction"])
        )
        new = [row for row in step["belief"]["constraints"] if row not in before["constraints"]]
        assert sorted(other["constraint"] for other in shown["counterfactuals"]) == sorted(new)
        for other in shown["counterfactuals"]:
            check_counterfactual(other, shown, table, optimal=model == "exact")
            assert (np.array(before["constraints"]) @ other["weights"] >= 0).all()
            kept = belief_of(preset, [*before["constraints"], other["constraint"]])["fraction"]
            assert other["ruled_out"] == pytest.approx(1 - kept / before["fraction"])
        before = step["belief"]


def check_counterfactual(other, shown, table, optimal):
    states, counts = oracle.play(table, other["actions"])
    assert (states, counts.tolist()) == (other["states"], other["feature_counts"])
    if "loop_start" in other:
        assert states[other["loop_start"]] == states[-1]
        gap = oracle.play(table, other["actions"][: other["loop_start"]])[1] - counts
    else:
        gap = shown["feature_counts"] - counts
        if optimal:
            best = oracle.values(oracle.as_instance(table), other["weights"], 1)[table["start"]]
            assert counts @ other["weights"] == pytest.approx(best)
    assert not np.cross(gap, other["constraint"]).any()
    assert gap @ other["weights"] < 0


@pytest.mark.parametrize("seed", range(10))
def test_no_candidate_would_teach_more(seed):
    spec = shelf.random_table(seed, states=9)
    first = call("demonstrations/next", spec)
    for test in call("tests/select", spec, count=20)["tests"]:
        after = call(
            "beliefs/update", spec, observations=[{"kind": "demonstration", "scenario": test["scenario"]}]
        )
        assert after["belief"]["fraction"] >= first["belief"]["fraction"] * (1 - 1e-9)


def test_among_equals_the_simplest_then_the_most_alike_then_the_shortest():
    fork = [("s", "cross", "end", [1, 1]), ("s", "round", "end", [0, 3])]
    lead, extra = ("far", "on", "s", [0, 1]), ("idle", "on", "end", [0, 1])
    instances = {"busy": [*fork, lead, extra], "first": [lead, *fork], "second": [lead, *fork]}
    tables = [
        shelf.table([], rows)["tabular"]["instances"][0] | {"name": name} for name, rows in instances.items()
    ]
    spec = shelf.YARD | {"tabular": {"instances": tables}}
    assert call("demonstrations/next", spec)["demonstration"]["scenario"] == {
        "instance": "first",
        "start": "s",
    }
    belief = {"constraints": [], "last_shown": {"instance": "second", "start": "idle"}}
    assert call("demonstrations/next", spec, belief=belief)["demonstration"]["scenario"] == {
        "instance": "second",
        "start": "s",
    }


@pytest.mark.parametrize(
    ("preset", "order"),
    [
        ("delivery", ["battery", "mud", "action"]),
        ("colored_tiles", ["tile B", "tile A", "action"]),
        ("skateboard", ["path step", "plain step", "board step"]),
    ],
)
def test_masking_orders(preset, order):
    assert call("domains/describe", preset)["masking_order"] == order


def test_scaffolding_teaches_mud_then_battery_then_one_against_the_other():
    stages = []
    for step in teach("delivery", feature_scaffolding=True):
        involved = np.any([other["constraint"] for other in step["demonstration"]["counterfactuals"]], axis=0)
        stages.append((*step["masked_features"], *involved.tolist()))
    assert list(dict.fromkeys(stages)) == [
        ("battery", True, False, True),
        ("mud", False, True, True),
        ("action", True, True, False),
    ]


def test_a_slower_pace_gains_less():
    gains = [call("demonstrations/next", "delivery", pace=pace)["information_gain"] for pace in (0, 0.5, 1)]
    assert 0 < gains[0] < gains[1] < gains[2]
    assert gains[1] == pytest.approx(gains[2] / 2, rel=0.1)


def test_excluded_scenarios_are_skipped():
    shown = []
    for _ in range(4):
        shown.append(call("demonstrations/next", "delivery", exclude=shown)["demonstration"]["scenario"])
        assert shown[-1] not in shown[:-1]
    assert call("demonstrations/next", shelf.YARD, exclude=[shelf.at("s")])["done"]


@pytest.mark.parametrize("false", [[[0, 0, 1]], [[1, 0, 0], [0, 1, 0]], [[6, -4, 1], [0, 0, -1]]])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_false_belief_is_refuted_and_then_taught_to_the_end(preset, false):
    steps = teach(preset, belief={"constraints": false})
    assert all(0 < step["information_gain"] < math.inf for step in steps)
    assert steps[-1]["belief"]["contains_true_weights"]
    assert steps[-1]["belief"]["fraction"] <= POLICY_BEC[preset][1] * (1 + 1e-9)


def test_a_contradictory_belief_is_refused_with_the_rows_at_fault():
    message = refusal(
        "demonstrations/next", "delivery", belief={"constraints": [[0, 1, 0], [2, 0, 0], [-1, 0, 0]]}
    )
    assert message.startswith("/belief/constraints: The constraints contradict each other")
    assert message.endswith(": [1, 0, 0], [-1, 0, 0].")


def fork_by_chance(chance):
    rows = [
        ("s", "go", "end", [0, 1], 1 - chance),
        ("s", "go", "fork", [0, 1], chance),
        ("fork", "cross", "end", [1, 1]),
        ("fork", "detour", "end", [0, 3]),
    ]
    return shelf.table([-3, -1], rows, starts=["s"])


def test_under_chance_a_counterfactual_gets_to_the_choice_that_differs():
    for seed in range(6):
        step = call("demonstrations/next", fork_by_chance(0.5), seed=seed)
        assert [one["actions"] for one in step["demonstration"]["counterfactuals"]] == [["go", "cross"]]


def test_a_tie_is_marked():
    (step,) = teach(shelf.choices([-2, -1], [1, 1], [0, 3]))
    assert [other["tied"] for other in step["demonstration"]["counterfactuals"]] == [True]
    assert not call("demonstrations/next", shelf.YARD)["demonstration"]["counterfactuals"][0]["tied"]


def test_under_chance_a_counterfactual_reaches_the_rare_state_where_it_differs():
    shown = call("demonstrations/next", fork_by_chance(0.001))["demonstration"]
    assert (shown["actions"], shown["counterfactuals"][0]["actions"]) == (["go"], ["go", "cross"])


def test_under_chance_an_endless_counterfactual_stops_after_one_round():
    rows = [("s", "go", "end", [0, 1]), ("s", "try", "end", [0, 2], 0.99), ("s", "try", "pit", [0, 2], 0.01)]
    rows += [("pit", "spin", "pit", [1, 0]), ("pit", "climb", "end", [0, 1])]
    domain = shelf.table([-1, -1], rows, starts=["s"])
    step = call("demonstrations/next", domain, belief={"constraints": [[0, -1]]})
    (other,) = step["demonstration"]["counterfactuals"]
    assert (other["actions"], other["loop_start"]) == (["try", "spin"], 1)


@pytest.mark.parametrize("model", ["exact", "one_step", "sampled"])
def test_under_chance_a_counterfactuals_counts_are_expectations_too(model):
    shown = call("demonstrations/next", fork_by_chance(0.75), counterfactuals=model)["demonstration"]
    assert shown["feature_counts"] == pytest.approx([0, 3.25])
    assert shown["counterfactuals"][0]["feature_counts"] == pytest.approx([0.75, 1.75])


def test_more_learners_than_can_plan_in_a_domain_are_refused():
    fault = refusal(
        "demonstrations/next", shelf.random_grid(0, 200), counterfactuals="sampled", samples=1_024
    )
    assert fault.startswith("/samples: 1,024 learners who each plan over")
