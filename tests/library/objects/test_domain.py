"""The Python API against the operations that it wraps."""

import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import teachd
from teachd.cache import Cache
from tests.live import ROOT

DELIVERY = teachd.Domain.load("delivery")
MUDDY = {"map": ["#...", "#m..", "G..."], "agent": [1, 0], "items": {}, "carrying": ["package"]}
THROUGH_THE_MUD = ["down", "down", "left", "dropoff"]
YARD = {
    "map": ("Sm.G", "...."),
    "legend": {"S": {"start": True}, "G": {"goal": True}, "m": {"enter": {"mud": 1}}},
    "step": {"step": 1},
}


def test_importing_loads_no_mathematics_and_every_name_is_there():
    script = "import sys, teachd; teachd.Client; print({'numpy', 'marshmallow', 'flask'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "set()\n"
    assert [getattr(teachd, name).__name__ for name in dir(teachd)] == dir(teachd)


def test_objects_hold_what_the_operation_gives_and_can_be_sent_back():
    request = {"domain": {"preset": "delivery"}}
    first = DELIVERY.next_demonstration()
    assert first.as_dict() == teachd.run("demonstrations/next", request)
    second = teachd.run("demonstrations/next", request | {"belief": first.belief.as_dict()})
    assert DELIVERY.next_demonstration(first.belief).as_dict() == second
    assert teachd.run("demonstrations/next", {"domain": DELIVERY, "belief": first.belief}) == second


def test_updating_with_demonstrations_gives_the_curriculums_belief():
    curriculum = DELIVERY.curriculum()
    belief = DELIVERY.update(None, [step.demonstration for step in curriculum]).belief
    assert belief.fraction == pytest.approx(curriculum.belief.fraction)
    assert DELIVERY.next_demonstration(belief).demonstration is None


def test_a_wrong_answer_is_graded_and_is_evidence():
    grade = DELIVERY.grade(MUDDY, THROUGH_THE_MUD)
    assert (grade.status, grade.regret, grade.missed_constraint) == ("suboptimal", 1, [-1, 0, 2])
    assert DELIVERY.grade(grade, grade.nearest_optimal).optimal
    assert not DELIVERY.update(DELIVERY.belief(), [grade]).belief.contains_true_weights


def test_tests_are_chosen_and_measured():
    octant = DELIVERY.belief({"mud": -1}, {"battery": 1}, np.array([0, 0, -1]))
    assert octant.fraction == pytest.approx(1 / 8)
    tests = DELIVERY.select_tests(octant, count=1)
    assert [one.p_correct for one in DELIVERY.difficulties(tests, octant)] == pytest.approx(
        [test.p_correct for test in tests]
    )
    assert all(grade.optimal for grade in DELIVERY.grade_all(zip(tests, tests.answer_key, strict=True)))
    others = DELIVERY.select_tests(octant, count=1, exclude=tests)
    assert not any(other.scenario == test.scenario for other in others for test in tests)


def test_a_domain_is_built_changed_saved_and_loaded(tmp_path):
    yard = teachd.Domain(weights={"mud": np.float32(-3), "step": -1}, prior=[{"step": -1}], grid=YARD)
    bold = yard.replace(weights={"mud": -1})
    assert (yard.weights, bold.weights) == ({"mud": -3, "step": -1}, {"mud": -1, "step": -1})
    assert [len(domain.route(domain.scenario()).actions) for domain in (yard, bold)] == [5, 3]
    assert (yard.scenario().map, yard.scenario().agent) == (["Sm.G", "...."], [0, 0])
    for name in ("yard.json", "yard.yaml"):
        yard.save(tmp_path / name)
        assert teachd.Domain.load(tmp_path / name).as_dict() == yard.as_dict()
    assert json.loads((tmp_path / "yard.json").read_text())["prior"] == [[0, -1]]


def test_gymnasiums_actions_are_taken_as_numbers_or_as_words():
    cliff = teachd.Domain.from_gymnasium("CliffWalking")
    start = cliff.scenario(start=36)
    assert cliff.grade(start, ["up", *["right"] * 11, "down"]).optimal
    assert cliff.grade(start, np.array([0, *[1] * 11, 2])).optimal


@pytest.mark.parametrize(
    ("act", "field"),
    [
        (lambda: DELIVERY.replace(weights=[1, 2]), "/domain/weights"),
        (lambda: DELIVERY.replace(weights={"mudd": 2}), "/domain/weights/mudd"),
        (lambda: DELIVERY.replace(weights=[np.nan, 1, 1]), "/domain/weights/0"),
        (lambda: teachd.Domain(preset="deliver"), "/domain/preset"),
        (lambda: DELIVERY.curriculum(budgte=2), "/budgte"),
        (lambda: DELIVERY.next_demonstration(exclude=[{"agent": {1, 2}}]), "/exclude/0/agent"),
        (lambda: DELIVERY.grade(MUDDY, "down"), "/answers/0/actions"),
        (lambda: DELIVERY.scenario(agent=[9, 9]), "/agent"),
        (lambda: DELIVERY.scenario(agnet=[0, 0]), "/agnet"),
        (lambda: DELIVERY.belief({"mudd": 1}), "/constraint/mudd"),
        (lambda: DELIVERY.belief().save("belief.png"), "/path"),
    ],
)
def test_a_fault_names_the_field(act, field):
    with pytest.raises(teachd.Problem) as caught:
        act()
    assert caught.value.field == field
    assert str(caught.value).startswith(field)
    assert pickle.loads(pickle.dumps(caught.value)).errors == caught.value.errors


def test_nothing_is_changed_from_outside():
    belief = DELIVERY.belief()
    belief.constraints.append([1, 0, 0])
    DELIVERY.as_dict()["weights"][0] = 9
    assert (belief, DELIVERY.weights["mud"]) == (DELIVERY.belief(), -3)
    with pytest.raises(AttributeError, match="cannot be changed"):
        belief.fraction = 1
    with pytest.raises(AttributeError, match="no field 'fractoin'"):
        _ = belief.fractoin
    assert pickle.loads(pickle.dumps(belief)).svg() == belief.svg()


def test_threads_get_the_answers_of_one_thread():
    grid = YARD | {"optional": [{"tile": "m", "cells": [[1, 0], [2, 0], [1, 1]]}]}
    domains = [teachd.Domain(weights={"mud": -0.7 * n, "step": -1}, grid=grid) for n in range(1, 7)] * 3
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            together = list(pool.map(teachd.Domain.curriculum, domains))
    finally:
        sys.setswitchinterval(interval)
    alone = [teachd.run("curricula", {"domain": domain}, Cache()) for domain in domains[:6]]
    assert [curriculum.as_dict() for curriculum in together] == alone * 3
