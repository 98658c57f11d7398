"""What lies past the horizon was not seen: not in demonstrations, tests or answers."""

import numpy as np
import pytest

from tests import shelf
from tests.calls import call, refusal

CORRIDOR = [("hall", "walk", "fork", [0, 1]), ("fork", "mud", "end", [1, 0]), ("fork", "path", "end", [0, 2])]
HALL = shelf.at("hall")


def corridor(horizon):
    return shelf.table([-1, -1], CORRIDOR, ["hall"], discount=0.8, horizon=horizon)


@pytest.mark.parametrize("model", ["exact", "sampled", "one_step", "sampled_and_one_step"])
def test_a_choice_past_the_horizon_is_not_taught(model):
    assert call("demonstrations/next", corridor(1), counterfactuals=model)["done"]
    shown = call("demonstrations/next", corridor(2), counterfactuals=model)["demonstration"]
    assert shown["constraints"] == [[1, -2]]


def test_a_choice_past_the_horizon_is_not_tested():
    assert call("tests/select", corridor(1))["tests"] == []
    assert call("tests/difficulty", corridor(1), tests=[HALL])["tests"][0]["p_correct"] == 1
    assert call("tests/difficulty", corridor(2), tests=[HALL])["tests"][0]["p_correct"] == pytest.approx(0.5)


@pytest.mark.parametrize("actions", [["walk"], ["walk", "path"]])
def test_an_answer_says_nothing_past_the_horizon(actions):
    answer = {"scenario": HALL, "actions": actions}
    assert call("tests/grade", corridor(1), answers=[answer])["answers"][0]["optimal"]
    updated = call("beliefs/update", corridor(1), observations=[{"kind": "answer", **answer}])
    assert updated["belief"]["constraints"] == []


def test_a_cut_test_is_passed_by_those_who_begin_rightly_whatever_they_do_later():
    rows = [("hall", "leave", "end", [1, 1]), *CORRIDOR]
    spec = shelf.table([-1, -1], rows, ["hall"], discount=0.8, horizon=1)
    angles = np.linspace(0, 2 * np.pi, 100_000)
    first, second = np.cos(angles), np.sin(angles)
    walking = second + 0.8 * np.maximum(first, 2 * second) > first + second
    test = call("tests/difficulty", spec, tests=[HALL])["tests"][0]
    assert abs(test["p_correct"] - walking.mean()) < 3 * test["p_correct_error"] < walking.mean() - 0.5


def test_more_endless_routes_than_one_result_can_hold_are_refused():
    rows = [("s", "stay", "s", [1, 0]), ("s", "other", "s", [0, 1])]
    spec = shelf.table([1, -1], rows, terminals=[], discount=0.9, horizon=50_000)
    answers = [{"scenario": shelf.at("s"), "actions": []}] * 200
    for path, body in (("tests/grade", {"answers": answers}), ("curricula", {"length": 200})):
        assert "pass the limit of 1,000,000 actions" in refusal(path, spec, **body)
    assert (
        len(
            call("tests/grade", corridor(50_000), answers=[{"scenario": HALL, "actions": []}] * 200)[
                "answers"
            ]
        )
        == 200
    )
