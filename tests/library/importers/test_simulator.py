"""Domains from a user's own step function."""

import enum
import itertools
import os
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest

import teachd
from examples.python import highway, kitchen
from teachd.importers.state_names import name_of
from tests.live import ROOT

WEIGHTS = {"step": -1, "fall": -4}


class Gait(enum.Enum):
    WALK = 1
    LEAP = 2


@dataclass(frozen=True)
class Place:
    left: int


def gaits(place):
    return set(Gait) if place.left else []


def stride(place, gait):
    """A leap ends the trip at once, with a fall half the time."""
    if gait is Gait.WALK:
        return Place(place.left - 1), {"step": 1}
    return [(0.5, Place(0), {"step": 1, "fall": True}), (np.float64(0.5), Place(0), {"step": np.int64(1)})]


def explored(starts=None, actions=gaits, step=stride, **options):
    return teachd.Domain.from_simulator(starts or [Place(5)], actions, step, **{"weights": WEIGHTS} | options)


def test_chances_and_the_users_own_objects():
    domain = explored(start_anywhere=True)
    for left in range(1, 6):
        route = domain.route(domain.scenario(start=Place(left)))
        assert np.dot(route.feature_counts, [-1, -4]) == pytest.approx(-min(left, 3))
    assert [domain.actions[action] for action in route.actions] == [Gait.LEAP]
    assert [domain.states[state] for state in route.states] == [Place(5), Place(0)]
    assert domain.grade(route, [Gait.WALK] * 5).regret == pytest.approx(2)


def test_demonstrations_begin_only_at_the_starts():
    assert explored([Place(5), Place(2), Place(0), Place(2)]).describe().candidates == 2


@pytest.mark.parametrize("example", [kitchen, highway], ids=lambda module: module.__name__)
def test_an_example_is_taught_in_full_and_its_routes_play_in_its_simulator(example):
    domain = example.domain
    curriculum = domain.curriculum()
    assert curriculum.complete
    assert curriculum.belief.contains_true_weights
    assert curriculum.belief.fraction < 0.01
    for shown in (step.demonstration for step in curriculum):
        state, total = domain.states[shown.scenario.start], np.zeros(3)
        for action in shown.actions:
            assert action in example.actions(state)
            state, counts = example.step(state, action)
            total += domain.vector(counts)
        assert not example.actions(state)
        assert total.tolist() == shown.feature_counts


@pytest.mark.parametrize(
    ("value", "name"),
    [
        ((1, ("a", 2), ()), "1, (a, 2), ()"),
        (kitchen.Kitchen(2, "no tray"), "metres 2, tray no tray, soup in the pot"),
        ((Place(1), frozenset({"pan", "cup"}), Gait.WALK), "(left 1), {cup, pan}, WALK"),
    ],
)
def test_default_names(value, name):
    assert name_of(value) == name


SETS = """
import teachd
print(teachd.Domain.from_simulator(
    {frozenset("abc"), frozenset("abd")}, lambda left: left,
    lambda left, job: (left - {job}, {"x": len(left)}),
    weights={"x": -1, "y": 1}).as_dict())
"""


def test_sets_give_the_same_domain_in_every_run():
    def run(seed):
        variables = os.environ | {"PYTHONHASHSEED": seed}
        return subprocess.check_output([sys.executable, "-c", SETS], cwd=ROOT, env=variables)

    assert run("1") == run("2")


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"starts": [Place(-1)], "max_states": 50}, "/max_states", "limit of 50 states"),
        ({"starts": Place(1)}, "/starts", "Give a list of states"),
        ({"starts": [[1, 2]]}, "/starts", "not hashable"),
        ({"starts": [Place(0)]}, "/starts", "No start offers an action"),
        ({"actions": lambda place: None}, "/actions", "Give a list"),
        ({"step": lambda place, gait: (Place(0), -1)}, "/step", "Give (next_state, {feature: amount})"),
        ({"step": lambda place, gait: ([0], {})}, "/step", "not hashable"),
        ({"step": lambda place, gait: [(0.9, Place(0), {})]}, "/step", "sum to 1"),
        ({"step": lambda place, gait: (Place(0), {"stpe": 1})}, "/step", "'stpe' is not one of the features"),
        ({"step": lambda place, gait: (Place(0), {"step": np.nan})}, "/step", "is nan, not a number"),
        ({"step": lambda place, gait: (Place(0), {"step": np.ones(2)})}, "/step", "not a number"),
        ({"name": lambda place: "here"}, "/name", "are both called 'here'"),
        ({"weights": [-1, -4]}, "/weights", "name with its weight"),
        ({"discount": 2}, "/domain/discount", "less than or equal to 1"),
    ],
)
def test_a_fault_names_the_argument(changes, field, words):
    with pytest.raises(teachd.Problem) as caught:
        explored(**changes)
    assert caught.value.field == field
    assert words in caught.value.detail


def test_endless_actions_are_stopped(monkeypatch):
    monkeypatch.setattr("teachd.limits.TRANSITIONS", 100)
    with pytest.raises(teachd.Problem, match="limit of 100 transitions"):
        explored(actions=lambda place: itertools.count(), step=lambda place, action: (place, {}))


def test_the_users_own_exception_says_which_call_raised_it():
    with pytest.raises(ZeroDivisionError) as caught:
        explored(step=lambda place, gait: 1 / 0)
    assert "step(Place(left=5), <Gait.LEAP: 2>)" in caught.value.__notes__[0]
