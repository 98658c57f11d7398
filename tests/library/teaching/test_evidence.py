import itertools

import numpy as np
import pytest
from scipy.optimize import linprog

from teachd.belief.constraints import tidy
from tests import shelf
from tests.calls import PRESETS, belief_of, call, refusal, teach


def told(*rows):
    return [{"kind": "constraint", "constraint": list(row)} for row in rows]


def did(kind, *actions):
    return [{"kind": kind, "scenario": shelf.at("s"), "actions": list(actions)}]


@pytest.mark.parametrize("model", ["exact", "sampled", "one_step"])
@pytest.mark.parametrize("preset", PRESETS)
def test_updating_with_a_demonstration_gives_the_belief_that_came_with_it(preset, model):
    options = {"counterfactuals": model}
    for step in teach(preset, **options):
        shown = {
            "kind": "demonstration",
            **{key: step["demonstration"][key] for key in ("scenario", "actions")},
        }
        assert call("beliefs/update", preset, observations=[shown], **options)["belief"] == step["belief"]
        options["belief"] = step["belief"]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_order_of_demonstrations_does_not_matter(preset):
    shown = [
        {"kind": "demonstration", "scenario": t["scenario"]}
        for t in call("tests/select", preset)["tests"][-4:]
    ]
    beliefs = [
        call("beliefs/update", preset, observations=list(order))["belief"]
        for order in itertools.permutations(shown)
    ]
    assert all(
        (one["constraints"], one["fraction"]) == (beliefs[0]["constraints"], beliefs[0]["fraction"])
        for one in beliefs
    )


def test_a_right_answer_and_a_wrong_one():
    assert call("beliefs/update", shelf.YARD, observations=did("answer", "a1"))["belief"]["constraints"] == [
        [-1, 2]
    ]
    wrong = call("beliefs/update", shelf.YARD, observations=did("demonstration", "a1") + did("answer", "a0"))
    assert (wrong["belief"]["constraints"], wrong["dropped"]) == ([[1, -2]], [[-1, 2]])
    assert not wrong["belief"]["contains_true_weights"]


@pytest.mark.parametrize(("action", "side"), [("a0", [1, -1]), ("a2", [-1, 1])])
def test_a_tied_answer_shows_its_own_side_of_the_tie(action, side):
    assert (
        side
        in call("beliefs/update", shelf.THREE_WAY_TIE, observations=did("answer", action))["belief"][
            "constraints"
        ]
    )


def test_an_answer_midway_in_a_tie_keeps_an_area():
    belief = call("beliefs/update", shelf.THREE_WAY_TIE, observations=did("answer", "a1"))["belief"]
    assert belief["constraints"] == [[-1, -1]]


@pytest.mark.parametrize("features", [2, 3, 5])
@pytest.mark.parametrize("seed", range(4))
def test_the_newest_constraints_stay_and_none_is_dropped_needlessly(seed, features):
    rows = np.random.default_rng(seed).integers(-9, 10, size=(40, features)).astype(float)
    rows = tidy(rows)
    kept, dropped = [], set()
    for row in rows[::-1]:
        lp = linprog(
            np.zeros(features), -np.array([*kept, row]), -np.ones(len(kept) + 1), bounds=(None, None)
        )
        kept.append(row) if lp.status == 0 else dropped.add(tuple(row))
    domain = shelf.random_table(0, features)
    result = call("beliefs/update", domain, observations=told(*rows.tolist()))
    assert set(map(tuple, result["dropped"])) == dropped != set()
    assert result["belief"] == belief_of(domain, np.array(kept).tolist())


def test_an_idle_constraint_counts_again_when_a_tighter_one_is_dropped():
    result = call("beliefs/update", shelf.YARD, observations=told([1, 0], [1, -1], [1, 1], [-1, 1]))
    assert (result["belief"]["constraints"], result["dropped"]) == ([[-1, 1], [1, 0]], [[1, -1]])


@pytest.mark.parametrize(
    ("observations", "message"),
    [
        (did("demonstration", "a0"), "/observations/0/actions: A demonstration must be optimal"),
        (did("answer"), "/observations/0/actions: The route is unfinished"),
        (did("answer", "fly"), "/observations/0/actions/0: Action 0 ('fly') is not on offer"),
        (told([1, 2, 3]), "/observations/0/constraint: Has 3 numbers for 2 features"),
        ([{"kind": "answer", "scenario": shelf.at("s")}], "/observations/0/actions: Required"),
        (
            [*told([1, 0]), {"kind": "demonstration", "scenario": shelf.at("x")}],
            "/observations/1/scenario/start",
        ),
    ],
)
def test_bad_observations_are_refused_by_name(observations, message):
    assert refusal("beliefs/update", shelf.YARD, observations=observations).startswith(message)
