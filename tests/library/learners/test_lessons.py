from functools import cache

import numpy as np
import pytest

from teachd.teaching import models
from tests import shelf
from tests.calls import PRESETS, call, forget, refusal
from tests.library.learners.playing import (
    MUDDY,
    RECKLESS,
    always_wrong,
    answered,
    forecast,
    like,
    play,
    shown,
)


@cache
def lesson(preset, learner):
    return play(preset, like(preset) if learner == "right" else always_wrong)


def kinds(steps):
    return [step["step"] for step in steps]


def of_kind(steps, kind):
    return [(at, step) for at, step in enumerate(steps) if step["step"] == kind]


def about_mud(step):
    return next(one for one in step["mastery"] if one["constraint"] == [-1, 0, 2])


@pytest.mark.parametrize("preset", PRESETS)
def test_a_learner_who_is_always_right_masters_it_soon(preset):
    steps, history = lesson(preset, "right")
    last, asked = steps[-1], kinds(steps).count("ask")
    assert set(kinds(steps)) == {"show", "ask", "finished"}
    assert (last["mastered"], last["missing"], last["score"]) == (True, [], {"right": asked, "asked": asked})
    assert all(one["chance"] > 0.9 for one in last["mastery"])
    assert len(history) <= len(lesson(preset, "wrong")[1]) / 2
    assert not any(step.get("seen_before") or step.get("review") for step in steps)


@pytest.mark.parametrize("preset", ["delivery", "colored_tiles"])
def test_the_trade_offs_are_all_that_can_be_taught(preset):
    limit = call("domains/describe", preset)["limit"]["constraints"]
    assert sorted(one["constraint"] for one in lesson(preset, "right")[0][0]["mastery"]) == limit


@pytest.mark.parametrize("preset", PRESETS)
def test_a_learner_who_is_always_wrong_has_not_mastered_it(preset):
    steps, _ = lesson(preset, "wrong")
    last = steps[-1]
    assert not last["mastered"] and last["score"]["right"] == 0
    assert last["missing"] == [one["sentence"] for one in last["mastery"]]
    assert kinds(steps).count("feedback") == kinds(steps).count("ask") <= 4 * last["units"]


@pytest.mark.parametrize("actions", [[], ["fly"]])
def test_the_lesson_ends_for_a_learner_who_finishes_no_answer(actions):
    steps, _ = play(
        "delivery", lambda step: shown(step["test"]) | {"kind": "answer", "actions": actions}, attempts=1
    )
    assert kinds(steps).count("feedback") == kinds(steps).count("ask") == 6
    assert not steps[-1]["mastered"]


def test_what_is_missing_is_named():
    greedy = {"preset": "delivery", "weights": [-3, 4.5, -1]}
    last = play("delivery", like(greedy))[0][-1]
    lacking = [one for one in last["mastery"] if not one["mastered"]]
    assert [(one["constraint"], one["misconception"]) for one in lacking] == [([0, -1, -4], True)]
    assert last["missing"] == [lacking[0]["sentence"]] and not last["mastered"]


@pytest.mark.parametrize("learner", ["right", "wrong"])
@pytest.mark.parametrize("preset", PRESETS)
def test_only_what_was_taught_is_asked(preset, learner):
    steps, history = lesson(preset, learner)
    for at, step in of_kind(steps, "ask"):
        demonstrations = [entry for entry in history[:at] if entry["kind"] == "demonstration"]
        belief = call("beliefs/update", preset, observations=demonstrations)["belief"]
        assert forecast(preset, step["test"], belief=belief)["p_correct"] >= 0.99


@pytest.mark.parametrize("learner", ["right", "wrong"])
@pytest.mark.parametrize("preset", PRESETS)
def test_progress_is_complete_only_at_the_end_and_each_demonstration_has_a_point(preset, learner):
    *steps, last = lesson(preset, learner)[0]
    progress = [step["progress"] for step in steps]
    assert progress == sorted(progress) and progress[-1] < last["progress"] == 1
    assert all(step["unit"] < step["units"] for step in steps) and last["unit"] == last["units"]
    for step in (step for step in steps if "demonstration" in step):
        assert step["point"] == step["demonstration"]["counterfactuals"][0]["point"]


@pytest.mark.parametrize("preset", PRESETS)
def test_feedback_shows_the_mistake_that_was_made(preset):
    feedback = [step for _, step in of_kind(lesson(preset, "wrong")[0], "feedback")]
    same = []
    for step in feedback:
        first, missed = step["demonstration"]["counterfactuals"][0], step["grade"]["missed_constraint"]
        assert np.sign(first["constraint"]).tolist() == np.sign(missed).tolist()
        assert np.dot(first["weights"], first["constraint"]) < 0
        same.append(first["constraint"] == missed)
    assert np.mean(same) >= 0.5


def test_walking_past_the_board_is_answered_by_a_simpler_scene_in_which_the_robot_rides():
    test = {"map": [".....G", "......", "......", "pppp.."], "agent": [1, 1], "items": {"board": [0, 1]}}
    walker = {"preset": "skateboard", "weights": [-5, -5, -1]}
    step = call("lessons/next", "skateboard", history=[answered(test, walker)])
    remedy, mistake = step["demonstration"], step["demonstration"]["counterfactuals"][0]
    assert step["step"] == "feedback" and "pickup" in remedy["actions"] and "pickup" not in mistake["actions"]
    assert mistake["constraint"] == step["grade"]["missed_constraint"]
    assert "p" not in "".join(remedy["scenario"]["map"])
    assert len(remedy["actions"]) <= len(step["grade"]["nearest_optimal"]["actions"])


def test_a_mistake_changes_the_ideal_belief_until_it_is_corrected():
    steps, history = play("delivery", like(RECKLESS))
    at = kinds(steps).index("feedback")
    assert steps[at]["dropped"] and not steps[at]["belief"]["contains_true_weights"]
    assert steps[at + 1]["belief"]["contains_true_weights"]
    forget()
    assert call("lessons/next", "delivery", history=history[: at + 1]) == steps[at + 1]


def test_a_misconception_outlasts_demonstrations_until_an_answer_shows_it_gone():
    tests = [
        one["scenario"] for one in call("tests/select", "delivery", constraint=[-1, 0, 2], count=4)["tests"]
    ]
    mistakes, reviews = [answered(test, RECKLESS) for test in tests[:3]], [shown(MUDDY)] * 6

    def standing(history):
        return about_mud(call("lessons/next", "delivery", history=history))

    twice, thrice = standing(mistakes[:2] + reviews), standing(mistakes + reviews)
    assert not twice["misconception"] and twice["chance"] > 0.5
    assert thrice["misconception"] and thrice["chance"] < 0.2
    beside_the_point = answered(MUDDY | {"map": ["#...", "#...", "G..."]}, "delivery")
    assert standing([*mistakes, *reviews, beside_the_point])["misconception"]
    cured = standing([*mistakes, *reviews, answered(tests[3], "delivery")])
    assert not cured["misconception"] and cured["chance"] > 0.5


def test_what_has_faded_is_reviewed_before_it_is_asked():
    first, plain = [shown(MUDDY)], shown(MUDDY | {"map": ["#...", "#...", "G..."]})
    aside = [plain | {"kind": "answer", "actions": []}, plain]
    passed = [answered(plain["scenario"], "delivery")]

    def next_step(forgetting):
        history = first + aside + passed
        return call(
            "lessons/next", "delivery", history=history, learner={"forgetting": forgetting, "uptake": 1}
        )

    remembering, forgetting = next_step(0), next_step(0.9)
    assert about_mud(forgetting)["chance"] < 0.5 < about_mud(remembering)["chance"]
    assert remembering["step"] == "ask" and forgetting["review"]
    assert [-1, 0, 2] in forgetting["demonstration"]["constraints"]


def test_a_slip_is_counted_but_is_no_mistake():
    def wasting(step):
        right = answered(step["test"], "delivery")
        idle = "pickup" if step["test"]["carrying"] else "dropoff"
        return shown(step["test"]) | {"kind": "answer", "actions": [idle, *right["actions"]]}

    steps, history = play("delivery", wasting)
    assert steps[-1]["slips"] == [at for at, entry in enumerate(history) if entry["kind"] == "answer"]
    assert steps[-1]["score"]["right"] == 0 and steps[-1]["mastered"] and "feedback" not in kinds(steps)
    assert steps[-1]["belief"] == lesson("delivery", "right")[0][-1]["belief"]


def test_a_flawless_learner_is_spared_long_walks():
    domain = shelf.random_grid(3, 30, walls=0.25)
    steps, history = play(domain, like(domain))
    walked = sum(len(entry["actions"]) for entry in history if entry["kind"] == "answer")
    assert steps[-1]["mastered"] and steps[-1]["effort"]["walked"] == walked
    assert walked > 60 and steps[-1]["score"]["asked"] <= steps[-1]["units"]


def test_the_options_bound_what_is_shown_and_asked():
    met = [entry["scenario"] for entry in lesson("delivery", "right")[1]]
    steps, history = play("delivery", always_wrong, exclude=met, max_actions=7, attempts=1)
    for entry in history:
        assert entry["scenario"] not in met and len(answered(entry["scenario"], "delivery")["actions"]) <= 7
    steps, _ = play("delivery", like("delivery"), feature_scaffolding=False)
    assert kinds(steps)[:-1] == sorted(kinds(steps)[:-1], reverse=True)
    assert lesson("delivery", "right")[0][0]["masked_features"] == ["battery"]
    assert not steps[0]["masked_features"]


DOMAINS = {
    "one state": shelf.YARD,
    "five features": shelf.random_grid(0, 5, features=5),
    "no goal": shelf.one_hot_grid(0, 4, 3),
    "slip": shelf.random_grid(2, 5, slip=0.1),
    "horizon": shelf.random_grid(1, 7) | {"discount": 0.9, "horizon": 4},
    "table with chance": shelf.random_table(3, chance=True),
}


@pytest.mark.parametrize("domain", DOMAINS.values(), ids=DOMAINS)
@pytest.mark.parametrize("model", [{}, {"counterfactuals": "sampled"}])
def test_lessons_tell_right_from_wrong_on_other_domains_and_models(domain, model):
    steps, _ = play(domain, like(domain), **model)
    assert steps[0]["step"] == "show" and "feedback" not in kinds(steps) and steps[-1]["mastered"]
    last = play(domain, always_wrong, attempts=1, **model)[0][-1]
    assert not last["mastered"] and last["score"]["right"] == 0


def test_designed_scenes_make_a_lesson():
    steps, _ = play("delivery", like("delivery"), scenes="designed")
    assert steps[-1]["mastered"] and len({len(step["test"]["map"]) for _, step in of_kind(steps, "ask")}) > 1


def test_a_small_domain_repeats_a_scene_as_a_test_and_says_so():
    steps, _ = play(shelf.YARD, like(shelf.YARD))
    assert [step["seen_before"] for _, step in of_kind(steps, "ask")] == [True]


def test_with_no_trade_off_a_lesson_shows_what_there_is_and_says_so():
    domain = shelf.table([-1, -1], [("s", "wait", "s", [1, 0]), ("s", "go", "end", [0, 1])])
    steps, _ = play(domain, like(domain))
    assert kinds(steps) == ["show", "finished"] and steps[-1]["mastery"] == []
    assert "no trade-off" in steps[-1]["outcome"]
    assert not play(domain, like(domain), exclude=[shelf.at("s")])[0][-1]["mastered"]


def test_a_lesson_needs_the_cones_of_few_starts(monkeypatch):
    forget()
    asked, exact_cones = [], models.exact_cones

    def counting(robot, starts, *others):
        asked.extend(starts)
        return exact_cones(robot, starts, *others)

    monkeypatch.setattr(models, "exact_cones", counting)
    domain = shelf.random_grid(1, 40)
    steps, _ = play(domain, always_wrong, attempts=1)
    assert "feedback" in kinds(steps) and 0 < len(asked) < 60


def test_a_fault_in_the_history_is_placed():
    history = [shown(MUDDY), shown(MUDDY) | {"actions": ["down", "down", "left", "dropoff"]}]
    assert refusal("lessons/next", "delivery", history=history).startswith(
        "/history/1/actions: A demonstration"
    )
    assert refusal("lessons/next", "delivery", history=[shown({"agent": [9, 9]})]).startswith(
        "/history/0/scenario"
    )
