"""Wasted actions say nothing about a learner's weights, and no answer overturns the prior."""

import pytest

from tests import shelf
from tests.calls import call, teach

SCENE = {"map": ["#...", "#m..", "G..."], "agent": [1, 0], "items": {}, "carrying": ["package"]}
AROUND, THROUGH = "right down down left left dropoff", "down down left dropoff"


def answer(actions, scenario=SCENE):
    return {"kind": "answer", "scenario": scenario, "actions": actions.split()}


@pytest.fixture(scope="module")
def taught():
    return teach("delivery")[-1]["belief"]


@pytest.mark.parametrize("model", ["exact", "sampled"])
@pytest.mark.parametrize("clean", [AROUND, THROUGH])
@pytest.mark.parametrize(
    "waste", ["up", "pickup", "right left", "dropoff pickup", "right down left up", "up up"]
)
def test_an_answer_counts_as_it_would_without_its_wasted_actions(taught, clean, waste, model):
    def update(actions):
        observations = [{"kind": "constraint", "constraint": [-1, 0, 0]}, answer(actions)]
        return call(
            "beliefs/update", "delivery", belief=taught, observations=observations, counterfactuals=model
        )

    plain, slipped = update(clean), update(f"{waste} {clean}")
    assert (plain["slips"], slipped["slips"]) == ([], [1])
    assert (slipped["belief"], slipped["dropped"]) == (plain["belief"], plain["dropped"])


@pytest.mark.parametrize(("clean", "best", "regret"), [(AROUND, True, 1), (THROUGH, False, 2)])
def test_the_grade_counts_a_slip_and_says_whether_the_rest_was_best(clean, best, regret):
    asked = {"scenario": SCENE, "actions": ["up", *clean.split()]}
    (grade,) = call("tests/grade", "delivery", answers=[asked])["answers"]
    assert (grade["status"], grade["regret"], grade["slips"]) == ("suboptimal", regret, [0])
    assert grade["optimal_apart_from_slips"] == best


def test_a_detour_does_not_overturn_the_prior_which_a_belief_only_implies(taught):
    assert [0, 0, -1] not in taught["constraints"]
    detour = answer("right right down down left left left dropoff")
    updated = call("beliefs/update", "delivery", belief=taught, observations=[detour])
    assert (updated["slips"], updated["dropped"]) == ([], [[0, 0, 1]])
    assert updated["belief"] == {key: taught[key] for key in updated["belief"]}


def test_the_prior_stays_when_an_answer_drops_what_implied_it(taught):
    updated = call("beliefs/update", "delivery", belief=taught, observations=[answer(THROUGH)])
    assert updated["dropped"]
    assert max(corner[2] for corner in updated["belief"]["outline"]) <= 1e-12


def test_a_stated_constraint_or_a_demonstration_may_overturn_a_prior():
    stated = [
        {"kind": "constraint", "constraint": [0, 0, 1]},
        answer("right right down down left left left dropoff"),
    ]
    assert call("beliefs/update", "delivery", observations=stated)["belief"]["constraints"] == [[0, 0, 1]]
    shown = [{"kind": "demonstration", "scenario": shelf.at("s")}]
    assert call("beliefs/update", shelf.YARD | {"prior": [[1, -2]]}, observations=shown)["dropped"] == [
        [1, -2]
    ]


@pytest.mark.parametrize(("staying", "slips"), [(0.8, [1]), (0.3, [])])
def test_under_chance_a_slip_comes_back_the_likely_way_and_then_chooses_otherwise(staying, slips):
    rows = [
        ("s", "try", "s", [1, 0], staying),
        ("s", "try", "end", [1, 0], 1 - staying),
        ("s", "pay", "end", [0, 1]),
    ]
    answers = [{**answer(run, shelf.at("s")), "states": ["s", "s", "end"]} for run in ("try try", "try pay")]
    assert call("beliefs/update", shelf.table([-2, -1], rows), observations=answers)["slips"] == slips


@pytest.mark.parametrize(
    "actions", ["right down right", "right down right down left", "right down up down down"]
)
def test_a_slip_at_the_horizon_is_a_slip(actions):
    spec, scene = (
        {"preset": "delivery", "discount": 0.95, "horizon": 3, "prior": []},
        SCENE | {"agent": [2, 0]},
    )
    scene |= {"map": ["#...", "#mm.", "G..."]}
    belief = teach(spec)[-1]["belief"]
    updated = call("beliefs/update", spec, belief=belief, observations=[answer(actions, scene)])
    assert (updated["slips"], updated["dropped"]) == ([0], [])
