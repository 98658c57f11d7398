import pytest

from tests import shelf
from tests.calls import PRESETS, best_actions, call, forget


def play(domain, answer, **options):
    """Every step of a lesson, and its history."""
    steps, history = [], []
    while len(steps) < 200:
        steps.append(step := call("lessons/next", domain, history=history, **options))
        if step["step"] == "finished":
            return steps, history
        if step["step"] == "ask":
            history.append({"kind": "answer", "scenario": step["test"], "actions": answer(step["test"])})
        else:
            history.append({"kind": "demonstration", "scenario": step["demonstration"]["scenario"]})
    raise AssertionError("the lesson does not end")


def kinds(steps):
    return [step["step"] for step in steps]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_learner_who_is_always_right_gets_no_feedback(preset):
    steps, history = play(preset, lambda test: best_actions(preset, test))
    assert set(kinds(steps)) == {"show", "ask", "finished"}
    assert steps[-1]["mastered"]


@pytest.mark.parametrize("wrongly", [lambda best: [], lambda best: ["fly"]])
@pytest.mark.parametrize("preset", ["delivery", "skateboard"])
def test_the_lesson_ends_for_a_learner_who_is_always_wrong(preset, wrongly):
    steps, _ = play(preset, lambda test: wrongly(best_actions(preset, test)), attempts=2)
    assert kinds(steps).count("feedback") == kinds(steps).count("ask") > 0


def test_a_wrong_answer_gets_its_missed_constraint_shown_and_another_test():
    reckless = {"preset": "delivery", "weights": [-0.1, 3.5, -1]}
    steps, history = play("delivery", lambda test: best_actions(reckless, test))
    at = kinds(steps).index("feedback")
    assert steps[at]["grade"]["missed_constraint"] in steps[at]["demonstration"]["constraints"]
    assert steps[at]["dropped"] and not steps[at]["belief"]["contains_true_weights"]
    assert steps[at + 1]["belief"]["contains_true_weights"]
    assert steps[at + 1]["test"]["map"] != steps[at - 1]["test"]["map"]
    forget()
    assert call("lessons/next", "delivery", history=history[: at + 1]) == steps[at + 1]


@pytest.mark.parametrize(
    "domain",
    [shelf.YARD, shelf.THREE_WAY_TIE, shelf.random_grid(0, 5, features=5), shelf.one_hot_grid(0, 4, 3)],
)
@pytest.mark.parametrize("model", [{}, {"counterfactuals": "sampled"}])
def test_lessons_run_on_other_domains_and_models(domain, model):
    steps, _ = play(domain, lambda test: best_actions(domain, test), **model)
    assert steps[0]["step"] == "show"
    assert "feedback" not in kinds(steps)


@pytest.mark.parametrize(("domain", "repeated"), [(shelf.YARD, True), ("delivery", False)])
def test_a_test_says_whether_it_was_seen_before(domain, repeated):
    steps, _ = play(domain, lambda scenario: best_actions(domain, scenario))
    assert {step["seen_before"] for step in steps if step["step"] == "ask"} == {repeated}
