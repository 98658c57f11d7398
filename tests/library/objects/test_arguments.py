"""Methods take what a notebook has at hand: results, lessons and a simulator's own states."""

import copy
import pickle
from typing import NamedTuple

import pytest

import teachd

DELIVERY = teachd.Domain.load("delivery")


class Stair(NamedTuple):
    left: int


def actions(state):
    return ["walk", "leap"] if state.left else []


def step(state, action):
    return (Stair(state.left - 1), {"second": 1}) if action == "walk" else (Stair(0), {"jolt": 1})


WEIGHTS = {"second": -1, "jolt": -2.5}
STAIRS = teachd.Domain.from_simulator(map(Stair, range(1, 5)), actions, step, weights=WEIGHTS)


def test_weights_by_name_beside_a_preset_leave_the_others():
    changed = teachd.Domain(preset="delivery", weights={"mud": -1})
    assert changed.weights == {"mud": -1, "battery": 3.5, "action": -1}
    assert changed == DELIVERY.replace(weights={"mud": -1}) != DELIVERY
    assert DELIVERY.replace(expectations={"mud": -2}).as_dict()["expectations"] == [-2, 0, 0]


def test_a_lesson_given_as_a_history_is_not_moved_on():
    lesson = DELIVERY.lesson()
    shown = lesson.step.demonstration
    lesson.watch()
    before = lesson.history
    assert DELIVERY.difficulty(shown, history=lesson) == DELIVERY.difficulty(shown, history=before)
    assert DELIVERY.update(observations=lesson) == DELIVERY.update(observations=shown)
    assert lesson.history == before


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_of_a_lesson_goes_on_alone(copied):
    lesson = DELIVERY.lesson()
    other = copied(lesson)
    after = other.watch()
    assert (len(lesson.steps), lesson.history) == (1, [])
    assert lesson.watch() == after


def test_results_stand_for_their_belief_and_their_demonstrations():
    series = DELIVERY.curriculum()
    assert DELIVERY.next_demonstration(series[0]).demonstration == series[1].demonstration
    done = DELIVERY.next_demonstration(series)
    assert done.done
    assert DELIVERY.update(observations=series).belief.fraction == pytest.approx(series.belief.fraction)
    with pytest.raises(teachd.Problem, match="has no demonstration"):
        DELIVERY.update(observations=done)


def test_constraints_by_name_make_a_belief_or_an_observation():
    told = DELIVERY.update([{"action": -1}], {"kind": "constraint", "constraint": {"mud": -1}})
    assert sorted(told.belief.constraints) == [[-1, 0, 0], [0, 0, -1]]


def test_a_simulators_own_states_are_places():
    assert STAIRS.route(Stair(2)).actions == ["walk", "walk"]
    assert STAIRS.route({"start": Stair(3)}).actions == ["leap"]
    assert STAIRS.scenario(Stair(3)).start == "left 3"
    assert STAIRS.grade(Stair(3), ["walk"] * 3).regret == 0.5
    wrong = {"kind": "answer", "scenario": Stair(3), "actions": ["walk"] * 3}
    assert STAIRS.update(observations=wrong).belief.constraints == [[3, -1]]


def test_equal_results_are_one_in_a_set():
    places = [STAIRS.scenario(Stair(left)) for left in (1, 2, 1)]
    assert len(set(places)) == 2
    assert len({DELIVERY, teachd.Domain.load("delivery"), STAIRS}) == 2


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda: teachd.Domain("delivery"), "Domain.load('delivery')"),
        (lambda: teachd.run("curricula", {"domain": "delivery"}), '{"preset": "delivery"}'),
        (lambda: teachd.Domain.from_simulator([Stair(1)], ["walk"], step, weights=WEIGHTS), "a function"),
    ],
)
def test_a_likely_mistake_is_told_what_to_write(act, words):
    with pytest.raises(teachd.Problem) as caught:
        act()
    assert words in caught.value.detail


def test_an_error_in_the_users_actions_says_for_which_state():
    with pytest.raises(AttributeError) as caught:
        teachd.Domain.from_simulator((7, 8), actions, step, weights=WEIGHTS)
    assert caught.value.__notes__ == ["teachd called actions(7)."]


def test_a_grade_keeps_the_actions_past_the_horizon_that_show_a_slip():
    legend = {"S": {"start": True}, "G": {"goal": True}, "m": {"enter": {"mud": 1}}}
    grid = {"map": ["S.m..G", "......"], "legend": legend, "step": {"step": 1}}
    yard = teachd.Domain(weights={"mud": -3, "step": -1}, discount=0.95, horizon=3, grid=grid)
    grade = yard.grade(yard.scenario(), ["down", "right", "left", *["right"] * 5, "up"])
    assert len(grade.answer.actions) == 3
    assert yard.update(yard.curriculum(), grade).dropped == []
